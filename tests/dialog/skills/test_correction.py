import pytest

from kbqa.linking.curated.linker import linker_of
from kbqa.store.loading import current_base
from webapp.chat.replying import Mind, replies_to


@pytest.mark.parametrize(
    ("turns", "right"),
    [
        (["Бородинская битва была в 1815 году."], "1812"),
        (["по-моему, мертвые души написал тургенев"], "Гоголь"),
        (["Кто написал «Муму»?", "Он родился в 1900 году"], "1818"),
        (["I think Turgenev wrote Dead Souls."], "Gogol"),
    ],
)
def test_a_refuted_statement_is_corrected_with_its_source(talk, turns, right):
    reply = talk(*turns)
    assert (reply.skill, right in reply.text, "сочинени" in reply.text) == ("correction", True, False)
    assert reply.evidence[0].source


def test_a_true_statement_is_confirmed(talk):
    assert talk("Полтавская битва произошла в 1709 году.").text.startswith("Да, верно.")


@pytest.mark.parametrize(
    "statement",
    ["Тургенев не писал «Мёртвые души».", "Turgenev never wrote Dead Souls.", "Turgenev admired Dead Souls."],
)
def test_what_is_not_asserted_or_not_refuted_is_left_alone(talk, statement):
    assert talk(statement).skill != "correction"


def test_statements_over_one_base_leave_the_essay_check_its_linker(talk):
    linker = linker_of(current_base("literature"))
    replies, _ = replies_to(
        [f"Полтавская битва была в {year} году." for year in range(1710, 1714)], Mind(), ["history"]
    )
    assert {reply.skill for reply in replies} == {"correction"}
    assert linker_of(current_base("literature")) is linker


def test_a_statement_that_refutes_itself_needs_no_built_in_base(talk):
    [reply], _ = replies_to(["Голод 1603–1601 годов был страшным, и царь открыл амбары."], Mind(), ["films"])
    assert reply.skill == "correction"
