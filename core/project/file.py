"""The JSON project file. docs/formats.md describes it."""

import json
import re
from typing import Any, TypeVar

import numpy as np

from ..arrays import Floats, Ints, as_points
from ..data.catalog import Recipe
from ..data.dataset import Dataset, check_shape
from ..data.splits import unstated_split
from ..errors import InputError
from ..limits import MAX_FILE_BYTES, MAX_ROWS
from ..phrases import counted, listed, quoted
from ..validation import Validated
from .migrations import Json, migrated
from .project import Project, saved_values

FORMAT = "boundary-lab-project"
VERSION = 3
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
    lines = (f' "{key}": {json.dumps(value)}' for key, value in content.items())
    raw = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(
            f"This project would take {len(raw) >> 20} MB, and a project file can be at most "
            f"{MAX_FILE_BYTES >> 20} MB. Use fewer columns, or a sample of the rows."
        )
    return raw


def is_project_file(raw: bytes) -> bool:
    return re.search(rb'"format"\s*:\s*"%b"' % FORMAT.encode(), raw) is not None


def load_project(raw: bytes | str) -> Project:
    """Open a project file whole, or raise `InputError`."""
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"A project file can be at most {MAX_FILE_BYTES >> 20} MB.")
    content = bounded_json(raw, _NOT_A_PROJECT)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError("This JSON file is not a Boundary Lab project. Choose one saved here.")
    written_as = content.get("version")
    content = migrated(content, VERSION, _MIGRATIONS, "project")
    try:
        project = Project(
            data=dataset_from_json(content.get("data")),
            recipe=_section(Recipe(), "recipe", content) if content.get("recipe") else None,
            **{name: content[name] for name in PLAIN_FIELDS if name in content},
        )
        if written_as != VERSION:
            project = project.with_options("settings", split=unstated_split(project.data))
        sections = {name: _section(old, name, content) for name, old in project.sections().items()}
    except TooManyPoints:
        raise
    except InputError as error:
        raise InputError(f"This project file is damaged. {error}") from None
    return project.replace(recipe=project.true_recipe(), **sections)


def _from_version_1(content: Json) -> Json:
    """Version 2 only added to it: `view.plane`, which has a default, and more than two columns."""
    return content


def _from_version_2(content: Json) -> Json:
    """Version 3 added categories, gaps, a single column, the label's name and groups to the data.

    It also added the setting `split`, which `load_project` works out once the data is read.
    """
    return content


_MIGRATIONS = {1: _from_version_1, 2: _from_version_2}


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
    """A table's columns are texts, which take far less memory than lists of numbers."""
    coordinates: dict[str, Any] = (
        dict(zip("xy", data.points.T.tolist(), strict=True))
        if data.is_plain_pair
        else {"columns": [_as_text(column) for column in data.points.T]}
    )
    return {
        "axis_names": data.axis_names,
        "class_names": data.class_names,
        **coordinates,
        "labels": data.labels.tolist(),
        **({"styles": data.styles} if data.is_restyled else {}),
        **({"categories": data.categories} if data.has_categories else {}),
        **({"label_name": data.label_name} if data.label_name else {}),
        **({} if data.groups is None else {"groups": _as_text(data.groups.astype(float))}),
        **({"group_name": data.group_name} if data.group_name else {}),
    }


def dataset_from_json(content: Any) -> Dataset:
    if not isinstance(content, dict):
        raise InputError("Its “data”, which should hold the points, is missing.")
    as_texts = "columns" in content
    for key in (*(["columns"] if as_texts else "xy"), "labels", "class_names", "axis_names"):
        values = content.get(key)
        if not isinstance(values, list | str) or {list, dict} & set(map(type, values)):
            raise InputError(f"Its data has no plain list named “{key}”.")
    for key in ("label_name", "groups", "group_name"):
        if not isinstance(content.get(key, ""), str):
            raise InputError(f"Its “{key}” should be a text.")
    labels = content["labels"]
    return Dataset(
        _from_texts(content["columns"], len(labels)) if as_texts else _pairs(content),
        labels,
        content["class_names"],
        content["axis_names"],
        content.get("styles"),
        content.get("categories"),
        content.get("label_name", ""),
        _groups(content["groups"], len(labels)) if "groups" in content else None,
        content.get("group_name", ""),
    )


def _groups(text: str, rows: int) -> Ints:
    try:
        return np.array(text.split(maxsplit=rows), dtype=np.int64).reshape(rows)
    except (ValueError, OverflowError):
        raise InputError(
            f"Its “groups” should be a text of {counted(rows, 'whole number')}, one for each "
            "label, with spaces between them."
        ) from None


def _pairs(content: dict[str, Any]) -> Floats:
    if len(content["x"]) != len(content["y"]):
        raise InputError("Its “x” and “y” must list the same number of coordinates.")
    if len(content["x"]) > MAX_ROWS:
        raise TooManyPoints(_TOO_LARGE)
    return as_points(list(zip(content["x"], content["y"], strict=True)))


def _as_text(column: Floats) -> str:
    """Exact, and with no ".0" after whole numbers. A gap is "nan".

    >>> _as_text(np.array([0.0, 16.0, 0.1, 1e-7, 0.0]))
    '0 16 0.1 1e-07 0'
    """
    values, places = np.unique(column, return_inverse=True)
    words = np.array([repr(value).removesuffix(".0") for value in values.tolist()], dtype=object)
    return " ".join(words[places].tolist())


def _from_texts(columns: list[Any], rows: int) -> Floats:
    try:
        check_shape(rows, len(columns))
    except InputError as error:
        raise TooManyPoints(str(error)) from None
    points = np.empty((rows, len(columns)))
    for index, text in enumerate(columns):
        try:
            # One split more than is due shows a column that is too long, without reading it all.
            points[:, index] = np.array(text.split(maxsplit=rows), dtype=float).reshape(rows)
        except (AttributeError, ValueError):
            raise InputError(
                f"Column {index + 1} of its data should be a text of {counted(rows, 'number')}, "
                "one for each label, with spaces between them."
            ) from None
    return points
