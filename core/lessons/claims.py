"""Claims about a run, and goals, which are claims that the student must make true."""

from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat
from typing import Any, Self

import numpy as np
import pydantic
from pydantic import BaseModel, ConfigDict, model_validator

from ..controls import one_of
from ..errors import InputError
from ..learning.settings import Settings
from ..learning.training import train
from ..phrases import listed, quoted
from ..project.options import View
from ..project.project import Project
from .measures import MEASURES, Subject, Trainer

DATA = "data"
SETTINGS = tuple(Settings().as_dict())


def remembering(trainer: Trainer = train) -> Trainer:
    """For checks that measure the same run, which is then trained once."""
    return cache(trainer)


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


@dataclass(frozen=True)
class Reading:
    """A claim, measured on the work as it stands."""

    text: str
    value: str
    holds: bool


class Claim(Strict):
    measure: str
    text: str = ""  # With one, the claim is measured live and shown beside the stage.
    class_name: str = pydantic.Field("", alias="class")
    panel: int | None = pydantic.Field(None, ge=1)  # On the Compare page, counted from 1.
    settings: dict[str, Any] = {}  # Changes that the lesson asks the student to try.
    view: dict[str, Any] = {}  # The same, for the choices made inside the player.
    at_least: float = -np.inf
    at_most: float = np.inf

    @model_validator(mode="after")
    def _check(self) -> Self:
        one_of(self.measure, MEASURES)
        measure = MEASURES[self.measure]
        if np.isinf(self.at_least) and np.isinf(self.at_most):
            raise ValueError("give at_least, at_most or both")
        if measure.of_class != bool(self.class_name):
            raise ValueError(f"{self.measure} takes {'a' if measure.of_class else 'no'} class")
        if self.text:
            if not measure.live:
                raise ValueError(f"{self.measure} is too slow to be shown or to be a goal")
            for changes, kind in ((self.settings, Settings), (self.view, View)):
                for name in changes:
                    one_of(name, kind().as_dict())
                kind(**changes)
        return self

    def value(self, project: Project, trainer: Trainer = train) -> float:
        """NaN where there is nothing to measure, as on an empty stage."""
        panels = project.panel_settings()
        if self.panel and self.panel > len(panels):
            return np.nan
        settings = panels[self.panel - 1] if self.panel else project.settings
        changed = project.replace(settings=settings.replace(**self.settings))
        changed = changed.with_options("view", **self.view)
        try:
            with np.errstate(over="ignore", invalid="ignore"):
                subject = Subject(changed, trainer, self.class_name)
                return float(MEASURES[self.measure].take(subject))
        except InputError:
            return np.nan

    def read(self, project: Project, trainer: Trainer = train) -> Reading:
        value = self.value(project, trainer)
        holds = self.at_least <= value <= self.at_most
        return Reading(self.text, "–" if np.isnan(value) else self._shown(value, holds), holds)

    def _shown(self, value: float, holds: bool) -> str:
        """With enough digits that a near miss is not rounded to a hit."""
        share = MEASURES[self.measure].share
        for more in range(6):
            # A half rounds up, as in the player.
            rounded = round(value + 1e-12, 3 + more) if share else float(f"{value:.{4 + more}g}")
            if (self.at_least <= rounded <= self.at_most) == holds:
                break
        return f"{rounded:.{1 + more}%}" if share else f"{rounded:,.10g}"


@dataclass(frozen=True)
class Verdict:
    readings: tuple[Reading, ...]
    changed: tuple[str, ...]  # See `Goal.changed`.

    @property
    def met(self) -> bool:
        return not self.changed and all(reading.holds for reading in self.readings)

    @property
    def shortfall(self) -> str:
        """The checks that fail, in words."""
        return listed([f"{quoted(r.text)} is at {r.value}" for r in self.readings if not r.holds])


class Goal(Strict):
    unlocked: list[str] = []  # "data", and names of settings. All else is locked.
    checks: list[Claim] = pydantic.Field(min_length=1)
    solution: str = ""  # A link to work that meets it, to check the goal by. Never shown.

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name in self.unlocked:
            one_of(name, dict.fromkeys((DATA, *SETTINGS)))
        if not all(check.text for check in self.checks):
            raise ValueError("give each check a text, which the student reads")
        return self

    @property
    def locked(self) -> tuple[str, ...]:
        """The settings alone."""
        # The split that a link means depends on its data, so it is as free as the data is.
        free = self.unlocked if self.locks_data else [*self.unlocked, "split"]
        return tuple(name for name in SETTINGS if name not in free)

    @property
    def locks_data(self) -> bool:
        return DATA not in self.unlocked

    def changed(self, start: Project, now: Project) -> tuple[str, ...]:
        """What is locked, and is no longer as the lesson set it."""
        pairs = [(start.settings, now.settings)]
        if self._compares:  # A panel that the student has added answers to the lesson's settings.
            given = chain(_as_set(start), repeat(start.settings))
            measured = max(len(start.compare.panels), *(each.panel or 0 for each in self.checks))
            pairs += zip(given, _as_set(now)[:measured], strict=False)
        changed = [DATA] if self.locks_data and now.data != start.data else []
        changed += [n for n in self.locked if any(getattr(a, n) != getattr(b, n) for a, b in pairs)]
        return tuple(changed)

    def judge(self, start: Project, now: Project, trainer: Trainer = train) -> Verdict:
        if self.locks_data and now.data == start.data:
            now = now.replace(frame=start.frame)  # Areas are shares of the lesson's own stage.
        readings = tuple(check.read(now, trainer) for check in self.checks)
        return Verdict(readings, self.changed(start, now))

    def relocked(self, start: Project, now: Project) -> Project:
        """The student's work, with what is locked put back."""
        now = now.with_options("settings", **{n: getattr(start.settings, n) for n in self.locked})
        if self._compares:
            panels = [
                {name: value for name, value in given.items() if name in self.locked}
                | {name: value for name, value in theirs.items() if name not in self.locked}
                for given, theirs in zip(
                    chain(start.compare.panels, repeat({})), now.compare.panels, strict=False
                )
            ]
            now = now.with_options("compare", panels=panels)
        if not self.locks_data:
            return now
        return now.replace(data=start.data, recipe=start.recipe, frame=start.frame)

    @property
    def _compares(self) -> bool:
        return any(check.panel for check in self.checks)


def _as_set(project: Project) -> list[Settings]:
    """Each panel's settings, without any that only follow from its strategy."""
    return [project.settings.replace(**panel) for panel in project.compare.panels]
