"""English for what a curated base holds only in Russian."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache

from kbqa import builtin
from kbqa.graph.language.phrases import listed
from kbqa.graph.language.properties import meanings_of
from kbqa.graph.search.things import label_of
from kbqa.store.rdf.graph import Graph, Literal, Term
from kbqa.text.russian.romanising import romanised

_RUSSIAN = re.compile("[А-яЁё]")
_PROPER_NAME = re.compile(r"((?:[А-ЯЁ][а-яё]+[ -]?)+?)(?: \(.*\))?")


def translated_label(graph: Graph, term: Term, language: str) -> str:
    """A name is spelt in Latin letters, and a common word is looked up. A phrase stays as it is."""
    label = label_of(graph, term, language)
    is_built_in = meanings_of(graph).is_curated if isinstance(term, Literal) else graph.card(term).base in builtin.BASES
    if language == "ru" or not is_built_in:
        return label
    if name := _PROPER_NAME.fullmatch(label):
        return romanised(re.sub(r"[иы]й\b", "y", name[1]))
    return _glossary().get(label, label)


def readable(graph: Graph, terms: Sequence[Term], language: str) -> list[Term]:
    """Without the Russian phrases that a reader of another language has no use for, and each rendering once."""
    if language == "ru" or not meanings_of(graph).is_curated:
        return list(terms)
    kept: dict[Term, Term] = {}
    for term in terms:
        if isinstance(term, str) or term.language != "ru":
            kept[term] = term
        elif not _RUSSIAN.search(label := translated_label(graph, term, language)):
            kept.setdefault(label, term)
    return list(kept.values())


@cache
def _glossary() -> dict[str, str]:
    entries = tomllib.loads((builtin.FOLDER / "english_values.toml").read_text(encoding="utf-8"))
    return {russian: english for english, words in entries.items() for russian in listed(words)}
