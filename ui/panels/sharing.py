"""Taking the work away: a link, a project file, and downloads."""

from collections.abc import Callable

import streamlit as st

from core import Project, Run, dump_project, load_project
from core.limits import MAX_FILE_BYTES, MAX_LINK_LENGTH
from core.project import exports
from core.project.extent import zoomed
from core.tables import dataset_to_csv
from player.exports.gif import animated_gif
from player.exports.page import standalone_html
from player.hosts.address import link_query

from ..visit import components, runs, state
from ..widgets.binding import action

_link_box = st.components.v2.component(
    "boundary_lab_link", js=components.entry("link"), isolate_styles=False
)


def panel() -> None:
    project = state.project()
    if link_query(project, st.context.url or "")[1]:
        st.caption("This link opens the page as it is now. The address bar holds it too.")
        _link_box(key="link")
    else:
        st.info(
            f"This work is too large for a link of {MAX_LINK_LENGTH:,} characters. "
            "Share the project file instead."
        )

    _download("Project file", "project.json", lambda: dump_project(project), "Opens again below.")
    st.file_uploader(
        "Open a project file",
        key="project_file",
        on_change=action(_open_project),
        max_upload_size=MAX_FILE_BYTES >> 20,
        help="Brings back the data, the settings and the step.",
    )
    _download("Data (CSV)", "data.csv", lambda: dataset_to_csv(project.data), "x, y and class.")
    has_stage = project.page == "playground" or (
        project.page == "step" and project.calculator.tab != "calculator"
    )
    if has_stage:
        # The player saves its own canvases when it sees a click on this.
        st.button("Stage (PNG)", key="save_png", icon=":material/download:", width="stretch")
    if run := runs.trained(project.data, project.settings).run:
        if not has_stage:
            st.caption("Of the Playground's run:")
        _run_downloads(project, run)


def _run_downloads(project: Project, run: Run) -> None:
    step = run.steps if project.step is None else min(project.step, run.steps)
    box = zoomed(project.extent, project.view.zoom)
    _download("Animation (GIF)", "run.gif", lambda: animated_gif(run, box), "The run, for slides.")
    _download(
        "Player (HTML)",
        "player.html",
        lambda: standalone_html(project, run),
        "One file that plays this run with no server or network.",
    )
    _download(
        "History (CSV)",
        "history.csv",
        lambda: exports.history_csv(run),
        "Each step's measurements.",
    )
    _download(
        "Weights (CSV)",
        "weights.csv",
        lambda: exports.weights_csv(run, step),
        "At the step on show.",
    )
    _download(
        "Python script",
        "run.py",
        lambda: exports.python_script(run, project.recipe, step).encode(),
        "Trains the same run with core.",
    )


def _download(label: str, name: str, make: Callable[[], bytes], words: str) -> None:
    """The file is made only when it is asked for."""
    st.download_button(
        label,
        make,
        f"boundary_lab_{name}",
        key=f"at-step-{label}",  # The browser reports the step on show before it lets a click by.
        on_click="ignore",
        icon=":material/download:",
        width="stretch",
        help=words,
    )


def _open_project() -> None:
    if file := st.session_state["project_file"]:
        state.current().open(load_project(file.getvalue()), file.name)
