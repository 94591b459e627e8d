"""The files that each page offers. Pictures are not among them, since the browser paints those."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...scenes.packing import Json
from ..actions.downloads import SaveData, SavePlayer, SaveProject, SaveReport, SaveRun
from ..compare import chosen_panel
from ..work import Workspace
from .fields import Field, button

REPORT_HELP = "One page to hand in or print, with the data, settings, picture, result and weights."


class _Offer(NamedTuple):
    row: Literal["page", "table", "project"]  # Of the Share menu.
    short: str  # The part of its label that the row's heading leaves to be said.
    field: Field


def describe(work: Workspace) -> list[Json]:
    return [field.as_json() | {"row": row, "short": short} for row, short, field in _offers(work)]


def fields(work: Workspace) -> Iterator[Field]:
    return (offer.field for offer in _offers(work))


def _offers(work: Workspace) -> Iterator[_Offer]:
    words = "The data, the settings and the step, to open again."
    project = button("save.project", "Project file", SaveProject(), words)
    yield _Offer("project", "Project file", project)
    words = "The rows and columns in use, with each row's class."
    yield _Offer("table", "Data", button("save.data", "Data (CSV)", SaveData(), words))
    steps = work.page == "step" and work.project.calculator.tab != "calculator"
    if not (steps or work.page in ("playground", "compare")):
        return
    whose = f" Of panel {(chosen_panel(work) or 0) + 1}." if work.page == "compare" else ""
    report = button("save.report", "Report (HTML)", SaveReport(), REPORT_HELP + whose)
    yield _Offer("page", "Report", report)
    words = "One file that plays what is on this page, with no server or network."
    yield _Offer("page", "Player", button("save.player", "Player (HTML)", SavePlayer(), words))
    words = f"Each step's measurements.{whose}"
    history = button("save.history", "History (CSV)", SaveRun("history.csv"), words)
    yield _Offer("table", "History", history)
    words = f"At the step on show.{whose}"
    weights = button("save.weights", "Weights (CSV)", SaveRun("weights.csv"), words)
    yield _Offer("table", "Weights", weights)
    words = f"Trains the same run with core.{whose}"
    script = button("save.script", "Python script", SaveRun("run.py"), words)
    yield _Offer("project", "Python script", script)
