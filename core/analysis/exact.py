"""The exact answer to set beside a run: its own minimum, or a model of each class's density."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..learning import newton
from ..learning.densities import Densities
from ..learning.fitting import fit_densities
from ..learning.history import record
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.solvers.minimum import HINGES
from ..learning.thresholds import with_threshold
from ..learning.training import most_steps, train_problem
from ..phrases import listed, quoted
from ..progress import Progress, no_progress
from .planes import Plane
from .pull import slopes
from .shortfall import AFRESH

MOST_STEPS, FEWEST_STEPS = 200, 40  # Of Newton's method.
ELLIPSE_SPREADS, ELLIPSE_CORNERS = 2, 72
_NO_LOSS = 1e-5  # For each point.


@dataclass(frozen=True, eq=False)
class Exact:
    run: Run | None  # With one set of weights. None if there is no answer.
    note: str = ""  # Why there is none, or what to know about it.
    densities: Densities | None = None
    classes: tuple[int, ...] = ()  # Those that the densities are of.
    needs_penalty: bool = False  # Whether only a penalty would fix the weights.

    def ellipses(self, plane: Plane) -> dict[int, Floats]:
        """For each class, (corners, 2) places round its mean, as its density is seen in a plane."""
        if self.densities is None or plane.is_strip or any(plane.bands):
            return {}
        centres = plane.place(self.densities.means)
        seen = plane.loadings @ self.densities.covariances @ plane.loadings.T
        variances, directions = np.linalg.eigh(seen)
        halves = ELLIPSE_SPREADS * directions * np.sqrt(np.maximum(variances, 0))[:, None, :]
        angles = np.linspace(0, 2 * np.pi, ELLIPSE_CORNERS, endpoint=False)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        outlines = centres[:, None] + circle @ halves.transpose(0, 2, 1)
        return dict(zip(self.classes, outlines, strict=True))


# A zoom or a moved threshold makes a new picture of the same run, which needs no new solving.
_SOLVED: WeakKeyDictionary[Run, dict[str, Exact]] = WeakKeyDictionary()


def exact_answer(run: Run, name: str, progress: Progress = no_progress) -> Exact:
    """`name` is "minimum" or one of `DENSITY_MODELS`. It learns from the run's training rows."""
    usual = with_threshold(run, None)
    solved = _SOLVED.setdefault(usual, {})
    if name not in solved:
        try:
            solved[name] = _minimum(usual, progress) if name == "minimum" else _density(usual, name)
        except InputError as error:
            solved[name] = Exact(None, str(error))
    found = solved[name]
    # A threshold on a score means nothing to a model that has other scores.
    if found.run and (name == "minimum" or run.problem.has_probabilities):
        return replace(found, run=with_threshold(found.run, run.settings.threshold))
    return found


def _density(run: Run, name: str) -> Exact:
    fitted, densities, classes = fit_densities(run.data, name, run.settings)
    flat = [quoted(run.data.class_names[k]) for k in classes[densities.borrowed]]
    note = ""
    if flat:
        note = (
            f"The points of {listed(flat)} are too few or too much in line to give an ellipse, "
            "so the spread of all the classes fills in."
        )
    return Exact(fitted, note, densities, tuple(classes.tolist()))


def _minimum(run: Run, progress: Progress) -> Exact:
    settings = run.settings.replace(**AFRESH, optimizer="newton")
    problem = Problem(run.data, settings)
    if problem.loss.scale_free:
        return Exact(None, "This loss is lowest with all weights at 0, which draws no boundary.")
    if reason := newton.unsuited(problem):
        return Exact(None, reason)
    if (steps := min(MOST_STEPS, most_steps(problem))) < FEWEST_STEPS:
        return Exact(None, "This model is too large to solve. Use fewer columns or fewer rows.")
    solver = train_problem(Problem(run.data, settings.replace(steps=steps)), progress)
    problem, weights, objective = solver.problem, solver.weights[-1], solver.problem.objective()

    note = ""
    if not (settings.l1 or settings.l2 or problem.loss.mechanism == "residuals"):
        points = len(objective.labels)
        if settings.loss in HINGES:
            if solver.loss[-1] < _NO_LOSS * (1 if objective.mean else points):
                many = "Many boundaries have a loss of 0. An L2 penalty picks one."
                return Exact(None, many, needs_penalty=True)
        else:
            pulls = np.abs(slopes(objective, weights))
            if (pulls <= objective.class_weights[objective.labels].T / 2).all():
                endless = "The points can be separated, so the loss falls for ever."
                return Exact(
                    None, f"{endless} An L2 penalty gives it a minimum.", needs_penalty=True
                )
            is_free = (pulls.sum(axis=1) < _NO_LOSS * points) & problem.deciding_code.any(axis=0)
            if is_free.any():
                names = [quoted(problem.classifier_names[j]) for j in np.flatnonzero(is_free)]
                note = f"{listed(names)} can be separated, so other borders would do as well."
    if solver.rates[-1]:
        return Exact(None, f"Newton's method has not reached it after {steps} steps.")
    return Exact(record(problem, objective, weights[None]), note, needs_penalty=bool(note))
