"""Python's end of the protocol. web/sync/connection.js is the other, and types.js has the shapes.

The browser owns the work, and a session works on a copy. It takes requests, which carry numbered
actions, and gives answers, which carry the parts of the state that have changed and the effects.
Either may be lost or come twice, and a host may throw the session away at any moment.

A session is the only thing in this package that changes: it holds the latest workspace.
"""

import json
import logging
import secrets
from contextlib import suppress
from dataclasses import replace

from core import InputError, Project
from core.project.links import opening_project, split_link

from ..scenes.packing import Json
from . import last_drawing, migrations, record
from .actions.action import Action, read_action
from .actions.lessons import KeepProgress
from .actions.storage import Stored
from .address import carried_points, left_out
from .apply import apply
from .arrivals import Arrivals
from .describe.state import describe
from .effects import Effect, Notice, Signal, merged
from .host import Host, Pending, Unreachable
from .opening import OpenAddress, RestoreTab, SaveLinkedPoints, first_workspace
from .pieces import Pieces
from .storage import MALFORMED

_REMEMBERED = 4  # Answers that a request may still name as the last that it has seen.
_BUG = (
    "A fault in Boundary Lab stopped that change, and your work is as it was before. "
    "Please report this, with what you did: {error}"
)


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
        self._opening = opening or opening_project()
        self.work = first_workspace(self._opening, host)
        self.is_open = False  # Whether the work is the user's yet.
        self.confirmed: dict[str, int] = {}  # The last action applied, for each tab.
        self._id, self._revision = name or secrets.token_hex(4), 0
        self._heard: tuple[str, int] | None = None
        self._waiting: Pending | None = None
        self._pieces, self._arrivals = Pieces(), Arrivals()
        self._has_older_actions = False  # Whether the tab's record was from an earlier release.
        self._seen: tuple[int, Json] = 0, {}  # The last answer that the browser is known to have.
        self._sent: dict[int, Json] = {}
        self._unsent: list[Effect] = []
        self._effects: list[tuple[int, Json]] = []  # Each with the revision that first had it.

    def act(self, action: Action) -> None:
        """For an action that Python makes itself. It may raise `InputError` or `Pending`."""
        self.work, effects = apply(self.work, action)
        self._unsent += effects

    def tell(self, effect: Effect) -> None:
        """An effect that no action brought, such as the notice of a refusal."""
        self._unsent.append(effect)

    def open_address(self, address: str, attachments: dict[str, str] | None = None) -> None:
        self.act(OpenAddress(address, attachments or {}))
        self.is_open = True

    def close(self) -> None:
        """Let go of the work and its files, for a visitor who has left."""
        self._begin_again()
        self._pieces, self._arrivals = Pieces(), Arrivals()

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
        for message in request["actions"]:
            if message["seq"] > self.confirmed[tab]:
                try:
                    self._take(message)
                except Pending as waiting:
                    self._waiting = waiting
                    break
                self.confirmed[tab] = message["seq"]

    def answer(self) -> bytes:
        """The length of a JSON header in four bytes, that header, and the scene if it is new."""
        base, known = self._seen
        state = self._state() if self.is_open else {}
        self.work.host.answered()
        self._revision += 1
        self._effects += [(self._revision, effect.as_json()) for effect in merged(self._unsent)]
        self._unsent = []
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

    def _state(self) -> Json:
        with suppress(Pending):  # The description then tells of the training.
            self.act(KeepProgress())
        work = self.work
        kept = last_drawing.parts(work) if work.host.outlives_tab else record.parts(work)
        return describe(work, self._waiting) | kept

    def _take(self, message: Json) -> None:
        """One of the shell's actions. Whatever is wrong with it, those after it still count."""
        try:
            if self._has_older_actions:
                message = migrations.upgraded_action(message, self.work.project.data)
            self._arrivals.pass_on(read_action(message), self.act)
        except Pending:
            raise
        except InputError as error:
            self.tell(Notice(str(error), refused=message["seq"]))
        except Exception as error:  # Were it not confirmed, the shell would send it for ever.
            logging.getLogger(__name__).exception("An action met a bug.")
            self.tell(Notice(_BUG.format(error=f"{error!r:.200}"), refused=message["seq"]))

    def _greet(self, hello: Json, session: str) -> None:
        """The tab's record counts if it can be read, and otherwise the address does."""
        address, saved, host = hello["address"], hello.get("record"), self.work.host
        path = split_link(address)[0]
        attachments = carried_points(address) | hello.get("attachments", {})
        if self._opening != opening_project():  # A teacher's links open anywhere, however large.
            attachments |= left_out(self._opening, path)
        if host.outlives_tab:
            is_stale = False
        elif saved is None:  # A server that has opened the address never saw what follows its "#".
            is_stale = not self.confirmed and "=" in address.partition("#")[2]
        else:
            is_stale = session != self._id
        if is_stale:
            self._begin_again()
        self.act(Stored(hello["records"], hello["datasets"]))
        if host.outlives_tab and not self.confirmed:
            self.act(last_drawing.OfferLastDrawing(hello.get("earlier", [])))
        if is_stale and saved is not None:
            self._restore(RestoreTab(address, saved, attachments))
        if not self.is_open:
            self.open_address(address, attachments)
        if host.has_links:
            self.act(SaveLinkedPoints())
        self.work = replace(self.work, address=path)  # A server can only guess it.

    def _restore(self, restoring: RestoreTab) -> None:
        try:
            self.act(restoring)
        except Unreachable:
            raise  # The record stays as it is, for the next load.
        except MALFORMED:
            self.tell(Signal("set_aside"))
            self.tell(
                Notice("What this tab had saved could not be read, so its address was opened.")
            )
        else:
            self.is_open = True
            self._has_older_actions = restoring.saved["version"] < record.VERSION

    def _begin_again(self) -> None:
        """Forget the work that was made from the address, and what it asked the browser to do."""
        self.work = first_workspace(self._opening, self.work.host)
        self.is_open, self._unsent, self._effects = False, [], []
