"""Softmax regression fitted to its minimum, as scikit-learn's is, with NumPy alone."""

from collections import deque
from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Ints

_MOST_STEPS, _MOST_HALVINGS, _REMEMBERED = 1000, 50, 10
_FLAT = 1e-4


def fit_softmax(z: Floats, labels: Ints, inverse_penalty: float, balanced: bool = False) -> Floats:
    """(classes, 1 + columns) weights, bias first, for labels 0, 1, ... that all have points.

    They minimise the mean cross-entropy plus |W|² / 2Cn, in which the biases do not count.
    If `balanced`, every class counts equally in that mean.
    """
    features = np.vstack([np.ones(len(z)), z.T])
    targets = np.eye(labels.max() + 1)[:, labels]
    sizes = np.bincount(labels)
    shares = 1 / (len(sizes) * sizes[labels]) if balanced else np.full(len(z), 1 / len(z))
    # Two classes are penalised as one logistic regression is, on the difference of their weights.
    strength = (2 if len(targets) == 2 else 1) / (inverse_penalty * len(z))
    penalty = strength * (np.arange(len(features)) > 0)

    def objective(weights: Floats) -> tuple[float, Floats]:
        scores = weights @ features
        scores -= scores.max(axis=0)
        odds = np.exp(scores)
        total = odds.sum(axis=0)
        loss = shares @ (np.log(total) - (targets * scores).sum(axis=0))
        gradient = (shares * (odds / total - targets)) @ features.T
        return loss + np.vdot(penalty * weights, weights) / 2, gradient + penalty * weights

    return _minimum(objective, np.zeros((len(targets), len(features))))


def _minimum(objective: Callable[[Floats], tuple[float, Floats]], weights: Floats) -> Floats:
    """By L-BFGS. A step is halved until the objective falls enough."""
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=_REMEMBERED)
    value, gradient = objective(weights)
    for _ in range(_MOST_STEPS):
        if np.abs(gradient).max() <= _FLAT:
            break
        step = -_by_inverse_hessian(gradient, history)
        for _ in range(_MOST_HALVINGS):
            new_value, new_gradient = objective(weights + step)
            if new_value <= value + 1e-4 * np.vdot(gradient, step):
                break
            step /= 2
        change = new_gradient - gradient
        if (curvature := float(np.vdot(step, change))) <= 0:
            break  # The objective is convex, so only rounding is left.
        history.append((step, change, curvature))
        weights, value, gradient = weights + step, new_value, new_gradient
    return weights


def _by_inverse_hessian(gradient: Floats, history: deque[tuple[Floats, Floats, float]]) -> Floats:
    """The two-loop recursion, over the latest steps and the changes of gradient that they made."""
    result, shares = gradient.copy(), []
    for step, change, curvature in reversed(history):
        shares.append(np.vdot(step, result) / curvature)
        result -= shares[-1] * change
    if history:
        _, change, curvature = history[-1]
        result *= curvature / np.vdot(change, change)
    for step, change, curvature in history:
        result += (shares.pop() - np.vdot(change, result) / curvature) * step
    return result
