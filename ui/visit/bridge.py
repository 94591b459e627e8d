"""The server's half of the bridge: opens links, and takes in edits and the player's place."""

import hashlib
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from core import InputError
from core.limits import MAX_LINK_LENGTH
from core.project import links
from core.project.options import View
from core.project.project import Page
from player import assets
from player.edits import apply_edit

from . import components, state
from .state import Visit

_bridge = st.components.v2.component("boundary_lab_bridge", js=components.entry("bridge"))
_keeper = st.components.v2.component("boundary_lab_keeper", js=components.entry("keeper"))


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
        "plotly": components.address(assets.PLOTLY),
    }
    _bridge(key="bridge", data=message, on_report_change=lambda: None)


def link_query(work: Visit) -> tuple[str, str]:
    """The address's query, and the parameters that are too long for it, which the tab keeps."""
    project = work.project
    parameters, overflow = links.to_parameters(project), {}
    if project.recipe is None:
        if work.packed[0] != project.data.fingerprint:
            work.packed = project.data.fingerprint, links.pack_points(project.data)
        parameters["points"] = work.packed[1]
    room = MAX_LINK_LENGTH - len(st.context.url or "") - 50
    # Encoding only lengthens text, so text that is too long already need not be encoded to tell.
    while sum(map(len, parameters.values())) > room or len(_encode(parameters)) > room:
        longest = max(parameters, key=lambda name: len(parameters[name]))
        overflow[longest] = parameters.pop(longest)
    points = overflow.pop("points", None)  # Their text is fit for an address as it is.
    kept = "&".join(filter(None, [points and f"points={points}", _encode(overflow)]))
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


def _receive(work: Visit, report: dict[str, Any]) -> None:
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
