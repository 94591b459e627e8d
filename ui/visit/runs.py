"""Training for a page: cached, watched, and with failures turned into words."""

from core import Dataset, InputError, Settings, train
from core.project.project import usable_settings
from player.scenes.outcome import Outcome

from . import jobs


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
