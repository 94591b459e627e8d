"""Multiclass strategies. Each is a code matrix and a decoder.

A code matrix is classes by classifiers. Column j holds +1 for classifier j's positive classes,
-1 for its negative classes, and 0 for those that it never sees. A decoder turns scores
(..., classifiers, points) into a class for each point.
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


def highest_score(_code: Floats, scores: Floats) -> Ints:
    """For a code in which column k speaks for class k alone. Exact ties go to the first."""
    # (C s)_k is s_k for the joint code and 2 s_k - sum(s) for one-vs-all: the same order.
    return first_largest(scores)


def most_votes(code: Floats, scores: Floats) -> Ints:
    """For any code: of the classes with the fewest columns against them, the highest (C s)_k.

    The others are out of the running, so the summed score breaks ties and never overturns a vote.
    """
    against = columns_against(code, scores)
    kept = against == against.min(axis=-2, keepdims=True)
    return first_largest(np.where(kept, code @ scores, -np.inf))


def columns_against(code: Floats, scores: Floats) -> Floats:
    """For each class k, how many columns j have C[k, j] s_j < 0."""
    # Small whole numbers are exact in float32, which halves the memory that the products read.
    is_positive, is_negative = (code > 0).astype(np.float32), (code < 0).astype(np.float32)
    says_no, says_yes = (scores < 0).astype(np.float32), (scores > 0).astype(np.float32)
    return is_positive @ says_no + is_negative @ says_yes


@dataclass(frozen=True)
class Strategy:
    label: str
    help: str
    code: Callable[[int, Tree], Floats]
    decoder: Callable[[Floats, Floats], Ints]  # `highest_score` or `most_votes`
    binary: bool = True  # Whether each column is trained alone, on the loss's binary form.
    options: tuple[str, ...] = ("balance",)  # The fields of `Settings` that it reads.
    two_class_label: str = ""  # If a textbook has another name for it on two classes.

    def __post_init__(self) -> None:
        one_a_class = np.array_equal(self.code(4, ((0, 1), (2, 3))) > 0, np.eye(4))
        if not (self.votes or (self.decoder is highest_score and one_a_class)):
            raise ValueError(
                f"{self.label} needs the decoder most_votes. The only other, highest_score, "
                "is for a code whose column k has class k alone on its positive side."
            )

    def label_for(self, n_classes: int) -> str:
        return (n_classes == 2 and self.two_class_label) or self.label

    def is_binary_for(self, n_classes: int) -> bool:
        """Whether the loss goes by its binary name, as that of any two classes does."""
        return self.binary or n_classes == 2

    @property
    def votes(self) -> bool:
        return self.decoder is most_votes


STRATEGIES = {
    "joint": Strategy(
        "Joint weight matrix",
        "One score for each class, all trained together. The highest wins.",
        joint,
        highest_score,
        binary=False,
        options=(),
        two_class_label="One boundary",
    ),
    "one_vs_all": Strategy(
        "One-vs-all",
        "Each class against the rest. The most confident wins.",
        one_vs_all,
        highest_score,
        options=("balance", "confidence"),
    ),
    "all_pairs": Strategy(
        "All-pairs", "A duel for every pair of classes. Most votes wins.", all_pairs, most_votes
    ),
    "hierarchical": Strategy(
        "Hierarchical",
        "A tree of yes-or-no questions leads to a class.",
        hierarchical,
        most_votes,
        options=("balance", "tree"),
    ),
}
