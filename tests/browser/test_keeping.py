"""Nobody loses work: through reloads, Back, dropped connections and restarted servers."""

import csv
import io
import json
import os
import random
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, STREAMLIT, Server
from core import Dataset, Project, Recipe, dump_project, load_project, read_table
from tests.browser.lab import Lab

TABLE = b"a,b,c,kind\n1,2,9,p\n2,1,7,p\n2,2,8,p\n6,7,8,q\n7,6,7,q\n6,5,9,q\n"
PATHS = {"Playground": "/", "Data": "/data", "Lessons": "/lessons", "Compare": "/compare"}


@pytest.fixture(scope="module")
def forgetful(browser):
    """Forgets a visit as soon as its connection drops, as any server does after two minutes."""
    with Server((*STREAMLIT, "app.py", "--server.disconnectedSessionTTL=0")) as running:
        yield running


def restart(server):
    server.stop()
    server.start()


def shown(lab, label):
    return lab.page.get_by_role("combobox", name=label, exact=True)


def large_project():
    dice = np.random.default_rng(0)
    return Project(data=Dataset(dice.normal(size=(900, 2)), dice.choice(2, 900), "ab"))


@dataclass
class Model:
    """What the user has done, in the plainest terms. Data is its source and the points added."""

    data: tuple = ("Rings", 0)
    name: str = "Rings"
    loss: str = "softmax"
    undo: list = field(default_factory=list)
    shelf: dict = field(default_factory=dict)
    pages: list = field(default_factory=lambda: ["Playground"])

    def show(self, name, data):
        if data != self.data:
            self.undo.append((self.name, self.data))
        self.name, self.data = name, data

    def draw(self):
        name = self.name
        if name not in self.shelf:
            taken = sum(other.startswith(f"Your data ({name})") for other in self.shelf)
            name = f"Your data ({name})" + (f" {taken + 1}" if taken else "")
        self.show(name, (self.data[0], self.data[1] + 1))
        self.shelf[name] = self.data

    def visit(self, page):
        if page != self.pages[-1]:
            self.pages.append(page)


class Walk:
    """Does each thing both in the browser and in the model."""

    SOURCES = {  # noqa: RUF012
        "Rings": Recipe("rings").make(),
        "Moons": Recipe("moons").make(),
        "Separable blobs": Recipe("separable").make(),
        "mine.csv": read_table(TABLE).to_dataset(),
    }

    def __init__(self, lab, server, dice):
        self.lab, self.server, self.dice, self.model = lab, server, dice, Model()

    def on(self, page):
        if self.model.pages[-1] != page:
            self.lab.go_to(page)
            self.model.visit(page)

    def point(self):
        self.lab.draw_point(self.dice.uniform(0.1, 0.9), self.dice.uniform(0.2, 0.9))
        self.model.draw()

    def draw(self):
        self.on("Playground")
        self.point()

    def upload(self):
        self.on("Data")
        self.lab.upload("mine.csv", TABLE)
        self.model.show("mine.csv", ("mine.csv", 0))
        self.model.shelf["mine.csv"] = self.model.data

    def choose(self, names):
        self.on("Playground")
        if others := [name for name in names if name != self.model.name]:
            name = self.dice.choice(others)
            self.lab.choose("Data", name)
            self.model.show(name, self.model.shelf.get(name, (name, 0)))

    def example(self):
        self.choose(["Rings", "Moons"])

    def own_data(self):
        self.choose(self.model.shelf)

    def loss(self):
        self.on("Playground")
        self.model.loss = "hinge" if self.model.loss != "hinge" else "quadratic"
        self.lab.choose("Loss", self.model.loss.title())

    def lesson(self):
        """Opens one, loses the server, and closes it: the user's own loss comes back."""
        self.on("Lessons")
        with self.lab.answered():
            self.lab.page.get_by_text(re.compile(r"^2\. ")).click()
        self.lab.press("Open the live set-up")
        self.model.visit("Playground")
        self.model.show("Separable blobs", ("Separable blobs", 0))
        assert self.lab.project.settings.loss == "softmax"
        self.dropped_connection()
        self.lab.press("Close the lesson")

    def undo(self):
        self.on(self.dice.choice(["Playground", "Data"]))
        if self.model.undo:
            self.lab.page.get_by_role("button", name="Undo").locator("visible=true").click()
            self.model.name, self.model.data = self.model.undo.pop()
            if self.model.name in self.model.shelf:
                self.model.shelf[self.model.name] = self.model.data

    def page_link(self):
        self.on(self.dice.choice([page for page in PATHS if page != self.model.pages[-1]]))

    def back(self):
        if len(self.model.pages) > 1:
            with self.lab.answered():
                self.lab.page.go_back()
            self.model.pages.pop()

    def reload(self):
        self.lab.page.reload()
        self.lab.wait_for_page(player=False)

    def dropped_connection(self):
        with self.lab.disconnected():
            pass

    def restart_while_drawing(self):
        self.on("Playground")
        with self.lab.disconnected():
            self.point()
            restart(self.server)

    def check(self):
        lab, model = self.lab, self.model
        lab.settle()
        source, added = self.SOURCES[model.data[0]], model.data[1]
        project = lab.project
        assert urlsplit(lab.address).path == PATHS[model.pages[-1]]
        assert len(project.data) == len(source) + added
        assert (project.data.points[: len(source)] == source.points).all()
        assert project.settings.loss == model.loss
        if model.pages[-1] == "Playground":
            expect(lab.player).to_have_attribute("data-points", str(len(project.data)))
            expect(shown(lab, "Data")).to_have_value(model.name)
            expect(shown(lab, "Loss")).to_have_value(model.loss.title())
            assert lab.button("Undo").is_enabled() == bool(model.undo)
        stored = {name: len(self.SOURCES[s]) + n for name, (s, n) in model.shelf.items()}
        assert lab.page.evaluate(STORED_COUNTS) == stored


