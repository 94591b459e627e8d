"""What earlier releases stored of a tab, brought up to the record of `record.py`.

Each function takes one version to the next. tests/fixtures has real storage of each version.
"""

from contextlib import suppress

from core import Dataset, InputError, Project
from core.data.editing import spare_classes
from core.project import links

from ..scenes.packing import Json
from .actions.presenting import with_place
from .lectures import Place
from .work import Workspace

_NO_CHOICES: list[Json | list[Json]] = [{}, []]


def upgraded(work: Workspace, record: Json) -> tuple[Workspace, Json]:
    """Version 1 also held a lecture's place, which now goes to the workspace's records."""
    if record["version"] == 1:
        if (place := record.get("presenting")) and place["lecture"]:
            reached = Place(place["stop"], place["click"])
            work = with_place(work, place["lecture"]["name"], reached)
        record = _from_version_1(record)
    if record["version"] == 2:
        record = _from_version_2(record)
    return work, record


def _from_version_1(outer: Json) -> Json:
    """Version 1 kept the step, the view and the place in a lecture beside its record."""
    record = outer["record"]
    if record["version"] != 1:
        raise ValueError("The record is from a later release.")
    project = links.from_parameters(record["parameters"])[0]
    with suppress(InputError):
        project = project.replace(step=outer.get("step"))
    for name, value in (outer.get("view") or {}).items():
        with suppress(InputError, TypeError):
            project = project.with_options("view", **{name: value})
    record = record | {"version": 2, "parameters": _parameters(project)}
    if not ("own" in record["now"] or project.lesson or outer.get("presenting")):
        record["now"] = record["now"] | {"name": "From a link"}
    if place := outer.get("presenting"):
        record["enlargement"] = 1
        if outline := place["lecture"]:
            record |= {"lecture": outline["name"], "in_lecture": True}
    return record


def _from_version_2(old: Json) -> Json:
    """Version 2 had one project and one history, and beside them the parts that were set aside."""
    parameters, undo, aside = old["parameters"], old["undo"], old.get("data_aside")
    shown = _document(old, parameters, undo, old["now"], old["redo"])
    shown |= {"panel": old.get("panel", 0), "new_rows": old.get("new_rows")}
    lecture, enlargement = old.get("lecture", ""), old.get("enlargement")
    presented = lecture if old.get("in_lecture") else ""
    tab = {
        "page": "playground",  # The address has it.
        "rewound": False,
        "reading": old.get("reading", ""),
        "presentation": [enlargement, presented] if enlargement else None,
        "last_lecture": lecture,
        "removed_stops": "",
    }
    lesson = parameters.get("lesson", "")
    if not (lesson or aside or old["aside"]):
        return {"version": 3, "mine": shown, "visits": [], "tab": tab}

    own_at, visit_from = _split_of_history(old)
    shown["undo"] = shown["undo"][visit_from:]
    own_data = aside or (undo[own_at] if undo and lesson else old["now"])
    if lesson and not (aside or undo):  # It came in a link, so the user had the first example.
        own_data = {"recipe": {}}
    mine = _document(old, _own_parameters(old), undo[:own_at], own_data, [])
    visit = {
        "kind": "lesson" if lesson else "stop" if lecture else "example",
        "title": lesson,
        "document": shown,
        "borrowed": old.get("borrowed", False),
        "noted": old.get("noted", ""),
    }
    return {"version": 3, "mine": mine, "visits": [visit], "tab": tab}


def _split_of_history(old: Json) -> tuple[int, int]:
    """Where in it the user's own data is, and where the steps of the visit begin."""
    undo, aside = old["undo"], old.get("data_aside")
    # A step is marked where a lesson or a stop took its place.
    if marks := [at for at, step in enumerate(undo) if step.get("left_for_set_up")]:
        of_own_data = [at for at in marks if aside and _same_data(undo[at], aside)]
        return (of_own_data or marks[:1])[-1], marks[-1] + 1
    # Version 1 had no marks. Without a lesson, it set only settings aside.
    if not (undo and old["parameters"].get("lesson")):
        return len(undo), len(undo)
    saved = [at for at, step in enumerate(undo) if step.get("own")]
    own_at = saved[-1] if saved else len(undo) - 1
    return own_at, own_at + 1


