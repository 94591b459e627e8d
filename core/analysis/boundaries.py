"""A model's boundaries, each as the places where some mix of its scores is zero."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..arrays import Floats
from ..learning.problem import Problem


@dataclass(frozen=True)
class Boundary:
    """Where `mix @ scores` is zero."""

    name: str
    mix: Floats  # (classifiers,)
    # (rivals, classifiers): it parts two regions only where no `rival @ scores` is negative.
    rivals: Floats


def boundaries(problem: Problem) -> list[Boundary]:
    """Where a binary classifier's score is zero, or where two jointly trained scores are equal."""
    unit, names = np.eye(problem.shape[0]), problem.classifier_names
    deciding = np.flatnonzero(problem.deciding_code.any(axis=0))
    if problem.strategy.binary:
        return [Boundary(names[j], unit[j], unit[:0]) for j in deciding]
    return [
        Boundary(
            f"{names[a]} vs {names[b]}",
            unit[a] - unit[b],
            unit[a] - unit[[k for k in deciding if k not in (a, b)]],
        )
        for a, b in combinations(deciding, 2)
    ]
