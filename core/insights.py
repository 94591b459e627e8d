"""Numbers behind the player's views. Each has a row for every step, so it moves with the player."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, as_points
from .history import Progress, no_progress, stretches
from .losses import LOSSES, probabilities
from .run import Run
from .strategies import columns_against


def _classified(run: Run, rows: Ints, progress: Progress) -> Iterator[Ints]:
    features, _ = run.problem.points(rows)
    for steps in stretches(run.steps + 1, len(rows) * run.problem.shape[0], progress):
        with np.errstate(over="ignore", invalid="ignore"):
            classes = run.problem.classify(run.weights[steps], features)
        yield classes


def predictions(run: Run, rows: Ints, progress: Progress = no_progress) -> Ints:
    """(steps + 1, rows): the class given to some rows of the data."""
    return np.concatenate(list(_classified(run, rows, progress)))


def confusion(run: Run, rows: Ints, progress: Progress = no_progress) -> tuple[Ints, Floats]:
    """Counts (steps + 1, true class, predicted class), and each class's accuracy (NaN if empty)."""
    k = run.data.n_classes
    cells = k * run.data.labels[rows]
    counts = np.array(
        [
            np.bincount(cells + predicted, minlength=k * k).reshape(k, k)
            for stretch in _classified(run, rows, progress)
            for predicted in stretch
        ]
    )
    with np.errstate(invalid="ignore"):
        return counts, counts.diagonal(axis1=1, axis2=2) / counts.sum(axis=2)


def disagreement(one: Ints, other: Ints) -> Ints:
    """How many points two `predictions` differ on. The shorter run rests at its last step."""
    steps = np.arange(max(len(one), len(other)))
    return (one.take(steps, axis=0, mode="clip") != other.take(steps, axis=0, mode="clip")).sum(1)


def weight_lengths(run: Run) -> Floats:
    """(steps + 1, classifiers): |w| without the bias, as a share of the run's longest."""
    lengths = np.hypot.reduce(run.weights[..., 1:], axis=-1, initial=0)
    return lengths / (lengths.max() or 1)


@dataclass(frozen=True)
class Probe:
    """How one place is decided."""

    scores: Floats  # (steps + 1, classifiers)
    winner: Ints  # (steps + 1,)
    # By class, each (steps + 1, classes), under the heading that describes it.
    columns: dict[str, Floats]
    rule: str


def probe(run: Run, place: tuple[float, float]) -> Probe:
    problem = run.problem
    with np.errstate(over="ignore", invalid="ignore"):
        features = problem.features(as_points(place))
        scores = run.weights @ features
        winner = problem.classify(run.weights, features)[:, 0]
        if problem.strategy.votes:
            duels = np.abs(problem.code).sum(axis=1, keepdims=True)
            columns = {
                "Votes": duels - columns_against(problem.code, scores),
                "Summed score": problem.code @ scores,
            }
            rule = "Most votes wins; a tie goes to the highest summed score."
            if problem.tree is not None:
                rule = "From the root, a positive score goes up and a negative one down."
        else:
            columns, rule = {"Score": scores}, "The highest score wins."
            if problem.by_distance:
                columns["Distance"] = problem.deciding_weights(run.weights) @ features
                rule = "The highest distance, score / |w|, wins."
            elif LOSSES[run.settings.loss].mechanism == "probabilities" and (
                not problem.strategy.binary
            ):
                columns["Probability"] = probabilities(scores)
    return Probe(scores[..., 0], winner, {name: c[..., 0] for name, c in columns.items()}, rule)
