"""The arithmetic of one update, redone with the functions that trained it."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import Dataset
from ..errors import InputError
from ..learning import newton
from ..learning.losses import probabilities
from ..learning.penalties import l2_gradient
from ..learning.run import Run
from ..learning.settings import Settings, Weights
from ..learning.training import train, update


@dataclass(frozen=True)
class PointArithmetic:
    """One point's part in an update. Vectors run over the classifiers unless noted."""

    row: int
    label: int
    in_batch: bool
    standardized: Floats  # (columns,)
    features: Floats  # (features,)
    scores: Floats
    scores_after: Floats
    predicted: int
    predicted_after: int
    targets: Floats  # One-hot for the joint strategy; else +1, -1, or 0 if it is not seen.
    probabilities: Floats | None
    losses: Floats  # One for the joint strategy.
    slopes: Floats  # The loss's derivative in the scores.
    factors: Floats  # On its gradient: its class's weight, over the batch's size for a mean.

    @property
    def gradient(self) -> Floats:
        return np.outer(self.slopes, self.features)

    @property
    def contribution(self) -> Floats:
        """What it adds to the batch's gradient."""
        return self.factors[:, None] * self.gradient * self.in_batch


class StepArithmetic:
    """The update that leads from step - 1 to `step`."""

    def __init__(self, run: Run, step: int) -> None:
        if not 1 <= step <= run.steps:
            raise InputError(f"There is no update {step}: this run has {run.steps}.")
        problem = run.problem
        self.run, self.step = run, step
        self.rate = float(run.rates[step - 1])
        self.batch = run.batches[step - 1]
        self.before = run.weights[step - 1]
        self._objective = problem.objective().on(*problem.points(self.batch))
        with np.errstate(over="ignore", invalid="ignore"):
            self.data_gradient = self._objective(self.before)[1]
            memory, self.hessians = run.memory[step - 1], None
            if problem.optimizer.second_order:
                self.memory = memory
                self.direction, self.hessians, self.after = self._newton()
            else:
                self.direction, self.memory, self.after = update(
                    problem, self.before, self.data_gradient, memory, self.rate, step
                )
        # Whether the points of some class count for more or less than one each.
        self.weighted = not np.isin(self._objective.class_weights, (0, 1)).all()
        self.l2_gradient = l2_gradient(self.before, run.settings.l2)
        self.gradient = self.data_gradient + self.l2_gradient
        # M, for each classifier, if the direction is G M^-1.
        self.moments = problem.whitening.moments if problem.optimizer.whitens else None
        self.descent = -self.rate * self.direction
        self.l1_shrinkage = self.after - (self.before + self.descent)
        self.mistakes = int(
            (
                problem.classify(self.before, self._objective.features) != self._objective.labels
            ).sum()
        )

    def _newton(self) -> tuple[Floats, Floats | None, Floats]:
        """The direction, each classifier's block of the Hessian if there is one, and W after."""
        after = self.run.weights[self.step]
        if not self.rate or self._objective.loss.second_derivatives is None:
            return self.before - after, None, after
        step = newton.Step(self.run.problem, self._objective, self.before)
        hessians = step.hessian
        if not self._objective.binary:
            hessians = np.einsum("kfkg->kfg", hessians.reshape(2 * self.before.shape))
        return step.direction, hessians, step.after(self.rate)

    @np.errstate(over="ignore", invalid="ignore")
    def point(self, row: int) -> PointArithmetic:
        """Any row of the data; one outside the batch shows what it would have asked for."""
        problem, loss = self.run.problem, self.run.problem.loss
        features, labels = problem.points(np.array([row]))
        label, scores = int(labels[0]), self.before @ features
        targets = problem.code[label][:, None]
        if problem.strategy.binary:
            losses, slopes = loss.binary(targets * scores)
            losses, slopes = losses * np.abs(targets), slopes * targets
            # A binary classifier is a softmax over its score and zero.
            chances = probabilities(np.stack([scores, np.zeros_like(scores)], axis=1))[:, 0]
        else:
            losses, slopes = loss.joint(scores, targets)
            chances = probabilities(scores)
        return PointArithmetic(
            row=row,
            label=label,
            in_batch=row in self.batch,
            standardized=problem.features.standardized(problem.data.points[row]),
            features=features[:, 0],
            scores=scores[:, 0],
            scores_after=(self.after @ features)[:, 0],
            predicted=int(problem.classify(self.before, features)[0]),
            predicted_after=int(problem.classify(self.after, features)[0]),
            targets=targets[:, 0],
            probabilities=chances[:, 0] if loss.mechanism == "probabilities" else None,
            losses=losses.ravel(),
            slopes=slopes[:, 0],
            factors=self._objective.point_weights[label],
        )

    def contribution_of(self, rows: Ints) -> Floats:
        """What some of the batch's points add to its gradient, together."""
        labels, total = self.run.data.labels[rows], np.zeros_like(self.before)
        for label in np.unique(labels):
            of_class = self._objective.on(*self.run.problem.points(rows[labels == label]))
            # `of_class` averages over these points alone, and the batch over all of its points.
            in_batch, alone = self._objective.point_weights[label], of_class.point_weights[label]
            factor = np.divide(in_batch, alone, out=np.zeros_like(alone), where=alone > 0)
            with np.errstate(over="ignore", invalid="ignore"):
                total += factor[:, None] * of_class(self.before)[1]
        return total

    def example_row(self) -> int:
        """A point of the batch worth explaining: a misclassified one, if there is any."""
        predicted = self.run.predict(self.run.data.points[self.batch], self.step - 1)
        return int(self.batch[(predicted != self.run.data.labels[self.batch]).argmax()])


def calculate(
    weights: Weights, point: tuple[float, float], label: int, loss: str, rate: float, step: int
) -> StepArithmetic:
    """Update number `step` on one point alone, with no standardising and no penalty."""
    names = [f"class {k + 1}" for k in range(len(weights))]
    settings = Settings(
        loss=loss, learning_rate=rate, steps=step, standardize=False, initial_weights=weights
    )
    run = train(Dataset([point], [label], names), settings)
    if run.diverged:
        raise InputError(
            f"The numbers overflow at update {run.steps + 1}, because each step overshoots more "
            "than the last. Use a smaller rate, or go back to an earlier update."
        )
    return StepArithmetic(run, step)
