"""A finished run: the weights and measurements of every step."""

import hashlib
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints
from ..data.dataset import Dataset
from ..errors import InputError
from .problem import Problem
from .settings import Settings


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Index 0 of each history is the start; index t holds after t updates."""

    problem: Problem
    weights: Floats  # (steps + 1, classifiers, features), bias first
    loss: Floats  # (steps + 1,), the objective on the training points, penalty included
    accuracy: Floats
    validation_loss: Floats | None  # without the penalty; None if no point is held out
    validation_accuracy: Floats | None
    classifier_loss: Floats | None  # (steps + 1, classifiers); None for the joint strategy
    rates: Floats  # (steps,): rates[t] leads from step t to step t + 1
    batches: tuple[Ints, ...]  # batches[t] holds the rows of the data behind that same update
    memory: Floats  # (steps + 1, matrices, classifiers, features): the optimiser's state
    seconds: float
    diverged: bool
    warning: str | None = None  # why the run ended early or went wrong, and what to try
    replayed: bool = False  # Whether the steps were taken by someone else's code.
    unmoved: "Run | None" = None  # The run with no threshold, if `with_threshold` began with it.

    @property
    def data(self) -> Dataset:
        return self.problem.data

    @property
    def settings(self) -> Settings:
        return self.problem.settings

    @property
    def steps(self) -> int:
        """The last step, which is below `settings.steps` if the run diverged."""
        return len(self.weights) - 1

    def weights_at(self, step: int) -> Floats:
        if not -len(self.weights) <= step <= self.steps:
            raise InputError(f"There is no step {step}. Choose one from 0 to {self.steps}.")
        return self.weights[step]

    def predict(self, points: ArrayLike, step: int = -1) -> Ints:
        """Class indices, for points in the data's own units. A frame's columns go by name."""
        return self.problem.predict(self.weights_at(step), points).astype(np.int64)

    def scores(self, points: ArrayLike, step: int = -1) -> Floats:
        """(points, classifiers), for points in the data's own units."""
        with np.errstate(over="ignore", invalid="ignore"):
            return (self.weights_at(step) @ self.problem.features_at(points)).T

    def boundary_scores(self, points: ArrayLike, step: int = -1) -> Floats:
        """(points,): for two classes, the one score of the second against the first."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.problem.boundary(self.weights_at(step)) @ self.problem.features_at(points)

    def probabilities(self, points: ArrayLike, step: int = -1) -> Floats:
        """(points, classes), if the softmax loss was trained jointly or on two classes."""
        problem = self.problem
        if not problem.has_probabilities:
            raise InputError(
                "Only the softmax loss gives probabilities, with the joint strategy or with two "
                f"classes, and this run is {self._model}. Use run.scores, or train with those "
                "settings."
            )
        with np.errstate(over="ignore", invalid="ignore"):
            return problem.probabilities(self.weights_at(step), problem.features_at(points)).T

    def has_gap(self, points: ArrayLike) -> Bools:
        """For each row, whether it has a gap that is filled from the training rows."""
        filled = self.problem.encoding.filled(self.problem.cells_at(points))
        return np.asarray(filled.any(axis=1))

    def has_new_category(self, points: ArrayLike) -> Bools:
        """For each row, whether it has a category that no training row has."""
        unknown = self.problem.encoding.unknown(self.problem.cells_at(points))
        return np.asarray(unknown.any(axis=1))

    @property
    def term_names(self) -> tuple[str, ...]:
        """What the columns of `coefficients` multiply: "1", "Age", "Sex is female".

        A curved model has no coefficients, and these are then what its weights multiply.
        """
        if self.problem.features.is_linear:
            return ("1", *self.problem.encoding.names)
        return self.problem.feature_names

    def coefficients(self, step: int = -1) -> Floats:
        """(classifiers, 1 + terms): the bias and each term's weight, in the data's units."""
        if not self.problem.features.is_linear:
            raise InputError(
                "Only a linear model has a coefficient for each column, and this one has other "
                "features. Use run.scores, or train on the polynomial basis of degree 1."
            )
        return self.problem.features.in_data_units(self.weights_at(step))

    @property
    def steps_to_converge(self) -> int | None:
        """The step from which the loss stays within 1% of its whole fall from its last value.

        None if that holds for no more than the last fifth of the run: it is still moving.
        """
        tolerance = 0.01 * abs(self.loss[0] - self.loss[-1])
        outside = np.flatnonzero(np.abs(self.loss - self.loss[-1]) > tolerance)
        settled = int(outside[-1]) + 1 if len(outside) else 0
        failed = self.diverged or (self.warning and self.loss[-1] >= self.loss[0])
        return settled if settled < 0.8 * self.steps and not failed else None

    @property
    def nbytes(self) -> int:
        """Roughly the memory that keeping this run costs, its data included."""
        batches = sum({id(rows): rows.nbytes + 120 for rows in self.batches}.values())
        curves = 8 * len(self.weights) * (6 + self.weights.shape[1])
        moments = 2 * self.weights[0].nbytes * self.weights.shape[2]
        state = self.memory.nbytes + moments * self.problem.optimizer.whitens
        data = self.data.points.nbytes + 24 * len(self.data)
        return self.weights.nbytes + state + batches + curves + data

    @cached_property
    def cache_key(self) -> Hashable:
        """Weights need not follow from the settings: a solver or someone's code may find them."""
        digest = hashlib.blake2b()
        for history in (self.weights, self.loss, self.rates):
            digest.update(history.ravel().data)
        ending = self.diverged, self.warning, self.replayed
        return self.data.cache_key, self.settings, digest.digest(), ending

    @property
    def _model(self) -> str:
        loss = self.settings.loss
        return f"{self.settings.strategy}/{self.problem.loss.label if callable(loss) else loss}"

    def __repr__(self) -> str:
        return (
            f"<Run {self._model}: {self.steps} steps, "
            f"loss {self.loss[-1]:.4g}, accuracy {self.accuracy[-1]:.1%}>"
        )
