"""The plane in which a dataset is seen, and how far that picture can be trusted.

The stage shows each point where it is projected, and the model's regions within the plane. With
many columns a point lies off the plane, so the model may give it another class than that of the
region under it.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints
from ..data.cells import UNKNOWN_CATEGORY
from ..data.dataset import Dataset
from ..data.sampling import stratified_sample
from ..learning import blocks
from ..learning.encoding import Encoding, Term, most_terms
from ..learning.features import FeatureMap
from ..learning.history import stretches
from ..learning.lanczos import largest_eigenpairs
from ..learning.run import Run
from ..learning.settings import Settings
from ..limits import MAX_TERMS
from ..progress import Progress, no_progress

FAITHFUL = 0.9  # With less agreement than this, the regions mislead.

Choice = str | tuple[int, int]  # "scores", "components", or two columns.

_RIDGE = 1e-9  # Added to each standardised column's variance, so that flat data has a plane too.
_NEGLIGIBLE = 1e-12  # As a share of the scores' variance.
_SLOPE_POINTS, _SLOPE_VALUES = 100, 1_000_000  # At most, where a curved model's slopes are taken.
_MOST_ROWS = 6000  # A plane for data with categories is fitted to so many.
_VALUES_AT_ONCE = 1_000_000

Bands = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Plane:
    """An origin and two directions among the encoded numbers, which are in the data's own units.

    An axis that is a column of categories has no direction. It has a band for each of the column's
    terms, centred on 0, 1, 2 and so on, and a last one for any category that has no term.
    """

    encoding: Encoding
    origin: Floats  # (terms,)
    directions: Floats  # (2, terms): the move for one unit along each axis of the stage.
    names: tuple[str, str]
    loadings: Floats  # (2, terms): what one unit of each term adds to each coordinate.
    columns: tuple[int, ...] = ()  # The data's columns that are the axes, if any are.
    bands: tuple[Bands, Bands] = ((), ())  # Each axis's labels, if it is a column of categories.

    @property
    def is_strip(self) -> bool:
        """Whether the data has one column, so that nothing changes up the stage."""
        return len(self.columns) == 1

    @property
    def banded(self) -> tuple[bool, bool]:
        return bool(self.bands[0]), bool(self.bands[1])

    def project(self, cells: ArrayLike) -> Floats:
        """(n, 2) places on the stage, for rows like the data's. A gap lies where it is filled."""
        rows = np.asarray(cells, dtype=float)
        places = np.empty((len(rows), 2))
        for part in blocks.slices(len(rows), len(self.origin), most=_VALUES_AT_ONCE):
            places[part] = self.place(self.encoding(rows[part]))
        return places

    def place(self, numbers: Floats) -> Floats:
        """(n, 2) places on the stage, for rows that are encoded already. It undoes `lift`."""
        places = (numbers - self.origin) @ self.loadings.T
        for axis, terms in self._band_terms():
            # A gap sets its own term, the last, and also that of the category that fills it.
            last_set = (numbers[:, terms] * np.arange(1, len(terms) + 1)).max(axis=1, initial=0)
            places[:, axis] = np.where(last_set > 0, last_set - 1, len(terms))
        return places

    def lift(self, places: ArrayLike, encoding: Encoding | None = None) -> Floats:
        """(n, terms) points of the plane, as `encoding` has them if another run's is given."""
        places = np.asarray(places, dtype=float)
        numbers = self.origin + places @ self.directions
        for axis, terms in self._band_terms():
            band = np.rint(places[:, axis]).clip(0, len(terms)).astype(int)
            numbers[:, terms] = self._band_numbers(self.columns[axis])[band]
        if encoding is None or encoding.terms == self.encoding.terms:
            return numbers
        return numbers @ _translation(self.encoding, encoding)

    def _band_numbers(self, column: int) -> Floats:
        """(bands, the column's terms): how a row in each band is encoded."""
        encoding, terms = self.encoding, self.encoding.terms_of[column]
        cells = np.zeros((len(terms) + 1, len(encoding.terms_of)))
        examples = [(encoding.terms[position].categories or [np.nan])[0] for position in terms]
        cells[:, column] = [*examples, UNKNOWN_CATEGORY]
        return encoding(cells)[:, terms]

    def _band_terms(self) -> list[tuple[int, range]]:
        axes = enumerate(self.columns)
        return [(axis, self.encoding.terms_of[column]) for axis, column in axes if self.bands[axis]]


def usable_choice(data: Dataset, choice: Choice) -> Choice:
    """The default, in place of a pair that is not two of this data's columns."""
    if isinstance(choice, str) or len(set(choice) & set(range(data.n_features))) == 2:
        return choice
    return "scores"


