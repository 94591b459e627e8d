"""The losses, each beside its derivative.

A joint loss takes scores s and one-hot targets y, both (..., classes, points): a column is one
point. It returns the losses (..., points) and their derivatives in s (..., classes, points).
A binary loss takes margins m = t s of any shape, and returns the losses and derivatives in m.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, first_largest

LossAndSlope = tuple[Floats, Floats]

MARGIN = 1  # The lead that the hinge losses want the true class to have.


def quadratic(s: Floats, y: Floats) -> LossAndSlope:
    """1/2 |s - y|^2"""
    error = s - y
    return 0.5 * _dot(error, error), error


def perceptron(s: Floats, y: Floats) -> LossAndSlope:
    """max_k s_k - s_c. A tie is a mistake, or training from zero weights would never move.

    >>> perceptron(np.array([[2.0], [-4], [47], [-43]]), np.eye(4)[:, [3]])[0].tolist()
    [90.0]
    """
    rival = best_wrong_class(s, y)
    lead = _dot(s, rival - y)
    return np.maximum(0, lead), (rival - y) * (lead >= 0)[..., None, :]


def softmax(s: Floats, y: Floats) -> LossAndSlope:
    """logsumexp(s) - s_c, whose derivative is softmax(s) - y."""
    s = s - s.max(axis=-2, keepdims=True)  # Changes no result, and keeps exp from overflowing.
    exp_s = np.exp(s)
    total = exp_s.sum(axis=-2)
    p = exp_s / total[..., None, :]
    return np.log(total) - _dot(s, y), p - y


def hinge(s: Floats, y: Floats) -> LossAndSlope:
    """The sum over k != c of max(0, 1 + s_k - s_c)."""
    violation = np.maximum(0, violations(s, y))
    violators = violation > 0
    return violation.sum(axis=-2), violators - y * violators.sum(axis=-2, keepdims=True)


def crammer_singer(s: Floats, y: Floats) -> LossAndSlope:
    """The largest over k != c of max(0, 1 + s_k - s_c)."""
    rival = best_wrong_class(s, y)
    violation = MARGIN + _dot(s, rival - y)
    return np.maximum(0, violation), (rival - y) * (violation > 0)[..., None, :]


def binary_quadratic(m: Floats) -> LossAndSlope:
    """1/2 (s - t)^2, which is 1/2 (m - 1)^2 because t^2 = 1."""
    error = m - 1
    return 0.5 * error * error, error


def binary_perceptron(m: Floats) -> LossAndSlope:
    """max(0, -m)"""
    return np.maximum(0, -m), -(m <= 0).astype(float)


def binary_softmax(m: Floats) -> LossAndSlope:
    """The logistic loss, log(1 + exp(-m)), whose derivative is -exp(-m) / (1 + exp(-m))."""
    odds = np.exp(np.minimum(-m, 700))  # exp(-m), held below overflow...
    loss = np.maximum(np.log1p(odds), -m)  # ...where the loss equals -m to every digit.
    return loss, odds / (-1 - odds)


def binary_hinge(m: Floats) -> LossAndSlope:
    """max(0, 1 - m)"""
    return np.maximum(0, MARGIN - m), -(m < MARGIN).astype(float)


def quadratic_second(s: Floats) -> Floats:
    """(classes, classes, points): the second derivatives in s, which are the identity."""
    return np.eye(len(s))[..., None] * np.ones_like(s)


def softmax_second(s: Floats) -> Floats:
    """diag(p) - p p^T, where p is softmax(s)."""
    p = probabilities(s)
    return (np.eye(len(s))[..., None] - p) * p[:, None]


def binary_quadratic_second(m: Floats) -> Floats:
    return np.ones_like(m)


def binary_softmax_second(m: Floats) -> Floats:
    """p (1 - p), where p = 1 / (1 + exp(-m)). It is the same at m and at -m."""
    odds = np.exp(-np.abs(m))
    return odds / (1 + odds) ** 2


def probabilities(s: Floats) -> Floats:
    """softmax(s): the softmax loss's derivative, with no target taken from it."""
    return softmax(s, np.zeros_like(s))[1]


