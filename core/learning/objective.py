"""The data term of the objective, and its gradient, over a fixed set of points.

Features are (features, points) with the points sorted by class. Weights are (classifiers,
features), or a stack of those to measure several steps at once.
"""

from abc import ABC, abstractmethod
from copy import copy
from typing import Self

import numpy as np

from ..arrays import Floats, Ints
from .losses import Loss

# Scores are worked through in blocks of this many, so that temporaries stay in the CPU's cache.
BLOCK = 32_000


def blocks(count: int, cells_each: int) -> list[slice]:
    """Even slices of `count` items, each holding at most about BLOCK cells."""
    pieces = max(1, -(-count * cells_each // BLOCK))
    size = max(1, -(-count // pieces))
    return [slice(start, start + size) for start in range(0, count, size)]


class Objective(ABC):
    def __init__(
        self, loss: Loss, code: Floats, mean: bool, features: Floats, labels: Ints
    ) -> None:
        self.loss, self.code, self.mean = loss, code, mean
        self._load(features, labels)

    def on(self, features: Floats, labels: Ints) -> Self:
        """The same objective, class weights included, over other points."""
        other = copy(self)
        other._load(features, labels)
        return other

    def batch(self, positions: Ints) -> Self:
        """The same objective over some of its points; `positions` must be sorted."""
        return self.on(self.features[:, positions], self.labels[positions])

    def _load(self, features: Floats, labels: Ints) -> None:
        self.features, self.labels = features, labels

    @property
    @abstractmethod
    def shares(self) -> Floats:
        """(classes, classifiers): the factor on one point's loss in each classifier's objective."""

    @abstractmethod
    def __call__(self, weights: Floats) -> tuple[Floats, Floats]:
        """The losses (..., objectives) and the gradient, which has the shape of the weights."""


class JointObjective(Objective):
    """All rows of W share one loss, so there is one objective."""

    def _load(self, features: Floats, labels: Ints) -> None:
        super()._load(features, labels)
        self._share = 1 / len(labels) if self.mean else 1.0
        self._blocks = [
            (np.ascontiguousarray(features[:, block]), self.code.take(labels[block], axis=1))
            for block in blocks(len(labels), len(self.code))
        ]

    @property
    def shares(self) -> Floats:
        return np.full(self.code.shape, self._share)

    def __call__(self, weights: Floats) -> tuple[Floats, Floats]:
        total, gradient = self._sums(weights, *self._blocks[0])
        for block in self._blocks[1:]:
            more = self._sums(weights, *block)
            total, gradient = total + more[0], gradient + more[1]
        return total * self._share, gradient * self._share

    def _sums(self, weights: Floats, h: Floats, y: Floats) -> tuple[Floats, Floats]:
        losses, slopes = self.loss.joint(weights @ h, y)
        return losses.sum(axis=-1, keepdims=True), slopes @ h.T


class BinaryObjective(Objective):
    """Each column of the code matrix is a binary problem with an objective of its own.

    A point meets only the classifiers that see its class: K - 1 of all-pairs' K (K - 1) / 2. So
    each class has a short list of "seats", one for each of its classifiers, and work is done by
    seat. Classes high in a tree have fewer classifiers; their spare seats have the sign 0.
    """

    def __init__(
        self, loss: Loss, code: Floats, mean: bool, features: Floats, labels: Ints, balance: bool
    ) -> None:
        self.sees = np.abs(code)
        counts = np.bincount(labels, minlength=len(code))
        self.class_weights = balanced_weights(code, counts) if balance else self.sees
        seats = int(self.sees.sum(axis=1).max())
        self._columns = np.argsort(code == 0, axis=1, kind="stable")[:, :seats]
        self._signs = np.take_along_axis(code, self._columns, axis=1)[..., None]
        # (classifiers, classes * seats): adds each seat's result into its classifier's.
        self._collect = 1.0 * (np.arange(code.shape[1])[:, None] == self._columns.ravel())
        super().__init__(loss, code, mean, features, labels)

    def _load(self, features: Floats, labels: Ints) -> None:
        super()._load(features, labels)
        counts = np.bincount(labels, minlength=len(self.code))
        self.seen = counts @ self.sees
        self._shares = self.class_weights / (np.maximum(self.seen, 1) if self.mean else 1)
        self._seat_shares = self._shares[np.arange(len(counts))[:, None], self._columns, None]
        self._blocks = [
            (k, features[:, end - count : end][:, block])
            for k, (count, end) in enumerate(zip(counts.tolist(), counts.cumsum(), strict=True))
            for block in blocks(count, self._columns.shape[1])
        ]

    @property
    def shares(self) -> Floats:
        return self._shares

    def __call__(self, weights: Floats) -> tuple[Floats, Floats]:
        signed = weights[..., self._columns, :] * self._signs  # t w, for each class and seat
        totals, gradients = np.zeros((*signed.shape[:-1], 1)), np.zeros(signed.shape)
        for k, h in self._blocks:
            losses, slopes = self.loss.binary(signed[..., k, :, :] @ h)
            totals[..., k, :, 0] += losses.sum(axis=-1)
            gradients[..., k, :, :] += slopes @ h.T
        return self._by_classifier(totals)[..., 0], self._by_classifier(gradients * self._signs)

    def _by_classifier(self, by_seat: Floats) -> Floats:
        weighted = by_seat * self._seat_shares
        return self._collect @ weighted.reshape(*by_seat.shape[:-3], -1, by_seat.shape[-1])


def balanced_weights(code: Floats, counts: Ints) -> Floats:
    """(classes, classifiers): point weights that make both sides count equally, total unchanged.

    A problem with an empty side has nothing to balance, and keeps weights of 1.

    >>> balanced_weights(np.array([[1.0], [-1.0]]), np.array([1, 4])).ravel().tolist()
    [2.5, 0.625]
    """
    positives, negatives = counts @ (code > 0), counts @ (code < 0)
    own_side = np.where(code > 0, positives, negatives)
    balanced = (positives + negatives) / (2 * np.maximum(own_side, 1))
    return np.abs(code) * np.where((positives > 0) & (negatives > 0), balanced, 1)
