import pytest

from kbqa.store.times import parse_time
from kbqa.store.wording import period_in_words


@pytest.mark.parametrize(
    ("start", "end", "words"),
    [
        ("12.03.1801", "1825", "1801–1825 гг."),
        ("06.1812", "12.1812", "1812 г."),
        ("1474", "ок. 1505", "около 1474–1505 гг."),
        ("1830-е", "1880-е", "1830-е–1880-е гг."),
        ("1830-е", "1830-е", "1830-е гг."),
        ("XII в.", "XIII в.", "XII–XIII вв."),
        ("XII в.", "XII в.", "XII в."),
        ("IX в.", "879", "IX в. – 879 г."),
        ("2012", "", "с 2012 г."),
        ("1830-е", "", "с 1830-х гг."),
        ("", "XVIII в.", "до XVIII в."),
        ("", "", ""),
    ],
)
def test_a_period_is_told_with_the_precision_of_its_edges(start, end, words):
    assert period_in_words(*([parse_time(edge)] if edge else [] for edge in (start, end))) == words
