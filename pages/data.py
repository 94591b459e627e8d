"""Bring a table in, look it over, and edit its points."""

from functools import partial

import streamlit as st

from player.workspace import importing
from ui.pages.data import points, wide_table
from ui.server import sessions
from ui.widgets import figures, stage, text
from ui.widgets.binding import refusals

work = sessions.work()
data, upload = work.project.data, work.upload
source, result = st.columns(2, gap="medium")

with source:
    st.subheader("Bring your data", anchor=False)
    stage.importer()
    if upload:
        if upload.table:
            st.caption(f"The first of the file's {upload.table.n_rows:,} rows, as written:")
            st.dataframe(upload.table.preview(), height=250, alt="The first rows of the file")
            if label := upload.choice.get("label"):
                wide_table.passed_over(upload.table, label)
        if upload.selection and len(dropped := upload.selection.dropped):
            with st.expander(f"Dropped rows ({len(dropped):,})"):
                st.dataframe(dropped, hide_index=True, alt="Each dropped line, and why")

with result:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"{len(data):,} points in {data.n_classes} classes", anchor=False)
        st.button("Train on these", type="primary", on_click=lambda: work.go_to("playground"))
    plot = figures.scatter(data, 300).update_layout(showlegend=False, margin_t=0)
    figures.show(plot, "scatter", "Scatter plot of the points, by class")
    if len(data) > figures.MOST_MARKERS:
        text.note(f"The plot shows a stratified sample of {figures.MOST_MARKERS:,}.")
    counts = zip(data.styles, data.class_names, data.counts, strict=True)
    chips = (f"<li>{text.class_html(k, name)}: {n:,}</li>" for k, name, n in counts)
    st.html(f'<ul class="bl-counts" data-testid="class-counts">{"".join(chips)}</ul>')
    finding = st.container()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        points.undo_and_redo()  # On the left, since the grid's own buttons float over the right.
        words = "Edit a cell, click the last row to add one, or select rows and press Delete."
        st.caption(words, width="content")
    points.grid(data)
    points.add_form(data)

if upload and upload.table and upload.selection and upload.is_wide:
    with refusals():
        found = wide_table.show(
            upload.table, upload.choice, partial(importing.choose, work, upload)
        )
        if found and upload.selection.dataset == data:
            finding.markdown(f"{found} See **What two columns leave out**, below.")
