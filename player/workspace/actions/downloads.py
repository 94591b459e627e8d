"""Making a file of the work, for the browser to save."""

from typing import Literal

from core import InputError, Run, dump_project

from ...notation import model_name
from ...scenes.scene import Scene, playground_scene
from .. import compare
from ..effects import Download
from ..work import Workspace
from .action import Action, action


@action("save_project")
class SaveProject(Action):
    def apply(self, work: Workspace) -> Workspace:
        return work.with_effect(Download("project.json", dump_project(work.project)))


@action()
class SaveData(Action):
    def apply(self, work: Workspace) -> Workspace:
        from core.tables import dataset_to_csv  # It loads the table reader.

        return work.with_effect(Download("data.csv", dataset_to_csv(work.project.data)))


@action()
class SaveRun(Action):
    name: Literal["history.csv", "weights.csv", "run.py"]

    def apply(self, work: Workspace) -> Workspace:
        from core.project import exports  # It loads the table reader.

        project, run = work.project, _run(work)
        step = run.steps if project.step is None else min(project.step, run.steps)
        match self.name:
            case "history.csv":
                content = exports.history_csv(run)
            case "weights.csv":
                content = exports.weights_csv(run, step)
            case "run.py":
                content = exports.python_script(run, project.recipe, step).encode()
        return work.with_effect(Download(self.name, content))


@action()
class SavePlayer(Action):
    def apply(self, work: Workspace) -> Workspace:
        from ...exports.page import scene_html  # It reads all of the player's files.

        scene, title = _whole_scene(work)
        return work.with_effect(Download("player.html", scene_html(work.project, scene, title)))


@action()
class SaveReport(Action):
    def apply(self, work: Workspace) -> Workspace:
        from ..report import report_of  # It reads all of the player's files.

        return work.with_effect(report_of(work, *_run_and_notice(work)))


def _run(work: Workspace) -> Run:
    return _run_and_notice(work)[0]


def _run_and_notice(work: Workspace) -> tuple[Run, str]:
    project, settings = work.project, work.project.settings
    if work.page == "compare":
        settings = project.panel_settings()[compare.chosen_panel(work) or 0]
    run, notice = work.host.outcome(project.data, settings)
    if run is None:
        raise InputError(f"There is no run to save. {notice}")
    return run, notice


def _whole_scene(work: Workspace) -> tuple[Scene, str]:
    """The page's scene with all that its tabs can show, and a title for it."""
    project = work.project
    if work.page == "compare":
        if not (outcomes := compare.outcomes(work)):
            raise InputError("These runs are too much work together, so there is nothing to save.")
        titles = compare.titles(project)
        scene = Scene.of(project, "compare", outcomes, titles=titles, every_tab=True)
        return scene, f"{len(outcomes)} runs compared"
    if work.page == "step":
        kind: Literal["step", "start"] = "step" if project.calculator.tab == "run" else "start"
        scene = Scene.of(project, kind, [work.outcome()], explained=project.view.point)
    else:
        scene = playground_scene(project, work.outcome(), every_tab=True)
    return scene, model_name(_run(work))
