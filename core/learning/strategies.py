"""Multiclass strategies as code matrices, and the one rule that decides for all of them.

A code matrix is classes by classifiers. Column j holds +1 for classifier j's positive classes,
-1 for its negative classes, and 0 for those that it never sees.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..arrays import Floats, Ints, first_largest
from .trees import Tree, splits


def joint(n_classes: int, _tree: Tree) -> Floats:
    return np.eye(n_classes)


def one_vs_all(n_classes: int, _tree: Tree) -> Floats:
    return 2 * np.eye(n_classes) - 1


def all_pairs(n_classes: int, _tree: Tree) -> Floats:
    """
    >>> all_pairs(3, 0).astype(int).tolist()
    [[1, 1, 0], [-1, 0, 1], [0, -1, -1]]
    """
    return _code(n_classes, [([a], [b]) for a, b in combinations(range(n_classes), 2)])


def hierarchical(n_classes: int, tree: Tree) -> Floats:
    return _code(n_classes, list(splits(tree)))


def _code(n_classes: int, problems: list[tuple[list[int], list[int]]]) -> Floats:
    code = np.zeros((n_classes, len(problems)))
    for column, (positive, negative) in enumerate(problems):
        code[positive, column] = 1
        code[negative, column] = -1
    return code


@dataclass(frozen=True)
class Strategy:
    label: str
    help: str
    code: Callable[[int, Tree], Floats]
    binary: bool = True  # Whether each column is trained alone, on the loss's binary form.
    votes: bool = False


STRATEGIES = {
    "joint": Strategy(
        "Joint weight matrix",
        "One score for each class, all trained together. The highest wins.",
        joint,
        binary=False,
    ),
    "one_vs_all": Strategy(
        "One-vs-all", "Each class against the rest. The most confident wins.", one_vs_all
    ),
    "all_pairs": Strategy(
        "All-pairs", "A duel for every pair of classes. Most votes wins.", all_pairs, votes=True
    ),
    "hierarchical": Strategy(
        "Hierarchical", "A tree of yes-or-no questions leads to a class.", hierarchical, votes=True
    ),
}


def columns_against(code: Floats, scores: Floats) -> Floats:
    """For each class k, how many columns j have C[k, j] s_j < 0. Scores are (..., C, n)."""
    # Small whole numbers are exact in float32, which halves the memory that the products read.
    is_positive, is_negative = (code > 0).astype(np.float32), (code < 0).astype(np.float32)
    says_no, says_yes = (scores < 0).astype(np.float32), (scores > 0).astype(np.float32)
    return is_positive @ says_no + is_negative @ says_yes


def decide(code: Floats, votes: bool, scores: Floats) -> Ints:
    """The class of each column of scores (..., classifiers, points). Exact ties go to the first.

    Where columns vote, only the classes with the fewest columns against them stay in the running,
    so the summed score breaks ties and can never overturn a vote.
    """
    if not votes:
        # (C s)_k is s_k for the joint code and 2 s_k - sum(s) for one-vs-all: the same order.
        return first_largest(scores)
    against = columns_against(code, scores)
    kept = against == against.min(axis=-2, keepdims=True)
    return first_largest(np.where(kept, code @ scores, -np.inf))
