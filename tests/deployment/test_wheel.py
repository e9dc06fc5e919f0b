"""Svod as pip installs it, run from outside the checkout. Its libraries are those of this environment."""

import json
import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.samples import ROOT, SAMPLE_ESSAY

pytestmark = pytest.mark.deployment
FOLDERS = ("webapp", "essays", "dialog", "kbqa", "templates", "static")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy: a build writes beside its source, and packs what an earlier build left there."""
    copy = tmp_path_factory.mktemp("source")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    (copy / "kbqa/neural/weights/of a new.kind").write_bytes(b"A kind of file that the product has yet to ship.")
    for name in ("pyproject.toml", "requirements.txt", "README.md"):
        shutil.copy(ROOT / name, copy)
    return copy


@pytest.fixture(scope="module")
def installed(source, tmp_path_factory):
    wheels, target = tmp_path_factory.mktemp("wheels"), tmp_path_factory.mktemp("installed")
    pip, alone = [sys.executable, "-m", "pip", "--quiet"], ["--no-deps", "--no-index"]
    subprocess.run([*pip, "wheel", *alone, "--no-build-isolation", "--wheel-dir", wheels, source], check=True)
    subprocess.run([*pip, "install", *alone, "--no-compile", "--target", target, *wheels.iterdir()], check=True)
    return target


def files_of(root):
    paths = (path for folder in FOLDERS for path in (root / folder).rglob("*"))
    return {path.relative_to(root) for path in paths if path.is_file() and path.suffix not in (".po", ".pyc")}


def test_the_wheel_holds_every_file_of_the_product(source, installed):
    assert files_of(installed) == files_of(source)


def test_the_installed_command_checks_an_essay_and_serves_the_site(installed, launch, tmp_path):
    svod = {"program": installed / "bin" / "svod", "PYTHONPATH": str(installed)}
    (tmp_path / "essay.txt").write_text(SAMPLE_ESSAY, encoding="utf-8")
    check = launch("check_essay", "essay.txt", "--json", **svod)
    assert check.process.wait() == 0
    [report] = [json.loads(line) for line in check.output.splitlines() if line.startswith("{")]
    assert "1813" in [report["text"][each["start"] : each["end"]][:4] for each in report["findings"]]

    serve = launch("--port", "0", **svod)
    assert "Run: svod reset_password" in serve.output
    with httpx.Client(base_url=serve.url, trust_env=False, timeout=60) as site:
        assert "<code>svod reset_password" in site.get("login/").text
        assert "Войти" in site.get("login/", headers={"Accept-Language": "ru"}).text
        assert "Sign in" in site.get("login/", headers={"Accept-Language": "en"}).text
        assert site.get("static/site/icon.svg").content == (ROOT / "static/site/icon.svg").read_bytes()


def test_no_message_names_the_checkouts_command(installed):
    """`kbqa.command` knows which one the user has. Docstrings are for developers, who have a checkout."""
    files = (installed / path for path in files_of(installed) if path.suffix in (".py", ".html", ".mo", ".js"))
    naming = [path.name for path in files if b"./run" in re.sub(rb'(?s)""".*?"""', b"", path.read_bytes())]
    assert naming == ["command.py"]
