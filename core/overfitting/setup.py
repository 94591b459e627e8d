"""What the sweeps fit: the user's data and model, bounded in size and given a true minimum."""

from dataclasses import dataclass

import numpy as np

from ..data.catalog import Recipe
from ..data.dataset import Dataset, require_two_columns
from ..data.sampling import stratified_sample
from ..errors import InputError
from ..learning.losses import LOSSES
from ..learning.problem import Problem
from ..learning.settings import Settings
from ..learning.solvers.minimum import SOLVED_LOSSES
from ..project.overfitting_options import DEGREES, OverfittingOptions
from ..project.project import Project, usable_settings
from .kept_settings import notes_on_the_rest, shapes_the_fit

MOST_POINTS = 1000
# For one solver iteration at each degree together, in the units of `_work`.
MOST_WORK = 300_000_000
ALWAYS_FITTED = 3  # Degrees, whatever they cost.
# A unit of work, over all of a solver's iterations. Within a factor of three on a laptop's core.
SECONDS_A_UNIT = {"quadratic": 5e-10, "softmax": 3e-9, "hinge": 1.5e-8, "crammer_singer": 1.5e-8}


@dataclass(frozen=True)
class Setup:
    data: Dataset
    settings: Settings
    degrees: tuple[int, ...]
    seconds: float  # Roughly what a fit at each of the degrees takes in all.
    notes: tuple[str, ...]  # Each way in which this differs from what the user chose.

    def problem(self, degree: int, l2: float) -> Problem:
        return Problem(self.data, self.settings.replace(degree=degree, l2=l2))


def prepare(data: Dataset, settings: Settings) -> Setup:
    """Keeps each setting that `shapes_the_fit`, and has a note for any other that would matter."""
    require_two_columns(data, "Overfitting by degree")
    notes = []
    if len(data) > MOST_POINTS:
        notes.append(f"Fitted to a stratified sample of {MOST_POINTS:,} of {len(data):,} points.")
        data = data.subset(stratified_sample(data.labels, MOST_POINTS, settings.seed))
    if len(data) and np.count_nonzero(data.counts) < 2:
        raise InputError("Only one class has points. Add points of another class.")

    loss = settings.loss
    if loss == "perceptron":
        loss = "crammer_singer"
        notes.append(
            "With a penalty, the perceptron loss is lowest at W = 0, which classifies nothing. "
            "These fits add a margin of 1 to it, which makes it the Crammer-Singer loss."
        )
    elif loss not in SOLVED_LOSSES:
        name = f"The {LOSSES[loss].label}" if isinstance(loss, str) else "Your own"
        notes.append(f"{name} loss has no exact solver, so these use softmax.")
        loss = "softmax"
    notes += notes_on_the_rest(settings)

    kept = {name: value for name, value in settings.as_dict().items() if shapes_the_fit(name)}
    settings, tree_note = usable_settings(data, Settings(**kept).replace(loss=loss))
    problem = Problem(data, settings)
    work = np.cumsum([_work(problem, degree) for degree in DEGREES])
    degrees = DEGREES[: max(ALWAYS_FITTED, int(np.sum(work <= MOST_WORK)))]
    if degrees != DEGREES:
        notes.append(f"With this many classes and points, the degree stops at {degrees[-1]}.")
    seconds = float(work[len(degrees) - 1]) * SECONDS_A_UNIT[loss]
    return Setup(data, settings, degrees, seconds, tuple(filter(None, [*notes, tree_note])))


def _work(problem: Problem, degree: int) -> float:
    """Building and solving each objective's Newton system, plus a fixed part for each."""
    counts, unknowns = problem.data.counts, (degree + 1) * (degree + 2) // 2
    if problem.strategy.binary:
        points = counts @ np.abs(problem.code)
    else:
        points = counts.sum(keepdims=True)
        unknowns *= 1 if problem.settings.loss == "quadratic" else int(np.sum(counts > 0)) - 1
    return float((400_000 + (points + unknowns) * unknowns**2).sum())


def example(project: Project) -> Project:
    """The project with few, noisy points, on which overfitting is plain."""
    recipe = Recipe("rings", size=100, classes=3, noise=1.0, seed=18)
    return project.replace(
        data=recipe.make(),
        recipe=recipe,
        frame=None,
        settings=project.settings.replace(validation_fraction=0.5, seed=0),
        overfitting=project.overfitting.replace(l2=OverfittingOptions.l2),
    )
