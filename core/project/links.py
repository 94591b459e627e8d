"""A project as URL parameters, and back. docs/formats.md lists them.

One table, `_parameters`, drives both directions. Values at their default are left out. The default
of `split` alone depends on the data, so that links from before that setting keep their meaning.
"""

import base64
import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ..data.catalog import Recipe
from ..data.dataset import Dataset
from ..data.splits import unstated_split
from ..errors import InputError
from ..learning.settings import SCOPES
from ..limits import MAX_FILE_BYTES
from ..phrases import quoted
from .file import TooManyPoints, bounded_json, dataset_from_json, dataset_to_json
from .project import PAGES, Project, saved_values

_CUT_SHORT = "The link may have been cut short: ask for it again, or for the project file."
# With a user's own data, these tell what is in it: the points, and places in their units.
PRIVATE = ("frame", "view.probe", "view.segment", "view.hand", "points")

# A setting's name is its parameter, so it cannot be one that an address uses for something else.
_RESERVED = {"data", "columns", "points", "kept", "page", "step", "frame", "lesson"}
if taken := sorted(_RESERVED & set(SCOPES)):
    raise TypeError(f"Settings.{taken[0]} needs another name, because links already use that one.")


@cache
def _defaults() -> Project:
    return Project()


@cache
def _default_values() -> dict[str, Any]:
    return {key: value for key, _, _, value in _parameters(_defaults())}


@cache
def opening_project() -> Project:
    """What the bare address starts with. Unlike the defaults it may change: links spell it out."""
    project = _defaults().with_options("settings", optimizer="automatic")
    return project.with_options("view", log_steps=True)


def is_bare(parameters: Mapping[str, str]) -> bool:
    """Whether an address says nothing of the work."""
    known = {"points", "kept", "columns", *_default_values()}
    return known.isdisjoint(parameters)


def _parameters(project: Project) -> Iterator[tuple[str, str | None, str, Any]]:
    """(parameter, section, field, value) for everything but the page and the points."""
    if project.recipe:
        for name, value in project.recipe.as_dict().items():
            yield "data" if name == "name" else f"data.{name}", "recipe", name, value
    for section, options in project.sections().items():
        for name, value in saved_values(options).items():
            yield name if section == "settings" else f"{section}.{name}", section, name, value
    for name in ("step", "frame", "lesson"):
        yield name, None, name, getattr(project, name)


def to_parameters(project: Project) -> dict[str, str]:
    """All but the points of data that has no recipe, which go in "points": see `pack_points`."""
    defaults = _default_values() | {"split": unstated_split(project.data)}
    changed = {key: value for key, _, _, value in _parameters(project) if value != defaults[key]}
    if project.columns:
        changed["columns"] = project.columns
    return {
        key: value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
        for key, value in changed.items()
    }


def from_parameters(parameters: Mapping[str, str]) -> tuple[Project, list[str]]:
    """The project, with a default in place of each bad value, and a notice for each of those."""
    project, notices = _as_stated(parameters)
    return with_split_of(parameters, project), notices


def with_split_of(parameters: Mapping[str, str], project: Project) -> Project:
    """The project with the split that the parameters mean for its data, which they may not hold."""
    if "split" in parameters:
        return project
    return project.with_options("settings", split=unstated_split(project.data))


def _as_stated(parameters: Mapping[str, str]) -> tuple[Project, list[str]]:
    project, notices = _defaults(), []
    for key, section, name, default in _parameters(_defaults()):
        if key not in parameters:
            continue
        try:
            text = parameters[key]
            change = {name: text if isinstance(default, str) else _json_or_text(text)}
            project = (
                project.with_options(section, **change) if section else project.replace(**change)
            )
        except InputError as error:
            notices.append(f"The link's “{key}” was left at its default. {error}")
    if "points" in parameters:
        try:
            return project.replace(data=unpack_points(parameters["points"]), recipe=None), notices
        except InputError as error:
            project = project.replace(frame=None)
            fault = "cannot be used" if isinstance(error, TooManyPoints) else "are damaged"
            notices.append(f"The points in this link {fault}, so an example is shown. {error}")
    recipe = project.recipe or Recipe()
    try:
        data = recipe.make(_json_or_text(parameters.get("columns", "null")))
    except InputError as error:
        data = recipe.make()
        notices.append(f"The link's “columns” was left at its default. {error}")
    return project.replace(data=data), notices


