"""The passages that an essay quotes, and to whom it ascribes them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from kbqa.checking.context import Essay, Passage
from kbqa.linking.curated.mentions import Mention
from kbqa.passages.quotes.words import Word, words_of
from kbqa.store.catalogue import title_key
from kbqa.text.russian.tokens import vocabulary
from kbqa.text.span import Span

LONGEST_QUOTE, MOST_QUOTES = 1500, 300
_LONGEST_LINE = 60
_LONGEST_TITLE = 4
_MARK = re.compile(r"""[«»"“”„‟]|<<|>>|''""")
# Words left out, or put in by the one who quotes.
_BREAK = re.compile(r"…|\.\s?\.(?:\s?\.)*|[!?]\.\.|<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)")
_AUTHORS_WORDS = re.compile(r"[,!?…]\s*[-–—]\s*[а-яё][^-–—.!?]{3,60}[,.]\s*[-–—]\s")
_KINDS_OF_WORK = vocabulary(
    "стихотворение роман повесть рассказ поэма пьеса комедия драма трагедия произведение сказка басня баллада ода цикл "
    "сборник статья книга глава эпопея фильм журнал газета очерк новелла элегия песня картина послание"
)
_SAYS = vocabulary("писать написать говорить сказать восклицать воскликнуть утверждать признаваться заявлять")
_LINES = vocabulary("строка строчка слово цитата фраза")
_LIKENS = vocabulary(
    "вспоминать вспомнить вспоминаться цитировать процитировать эпиграф вслед повторять вторить перекликаться отсылка "
    "отсылать напоминать сравнить подобно словно будто заимствовать реминисценция аллюзия отличие о об про не"
)


@dataclass(frozen=True)
class Quote:
    """`pieces` are its runs of words between ellipses. `ascribed`: the work and writer it is said to be from."""

    span: Span
    pieces: tuple[tuple[Word, ...], ...]
    ascribed: tuple[Mention, ...]

    @property
    def size(self) -> int:
        return sum(map(len, self.pieces))


def quotes(essay: Essay) -> Iterator[Quote]:
    marked = list(quoted_spans(essay.text))
    sentences = [(passage, passage.sentence.span) for passage in essay.passages]
    verse = [span for span in _verse_spans(essay.text) if not any(_mostly(span, other) for other in marked)]
    for span in sorted([*verse, *(span for span in marked if not any(lines.contains(span) for lines in verse))]):
        pieces = tuple(_pieces(essay.text, span))
        passages = [passage for passage, own in sentences if own.overlaps(span)]
        if passages and sum(map(len, pieces)) > 1 and not _is_title(essay, passages[0], span):
            yield Quote(span, pieces, _ascribed(passages, span, marked))


def quoted_spans(text: str) -> Iterator[Span]:
    """What stands between outermost quotation marks. A mark that is never closed does not hide the quotes after it."""
    opened: list[int] = []
    spans: list[Span] = []
    for mark in islice(_MARK.finditer(text), 2 * MOST_QUOTES):
        opened = [start for start in opened if mark.start() - start <= LONGEST_QUOTE]
        if _opens(text, mark, bool(opened)):
            opened.append(mark.end())
        elif opened:
            span = Span(opened.pop(), mark.start())
            spans = [*(inner for inner in spans if not span.contains(inner)), span]
    return iter(spans)


def _opens(text: str, mark: re.Match[str], inside: bool) -> bool:
    if mark[0] in ("«", "„", "<<", "»", ">>"):
        return mark[0] not in ("»", ">>")
    before, after = text[mark.start() - 1 : mark.start()], text[mark.end() : mark.end() + 1]
    if not inside:
        return not (before.isalpha() and not after.isalpha())
    return (before.isspace() or before in ":(") and (after.isalnum() or text.startswith(("...", "…"), mark.end()))


def _verse_spans(text: str) -> Iterator[Span]:
    """Short lines set apart after a colon, which need no quotation marks."""
    for block in re.finditer(rf":[ \t\r]*\n\s*((?:[^\n]{{1,{_LONGEST_LINE}}}(?:\n\s*|\Z))+)", text):
        if len(block[1]) <= LONGEST_QUOTE:
            yield Span(block.start(1), block.start(1) + len(block[1].rstrip()))


def _mostly(span: Span, other: Span) -> bool:
    return 2 * (min(span.end, other.end) - max(span.start, other.start)) > span.end - span.start


def _pieces(text: str, span: Span) -> Iterator[tuple[Word, ...]]:
    start = span.start
    breaks = sorted(
        found.span() for each in (_BREAK, _AUTHORS_WORDS) for found in each.finditer(text, span.start, span.end)
    )
    for end, resume in (*breaks, (span.end, span.end)):
        if start < end and (words := words_of(text, Span(start, end))):
            yield tuple(words)
        start = max(start, resume)


def _is_title(essay: Essay, passage: Passage, span: Span) -> bool:
    size = len(title_key(span.of(essay.text)).split())
    works = (m for m in passage.mentions if m.group == "work" and m.span.overlaps(span))
    announced = essay.text[: span.start].rstrip('«"“„ \n').endswith(":")  # A poem is also known by its first line.
    if (size <= _LONGEST_TITLE or not announced) and any(
        len(title_key(mention.span.of(essay.text)).split()) >= size for mention in works
    ):
        return True
    before = [token for token in passage.sentence.tokens if token.span.end < span.start]
    while before and (before[-1].capital or before[-1].text == ".") and not before[-1].means(_KINDS_OF_WORK):
        before.pop()  # «в романе Л. Н. Толстого»
    first_line = span.of(essay.text).rstrip().endswith(("…", ".."))
    return bool(before) and before[-1].means(_KINDS_OF_WORK) and size <= _LONGEST_TITLE and not first_line


def _ascribed(passages: list[Passage], span: Span, marked: list[Span]) -> tuple[Mention, ...]:
    """«Пушкин писал: "…"», «строки из "Паруса": "…"», «"…", — пишет Блок», «"…" (Н. А. Некрасов)»."""
    whole = passages[0].sentence.span.joined(passages[-1].sentence.span)
    marked = [other for other in marked if other.overlaps(whole)]
    tokens = [token for passage in passages for token in passage.sentence.tokens]
    mentions = [mention for passage in passages for mention in passage.mentions]
    frame = [token for token in tokens if not any(other.contains(token.span) for other in (span, *marked))]
    if any(token.means(_LIKENS) for token in frame):
        return ()
    named = [m for m in mentions if m.group in ("work", "person") and not span.overlaps(m.span) and not m.refers_back]
    titles = [other for other in marked if other != span]
    named = [m for m in named if m.group == "person" or any(m.span.overlaps(title) for title in titles)]
    works, writers = ([m for m in named if m.group == group] for group in ("work", "person"))
    if not all(m.sure for m in writers) or len({m.entity for m in works}) > 1 or len({m.entity for m in writers}) > 1:
        return ()
    if any(not any(m.span.overlaps(title) for m in works) for title in titles):
        return ()  # It may be the title of a work that the base lacks.
    in_brackets = all(token.pos == "punct" or any(m.span.overlaps(token.span) for m in named) for token in frame)
    if not in_brackets and not any(token.means(_SAYS | _LINES) for token in frame):
        return ()
    return (*works[:1], *writers[:1])
