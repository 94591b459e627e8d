"""Carries messages between the shell and the visitor's session, on every page.

The shell is one component in a fragment, so a change on a page that it draws alone reruns nothing
else. Requests that need the whole script come through a second, unseen one.
"""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from core.project.project import Page
from player.workspace.actions.view import GoToPage

from . import components, jobs, sessions

_inbox = components.component("inbox")
_shell = components.component("shell")


def receive(page: Page, pages: Mapping[Page, st.Page]) -> None:
    """Take in any request, and settle which page is to be shown: Streamlit's, or the work's."""
    session = sessions.begin_rerun()
    sent = _inbox(key="inbox", on_request_change=_nothing, on_tab_change=_nothing)
    requests = sorted(filter(None, [sent.get("request"), _request()]), key=lambda r: r["number"])
    query = st.query_params.to_dict()
    # A tab that has met another server has more to tell first. So has an address that only names
    # its points, and one for another page, since changing pages would drop what follows its "#".
    tells_more = sent.get("tab") or "kept" in query or query.get("page", page) != page
    if not (session.is_open or requests or tells_more):
        session.open_address(f"{st.context.url or f'/{page}'}?{urlencode(query)}")
    # Streamlit reruns the page that the browser had when it asked, which may have been left since.
    stale = any(request.get("page") == page for request in requests)
    if session.shown is None or (session.work.page == session.shown and not stale):
        session.act(GoToPage(page))
    for request in requests:
        session.receive(request)
    _follow(page, pages)


@st.fragment
def show(page: Page, pages: Mapping[Page, st.Page]) -> None:
    session = sessions.current()
    with jobs.serving():
        if request := _request():
            session.receive(request)
            _follow(page, pages)
        session.shown = page
        _shell(key="shell", data=session.answer(), on_request_change=_nothing)


def _request() -> dict[str, Any] | None:
    return (st.session_state.get("shell") or {}).get("request")


def _follow(page: Page, pages: Mapping[Page, st.Page]) -> None:
    if (wanted := sessions.work().page) != page:
        st.switch_page(pages[wanted])


def _nothing() -> None:
    """A component only reports the values that have a callback."""
