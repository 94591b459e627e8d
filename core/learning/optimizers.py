"""Optimisers. Each turns a gradient into the direction d of the step W <- W - alpha d.

An optimiser is a pure function of the gradient, its memory, the step's number and its options. It
returns the direction, its new memory, and its gain: by how much it stretches a steady gradient.
The L1 penalty shrinks the weights by the same gain, so that every optimiser seeks the same minimum.
Beside each stands its automatic learning rate.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats

Direction = tuple[Floats, Floats, Floats | float]

ADAM_BETA1, ADAM_BETA2, ADAM_EPSILON = 0.9, 0.999, 1e-8


@dataclass(frozen=True)
class Scales:
    """What an automatic rate can go by."""

    stable_rate: float  # One at which plain descent does not overshoot.
    feature_size: float  # The median of |h|.
    full_batch: bool


def plain(gradient: Floats, memory: Floats, _step: int) -> Direction:
    return gradient, memory, 1.0


def plain_rate(scales: Scales) -> float:
    return scales.stable_rate


def whitened(gradient: Floats, memory: Floats, _step: int, inverse_moments: Floats) -> Direction:
    """d = G M^-1, where each row has its own matrix M of the features' second moments.

    This is plain descent on features made uncorrelated and of equal size, written in the original
    weights. So the weights and the penalties keep their meaning, and the minimum stays put.
    """
    return (gradient[:, None, :] @ inverse_moments)[:, 0], memory, 1.0


def heavy_ball(gradient: Floats, memory: Floats, _step: int, momentum: float) -> Direction:
    velocity = momentum * memory[0] + gradient
    return velocity, velocity[None], 1 / (1 - momentum)


def heavy_ball_rate(scales: Scales, momentum: float) -> float:
    """Momentum lengthens steps by 1 / (1 - beta). Only a noiseless gradient can bear that."""
    return scales.stable_rate * (1 - momentum) ** (0.25 if scales.full_batch else 1)


def adam(gradient: Floats, memory: Floats, step: int) -> Direction:
    m = ADAM_BETA1 * memory[0] + (1 - ADAM_BETA1) * gradient
    v = ADAM_BETA2 * memory[1] + (1 - ADAM_BETA2) * gradient**2
    m_hat, v_hat = m / (1 - ADAM_BETA1**step), v / (1 - ADAM_BETA2**step)
    gain = 1 / (np.sqrt(v_hat) + ADAM_EPSILON)
    return m_hat * gain, np.array([m, v]), gain


def adam_rate(scales: Scales) -> float:
    """Adam moves each weight by about the rate, so the features' size sets the scale."""
    return (0.3 if scales.full_batch else 0.1) / scales.feature_size


def newton(gradient: Floats, memory: Floats, _step: int, hessian: Floats) -> Direction:
    """d = H^-1 G. newton.py has the rest of the method."""
    # Solved with a unit diagonal, because the features' sizes span many powers of ten.
    root = np.sqrt(hessian.diagonal(axis1=1, axis2=2))[..., None]
    scaled = hessian / root / root.transpose(0, 2, 1)
    direction = np.linalg.solve(scaled, gradient.reshape(root.shape) / root) / root
    return direction.reshape(gradient.shape), memory, 1.0


def newton_rate(_scales: Scales) -> float:
    return 1


@dataclass(frozen=True)
class Optimizer:
    label: str
    help: str
    direction: Callable[..., Direction]
    automatic_rate: Callable[..., float] = plain_rate
    options: tuple[str, ...] = ()  # The fields of `Settings` that those two are also given.
    memory: tuple[str, ...] = ()  # The names of the matrices that it carries from step to step.
    tex: str = ""  # How d follows from the gradient G. <momentum> stands for that option's value.
    whitens: bool = False  # Whether `direction` is also given `inverse_moments`.
    second_order: bool = False  # Whether newton.py takes the steps, always on all of the points.
    # For an entry that only chooses: the entries that it uses for straight and curved boundaries.
    chooses: tuple[str, str] | None = None


OPTIMIZERS = {
    "automatic": Optimizer(
        "Automatic",
        "Plain descent for straight boundaries, and whitened descent for curved ones.",
        plain,
        chooses=("plain", "whitened"),
    ),
    "plain": Optimizer("Plain descent", "Steps straight down the gradient.", plain),
    "whitened": Optimizer(
        "Whitened descent",
        "Allows for the features' sizes and overlap, so that all are learned equally fast.",
        whitened,
        tex=r"d = G M^{-1} \qquad M = \textstyle\sum_n a_n\, h_n h_n^\top + \lambda I",
        whitens=True,
    ),
    "momentum": Optimizer(
        "Momentum",
        "Keeps part of its last step, like a rolling ball.",
        heavy_ball,
        heavy_ball_rate,
        options=("momentum",),
        memory=("v",),
        tex=r"d = v \leftarrow <momentum> v + G",
    ),
    "adam": Optimizer(
        "Adam",
        "Gives each weight its own step size.",
        adam,
        adam_rate,
        memory=("m", "v"),
        tex=r"\begin{gathered} m \leftarrow 0.9\,m + 0.1\,G"
        r"\qquad v \leftarrow 0.999\,v + 0.001\,G^2"
        r"\\ d = \frac{m / (1 - 0.9^t)}{\sqrt{v / (1 - 0.999^t)} + 10^{-8}} \end{gathered}",
    ),
    "newton": Optimizer(
        "Newton's method",
        "Uses the loss's curvature as well as its slope, and reaches the minimum in a few steps.",
        newton,
        newton_rate,
        second_order=True,
    ),
}
