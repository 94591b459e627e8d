"""The plane in which a wide dataset is seen, and how far that picture can be trusted.

The stage shows each point where it is projected, and the model's regions within the plane. A point
lies off the plane, so the model may give it another class than that of the region under it.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..data.dataset import Dataset
from ..learning.features import FeatureMap
from ..learning.history import stretches
from ..learning.lanczos import largest_eigenpairs
from ..learning.run import Run
from ..learning.settings import Settings
from ..progress import Progress, no_progress

FAITHFUL = 0.9  # With less agreement than this, the regions mislead.

Choice = str | tuple[int, int]  # "scores", "components", or two columns.

_RIDGE = 1e-9  # Added to each standardised column's variance, so that flat data has a plane too.
_NEGLIGIBLE = 1e-12  # As a share of the scores' variance.
_SLOPE_POINTS, _SLOPE_VALUES = 100, 1_000_000  # At most, where a curved model's slopes are taken.


@dataclass(frozen=True, eq=False)
class Plane:
    """An origin and two directions, in the data's own units. `project` undoes `lift`."""

    origin: Floats  # (columns,)
    directions: Floats  # (2, columns): the move for one unit along each axis of the stage.
    names: tuple[str, str]
    loadings: Floats  # (2, columns): what one unit of each column adds to each coordinate.

    def project(self, points: ArrayLike) -> Floats:
        """(n, 2) places on the stage."""
        return (np.asarray(points) - self.origin) @ self.loadings.T

    def lift(self, places: ArrayLike) -> Floats:
        """(n, columns) points of the plane."""
        return self.origin + np.asarray(places) @ self.directions


def usable_choice(data: Dataset, choice: Choice) -> Choice:
    """The default, in place of a pair that is not two of this data's columns."""
    if isinstance(choice, str) or len(set(choice) & set(range(data.n_features))) == 2:
        return choice
    return "scores"


def plane_for(data: Dataset, choice: Choice = "scores", run: Run | None = None) -> Plane:
    """Fitted to the run's training points, or with no run to all points, which have no scores."""
    if not (data.is_wide and len(data)):
        return _two_columns(data, (0, 1), np.zeros(data.n_features))
    points = data.points[run.problem.training_rows] if run else data.points
    if not isinstance(choice := usable_choice(data, choice), str):
        return _two_columns(data, choice, points.mean(axis=0))

    scaling = FeatureMap(points, Settings())
    z = scaling.standardized(points)
    if not (run and choice == "scores"):
        return _completed([], z, scaling)
    planes = [
        _completed(_score_axes(slopes, run, z), z, scaling)
        for slopes in _score_slopes(run, z, scaling)
    ]
    if run.problem.features.is_linear:
        return planes[0]
    # No plane holds curved scores, so the best of a few is taken.
    last = replace(run, weights=run.weights[-1:])
    return max([*planes, _completed([], z, scaling)], key=lambda plane: agreement(last, plane)[0])


def agreement(run: Run, plane: Plane, progress: Progress = no_progress) -> Floats:
    """(steps + 1,): the share of all points that lie on the region of their predicted class."""
    problem, points = run.problem, run.data.points
    if not run.data.is_wide:
        return np.ones(len(run.weights))
    places, shares = plane.project(points), []
    with np.errstate(over="ignore", invalid="ignore"):
        real = problem.features(points)
        if straight := problem.features.is_linear:  # Three places then give the scores at all.
            corners = problem.features(plane.lift([[0, 0], [1, 0], [0, 1]]))
            corners[:, 1:] -= corners[:, :1]
            shown = np.vstack([np.ones(len(places)), places.T])
        else:
            shown = problem.features(plane.lift(places))
        for steps in stretches(len(run.weights), len(points) * problem.shape[0], progress):
            weights = problem.deciding_weights(run.weights[steps])
            in_plane = problem.decide(weights @ corners if straight else weights, shown)
            shares.append((in_plane == problem.decide(weights, real)).mean(axis=1))
    return np.concatenate(shares)


def _two_columns(data: Dataset, pair: tuple[int, int], others: Floats) -> Plane:
    axes = 1.0 * (np.arange(data.n_features) == np.array(pair)[:, None])
    names = data.axis_names[pair[0]], data.axis_names[pair[1]]
    return Plane(np.where(axes.any(axis=0), 0, others), axes, names, axes)


def _completed(score_axes: list[Floats], z: Floats, scaling: FeatureMap) -> Plane:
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
    return Plane(scaling.mean, directions, (names[0], names[1]), loadings / scaling.spread)


def _score_axes(slopes: Floats, run: Run, z: Floats) -> list[Floats]:
    """The principal components of the scores that have these slopes, as loadings on z.

    There are two, or as many as there are scores that vary. Each has variance 1.
    """
    if not (np.isfinite(slopes).all() and slopes.any()):
        return []
    # All-pairs can have more scores than there are columns. R has the same components.
    slopes = np.linalg.qr(slopes / np.abs(slopes).max()).R
    variances, blends = np.linalg.eigh(_times_covariance(z, slopes) @ slopes.T)
    labels = run.data.labels[run.problem.training_rows]
    axes = []
    for i in np.flatnonzero(variances > _NEGLIGIBLE * variances[-1])[::-1][:2]:
        axis = blends[:, i] @ slopes / np.sqrt(variances[i])
        # Later classes lie to the right and above, so that like runs give like pictures.
        axes.append(axis if labels @ (z @ axis) >= 0 else -axis)
    return axes


def _score_slopes(run: Run, z: Floats, scaling: FeatureMap) -> list[Floats]:
    """(scores, columns): the slopes in z of what the last step's decision compares.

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
    scores = weights @ problem.points(problem.training_rows)[0]
    fitted = np.linalg.lstsq(z, (scores - scores.mean(axis=1, keepdims=True)).T)[0].T
    count = min(_SLOPE_POINTS, _SLOPE_VALUES // (z.shape[1] * max(weights.shape)) + 1)
    some = run.data.points[problem.training_rows[:: 1 + len(z) // count]]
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
