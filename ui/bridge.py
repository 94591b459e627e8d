"""The server's half of ui/web/bridge.js: opens links, and takes in edits and the player's place."""

import hashlib
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from core import InputError, editing, links
from core.limits import MAX_LINK_LENGTH
from core.options import View
from core.project import Page

from . import assets, runs, state
from .state import Workspace

_bridge = st.components.v2.component("boundary_lab_bridge", js=assets.entry("bridge"))
_keeper = st.components.v2.component("boundary_lab_keeper", js=assets.entry("keeper"))


def connect(page: Page) -> None:
    """Start the visit if it is new, and tell the browser where things stand."""
    if not state.started():
        _open_link()
    work = state.current()
    # Not in a callback, which Streamlit drops if the next rerun comes before it has run.
    report = st.session_state.get("bridge", {}).get("report")
    with work.lock:
        if report and report["session"] == work.session and report["sent"] > work.heard:
            _receive(work, report)
        if work.project.page != page:
            work.project = work.project.replace(page=page)
        project, seq, epoch = work.project, work.seq, work.epoch
        query, overflow = link_query(work)
    if overflow:
        _keeper(key="keep", data={"keep": overflow})
    message = {
        "session": work.session,
        "epoch": epoch,
        "seq": seq,
        "fingerprint": project.data.fingerprint,
        "query": query,
        "page": page,  # Streamlit clears the query on a new page, so it must be written again.
        "step": project.step,
        "view": project.view.as_dict(),
        "canUndo": bool(work.undo),
        "canRedo": bool(work.redo),
        "plotly": assets.address(assets.PLOTLY),
    }
    _bridge(key="bridge", data=message, on_report_change=lambda: None)


def link_query(work: Workspace) -> tuple[str, str]:
    """The address's query, and the parameters that are too long for it, which the tab keeps."""
    project = work.project
    parameters, overflow = links.to_parameters(project), {}
    if project.recipe is None:
        if work.packed[0] != project.data.fingerprint:
            work.packed = project.data.fingerprint, links.pack_points(project.data)
        parameters["points"] = work.packed[1]
    room = MAX_LINK_LENGTH - len(st.context.url or "") - 50
    while len(_encode(parameters)) > room:
        longest = max(parameters, key=lambda name: len(parameters[name]))
        overflow[longest] = parameters.pop(longest)
    kept = _encode(overflow)
    return _encode({**parameters, "kept": _digest(kept)} if kept else parameters), kept


def _encode(parameters: dict[str, str]) -> str:
    return urlencode(parameters, safe=",:")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _open_link() -> None:
    parameters, notices = st.query_params.to_dict(), []
    if "kept" in parameters:
        wanted = parameters["kept"] or "nothing"
        asked, kept = _keeper(key="fetch", data={"want": wanted}).get("kept") or ("", "")
        if asked != wanted:
            st.stop()
        if _digest(kept) == wanted:
            parameters.update(parse_qsl(kept))
        else:
            parameters.pop("frame", None)
            notices.append(
                "Part of this work, usually its points, was too large for a link and stayed in "
                "the tab where it was made. Ask for the project file to see all of it."
            )
    project, damage = links.from_parameters(parameters)
    state.start(project, notices + damage)
    if parameters:
        # From here on the browser writes the address. If Streamlit went on holding this first
        # query, it would hand that, and not the latest, to a restarted server.
        st.query_params.clear()


def _receive(work: Workspace, report: dict[str, Any]) -> None:
    work.heard = report["sent"]
    try:
        if report["epoch"] == work.epoch:
            work.project = work.project.replace(step=report["step"], view=View(**report["view"]))
    except InputError as error:
        work.notices = [str(error)]
    for edit in report["edits"]:
        if edit["seq"] > work.seq:
            work.seq, work.notices = edit["seq"], []
            try:
                apply_edit(work, edit)
            except InputError as error:
                work.notices = [str(error)]


def apply_edit(work: Workspace, edit: dict[str, Any]) -> None:
    project = work.project
    data = project.data
    match edit["kind"]:
        case "undo" | "redo":
            work.travel(forward=edit["kind"] == "redo")
        case "fit":
            work.project = project.replace(frame=None)
        case "extend":
            work.change("settings", steps=runs.further_steps(project))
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
    if data != project.data:
        work.set_data(data, frame=project.extent)
