"""Python's half of web/hosts/playground/playground.js, which describes the report and the message.

A host only carries reports one way and answers the other.
"""

from collections.abc import Hashable
from functools import partial
from typing import Any, NamedTuple

from core import InputError, train
from core.progress import Progress, no_progress, part_of

from ..edits import apply_edit
from ..scenes.outcome import Outcome
from ..scenes.packing import Json
from ..scenes.scene import playground_scene
from ..workspace import Workspace
from . import reports
from .address import link_query
from .form import form
from .training import trained

_TRAINING = 0.8  # Its share of the wait for an answer.


class Answer(NamedTuple):
    message: Json
    scene: bytes  # The same object for as long as the picture stays the same.


class Playground:
    """A live playground: `receive` what the browser reports, then send it the `answer`.

    `work` may also be changed directly, and the next answer shows that.

    >>> from core import Project
    >>> playground = Playground(Workspace(Project()))
    >>> playground.apply({"kind": "control", "name": "steps", "value": "20"})
    >>> playground.outcome().run.steps
    20
    """

    def __init__(self, work: Workspace, address: str = "") -> None:
        self.work = work
        self.address = address  # What its links start with, which counts towards their length.
        self._trained: tuple[Hashable, Outcome] = None, Outcome(None)
        self._packed: tuple[Hashable, bytes] = None, b""

    def receive(self, report: Json) -> None:
        """A refusal becomes a notice. An edit that comes again is passed over."""
        reports.take_actions(self.work, report, self.apply)

    def apply(self, edit: dict[str, Any]) -> None:
        """One of the player's edits, or a control's new value."""
        if edit["kind"] != "control":
            apply_edit(self.work, edit)
            return
        fields = {field.name: field for group in form(self.work).values() for field in group}
        if field := fields.get(edit["name"]):  # An earlier edit may have taken it away.
            field.set(edit["value"])

    @property
    def locked(self) -> tuple[str, ...]:
        """The settings whose controls are greyed. A host with challenges has some."""
        return ()

    def outcome(self, progress: Progress = no_progress) -> Outcome:
        """The run of the work as it stands, trained only if that has changed."""
        data, settings = self.work.project.data, self.work.project.settings
        if (key := (data.fingerprint, settings)) != self._trained[0]:
            self._trained = key, trained(data, settings, partial(train, progress=progress))
        return self._trained[1]

    def answer(self, progress: Progress = no_progress) -> Answer:
        outcome = self.outcome(part_of(progress, 0, _TRAINING))
        scene = playground_scene(self.work.project, outcome)
        if scene.identity != self._packed[0]:
            self._packed = scene.identity, scene.packed(part_of(progress, _TRAINING, 1))
        return Answer(self.message(), self._packed[1])

    def message(self) -> Json:
        work, project = self.work, self.work.project
        try:
            query, whole = link_query(project, self.address)
            link = {"query": query, "whole": whole}
        except InputError:  # No link can hold a Python function.
            link = None
        return {
            **reports.state(work),
            "notices": [*work.notices],
            "link": link,
            "groups": [
                {"title": title, "fields": [field.as_json() for field in fields]}
                for title, fields in form(work, self.outcome().run, self.locked).items()
            ],
        }
