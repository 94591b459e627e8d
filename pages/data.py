"""Bring a table in, look it over, and edit its points."""

import streamlit as st

from player.workspace.opened import open_upload
from ui.pages.data import points, wide_table
from ui.server import sessions
from ui.widgets import stage
from ui.widgets.binding import refusals

work = sessions.work()
data, last = work.project.data, work.document.last_upload
upload = last and open_upload(sessions.page_host, last)
source, result = st.columns(2, gap="medium")

with source:
    stage.importer()
    if upload and upload.table:
        st.caption(f"The first of the file's {upload.table.n_rows:,} rows, as written:")
        st.dataframe(upload.table.preview(), height=250, alt="The first rows of the file")
        if label := upload.columns.get("label"):
            wide_table.passed_over(upload.table, label)
    if upload and upload.selection and len(dropped := upload.selection.dropped):
        with st.expander(f"Dropped rows ({len(dropped):,})"):
            st.dataframe(dropped, hide_index=True, alt="Each dropped line, and why")

with result:
    points.overview(data, height=300 if upload else 440)

# The points fill whichever side has room for them.
with result if upload else source:
    points.editor(data)

if upload and upload.table and upload.selection and upload.is_wide:
    with refusals():
        wide_table.show(upload.table, upload.columns)
