"""One seeded mix of actions and mishaps, in every host. BOUNDARY_LAB_WALK sets another seed."""

import os
import random
import re
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from playwright.sync_api import expect

from core import Project, Recipe, dump_project, read_table
from tests.browser.hosts import STORED_COUNTS, TABLE, Site, shown
from tests.browser.jupyter import Notebook

SOURCES = {
    "Rings": Recipe("rings").make(),
    "Moons": Recipe("moons").make(),
    "Separable blobs": Recipe("separable").make(),
    "mine": read_table(TABLE).to_dataset(),
}


class Data(NamedTuple):
    name: str
    source: str
    added: tuple = ()
    is_new: bool = False  # Whether undoing it takes it out of the user's datasets.

    @property
    def size(self):
        return len(SOURCES[self.source]) + len(self.added)


@dataclass
class Model:
    """What the user has done, in the plainest terms."""

    data: Data
    loss: str = "softmax"
    undo: list = field(default_factory=list)
    own: dict = field(default_factory=dict)
    pages: list = field(default_factory=lambda: ["Playground"])

    def show(self, data):
        if (data.source, data.added) != (self.data.source, self.data.added):
            self.undo.append(self.data)
        self.data = data

    def draw(self, place):
        name, source, added, _ = self.data
        if is_new := name not in self.own:
            names = (f"Your data ({name}) {n}".removesuffix(" 1") for n in count(1))
            name = next(each for each in names if each not in self.own)
        self.own[name] = Data(name, source, (*added, place))
        self.show(Data(name, source, (*added, place), is_new))

    def step_back(self):
        old, self.data = self.data, self.undo.pop()
        if old.is_new:
            del self.own[old.name]
        elif old.name == self.data.name:
            self.own[old.name] = Data(*self.data[:3])

    def visit(self, page):
        if page != self.pages[-1]:
            self.pages.append(page)


class Walk:
    """Does each thing both in the browser and in the model."""

    def __init__(self, lab, dice):
        self.lab, self.dice, self.in_notebook = lab, dice, isinstance(lab, Notebook)
        self.first = Data("From Python", "Rings")
        self.model = Model(self.first if self.in_notebook else Data("Rings", "Rings"))

    def on(self, page):
        if self.model.pages[-1] != page:
            self.lab.go_to(page)
            self.model.visit(page)

    def draw(self):
        self.on("Playground")
        self.lab.draw_point(*(place := [self.dice.uniform(0.2, 0.8) for _ in "xy"]))
        self.model.draw(tuple(place))

    def upload(self):
        self.on("Playground")
        project = Project(SOURCES["mine"]).with_options("settings", loss=self.model.loss)
        self.leave_first()
        self.lab.upload("mine", dump_project(project) if isinstance(self.lab, Site) else TABLE)
        if isinstance(self.lab, Site):
            self.lab.press("Keep this")  # A project file opens as a visit.
        self.model.own["mine"] = Data("mine", "mine")
        self.model.show(self.model.own["mine"])

    def leave_first(self):
        """The notebook's own data joins the user's datasets when other data takes its place."""
        if self.model.data == self.first:
            self.model.own[self.first.name] = self.first

    def choose(self, names):
        self.on("Playground")
        if others := [name for name in names if name != self.model.data.name]:
            self.leave_first()
            self.lab.choose("Data", name := self.dice.choice(others))
            self.model.show(self.model.own.get(name, Data(name, name)))

    def example(self):
        self.choose(["Separable blobs", "Moons"])

    def own_data(self):
        self.choose(self.model.own)

    def loss(self):
        self.on("Playground")
        self.model.loss = "hinge" if self.model.loss != "hinge" else "quadratic"
        self.lab.choose("Loss", self.model.loss.title())

    def lesson(self):
        """Opens one, loses the connection, and closes it: the user's own work comes back."""
        if "Lessons" not in self.lab.PAGES:
            return
        own = self.model.data
        self.on("Lessons")
        self.lab.page.get_by_role("button", name="One-vs-all's ambiguous areas").click()
        self.lab.settle()
        self.lab.press("Open the live set-up")
        self.model.visit("Playground")
        self.model.show(Data("Separable blobs", "Separable blobs"))
        assert self.lab.project.settings.loss == "softmax"
        with self.lab.disconnected():
            self.lab.button("Close the lesson").click()
        self.model.show(Data(*own[:3]))

    def undo(self):
        self.on("Playground")
        if self.model.undo:
            self.lab.button("Undo").click()
            self.model.step_back()

    def page_link(self):
        self.on(self.dice.choice(self.lab.PAGES))

    def back(self):
        if len(self.model.pages) > 1:
            self.lab.page.go_back()
            self.model.pages.pop()

    def reload(self):
        self.lab.reload()

    def dropped_connection(self):
        self.on("Playground")
        with self.lab.disconnected():
            self.draw()

    def restart(self):
        self.on("Playground")
        if not self.in_notebook:
            with self.lab.restarting():
                return self.draw()
        # The cell starts afresh, with its own settings, and offers the drawing.
        self.draw()
        self.lab.settle().restart_kernel()
        self.lab.widget(0).press("Bring it back")
        drawing, self.model = self.model.data, Model(self.first, own=self.model.own)
        self.leave_first()
        return self.model.show(Data(*drawing[:3]))

    def check(self):
        lab, model, page = self.lab, self.model, self.model.pages[-1]
        expect(lab.page.get_by_test_id("playground")).to_have_attribute("data-page", page.lower())
        lab.settle()
        source, project = SOURCES[model.data.source], lab.project
        assert (page == "Playground") != bool(re.search(rf"[/=]{page.lower()}\b", lab.address))
        assert (len(project.data), project.settings.loss) == (model.data.size, model.loss)
        assert (project.data.points[: len(source)] == source.points).all()
        if page == "Playground":
            expect(lab.player).to_have_attribute("data-points", str(len(project.data)))
            expect(shown(lab, "Data")).to_have_value(model.data.name)
            expect(shown(lab, "Loss")).to_have_value(model.loss.title())
            assert lab.button("Undo").is_enabled() == bool(model.undo)
        assert lab.page.evaluate(STORED_COUNTS) == {name: d.size for name, d in model.own.items()}


def test_the_work_stays_as_the_user_made_it(host):
    dice = random.Random(os.environ.get("BOUNDARY_LAB_WALK", "1"))
    host.start()
    walk = Walk(host, dice)
    once = ["upload", "lesson", "restart", "reload", "dropped_connection", "example"]
    mix = [*once, "draw", "own_data", "loss", *2 * ["undo", "page_link", "back"]]
    for action in ["draw", "loss", *dice.sample(mix, len(mix)), "reload"]:
        print(action)  # Shown if the test fails.
        getattr(walk, action)()
        walk.check()
