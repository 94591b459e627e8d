"""Python's half of web/hosts/notebook/notebook.js: a run to play, and the live playground."""

import gzip
import hashlib
import json
from typing import Any

import anywidget
import traitlets

from core import Dataset, InputError, Project, Run, Settings
from core.analysis.fitted import Fitted
from core.data.dataset import require_dataset
from core.progress import no_progress
from core.project.links import opening_project
from core.project.options import View

from ... import assets
from ...notation import percent
from ...scenes.fitted import fitted_scene
from ...scenes.outcome import Outcome
from ...scenes.packing import Json
from ...scenes.scene import Scene, playground_scene
from ...workspace import Snapshot, Workspace
from ..playground import Playground

_FROM_PYTHON = "From Python"  # The name of the notebook's data in the Data menu.

_FILES = assets.files("playground", "notebook")
_MODULE = assets.joined("hosts/notebook/notebook.js", _FILES)
_SOURCES = json.dumps({"module": _MODULE, "styles": assets.styles(_FILES)}).encode()


class _Widget(anywidget.AnyWidget):
    _esm = _FILES["hosts/notebook/loader.js"]
    _sources = traitlets.Bytes(gzip.compress(_SOURCES, 6, mtime=0)).tag(sync=True)
    _version = traitlets.Unicode(hashlib.sha256(_SOURCES).hexdigest()).tag(sync=True)
    _message = traitlets.Unicode().tag(sync=True)
    _scene = traitlets.Bytes().tag(sync=True)


class Picture(_Widget):
    """One scene, whole. It plays with no further word from Python."""

    def __init__(self, scene: bytes, title: str = "") -> None:
        super().__init__(_scene=scene, _message=json.dumps({"view": vars(View()), "title": title}))

    def __repr__(self) -> str:
        return "<A Boundary Lab player. Run this cell in JupyterLab or marimo to see it.>"


def show(model: Any, data: Dataset | None = None, *, classes: Any = None) -> Picture:
    """A widget that plays a run, or shows a fitted classifier's regions around `data`.

    `classes` names what the classifier's labels 0, 1, 2 stand for, as `encoder.classes_` does.
    """
    if isinstance(model, Run):
        if classes is not None or (data is not None and require_dataset(data) != model.data):
            raise InputError("A run is shown with the data that it learned from. Use show(run).")
        return Picture(_run_scene(model).packed(no_progress))
    if not hasattr(model, "predict"):
        raise InputError(
            f"show takes a run, or a fitted classifier and its data, not {type(model).__name__}. "
            "Make a run with core.train(data) or core.replay(data, weights)."
        )
    if data is None:
        raise InputError("A classifier needs points to be shown with: show(classifier, data).")
    fitted = Fitted(model, require_dataset(data), classes)
    title = f"{fitted.name}: {percent(fitted.accuracy)} of these points right"
    return Picture(fitted_scene(fitted), title)


def _run_scene(run: Run) -> Scene:
    project, outcome = Project(run.data, recipe=None), Outcome(run, run.warning or "")
    if run.replayed:  # It gets no advice, so its warning stays.
        return Scene.of(project, "playground", [outcome], every_tab=True)
    return playground_scene(project, outcome, every_tab=True)


class Lab(_Widget):
    """The live playground. `data`, `settings` and `run` follow what the user does in it.

    Assigning to `data` or `settings` changes what is on show.
    """

    _report = traitlets.Unicode().tag(sync=True, echo_update=False)

    def __init__(self, data: Dataset | None = None, settings: Settings | None = None) -> None:
        work = Workspace(opening_project())
        if data is not None:
            work.project = work.project.replace(data=require_dataset(data), recipe=None)
            work.own = work.shelf.add(_FROM_PYTHON, data, None) if len(data) else None
        if settings is not None:
            work.project = work.project.replace(settings=_require_settings(settings))
        self._playground, self._answers, self._scenes = Playground(work), 0, 0
        super().__init__(**self._next_answer(b""))

    @property
    def data(self) -> Dataset:
        return self._playground.work.project.data

    @data.setter
    def data(self, data: Dataset) -> None:
        self._playground.work.replace_data(Snapshot(require_dataset(data)), _FROM_PYTHON)
        self._answer()

    @property
    def settings(self) -> Settings:
        return self._playground.work.project.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        work = self._playground.work
        work.project = work.project.replace(settings=_require_settings(settings))
        # Train afresh even if they are equal: a function may read variables that have changed.
        self._playground = Playground(work)
        self._answer()

    @property
    def run(self) -> Run | None:
        """None while there is nothing to train on, or training is refused. The stage says why."""
        return self._playground.outcome().run

    def __repr__(self) -> str:
        return f"<Lab of {self.data!r}>"

    @traitlets.observe("_report")
    def _receive(self, change: Any) -> None:
        try:
            self._playground.receive(json.loads(change.new))
        finally:  # The browser sends nothing more until it has an answer.
            self._answer()

    def _answer(self) -> None:
        answer = self._next_answer(self._scene)
        with self.hold_sync():
            self._scene, self._message = answer["_scene"], answer["_message"]

    def _next_answer(self, shown: bytes) -> Json:
        """Numbered, since only a value that has changed is sent."""
        message, scene = self._playground.answer()
        self._answers += 1
        self._scenes += scene != shown
        numbers = {"answer": self._answers, "scene": self._scenes}
        return {"_scene": scene, "_message": json.dumps(message | numbers)}


def _require_settings(settings: object) -> Settings:
    if not isinstance(settings, Settings):
        raise InputError(f"The settings must be a core.Settings, not {type(settings).__name__}.")
    return settings
