"""Reads what users say of themselves and their families, by rules over syntax and morphology."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dialog.attributes import english, russian
from dialog.attributes.attribute import LONGEST_OBJECT, Attribute
from dialog.attributes.lexicon import GLUE
from kbqa.text.span import Span

__all__ = ["Attribute", "attributes_in"]

LONGEST_SENTENCE = 80  # In words; people don't speak of themselves at greater length.
_QUOTED = re.compile(r'[«“„"]([^«»“”„"]{1,200})[»”“"]')
_TOKEN = re.compile(r"«[^«» ]+»|\w+(?:[-'](?:\w+))*|[.!?…]+|[,;:—–()-]")
_SENTENCE = re.compile(r"[^ ].*?(?: [.!?…]+(?= |$)|$)")
_AND = re.compile(r" (?:and|и) ", re.IGNORECASE)


def attributes_in(text: str, language: str, names: Iterable[Span] = ()) -> list[Attribute]:
    """`names` are known to be whole, so that "War and Peace" is not taken for two things."""
    quoted = [Span(*match.span()) for match in _QUOTED.finditer(text)]
    for span in sorted(names, key=lambda span: -span.start):
        if _AND.search(span.of(text)) and not any(map(span.overlaps, quoted)):
            text = f"{text[: span.start]}«{span.of(text)}»{text[span.end :]}"
    text = _QUOTED.sub(lambda match: f"«{GLUE.join(match[1].split())}»", text.replace("’", "'").replace("\n", " . "))
    read = russian.attributes_in if language == "ru" else english.attributes_in
    found = [
        replace(attribute, object=attribute.object.replace(GLUE, " ").removeprefix("«").removesuffix("»"))
        if attribute.object.startswith("«")
        else replace(attribute, object=attribute.object.replace(GLUE, " "))
        for sentence in _SENTENCE.findall(" ".join(_TOKEN.findall(text)))
        for attribute in read(sentence.split(" ")[:LONGEST_SENTENCE])
    ]
    return [attribute for attribute in dict.fromkeys(found) if 0 < len(attribute.object) <= LONGEST_OBJECT]
