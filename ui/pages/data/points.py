"""The points as a plot, and as an editable grid and a form: the keyboard's way to draw."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core import Dataset
from core.analysis import layout
from core.analysis.planes import plane_for
from core.data import editing
from core.data.sampling import stratified_sample
from core.typed import read_number
from player.workspace.actions.data import Redo, Undo
from player.workspace.actions.edits import SetPoints
from player.workspace.actions.view import ShowTrained

from ...server import sessions
from ...widgets import figures, text
from ...widgets.binding import acting, callback
from ...widgets.grid import editable

_SHOWN_ROWS = 100


def overview(data: Dataset, height: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"{len(data):,} points in {data.n_classes} classes", anchor=False)
        train = acting(ShowTrained())
        st.button("Train on these", type="primary", on_click=train)
    plot = _plot(data, height).update_layout(showlegend=False, margin_t=0)
    figures.show(plot, "scatter", "Scatter plot of the points, by class")
    if len(data) > figures.MOST_MARKERS:
        text.note(f"The plot shows a stratified sample of {figures.MOST_MARKERS:,}.")
    counts = zip(data.styles, data.class_names, data.counts, strict=True)
    chips = (f"<li>{text.class_html(style, name)}: {n:,}</li>" for style, name, n in counts)
    st.html(f'<ul class="bl-counts" data-testid="class-counts">{"".join(chips)}</ul>')


def _plot(data: Dataset, height: int) -> go.Figure:
    """Many columns are seen in their principal components, and a category is a labelled band."""
    if data.is_plain_pair:
        return figures.scatter(data, height)
    sample = data.subset(stratified_sample(data.labels, figures.MOST_MARKERS))
    plane = plane_for(sample, "components", None)
    places = layout.of_data(data, plane).drawn
    seen = Dataset(places, data.labels, data.class_names, plane.names, data.styles)
    plot = figures.scatter(seen, height)
    for update, bands in zip((plot.update_xaxes, plot.update_yaxes), plane.bands, strict=True):
        if bands:
            update(tickvals=list(range(len(bands))), ticktext=list(map(text.plotly, bands)))
            update(automargin=True, zeroline=False)
    if plane.is_strip:  # Each class has a row of its own, at a height that means nothing.
        plot.update_yaxes(visible=False)
    return plot


def editor(data: Dataset) -> None:
    if not data.is_plain_pair:
        first = data.subset(np.arange(min(len(data), _SHOWN_ROWS)))
        text.note(
            f"The first {len(first):,} points. Editing them by hand needs two columns of numbers."
        )
        st.dataframe(first.to_frame(), hide_index=True, height=250, alt="The first points")
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        _undo_and_redo()  # On the left, since the grid's own buttons float over the right.
        words = "Edit a cell, click the last row to add one, or select rows and press Delete."
        st.caption(words, width="content")
    _grid(data)
    _add_form(data)


def _grid(data: Dataset) -> None:
    def change(rows: pd.DataFrame) -> Dataset:
        changed = editing.from_rows(data, rows[["x", "y"]], rows["class"].tolist())
        sessions.act(SetPoints(changed))
        return changed

    editable(
        "grid",
        data,
        _rows,
        change,
        dict(zip("xy", data.axis_names, strict=True)),
        num_rows="dynamic",
        hide_index=True,
        height=250,
        alt="The points, one a row: x, y and class",
    )


def _add_form(data: Dataset) -> None:
    """One point at a time, with plain fields that any screen reader can follow."""
    names = data.class_names
    class_key = f"new-class-{hash(names)}"  # Other classes get a new menu.

    def add() -> None:
        place = [
            read_number(st.session_state[f"new-{axis}"], f"The new point's “{name}”")
            for axis, name in zip("xy", data.axis_names, strict=True)
        ]
        label = names.index(st.session_state[class_key])
        sessions.act(SetPoints(editing.add_points(sessions.project().data, [place], label)))

    with (
        st.form("add-point", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        for axis, name in zip("xy", data.axis_names, strict=True):
            st.text_input(text.markdown(name), "0", key=f"new-{axis}", autocomplete="off")
        st.selectbox("Class", names, key=class_key)
        st.form_submit_button("Add point", on_click=callback(add), disabled=not names)


def _undo_and_redo() -> None:
    document = sessions.work().document
    for label, steps, action in (("Undo", document.undo, Undo()), ("Redo", document.redo, Redo())):
        st.button(
            label,
            icon=f":material/{label.lower()}:",
            on_click=acting(action),
            disabled=not steps,
        )


def _rows(data: Dataset) -> pd.DataFrame:
    names = pd.array([data.class_names[k] for k in data.labels], dtype="str")
    return pd.DataFrame({"x": data.points[:, 0], "y": data.points[:, 1], "class": names})
