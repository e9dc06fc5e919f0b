import re

import pytest
from markdown_it import MarkdownIt

from tests.samples import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCES = [path for folder in ("webapp", "essays", "dialog", "kbqa") for path in (ROOT / folder).rglob("*.py")]


def found(pattern, paths):
    return {match for path in paths for match in re.findall(pattern, path.read_text(encoding="utf-8"))}


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    parsed = tokens(page)
    headings = [parsed[place + 1].content for place, token in enumerate(parsed) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def relative_links(page):
    inline = [child for token in tokens(page) for child in token.children or ()]
    addresses = [token.attrGet("href") or token.attrGet("src") for token in inline]
    return [address for address in addresses if address and "://" not in address]


def resolves(address, page):
    name, _, anchor = address.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert [address for address in relative_links(page) if not resolves(address, page)] == []


def test_the_code_names_only_pages_that_exist():
    named = found(r"docs/[\w-]+\.md", SOURCES)
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_docs_name_every_setting():
    assert found(r"SVOD_[A-Z_]+", SOURCES) - found(r"SVOD_[A-Z_]+", PAGES) == set()


def test_the_docs_name_every_command_that_people_type():
    commands = {path.stem for path in SOURCES if path.parent.name == "commands"} - {"__init__", "complete_job"}
    assert commands - found(r"(?:\./run |`)(\w+)", PAGES) == set()
