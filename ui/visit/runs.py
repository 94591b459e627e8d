"""Training for a page: cached, watched, and with failures turned into words."""

from functools import partial

from core import Dataset, Run, Settings, train
from player.hosts import training
from player.scenes.outcome import Outcome

from . import jobs


def trained(data: Dataset, settings: Settings) -> Outcome:
    return training.trained(data, settings, _as_job)


def _as_job(data: Dataset, settings: Settings) -> Run:
    key = ("run", data.fingerprint, settings)
    return jobs.compute(key, partial(train, data, settings), "Training")
