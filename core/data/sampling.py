"""Seeded choices of points: the validation split, samples, folds and batches.

All use `RandomState`, whose streams NumPy has frozen, so a saved seed keeps its meaning.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Bools, Ints

# Each use of a seed has a stream of its own, so changing one leaves the others as they were.
_STREAMS = {"split": 0, "batches": 1, "weights": 2, "data": 3, "sample": 4}


def random_stream(seed: int, use: str, *more: int) -> np.random.RandomState:
    return np.random.RandomState([seed, _STREAMS[use], *more])


def shuffled_classes(labels: Ints, seed: int, use: str = "split") -> Iterator[Ints]:
    """The rows of each class that has any, in a seeded order that new points do not disturb."""
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        yield rows[np.argsort(random_stream(seed, use, int(label)).random_sample(len(rows)))]


def validation_mask(labels: Ints, fraction: float, seed: int) -> Bools:
    """Hold out that fraction of each class, always leaving it one training point."""
    held_out = np.zeros(len(labels), dtype=bool)
    if fraction:
        for rows in shuffled_classes(labels, seed):
            held_out[rows[: min(round(fraction * len(rows)), len(rows) - 1)]] = True
    return held_out


def stratified_sample(labels: Ints, size: int, seed: int = 0) -> Ints:
    """Sorted rows, about `size` and never more, in the classes' proportions; no class is lost."""
    if size >= len(labels):
        return np.arange(len(labels))
    classes = list(shuffled_classes(labels, seed, "sample"))
    # A point's rank is how far through its class it comes, and each class's first has rank 0.
    ranks = np.concatenate([np.arange(len(rows)) / len(rows) for rows in classes])
    return np.sort(np.concatenate(classes)[np.argsort(ranks, kind="stable")[:size]])


def batches(n_points: int, size: int, seed: int) -> Iterator[Ints]:
    """Sorted positions, epoch after epoch. The last batch of an epoch takes what is left."""
    random = random_stream(seed, "batches")
    while True:
        order = random.permutation(n_points)
        for start in range(0, n_points, size):
            yield np.sort(order[start : start + size])
