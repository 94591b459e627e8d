"""A student's work on a lesson, as a link to keep and as a digest to compare."""

import hashlib
import json
from urllib.parse import urlencode

from ..data.dataset import Dataset
from ..errors import InputError
from ..project.links import from_link, split_link, to_link, to_parameters, with_split_of
from ..project.project import Project


class OtherData(InputError):
    """The link names data that is not the lesson's."""


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def short_link(project: Project) -> str:
    """With the points named by their fingerprint, in place of the points themselves."""
    return f"{project.page}?{urlencode(_parameters(project), safe=',:')}"


def work_link(project: Project, start: Project) -> str:
    """The lesson's own points are left out, so that work on a table of any size can be kept."""
    return short_link(project) if project.data == start.data else to_link(project)


def open_work(link: str, data: Dataset) -> Project:
    """What a link opens, or `InputError`. It may name `data` in place of holding its points."""
    page, parameters = split_link(link)
    if "kept" not in parameters:
        return from_link(link)
    if parameters.pop("kept") != data.fingerprint:
        raise OtherData("The link is not whole, and the points that it names are not the lesson's.")
    parameters.pop("points", None)
    project = from_link(f"{page}?{urlencode(parameters)}").replace(data=data, recipe=None)
    return with_split_of(parameters, project)


def work_digest(project: Project) -> str:
    """Of what decides the runs, and any weights set by hand; not of how they are looked at."""
    deciding = {"kept", "data", "columns", "compare.panels", "view.hand", "view.scale"}
    deciding |= set(project.settings.as_dict())
    parameters = _parameters(project).items()
    return digest({k: v for k, v in parameters if k in deciding or k.startswith("data.")})


def _parameters(project: Project) -> dict[str, str]:
    return to_parameters(project) | ({} if project.recipe else {"kept": project.data.fingerprint})
