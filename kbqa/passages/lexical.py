"""The passages of a base and their words, in a tantivy index: BM25 on keys that are free of inflection."""

import hashlib
import inspect
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import tantivy
from rapidfuzz import process
from rapidfuzz.distance import OSA
from tantivy import Occur, Query

from kbqa.passages import cutting
from kbqa.passages.passage import Passage
from kbqa.store.document import Document
from kbqa.text import chinese, english, languages
from kbqa.text.languages import content_keys
from kbqa.text.russian import keys as russian
from kbqa.text.russian import morphology
from kbqa.text.span import Span

Place = tuple[int, int]  # A document's tag, and the number of a passage in it.

FORMAT = 1  # Raise it when the fields change.
_TITLE_BOOST = 0.6
_WRITER_BYTES = 64_000_000
_SHORTEST_RESPELLED = 5
_TRUSTED_LETTERS = 2


@dataclass(frozen=True)
class Entry:
    """A passage with the keys of its text, of its document's title and of its headings."""

    passage: Passage
    place: Place
    keys: Sequence[str]
    title_keys: Sequence[str]
    heading_keys: Sequence[str]


@cache
def word_scheme() -> str:
    """Changes with the code that cuts passages or makes keys, so nobody has to remember to raise a number."""
    modules = (cutting, languages, russian, morphology, english, chinese)
    return hashlib.sha256("".join([str(FORMAT), *map(inspect.getsource, modules)]).encode()).hexdigest()[:16]


def tag_of(digest: str) -> int:
    """Enough of a document's digest to tell it from any other."""
    return int(digest[:15], 16)


class WordIndex:
    """What the folder held when this was opened. With no folder it lives in memory."""

    def __init__(self, base: str, folder: Path | None) -> None:
        self.base = base
        self._index = tantivy.Index(_SCHEMA, str(folder) if folder else None)
        self._index.config_reader("manual")
        self._searcher = self._index.searcher()

    def __len__(self) -> int:
        return self._searcher.num_docs

    def tags(self) -> set[int]:
        live = self._searcher.terms_with_prefix("tag", "", Query.all_query())
        return {int(tag) for tag, count in live if count}

    def change(self, added: Iterable[Document], removed: Iterable[int]) -> None:
        """All or nothing, for one process at a time."""
        writer = self._index.writer(_WRITER_BYTES, 1)
        try:
            for tag in removed:
                writer.delete_documents_by_term("tag", str(tag))
            for document in added:
                for row in _rows(document):
                    writer.add_document(row)
            writer.commit()
        finally:
            writer.wait_merging_threads()  # It also frees the folder for the next writer.
        self._index.reload()
        self._searcher = self._index.searcher()

    def frequency(self, key: str) -> int:
        """How many passages have it, in their text or their title."""
        return max(self._searcher.doc_freq(field, key) for field in ("words", "title"))

    def lookalike(self, key: str) -> str | None:
        """The commonest key that is one slip of the pen away."""
        if len(key) < _SHORTEST_RESPELLED or not key.isalpha():
            return None
        known = [term for term, _ in self._searcher.terms_with_prefix("words", key[:_TRUSTED_LETTERS])]
        near = process.extract(key, known, scorer=OSA.distance, score_cutoff=1)
        return max((term for term, _, _ in near), key=self.frequency, default=None)

    def search(self, keys: Iterable[str], limit: int, within: Query | None = None) -> list[Entry]:
        terms = [
            Query.boost_query(Query.term_query(_SCHEMA, field, key, "freq"), boost)
            for key in keys
            for field, boost in (("words", 1.0), ("title", _TITLE_BOOST))
        ]
        clauses = [(Occur.Should, term) for term in terms]
        if within:
            clauses.append((Occur.Must, Query.const_score_query(within, 0)))
        return self._found(Query.boolean_query(clauses), limit)

    def at(self, places: Sequence[Place]) -> list[Entry]:
        return self._found(among("place", [f"{tag}:{number}" for tag, number in places]), len(places))

    def _found(self, query: Query, limit: int) -> list[Entry]:
        hits = self._searcher.search(query, limit, count=False).hits if limit else []
        return [_entry(self.base, self._searcher.doc(address)["record"][0]) for _, address in hits]


def among(field: str, values: Iterable[str]) -> Query:
    """The passages whose `document`, `entity` or `name` (the keys of the title) is one of these."""
    return Query.term_set_query(_SCHEMA, field, list(values))


def _rows(document: Document) -> Iterable[tantivy.Document]:
    tag, title = tag_of(document.heading.digest), " ".join(content_keys(document.title))
    for passage in cutting.passages_of("", document):
        keys, headings = " ".join(content_keys(passage.text)), " ".join(content_keys(" / ".join(passage.headings)))
        fields = vars(passage) | {"span": [passage.span.start, passage.span.end]}
        yield tantivy.Document(
            tag=str(tag),
            place=f"{tag}:{passage.number}",
            document=document.id,
            entity=document.entity,
            name=title,
            words=keys,
            title=f"{title} {headings}",
            record=json.dumps([fields, tag, keys, title, headings], ensure_ascii=False).encode(),
        )


def _entry(base: str, record: bytes) -> Entry:
    fields, tag, *keys = json.loads(record)
    passage = Passage(**fields | {"base": base, "span": Span(*fields["span"]), "headings": tuple(fields["headings"])})
    return Entry(passage, (tag, passage.number), *(each.split() for each in keys))


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in ("tag", "place", "document", "entity", "name"):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    for name in ("words", "title"):
        builder.add_text_field(name, tokenizer_name="whitespace", index_option="freq")
    return builder.add_bytes_field("record", stored=True).build()


_SCHEMA = _schema()
