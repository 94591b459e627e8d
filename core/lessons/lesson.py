"""Lessons are TOML files: a question, a link to the live set-up, and claims about that run."""

import os
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..analysis import predictions
from ..analysis.probe import probe
from ..errors import InputError
from ..learning.run import Run
from ..learning.strategies import columns_against
from ..learning.training import train
from ..overfitting.cross_validation import cross_validate
from ..overfitting.setup import prepare
from ..overfitting.sweeps import converged_run
from ..project.extent import fitted_extent, grid
from ..project.links import from_parameters
from ..project.project import PAGES, Project
from ..validation import one_of

LESSON_FOLDER = Path(__file__).parents[2] / "lessons"


def _scores_over_the_stage(run: Run) -> np.ndarray:
    return run.weights[-1] @ run.problem.features(grid(fitted_extent(run.data.points), 200, 200))


def _area(run: Run, claims: Literal["none", "several"]) -> float:
    count = (_scores_over_the_stage(run) > 0).sum(axis=0)
    return float((count == 0 if claims == "none" else count > 1).mean())


def _tied_area(run: Run) -> float:
    against = columns_against(run.problem.code, _scores_over_the_stage(run))
    return float(((against == against.min(axis=0)).sum(axis=0) > 1).mean())


def _worst_class(run: Run) -> float:
    return float(np.nanmin(predictions.confusion(run, run.problem.training_rows)[1][-1]))


def _probability(run: Run, project: Project) -> float:
    return float(probe(run, project.view.probe or (0, 0)).columns["Probability"][-1].max())


def _converged(run: Run, degree: int, l2: float) -> Run:
    return converged_run(prepare(run.data, run.settings).problem(degree, l2)).run


def _swept(run: Run, project: Project) -> Run:
    return _converged(run, run.settings.degree, project.overfitting.l2)


def _cross_validated(run: Run, project: Project) -> Run:
    winner = cross_validate(run.data, run.settings, project.overfitting.folds).winner
    return _converged(run, *winner)


def _held_out_accuracy(run: Run) -> float:
    return np.nan if run.validation_accuracy is None else run.validation_accuracy[-1]


# What a claim can measure, at the last step. docs/extending.md describes each.
MEASURES: dict[str, Callable[[Run, Project], float]] = {
    "accuracy": lambda run, _: run.accuracy[-1],
    "validation_accuracy": lambda run, _: _held_out_accuracy(run),
    "worst_class_accuracy": lambda run, _: _worst_class(run),
    "loss": lambda run, _: run.loss[-1],
    "loss_growth": lambda run, _: run.loss[-1] / run.loss[0],
    "updates": lambda run, _: np.diff(run.weights, axis=0).any(axis=(1, 2)).sum(),
    "unclaimed_area": lambda run, _: _area(run, "none"),
    "contested_area": lambda run, _: _area(run, "several"),
    "tied_area": lambda run, _: _tied_area(run),
    "top_probability": _probability,
    "converged_error": lambda run, project: 1 - _swept(run, project).accuracy[-1],
    "converged_validation_error": lambda run, project: 1 - _held_out_accuracy(_swept(run, project)),
    "cross_validated_error": lambda run, project: (
        1 - _held_out_accuracy(_cross_validated(run, project))
    ),
}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Claim(_Strict):
    measure: str
    panel: int | None = Field(None, ge=1)  # On the Compare page, counted from 1.
    settings: dict[str, Any] = {}  # Changes that the lesson asks the student to try.
    at_least: float = -np.inf
    at_most: float = np.inf

    @model_validator(mode="after")
    def _check(self) -> Self:
        one_of(self.measure, MEASURES)
        if np.isinf(self.at_least) and np.isinf(self.at_most):
            raise ValueError("give at_least, at_most or both")
        return self

    def value(self, project: Project) -> float:
        settings = project.panel_settings()[self.panel - 1] if self.panel else project.settings
        return float(
            MEASURES[self.measure](train(project.data, settings.replace(**self.settings)), project)
        )


class Lesson(_Strict):
    name: str  # The file's, without ".toml".
    title: str
    question: str
    choices: list[str] = Field(min_length=2)
    answer: int = Field(ge=1)  # Counted from 1.
    link: str
    task: str
    explanation: str
    claims: list[Claim] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.answer > len(self.choices):
            raise ValueError("answer must be the number of one of the choices")
        self.project()
        return self

    def project(self) -> Project:
        """The set-up that the lesson opens. The link's host, if it has one, plays no part."""
        address = urlsplit(self.link)
        project, notices = from_parameters(dict(parse_qsl(address.query)))
        if notices:
            raise InputError(" ".join(notices))
        page = address.path.rpartition("/")[2]
        return project.replace(page=page if page in PAGES else "playground", lesson=self.name)


def load_lessons() -> tuple[list[Lesson], list[str]]:
    """The built-in lessons, then those in $BOUNDARY_LAB_LESSONS; and why any file was left out."""
    folders = [LESSON_FOLDER, *map(Path, filter(None, [os.environ.get("BOUNDARY_LAB_LESSONS")]))]
    lessons, faults = {}, []
    for path in (path for folder in folders for path in sorted(folder.glob("*.toml"))):
        try:
            content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            lessons[path.stem] = Lesson.model_validate({**content, "name": path.stem})
        except ValidationError as error:
            first = error.errors()[0]
            where = " ".join(map(str, first["loc"]))
            faults.append(f"{path.name} was left out. {where}: {first['msg']}".replace(". :", "."))
        except (OSError, ValueError) as error:
            faults.append(f"{path.name} was left out. It is not valid TOML in UTF-8: {error}")
    return list(lessons.values()), faults
