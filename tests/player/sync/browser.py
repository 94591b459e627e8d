"""The real JavaScript of web/sync, under Node.js, talking to a real `Session`.

A test plays the network between the two, so it may lose, repeat or delay any message. It acts only
as a user can, and sees only what the shell is given.
"""

import base64
import json
import subprocess
from functools import cache
from itertools import count
from pathlib import Path

from core.project.links import from_link
from player import assets
from player.workspace.session import Session
from tests.player.workspace.shell import QUICK, SITE, FullHost

FOLDER = Path(__file__).parent


@cache
def _page_script():
    entry = "tests/player/sync/page.js"
    sources = {f"player/web/{name}": text for name, text in assets.FILES.items()}
    return assets.joined(entry, sources | {entry: (FOLDER / "page.js").read_text("utf-8")})


class Browser:
    """What tabs share: local storage, IndexedDB and the time."""

    def __init__(self, node):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self.process = subprocess.Popen([node, FOLDER / "browser.js"], **pipes)
        self._names = count()
        print(json.dumps(_page_script()), file=self.process.stdin)

    def ask(self, command, **given):
        print(json.dumps({"command": command, **given}), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        assert line, "The JavaScript has crashed: see its error output."
        return json.loads(line)

    def open(self, path=QUICK, host=FullHost, **tab):
        """A new tab. It may start with a `session` storage and a `history` state."""
        return Tab(self, next(self._names), host).go_to(path, **tab)

    def limit(self, **limits):
        """`local` and `session` count characters. `databases_full` and `blocked` are flags."""
        self.ask("limit", **limits)


class Tab:
    def __init__(self, browser, name, host):
        self.browser, self.name, self.host = browser, name, host
        self.outbox = []  # Requests that have been sent, and have not yet arrived.
        self.sizes = []  # Of every request so far.
        self.effects = []

    def do(self, command, **given):
        answer = self.browser.ask(command, tab=self.name, **given)
        self.shown = answer["shown"]
        self.sizes += [len(text.encode()) for text in self.shown["requests"]]
        self.outbox += map(json.loads, self.shown["requests"])
        self.effects += self.shown["effects"]
        return answer.get("result")

    # The network, and what may befall either end.

    def restart(self):
        """Python forgets everything."""
        self.session = Session(self.host())

    def carry(self, request):
        self.session.receive(request)
        return self.session.answer()

    def receive(self, answer, reload=False):
        """With `reload`, the page is gone before any write that the answer begins has ended."""
        self.do("receive", answer=base64.b64encode(answer).decode(), reload=reload)

    def exchange(self):
        self.receive(self.carry(self.outbox.pop(0)))

    def wait(self, seconds):
        self.do("wait", ms=1000 * seconds)

    def settle(self):
        for _ in range(100):
            if self.outbox:
                self.exchange()
            elif self.shown["busy"] or self.shown["unanswered"]:
                self.wait(0.5)
            else:
                return self
        raise AssertionError(f"It never came to rest. Unanswered: {self.shown['unanswered']}")

    def go_to(self, path, history=None, session=None):
        self.outbox = []
        self.restart()
        self.do("open", address=SITE + path, history=history, session=session)
        return self.settle()

    def reload(self):
        self.outbox = []
        self.restart()
        self.do("reload")
        return self.settle()

    def duplicate(self):
        path, history = self.shown["address"].removeprefix(SITE), self.shown["history"]
        return self.browser.open(path, history=history, session=self.stored["session"])

    def close(self):
        self.browser.ask("close", tab=self.name)

    # What a user does. None of these waits for Python.

    def act(self, kind, **more):
        self.do("act", action={"kind": kind, **more})
        return self

    def set(self, name, value=None):
        return self.act("control", name=name, value=value, key=name)

    def draw(self, x=0.0):
        return self.act("add", points=[[x, 0.5]], style=0)

    def open_file(self, name, content, part=2 << 20):
        for at in range(0, len(content), part):
            self.act("file_part", at=at, bytes=base64.b64encode(content[at : at + part]).decode())
        return self.act("file", name=name, size=len(content))

    def open_dataset(self, name):
        dataset = self.datasets[name]
        return self.act("open", id=dataset["id"], points=dataset["points"], extent=dataset["frame"])

    def delete_dataset(self, name):
        self.do("edit", id=self.datasets[name]["id"], dataset=None)
        return self

    def start_lesson(self, name):
        return self.act("start_lesson", lesson=name)

    def close_lesson(self):
        return self.act("close_visit")

    def name_student(self, name):
        return self.act("name_student", field="name", text=name)

    def bring_mine_back(self):
        return self.act("close_visit")

    def keep_these(self):
        return self.act("keep_visit")

    def click(self, way):
        return self.act("click", way=way)

    # What they then see.

    def undo_all(self):
        """How many points are on the stage now, and after each step back."""
        counts = [self.points]
        while self.state["history"]["canUndo"]:
            counts.append(self.act("undo").settle().points)
        return counts

    @property
    def state(self):
        return self.shown["state"]

    @property
    def points(self):
        """How many are on the stage."""
        return self.shown["points"]

    @property
    def notices(self):
        return self.shown["notices"]

    @property
    def linked(self):
        """The project that the link under Share opens."""
        return from_link(self.shown["link"])

    @property
    def datasets(self):
        """Those in the Data menu, by name."""
        return {each["name"]: each for each in self.do("datasets")}

    @property
    def counts(self):
        return {name: each["count"] for name, each in self.datasets.items()}

    @property
    def stored(self):
        """What the browser's storage really holds."""
        return self.do("stored")

    @property
    def stored_counts(self):
        return {each["name"]: each["count"] for each in self.stored["datasets"]}
