"""Lessons are TOML files: a question, a link to the live set-up, and claims about that run."""

import os
import tomllib
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..controls import one_of
from ..errors import InputError
from ..project.links import from_parameters
from ..project.project import PAGES, Project
from .measures import MEASURES

LESSON_FOLDER = Path(__file__).parents[2] / "lessons"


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
        changed = project.replace(settings=settings.replace(**self.settings))
        return float(MEASURES[self.measure](changed))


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
