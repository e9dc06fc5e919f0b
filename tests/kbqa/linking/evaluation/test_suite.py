from kbqa.evaluation.results import Figure
from kbqa.linking.evaluation.cases import Case, Gold
from kbqa.linking.evaluation.suite import measured
from kbqa.text.span import Span


def test_a_mention_counts_only_with_its_span_and_entity(world):
    def gold(start, end, entity):
        return Gold(Span(start, end), frozenset([f"http://example.org/{entity}"]), True)

    text = "Лев Толстой жил в Москве и во Франции."
    case = Case(text, "ru", (gold(0, 11, "tolstoy"), gold(16, 24, "moscow"), gold(30, 37, "brazil")))
    figures = {row.measure: row.value for row in measured("nerel", [case], world) if isinstance(row, Figure)}
    assert figures["found and linked right"] == 33.3 and figures["the same, if spans need only overlap"] == 66.7
