"""Gradient descent."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from time import perf_counter

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import Dataset
from ..data.sampling import batches, random_stream
from ..errors import InputError
from ..limits import (
    MAX_CELLS,
    MAX_COMPARED_NUMBERS,
    MAX_COMPARED_WORK,
    MAX_MOMENTS,
    MAX_STEPS,
    MAX_STORED_NUMBERS,
    MAX_WORK,
)
from ..progress import Progress, no_progress, part_of
from . import newton
from .history import record
from .instability import has_chosen_rate, warning
from .objective import Objective
from .own_loss import LossFunction, as_two_classes, check_at_scores
from .penalties import l1_shrink, l1_shrink_whitened, l2_gradient
from .problem import Problem
from .rates import learning_rates
from .run import Run
from .settings import Settings, option_values

_CHECKED_STEPS, _CHECKED_SCORES = 16, 20_000  # Of a run with a user's loss; the scores a step.


def train(data: Dataset, settings: Settings | None = None, progress: Progress = no_progress) -> Run:
    """Train for `settings.steps` updates, keeping every step.

    >>> data = Dataset([[0, 0], [4, 0], [0, 4]], [0, 1, 2], ["a", "b", "c"])
    >>> train(data, Settings(strategy="all_pairs")).predict([[5, 1]]).tolist()
    [1]
    """
    return train_problem(Problem(data, settings or Settings()), progress)


def train_problem(problem: Problem, progress: Progress = no_progress) -> Run:
    started = perf_counter()
    check_size(problem)
    settings, objective, rows = problem.settings, problem.objective(), problem.training_rows
    rates = learning_rates(problem, objective)
    size = _batch_size(problem)
    picks = list(islice(batches(len(rows), size, settings.seed), settings.steps)) if size else []
    start, watch = _initial_weights(problem, objective), part_of(progress, 0, 0.6)
    with np.errstate(all="ignore"):
        if problem.optimizer.second_order:
            weights, rates = newton.steps(problem, objective, start, rates, watch)
            memory = losses = None
        else:
            weights, memory, losses = _descend(problem, objective, start, rates, picks, watch)

    run = record(
        problem,
        objective,
        weights,
        None if size else losses,
        rates=rates,
        batches=tuple(rows[pick] for pick in picks) if size else (rows,) * settings.steps,
        memory=memory,
        seconds=lambda: perf_counter() - started,
        progress=part_of(progress, 0.6, 1),
    )
    if not np.isfinite(run.loss[0]):
        raise InputError("The loss overflows at the starting weights. Start from smaller ones.")
    if callable(settings.loss):
        _check_own_loss(settings.loss, run, objective)
    return replace(run, warning=warning(run))


def _descend(
    problem: Problem,
    objective: Objective,
    start: Floats,
    rates: Floats,
    picks: Sequence[Ints],
    progress: Progress,
) -> tuple[Floats, Floats, Floats]:
    """Each step's weights, the optimiser's memory and the batch's loss, until that overflows."""
    steps = len(rates)
    weights = np.empty((steps + 1, *problem.shape))
    weights[0] = start
    memory = np.zeros((steps + 1, len(problem.optimizer.memory), *problem.shape))
    losses = np.empty((steps + 1, problem.shape[0] if problem.strategy.binary else 1))
    for t in range(steps + 1):
        batch = objective.batch(picks[t]) if t < len(picks) else objective
        losses[t], gradient = batch(weights[t])
        if t == steps or not math.isfinite(losses[t, 0]):
            break
        _, memory[t + 1], weights[t + 1] = update(
            problem, weights[t], gradient, memory[t], rates[t], t + 1
        )
        progress(t / steps)
    return weights[: t + 1], memory, losses[: t + 1]


def update(
    problem: Problem, weights: Floats, gradient: Floats, memory: Floats, rate: float, step: int
) -> tuple[Floats, Floats, Floats]:
    """One step from the data term's gradient: (direction, new memory, new weights)."""
    settings = problem.settings
    if settings.l2:
        gradient = gradient + l2_gradient(weights, settings.l2)
    options = option_values(settings, problem.optimizer)
    if problem.optimizer.whitens:
        options["inverse_moments"] = problem.whitening.inverse
    direction, memory, gain = problem.optimizer.direction(gradient, memory, step, **options)
    moved = weights - rate * direction
    if settings.l1 and problem.optimizer.whitens:
        moved = l1_shrink_whitened(moved, rate * settings.l1, problem.whitening.moments, weights)
    elif settings.l1:
        moved = l1_shrink(moved, rate * settings.l1 * gain)
    return direction, memory, moved


