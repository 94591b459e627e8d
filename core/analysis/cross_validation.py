"""Cross-validation: every row is judged once, by a model that learned from the other folds."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np

from ..arrays import Floats, Ints
from ..columns.projections import FISHER_AXIS
from ..data.dataset import Dataset
from ..data.folds import NEVER_TESTED
from ..data.splits import BY_ROW, folds_of
from ..errors import InputError
from ..learning.problem import Problem
from ..learning.settings import Settings
from ..learning.training import train
from ..phrases import counted, quoted
from ..progress import Progress, no_progress, part_of
from .evaluation import Evaluation


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidated(Evaluation):
    """The answers of all the folds' models together."""

    fold: Ints  # Each row's, from 0.
    predicted: Ints  # Each row's class, by the model that never saw its fold.
    fold_accuracies: Floats
    columns: tuple[tuple[str, ...], ...]  # Each fold's, if they were chosen afresh. Else empty.
    warnings: tuple[str, ...]  # One for each fold whose training went wrong.


def cross_validate(
    data: Dataset,
    settings: Settings | None = None,
    folds: int = 5,
    progress: Progress = no_progress,
) -> CrossValidated:
    """Trains once for each fold, without it, and judges the last step on that fold.

    Everything that is fitted is fitted again for each fold: the encoding, the standardising, the
    class weights, and columns that were picked by their labels.

    >>> from core import Recipe
    >>> result = cross_validate(Recipe("separable", size=30).make(), Settings(steps=50))
    >>> result.total, result.fold_accuracies.tolist()
    (30, [1.0, 1.0, 1.0, 1.0, 1.0])
    """
    settings = (settings or Settings()).replace(validation_fraction=0)
    fold = _checked_folds(data, settings, folds)
    predicted, scores = np.empty(len(data), dtype=np.int64), np.zeros(len(data))
    columns, warnings = [], []
    for number in range(folds):
        progress(number / folds)
        tested, seen = fold == number, data
        if data.choose_again:
            seen = data.choose_again(~tested)
            columns.append(seen.axis_names)
        watch = part_of(progress, number / folds, (number + 1) / folds)
        run = train(rest := seen.subset(~tested), _suited(rest, settings), watch)
        problem, weights = run.problem, run.weights[-1]
        with np.errstate(over="ignore", invalid="ignore"):
            features = problem.features(problem.encoding(seen.points[tested]))
            predicted[tested] = problem.classify(weights, features)
            if problem.has_one_boundary:
                scores[tested] = problem.boundary(weights) @ features
        if run.warning:
            warnings.append(run.warning)
    commonest = int(data.counts.argmax())
    whole = Evaluation.of(
        data.labels, predicted, data.class_names, commonest, scores, groups=data.together
    )
    return CrossValidated(
        **vars(whole),
        fold=fold,
        predicted=predicted,
        fold_accuracies=np.bincount(fold, predicted == data.labels) / np.bincount(fold),
        columns=tuple(columns),
        warnings=tuple(warnings),
    )


def _suited(rest: Dataset, settings: Settings) -> Settings:
    """Starting weights do not fit a fold that lacks one of the categories, so it gets others."""
    start = settings.initial_weights
    if start and not rest.is_plain_pair and Problem(rest, settings).shape != np.shape(start):
        return settings.replace(initial_weights=None)
    return settings


def _checked_folds(data: Dataset, settings: Settings, folds: int) -> Ints:
    Problem(data, settings)  # It refuses what no fold could train on.
    if not isinstance(folds, Integral) or folds < 2:
        raise InputError(f"Give the folds as a whole number from 2 up, not {folds!r}.")
    if not data.choose_again and any(map(FISHER_AXIS.fullmatch, data.axis_names)):
        raise InputError(
            "Fisher's axes were fitted with the labels of rows that the folds would test, so the "
            "score would be too high. Open their table again, or choose other columns."
        )
    groups = None if settings.split == BY_ROW else data.together
    units, noun = (np.arange(len(data)), "row") if groups is None else (groups, "group")
    kind = "" if groups is None else " of rows that belong together"
    count = len(np.unique(units))
    if count < folds:
        raise InputError(
            f"Cross-validation in {folds} folds needs at least {folds} {noun}s{kind}, and this "
            f"data has {count}."
        )
    for label, name in enumerate(data.class_names):
        if len(np.unique(units[data.labels == label])) == 1:
            raise InputError(
                f"The class {quoted(name)} is in only one {noun}{kind}, so no model could both "
                "learn it and be tested on it. Add more of it, or merge it with another class."
            )
    fold = folds_of(data, folds, settings.seed, settings.split)
    assert NEVER_TESTED not in fold
    for label in np.flatnonzero(data.counts):
        if len(np.unique(fold[data.labels == label])) == 1:
            raise InputError(
                f"All {counted(data.counts[label], 'row')} of {quoted(data.class_names[label])} "
                "fell in one fold, whose model could not learn that class. Try another seed."
            )
    return fold
