"""What the player asks of the workspace. web/types.js describes these edits."""

from typing import Any

from core import InputError, Project
from core.data import editing
from core.learning.problem import Problem
from core.learning.training import most_steps
from core.project.links import unpack_points
from core.project.project import usable_settings
from core.typed import read_number

from . import lectures
from .workspace import Snapshot, Workspace


def apply_edit(work: Workspace, edit: dict[str, Any]) -> None:
    project = work.project
    data = project.data
    match edit["kind"]:
        case "undo" | "redo":
            work.travel(forward=edit["kind"] == "redo")
        case "fit":
            work.project = project.replace(frame=None)
        case "extend":
            work.change("settings", steps=_further_steps(project))
        case "add":
            data = editing.add_points(data, edit["points"], edit["label"])
        case "erase":
            data = editing.erase(data, edit["path"], edit["radii"])
        case "move":
            data = editing.move_point(data, edit["start"], edit["end"])
        case "clear":
            data = editing.clear(data)
        case "add_class":
            data = editing.add_class(data)
        case "rename":
            data = editing.rename_class(data, edit["label"], edit["name"])
        case "delete_class":
            data = editing.delete_class(data, edit["label"])
        case "merge_class":
            data = editing.merge_class(data, edit["label"], edit["into"])
        case "open":
            work.shelf.wanted = None
            if edit["points"] is None:
                raise InputError("That dataset has been deleted, perhaps in another tab.")
            work.replace_data(
                Snapshot(unpack_points(edit["points"]), None, edit["frame"], edit["id"])
            )
        case "stop":
            lectures.go_to(work, edit["lecture"], edit["stop"], edit["click"], edit["fresh"])
        case "probe":
            place = [read_number(edit[axis], f"The probe's {axis}") for axis in "xy"]
            work.change("view", probe=place)
        case "segment":
            ends = [read_number(text, name) for name, text in edit["ends"]]
            work.change("view", segment=ends)
        case "lessons":
            work.go_to("lessons")
        case "change":
            work.change(edit["section"], **edit["values"])
    if data != project.data:
        work.edit_data(data, frame=project.extent)


def _further_steps(project: Project) -> int:
    """Twice the steps, or as many as the limits allow."""
    settings, _ = usable_settings(project.data, project.settings)
    most = most_steps(Problem(project.data, settings))
    return max(settings.steps, min(max(2 * settings.steps, 10), most))
