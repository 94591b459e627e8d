"""Python's half of web/hosts/notebook/notebook.js: a run to play, and the live playground."""

import gzip
import hashlib
import json
import sys
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Any, TypeVar

import anywidget
import traitlets

from core import Dataset, InputError, Project, Run, Settings
from core.analysis.fitted import Fitted
from core.data.dataset import require_dataset
from core.progress import Progress, no_progress
from core.project.options import View

from ... import assets
from ...notation import percent
from ...scenes.fitted import fitted_scene
from ...scenes.outcome import Outcome
from ...scenes.packing import Json
from ...scenes.scene import Scene, playground_scene
from ...workspace.actions.action import Action, action
from ...workspace.actions.data import with_other_data
from ...workspace.calls import Call
from ...workspace.document import Document, Snapshot, Source
from ...workspace.host import Host
from ...workspace.session import Session
from ...workspace.work import Workspace
from .cells import cell_name

# If the user picks other data in its place, the notebook's joins the Data menu under this name.
_FROM_PYTHON = Source(name="From Python", unsaved=True)
_PROGRESS_SECONDS = 0.25
T = TypeVar("T")

_FILES = assets.files("notebook")
_MODULE = assets.joined("hosts/notebook/notebook.js", _FILES)
_SOURCES = json.dumps({"module": _MODULE, "styles": assets.styles(_FILES)}).encode()


class _Widget(anywidget.AnyWidget):
    _esm = _FILES["hosts/notebook/loader.js"]
    _sources = traitlets.Bytes(gzip.compress(_SOURCES, 6, mtime=0)).tag(sync=True)
    _version = traitlets.Unicode(hashlib.sha256(_SOURCES).hexdigest()).tag(sync=True)


class Picture(_Widget):
    """One scene, whole. It plays with no further word from Python."""

    _message = traitlets.Unicode().tag(sync=True)
    _scene = traitlets.Bytes().tag(sync=True)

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


class _NotebookHost(Host):
    has_links = False
    outlives_tab = True
    tell: Callable[[Json], None] | None = None  # Sends the page a message, while it waits.

    def result(self, call: Call[T], label: str) -> T:
        self.progress = _telling(self.tell, label) if self.tell else no_progress
        try:
            return super().result(call, label)
        finally:
            self.progress = no_progress


def _telling(tell: Callable[[Json], None], words: str) -> Progress:
    """The kernel cannot answer while it works, but it can send messages. Quick work sends none."""
    told = monotonic()

    def progress(fraction: float) -> None:
        nonlocal told
        if monotonic() - told >= _PROGRESS_SECONDS:
            tell({"words": words, "fraction": fraction})
            told = monotonic()

    return progress


@action()
class _Begin(Action):
    """With neither data nor settings from Python, it plays the example, as the app does."""

    data: Dataset | None
    settings: Settings | None

    def apply(self, work: Workspace) -> Workspace:
        project = work.project.replace(settings=self.settings or work.project.settings)
        if self.data is not None:
            mine = Document(project.replace(data=self.data, recipe=None), _FROM_PYTHON)
            return replace(work, mine=mine)
        work = replace(work, mine=Document(project))
        return work if self.settings else work.playing()


@action()
class _AssignData(Action):
    """The settings stay as they are, and Python's earlier data is not saved: Python has it."""

    data: Dataset

    def apply(self, work: Workspace) -> Workspace:
        document, settings = work.document, work.project.settings
        work = work.with_document(replace(document, source=replace(document.source, unsaved=False)))
        work = with_other_data(work, Snapshot(self.data, source=_FROM_PYTHON))
        return _AssignSettings(settings).apply(work)


@action()
class _AssignSettings(Action):
    settings: Settings

    def apply(self, work: Workspace) -> Workspace:
        return work.with_document(work.document.with_project(settings=self.settings))


class Lab(_Widget):
    """The live playground. `data`, `settings` and `run` follow what the user does in it.

    Assigning to `data` or `settings` changes what is on show.
    """

    _answer = traitlets.Bytes().tag(sync=True)
    _changes = traitlets.Int().tag(sync=True)  # The browser counts them, for marimo to react to.
    _counted = traitlets.Int().tag(sync=True)
    # The browser stores under this name, which running the Lab's cell again does not change.
    _name = traitlets.Dict().tag(sync=True)

    def __init__(self, data: Dataset | None = None, settings: Settings | None = None) -> None:
        self._host = _NotebookHost()
        self._session = session = Session(self._host)
        session.is_open = True
        checked_data = None if data is None else require_dataset(data)
        session.act(_Begin(checked_data, None if settings is None else _require_settings(settings)))
        fingerprint = self.data.fingerprint
        name = {"data": fingerprint, "cell": cell_name(fingerprint, sys._getframe(1))}
        super().__init__(_answer=session.answer(), _name=name)
        self.on_msg(Lab._receive)
        traitlets.dlink((self, "_changes"), (self, "_counted"))

    @property
    def data(self) -> Dataset:
        return self._session.work.project.data

    @data.setter
    def data(self, data: Dataset) -> None:
        self._session.act(_AssignData(require_dataset(data)))
        self._answer = self._session.answer()

    @property
    def settings(self) -> Settings:
        return self._session.work.project.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self._session.act(_AssignSettings(_require_settings(settings)))
        # Train afresh even if they are equal: a function may read variables that have changed.
        self._session.work.host.forget_results()
        self._answer = self._session.answer()

    @property
    def run(self) -> Run | None:
        """None while there is nothing to train on, or training is refused. The stage says why."""
        return self._session.work.outcome().run

    def __repr__(self) -> str:
        return f"<Lab of {self.data!r}>"

    def _receive(self, request: Json, _buffers: object) -> None:
        self._host.tell = self.send
        try:
            self._session.receive(request)
            self._answer = self._session.answer()
        finally:
            self._host.tell = None


def _require_settings(settings: object) -> Settings:
    if not isinstance(settings, Settings):
        raise InputError(f"The settings must be a core.Settings, not {type(settings).__name__}.")
    return settings
