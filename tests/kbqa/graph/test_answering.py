import pytest

from kbqa.asking import LEAST_CONFIDENCE
from kbqa.store.base import Base
from kbqa.store.rdf.local import graph_of_base
from kbqa.store.rdf.vocabulary import entity_iri
from kbqa.store.textformat import read_files

SHAPES = [
    ("Кто отец Петра I?", ["Алексей Михайлович"]),
    ("чей сын петр первый", ["Алексей Михайлович"]),
    ("Как звали дочь Петра I?", ["Елизавета Петровна"]),
    ("Чьей матерью была Евдокия Лопухина?", ["Алексей Петрович"]),
    ("При ком была Полтавская битва?", ["Пётр I"]),
    ("Когда Пётр I подписал Ништадтский мир?", ["30 августа 1721"]),
    ("Кто сын Петра I?", ["Алексей Петрович"]),
    ("Когда родился отец Петра I?", ["1629"]),
    ("Кто дед Елизаветы Петровны по отцу?", ["Алексей Михайлович"]),
    ("Где подписали мир, которым закончилась Северная война?", ["Ништадт"]),
    ("Какие сражения Северной войны выиграла Швеция?", ["Битва при Нарве"]),
    ("Кто правил в 1750 году?", ["Елизавета Петровна"]),
    ("Какие сражения были между 1705 и 1710 годами?", ["Полтавская битва"]),
    ("Кто правил после Петра I?", ["Екатерина I"]),
    ("Кто правил до Петра I?", ["Алексей Михайлович"]),
    ("До какого года правила Елизавета Петровна?", ["1761"]),
    ("Сколько жён было у Петра I?", ["2"]),
    ("Какое сражение Северной войны было последним?", ["Гангутское сражение"]),
    ("Какое сражение Северной войны было вторым?", ["Полтавская битва"]),
    ("Что было раньше: Полтавская битва или битва при Нарве?", ["Битва при Нарве"]),
    ("Сколько лет длилась Северная война?", ["21"]),
    ("В каком возрасте умер Пётр I?", ["52"]),
    ("Я забыл, в каком году родился отец Петра I.", ["1629"]),
    ("Мне задали узнать, кто сын Петра I", ["Алексей Петрович"]),
    ("Кто отец Петра I? Я забыл.", ["Алексей Михайлович"]),
    ("Укажите отца Петра I", ["Алексей Михайлович"]),
    ("Определите победителя Полтавской битвы", ["Россия"]),
    ("Не напомнишь, кто отец Петра I?", ["Алексей Михайлович"]),
    ("I forgot when the father of Peter the Great was born", ["1629"]),
    ("К какой войне относят Полтавскую битву?", ["Северная война"]),
    ("Кто побдеил в Полтавской битве?", ["Россия"]),
    ("When was the father of Peter the Great born?", ["1629"]),
    ("Who was Elizabeth of Russia's father's father?", ["Alexis of Russia"]),
    ("彼得大帝的父亲是谁？", ["阿列克谢"]),
]
IMPORTED = [
    ("who discovered Titan?", ["Christiaan Huygens"]),
    ("Кто открыл Titan?", ["Christiaan Huygens"]),
    ("where was the discoverer of Io born", ["Pisa"]),
    ("how many moons orbit Jupiter?", ["4"]),
    ("which moon has the largest radius?", ["Ganymede"]),
    ("which moon of Jupiter was discovered by Edward Barnard?", ["Amalthea"]),
    ("which planet has the most moons?", ["Jupiter"]),
]
POEM = """
[человек gogol] Николай Гоголь
en: Nikolai Gogol; Gogol
имена: Гоголь

[произведение dead-souls] Мёртвые души
en: Dead Souls
zh: 死魂灵
автор!: gogol
дата: 1842

[персонаж chichikov] Чичиков
en: Chichikov
произведение: dead-souls
занятие: чиновник; помещик; барин; таможенник

[персонаж petrushka] Петрушка (Мёртвые души)
произведение: dead-souls
служит: chichikov
"""


def curated(name, text):
    return graph_of_base(name, Base(read_files([("test.svod", text)], "Учебник").entities))


