"""Fact retrieval: the passages about an entity, by section heading, or those that fit a conversation."""

from collections.abc import Collection, Sequence

import numpy as np

from kbqa.answers import Item, Question
from kbqa.neural.embedding import embed
from kbqa.passages.current import current_passages
from kbqa.passages.index import PassageIndex
from kbqa.passages.lexical import Entry, among
from kbqa.passages.passage import Passage
from kbqa.passages.pruning import is_apparatus
from kbqa.passages.retrieval import retrieve_from
from kbqa.store.rdf.vocabulary import curated_entity
from kbqa.text.languages import content_keys

MOST_PASSAGES = 300
_TURNS_IN_MIND = 2
_LIKE_HEADING = 0.6  # The cosine from which two headings mean the same.
_NEAR_BEST = 0.1


def facts_about(subject: Item, bases: Sequence[str], language: str, heading: str = "") -> list[Passage]:
    """The subject's article in reading order, lead first; with a `heading`, the sections that mean the same.

    `subject.id` is an IRI, if known. An article is tied to it, or else bears the name `subject.text` as its title.
    """
    return facts_among(subject, [current_passages(base) for base in bases], language, heading)


def facts_for_conversation(
    turns: Sequence[str],
    bases: Sequence[str],
    language: str,
    subject: Item | None = None,
    told: Collection[tuple[str, int]] = (),
    limit: int = 3,
) -> list[Passage]:
    """The best for the last turn first. `subject` is what the talk is about, and its article is preferred.

    `told` are the (document, number) of the passages not to repeat.
    """
    return conversation_facts(turns, [current_passages(base) for base in bases], language, subject, told, limit)


def facts_among(subject: Item, indexes: Sequence[PassageIndex], language: str, heading: str = "") -> list[Passage]:
    entries = _article(subject, indexes, language)
    return [entry.passage for entry in (_under(heading, entries) if heading else entries)]


def conversation_facts(
    turns: Sequence[str],
    indexes: Sequence[PassageIndex],
    language: str,
    subject: Item | None = None,
    told: Collection[tuple[str, int]] = (),
    limit: int = 3,
) -> list[Passage]:
    own = {entry.passage.document for entry in _article(subject, indexes, language)} if subject else set()
    said = (subject.text, *turns[-1:]) if subject else turns[-_TURNS_IN_MIND:]
    found = retrieve_from(Question(" ".join(said), language, tuple(own)), indexes, limit + len(told))
    return [passage for passage in found if (passage.document, passage.number) not in told][:limit]


def _article(subject: Item, indexes: Sequence[PassageIndex], language: str) -> list[Entry]:
    base, id = curated_entity(subject.id or "") or ("", "")
    own = [index for index in indexes if index.words.base == base]
    tied = [index.words.search((), MOST_PASSAGES, among("entity", [id])) for index in own]
    name = " ".join(content_keys(subject.text))
    titled = [index.words.search((), MOST_PASSAGES, among("name", [name])) for index in indexes if name]
    entries = {
        (entry.passage.base, entry.place): entry
        for found in (*tied, *titled)
        for entry in sorted(found, key=lambda entry: entry.place)
        if not is_apparatus(entry.passage) and not (id and entry.passage.entity not in ("", id))  # Not a namesake's.
    }
    return [entry for entry in entries.values() if entry.passage.language == language] or list(entries.values())


def _under(heading: str, entries: list[Entry]) -> list[Entry]:
    """By shared words; failing that, by meaning, in any language."""
    wanted = set(content_keys(heading))
    shared = [len(wanted.intersection(entry.heading_keys)) for entry in entries]
    if most := max(shared, default=0):
        return [entry for entry, count in zip(entries, shared, strict=True) if count == most]
    if not (headings := list(dict.fromkeys(each for entry in entries for each in entry.passage.headings))):
        return []
    asked, *vectors = embed([heading, *headings])
    cosines = dict(zip(headings, (np.array(vectors) @ asked).tolist(), strict=True))
    least = max(_LIKE_HEADING, max(cosines.values()) - _NEAR_BEST)
    return [entry for entry in entries if any(cosines[each] >= least for each in entry.passage.headings)]
