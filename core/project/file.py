"""The JSON project file. docs/formats.md describes it."""

import json
from typing import Any

from ..data.catalog import Recipe
from ..data.dataset import Dataset
from ..errors import InputError
from ..limits import MAX_FILE_BYTES
from .project import Project, saved_values

FORMAT = "boundary-lab-project"
VERSION = 1
PLAIN_FIELDS = ("page", "step", "frame", "lesson")


def dump_project(project: Project) -> bytes:
    """The project file, with one top-level key a line."""
    recipe = project.true_recipe()
    content = {
        "format": FORMAT,
        "version": VERSION,
        **{name: getattr(project, name) for name in PLAIN_FIELDS},
        **{name: saved_values(section) for name, section in project.sections().items()},
        "recipe": recipe and recipe.as_dict(),
        "data": dataset_to_json(project.data),
    }
    lines = (f' "{key}": {json.dumps(value)}' for key, value in content.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def load_project(raw: bytes | str) -> Project:
    """Open a project file whole, or raise `InputError`."""
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"A project file can be at most {MAX_FILE_BYTES >> 20} MB.")
    try:
        content = json.loads(raw)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"This is not a project file, or it is cut short: it is not valid JSON ({error}). "
            "To open a table of points, use the Data page."
        ) from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError("This JSON file is not a Boundary Lab project. Choose one saved here.")
    if content.get("version") != VERSION:
        raise InputError(
            f"This project has format version {content.get('version')!r:.20}, and this release "
            f"reads version {VERSION}. Update Boundary Lab to open it."
        )
    try:
        project = Project(
            data=dataset_from_json(content["data"]),
            recipe=Recipe(**content["recipe"]) if content.get("recipe") else None,
            **{name: content[name] for name in PLAIN_FIELDS if name in content},
        )
        for name in project.sections():
            project = project.with_options(name, **content.get(name, {}))
    except KeyError as error:
        raise InputError(f"This project file is damaged: it has no {error}.") from None
    except (TypeError, ValueError) as error:
        raise InputError(f"This project file is damaged: {error}") from None
    return project.replace(recipe=project.true_recipe())


def dataset_to_json(data: Dataset) -> dict[str, Any]:
    return {
        "axis_names": data.axis_names,
        "class_names": data.class_names,
        "x": data.points[:, 0].tolist(),
        "y": data.points[:, 1].tolist(),
        "labels": data.labels.tolist(),
    }


def dataset_from_json(content: dict[str, Any]) -> Dataset:
    """Raises KeyError, TypeError or ValueError if the content has another shape."""
    if len(content["x"]) != len(content["y"]):
        raise InputError("x and y must list the same number of coordinates.")
    points = list(zip(content["x"], content["y"], strict=True))
    return Dataset(points, content["labels"], content["class_names"], content["axis_names"])