STORED_COUNTS = """() => new Promise((resolve) => {
    indexedDB.open("boundary-lab").onsuccess = ({ target }) => {
        const request = target.result.transaction("datasets").objectStore("datasets").getAll();
        request.onsuccess = () =>
            resolve(Object.fromEntries(request.result.map(({ name, count }) => [name, count])));
    };
})"""


def test_a_seeded_mix_of_actions_and_mishaps_leaves_the_work_as_the_user_made_it(
    new_lab, forgetful
):
    dice = random.Random(os.environ.get("BOUNDARY_LAB_WALK", "1"))
    walk = Walk(new_lab(forgetful.url).open("?data=rings"), forgetful, dice)
    once = ["upload", "lesson", "restart_while_drawing", "reload", "dropped_connection"]
    twice = ["draw", "example", "own_data", "loss", "undo", "page_link", "back"]
    actions = dice.sample([*once, *twice, *twice, "reload"], 20)
    for done, action in enumerate(["draw", "loss", *actions]):
        print(done, action)  # Shown if the test fails.
        getattr(walk, action)()
        walk.check()


def test_after_a_restart_the_first_use_of_every_kind_of_control_works(new_lab, forgetful):
    lab = new_lab(forgetful.url).open("data", player=False)
    lab.upload("mine.csv", TABLE)
    lab.unfold("Share and export")
    with lab.disconnected():
        restart(forgetful)
    assert load_project(lab.download("Project file")).data == read_table(TABLE).to_dataset()
    with lab.disconnected():
        pass
    unused = min({"b", "c"} - set(lab.project.data.axis_names))
    lab.choose("y column", unused)
    assert lab.project.data.axis_names[1] == unused
    with lab.disconnected():
        pass
    lab.upload("large.json", dump_project(large_project().replace(step=7)), "project_file")
    expect(lab.player).to_have_attribute("data-points", "900")

    # Too large for the address, and drawn on while the connection is down.
    with lab.disconnected():
        lab.draw_point(0.1, 0.1)
        expect(lab.player).to_have_attribute("data-pending", "1")
    assert len(lab.address) < 200
    lab.page.reload()
    lab.wait_for_page()
    assert (lab.player.get_attribute("data-points"), lab.step) == ("901", 7)
    lab.press("Undo")
    lab.press("Undo")
    expect(lab.player).to_have_attribute("data-points", "6")


def test_back_goes_back_at_once_and_an_old_address_never_returns(new_lab, forgetful):
    lab = new_lab(forgetful.url)
    lab.page.goto(f"{forgetful.url}/_stcore/health")
    lab.open("?data=rings").go_to("Data")
    with lab.answered():
        lab.page.go_back()
    lab.draw_point(0.5, 0.1)
    lab.settle()
    with lab.disconnected():
        pass
    lab.press("Step back")
    assert (len(lab.project.data), lab.step) == (301, 299)
    lab.page.go_back()
    assert lab.address.endswith("/health")


