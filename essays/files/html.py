"""The text of a web page, such as the online text of a Moodle assignment."""

import re
from collections import Counter
from io import StringIO

from lxml import etree

from essays.files.limits import MAX_MARKUP
from essays.files.refusals import scanned, too_intricate
from kbqa.text.markup import tag_count

_BREAKS = {"p", "br", "div", "li", "tr", "td", "th", "blockquote", "pre", "hr", *(f"h{n}" for n in range(1, 7))}
_UNSEEN = {"title", "script", "style", "xml"}
_OPENING = re.compile(r"\s*<(?:!doctype html|html)\b", re.IGNORECASE)


class _TextCollector:
    """A target for lxml's parser. The standard library's takes quadratic time on unclosed tags."""

    def __init__(self) -> None:
        self.text = StringIO()
        self.open: Counter[str] = Counter()
        self.has_picture = False

    def start(self, tag: str, attributes: object) -> None:
        self.open["unseen" if tag in _UNSEEN else tag] += 1
        self.has_picture |= tag == "img"
        self.text.write("\n" * (tag in _BREAKS))

    def end(self, tag: str) -> None:
        self.open["unseen" if tag in _UNSEEN else tag] -= 1
        self.text.write("\n" * (tag in _BREAKS))

    def data(self, data: str) -> None:
        if not self.open["unseen"]:
            self.text.write(data if self.open["pre"] else data.replace("\r", " ").replace("\n", " "))

    def close(self) -> str:
        return self.text.getvalue()


def is_html(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_html(source: str) -> str:
    if tag_count(data := source.encode(errors="ignore")) > MAX_MARKUP:
        raise too_intricate()
    collector = _TextCollector()
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True)
    text = etree.fromstring(data or b" ", parser)
    if collector.has_picture and not text.strip():
        raise scanned()
    return text
