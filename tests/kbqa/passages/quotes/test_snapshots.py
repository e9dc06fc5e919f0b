import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbqa.passages.quotes import snapshots
from kbqa.passages.quotes.alignment import alignments
from kbqa.passages.quotes.library import Library
from kbqa.passages.quotes.snapshots import current_library, library_folder
from kbqa.passages.quotes.words import words_of
from kbqa.store.document import Document
from kbqa.store.documents import current_headings, delete_document, write_documents
from kbqa.store.editing import undo
from kbqa.store.errors import ConflictError
from kbqa.store.models import Revision
from tests.small_library import DOCUMENTS


def holder(phrase):
    library = current_library("books")
    exact = [found for found in alignments(library, words_of(phrase)) if not found.differences]
    return library.headings[exact[0].document].id if exact else None


@pytest.fixture
def books(db):
    return write_documents("books", DOCUMENTS, Revision())


def test_the_index_follows_updates_deletions_and_undo(books):
    assert holder("парус одинокой в тумане") == "sail"
    write_documents("books", [replace(DOCUMENTS[1], text="А он, мятежный, просит бури")], Revision())
    assert (holder("парус одинокой в тумане"), holder("мятежный просит бури")) == (None, "sail")
    deletion = delete_document("books", "onegin", "curator")
    assert (holder("лед и пламень"), holder("стоял дуб")) == (None, "war")
    undo(deletion, "curator")
    assert holder("лед и пламень") == "onegin"
    assert len([path for path in library_folder("books").iterdir() if path.is_dir()]) == 1


def test_writing_the_same_again_changes_nothing(books, django_assert_num_queries):
    library = current_library("books")
    assert write_documents("books", DOCUMENTS, Revision()) is None
    with django_assert_num_queries(1):
        assert current_library("books") is library


def test_undo_is_refused_over_a_later_change(books):
    delete_document("books", "sail", "curator")
    with pytest.raises(ConflictError, match="Парус"):
        undo(books, "curator")
    assert len(current_headings("books")) == 3


def test_another_process_opens_the_snapshot_without_reading_the_texts(books, monkeypatch):
    current_library("books")
    monkeypatch.setattr(snapshots, "_opened", {})
    monkeypatch.setattr(snapshots, "text_of", None)
    assert holder("лед и пламень") == "onegin"


@pytest.mark.parametrize("damage", [shutil.rmtree, lambda folder: next(folder.glob("*/text.npy")).write_bytes(b"")])
def test_a_lost_or_unfinished_index_is_rebuilt(books, monkeypatch, damage):
    current_library("books")
    monkeypatch.setattr(snapshots, "_opened", {})
    damage(library_folder("books"))
    assert holder("лед и пламень") == "onegin"


@given(st.lists(st.text("аёѣZ😀\u0301 ,-1\n"), max_size=4))
def test_each_position_reads_back_its_word(texts):
    library = Library.of(Document(str(number), "", text) for number, text in enumerate(texts))
    read = [words_of(library.read(range(at, at + 1)))[0].text for at in range(len(library.positions))]
    assert read == [word.text for text in texts for word in words_of(text)]


def test_an_index_keyed_by_other_code_is_built_again(books, monkeypatch):
    current_library("books")
    monkeypatch.setattr(snapshots, "scheme_digest", lambda module: "newer")
    monkeypatch.setattr(snapshots, "_opened", {})
    assert holder("парус одинокой в тумане") == "sail"
    assert [path.name[:6] for path in library_folder("books").iterdir() if path.is_dir()] == ["newer-"]
