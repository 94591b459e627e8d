"""Training for any host, with failures turned into words."""

from collections.abc import Callable

from core import Dataset, InputError, Run, Settings
from core.project.project import usable_settings

from ..scenes.outcome import Outcome


def trained(
    data: Dataset, settings: Settings, train: Callable[[Dataset, Settings], Run]
) -> Outcome:
    """The run and anything to say about it, or no run and the reason."""
    try:
        usable, note = usable_settings(data, settings)
        run = train(data, usable)
    except InputError as error:
        return Outcome(None, str(error))
    return Outcome(run, run.warning or note)
