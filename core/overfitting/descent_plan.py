"""Settings under which the Playground's descent arrives at a converged fit.

They outlive the data that they were planned for, so they hold nothing that suits this data alone:
no fixed learning rate, and no starting weights.
"""

from dataclasses import dataclass

from ..data.dataset import Dataset
from ..learning.optimizers import OPTIMIZERS
from ..learning.problem import Problem, optimizer_in_use
from ..learning.run import Run
from ..learning.settings import Settings
from ..learning.training import check_size, most_steps, train
from ..progress import Progress, no_progress, part_of

STEP_COUNTS = (300, 500, 1000, 2000, 3000)
# A run has arrived when its objective, and its predictions on the data, are within this share.
CLOSE = 0.01


@dataclass(frozen=True)
class DescentPlan:
    settings: Settings
    note: str  # Names what it sets, and says how near the run comes.
    descends: bool = True  # Whether it arrives.
    nbytes: int = 2_000  # At most, for a cache.


def plan_descent(data: Dataset, goal: Run, progress: Progress = no_progress) -> DescentPlan:
    """The first run that arrives, by the automatic optimiser or the whitened one; else the nearest.

    The goal may have been fitted to a sample of `data`. Descent is then tried on that sample.
    """
    choices = [goal.settings.replace(optimizer="automatic")]
    if optimizer_in_use(choices[0]) != "whitened":
        choices.append(goal.settings.replace(optimizer="whitened"))
    misses = []
    for done, choice in enumerate(choices):
        settings = _within_limits(data, choice)
        watch = part_of(progress, done / len(choices), (done + 1) / len(choices))
        run = train(goal.data, settings, watch)
        for steps in sorted({min(count, run.steps) for count in STEP_COUNTS}):
            tried, differing = settings.replace(steps=steps), _differing(run, steps, goal)
            if run.loss[steps] <= (1 + CLOSE) * goal.loss[0] and differing <= CLOSE:
                note = f"{_named(tried, goal)} That comes within {CLOSE:.0%} of the solved fit."
                return DescentPlan(tried, note)
            misses.append((differing, run.loss[steps], tried))
    differing, _, nearest = min(misses, key=lambda miss: miss[:2])
    agreement = f"{1 - differing:.1%} of the points" if differing else "every point"
    note = f"Descent stops short of the solved fit, and agrees with it on {agreement}."
    return DescentPlan(nearest, f"{_named(nearest, goal)} {note}", descends=False)


def _differing(run: Run, step: int, goal: Run) -> float:
    return float((run.predict(goal.data.points, step) != goal.predict(goal.data.points)).mean())


def _named(settings: Settings, goal: Run) -> str:
    optimizer = OPTIMIZERS[settings.optimizer]
    return (
        f"The settings become: {goal.problem.loss_label} loss, degree {settings.degree}, "
        f"L2 penalty {settings.l2:g}, and {settings.steps:,} steps of "
        f"{'the automatic optimiser' if optimizer.chooses else optimizer.label.lower()} "
        "on all training points at the automatic rate."
    )


def _within_limits(data: Dataset, settings: Settings) -> Settings:
    settings = settings.replace(steps=min(STEP_COUNTS[-1], most_steps(Problem(data, settings))))
    check_size(Problem(data, settings))
    return settings
