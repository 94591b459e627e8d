"""The work as the query of an address, and back."""

import hashlib
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode
from weakref import WeakKeyDictionary

from core import Dataset, Project
from core.limits import MAX_LINK_LENGTH
from core.project import links
from core.project.project import PAGES, Page

_RESERVED = 60  # Characters, for the step, the page and the digest.
_packed: WeakKeyDictionary[Dataset, str] = WeakKeyDictionary()


def packed(data: Dataset) -> str:
    """A dataset's text in a link, which is also how the browser stores it. It is made once."""
    if (text := _packed.get(data)) is None:
        text = _packed[data] = links.pack_points(data)
    return text


def page_of(address: str, has_paths: bool) -> Page:
    """The app names it in the path. The site names it in `page`, or by a lesson's name alone."""
    path, _, query = address.partition("?")
    parameters = {name: value for name, value in parse_qsl(query) if not name.startswith("embed")}
    named = parameters.get("page", "lessons" if list(parameters) == ["lesson"] else "")
    named = path.rpartition("/")[2] if has_paths else named
    return next((page for page in PAGES if page == named), "playground")


def link_query(project: Project, address: str) -> tuple[str, bool]:
    """What follows `address`, but for the step, which the browser adds; and whether it is whole."""
    parameters, overflow = _fitted(project, address)
    return _encode(parameters), not overflow


def left_out(project: Project, address: str) -> dict[str, str]:
    """What a record or a link of this project may only name, as `open_link` looks for it."""
    overflow = _encode(_fitted(project, address)[1])
    points = {} if project.recipe else {project.data.fingerprint: packed(project.data)}
    return {_digest(overflow): overflow, **points}


def _fitted(project: Project, address: str) -> tuple[dict[str, str], dict[str, str]]:
    """The parameters that fit in a link, and those that do not."""
    parameters, overflow = links.to_parameters(project.replace(step=None)), {}
    if project.recipe is None:
        parameters["points"] = packed(project.data)
    if set(parameters) <= {"lesson"}:  # Those two addresses mean something else.
        parameters["optimizer"] = project.settings.optimizer
    most = MAX_LINK_LENGTH - len(address) - _RESERVED
    # Encoding only lengthens text, so text that is too long already need not be encoded to tell.
    while sum(map(len, parameters.values())) > most or len(_encode(parameters)) > most:
        longest = max(parameters, key=lambda name: len(parameters[name]))
        overflow[longest] = parameters.pop(longest)
    if "points" in overflow:
        overflow["points"] = project.data.fingerprint
    if overflow:
        only_points = list(overflow) == ["points"]
        parameters["kept"] = overflow["points"] if only_points else _digest(_encode(overflow))
    return parameters, overflow


def open_link(parameters: dict[str, str], found: Mapping[str, str]) -> tuple[Project, list[str]]:
    """`found` is what the browser has, by its digest, of the parts that a link only names."""
    notices = []
    if digest := parameters.get("kept"):
        text = found.get(digest, "")
        if _digest(text) == digest:
            parameters.update((name, found.get(value, value)) for name, value in parse_qsl(text))
        elif text and "=" not in text:
            parameters["points"] = text
        else:
            parameters.pop("frame", None)
            notices.append(
                "Part of this work, usually its points, was too large for a link and stayed in "
                "the browser where it was made. Ask for the project file to see all of it."
            )
    project, damage = links.from_parameters(parameters)
    return project, notices + damage


def _encode(parameters: dict[str, str]) -> str:
    return urlencode(parameters, safe=",:")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