def test_the_shelf_outlasts_the_tab_and_two_tabs_lose_nothing_to_each_other(lab):
    lab.open().choose("Data", "Draw your own")
    lab.draw_point(0.2, 0.2)
    lab.settle()
    lab.unfold("Your datasets")
    lab.type("Dataset name", "<b>Moons</b>")
    expect(shown(lab, "Data")).to_have_value("<b>Moons</b>")

    other = Lab(lab.page.context.new_page(), lab.url).open()
    other.choose("Data", "<b>Moons</b>")
    assert other.project.data == lab.project.data
    for tab, points in ((lab, 1), (other, 2)):
        for i in range(points):
            tab.draw_point(points / 4, 0.5 + i / 10)
        tab.settle()
    assert other.page.evaluate(STORED_COUNTS) == {"<b>Moons</b>": 3, "<b>Moons</b> (other tab)": 2}

    other.unfold("Your datasets")
    other.press("Delete <b>Moons</b>")
    expect(shown(other, "Data")).to_have_value("The points on show")
    assert "<b>Moons</b>" not in other.page.evaluate(STORED_COUNTS)
    other.press("Put it back")
    expect(shown(other, "Data")).to_have_value("<b>Moons</b>")
    assert other.troubles() == []


def test_with_storage_blocked_the_stage_works_and_says_what_is_not_kept(new_lab, forgetful):
    lab = new_lab(forgetful.url)
    lab.page.add_init_script(
        """for (const name of ["sessionStorage", "localStorage", "indexedDB"]) {
            Object.defineProperty(window, name, {
                get() { throw new DOMException("Access is denied.", "SecurityError"); },
            });
        }"""
    )
    lab.open().draw_point(0.5, 0.1)
    expect(lab.page.get_by_text("your datasets will not outlast this tab")).to_be_in_viewport()
    with lab.disconnected():
        pass
    lab.choose("Data", "Rings")
    lab.choose("Data", "Your data (Slanted clusters)")
    expect(lab.player).to_have_attribute("data-points", "301")


def test_what_browsers_have_stored_in_each_format_still_opens(lab):
    stored = json.loads((ROOT / "tests/fixtures/browser-storage-v1.json").read_text())
    lab.page.goto(f"{lab.url}/_stcore/health")
    lab.page.evaluate(FILL_STORAGE, {**stored, "address": f"{lab.url}/?visit"})
    lab.open("?visit")
    assert (lab.project.data.counts.tolist(), lab.project.settings.loss) == ([4, 3], "hinge")
    assert lab.menu("Data")[:2] == ["mine.csv", "Your data (Rings)"]
    lab.press("Undo")
    assert lab.project.data == read_table(TABLE).to_dataset("a", "c")
    lab.open(f"?kept={stored['kept']}")
    assert lab.project.data == Dataset([[0, 1], [2, 3]], [0, 1], "ab")


FILL_STORAGE = """({ session, datasets, address }) => new Promise((resolve) => {
    Object.assign(sessionStorage, session);
    const visit = JSON.parse(session["boundary-lab:visit"]);
    sessionStorage["boundary-lab:visit"] = JSON.stringify({ ...visit, address });
    const request = indexedDB.open("boundary-lab", 1);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("datasets", { keyPath: "id" });
        datasets.forEach((entry) => store.put(entry));
    };
    request.onsuccess = () => resolve(request.result.close());
})"""


def test_what_is_taken_during_play_holds_the_step_on_show(lab):
    lab.open("?step=0&steps=3000").unfold("Share and export")
    lab.page.get_by_label("Speed").select_option("30")
    lab.button("Play").click()
    lab.page.wait_for_url(re.compile(r"step=[1-9]"))
    takes = {
        "link": lambda: int(lab.page.get_by_test_id("link").input_value().rpartition("=")[2]),
        "project": lambda: load_project(lab.download("Project file")).step,
        "weights": lambda: int(
            list(csv.reader(io.StringIO(lab.download("Weights (CSV)").decode())))[1][1]
        ),
        "script": lambda: int(re.search(rb"step = (\d+)", lab.download("Python script"))[1]),
    }
    for name, take in takes.items():
        before = lab.step
        assert 0 < before <= take() <= lab.step + 1, name
    expect(lab.button("Pause")).to_be_visible()
