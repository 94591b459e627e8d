"""The hinge losses as a support vector machine: its margins, its support vectors and its C.

A binary classifier's margins are where its score is +1 and -1. Under the joint strategy a class's
margin is where its score leads every other by 1.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..learning.history import stretches
from ..learning.losses import MARGIN, Loss, binary_hinge
from ..learning.problem import Problem
from ..learning.run import Run
from ..progress import Progress, no_progress

# How far outside its margin a point still counts as on it. Descent never settles: it hovers
# around the minimum, and takes the support vectors in and out of the margin as it does.
WHILE_MOVING, AT_REST = 0.02, 1e-4


@dataclass(frozen=True)
class Margins:
    """Each has a row for each of some steps."""

    support: Bools  # (steps, rows): which of some rows are support vectors.
    counts: Ints  # Of the support vectors among all of the training points.
    # From a boundary to its margin, for the narrowest and the widest. NaN if there is none.
    narrowest: Floats
    widest: Floats


def has_margins(loss: Loss) -> bool:
    return loss.binary is binary_hinge


def margins(
    run: Run,
    steps: Ints,
    rows: Ints,
    own_units: bool,
    classifier: int | None = None,
    progress: Progress = no_progress,
    own_side: bool = False,
) -> Margins:
    """Of all the classifiers together, unless one is named.

    Distances are among the features, or with `own_units` in those of a linear model's columns.
    With `own_side`, a point counts only for the binary classifiers whose positive side it is on.
    """
    problem, weights = run.problem, run.weights[steps]
    features, labels = problem.points(problem.training_rows)
    is_moving = (weights != run.weights[np.maximum(steps - 1, 0)]).any(axis=(1, 2))
    tolerance = np.where(is_moving, WHILE_MOVING, AT_REST)[:, None]
    slopes = _slopes(problem, weights, own_units)
    position = np.zeros(len(run.data), dtype=int)  # Of each row among the training points.
    position[problem.training_rows] = np.arange(len(labels))
    support, counts, widths = [], [], []
    for some in stretches(len(steps), len(labels) * problem.shape[0], progress):
        with np.errstate(all="ignore"):
            scores = weights[some] @ features
            if problem.strategy.binary:
                leads, lengths = _binary(
                    problem, scores, labels, slopes[some], classifier, own_side
                )
            else:
                leads, lengths = _joint(problem, scores, labels, slopes[some])
            widths.append(MARGIN / np.where(lengths > 0, lengths, np.nan))
        is_support = leads <= MARGIN + tolerance[some]
        support.append(is_support[:, position[rows]] & ~problem.held_out[rows])
        counts.append(np.count_nonzero(is_support, axis=1))
    each = np.concatenate(widths)
    ends = (end.reduce(each, axis=1, initial=np.nan) for end in (np.fmin, np.fmax))
    return Margins(np.concatenate(support), np.concatenate(counts), *ends)


def _binary(
    problem: Problem,
    scores: Floats,
    labels: Ints,
    slopes: Floats,
    classifier: int | None,
    own_side: bool,
) -> tuple[Floats, Floats]:
    """Each point's least t s over the classifiers that see it, and each classifier's |w|."""
    deciding = np.flatnonzero(problem.deciding_code.any(axis=0))
    columns = deciding if classifier is None else np.array([classifier])
    targets = problem.code[labels].T[columns]
    counts = targets > 0 if own_side else targets != 0
    leads = np.where(counts, targets * scores[:, columns], np.inf)
    return leads.min(axis=1, initial=np.inf), np.linalg.norm(slopes[:, columns], axis=-1)


def _joint(problem: Problem, scores: Floats, labels: Ints, slopes: Floats) -> tuple[Floats, Floats]:
    """Each point's lead over its best wrong class, and |w_j - w_k| for each pair of neighbours.

    Two classes are neighbours if one is the best wrong class at some point of the other.
    """
    steps, classes, points = scores.shape
    leads, lengths = np.empty((steps, points)), np.full((steps, classes, classes), np.nan)
    ends = np.searchsorted(labels, np.arange(classes + 1))  # Training points are sorted by class.
    for k in range(classes):
        own = slice(ends[k], ends[k + 1])
        rivals = np.flatnonzero(problem.contenders & (np.arange(classes) != k))
        theirs = scores[:, rivals, own]
        best = theirs.max(axis=1, keepdims=True, initial=-np.inf)
        leads[:, own] = scores[:, k, own] - best[:, 0]
        apart = np.linalg.norm(slopes[:, rivals] - slopes[:, [k]], axis=-1)
        lengths[:, k, rivals] = np.where((theirs == best).any(axis=-1), apart, np.nan)
    return leads, lengths.reshape(steps, -1)


def _slopes(problem: Problem, weights: Floats, own_units: bool) -> Floats:
    """The weights without their biases."""
    if not own_units:
        return weights[..., 1:]
    rows = problem.features.in_data_units(weights.reshape(-1, weights.shape[-1]))
    return rows[:, 1:].reshape(*weights.shape[:-1], -1)


def c_times_lambda(problem: Problem) -> Floats:
    """For each objective, C λ, where an SVM minimises |w|^2 / 2 + C times the summed hinge loss.

    That is 1 for a sum and 1 / n for a mean. It is twice as much for two classes trained jointly,
    whose rows w / 2 and -w / 2 bear only half of the penalty on w.
    """
    counts = np.bincount(problem.data.labels[problem.training_rows], minlength=len(problem.code))
    seen = counts @ np.abs(problem.code) if problem.strategy.binary else counts.sum(keepdims=True)
    seen = seen[seen > 0]
    divisor = seen if problem.settings.reduction == "mean" else np.ones(len(seen))
    return np.asarray((2 if shares_its_penalty(problem) else 1) / divisor)


def c_words(products: Floats, l2: float) -> str:
    """C for some λ, given `c_times_lambda`.

    >>> c_words(np.array([2.0]), 0.01), c_words(np.array([1.0, 2.0]), 3)
    ('C = 200', 'C ≈ 0.33–0.67')
    """
    if not l2:
        return "C = ∞"
    least, most = products.min() / l2, products.max() / l2
    if least == most:
        return f"C = {_rounded(least, 3)}"
    return f"C ≈ {'–'.join(dict.fromkeys(_rounded(c, 2) for c in (least, most)))}"


def _rounded(c: float, digits: int) -> str:
    return f"{float(f'{c:.{digits}g}'):,g}"


def shares_its_penalty(problem: Problem) -> bool:
    """Whether two rows of W make one boundary between them."""
    return problem.has_one_boundary and not problem.strategy.binary
