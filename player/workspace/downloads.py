"""The files that each page offers. Pictures are not among them, since the browser paints those."""

import base64
from collections.abc import Callable, Iterator

from core import InputError, Run, dump_project

from ..notation import model_name
from ..scenes.scene import Scene, playground_scene
from . import compare
from .fields import Field, button
from .work import Workspace


def send(work: Workspace, name: str, content: bytes) -> None:
    file = {"name": f"boundary_lab_{name}", "bytes": base64.b64encode(content).decode()}
    work.effects.append({"kind": "download", **file})


def download_fields(work: Workspace) -> Iterator[Field]:
    project = work.project

    def file(label: str, name: str, make: Callable[[], bytes], words: str) -> Field:
        return button(label, lambda: send(work, name, make()), words)

    words = "The data, the settings and the step, to open again."
    yield file("Project file", "project.json", lambda: dump_project(project), words)
    yield file("Data (CSV)", "data.csv", lambda: _data(work), "x, y and class.")
    steps = project.page == "step" and project.calculator.tab != "calculator"
    if not (steps or project.page in ("playground", "compare")):
        return
    words = "One file that plays what is on this page, with no server or network."
    yield file("Player (HTML)", "player.html", lambda: _player(work), words)
    whose = f" Of panel {(compare.chosen(work) or 0) + 1}." if project.page == "compare" else ""
    for label, name, words in (
        ("History (CSV)", "history.csv", "Each step's measurements."),
        ("Weights (CSV)", "weights.csv", "At the step on show."),
        ("Python script", "run.py", "Trains the same run with core."),
    ):
        yield file(label, name, lambda name=name: _of_run(work, name), words + whose)  # type: ignore[misc]


def _data(work: Workspace) -> bytes:
    from core.tables import dataset_to_csv  # It loads the table reader.

    return dataset_to_csv(work.project.data)


def _run(work: Workspace) -> Run:
    project = work.project
    panels = project.panel_settings() if project.page == "compare" else None
    settings = panels[compare.chosen(work) or 0] if panels else project.settings
    run, notice = work.host.outcome(project.data, settings)
    if run is None:
        raise InputError(f"There is no run to save. {notice}")
    return run


def _of_run(work: Workspace, name: str) -> bytes:
    from core.project import exports  # It loads the table reader.

    project, run = work.project, _run(work)
    step = run.steps if project.step is None else min(project.step, run.steps)
    if name == "run.py":
        return exports.python_script(run, project.recipe, step).encode()
    return exports.history_csv(run) if name == "history.csv" else exports.weights_csv(run, step)


def _player(work: Workspace) -> bytes:
    from ..exports.page import scene_html  # It reads all of the player's files.

    project = work.project
    if project.page == "compare":
        if not (outcomes := compare.outcomes(work)):
            raise InputError("These runs are too much work together, so there is nothing to save.")
        titles, title = compare.titles(project), f"{len(outcomes)} runs compared"
        scene = Scene.of(project, "compare", outcomes, titles=titles, every_tab=True)
        return scene_html(project, scene, title)
    if project.page == "step":
        kind = "step" if project.calculator.tab == "run" else "start"
        scene = Scene.of(project, kind, [work.outcome()], explained=project.view.point)  # type: ignore[arg-type]
    else:
        scene = playground_scene(project, work.outcome(), every_tab=True)
    return scene_html(project, scene, model_name(_run(work)))
