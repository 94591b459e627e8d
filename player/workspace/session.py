"""Python's end of the protocol. web/sync/connection.js is the other, and types.js has the shapes.

The browser owns the work, and a session works on a copy. It takes requests, which carry numbered
actions, and gives answers, which carry the parts of the state that have changed and the effects.
Either may be lost or come twice, and a host may throw the session away at any moment.
"""

import json
import logging
import secrets

from core import InputError, Project
from core.project.links import is_bare, opening_project, split_link

from ..scenes.packing import Json
from . import actions, record
from .address import carried_points, left_out, open_link, packed, page_of
from .host import Host, Pending, Unreachable
from .lessons.course import Course
from .pieces import Pieces
from .state import describe
from .storage import MALFORMED
from .work import Workspace

_REMEMBERED = 4  # Answers that a request may still name as the last that it has seen.


class Session:
    """
    >>> session = Session(Host())
    >>> session.open_address("/?data=rings")
    >>> hello = {"address": "/", "seq": 0, "records": {}, "datasets": {}}
    >>> steps = {"seq": 1, "kind": "control", "name": "steps", "value": "20"}
    >>> request = {"tab": "a", "number": 1, "session": "", "seen": 0}
    >>> session.receive(request | {"hello": hello, "actions": [steps]})
    >>> session.work.outcome().run.steps
    20
    """

    def __init__(self, host: Host, opening: Project | None = None, name: str = "") -> None:
        """`opening` is what the bare address starts with. `name` tells it from other sessions."""
        self.work = Workspace(opening or opening_project(), host)
        self._chosen = opening if opening != opening_project() else None  # A teacher's, say.
        self.work.records.loaded = False
        self.is_open = False  # Whether the work is the user's yet.
        self.confirmed: dict[str, int] = {}  # The last action applied, for each tab.
        self._id, self._revision = name or secrets.token_hex(4), 0
        self._heard: tuple[str, int] | None = None
        self._waiting: Pending | None = None
        self._pieces = Pieces()
        self._seen: tuple[int, Json] = 0, {}  # The last answer that the browser is known to have.
        self._sent: dict[int, Json] = {}
        self._effects: list[tuple[int, Json]] = []  # Each with the revision that first had it.

    def open_address(self, address: str, attachments: dict[str, str] | None = None) -> None:
        work, self.is_open = self.work, True
        work.address, parameters = split_link(address)
        if (page := page_of(address, work.host.has_paths)) == "lessons":
            work.reading = parameters.pop("lesson", "")  # It is read there, and not yet open.
        notices: list[str] = []
        if is_bare(parameters):
            work.navigate(page)
            work.play()
        elif self._chosen and is_bare({k: v for k, v in parameters.items() if k != "step"}):
            linked, notices = open_link(parameters, {})
            work.project = self._chosen.replace(step=linked.step)
        else:
            found = attachments or {}
            if (kept := parameters.get("kept")) and not found.get(kept):
                found = found | self._points_of_a_lesson(kept)
            linked, notices = open_link(parameters, found)
            work.open_link(linked)
        for notice in notices:
            work.notify(notice)
        work.go_to(page)

    def receive(self, request: Json) -> None:
        tab = request["tab"]
        if self._heard and self._heard[0] == tab and self._heard[1] >= request["number"]:
            return
        self._heard, self._waiting = (tab, request["number"]), None
        if "piece" in request:
            request = request | self._pieces.add(tab, request["piece"])
        if tab not in self.confirmed:
            if "hello" not in request:
                return  # The answer shows that this tab is unknown, and so asks for everything.
            self._greet(request["hello"], request["session"])
            self.confirmed[tab] = request["hello"]["seq"]
        seen = request["seen"] if request["session"] == self._id else 0
        if seen != self._seen[0]:
            self._seen = (seen, self._sent[seen]) if seen in self._sent else (0, {})
        self._effects = [each for each in self._effects if each[0] > seen]
        for action in request["actions"]:
            if action["seq"] > self.confirmed[tab]:
                try:
                    self._apply(action)
                except Pending as waiting:
                    self._waiting = waiting
                    break
                self.confirmed[tab] = action["seq"]

    def answer(self) -> bytes:
        """The length of a JSON header in four bytes, that header, and the scene if it is new."""
        work, (base, known) = self.work, self._seen
        state = describe(work, self._waiting) if self.is_open else {}
        work.host.answered()
        self._revision += 1
        effects = [*work.datasets.take_effects(), *work.records.take_effects(), *work.effects]
        self._effects += [(self._revision, effect) for effect in effects]
        work.effects = []
        self._sent = {r: s for r, s in self._sent.items() if r > self._revision - _REMEMBERED}
        self._sent[self._revision] = state
        changed = {name: part for name, part in state.items() if known.get(name, ...) != part}
        scene = changed.pop("scene", b"")
        answer = {
            "session": self._id,
            "revision": self._revision,
            "base": base,
            "heard": self._heard,
            "confirmed": self.confirmed,
            "changed": changed,
            "removed": [name for name in known if name not in state],
            "effects": self._effects,
        }
        header = json.dumps(answer, separators=(",", ":")).encode()
        return len(header).to_bytes(4, "little") + header + scene

    def _apply(self, action: Json) -> None:
        try:
            actions.apply(self.work, action)
        except InputError as error:
            self._refuse(action, str(error))
        except MALFORMED:
            logging.getLogger(__name__).exception("An action could not be applied.")
            self._refuse(
                action, "A change could not be applied, and was left out. Please try again."
            )

    def _refuse(self, action: Json, words: str) -> None:
        """The action's number lets the shell take the notice away once that has been put right."""
        notice = {"kind": "notice", "words": words, "offer": None, "refused": action["seq"]}
        self.work.effects.append(notice)

    def _points_of_a_lesson(self, fingerprint: str) -> dict[str, str]:
        """An address only names a lesson's points too, and any browser can have those."""
        course = Course(self.work)
        datasets = (lesson.project(course.progress.student.id).data for lesson in course.lessons)
        return {d.fingerprint: packed(d) for d in datasets if d.fingerprint == fingerprint}

    def _greet(self, hello: Json, session: str) -> None:
        """The tab's record counts if it can be read, and otherwise the address does."""
        work, saved, attachments = self.work, hello.get("record"), hello.get("attachments", {})
        path = work.address = split_link(hello["address"])[0]  # A server can only guess it.
        attachments = carried_points(hello["address"]) | attachments
        if self._chosen and work.host.has_links:  # Its links open in any browser, however large.
            attachments = attachments | left_out(self._chosen, path)
        work.records.update(hello["records"])
        work.datasets.update(hello["datasets"])
        if work.host.outlives_tab:
            if not self.confirmed:
                record.offer_last_drawing(work, saved)
        elif saved is None and not self.confirmed and "=" in hello["address"].partition("#")[2]:
            # A server that has opened the address never saw that part of it.
            self.is_open, self._effects = False, []
        elif saved is not None and session != self._id:
            restored = Workspace(work.project, work.host, path)
            restored.records, restored.datasets = work.records, work.datasets
            try:
                record.restore(restored, saved, attachments)
            except Unreachable:
                raise  # The record stays as it is, for the next load.
            except MALFORMED:
                work.effects.append({"kind": "set_aside"})
                work.notify("What this tab had saved could not be read, so its address was opened.")
            else:
                restored.go_to(page_of(hello["address"], work.host.has_paths))
                self.work, self.is_open, self._effects = restored, True, []
        if not self.is_open:
            self.open_address(hello["address"], attachments)
        self.work.snapshot = self.work.snapshot  # It may be one of the user's datasets.
        Course(self.work).check_stored()
