"""Binary trees of classes. A tree is a class index, or a pair (positive side, negative side)."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..limits import MAX_CLASSES

Tree = int | tuple["Tree", "Tree"]


def as_tree(value: Any, depth: int = 0) -> Tree:
    """Nested lists or tuples as a `Tree`."""
    if isinstance(value, int | np.integer):
        return int(value)
    if not isinstance(value, list | tuple) or len(value) != 2 or depth >= MAX_CLASSES:
        raise ValueError("it should be nested pairs of class indices, such as ((0, 1), 2)")
    return as_tree(value[0], depth + 1), as_tree(value[1], depth + 1)


def leaves(tree: Tree) -> list[int]:
    return [tree] if isinstance(tree, int) else leaves(tree[0]) + leaves(tree[1])


def splits(tree: Tree) -> Iterator[tuple[list[int], list[int]]]:
    """The classes on the two sides of each inner node, root first: one for each classifier."""
    if not isinstance(tree, int):
        yield leaves(tree[0]), leaves(tree[1])
        yield from splits(tree[0])
        yield from splits(tree[1])


def default_tree(points: Floats, labels: Ints, n_classes: int) -> Tree:
    """Part the two classes whose means lie farthest apart; each other class joins the nearer."""
    means = {int(k): points[labels == k].mean(axis=0) for k in np.unique(labels)}

    def grow(classes: list[int]) -> Tree:
        if len(classes) == 1:
            return classes[0]
        centres = np.array([means[k] for k in classes])
        distance = np.linalg.norm(centres[:, None] - centres, axis=2)
        np.fill_diagonal(distance, -1)  # Each pole stays on its own side even if means coincide.
        first, second = np.unravel_index(distance.argmax(), distance.shape)
        near_first = distance[first] <= distance[second]
        sides = [np.compress(side, classes).tolist() for side in (near_first, ~near_first)]
        return grow(min(sides)), grow(max(sides))

    tree = grow(list(means))
    for empty in sorted(set(range(n_classes)) - set(means)):
        tree = (tree, empty)
    return tree


def regroup(tree: Tree, node: int, positive: Sequence[int]) -> Tree:
    """Re-split inner node number `node` so that `positive` is one side, keeping what else can be.

    >>> regroup(((0, 1), (2, 3)), 0, [0, 1, 2])
    (((0, 1), 2), 3)
    """
    if isinstance(tree, int):
        return tree
    if node == 0:
        one, other = _keep(tree, set(positive)), _keep(tree, set(leaves(tree)) - set(positive))
        return tree if one is None or other is None else (one, other)
    on_the_left = len(leaves(tree[0])) - 1
    if node <= on_the_left:
        return regroup(tree[0], node - 1, positive), tree[1]
    return tree[0], regroup(tree[1], node - 1 - on_the_left, positive)


def _keep(tree: Tree, classes: set[int]) -> Tree | None:
    if isinstance(tree, int):
        return tree if tree in classes else None
    left, right = _keep(tree[0], classes), _keep(tree[1], classes)
    if left is None:
        return right
    return left if right is None else (left, right)
