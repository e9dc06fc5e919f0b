import ast
import re
import sys
from importlib.metadata import packages_distributions, requires

from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.samples import ROOT

PACKAGES = {"webapp", "essays", "dialog", "kbqa"}
DEVELOPERS_ONLY = {"polib"}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def pins(*files):
    text = "\n".join((ROOT / name).read_text() for name in files)
    lines = re.findall(r"^([\w-]+)==([^\s;]+)(?:; (.+))?", text, re.MULTILINE)
    return [(name, version) for name, version, marker in lines if not marker or Marker(marker).evaluate()]


def test_every_library_that_the_product_imports_is_pinned():
    """The tests' own libraries would hide one that is missing on a teacher's machine."""
    pinned = set(dict(pins("requirements.txt")))
    files = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    imported = {name.partition(".")[0] for path in files for name in imports_of(path)}
    libraries, providers = imported - sys.stdlib_module_names - PACKAGES - DEVELOPERS_ONLY, packages_distributions()
    assert "django" in libraries
    assert [name for name in libraries if not pinned & {d.lower().replace("_", "-") for d in providers[name]}] == []


def test_what_the_pinned_libraries_need_is_pinned_to_a_version_that_they_accept():
    for files in (["requirements.txt"], ["requirements.txt", "requirements-dev.txt"]):
        pinned = dict(pins(*files))
        needs = [Requirement(line) for name in pinned for line in requires(name) or ()]
        needs = {(canonicalize_name(need.name), need.specifier) for need in needs if not need.marker}
        assert [name for name, accepted in needs if name not in pinned or pinned[name] not in accepted] == []


def test_the_requirement_files_agree_since_they_share_one_environment():
    pinned = set(pins(*ROOT.glob("requirements*.txt")))
    assert len(pinned) == len(dict(pinned))
