"""What a lesson's claims can measure. docs/extending.md describes each."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from ..analysis import predictions
from ..analysis.probe import probe
from ..learning.run import Run
from ..learning.strategies import columns_against
from ..learning.training import train
from ..overfitting.cross_validation import cross_validate
from ..overfitting.setup import prepare
from ..overfitting.sweeps import converged_run
from ..project.extent import fitted_extent, grid
from ..project.project import Project

Measure = Callable[[Project], float]


def _scores_over_the_stage(run: Run) -> np.ndarray:
    return run.weights[-1] @ run.problem.features(grid(fitted_extent(run.data.points), 200, 200))


def _area(run: Run, claims: Literal["none", "several"]) -> float:
    count = (_scores_over_the_stage(run) > 0).sum(axis=0)
    return float((count == 0 if claims == "none" else count > 1).mean())


def _tied_area(run: Run) -> float:
    problem = run.problem
    against = columns_against(
        problem.deciding_code[problem.contenders], _scores_over_the_stage(run)
    )
    return float(((against == against.min(axis=0)).sum(axis=0) > 1).mean())


def _worst_class(run: Run) -> float:
    return float(np.nanmin(predictions.confusion(run, run.problem.training_rows)[1][-1]))


def _held_out_accuracy(run: Run) -> float:
    return np.nan if run.validation_accuracy is None else run.validation_accuracy[-1]


def _top_probability(project: Project) -> float:
    run = train(project.data, project.settings)
    return float(probe(run, project.view.probe or (0, 0)).columns["Probability"][-1].max())


def _converged(project: Project, degree: int, l2: float) -> Run:
    return converged_run(prepare(project.data, project.settings).problem(degree, l2)).run


def _swept(project: Project) -> Run:
    return _converged(project, project.settings.degree, project.overfitting.l2)


def _cross_validated(project: Project) -> Run:
    scores = cross_validate(project.data, project.settings, project.overfitting.folds)
    return _converged(project, *scores.winner)


def _after_training(measure: Callable[[Run], float]) -> Measure:
    return lambda project: measure(train(project.data, project.settings))


MEASURES: dict[str, Measure] = {
    "accuracy": _after_training(lambda run: run.accuracy[-1]),
    "validation_accuracy": _after_training(_held_out_accuracy),
    "worst_class_accuracy": _after_training(_worst_class),
    "loss": _after_training(lambda run: run.loss[-1]),
    "loss_growth": _after_training(lambda run: run.loss[-1] / run.loss[0]),
    "updates": _after_training(lambda run: np.diff(run.weights, axis=0).any(axis=(1, 2)).sum()),
    "unclaimed_area": _after_training(lambda run: _area(run, "none")),
    "contested_area": _after_training(lambda run: _area(run, "several")),
    "tied_area": _after_training(_tied_area),
    "top_probability": _top_probability,
    "converged_error": lambda project: 1 - _swept(project).accuracy[-1],
    "converged_validation_error": lambda project: 1 - _held_out_accuracy(_swept(project)),
    "cross_validated_error": lambda project: 1 - _held_out_accuracy(_cross_validated(project)),
}
