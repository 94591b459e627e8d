"""The frame that the pages about a run share."""

import streamlit as st

from . import datasets, importer, sharing
from .controls import Form, project_form
from .widgets import fold, refusals


def top_row(with_model: bool = True) -> None:
    """Data, strategy and loss, always at hand."""
    with st.container(key="top", horizontal=True, vertical_alignment="bottom"):
        datasets.picker()
        upload = st.popover("Upload", icon=":material/upload:", key="upload", on_change="rerun")
        if upload.open:
            with upload, refusals():
                importer.quick()
        if with_model:
            project_form().strategy_and_loss()


def sidebar(form: Form | None) -> None:
    """The rest of the controls, folded away. Pages that train nothing pass no form."""
    with st.sidebar:
        fold("Dataset", _dataset, expanded=True)
        if form:
            form.sections()
        fold("Validation", datasets.split_controls)
        fold("Share and export", sharing.panel)


def _dataset() -> None:
    datasets.shape_controls()
    importer.summary()
