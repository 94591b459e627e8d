"""The work as the query of an address, and back."""

import hashlib
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from core import Project
from core.limits import MAX_LINK_LENGTH
from core.project import links

from .. import record

_ROOM_FOR_STEP_AND_DIGEST = 60


def link_query(project: Project, address: str) -> tuple[str, bool]:
    """What follows `address`, but for the step, which the browser adds; and whether it is whole."""
    parameters, overflow = links.to_parameters(project.replace(step=None)), {}
    if project.recipe is None:
        parameters["points"] = record.packed(project.data)
    if not parameters:  # The bare address starts with other settings than the defaults.
        parameters["optimizer"] = project.settings.optimizer
    room = MAX_LINK_LENGTH - len(address) - _ROOM_FOR_STEP_AND_DIGEST
    # Encoding only lengthens text, so text that is too long already need not be encoded to tell.
    while sum(map(len, parameters.values())) > room or len(_encode(parameters)) > room:
        longest = max(parameters, key=lambda name: len(parameters[name]))
        overflow[longest] = parameters.pop(longest)
    if "points" in overflow:
        overflow["points"] = project.data.fingerprint
    if overflow:
        only_points = list(overflow) == ["points"]
        parameters["kept"] = overflow["points"] if only_points else _digest(_encode(overflow))
    return _encode(parameters), not overflow


def open_link(parameters: dict[str, str], found: Mapping[str, str]) -> tuple[Project, list[str]]:
    """`found` is what the browser has, by its digest, of the parts that a link only names."""
    if links.is_bare(parameters):
        return links.opening_project(), []
    notices = []
    if digest := parameters.get("kept"):
        text = found.get(digest, "")
        if _digest(text) == digest:
            parameters.update(parse_qsl(text))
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