@pytest.fixture(scope="module")
def poem():
    return curated("literature", POEM)


def said(answer):
    return [item.text for item in answer.answers] if answer and answer.confidence >= LEAST_CONFIDENCE else None


@pytest.mark.parametrize(("question", "expected"), SHAPES)
def test_each_shape_on_a_curated_base(answer, dynasty, question, expected):
    assert said(answer(dynasty, question)) == expected


@pytest.mark.parametrize(("question", "expected"), IMPORTED)
def test_a_new_graph_answers_with_no_examples(answer, planets, question, expected):
    assert said(answer(planets, question)) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Россия победила в Северной войне?", ["yes"]),
        ("Победила ли Швеция в Северной войне?", ["no"]),
        ("Полтавская битва была в 1812 году?", ["no"]),
        ("Командовал ли Кутузов в Полтавской битве?", ["no"]),
        ("Пётр I правил в 1700 году?", ["yes"]),
        ("Пётр I и Меншиков были братьями?", None),
        ("Командовал ли Меншиков в Полтавской битве?", None),
    ],
)
def test_no_needs_a_complete_list_or_times_that_cannot_fit(answer, dynasty, question, expected):
    assert said(answer(dynasty, question)) == expected


@pytest.mark.parametrize(
    "question",
    [
        "Кто отец Алексея Михайловича?",
        "Кто жена Кутузова?",
        "Когда умерла Евдокия Лопухина?",
        "Какого роста был Пётр I?",
        "Кто правил в 1950 году?",
        "Когда родился сын Кутузова?",
        "Как звали коня Петра I?",
        "Из-за чего умер Пётр I?",
        "Сколько человек погибло в Полтавской битве?",
        "когда меншиков выиграл полтавскую битву",
        "Кто не руководил Полтавской битвой?",
        "Когда женился Пётр I?",
        "Когда Кутузов подписал Ништадтский мир?",
    ],
)
def test_a_missing_fact_or_a_false_premise_gets_no_answer(answer, dynasty, question):
    assert said(answer(dynasty, question)) is None


@pytest.mark.parametrize(
    "question",
    [
        "Кто иллюстрировал «Мёртвые души»?",
        "Кто экранизировал «Мёртвые души»?",
        "Кто цензор «Мёртвых душ»?",
        "Когда запретили «Мёртвые души»?",
        "Я забыл, когда запретили «Мёртвые души».",
        "«Мёртвые души» запретили, но когда?",
        "Перевёл ли Гоголь «Мёртвые души»?",
        "Who reviewed Dead Souls?",
        "When was Dead Souls filmed?",
        "Did Gogol stage Dead Souls?",
        "谁翻译了《死魂灵》？",
        "What happened to Dead Souls?",
    ],
)
def test_a_relation_that_a_curated_base_lacks_is_not_answered_with_its_neighbour(answer, poem, question):
    assert said(answer(poem, question)) is None


@pytest.mark.parametrize(
    "question",
    [
        "who photographed Titan?",
        "who is the owner of Titan?",
        "Кто сфотографировал Titan?",
        "where did Galileo Galilei die?",
        "why was Titan discovered?",
    ],
)
def test_nor_is_one_that_an_imported_graph_lacks(answer, planets, question):
    assert said(answer(planets, question)) is None


@pytest.mark.parametrize(
    "question", ["Почему Швеция выиграла Северную войну?", "Когда Швеция выиграла Северную войну?"]
)
def test_a_premise_that_would_get_a_no_is_reported_as_false(answer, dynasty, question):
    assert answer(dynasty, question).kind == "none"


def test_a_true_premise_is_left_to_the_documents(answer, dynasty):
    found = answer(dynasty, "Почему Россия выиграла Северную войну?")
    assert said(found) is None and found.kind != "none"


