"""Fits the weights of a linear model that chooses among options."""

from collections.abc import Mapping, Sequence

import numpy as np

Features = Mapping[str, float]
Decision = tuple[Sequence[Features], Sequence[bool]]  # The options, and which of them are right.

_STEPS = 40


def yes_or_no(features: Features, is_right: bool) -> Decision:
    """A choice between the features and nothing is a logistic regression."""
    return [features, {}], [is_right, not is_right]


def fit(decisions: Sequence[Decision], shrinkage: float, digits: int, names: Sequence[str] = ()) -> dict[str, float]:
    """The weights under which a softmax over each decision's options makes the right ones likeliest.

    `shrinkage` draws them towards zero. With no `names`, every feature is weighed.
    """
    decisions = [(options, rights) for options, rights in decisions if any(rights) and not all(rights)]
    names = names or list(decisions[0][0][0])
    rows = np.array([[option.get(name, 0) for name in names] for options, _ in decisions for option in options], float)
    right = np.array([each for _, rights in decisions for each in rights])
    owner = np.repeat(np.arange(len(decisions)), [len(options) for options, _ in decisions])
    weights = np.zeros(len(names))
    for _ in range(_STEPS):  # Newton's method, with short steps so that it cannot overshoot.
        odds = np.exp(np.clip(rows @ weights, -50, 50))
        shares = odds / np.bincount(owner, odds)[owner]
        slope = rows.T @ (shares - odds * right / np.bincount(owner, odds * right)[owner]) + shrinkage * weights
        means = np.array([np.bincount(owner, shares * column) for column in rows.T])
        curvature = (rows.T * shares) @ rows - means @ means.T + shrinkage * np.eye(len(names))
        step = np.linalg.solve(curvature, slope)
        weights -= step / max(1.5, float(np.linalg.norm(step)) / 2)
    return {name: round(float(weight), digits) for name, weight in zip(names, weights, strict=True)}
