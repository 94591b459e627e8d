"""The server's half of player/web/hosts/bridge.js, which describes the report and the message.

The browser keeps the visitor's work, and the server only works on a copy. Every rerun takes in the
browser's report, then sends back the work as it stands. A report from a visit that this server does
not know stops the page until the browser has told it everything.
"""

import secrets
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

import streamlit as st

from core import InputError, Project
from core.project.options import View
from core.project.project import Page
from player import assets, record
from player.edits import apply_edit
from player.shelf import Entry

from . import address, components, state
from .state import Visit
from .upload import Upload

Report = dict[str, Any]

_inbox, _bridge, _finish = (
    st.components.v2.component(f"boundary_lab_{name}", js=components.entry(name))
    for name in ("inbox", "bridge", "finish")
)
_presenter = st.components.v2.component(
    "boundary_lab_presenter", js=components.entry("presenter"), isolate_styles=False
)
_SHELF_FAULTS = {
    "blocked": "This browser does not let the page store anything",
    "full": "This browser has no room left",
}


def listen() -> None:
    """Take in the browser's report, starting the visit if it is new."""
    st.session_state["run"] = secrets.token_hex(4)
    # Not in a callback, which Streamlit drops if the next rerun comes before it has run.
    report = _inbox(key="inbox", on_report_change=lambda: None).get("report")
    if not state.started() or (report and report["visit"] not in (None, state.current().id)):
        state.start(_begin(report))
    work = state.current()
    with work.lock:
        if report and report["number"] > work.heard:
            _receive(work, report)


def tell(page: Page) -> None:
    """Send the work as it stands, before a page runs."""
    work = state.current()
    with work.lock:
        if work.project.page != page:
            work.project = work.project.replace(page=page)
        if work.shelf.fault and work.own and not work.warned:
            work.warned = True
            work.notices.append(shelf_warning(work))
        message = _message(work)
    _bridge(key="bridge", data=message)
    _presenter(key="presenter")


def finish() -> None:
    """After a page has run: everything on it is now up to date."""
    _finish(key="finish", data={"run": st.session_state["run"]})


def shelf_warning(work: Visit) -> str:
    return (
        f"{_SHELF_FAULTS[work.shelf.fault]}, so your datasets will not outlast this tab. "
        "To keep one, save a project file under “Share and export”."
    )


def _begin(report: Report | None) -> Visit:
    parameters = st.query_params.to_dict()
    if not report and "kept" not in parameters:
        return Visit(*address.open_link(parameters, {}))
    if not report or not report["kept"]:
        _ask_for_everything()
    saved, attachments = report["kept"]["record"], report["kept"]["attachments"]
    work = Visit(Project())
    try:
        _restore(work, saved, attachments)
    except (KeyError, TypeError, ValueError, zlib.error):  # None, or one that we cannot read.
        work = Visit(*address.open_link(parameters, attachments))
    if report["visit"]:
        work.id, work.seq, work.moves = report["visit"], report["seq"], report["moves"]
    return work


def _ask_for_everything() -> NoReturn:
    _bridge(key="bridge", data={"visit": None, **_basics(Project())})
    st.stop()


def _restore(work: Visit, saved: dict[str, Any], attachments: dict[str, str]) -> None:
    if saved["version"] != record.VERSION:
        raise ValueError("another version")
    record.restore(work, saved, attachments)
    if file := saved["upload"]:
        if text := attachments.get(file["origin"]["file"]):
            work.upload = Upload.restored(text, file["name"], file["origin"])
        elif work.origin:
            work.notices.append(
                f"The file {file['name']} was too large to keep whole. Its points are here; "
                "to change their columns, upload it again."
            )


def _receive(work: Visit, report: Report) -> None:
    work.heard, work.held = report["number"], set(report["held"])
    shelf = report["shelf"]
    entries = {entry_id: Entry(*entry) for entry_id, entry in shelf["entries"].items()}
    work.shelf.update(entries, shelf["stored"])
    work.shelf.fault = shelf["fault"]
    work.notes.update(**report["notes"])
    work.enlargement = min(max(float(report["enlargement"]), 0), 3)
    if report["visit"] is None:
        return
    try:
        place = {"step": report["step"], "view": View(**report["view"])}
        # Where Python has moved one since the browser last heard, Python's is the newer.
        current = {p: value for p, value in place.items() if report["moves"][p] == work.moves[p]}
        work.project = work.project.replace(**current)
    except InputError as error:
        work.notices = [str(error)]
    for edit in report["edits"]:
        if edit["seq"] > work.seq:
            work.seq, work.notices = edit["seq"], []
            try:
                apply_edit(work, edit)
            except InputError as error:
                work.notices = [str(error)]


def _basics(project: Project) -> dict[str, Any]:
    return {
        "run": st.session_state["run"],
        "step": project.step,
        "view": project.view.as_dict(),
        "plotly": components.address(assets.PLOTLY),
    }


def _message(work: Visit) -> dict[str, Any]:
    project, shelf, upload = work.project, work.shelf, work.upload
    file = upload and {"name": upload.name, "origin": upload.origin}
    return {
        **_basics(project),
        "visit": work.id,
        "heard": work.heard,
        "seq": work.seq,
        "moves": {**work.moves},
        "fingerprint": project.data.fingerprint,
        "query": address.link_query(project)[0],
        "follows": project.page == "step" and project.calculator.tab == "run",
        "canUndo": bool(work.undo),
        "canRedo": bool(work.redo),
        "record": record.to_record(work) | {"upload": file},
        "attachments": [
            (fingerprint, None if fingerprint in work.held else text())
            for fingerprint, text in _attachments(work).items()
        ],
        "notes": [(name, s, work.notes.values[name]) for name, s in work.notes.unsaved.items()],
        "lecture": work.to_present,
        "wanted": shelf.wanted,
        "unsaved": [
            {
                "id": entry_id,
                **shelf.entries[entry_id]._asdict(),
                "count": len(data),
                "frame": frame,
            }
            for entry_id, (data, frame) in shelf.unsaved.items()
        ],
    }


def _attachments(work: Visit) -> dict[str, Callable[[], str | None]]:
    """How to make each, the most needed first."""
    datasets = [*record.attached(work), *(data for data, _ in work.shelf.unsaved.values())]
    makers: list[tuple[str, Callable[[], str | None]]] = [
        (data.fingerprint, partial(record.packed, data)) for data in datasets
    ]
    if (upload := work.upload) and upload.attachment:
        makers.insert(1, (upload.fingerprint, lambda: upload.attachment))
    return dict(makers)
