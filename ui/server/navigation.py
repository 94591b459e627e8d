"""The pages, and what happens before any of them runs."""

from pathlib import Path

import streamlit as st

from core.project.project import PAGES, Page
from player import assets

from . import jobs, sessions, shell, static

_FOLDER = Path(__file__).parents[2] / "pages"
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
    pages = {
        name: st.Page(_FOLDER / f"{name}.py", title=_TITLES[name], default=name == "playground")
        for name in PAGES
    }
    position = "hidden" if st.context.is_embedded else "top"
    current = st.navigation(list(pages.values()), position=position)  # type: ignore[arg-type]
    page = PAGES[list(pages.values()).index(current)]
    st.set_page_config(f"{current.title} · Boundary Lab", assets.ICON, layout="wide")
    if not st.context.is_embedded:
        st.logo(assets.ICON)
    with st.container(key="backstage"):
        st.html(static.STYLE)
        st.html(f"<h1>Boundary Lab: {current.title}</h1>")
        jobs.show_progress_in(st.container(key="progress").empty())
        shell.receive(page, pages)
    shell.show(page, pages)
    if sessions.current().is_open:
        current.run()
