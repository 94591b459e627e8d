"""What a lesson's claims and goals can measure. docs/lessons.md describes each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..analysis import by_hand, convexity
from ..analysis.evaluation import Evaluation, evaluate, evaluate_rows
from ..analysis.exact import exact_answer
from ..analysis.margins import has_margins, margins
from ..analysis.pull import pulling_weights, pulls
from ..arrays import Floats
from ..data.dataset import Dataset
from ..errors import InputError
from ..learning.run import Run
from ..learning.settings import Settings
from ..learning.strategies import columns_against
from ..overfitting.cross_validation import cross_validate
from ..overfitting.setup import prepare
from ..overfitting.sweeps import converged_run
from ..phrases import quoted
from ..project.extent import grid
from ..project.project import Project, usable_settings
from ..project.scale import has_own_distances

# `core.train`, or a host's own that keeps its runs. It raises `InputError` if there can be no run.
Trainer = Callable[[Dataset, Settings], Run]


@dataclass(frozen=True)
class Subject:
    """What is measured: a project, its run, and perhaps one of its classes."""

    project: Project
    train: Trainer
    class_name: str = ""

    @cached_property
    def run(self) -> Run:
        data = self.project.data
        return self.train(data, usable_settings(data, self.project.settings)[0])

    @cached_property
    def result(self) -> Evaluation:
        return evaluate(self.run)

    @property
    def places(self) -> Floats:
        """All over the extent, which a stage of any shape shows."""
        if not self.project.data.is_plain_pair:
            raise InputError("Areas of the stage are measured only on two columns of numbers.")
        return grid(self.project.extent, 200, 200)

    @property
    def scores(self) -> Floats:
        return self.run.weights[-1] @ self.run.problem.features(self.places)

    @property
    def label(self) -> int:
        names = self.project.data.class_names
        if self.class_name not in names:
            raise InputError(f"There is no class {quoted(self.class_name)}.")
        return names.index(self.class_name)


@dataclass(frozen=True)
class Measure:
    take: Callable[[Subject], float]  # NaN where there is nothing to measure.
    share: bool = True  # Whether it runs from 0 to 1, and reads as a percentage.
    of_class: bool = False
    live: bool = True  # Whether it is quick enough to take after every change.


def _area(subject: Subject, claims: Literal["none", "several"]) -> float:
    count = (subject.scores > 0).sum(axis=0)
    return (count == 0 if claims == "none" else count > 1).mean()


def _tied_area(subject: Subject) -> float:
    problem = subject.run.problem
    against = columns_against(problem.deciding_code[problem.contenders], subject.scores)
    return ((against == against.min(axis=0)).sum(axis=0) > 1).mean()


def _class_area(subject: Subject) -> float:
    return np.mean(subject.run.predict(subject.places) == subject.label)


def _class_accuracies(subject: Subject) -> Floats:
    return evaluate_rows(subject.run, subject.run.problem.training_rows).recall


def _held_out_accuracy(run: Run) -> float:
    return np.nan if run.validation_accuracy is None else run.validation_accuracy[-1]


def _loss_growth(subject: Subject) -> float:
    loss = subject.run.loss
    return loss[-1] / loss[0] if loss[0] else np.nan


def _updates(subject: Subject) -> float:
    return np.diff(subject.run.weights, axis=0).any(axis=(1, 2)).sum()


def _last_step(subject: Subject) -> float:
    weights = subject.run.weights
    return float(np.linalg.norm(weights[-1] - weights[-2])) if len(weights) > 1 else np.nan


def _top_probability(subject: Subject) -> float:
    if not subject.run.problem.has_probabilities:
        return np.nan
    return subject.run.probabilities([subject.project.view.probe or (0, 0)]).max()


def _by_hand(subject: Subject, figure: Literal["loss", "accuracy"]) -> float:
    view = subject.project.view
    if not (view.hand and (tried := by_hand.attempt(subject.run, view.hand, view.scale))):
        return np.nan
    return getattr(tried.measured, figure)[tried.scales.index(view.scale)]


def _pulling(subject: Subject) -> float:
    run = subject.run
    weights = pulling_weights(run, np.array([run.steps]))[0]
    return (pulls(run.problem, weights)[run.problem.training_rows] > 0).mean()


def _of_margins(subject: Subject, figure: Literal["narrowest", "counts"]) -> float:
    run = subject.run
    if not has_margins(run.problem.loss):
        return np.nan
    own_units = has_own_distances(run, subject.project.extent)
    found = margins(run, np.array([run.steps]), run.problem.training_rows, own_units)
    return getattr(found, figure).item()


def _exact_accuracy(subject: Subject) -> float:
    found = exact_answer(subject.run, subject.project.view.exact).run
    return found.accuracy[-1] if found else np.nan


def _returns(subject: Subject) -> float:
    segment = subject.project.view.segment or convexity.example_segment(subject.run)
    winners = subject.run.predict(np.linspace(segment[:2], segment[2:], convexity.SAMPLES))
    return 1 + int(np.count_nonzero(np.diff(winners))) - len(np.unique(winners))


def _smallest_class(subject: Subject) -> float:
    return min((count for count in subject.project.data.counts if count), default=0)


def _converged(project: Project, degree: int, l2: float) -> Run:
    return converged_run(prepare(project.data, project.settings).problem(degree, l2)).run


def _swept(project: Project) -> Run:
    return _converged(project, project.settings.degree, project.overfitting.l2)


def _cross_validated(project: Project) -> Run:
    scores = cross_validate(project.data, project.settings, project.overfitting.folds)
    return _converged(project, *scores.winner)


MEASURES = {
    "accuracy": Measure(lambda s: s.run.accuracy[-1]),
    "validation_accuracy": Measure(lambda s: _held_out_accuracy(s.run)),
    "class_accuracy": Measure(lambda s: _class_accuracies(s)[s.label], of_class=True),
    "worst_class_accuracy": Measure(lambda s: np.nanmin(_class_accuracies(s))),
    "baseline": Measure(lambda s: s.result.baseline),
    "recall": Measure(lambda s: s.result.recall[s.label], of_class=True),
    "precision": Measure(lambda s: s.result.precision[s.label], of_class=True),
    "auc": Measure(lambda s: np.nan if s.result.auc is None else s.result.auc, share=False),
    "loss": Measure(lambda s: s.run.loss[-1], share=False),
    "loss_growth": Measure(_loss_growth, share=False),
    "updates": Measure(_updates, share=False),
    "last_step": Measure(_last_step, share=False),
    "terms": Measure(lambda s: s.run.problem.shape[1] - 1, share=False),
    "classes": Measure(lambda s: int(np.count_nonzero(s.project.data.counts)), share=False),
    "smallest_class": Measure(_smallest_class, share=False),
    "class_area": Measure(_class_area, of_class=True),
    "unclaimed_area": Measure(lambda s: _area(s, "none")),
    "contested_area": Measure(lambda s: _area(s, "several")),
    "tied_area": Measure(_tied_area),
    "top_probability": Measure(_top_probability),
    "hand_loss": Measure(lambda s: _by_hand(s, "loss"), share=False),
    "hand_accuracy": Measure(lambda s: _by_hand(s, "accuracy")),
    "pulling": Measure(_pulling),
    "margin": Measure(lambda s: _of_margins(s, "narrowest"), share=False),
    "support_vectors": Measure(lambda s: _of_margins(s, "counts"), share=False),
    "exact_accuracy": Measure(_exact_accuracy),
    "returns": Measure(_returns, share=False),
    "converged_error": Measure(lambda s: 1 - _swept(s.project).accuracy[-1], live=False),
    "converged_validation_error": Measure(
        lambda s: 1 - _held_out_accuracy(_swept(s.project)), live=False
    ),
    "cross_validated_error": Measure(
        lambda s: 1 - _held_out_accuracy(_cross_validated(s.project)), live=False
    ),
}
