"""The top row and the sidebar, which the pages about a run share."""

from collections.abc import Iterable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..visit import state
from ..widgets.binding import fold, refusals
from . import datasets, importer, lectures, sharing
from .settings import FOLDED, Form, project_form


def top_row(with_model: bool = True) -> DeltaGenerator:
    """Data, strategy and loss, always at hand. A page may add to the row."""
    row = st.container(key="top", horizontal=True, vertical_alignment="bottom")
    with row:
        datasets.picker()
        upload = st.popover("Upload", icon=":material/upload:", key="upload", on_change="rerun")
        if upload.open:
            with upload, refusals():
                importer.quick()
        if with_model:
            project_form().group("Model")
    return row


def sidebar(form: Form | None, titles: Iterable[str] = FOLDED) -> None:
    """The rest of the controls, folded away. Pages that hold no points out pass no form."""
    with st.sidebar:
        fold("Dataset", _dataset)
        if form:
            form.sections(titles)
            project_form().sections(["Validation"])  # Compared runs share their split.
    sharing_sidebar()


def sharing_sidebar() -> None:
    with st.sidebar:
        fold("Your datasets", datasets.shelf)
        if state.project().page != "lectures":
            fold("My lecture", lectures.add_form)
        fold("Share and export", sharing.panel)


def _dataset() -> None:
    datasets.shape_controls()
    importer.summary()
