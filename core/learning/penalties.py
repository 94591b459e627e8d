"""The penalties on large weights. None touches the bias, which is the first column of W."""

import numpy as np

from ..arrays import Floats

SEARCH_ROUNDS = 12  # At most, in one whitened L1 step.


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


def l1_shrink_whitened(
    weights: Floats, amount: float, moments: Floats, start: Floats, terms: int | None = None
) -> Floats:
    """The L1 step when M measures distance: each row's minimum, over v, of

        1/2 (v - w) M (v - w)^T + amount |v|_1

    For M = I that is `l1_shrink`. Otherwise it has no formula, so an active-set search walks there
    from `start`. Every round goes downhill, so a search that is cut short is still a descent step.

    A row may hold several classifiers end to end, each with so many `terms` and its bias first.
    """
    rows, identity = np.arange(len(weights)), np.eye(weights.shape[1])
    is_bias = np.arange(len(identity)) % (terms or len(identity)) == 0
    v, signs = start, np.sign(start) * ~is_bias
    for _ in range(SEARCH_ROUNDS):
        # While the zeros stay zero and the others keep their signs, the minimum is a linear solve.
        free = (signs != 0) | is_bias
        system = np.where(free[:, :, None] & free[:, None, :], moments, identity)
        slope = np.einsum("jf,jfg->jg", v - weights, moments) + amount * signs
        move = -np.linalg.solve(system, (slope * free)[..., None])[..., 0]
        # Go toward it, but stop where a weight first reaches zero.
        reach = np.divide(-v, move, out=np.full_like(v, np.inf), where=move * signs < 0)
        share = np.minimum(reach.min(axis=1, keepdims=True), 1)
        v, signs = np.where(reach <= share, 0, v + share * move), signs * (reach > share)
        # On arriving, release the zero whose slope most outweighs the penalty.
        slope = np.einsum("jf,jfg->jg", v - weights, moments)
        excess = (np.abs(slope) - amount) * ~free * (share == 1)
        worst = excess.argmax(axis=1)
        released = excess[rows, worst] > 0
        if (share == 1).all() and not released.any():
            break
        signs[rows, worst] -= released * np.sign(slope[rows, worst])
    return v
