"""Training for a page: cached, watched, and with failures turned into words."""

from typing import NamedTuple

from core import Dataset, InputError, Project, Run, Settings, train
from core.problem import Problem
from core.project import usable_settings
from core.training import most_steps

from . import jobs


class Outcome(NamedTuple):
    run: Run | None
    notice: str = ""


def trained(data: Dataset, settings: Settings) -> Outcome:
    """The run and anything to say about it, or no run and the reason."""
    try:
        usable, note = usable_settings(data, settings)
        run = jobs.compute(
            ("run", data.fingerprint, usable), lambda watch: train(data, usable, watch), "Training"
        )
    except InputError as error:
        return Outcome(None, str(error))
    return Outcome(run, run.warning or note)


def further_steps(project: Project) -> int:
    """Twice the steps, or as many as the limits allow."""
    settings, _ = usable_settings(project.data, project.settings)
    most = most_steps(Problem(project.data, settings))
    return max(settings.steps, min(max(2 * settings.steps, 10), most))
