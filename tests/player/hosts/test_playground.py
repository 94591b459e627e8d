import json
import zlib

import numpy as np
import pytest

from core import Project, Recipe, Settings, train
from core.learning.settings import offered
from core.project.links import from_link
from core.validation import controls
from player.hosts.playground import Playground
from player.workspace import Workspace


class Browser:
    """Reports as web/hosts/playground/playground.js does, and sees only JSON."""

    def __init__(self, project=None):
        self.playground = Playground(Workspace(project or Project(settings=Settings(steps=20))))
        self.work = self.playground.work
        self.hear()

    def hear(self):
        message, self.scene = self.playground.answer()
        self.message = json.loads(json.dumps(message))
        self.fields = {f["name"]: f for group in self.message["groups"] for f in group["fields"]}

    def report(self, *edits, **place):
        edits = [{"seq": self.message["seq"] + i} | edit for i, edit in enumerate(edits, 1)]
        known = {part: self.message[part] for part in ("step", "view", "moves")}
        self.playground.receive(known | place | {"edits": edits})
        self.hear()

    def set(self, name, value=None, **place):
        assert name in self.fields
        self.report({"kind": "control", "name": name, "value": value}, **place)


def test_strokes_and_controls_retrain_and_the_link_holds_the_result():
    browser = Browser()
    stroke = {"kind": "add", "points": [[0.5, 0.5]], "label": 1, "seq": 1}
    browser.report(stroke)
    browser.report(stroke)  # Sent again, as when the answer crossed it.
    browser.set("loss", "hinge")
    browser.set("learning_rate", "0,25")
    linked = from_link(f"?{browser.message['link']['query']}")
    assert (len(linked.data), linked.settings.learning_rate) == (301, 0.25)
    expected = train(linked.data, Settings(steps=20, loss="hinge", learning_rate=0.25))
    np.testing.assert_array_equal(browser.playground.outcome().run.weights, expected.weights)
    assert b'"total":301' in zlib.decompress(browser.scene)
    assert browser.message["canUndo"]


def test_the_scene_is_packed_again_only_when_the_picture_changes():
    browser = Browser()
    scene, run = browser.scene, browser.playground.outcome().run
    browser.report(step=5)
    assert browser.scene is scene
    browser.report(view=browser.message["view"] | {"tab": "confusion"})
    assert b'"confusion"' in zlib.decompress(browser.scene)
    assert browser.playground.outcome().run is run


def test_a_step_set_in_python_outlasts_a_report_that_crossed_it():
    browser = Browser()
    browser.work.seek(7)
    browser.report(step=3)
    assert browser.message["step"] == 7
    browser.report(step=3)
    assert browser.message["step"] == 3


def test_a_refusal_names_the_field_and_is_not_lost_behind_the_next_edit():
    browser = Browser()
    browser.report({"kind": "control", "name": "steps", "value": "many"}, {"kind": "add_class"})
    assert browser.message["notices"] == ["Steps cannot be “many”: type a number, such as 12."]
    assert (browser.fields["steps"]["value"], browser.work.project.data.n_classes) == ("20", 4)
    browser.set("steps", "1,000")
    assert (browser.message["notices"], browser.work.project.settings.steps) == ([], 1000)


@pytest.mark.parametrize("strategy", ["joint", "one_vs_all", "all_pairs", "hierarchical"])
def test_every_setting_on_offer_has_its_own_words_and_takes_its_own_value(strategy):
    settings = Settings(steps=5, strategy=strategy, optimizer="momentum", basis="polynomial")
    browser = Browser(Project(settings=settings))
    special = {"rate_changes", "initial_weights", "terms_off", "tree"}
    for name in {name for names in offered(settings).values() for name in names} - special:
        field, described = browser.fields[name], controls(Settings)[name]
        assert (field["label"], field["help"]) == (described.label, described.help)
        browser.set(name, field["value"])
        assert (browser.work.project.settings, browser.message["notices"]) == (settings, [])


def test_terms_rates_and_the_tree():
    browser = Browser(Project(settings=Settings(steps=20, strategy="hierarchical", degree=2)))
    first, *others = browser.fields["terms"]["value"]
    browser.set("terms", others)
    browser.set("new_rate", ".5", step=8)
    browser.set("side0", ["1"])
    settings = browser.work.project.settings
    assert (settings.terms_off, settings.rate_changes) == ((first,), ((8, 0.5),))
    assert settings.tree in [(1, (0, 2)), (1, (2, 0))]
    browser.set("Use the default tree")
    assert browser.work.project.settings.tree is None


def test_a_drawing_stays_in_the_data_menu():
    browser = Browser()
    browser.set("data", "blank")
    browser.report({"kind": "add", "points": [[0, 0], [1, 1]], "label": 0})
    own = browser.fields["data"]["value"]
    browser.set("data", "rings")
    browser.set("data.size", 60)
    assert browser.work.project.data == Recipe("rings", size=60).make()
    browser.set("data", own)
    assert browser.work.project.data.points.tolist() == [[0, 0], [1, 1]]


def test_a_python_function_is_named_in_its_menu_and_has_no_link():
    browser = Browser(Project(settings=Settings(steps=5, basis=lambda points: points**2)))
    basis = browser.fields["basis"]
    assert basis["entries"][basis["value"]]["label"] == "Your function"
    assert browser.message["link"] is None


def test_a_tree_with_no_points_says_so_and_its_loss_has_the_binary_name():
    browser = Browser(Project(settings=Settings(steps=5, strategy="hierarchical")))
    browser.set("data", "blank")
    assert "no points" in browser.fields["tree.fault"]["label"]
    assert browser.fields["loss"]["entries"]["softmax"]["label"] == "Logistic"