def plane_for(data: Dataset, choice: Choice = "scores", run: Run | None = None) -> Plane:
    """Fitted to the run's training points, or with no run to all points, which have no scores."""
    fitted_to = data if run else _encodable(data)
    encoding = run.problem.encoding if run else Encoding(fitted_to)
    if not (data.is_wide and len(data) and len(encoding.terms) > 1):
        first = tuple(range(min(data.n_features, 2)))
        return _along_columns(data, encoding, first, np.zeros(len(encoding.terms)))
    rows = _rows_to_fit(run) if run else np.arange(len(fitted_to))
    points = encoding(fitted_to.points[rows])
    if not isinstance(choice := usable_choice(data, choice), str):
        return _along_columns(data, encoding, tuple(choice), points.mean(axis=0))

    scaling = FeatureMap(points, Settings())
    z = scaling.standardized(points)
    if not (run and choice == "scores"):
        return _completed([], z, scaling, encoding)
    planes = [
        _completed(_score_axes(slopes, data.labels[rows], z), z, scaling, encoding)
        for slopes in _score_slopes(run, rows, z, scaling)
    ]
    if run.problem.features.is_linear:
        return planes[0]
    # No plane holds curved scores, so the best of a few is taken.
    last = replace(run, weights=run.weights[-1:])
    planes.append(_completed([], z, scaling, encoding))
    return max(planes, key=lambda plane: agreement(last, plane)[0])


def axes_for(run: Run, choice: Choice) -> Plane:
    """A plane with the columns and bands of `plane_for`'s, found without looking at the rows."""
    data, encoding = run.data, run.problem.encoding
    origin, choice = np.zeros(len(encoding.terms)), usable_choice(data, choice)
    if not (data.is_wide and len(encoding.terms) > 1):
        return _along_columns(data, encoding, tuple(range(min(data.n_features, 2))), origin)
    return _along_columns(data, encoding, () if isinstance(choice, str) else tuple(choice), origin)


def agreement(
    run: Run, plane: Plane, progress: Progress = no_progress, rows: Ints | None = None
) -> Floats:
    """(steps + 1,): the share of some rows, or all, that lie on the region of their prediction."""
    problem, points = run.problem, run.data.points if rows is None else run.data.points[rows]
    if not run.data.is_wide:
        return np.ones(len(run.weights))
    numbers, encoding, shares = problem.numbers(rows), problem.encoding, []
    places = plane.place(numbers) if plane.encoding is encoding else plane.project(points)
    with np.errstate(over="ignore", invalid="ignore"):
        real = problem.features(numbers)
        straight = problem.features.is_linear and not any(plane.bands)
        if straight:  # Three places then give the scores at all.
            corners = problem.features(plane.lift([[0, 0], [1, 0], [0, 1]], encoding))
            corners[:, 1:] -= corners[:, :1]
            shown = np.vstack([np.ones(len(places)), places.T])
        else:
            shown = problem.features(plane.lift(places, encoding))
        for steps in stretches(len(run.weights), len(points) * problem.shape[0], progress):
            weights = problem.deciding_weights(run.weights[steps])
            in_plane = problem.decide(weights @ corners if straight else weights, shown)
            shares.append((in_plane == problem.decide(weights, real)).mean(axis=1))
    return np.concatenate(shares)