def violations(s: Floats, y: Floats) -> Floats:
    """1 + s_k - s_c for each wrong class k, and 0 for the true one."""
    return (MARGIN + s - _dot(s, y)[..., None, :]) * (1 - y)


def best_wrong_class(s: Floats, y: Floats) -> Floats:
    """One-hot, like y: the highest-scoring class other than the true one."""
    best = first_largest(np.where(y, -np.inf, s))
    return 1.0 * (np.arange(s.shape[-2], dtype=np.uint8)[:, None] == best[..., None, :])


def _dot(a: Floats, b: Floats) -> Floats:
    """The dot product of each column. `_dot(s, y)` is s_c, the true class's score."""
    return np.einsum("...kn,...kn->...n", a, b)


@dataclass(frozen=True)
class SecondDerivatives:
    """Of a smooth loss's two forms, for Newton's method."""

    joint: Callable[[Floats], Floats]
    binary: Callable[[Floats], Floats]


@dataclass(frozen=True)
class Loss:
    label: str
    help: str
    joint: Callable[[Floats, Floats], LossAndSlope]
    binary: Callable[[Floats], LossAndSlope]
    joint_tex: str
    binary_tex: str
    # The greatest second derivative of each form in s, which sets the automatic learning rate.
    # A loss made of straight pieces has none to go by, and leaves these at 1.
    joint_curvature: float = 1
    binary_curvature: float = 1
    # Tuning: the automatic rate is multiplied by these, which were found by trial.
    joint_rate_factor: float = 1
    binary_rate_factor: float = 1
    # What the derivative is made of: "probabilities", "residuals" or "offenders".
    mechanism: str = "offenders"
    # Whether J(a W) = a J(W). Such a loss is lowered by shrinking W toward zero, where steps of a
    # fixed size only make it jitter, so its automatic rate decays.
    scale_free: bool = False
    binary_label: str = ""  # If the binary form has a name of its own.
    second_derivatives: SecondDerivatives | None = None

    def label_for(self, binary: bool) -> str:
        """Its name under a strategy that trains on the binary form, or on the joint one."""
        return (binary and self.binary_label) or self.label


LOSSES = {
    "softmax": Loss(
        "Softmax",
        "Turns scores into probabilities and raises the true class's.",
        softmax,
        binary_softmax,
        r"\log \textstyle\sum_k e^{s_k} - s_c",
        r"\log(1 + e^{-ts})",
        joint_curvature=0.5,
        binary_curvature=0.25,
        mechanism="probabilities",
        binary_label="Logistic",
        second_derivatives=SecondDerivatives(softmax_second, binary_softmax_second),
    ),
    "perceptron": Loss(
        "Perceptron",
        "Learns from mistakes only, and stops once there are none.",
        perceptron,
        binary_perceptron,
        r"\max_k s_k - s_c",
        r"\max(0, -ts)",
        joint_rate_factor=1 / 2,
        binary_rate_factor=1 / 2,
        scale_free=True,
    ),
    "quadratic": Loss(
        "Quadratic",
        "Pulls every score to its target, even when the point is already right.",
        quadratic,
        binary_quadratic,
        r"\tfrac12 \lVert s - y \rVert^2",
        r"\tfrac12 (s - t)^2",
        # At the fastest stable rate, the weights would swing from side to side.
        joint_rate_factor=1 / 4,
        binary_rate_factor=1 / 4,
        mechanism="residuals",
        second_derivatives=SecondDerivatives(quadratic_second, binary_quadratic_second),
    ),
    "hinge": Loss(
        "Hinge",
        "Wants the true class ahead of every other by a margin of 1.",
        hinge,
        binary_hinge,
        r"\textstyle\sum_{k \ne c} \max(0, 1 + s_k - s_c)",
        r"\max(0, 1 - ts)",
        joint_rate_factor=1 / 2,
    ),
    "crammer_singer": Loss(
        "Crammer-Singer",
        "Like hinge, but only the worst offender counts.",
        crammer_singer,
        binary_hinge,
        r"\max_{k \ne c} \max(0, 1 + s_k - s_c)",
        r"\max(0, 1 - ts)",
    ),
}