def step_work(problem: Problem) -> float:
    """The cost of a step: a unit for each score, more with many features, plus a fixed part."""
    classifiers, features = problem.shape
    work = (len(problem.data) + 1000) * classifiers * (1 + features / 20)
    if problem.optimizer.whitens and problem.settings.l1:  # Each step solves some linear systems.
        work += 50_000 + 10 * classifiers * features**2
    if problem.optimizer.second_order:
        # At the automatic rate it arrives within some tens of steps, and the rest cost nothing.
        share = 1 if has_chosen_rate(problem.settings) or problem.settings.l1 else 1 / 5
        work += share * newton.work(problem, len(problem.data))
    return work


def step_numbers(problem: Problem) -> int:
    """How many numbers a run keeps for each step."""
    classifiers, features = problem.shape
    matrices = 1 + len(problem.optimizer.memory)
    return classifiers * (features * matrices + 1) + _batch_size(problem)


def most_steps(problem: Problem) -> int:
    """The longest run that the limits on work and memory allow."""
    work, numbers = step_work(problem), step_numbers(problem)
    return int(min(MAX_STEPS, MAX_WORK // work, MAX_STORED_NUMBERS // numbers))


def steps_to_compare(problems: Sequence[Problem]) -> int | None:
    """None if these runs fit side by side, or else the most steps with which they would."""
    steps = np.array([problem.settings.steps for problem in problems])
    costs = np.array([(step_work(each), step_numbers(each)) for each in problems]).reshape(-1, 2)
    limits = np.array([MAX_COMPARED_WORK, MAX_COMPARED_NUMBERS])
    if (steps @ costs <= limits).all():
        return None
    return min(int((limits // costs.sum(axis=0)).min()), *map(most_steps, problems))


def check_size(problem: Problem) -> None:
    (classifiers, features), n = problem.shape, len(problem.data)
    if n * (features - 1) > MAX_CELLS:
        raise InputError(
            f"{n:,} points with {features} features each are too many for one run. Use fewer "
            f"features, or a stratified sample of {MAX_CELLS // (features - 1):,} points."
        )
    if problem.optimizer.second_order and (reason := newton.unsuited(problem)):
        raise InputError(f"{reason} Use another optimiser, such as whitened descent.")
    if problem.optimizer.whitens and classifiers * features**2 > MAX_MOMENTS:
        raise InputError(
            f"{features:,} features for each of {classifiers} classifiers are too many for "
            "whitened descent. Use fewer features, or another optimiser."
        )
    if problem.settings.steps > most_steps(problem):
        raise InputError(
            f"This run is too much work: {problem.settings.steps:,} steps with {n:,} points, "
            f"{classifiers} classifiers and {features} features. Use at most "
            f"{most_steps(problem):,} steps, fewer features, or a stratified sample of the data."
        )


def _check_own_loss(function: LossFunction, run: Run, objective: Objective) -> None:
    """At the training points' scores, on some steps from the first to the last."""
    every = 1 + len(objective.labels) * run.problem.shape[0] // _CHECKED_SCORES
    h, y = objective.features[:, ::every], objective.code[objective.labels[::every]]
    steps = np.unique(np.geomspace(1, run.steps + 1, _CHECKED_STEPS).round().astype(int) - 1)
    with np.errstate(over="ignore", invalid="ignore"):
        scores = np.vstack([(run.weights[step] @ h).T for step in steps])
        targets = np.tile(y, (len(steps), 1))
        if objective.binary:
            scores, targets = as_two_classes((scores * targets)[targets != 0])
    check_at_scores(function, scores, targets, run.data.n_classes, objective.binary)


def _batch_size(problem: Problem) -> int:
    """0 for the full batch."""
    size = 0 if problem.optimizer.second_order else problem.settings.batch_size or 0
    return size if size < len(problem.training_rows) else 0


def _initial_weights(problem: Problem, objective: Objective) -> Floats:
    settings = problem.settings
    if settings.initial_weights is None:
        # Small for the features at hand, so that every starting score is near zero.
        size = np.sqrt((objective.features**2).mean(axis=1))
        noise = random_stream(settings.seed, "weights").normal(0, 0.01, problem.shape)
        if not problem.data.is_plain_pair:
            # No gradient reaches a feature that is always 0, so its noise would sway new rows.
            noise[:, size == 0] = 0
        return noise / np.maximum(1, size)
    weights = np.array(settings.initial_weights)
    if weights.shape != problem.shape:
        raise InputError(
            f"initial_weights has the shape {weights.shape}, but this model needs "
            f"{problem.shape}: a row for each classifier and a column for each feature."
        )
    return weights
