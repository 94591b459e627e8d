"""The top row and the sidebar, which the pages about a run share."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..widgets.binding import fold, refusals
from . import datasets, importer, sharing
from .settings import Form, project_form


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
            project_form().strategy_and_loss()
    return row


def sidebar(form: Form | None) -> None:
    """The rest of the controls, folded away. Pages that hold no points out pass no form."""
    with st.sidebar:
        fold("Dataset", _dataset)
        if form:
            form.sections()
            fold("Validation", datasets.split_controls)
    sharing_sidebar()


def sharing_sidebar() -> None:
    with st.sidebar:
        fold("Share and export", sharing.panel)


def _dataset() -> None:
    datasets.shape_controls()
    importer.summary()
