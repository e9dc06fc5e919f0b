import pytest

from kbqa.answers import Question
from kbqa.asking import LEAST_CONFIDENCE
from kbqa.passages.answering import answer_from_text, answer_in
from kbqa.passages.index import index_of
from kbqa.store.document import Document
from kbqa.text.languages import detect_language

STEPS = [
    f"Turn screw number {number} of the lid until it clicks, and wipe it with a dry cloth." for number in range(30)
]
DOCUMENTS = [
    Document(
        "pushkin",
        "Александр Сергеевич Пушкин",
        "Алекса́ндр Пу́шкин — русский поэт.\n## Жизнь\nОн родился в 1799 году в Москве́. В 1831 году он женился на "
        "Наталье Гончаровой.",
    ),
    Document(
        "war",
        "Крымская война",
        "Крымская война шла с 1853 по 1856 год. Против России воевали Англия, Франция и Сардиния.\n## Причины\n"
        "Николай I хотел усилить влияние на Балканах. Поводом стал спор о святых местах.\n## Итоги\n"
        "Россия проиграла войну. Чёрное море объявили нейтральным.",
    ),
    Document("lamp", "Lighthouse", "The lighthouse was built by Otto Berg in 1820. It is painted red.", language="en"),
    Document("lid", "How to close the lid", "\n".join(f"{n}. {s}" for n, s in enumerate(STEPS, 1)), language="en"),
    Document("li", "李白", "李白是唐朝诗人。他于701年出生在碎叶城。", language="zh"),
    Document("bridge", "Кленовый мост", "Длина моста составляет 640 метров. По мосту ходят трамваи маршрута № 5."),
    Document("kettle", "Nordlys K2 kettle", "The Nordlys K2 kettle has a power of 2200 watts.", language="en"),
    Document(
        "mill",
        "Harrow Mill",
        "Harrow Mill was built in 1786. A fire destroyed the roof in 1851. The Pell family bought the mill in 1902.",
        language="en",
    ),
    Document("empty", "Пустой документ", ""),
]


@pytest.fixture(scope="module")
def ask():
    index = index_of("base", DOCUMENTS, with_vectors=False)
    return lambda text, *documents: answer_in(Question(text, detect_language(text), documents), [index])


def highlighted(answer):
    return [span.of(evidence.text) for evidence in answer.evidence for span in evidence.highlights]


@pytest.mark.parametrize(
    ("question", "words", "document"),
    [
        ("На ком женился Пушкин?", "Наталье Гончаровой", "pushkin"),
        ("В каком городе родился Пушкин?", "Москве́", "pushkin"),
        ("Who built the lighthouse?", "Otto Berg", "lamp"),
        ("李白出生在哪里？", "碎叶城", "li"),
    ],
)
def test_a_short_answer_is_highlighted_in_its_passage(ask, question, words, document):
    answer = ask(question)

    assert (answer.kind, answer.source, answer.evidence[0].document) == ("short", "text", document)
    assert [item.text for item in answer.answers] == highlighted(answer) == [words]
    assert words in answer.sentence and answer.confidence >= LEAST_CONFIDENCE


@pytest.mark.parametrize(
    "question", ["Who destroyed the bridge in 1901?", "В каком году родился Эйнштейн?", "Был ли Эйнштейн женат?"]
)
def test_what_the_documents_do_not_say_has_low_confidence(ask, question):
    answer = ask(question)

    assert answer is None or answer.confidence < LEAST_CONFIDENCE


@pytest.mark.parametrize(
    ("stated", "near_miss"),
    [
        ("Какова длина Кленового моста?", "Какова ширина Кленового моста?"),
        ("Какие трамваи ходят по Кленовому мосту?", "Какие автобусы ходят по Кленовому мосту?"),
        ("What is the power of the Nordlys K2 kettle?", "What is the power of the Nordlys K5 kettle?"),
        ("When did a fire destroy the roof of Harrow Mill?", "When did a flood destroy the roof of Harrow Mill?"),
        ("Почему началась Крымская война?", "Почему Сталин начал Крымскую войну?"),
        ("When did the Pell family buy the mill?", "Why did the Pell family burn the mill?"),
    ],
)
def test_a_question_that_differs_from_the_text_in_a_decisive_word_is_refused(ask, stated, near_miss):
    assert ask(stated).confidence >= LEAST_CONFIDENCE > ask(near_miss).confidence


@pytest.mark.parametrize(
    ("question", "word", "reason"),
    [("Был ли Пушкин женат?", "yes", "женился"), ("Выиграла ли Россия Крымскую войну?", "no", "проиграла")],
)
def test_yes_or_no_comes_with_its_reason(ask, question, word, reason):
    answer = ask(question)

    assert (answer.kind, answer.answers[0].text) == ("yes_no", word)
    assert reason in answer.sentence and reason in highlighted(answer)[0]


def test_a_series_is_a_list(ask):
    answer = ask("Какие страны воевали против России в Крымской войне?")

    assert (answer.kind, [item.text for item in answer.answers]) == ("list", ["Англия", "Франция", "Сардиния"])


def test_steps_come_whole_and_in_order_from_several_passages(ask):
    answer = ask("How do I close the lid?")

    assert [item.text for item in answer.answers] == highlighted(answer) == STEPS
    assert len(answer.evidence) > 1


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("Почему началась Крымская война?", "Николай I хотел"),
        ("Каковы итоги Крымской войны?", "Россия проиграла войну. Чёрное"),
        ("Расскажи о Пушкине", "Алекса́ндр Пу́шкин — русский поэт. Он родился"),
    ],
)
def test_a_long_answer_comes_from_its_section(ask, question, opening):
    answer = ask(question)

    assert answer.kind == "long" and answer.sentence.startswith(opening) and answer.confidence >= LEAST_CONFIDENCE


def test_only_the_named_documents_are_read(ask):
    assert ask("Who built the lighthouse?", "lid").evidence[0].document == "lid"
    assert ask("Who built the lighthouse?", "empty") is None
    assert ask("Расскажи о пустом документе", "empty") is None


def test_small_talk_is_not_forced(ask):
    assert ask("Ты любишь Пушкина?") is None


def test_a_base_without_documents_gives_nothing(db):
    assert answer_from_text(Question("Кто написал «Нос»?", "ru"), ["missing"]) is None
