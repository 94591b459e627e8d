"""A stand-in for the browser's shell. It does what web/sync does, and sees only JSON."""

import base64
import json
import zlib
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import numpy as np

from core.lessons.lesson import load_lessons, read_lesson
from core.project.links import from_link, unpack_points
from core.project.project import PAGES
from player.workspace.host import Host
from player.workspace.session import Session

FIXTURES = Path(__file__).parents[2] / "fixtures"
CHALLENGE = read_lesson(FIXTURES / "lessons/challenge-v1.toml")
PLAIN = read_lesson(FIXTURES / "lessons/plain-v1.toml")
LESSONS = {lesson.name: lesson for lesson in (*load_lessons()[0], PLAIN, CHALLENGE)}
SITE = "http://localhost:8501"
QUICK = "/?steps=5&data.size=30"
TABLE = b"x,y,z,kind\n1,2,9,p\n2,1,7,p\n6,7,8,q\n7,5,9,q\n"
_tabs = count()


class FullHost(Host):
    """It has all that the app has, and works in the test's thread."""

    pages, has_paths = PAGES, True

    def lessons(self):
        return list(LESSONS.values()), []


@dataclass
class Storage:
    """What outlasts a tab."""

    records: dict = field(default_factory=dict)
    datasets: dict = field(default_factory=dict)


def as_json(value):
    return json.loads(json.dumps(value))


def scene_of(packed):
    raw = zlib.decompress(packed)
    return json.loads(raw[8 : 8 + int.from_bytes(raw[:8], "little")])


def arrays_of(packed):
    """The scene with its arrays, which are flat."""
    raw = zlib.decompress(packed)
    body = 8 + int.from_bytes(raw[:8], "little")

    def array(part):
        if part.keys() != {"dtype", "at", "length"}:
            return part
        return np.frombuffer(raw, part["dtype"], part["length"], body + part["at"])

    return json.loads(raw[8:body], object_hook=array)


