"""The pages, and what happens before any of them runs."""

from pathlib import Path

import streamlit as st

from core.project.project import PAGES, Page

from ..panels import lesson_bar, lessons, notices
from ..visit import bridge, importing, state
from . import static

_FOLDER = Path(__file__).parents[2] / "pages"
_ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
_TITLES: dict[Page, str] = {
    "playground": "Playground",
    "data": "Data",
    "step": "Step by step",
    "compare": "Compare",
    "overfitting": "Overfitting",
    "two_classes": "Two classes",
    "lessons": "Lessons",
    "lectures": "Lectures",
}


def navigate() -> None:
    pages = [
        st.Page(_FOLDER / f"{name}.py", title=_TITLES[name], default=name == "playground")
        for name in PAGES
    ]
    current = st.navigation(pages, position="hidden" if st.context.is_embedded else "top")
    page = PAGES[pages.index(current)]
    st.set_page_config(
        page_title=f"{current.title} · Boundary Lab",
        page_icon=_ICON,
        layout="wide",
        # Two classes has next to nothing there, and needs the width for its three pictures.
        initial_sidebar_state="collapsed" if page == "two_classes" else 270,
    )
    if not st.context.is_embedded:
        st.logo(_ICON)
    with st.container(key="backstage"):
        st.html(static.STYLE)
        st.html(f"<h1>Boundary Lab: {current.title}</h1>")
        bridge.listen()
        wanted, state.current().next_page = state.current().next_page, None
        if wanted and wanted != page:
            st.switch_page(pages[PAGES.index(wanted)])
        lessons.arrive(page)
        state.current().progress_slot = st.container(key="progress").empty()
        importing.catch_up()
        bridge.tell(page)
        last = st.container()
    notices.show()
    notices.set_aside()
    with lesson_bar.above():
        current.run()
    with last:
        bridge.finish()
