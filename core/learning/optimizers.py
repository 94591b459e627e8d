"""Optimisers. Each turns a gradient into the direction d of the step W <- W - alpha d.

An optimiser is a pure function of (gradient, memory, step number, momentum). It returns the
direction, its new memory, and its gain: by how much it stretches a steady gradient. The L1
penalty shrinks the weights by the same gain, so that every optimiser seeks the same minimum.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats

Direction = tuple[Floats, Floats, Floats | float]

ADAM_BETA1, ADAM_BETA2, ADAM_EPSILON = 0.9, 0.999, 1e-8


def plain(gradient: Floats, memory: Floats, _step: int, _beta: float) -> Direction:
    return gradient, memory, 1.0


def momentum(gradient: Floats, memory: Floats, _step: int, beta: float) -> Direction:
    velocity = beta * memory[0] + gradient
    return velocity, velocity[None], 1 / (1 - beta)


def adam(gradient: Floats, memory: Floats, step: int, _beta: float) -> Direction:
    m = ADAM_BETA1 * memory[0] + (1 - ADAM_BETA1) * gradient
    v = ADAM_BETA2 * memory[1] + (1 - ADAM_BETA2) * gradient**2
    m_hat, v_hat = m / (1 - ADAM_BETA1**step), v / (1 - ADAM_BETA2**step)
    gain = 1 / (np.sqrt(v_hat) + ADAM_EPSILON)
    return m_hat * gain, np.array([m, v]), gain


def shrink(weights: Floats, amount: Floats | float) -> Floats:
    """The L1 step: move each weight toward zero by `amount`, and stop there. The bias stays."""
    shrunk = np.sign(weights) * np.maximum(np.abs(weights) - amount, 0)
    shrunk[:, 0] = weights[:, 0]
    return shrunk


@dataclass(frozen=True)
class Optimizer:
    label: str
    help: str
    direction: Callable[[Floats, Floats, int, float], Direction]
    memory: tuple[str, ...] = ()  # The names of the matrices that it carries from step to step.
    tex: str = "d = G"


OPTIMIZERS = {
    "plain": Optimizer("Plain descent", "Steps straight down the gradient.", plain),
    "momentum": Optimizer(
        "Momentum",
        "Keeps part of its last step, like a rolling ball.",
        momentum,
        ("v",),
        r"d = v \leftarrow \beta v + G",
    ),
    "adam": Optimizer(
        "Adam",
        "Gives each weight its own step size. Best for high degrees.",
        adam,
        ("m", "v"),
        r"\begin{gathered} m \leftarrow 0.9\,m + 0.1\,G \qquad v \leftarrow 0.999\,v + 0.001\,G^2"
        r"\\ d = \frac{m / (1 - 0.9^t)}{\sqrt{v / (1 - 0.999^t)} + 10^{-8}} \end{gathered}",
    ),
}
