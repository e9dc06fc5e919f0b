import pytest

from kbqa.checking.checker import Checker
from kbqa.store.shipped import builtin_base


def is_confirmed(text, kind):
    marks = Checker(builtin_base("history")).check(text, subject="history").marks
    return any(mark.kind == kind and mark.verdict == "confirmed" for mark in marks)


@pytest.mark.parametrize(
    ("kind", "true", "false"),
    [
        ("role", "Кронштадтское восстание возглавил Петриченко.", "Кронштадтское восстание возглавил Тухачевский."),
        ("role", "Восстание Пугачёва подавил Михельсон.", "Восстание Пугачёва подавил Салават Юлаев."),
        ("role", "Северную войну выиграл Пётр I.", "Северную войну проиграл Пётр I."),
        ("role", "Куликовскую битву выиграл Дмитрий Донской.", "Куликовскую битву выиграл Мамай."),
        (
            "role",
            "В Бородинском сражении русской армией командовал Кутузов.",
            "В Бородинском сражении французской армией командовал Кутузов.",
        ),
        (
            "role",
            "Карл XII сражался в Полтавской битве на стороне Швеции.",
            "Карл XII сражался в Полтавской битве на стороне России.",
        ),
        ("role", "Коллегии основал Пётр I.", "Коллегии основал Александр I."),
        ("role", "Церковную реформу провёл Никон.", "Церковную реформу провёл Аввакум."),
        ("date", "Крепостное право в России отменили в 1861 году.", "Крепостное право в Австрии отменили в 1861 году."),
        ("date", "Полтавская битва произошла в 1709 году.", "Полтавская битва произошла до 1709 года."),
    ],
)
def test_a_claim_is_confirmed_only_by_a_fact_that_says_the_same(kind, true, false):
    assert is_confirmed(true, kind)
    assert not is_confirmed(false, kind)
