from kbqa.evaluation.softmax import fit, yes_or_no


def test_fitted_weights_give_the_observed_odds():
    decisions = [yes_or_no({"bias": 1}, number % 4 > 0) for number in range(4000)]
    assert fit(decisions, shrinkage=0.6, digits=2) == {"bias": 1.1}


def test_a_decision_with_no_right_option_teaches_nothing():
    decisions = [([{"a": 1, "b": 1}, {"a": 0, "b": 5}], [True, False]), ([{"a": 9, "b": 0}], [False])]
    weights = fit(decisions, shrinkage=1, digits=3, names=["a"])
    assert weights == {"a": 0.401}  # Where the shrinkage, w, equals the miss, 1 / (1 + exp(w)).
