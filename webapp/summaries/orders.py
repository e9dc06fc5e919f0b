"""What the page, the API and the command ask for, its limits, and what they get back."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from time import perf_counter
from typing import IO, Any, get_args

from django.utils.translation import gettext as _

from essays.files.reading import read_essay, read_limited
from essays.files.refusals import RefusedEssay
from kbqa.summaries.scoring import Method
from kbqa.summaries.summary import DEFAULT_WORDS, Summary, summarise
from kbqa.text.headings import unmarked
from kbqa.text.languages import LANGUAGES
from webapp.jobs.models import JobError

MAX_CHARACTERS = 1_000_000
MAX_DOCUMENTS = 2000
MAX_BREAKS = 60_000  # Stops and line breaks: a sentence costs far more than its characters.
MAX_WORDS = 100_000
MAX_LINE = 1000
METHODS: tuple[Method, ...] = get_args(Method)


@dataclass(frozen=True)
class Order:
    documents: tuple[str, ...]
    words: int | None = None
    share: float | None = None
    title: str = ""
    query: str = ""
    lang: str = ""
    method: Method = "best"

    def vetted(self) -> "Order":
        vet_size(len(self.documents), sum(map(len, self.documents)))
        if sum(document.count(mark) for document in self.documents for mark in ".!?…。！？\n") > MAX_BREAKS:
            raise JobError(_("The text has more than %(limit)d sentences and lines. Split it.") % {"limit": MAX_BREAKS})
        if not any(letter.isalnum() for document in self.documents for letter in document):
            raise JobError(_("There is nothing to summarise: the text has no words."))
        if self.words is not None and self.share is not None:
            raise JobError(_("Give the length in words or as a share, not both."))
        if self.words is not None and not 1 <= self.words <= MAX_WORDS:
            raise JobError(_("The length must be from 1 to %(limit)d words.") % {"limit": MAX_WORDS})
        if self.share is not None and not 0 < self.share <= 1:
            raise JobError(_("The share must be above 0 and at most 1: 0.2 is a fifth of the text."))
        if max(len(self.title), len(self.query)) > MAX_LINE:
            raise JobError(_("The title and the query may have up to %(limit)d characters.") % {"limit": MAX_LINE})
        if self.language not in (None, *LANGUAGES):
            raise JobError(_("The language must be ru, en or zh. Leave it out to have it told from the text."))
        if self.method == "snippet" and not self.query.strip():
            raise JobError(_("A snippet needs a query."))
        return self

    @property
    def language(self) -> str | None:
        """«ru» for «RU» and «ru-RU» too."""
        return self.lang.strip().lower().replace("_", "-").partition("-")[0] or None


@dataclass(frozen=True)
class Outcome:
    summary: Summary
    seconds: float

    def to_json(self) -> dict[str, Any]:
        return {
            "summary": self.summary.text,
            "sentences": [asdict(sentence) for sentence in self.summary.sentences],
            "words": self.summary.words,
            "source_words": self.summary.source_words,
            "lang": self.summary.language,
            "seconds": self.seconds,
        }


def fulfil(order: Order) -> Outcome:
    started = perf_counter()
    summary = summarise(
        order.documents,
        order.words or DEFAULT_WORDS,
        share=order.share,
        title=order.title,
        query=order.query,
        language=order.language,
        method=order.method,
    )
    return Outcome(summary, round(perf_counter() - started, 5))


def read_documents(files: Iterable[tuple[str, IO[bytes]]]) -> list[str]:
    """The texts of named files. Reading stops at the first that is refused or passes the limit."""
    texts: list[str] = []
    for name, file in files:
        try:
            text = read_essay(name, read_limited(file), as_book=True, longest=MAX_CHARACTERS)
        except RefusedEssay as refusal:
            raise JobError(f"{name}: {refusal}") from refusal
        if not text:
            raise JobError(f"{name}: {_('The file is empty.')}")
        texts.append("\n".join(map(unmarked, text.split("\n"))))
        vet_size(len(texts), sum(map(len, texts)))
    return texts


def vet_size(documents: int, characters: int) -> None:
    if documents > MAX_DOCUMENTS or characters > MAX_CHARACTERS:
        message = _(
            "One summary takes up to %(documents)d documents and %(characters)d characters in all. Split the text."
        )
        raise JobError(message % {"documents": MAX_DOCUMENTS, "characters": MAX_CHARACTERS})
