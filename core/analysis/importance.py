"""Which columns a model relies on: over all of the data, for one row, and as a picture.

Every result has a row for each step. A formula is a classifier's, or the only one of two classes.
"""

import math
import re

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import Dataset
from ..errors import InputError
from ..learning.run import Run
from .formulas import formula_weights
from .sought import sought_sign
from .wording import cell_words

_PIXEL = re.compile(r"(?:pixel|pix|px)[ _.]?(\d+)(?:[_x.](\d+))?|(\d+)x(\d+)", re.IGNORECASE)
_SMALLEST_UNNAMED_SIDE, _ROWS_LOOKED_AT = 6, 500


def term_names(run: Run) -> tuple[str, ...]:
    """The terms without the bias, in the data's own words: "hue²", "ash × Sex is female"."""
    return run.problem.feature_names[1:]


def term_groups(run: Run) -> Ints:
    """For each term, the number of its group. Terms that differ only in category are one group."""
    groups: dict[tuple[int | str, ...], int] = {}
    return np.array([groups.setdefault(key, len(groups)) for key in _columns_of_terms(run)], int)


def standardised_weights(run: Run) -> Floats:
    """(steps + 1, formulas, terms): the score's change for one standard deviation of each term.

    That is measured on the training points, whatever `standardize` is. A constant term gets 0.

    Adding one row of weights to every class changes none of a joint model's predictions. No such
    shift is taken out here, since that would turn the L1 penalty's zeros into small numbers. Nor
    does training make one: the classes' weights for a term go on adding up to about zero, or
    under L1 keep a median of zero.
    """
    return formula_weights(run.problem, run.weights)[..., 1:] * _term_spreads(run)


def pushes(run: Run, cells: Floats) -> Floats:
    """(steps + 1, groups): each group's part in the score of the class that one row is given.

    They add up to that score, less the same class's at the training points' mean. Where
    classifiers vote, a class's score is the sum of theirs, each signed by its side. Two classes
    have only the one score, the sought class's.
    """
    problem, groups = run.problem, term_groups(run)
    mean = problem.numbers(problem.training_rows).mean(axis=0)
    blends = problem.deciding_code if problem.strategy.votes else np.eye(run.data.n_classes)
    with np.errstate(over="ignore", invalid="ignore"):
        here, typical = problem.features(np.vstack([problem.encoding(cells[None]), mean])).T
        if problem.has_one_boundary:
            weights = sought_sign(run.data) * problem.boundary(run.weights)
        else:
            weights = (blends[problem.classify(run.weights, here[:, None])] @ run.weights)[:, 0]
        by_term = weights[:, 1:] * (here - typical)[1:]
        by_group = np.zeros((len(by_term), groups.max(initial=-1) + 1))
        np.add.at(by_group.T, groups, by_term.T)
    return by_group


def push_names(run: Run, cells: Floats) -> list[str]:
    """What each of `pushes` is about: "Sex is female", "Age = 28 (filled)", "Age × Fare"."""
    data, encoding = run.data, run.problem.encoding
    words = [cell_words(data, encoding, cells[None], j)[0] for j in range(data.n_features)]

    def factor(column: int | str, alone: bool) -> str:
        if isinstance(column, str):
            return column
        is_plain = data.categories[column] is None and not np.isnan(cells[column])
        return data.axis_names[column] if is_plain and not alone else words[column]

    groups = dict.fromkeys(_columns_of_terms(run))
    return [" × ".join(factor(each, len(group) == 1) for each in group) for group in groups]


def image_side(data: Dataset) -> int | None:
    """The side of the square image whose pixels the columns are, row by row; or None.

    Either their names say so, or their values do: a pixel is like the one below it.
    """
    side = math.isqrt(data.n_features)
    if side**2 != data.n_features or side < 3 or data.has_categories:
        return None
    names = [_PIXEL.fullmatch(name.strip()) for name in data.axis_names]
    numbers = [[int(part) for part in name.groups() if part] for name in names if name]
    if len(numbers) == len(names):
        grid = np.indices((side, side)).reshape(2, -1).T
        layouts = grid, np.arange(side**2)[:, None]
        in_order = any(numbers == (each + first).tolist() for each in layouts for first in (0, 1))
        return side if in_order else None
    return side if side >= _SMALLEST_UNNAMED_SIDE and _looks_like_images(data, side) else None


def weight_images(run: Run) -> Floats:
    """(steps + 1, formulas, side, side): each pixel's standardised weight.

    Per unit of ink, a pixel at the rim that is hardly ever used would outshine all the rest.
    """
    if (side := image_side(run.data)) is None:
        raise InputError("These columns are not the pixels of a square image.")
    features, weights = run.problem.features, standardised_weights(run)
    pixel_of = {name: pixel for pixel, name in enumerate(features.linear_names[1:])}
    terms = [term for term, name in enumerate(features.names[1:]) if name in pixel_of]
    images = np.zeros((*weights.shape[:2], side**2))
    images[..., [pixel_of[features.names[1 + term]] for term in terms]] = weights[..., terms]
    return images.reshape(*weights.shape[:2], side, side)


def _columns_of_terms(run: Run) -> list[tuple[int | str, ...]]:
    """The user's columns that each term multiplies. A power or a bump has only its name."""
    terms = run.problem.encoding.terms

    def column(factor: str, words: str) -> int | str:
        found = re.fullmatch(r"x(\d+)", factor)
        return terms[int(found[1]) - 1].column if found else words

    named = zip(run.problem.features.names[1:], term_names(run), strict=True)
    return [
        (words,) if "^" in name else tuple(column(factor, words) for factor in name.split())
        for name, words in named
    ]


def _term_spreads(run: Run) -> Floats:
    terms = run.problem.points(run.problem.training_rows)[0][1:]
    terms -= terms[:, :1].copy()  # Measured from one of its own values, a constant is exactly 0.
    return np.array([term.std() for term in terms])


def _looks_like_images(data: Dataset, side: int) -> bool:
    """Along a signal or a spectrum, likeness only fades with distance. Here it comes back."""
    values = np.nan_to_num(data.points[:: 1 + len(data) // _ROWS_LOOKED_AT])
    if len(values) < 10 or not (size := np.abs(values).max()):
        return False
    values = (values - values.mean(axis=0)) / size
    variance = (values**2).mean()
    beside, across, below = (
        (values[:, lag:] * values[:, :-lag]).mean() for lag in (1, side // 2, side)
    )
    return bool(min(beside, below) > max(across, 0) + 0.15 * variance)
