"""What each of the shell's actions does to the workspace."""

import base64

from core import InputError, Project
from core.learning.problem import Problem
from core.learning.training import most_steps
from core.project.links import unpack_points
from core.project.project import usable_settings
from core.typed import read_number

from ..scenes.packing import Json
from . import columns, controls, importing, lectures
from .aside import Aside
from .edits import edited
from .lessons.course import Course
from .snapshot import Snapshot
from .work import Workspace


def apply(work: Workspace, action: Json) -> None:
    """Raises `InputError` to refuse it, and `Pending` if it must be sent again."""
    importing.hold_files(work)  # Any wait for them comes now, before something has changed.
    project = work.project
    match action["kind"]:
        case "seek":
            work.project = project.replace(step=action["step"])
        case "view":
            work.change("view", **action["values"])
        case "control":
            controls.find(work, action["name"]).set(action["value"])
        case "change":
            work.change(action["section"], **action["values"])
        case "extend":
            work.change("settings", steps=_further_steps(project))
        case "probe":
            place = [read_number(action[axis], f"The probe's {axis}") for axis in "xy"]
            work.change("view", probe=place)
        case "pick":
            number = read_number(action["number"], "The point's number", whole=True)
            if number not in range(1, len(project.data) + 1):
                raise InputError(f"The points are numbered from 1 to {len(project.data):,}.")
            work.change("view", point=int(number) - 1, probe=None)
        case "columns":
            columns.use(work, action["columns"])
        case "segment":
            work.change("view", segment=[read_number(text, name) for name, text in action["ends"]])
        case "undo" | "redo":
            work.undo_or_redo(redo=action["kind"] == "redo")
        case "fit":
            work.project = project.replace(frame=None)
        case "page":
            work.navigate(action["page"])
        case "open":
            data = unpack_points(action["points"])
            importing.reopen(work, Snapshot(data, None, action["frame"], action["id"]))
        case "file_part":
            importing.receive_part(work, action["at"], base64.b64decode(action["bytes"]))
        case "file":
            importing.open_file(work, action["name"], action["size"], action.get("classify", False))
        case "take_back":
            Course(work).keep_open_work()
            work.take_back()
        case "keep_these":
            work.aside = Aside()
        case "lesson":
            Course(work).act(action["act"], action["lesson"], action["text"])
        case "lecture":
            lectures.act(work, action["act"], action.get("lecture", lectures.MINE), action)
        case "present":
            work.enlargement = min(max(float(action["enlargement"]), 0), 3)
            work.in_lecture &= work.enlargement > 0
        case "stored":
            work.records.update(action["records"])
            work.datasets.update(action["datasets"])
            work.snapshot = work.snapshot
        case _:
            work.edit_data(edited(project.data, action), frame=project.extent)


def _further_steps(project: Project) -> int:
    """Twice the steps, or as many as the limits allow."""
    settings, _ = usable_settings(project.data, project.settings)
    most = most_steps(Problem(project.data, settings))
    if most <= settings.steps:
        raise InputError("This run already has as many steps as the limits allow.")
    return min(max(2 * settings.steps, 10), most)
