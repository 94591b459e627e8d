"""The server's half of player/web/hosts/bridge.js, which describes the report and the message.

The browser keeps the visitor's work, and the server only works on a copy. Every rerun takes in the
browser's report, then sends back the work as it stands. A report from a visit that this server does
not know stops the page until the browser has told it everything.
"""

import secrets
from functools import partial
from typing import Any, NoReturn

import streamlit as st

from core import Project
from core.project.project import Page
from player.edits import apply_edit
from player.hosts import address, reports

from . import components, state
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
    except reports.UNREADABLE:
        work = Visit(*address.open_link(parameters, attachments))
    if report["visit"]:
        work.id, work.seq, work.moves = report["visit"], report["seq"], report["moves"]
    return work


def _ask_for_everything() -> NoReturn:
    _bridge(key="bridge", data={"visit": None, **_basics(Project())})
    st.stop()


def _restore(work: Visit, saved: dict[str, Any], attachments: dict[str, str]) -> None:
    reports.restore(work, saved, attachments)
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
    reports.take_stores(work, report)
    work.enlargement = min(max(float(report["enlargement"]), 0), 3)
    if report.get("turns", work.turns) < work.turns:
        # Streamlit reruns the page that the browser had when it sent this, which has been left.
        work.next_page = work.turned_to
    if report["visit"] is not None:
        reports.take_actions(work, report, partial(apply_edit, work))


def _basics(project: Project) -> dict[str, Any]:
    return {
        "run": st.session_state["run"],
        "step": project.step,
        "view": project.view.as_dict(),
    }


def _message(work: Visit) -> dict[str, Any]:
    project, upload = work.project, work.upload
    files = {upload.fingerprint: upload.attachment} if upload and upload.attachment else {}
    stored = reports.to_store(work, work.held, files)
    stored["record"]["upload"] = upload and {"name": upload.name, "origin": upload.origin}
    return {
        **_basics(project),
        **reports.state(work),
        **stored,
        "visit": work.id,
        "heard": work.heard,
        "turns": work.turns,
        "query": address.link_query(project, st.context.url or "")[0],
        "follows": project.page == "step" and project.calculator.tab == "run",
        "lecture": work.to_present,
    }
