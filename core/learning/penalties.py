"""The penalties on large weights. None touches the bias, which is the first column of W."""

import numpy as np

from ..arrays import Floats


def l2_penalty(weights: Floats, l2: float) -> Floats:
    """lambda/2 |w|^2, for each row w."""
    return l2 / 2 * (weights[..., 1:] ** 2).sum(axis=-1)


def l2_curvature(features: int, l2: float) -> Floats:
    """The L2 penalty's second derivative in each weight of a row: lambda, and 0 for the bias."""
    return np.where(np.arange(features) > 0, l2, 0.0)


def l2_gradient(weights: Floats, l2: float) -> Floats:
    """lambda W"""
    return l2_curvature(weights.shape[-1], l2) * weights


def l1_penalty(weights: Floats, l1: float) -> Floats:
    """l1 |w|_1, for each row w."""
    return l1 * np.abs(weights[..., 1:]).sum(axis=-1)


def l1_shrink(weights: Floats, amount: Floats | float) -> Floats:
    """The L1 step: move each weight toward zero by `amount`, and stop there."""
    shrunk = np.sign(weights) * np.maximum(np.abs(weights) - amount, 0)
    shrunk[:, 0] = weights[:, 0]
    return shrunk