class Shell:
    earlier = ()  # Only a notebook has any.

    waits, most_requests = False, 5

    def __init__(self, address=QUICK, storage=None, host=FullHost, record=None, attachments=()):
        self.address, self.storage, self.host = SITE + address, storage or Storage(), host
        self.record, self.attachments, self.actions = record, dict(attachments), []
        self.reload()

    # The way to Python. A test of another host replaces these two.

    def restart(self):
        """Python forgets everything."""
        self.session = Session(self.host())

    def carry(self, request):
        self.session.receive(request)
        return self.session.answer()

    # The protocol.

    def reload(self):
        """The page forgets all that it has not stored, and meets a new session."""
        self.tab, self.known, self.requests, self.confirmed = f"tab{next(_tabs)}", False, 0, 0
        self.shown, self.revisions, self.state, self.effects = ("", 0), {}, {}, []
        unconfirmed, self.actions, self.seq = self.actions, [], 0
        for action in unconfirmed:
            self.queue(**action)
        self.restart()
        self.settle()

    def queue(self, kind, **more):
        self.seq += 1
        self.actions.append({"kind": kind, **more, "seq": self.seq})

    def request(self):
        self.requests += 1
        session, seen = self.shown
        request = {"tab": self.tab, "number": self.requests, "session": session, "seen": seen}
        request |= {"page": self.state.get("page"), "actions": self.actions}
        if not self.known:
            stored = self.storage.datasets
            request["hello"] = {
                "address": self.address,
                "seq": self.confirmed,
                "record": self.record,
                "earlier": self.earlier,
                "attachments": {d["fingerprint"]: d["points"] for d in stored.values()}
                | self.attachments,
                "records": self.storage.records,
                "datasets": {key: _summary(dataset) for key, dataset in stored.items()},
            }
        return as_json(request)

    def take(self, raw):
        length = int.from_bytes(raw[:4], "little")
        # A browser's JSON has no NaN or Infinity.
        self.answer = answer = json.loads(raw[4 : 4 + length], parse_constant=_refuse)
        same, seen = answer["session"] == self.shown[0], self.shown[1]
        if same and answer["revision"] <= seen:
            return
        self.known = self.tab in answer["confirmed"]
        if not self.known:
            return
        if packed := raw[4 + length :]:
            answer["changed"]["scene"] = packed
        parts = (self.revisions[answer["base"]] if answer["base"] else {}) | answer["changed"]
        self.state = {name: part for name, part in parts.items() if name not in answer["removed"]}
        self.revisions[answer["revision"]] = self.state
        self.shown = answer["session"], answer["revision"]
        self.confirmed = answer["confirmed"][self.tab]
        self.actions = [action for action in self.actions if action["seq"] > self.confirmed]
        for since, effect in answer["effects"]:
            if not same or since > seen:
                self._apply(effect)
        self._keep()

    def settle(self):
        """Ask until every action is confirmed, and any work in another thread has ended."""
        for _ in range(self.most_requests):
            self.take(self.carry(self.request()))
            if self.known and not (self.actions or (self.waits and self.state["progress"])):
                return
        raise AssertionError(f"These were never confirmed: {self.actions}")

    def _apply(self, effect):
        self.effects.append(effect)
        if effect["kind"] == "store":
            self.storage.records[effect["name"]] = effect["text"]
        elif effect["kind"] == "dataset":
            key, datasets = effect["id"], self.storage.datasets
            if effect["dataset"] is None:
                datasets.pop(key, None)
            else:
                name = datasets.get(key, effect["dataset"])["name"]
                datasets[key] = effect["dataset"] | {"name": name}

    def _keep(self):
        state = self.state
        self.record = state["record"]
        self.attachments = {
            name.partition(":")[2]: text
            for name, text in state.items()
            if name.startswith("attachment:")
        }
        if link := state["link"]:
            page = "" if state["page"] == "playground" else state["page"]
            step = "" if state["step"] is None else f"&step={state['step']}"
            start = f"/{page}?" if self.host.has_paths else f"/?page={page}&"
            _, mark, private = (link["shared"] or "").partition("#")
            self.address = f"{SITE}{start}{link['query']}{step}{mark}{private}"

    # What a user does.

    def act(self, kind, **more):
        """Afterwards, `effects` has only what this action brought."""
        self.effects = []
        self.queue(kind, **more)
        self.settle()

    def set(self, name, value):
        """Change a control that is on show."""
        assert name == "data" or name in self.fields, list(self.fields)
        self.act("control", name=name, value=value)

    def press(self, label):
        (name,) = (name for name, each in self.fields.items() if each["label"] == label)
        self.act("control", name=name, value=None)

    def draw(self, x=0.0, style=0):
        self.act("add", points=[[x, 0.5]], style=style)

    def do(self, action):
        """An action that only Python makes, as a Streamlit widget's callback does."""
        self.effects = []
        self.session.act(action)
        self.settle()

    def open_file(self, name, content, part=1 << 16, **more):
        for at in range(0, len(content), part):
            self.queue("file_part", at=at, bytes=base64.b64encode(content[at : at + part]).decode())
        self.act("file", name=name, size=len(content), **more)

    def open_dataset(self, name):
        dataset = self._dataset(name)
        self.act("open", id=dataset["id"], points=dataset["points"], extent=dataset["frame"])

    def rename_dataset(self, old, new):
        (dataset := self._dataset(old)).update(name=new, source="")
        self.act("rename_dataset", id=dataset["id"], name=new)

    def _dataset(self, name):
        (dataset,) = (each for each in self.storage.datasets.values() if each["name"] == name)
        return dataset

    # What they then see.

    @property
    def work(self):
        return self.session.work

    @property
    def document(self):
        return self.work.document

    @property
    def project(self):
        return self.work.project

    @property
    def linked(self):
        """What the address opens."""
        return from_link(self.address)

    @property
    def scene(self):
        return scene_of(self.state["scene"])

    @property
    def arrays(self):
        return arrays_of(self.state["scene"])

    @property
    def fields(self):
        state, table = self.state, self.state.get("table") or {}
        groups = [
            *(state[part] for part in ("bar", "extras", "downloads", "judging")),
            *(group["fields"] for group in (*state["settings"], state["gallery"]) if group),
            *(table.get(part, []) for part in ("columns", "answers", "remedies", "details")),
            *(odd["fields"] for odd in table.get("oddCells", [])),
            (state.get("newRows") or {}).get("details", []),
            *(state[part]["fields"] for part in ("columns", "newRows") if state.get(part)),
            [state["columns"]["picker"]] if state.get("columns") else [],
        ]
        return {each["name"]: each for group in groups for each in group}

    @property
    def labels(self):
        return [each["label"] for each in self.fields.values()]

    @property
    def datasets(self):
        """The user's own, by name."""
        stored = self.storage.datasets.values()
        assert len({each["name"] for each in stored}) == len(stored)
        return {each["name"]: unpack_points(each["points"]) for each in stored}

    @property
    def counts(self):
        return {name: len(data) for name, data in self.datasets.items()}

    @property
    def notices(self):
        return [effect["words"] for effect in self.effects_of("notice")]

    @property
    def downloaded(self):
        (effect,) = self.effects_of("download")
        return base64.b64decode(effect["bytes"])

    def effects_of(self, kind):
        return [effect for effect in self.effects if effect["kind"] == kind]


def _summary(dataset):
    return [dataset["name"], dataset["fingerprint"], dataset.get("source", "")]


def _refuse(constant):
    raise AssertionError(f"The answer holds {constant}.")