def _own_parameters(old: Json) -> dict[str, str]:
    """The project on show, with the sections that were set aside put back."""
    usual = Project().sections()
    sections = {name: usual[name].replace(**values) for name, values in old["aside"].items()}
    project = links.from_parameters(old["parameters"])[0]
    return _parameters(project.replace(lesson="", step=None, **sections))


def _parameters(project: Project) -> dict[str, str]:
    """With no word on the split, which depends on data that the project does not hold yet."""
    return {name: text for name, text in links.to_parameters(project).items() if name != "split"}


def _document(old: Json, parameters: Json, undo: list[Json], now: Json, redo: list[Json]) -> Json:
    in_order = [*undo, now, *reversed(redo)]
    before = [None, *in_order[:-1]]
    steps = [_step(old, *pair) for pair in zip(before, in_order, strict=True)]
    # The step that lies across a change of dataset is the one that holds choices.
    for at in range(1, len(steps)):
        if steps[at]["source"]["made_by"] == "opening":
            steps[at - 1 if at <= len(undo) else at]["choices"] = _NO_CHOICES
    return {
        "parameters": parameters,
        "undo": steps[: len(undo)],
        "now": steps[len(undo)],
        "redo": steps[: len(undo) : -1],
        "panel": 0,
        "unusable": None,
        "new_rows": None,
    }


def _step(old: Json, before: Json | None, step: Json) -> Json:
    own, origin, file = step.get("own"), step.get("origin"), old.get("upload")
    is_edit = before and own and (own, origin) == (before.get("own"), before.get("origin"))
    is_held = origin and file and origin["file"] == file["origin"]["file"]
    if origin:
        origin = origin | {"choice": origin["choice"] | {"version": 1}}
    source = {
        "made_by": "first_edit" if step.get("first_edit") else "edit" if is_edit else "opening",
        "own": own,
        "name": step.get("name", ""),
        "unsaved": bool(step.get("name") and not own),
        "upload": {"name": file["name"], "origin": origin} if file and is_held else None,
    }
    data = {name: step[name] for name in ("recipe", "columns", "points") if name in step}
    return data | {"extent": step.get("frame"), "source": source}


def _same_data(one: Json, other: Json) -> bool:
    return all(one.get(name) == other.get(name) for name in ("recipe", "columns", "points"))


# Actions that were not yet confirmed are stored beside the record. These had other names.
_KINDS = {"take_back": "close_visit", "keep_these": "keep_visit", "change": "settings"}
_LESSON_ACTS = {
    "read": "read_lesson",
    "start": "start_lesson",
    "go_on": "resume_lesson",
    "reopen": "reopen_lesson",
    "close": "close_visit",
    "put_back": "relock",
    "choose": "choose_work",
    "unchoose": "unchoose_work",
    "forget": "start_afresh",
    "student": "name_student",
    "student_id": "name_student",
}
_LECTURE_ACTS = {
    "start": "start_lecture",
    "show": "show_stop",
    "add": "add_stop",
    "title": "title_lecture",
    "edit": "edit_stop",
    "swap": "swap_stops",
    "remove": "remove_stop",
    "put_back": "restore_stop",
    "copy": "copy_lecture",
    "switch": "switch_lecture",
    "delete": "delete_lecture",
    "save": "save_lecture",
}


def upgraded_action(old: Json, data: Dataset) -> Json:
    """One that was stored with a record of version 1 or 2. One of today's is left as it is."""
    kind, act = str(old.get("kind")), str(old.get("act"))
    if kind == "lesson":
        field = "id" if act == "student_id" else "name"
        return old | {"kind": _LESSON_ACTS.get(act, act), "field": field}
    if kind == "lecture":
        return old | {"kind": _LECTURE_ACTS.get(act, act), "removed": 0}
    if kind == "open" and "frame" in old:
        return old | {"extent": old["frame"]}
    if kind == "add_class" and "style" not in old:
        spare = dict(zip(("name", "style"), spare_classes(data)[0], strict=True))
        return old | (old.get("new") or spare)
    if "label" in old:  # A class was named by its place in the list, and now is by its style.
        styles = dict(enumerate(data.styles))
        return old | {"style": styles.get(old["label"], -1), "into": styles.get(old.get("into", 0))}
    return old | {"kind": _KINDS.get(kind, kind)}
