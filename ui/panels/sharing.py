"""Taking the work away: a link, a project file, and downloads."""

from collections.abc import Callable

import streamlit as st

from core import Project, Run, dump_project, load_project
from core.limits import MAX_FILE_BYTES, MAX_LINK_LENGTH
from core.project import exports
from core.tables import dataset_to_csv
from player.exports.page import scene_html, standalone_html
from player.hosts.address import link_query
from player.scenes.scene import Scene

from ..visit import components, runs, state
from ..widgets.binding import action
from . import comparison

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
    _page_downloads(project)


def _page_downloads(project: Project) -> None:
    """Only what this page shows."""
    if project.page == "compare":
        _comparison_downloads(project)
    elif project.page == "overfitting" and project.overfitting.view != "regression":
        _pictures("Stage")
    elif project.page == "playground" or (
        project.page == "step" and project.calculator.tab != "calculator"
    ):
        _pictures("Stage")
        if run := runs.trained(project.data, project.settings).run:
            _moving(lambda: standalone_html(project, run))
            _run_downloads(project, run)
    if project.page in ("data", "overfitting", "two_classes"):
        st.caption("To save a chart as PNG or SVG, use the arrow in its top right corner.")


def _comparison_downloads(project: Project) -> None:
    panels = project.panel_settings()
    if not (outcomes := comparison.trained()):
        return
    titles = comparison.titles(panels)
    _pictures("Panels")
    trained = {title: run for title, (run, _) in zip(titles, outcomes, strict=True) if run}
    if not trained:
        return
    scene = Scene.of(project, "compare", outcomes, titles=titles, every_tab=True)
    _moving(lambda: scene_html(project, scene, f"{len(panels)} runs compared"))
    chosen = st.selectbox("Numbers of", list(trained), help="Whose run the next three files hold.")
    _run_downloads(project, trained[chosen])


def _pictures(subject: str) -> None:
    _painted(f"{subject} (PNG)", "png", "As on the screen, on white and with a key.")
    _painted(f"{subject} (SVG)", "svg", "The same as a vector drawing, sharp at any size.")


def _moving(page: Callable[[], bytes]) -> None:
    _painted("Animation (GIF)", "gif", "Plays what is on this page, for slides.")
    words = "One file that plays what is on this page, with no server or network."
    _download("Player (HTML)", "player.html", page, words)


def _painted(label: str, kind: str, words: str) -> None:
    """The browser paints and saves the picture when it sees a click on this."""
    st.button(label, key=f"picture-{kind}", icon=":material/download:", width="stretch", help=words)


def _run_downloads(project: Project, run: Run) -> None:
    step = run.steps if project.step is None else min(project.step, run.steps)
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