def _rows_to_fit(run: Run) -> Ints:
    """The training rows. Categories make many terms of each, so there an even sample will do."""
    rows = run.problem.training_rows
    return rows[:: 1 + len(rows) // _MOST_ROWS] if run.data.has_categories else rows


def _encodable(data: Dataset) -> Dataset:
    """Data that is refused for its many categories must still be seen, so part of it is used."""
    if not (data.has_categories and len(data)):
        return data
    sample = data.subset(stratified_sample(data.labels, _MOST_ROWS))
    cells = sample.points.copy()
    is_category = np.array([values is not None for values in data.categories])
    terms = np.count_nonzero(~is_category) + np.cumsum(is_category * np.array(most_terms(data)))
    cells[:, is_category & (terms > MAX_TERMS)] = np.nan  # A column of gaps has no terms.
    if np.isnan(cells).all():  # An encoding needs one term at least.
        cells[0] = np.where([values != () for values in data.categories], 0, np.nan)
    return sample.with_points(cells, sample.labels)


def _along_columns(
    data: Dataset, encoding: Encoding, columns: tuple[int, ...], others: Floats
) -> Plane:
    """One column or two are the axes. The terms of the rest are held at `others`."""
    origin, axes = others.copy(), np.zeros((2, len(others)))
    names = ["", ""]
    bands: list[Bands] = [(), ()]
    for axis, column in enumerate(columns):
        terms, categories = encoding.terms_of[column], data.categories[column]
        names[axis], origin[terms.start : terms.stop] = data.axis_names[column], 0
        if categories is None:
            axes[axis, terms.start] = 1
        else:
            labels = [_band_label(encoding.terms[position], categories) for position in terms]
            bands[axis] = (*labels, "(unseen)")
    return Plane(encoding, origin, axes, (names[0], names[1]), axes, columns, (bands[0], bands[1]))


def _band_label(term: Term, categories: tuple[str, ...]) -> str:
    if not term.categories:
        return "(missing)"
    return categories[term.categories[0]] if len(term.categories) == 1 else "(rare)"


def _translation(source: Encoding, target: Encoding) -> Floats:
    """(source terms, target terms). Runs that hold out other rows can know other categories."""
    position = {
        (term.column, category): j
        for j, term in enumerate(target.terms)
        for category in term.categories or [-1]
    }
    matrix = np.zeros((len(source.terms), len(target.terms)))
    for i, term in enumerate(source.terms):
        categories = term.categories or [-1]
        for category in categories:
            if (term.column, category) in position:
                matrix[i, position[term.column, category]] += 1 / len(categories)
    return matrix


def _completed(
    score_axes: list[Floats], z: Floats, scaling: FeatureMap, encoding: Encoding
) -> Plane:
    """The plane of up to two axes in z. Principal components make up the rest."""
    axes, names = list(score_axes), [f"Score direction {i + 1}" for i in range(len(score_axes))]
    while len(axes) < 2:
        axis, share = _main_remaining_axis(z, axes)
        axes.append(axis)
        names.append(
            "PC1 of the rest" if score_axes else f"PC{len(axes)} ({share:.0%} of variance)"
        )
    loadings = np.array(axes)
    directions = _regressed(z, loadings) * scaling.spread
    return Plane(
        encoding, scaling.mean, directions, (names[0], names[1]), loadings / scaling.spread
    )


def _score_axes(slopes: Floats, labels: Ints, z: Floats) -> list[Floats]:
    """The principal components of the scores that have these slopes, as loadings on z.

    There are two, or as many as there are scores that vary. Each has variance 1.
    """
    if not (np.isfinite(slopes).all() and slopes.any()):
        return []
    # All-pairs can have more scores than there are columns. R has the same components.
    slopes = np.linalg.qr(slopes / np.abs(slopes).max()).R
    variances, blends = np.linalg.eigh(_times_covariance(z, slopes) @ slopes.T)
    axes = []
    for i in np.flatnonzero(variances > _NEGLIGIBLE * variances[-1])[::-1][:2]:
        axis = blends[:, i] @ slopes / np.sqrt(variances[i])
        # Later classes lie to the right and above, so that like runs give like pictures.
        axes.append(axis if labels @ (z @ axis) >= 0 else -axis)
    return axes


def _score_slopes(run: Run, rows: Ints, z: Floats, scaling: FeatureMap) -> list[Floats]:
    """(scores, terms): the slopes in z of what the last step's decision compares.

    A curved model has two answers: the slopes of the straight scores that fit its own best, and
    its own slopes at some of the points.
    """
    problem, features = run.problem, run.problem.features
    weights = run.weights[-1] / (np.abs(run.weights[-1]).max() or 1)
    weights = problem.deciding_weights(weights)[problem.deciding_code.any(axis=0)]
    if not len(weights):
        return [weights]
    if not problem.strategy.votes:  # Only the differences between the scores count.
        weights = weights - weights.mean(axis=0)
    if features.is_linear:
        return [features.in_data_units(weights)[:, 1:] * scaling.spread]
    scores = weights @ problem.points(rows)[0]
    fitted = np.linalg.lstsq(z, (scores - scores.mean(axis=1, keepdims=True)).T)[0].T
    count = min(_SLOPE_POINTS, _SLOPE_VALUES // (z.shape[1] * max(weights.shape)) + 1)
    some = problem.numbers(rows[:: 1 + len(z) // count])
    nudges = np.diag(scaling.spread) / 2  # Central differences, which are exact for degree 2.
    with np.errstate(over="ignore", invalid="ignore"):
        local = [weights @ (features(point + nudges) - features(point - nudges)) for point in some]
    return [fitted, np.vstack(local)]


def _main_remaining_axis(z: Floats, axes: list[Floats]) -> tuple[Floats, float]:
    """The first principal component of what `axes` leave unexplained, and its share of variance."""
    loadings = np.reshape(axes, (len(axes), z.shape[1]))
    directions = _regressed(z, loadings)

    def of_the_rest(rows: Floats) -> Floats:
        return rows - rows @ directions.T @ loadings

    # A new seed for each axis: where variances tie, the last start has nothing left to find.
    (variance,), vectors = largest_eigenpairs(
        lambda rows: _times_covariance(z, of_the_rest(rows)), 1, z.shape[1], seed=len(axes)
    )
    (axis,) = of_the_rest(vectors)
    total = np.einsum("nd,nd->", z, z) / len(z)
    return axis * np.sign(axis[np.abs(axis).argmax()]), float(variance / max(total, 1))


def _regressed(z: Floats, loadings: Floats) -> Floats:
    """For each coordinate, the typical move in z that raises it by 1 and keeps the others.

    So a place is lifted to the least-squares guess at the points that are projected there.
    """
    covariances = _times_covariance(z, loadings)
    return np.asarray(np.linalg.solve(covariances @ loadings.T, covariances), dtype=float)


def _times_covariance(z: Floats, rows: Floats) -> Floats:
    return (rows @ z.T) @ z / len(z) + _RIDGE * rows
