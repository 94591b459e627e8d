"""The JSON project file. docs/formats.md describes it."""

import json
import re
from typing import Any, TypeVar

from ..data.catalog import Recipe
from ..data.dataset import Dataset
from ..errors import InputError
from ..limits import MAX_FILE_BYTES, MAX_ROWS
from ..phrases import listed, quoted
from ..validation import Validated
from .project import Project, saved_values

FORMAT = "boundary-lab-project"
VERSION = 1
PLAIN_FIELDS = ("page", "step", "frame", "lesson")
_MOST_VALUES = 3 * MAX_ROWS + 300_000  # Each point's x, y and label, and any starting weights.
_NOT_A_PROJECT = (
    "This is not a project file, or it is cut short. Choose one that was saved with "
    "“Project file”. A table of points opens on the Data page."
)
_TOO_LARGE = (
    f"There are more than {MAX_ROWS:,} points here, which is the limit. "
    "Open them as a table instead, where you can take a sample."
)

Section = TypeVar("Section", bound=Validated)


class TooManyPoints(InputError):
    """Refused for its size alone, before anything was built."""


def dump_project(project: Project) -> bytes:
    """The project file, with one top-level key a line."""
    recipe = project.true_recipe()
    content: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        **{name: getattr(project, name) for name in PLAIN_FIELDS},
        **{name: saved_values(section) for name, section in project.sections().items()},
        "recipe": recipe and recipe.as_dict(),
        "data": dataset_to_json(project.data),
    }
    del content["view"]["plane"]
    lines = (f' "{key}": {json.dumps(value)}' for key, value in content.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def is_project_file(raw: bytes) -> bool:
    return re.search(rb'"format"\s*:\s*"%b"' % FORMAT.encode(), raw) is not None


def load_project(raw: bytes | str) -> Project:
    """Open a project file whole, or raise `InputError`."""
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"A project file can be at most {MAX_FILE_BYTES >> 20} MB.")
    content = bounded_json(raw, _NOT_A_PROJECT)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError("This JSON file is not a Boundary Lab project. Choose one saved here.")
    if content.get("version") != VERSION:
        raise InputError(
            f"This project has format version {content.get('version')!r:.20}, and this release "
            f"reads version {VERSION}. Update Boundary Lab to open it."
        )
    try:
        project = Project(
            data=dataset_from_json(content.get("data")),
            recipe=_section(Recipe(), "recipe", content) if content.get("recipe") else None,
            **{name: content[name] for name in PLAIN_FIELDS if name in content},
        )
        sections = {name: _section(old, name, content) for name, old in project.sections().items()}
    except TooManyPoints:
        raise
    except InputError as error:
        raise InputError(f"This project file is damaged. {error}") from None
    return project.replace(recipe=project.true_recipe(), **sections)


def _section(defaults: Section, name: str, content: dict[str, Any]) -> Section:
    values = content.get(name, {})
    if not isinstance(values, dict):
        raise InputError(f"Its “{name}” should be a set of names and values.")
    if unknown := [quoted(key) for key in values if key not in defaults.as_dict()]:
        raise InputError(f"Its “{name}” holds {listed(unknown)}, which this release does not know.")
    return defaults.replace(**values)


def bounded_json(raw: bytes | str, if_unreadable: str) -> Any:
    """Values are counted first, since each takes many times its text's room once it is read."""
    if (raw.count(",") if isinstance(raw, str) else raw.count(b",")) > _MOST_VALUES:
        raise TooManyPoints(_TOO_LARGE)
    try:
        return json.loads(raw)
    except (ValueError, RecursionError):
        raise InputError(if_unreadable) from None


def dataset_to_json(data: Dataset) -> dict[str, Any]:
    return {
        "axis_names": data.axis_names,
        "class_names": data.class_names,
        "x": data.points[:, 0].tolist(),
        "y": data.points[:, 1].tolist(),
        "labels": data.labels.tolist(),
        **({"styles": data.styles} if data.is_restyled else {}),
    }


def dataset_from_json(content: Any) -> Dataset:
    if not isinstance(content, dict):
        raise InputError("Its “data”, which should hold the points, is missing.")
    for key in ("x", "y", "labels", "class_names", "axis_names"):
        values = content.get(key)
        if not isinstance(values, list | str) or any(isinstance(v, list | dict) for v in values):
            raise InputError(f"Its data has no plain list named “{key}”.")
    if len(content["x"]) != len(content["y"]):
        raise InputError("Its “x” and “y” must list the same number of coordinates.")
    if len(content["x"]) > MAX_ROWS:
        raise TooManyPoints(_TOO_LARGE)
    points = list(zip(content["x"], content["y"], strict=True))
    names = content["class_names"], content["axis_names"]
    return Dataset(points, content["labels"], *names, content.get("styles"))