def split_link(link: str) -> tuple[str, dict[str, str]]:
    """What comes before a link's parameters, and those, whether they follow the "?" or the "#".

    >>> split_link("/compare?degree=2&kept=0a1b#points=eJy")
    ('/compare', {'degree': '2', 'points': 'eJy'})
    """
    address, _, fragment = link.partition("#")
    path, _, query = address.partition("?")
    parameters, private = dict(parse_qsl(query)), dict(parse_qsl(fragment))
    if "points" in private:
        parameters.pop("kept", None)  # It only names them.
    return path, parameters | private


def page_named(path: str, parameters: Mapping[str, str]) -> str:
    """The app's pages have paths. Any host, the static site too, reads the parameter "page"."""
    last = path.rpartition("/")[2]
    return last if last in PAGES else parameters.get("page", last)


def from_link(link: str) -> Project:
    """What a whole link opens, or `InputError` if any of it is bad. Its host plays no part."""
    path, parameters = split_link(link)
    page = page_named(path, parameters)
    if "kept" in parameters:
        raise InputError(
            "This link is not whole: part of its work stayed in the browser that made it. "
            "Copy the link under Share, or use a project file."
        )
    if "?" not in link and "/" not in path and page not in ("", *PAGES):
        raise InputError(
            f"{quoted(link)} is not a link. Copy one from Share, or use a project file."
        )
    project, notices = from_parameters(parameters)
    if notices:
        raise InputError(" ".join(notices))
    return project.replace(page=page if page in PAGES else "playground")


def to_link(project: Project) -> str:
    """The page and everything on it, to keep in a file. A link to follow is a `shared_link`."""
    points = {} if project.recipe else {"points": pack_points(project.data)}
    return f"{project.page}?{encode(to_parameters(project) | points)}"


def shared_link(project: Project, pack: Callable[[Dataset], str] | None = None) -> str:
    """What to put after the address of any host, so that it opens the project.

    A user's own data comes after the "#", which a browser sends to no server. Before that, "kept"
    names the data, so a link that has lost its end says so. `pack` stands in for `pack_points`.

    >>> shared_link(Project(page="compare", step=3))
    '?page=compare&step=3'
    """
    parameters = spelled_out(project)
    if project.page != "playground":
        parameters = {"page": project.page} | parameters
    if project.recipe:
        return f"?{encode(parameters)}"
    parameters |= {"kept": project.data.fingerprint, "points": (pack or pack_points)(project.data)}
    private = {name: parameters.pop(name) for name in PRIVATE if name in parameters}
    return f"?{encode(parameters)}#{encode(private)}"


def spelled_out(project: Project) -> dict[str, str]:
    """`to_parameters`, but never none or a lesson's name alone, which mean something else."""
    parameters = to_parameters(project)
    if project.recipe and set(parameters) <= {"lesson"}:
        parameters["optimizer"] = project.settings.optimizer
    return parameters


def encode(parameters: Mapping[str, str]) -> str:
    return urlencode(parameters, safe=",:")


def _json_or_text(text: str) -> Any:
    """What is not JSON goes on as text, so that its field can say what it wanted instead."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def pack_points(data: Dataset) -> str:
    """The project file's "data" object, deflated, in URL-safe base 64."""
    text = json.dumps(dataset_to_json(data), separators=(",", ":"))
    effort = 6 if len(text) < 1e6 else 1  # Only a short text can fit in an address.
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), effort)).decode().rstrip("=")


def unpack_points(text: str) -> Dataset:
    raw, whole = _inflate(text, MAX_FILE_BYTES)
    if len(raw) > MAX_FILE_BYTES:
        raise TooManyPoints(f"They take more than {MAX_FILE_BYTES >> 20} MB, which is the limit.")
    content = bounded_json(raw, _CUT_SHORT)
    if not whole:
        raise InputError(_CUT_SHORT)
    return dataset_from_json(content)


def points_fit(links: Iterable[str], most_bytes: int) -> bool:
    """Whether the points in these links unpack to at most so many bytes in all.

    A short link can hold a thousand times its length. This tells in a small part of the time that
    opening it would take. Damaged points count as none, since opening them says what is wrong.
    """
    room = most_bytes
    for link in links:
        with suppress(InputError):
            raw, _ = _inflate(split_link(link)[1].get("points", ""), room)
            room -= len(raw)
        if room < 0:
            return False
    return True


def _inflate(text: str, most_bytes: int) -> tuple[bytes, bool]:
    """The bytes, up to one more than the most, and whether they came to their end."""
    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(base64.urlsafe_b64decode(text + "=="), most_bytes + 1)
    except (ValueError, zlib.error):
        raise InputError(_CUT_SHORT) from None
    return raw, inflater.eof
