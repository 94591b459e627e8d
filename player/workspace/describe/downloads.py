"""The files that each page offers. Pictures are not among them, since the browser paints those."""

from collections.abc import Iterator

from ..actions.downloads import SaveData, SavePlayer, SaveProject, SaveRun
from ..compare import chosen_panel
from ..work import Workspace
from .fields import Field, button


def fields(work: Workspace) -> Iterator[Field]:
    words = "The data, the settings and the step, to open again."
    yield button("save.project", "Project file", SaveProject(), words)
    yield button("save.data", "Data (CSV)", SaveData(), "x, y and class.")
    steps = work.page == "step" and work.project.calculator.tab != "calculator"
    if not (steps or work.page in ("playground", "compare")):
        return
    words = "One file that plays what is on this page, with no server or network."
    yield button("save.player", "Player (HTML)", SavePlayer(), words)
    whose = f" Of panel {(chosen_panel(work) or 0) + 1}." if work.page == "compare" else ""
    words = f"Each step's measurements.{whose}"
    yield button("save.history", "History (CSV)", SaveRun("history.csv"), words)
    words = f"At the step on show.{whose}"
    yield button("save.weights", "Weights (CSV)", SaveRun("weights.csv"), words)
    words = f"Trains the same run with core.{whose}"
    yield button("save.script", "Python script", SaveRun("run.py"), words)
