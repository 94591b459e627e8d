"""The tab's work as plain data, for the browser to keep and hand back. See docs/formats.md.

The record is small, and names the large parts by their fingerprints. Each of those, an attachment,
is sent and stored only once.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Annotated, Any, Literal

from pydantic import Field

from core import InputError, Project, Recipe
from core.project import links
from core.project.extent import Extent
from core.validation import Validated

from ..scenes.packing import Json
from . import lectures
from .address import packed
from .aside import Aside
from .snapshot import Snapshot
from .upload import File, Upload
from .work import Workspace, can_be_kept

VERSION = 2
_PLAIN = {
    "panel": int | None,
    "reading": str,
    "borrowed": bool,
    "noted": str,
    "lecture": str,
    "in_lecture": bool,
    "rewound": bool,
}


@dataclass(frozen=True)
class _Details(Validated):
    """Checks what a record says of a `Snapshot`, besides its data."""

    frame: Extent | None = None
    own: str | None = None
    origin: (
        Annotated[dict[Literal["file", "reading", "choice"], Any], Field(min_length=3)] | None
    ) = None
    name: str = ""
    first_edit: bool = False
    left_for_set_up: bool = False


def parts(work: Workspace) -> Json:
    """The record and its attachments, the most needed first, as parts of the state."""
    upload, rows, aside = work.upload, work.new_rows, work.aside.data
    project = work.project
    if work.host.outlives_tab:  # Only the way back to the last drawing is worth keeping.
        return {"record": {"version": VERSION, "now": _saved(work.snapshot)}}
    record = {
        "version": VERSION,
        "parameters": links.to_parameters(project),
        "now": _saved(work.snapshot),
        "undo": [_saved(snapshot) for snapshot in work.undo],
        "redo": [_saved(snapshot) for snapshot in work.redo],
        "aside": {name: section.as_dict() for name, section in work.aside.sections.items()},
        "data_aside": aside and _saved(aside),
        "moved_on": work.aside.moved_on,
        "upload": upload and {"name": upload.name, "origin": upload.origin},
        "new_rows": rows and {"name": rows.name, "origin": rows.origin},
        "enlargement": work.enlargement,
        **{name: getattr(work, name) for name in _PLAIN},
    }
    snapshots = [work.snapshot, *filter(None, [aside]), *work.undo[::-1], *work.redo[::-1]]
    datasets = [s.data for s in snapshots if not s.recipe and can_be_kept(s.data)]
    attachments = [(data.fingerprint, packed(data)) for data in datasets]
    files = [each.file for each in (upload, rows) if each]
    attachments[1:1] = [(file.fingerprint, file.attachment) for file in files if file.attachment]
    return {"record": record, **{f"attachment:{key}": text for key, text in attachments}}


def restore(work: Workspace, record: Json, attachments: Mapping[str, str]) -> None:
    """Steps of the history whose attachments were not kept are left out."""

    def loaded(saved: Json) -> Snapshot | None:
        recipe = Recipe(**saved["recipe"]) if "recipe" in saved else None
        try:
            text = "" if recipe else attachments.get(saved["points"], "")
            data = recipe.make(saved.get("columns")) if recipe else links.unpack_points(text)
        except InputError:
            return None
        details = {name: saved[name] for name in Snapshot._fields[2:] if name in saved}
        return Snapshot(data, recipe, **_Details(**details).as_dict())

    if record["version"] == 1:
        record = _from_version_1(work, record)
    if record["version"] != VERSION:
        raise ValueError("The record is from a later release.")
    work.project, notices = links.from_parameters(record["parameters"])
    if now := loaded(record["now"]):
        work.snapshot = now._replace(frame=work.project.frame)
    else:
        work.project = work.project.replace(frame=None)
        notices.append(
            "This browser had no room to keep your points, so an example is shown. "
            "Open their file again."
        )
    work.undo, work.redo = (list(filter(None, map(loaded, record[s]))) for s in ("undo", "redo"))
    usual = Project().sections()
    work.aside = Aside(
        {name: usual[name].replace(**values) for name, values in record["aside"].items()},
        loaded(record["data_aside"]) if record.get("data_aside") else None,
        record.get("moved_on") is True,
    )
    work.enlargement = float(record.get("enlargement", 0))
    for name, kind in _PLAIN.items():
        if name in record and isinstance(record[name], kind):
            setattr(work, name, record[name])
    if file := record.get("upload"):
        work.upload = _restored(file, attachments)
        if work.snapshot.origin and not work.upload:
            notices.append(
                f"The file {file['name']} was too large to keep whole. Its points are here; "
                "to change their columns, open it again."
            )
    if file := record.get("new_rows"):
        work.new_rows = _restored(file, attachments)
        if not work.new_rows:
            notices.append(f"{file['name']} was too large to keep. Open it again to classify it.")
    for notice in notices:
        work.notify(notice)


def offer_last_drawing(work: Workspace, record: Any) -> None:
    """Running a notebook's cell again starts afresh, but what was drawn there is still kept."""
    with suppress(KeyError, TypeError):
        key = record["now"]["own"]
        if (saved := work.datasets.by_id[key]).fingerprint != work.project.data.fingerprint:
            words = f"What you last drew here is in the Data menu, as “{saved.name}”."
            work.notify(words, ("Bring it back", {"kind": "open", "id": key}))


def _restored(file: Json, attachments: Mapping[str, str]) -> Upload | None:
    import_module("core.tables")  # If the site cannot fetch the reader, the record stays as it is.
    if not (text := attachments.get(file["origin"]["file"])):
        return None
    return Upload(File.from_attachment(str(file["name"]), text)).with_origin(file["origin"])


def _from_version_1(work: Workspace, visit: Json) -> Json:
    """Version 1 kept the step, the view and the place in a lecture beside its record."""
    record = visit["record"]
    if record["version"] != 1:
        raise ValueError("The record is from a later release.")
    project = links.from_parameters(record["parameters"])[0]
    with suppress(InputError):
        project = project.replace(step=visit.get("step"))
    for name, value in (visit.get("view") or {}).items():
        with suppress(InputError, TypeError):
            project = project.with_options("view", **{name: value})
    record = record | {"version": VERSION, "parameters": links.to_parameters(project)}
    if not ("own" in record["now"] or project.lesson or visit.get("presenting")):
        record["now"] = record["now"] | {"name": "From a link"}
    if place := visit.get("presenting"):
        record["enlargement"] = 1
        if outline := place["lecture"]:
            record |= {"lecture": outline["name"], "in_lecture": True}
            lectures.keep_place(work, outline["name"], place["stop"], place["click"])
    return record


def _saved(snapshot: Snapshot) -> Json:
    data, recipe = snapshot[:2]
    source: Json = {"recipe": recipe.as_dict()} if recipe else {"points": data.fingerprint}
    details: Json = dict(zip(Snapshot._fields[2:], snapshot[2:], strict=True))
    details["columns"] = recipe and recipe.columns_in(data)
    return source | {name: value for name, value in details.items() if value}
