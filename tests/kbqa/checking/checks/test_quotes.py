import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbqa.checking.checks.quotes import SET_PASSAGE, judge_quotes, works_without_text
from kbqa.checking.claims.quotes import quoted_spans
from kbqa.checking.context import read_essay
from kbqa.checking.report import Finding, Mark
from kbqa.linking.curated.linker import Linker
from kbqa.passages.quotes.library import Library
from tests.small_library import DOCUMENTS, ONEGIN, small_base

LINKER, LIBRARY = Linker(small_base()), Library.of(DOCUMENTS)
TASK = "(1)Вечером мы вышли к реке. (2)Старый паромщик долго чинил лодку, (З)а потом угощал нас горячим чаем."


def judged(text, task_text="", about=()):
    results = list(judge_quotes(read_essay(text, "", LINKER), LIBRARY, task_text, [LINKER.base[id] for id in about]))
    return [r for r in results if isinstance(r, Finding)], [r for r in results if isinstance(r, Mark)]


def test_a_quote_may_leave_out_the_speakers_words():
    task = "(1)«Лодка, — сказал старый паромщик, — нужна каждому рыбаку на этой реке»."
    assert judged("Герой говорит: «Лодка нужна каждому рыбаку на этой реке».", task)[0] == []


@pytest.mark.parametrize(
    "quote",
    [
        "«Стихи и проза, лед и пламень / Не столь различны меж собой»",
        '"стихи и проза - лёд и пламень"',
        "„Они сошлись <…> лёд и пламень“",
        "“Волна и камень... не столь различны между собой”",
        "«Сперва взаимной разнотой\nОни друг другу были скушны»",
        "«волной и камнем, стихами и прозой»",
        "«Съезжались [герои] каждый день верхом»",
        "«Белеет парус одинокий в тумане моря голубом»",
        "«На краю дороги стоял дуб, — замечает рассказчик. — Вероятно, в десять раз старше берёз»",
        "«в два обхвата дуб с обломанными суками»",
    ],
)
def test_what_examiners_let_pass_is_confirmed(quote):
    findings, (mark,) = judged(f"Вспомним это место: {quote}.", about=["onegin", "war"])
    assert (findings, mark.verdict) == ([], "confirmed")


def test_a_confirmed_quote_shows_its_context_and_source():
    _, (mark,) = judged("Герои «съезжались каждый день верхом».")
    assert mark.entity == "onegin"
    assert "Потом понравились; потом / Съезжались каждый день верхом / И скоро" in mark.evidence[0].text
    assert mark.evidence[0].source == "Александр Сергеевич Пушкин, «Евгений Онегин»"


@pytest.mark.parametrize(
    ("text", "difference", "correction"),
    [
        ("Герои «Евгения Онегина» — «лёд и пламя».", "«пламя» вместо «пламень»", "лёд и пламень"),
        ("Читаем: «Что ищет он в земле далекой?»", "«земле» вместо «стране»", "Что ищет он в стране далекой"),
        (
            "«Парус» начинается так:\nБелеет парус одинокий\nВ тумане моря золотом!",
            "«золотом» вместо «голубом»",
            "Белеет парус одинокой / В тумане моря голубом",
        ),
    ],
)
def test_another_word_is_an_error(text, difference, correction):
    (finding,), (mark,) = judged(text, about=["sail"])
    assert (finding.type, finding.verdict, finding.correction) == ("quote", "error", correction)
    assert difference in finding.message
    assert mark.verdict == "contradicted"


@pytest.mark.parametrize(
    "quote",
    [
        "На краю дороги стоял дубок. Вероятно, в десять раз старше берез",
        "Вероятно, в десять раз старше белых берез, составлявших лес",
        "Что благороднее: терпеть ли гром и стрелы враждующей судьбы",
    ],
)
def test_a_kindred_word_an_added_one_and_another_translation_are_doubts(quote):
    (finding,), _ = judged(f"Читаем: «{quote}».", about=["war", "hamlet"])
    assert finding.verdict == "doubt"


def test_a_quote_that_is_not_found_is_unchecked_and_a_title_is_no_quote():
    findings, (mark,) = judged("В рассказе «Зелёная лампа горит» и в «Войне и мире» «всё идёт своим чередом».")
    assert (findings, mark.verdict, mark.evidence) == ([], "unchecked", ())


def test_the_set_passage_is_a_source():
    text = "Автор пишет: «паромщик долго чинил лодку, а потом угощал» и «угощал нас холодным чаем»."
    (finding,), marks = judged(text, TASK)
    assert [mark.verdict for mark in marks] == ["confirmed", "contradicted"]
    assert (finding.correction, finding.evidence[0].source) == ("угощал нас горячим чаем", SET_PASSAGE)


@pytest.mark.parametrize(
    ("frame", "verdicts"),
    [
        ("Пушкин писал: {}.", ["error"]),
        ("{} (А. С. Пушкин).", ["error"]),
        ("В романе «Евгений Онегин» есть строки: {}.", ["error"]),
        ("В пьесе «Живой труп» герой говорит: {}.", ["doubt"]),
        ("Лермонтов писал: {}.", []),
        ("Распутин вспоминает строки: {}.", []),
        ("Пушкин любил море. Поэт писал: {}.", []),
    ],
)
def test_a_quote_ascribed_to_another_work_or_writer(frame, verdicts):
    findings, _ = judged(frame.format("«Что ищет он в стране далекой? Что кинул он в краю родном?»"))
    assert [finding.verdict for finding in findings] == verdicts
    assert all(finding.correction == "Михаил Юрьевич Лермонтов, «Парус»" for finding in findings)


def test_the_works_with_no_text_are_named():
    essay = read_essay("Сравним роман «Евгений Онегин» и рассказ «Уроки французского».", "", LINKER)
    assert works_without_text(essay, LIBRARY, [LINKER.base["corpse"]]) == ("Живой труп", "Уроки французского")


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("«Он сказал: «Иди» и ушёл»", ["Он сказал: «Иди» и ушёл"]),
        ('"Он сказал: "Иди" и ушёл"', ['Он сказал: "Иди" и ушёл']),
        ("«Не закрыта, а «эта» закрыта", ["эта"]),
        ('"Один", "два"', ["Один", "два"]),
    ],
)
def test_quotation_marks(text, quoted):
    assert [span.of(text) for span in quoted_spans(text)] == quoted


@given(st.lists(st.sampled_from([*ONEGIN.split(), "«", "»", '"', "…", ":\n", "<…>", "ъ", "ѣ", "😀", "5"]), max_size=40))
def test_every_span_lies_in_the_text(words):
    text = " ".join(["«", *words, "»"])
    findings, marks = judged(text, ONEGIN[:60], ["onegin"])
    assert all(0 <= each.span.start < each.span.end <= len(text) for each in (*findings, *marks))
