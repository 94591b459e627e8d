"""How good a model is: the one result behind every figure and sentence that says so."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints
from ..errors import InputError
from ..learning.problem import Problem
from ..learning.run import Run
from . import metrics


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """A model's answers for some points, against their true classes."""

    class_names: tuple[str, ...]
    confusion: Ints  # (true class, predicted class)
    baseline: float  # The accuracy of always answering the training points' commonest class.
    commonest: int  # That class.
    auc: float | None  # For two classes, if there are points of both.
    held_out: bool  # False if the model learned from these points.
    # If rows belong together, how many separate ones these points are.
    groups: int | None = field(default=None, kw_only=True)

    @classmethod
    def of(
        cls,
        labels: Ints,
        predicted: Ints,
        class_names: Sequence[str],
        commonest: ArrayLike,
        scores: Floats | None = None,
        held_out: bool = True,
        groups: Ints | None = None,
    ) -> Self:
        """`commonest` is one class, or one for each point if several models answered.

        `scores`, for two classes, are higher where the second is likelier. `groups` has each
        point's entry of `Dataset.together`.
        """
        if not len(labels):
            raise InputError("There are no points to judge the model on.")
        auc = None
        if scores is not None and len(class_names) == 2 and labels.min() < labels.max():
            auc = float(metrics.area_under(*metrics.roc_curve(labels == 1, scores)))
        return cls(
            tuple(class_names),
            metrics.confusion(labels, predicted, len(class_names)),
            baseline=float(np.mean(labels == commonest)),
            commonest=int(np.bincount(np.ravel(commonest)).argmax()),
            auc=auc,
            held_out=held_out,
            groups=None if groups is None else len(np.unique(groups)),
        )

    @property
    def total(self) -> int:
        return int(self.confusion.sum())

    @property
    def right(self) -> int:
        return int(self.confusion.trace())

    @property
    def accuracy(self) -> float:
        return self.right / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. Rows that belong together are one piece of evidence."""
        low, high = metrics.wilson_interval(self.accuracy, self.groups or self.total)
        return float(low), float(high)

    @property
    def recall(self) -> Floats:
        return metrics.recall(self.confusion)

    @property
    def precision(self) -> Floats:
        return metrics.precision(self.confusion)

    def __repr__(self) -> str:
        low, high = self.interval
        points = "held-out" if self.held_out else "training"
        return (
            f"<Evaluation on {self.total:,} {points} points: accuracy {self.accuracy:.1%} "
            f"({low:.1%} to {high:.1%}), baseline {self.baseline:.1%}>"
        )


def evaluate(run: Run, step: int = -1) -> Evaluation:
    """On the held-out points, or on all of them if none is held out.

    >>> from core import Dataset, train
    >>> data = Dataset([[0, 0], [1, 0], [2, 0], [9, 0]], [0, 0, 0, 1], ["a", "b"])
    >>> result = evaluate(train(data))
    >>> result.accuracy, result.baseline, result.auc
    (1.0, 0.75, 1.0)
    """
    return evaluate_rows(run, judged_rows(run.problem), step)


def evaluate_rows(run: Run, rows: Ints, step: int = -1) -> Evaluation:
    """On some rows of the run's own data."""
    problem, weights = run.problem, run.weights_at(step)
    features, labels = problem.points(rows)
    with np.errstate(over="ignore", invalid="ignore"):
        predicted = problem.classify(weights, features)
        scores = problem.boundary(weights) @ features if problem.has_one_boundary else None
    names, held_out = run.data.class_names, bool(problem.held_out[rows].all())
    groups = None if run.data.together is None else run.data.together[rows]
    commonest = commonest_class(problem)
    return Evaluation.of(labels, predicted, names, commonest, scores, held_out, groups)


def judged_rows(problem: Problem) -> Ints:
    return problem.validation_rows if len(problem.validation_rows) else problem.training_rows


def commonest_class(problem: Problem) -> int:
    """Among the training points. Of several, the first."""
    return int(np.bincount(problem.data.labels[problem.training_rows]).argmax())
