"""The lift: with three features, the points lie in space and each boundary is a flat plane."""

from itertools import combinations

import numpy as np

from ..arrays import Floats
from ..data.dataset import require_two_columns
from ..data.sampling import stratified_sample
from ..learning.features import basis_terms
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.settings import Settings
from ..learning.training import train
from .suitability import Offer

TRIAL_STEPS, TRIAL_POINTS = 20, 200
MARGIN = 1.08  # The cube is this much larger than the points' own box.


def unsuited(problem: Problem) -> Offer | None:
    require_two_columns(problem.data, "The lift")
    count = len(problem.features.names) - 1
    if count == 3:
        return None
    reason = (
        "The lift gives each feature a direction in space, so it needs a model with exactly "
        f"three. This one has {count}."
    )
    changes = {"basis": "polynomial", "degree": 2, "terms_off": _least_useful_terms(problem)}
    return Offer(reason, "Use three features", changes)


def _least_useful_terms(problem: Problem) -> tuple[str, ...]:
    """The two of the five terms of degree 2 without which a brief trial does best."""
    data = problem.data.subset(problem.training_rows)
    sample = data.subset(stratified_sample(data.labels, TRIAL_POINTS))
    trial = Settings(degree=2, optimizer="whitened", steps=TRIAL_STEPS)
    return min(
        combinations(basis_terms(trial), 2),
        key=lambda off: train(sample, trial.replace(terms_off=off)).loss[-1],
    )


class Lift:
    """A model of three features, in a cube that runs from -1 to 1 around the lifted points."""

    def __init__(self, run: Run, order: tuple[str, ...] = ()) -> None:
        """`order` gives the features their axes, if it names the model's own three."""
        require_two_columns(run.data, "The lift")
        self._run, names = run, run.problem.features.names
        self.terms = order if sorted(order) == sorted(names[1:]) else names[1:]
        self._rows = [names.index(term) for term in self.terms]
        lifted = run.problem.features(run.data.points)[self._rows]
        low, high = lifted.min(axis=1), lifted.max(axis=1)
        self._centre = (low + high) / 2
        self._half = np.where(high > low, MARGIN * (high - low) / 2, 1)

    @np.errstate(over="ignore", invalid="ignore")
    def __call__(self, places: Floats) -> Floats:
        """(places, 3), from places in the data's own units."""
        return (self._run.problem.features(places)[self._rows].T - self._centre) / self._half

    @property
    @np.errstate(over="ignore", invalid="ignore")
    def planes(self) -> Floats:
        """(steps + 1, classifiers, 4): each score is a plane's row times (1, lifted point)."""
        bias, slopes = self._run.weights[..., :1], self._run.weights[..., self._rows]
        return np.concatenate([bias + slopes @ self._centre[:, None], slopes * self._half], axis=-1)
