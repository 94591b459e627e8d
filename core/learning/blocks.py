"""Speed only: large arrays are worked through in blocks, which changes no formula.

A block's temporaries stay in the processor's cache, and a block of one class leaves out the
classifiers that never see it: all but K - 1 of all-pairs' K (K - 1) / 2.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints

SCORES = 32_000  # In one block.
MANY_FEATURES = 48  # From so many, reading the features costs more than all else.
_ALL = slice(None)


def slices(count: int, scores_each: int, most: int = SCORES) -> list[slice]:
    """Even slices of `count` items, each holding at most about `most` scores."""
    pieces = max(1, -(-count * scores_each // most))
    size = max(1, -(-count // pieces))
    return [slice(start, start + size) for start in range(0, count, size)]


class Block(NamedTuple):
    """Some rows of W, and the rest of a term's arguments for some of the points."""

    classifiers: slice | Ints
    features: Floats
    targets: Floats
    point_weights: Floats


def for_joint_term(h: Floats, labels: Ints, code: Floats, weights: Floats) -> list[Block]:
    """A block's points share one weight, which then multiplies their sum and not each of them.

    So classes with different weights get blocks of their own. Points must be sorted by class.
    """
    if not np.count_nonzero(weights != weights[0, 0]):
        return _sharing_a_weight(h, labels, code, weights[0, 0])
    if (weights != weights[:, :1]).any():
        raise ValueError("The joint term has one loss a point, so each class needs one weight.")
    starts = np.searchsorted(labels, range(len(code) + 1))
    blocks = []
    for k, (start, end) in enumerate(pairwise(starts)):
        blocks += _sharing_a_weight(h[:, start:end], labels[start:end], code, weights[k, 0])
    return blocks


def _sharing_a_weight(h: Floats, labels: Ints, code: Floats, weight: Floats) -> list[Block]:
    return [
        Block(_ALL, np.ascontiguousarray(h[:, part]), code.take(labels[part], 1), weight)
        for part in slices(len(labels), len(code))
    ]


def for_binary_term(h: Floats, labels: Ints, code: Floats, weights: Floats) -> list[Block]:
    """Points must be sorted by class."""
    if len(labels) * code.shape[1] <= SCORES / 8:
        return [Block(_ALL, h, code.T.take(labels, 1), weights.T.take(labels, 1))]
    blocks = []
    for k, of_class in enumerate(np.split(h, np.searchsorted(labels, range(1, len(code))), axis=1)):
        rows = _ALL if code[k].all() else np.flatnonzero(code[k])
        t, a = code[k, rows, None], weights[k, rows, None]
        blocks += [
            Block(rows, of_class[:, part], t, a) for part in slices(of_class.shape[1], len(t))
        ]
    return blocks


def add_up(
    term: Callable[[Floats, Floats, Floats, Floats], tuple[Floats, Floats]],
    weights: Floats,
    blocks: list[Block],
) -> tuple[Floats, Floats]:
    """A term's losses and gradient over all of the points, from those over each block."""
    if len(blocks) == 1 and blocks[0].classifiers is _ALL:
        return term(weights, *blocks[0][1:])
    joint = not blocks[0].point_weights.ndim
    losses = np.zeros((*weights.shape[:-2], 1 if joint else weights.shape[-2]))
    gradient = np.zeros(weights.shape)
    for rows, *arguments in blocks:
        block_losses, block_gradient = term(weights[..., rows, :], *arguments)
        losses[..., rows] += block_losses
        gradient[..., rows, :] += block_gradient
    return losses, gradient


def classify(decode: Callable[[Floats], Ints], weights: Floats, h: Floats) -> Ints:
    """`decode(weights @ h)`, for one set of weights or a stack."""
    stack = weights if weights.ndim == 3 else weights[None]
    classifiers, n = stack.shape[1], h.shape[1]
    classes = np.empty((len(stack), n), dtype=np.uint8)
    most = 2 * SCORES  # Decoding makes few temporaries, so its blocks can be larger.
    if len(h) >= MANY_FEATURES:  # All steps in one product, which reads the features only once.
        rows = stack.reshape(-1, len(h))
        for points in slices(n, len(rows), 4 * most):
            scores = rows @ h[:, points]
            classes[:, points] = decode(scores.reshape(*stack.shape[:2], scores.shape[1]))
        return classes.reshape(*weights.shape[:-2], n)
    for points in slices(n, classifiers, most):
        some = h[:, points]
        for steps in slices(len(stack), classifiers * some.shape[1], most):
            classes[steps, points] = decode(stack[steps] @ some)
    return classes.reshape(*weights.shape[:-2], n)