def test_a_deed_in_an_events_name_asks_for_its_leader(answer):
    text = """
[человек vladimir] Владимир Святославич

[человек anna] Анна Византийская

[событие baptism] Крещение Руси
руководил: vladimir
участник: anna
"""
    assert said(answer(curated("history", text), "Кто крестил Русь?")) == ["Владимир Святославич"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who wrote Dead Souls?", ["Nikolai Gogol"]),
        ("Who is Chichikov's servant?", ["Petrushka"]),
        ("What is Chichikov's occupation?", ["civil servant", "landowner"]),
        ("Кто слуга Чичикова?", ["Петрушка (Мёртвые души)"]),
    ],
)
def test_an_english_answer_has_no_russian_that_can_be_rendered(answer, poem, question, expected):
    found = answer(poem, question)
    assert said(found) == expected and found.sentence.isascii() == question.isascii()


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("Когда родился отец Петра I?", "Отец Петра I — Алексей Михайлович. Алексей Михайлович родился в 1629 г."),
        ("Когда умерла Елизавета Петровна?", "Елизавета Петровна умерла в 1761 г."),
        ("Кто победил в битве при Нарве?", "Победитель битвы при Нарве — Швеция."),
        ("Кто победил в Северной войне?", "Победитель Северной войны — Россия."),
        ("When was Peter the Great born?", "Peter the Great was born on 30 May 1672 (Old Style)."),
        ("彼得大帝的父亲是谁？", "彼得大帝的父亲是阿列克谢。"),
    ],
)
def test_the_answer_is_a_full_inflected_sentence(answer, dynasty, question, sentence):
    assert answer(dynasty, question).sentence == sentence


def test_the_evidence_is_the_path_with_its_sources(answer, dynasty):
    evidence = answer(dynasty, "Где подписали мир, которым закончилась Северная война?").evidence
    path = [(each.edge.subject.text, each.edge.value.text) for each in evidence if each.edge.property != "тип"]
    assert path == [("Северная война", "Ништадтский мир"), ("Ништадтский мир", "Ништадт")]
    assert {each.source for each in evidence} == {"Учебник"}


@pytest.mark.parametrize(
    ("name", "question"), [*(("dynasty", q) for q, _ in SHAPES), *(("planets", q) for q, _ in IMPORTED)]
)
def test_the_sparql_gives_the_same_answer(request, answer, name, question):
    graph = request.getfixturevalue(name)
    found = answer(graph, question)
    rows = graph.select(found.query)
    if "?from" in found.query:
        [(first, last)] = {(int(row["from"].text[:4]), int(row["to"].text[:4])) for row in rows}
        assert last - first - int(found.answers[0].text) in (0, 1)
    else:
        terms = {row["answer"] if isinstance(row["answer"], str) else row["answer"].text for row in rows}
        assert {term[:4] if term[0].isdigit() else term for term in terms} == {
            item.id or item.text.split()[-1] for item in found.answers
        }


def test_a_pronoun_means_what_the_talk_is_about(answer, dynasty):
    assert said(answer(dynasty, "А когда он умер?", about=(entity_iri("history", "kutuzov"),))) == ["1813"]


def test_passages_mend_a_name_that_the_linker_cannot_find(answer, dynasty):
    passages = ["Светлейший князь Меншиков умер в ссылке."]
    assert said(answer(dynasty, "Когда родился Меншекофф?", passages=passages)) == ["1673"]


def test_who_is_gets_the_description_and_not_some_relation(answer, dynasty):
    assert said(answer(dynasty, "Кто такой Пётр I?")) == ["первый российский император"]


def test_a_missing_number_is_not_borrowed_from_a_neighbour(answer, planets):
    assert said(answer(planets, "what is the radius of Mars?")) is None


def test_a_duration_is_in_the_unit_asked(answer, dynasty):
    assert said(answer(dynasty, "Сколько месяцев длилась осада Риги?")) == ["7"]


def test_a_title_with_a_note_is_not_a_fragment_of_a_name(answer):
    text = """
[человек ostrovsky] Александр Островский

[человек tyutchev] Фёдор Тютчев

[произведение play] Гроза (Островский)
автор: ostrovsky
дата: 1859

[произведение poem] Весенняя гроза
имена: Гроза
автор: tyutchev
"""
    assert said(answer(curated("literature", text), "Когда написана «Гроза»?")) == ["1859"]
