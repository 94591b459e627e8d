"""The Two classes page: in Chromium, and on awkward data in Streamlit's own test harness."""

import numpy as np
import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from core import Dataset, Project, Recipe
from core.project.links import pack_points
from core.project.two_class_options import TOPICS, TwoClassOptions
from core.two_classes import examples, fisher
from core.two_classes.landscape import survey
from core.two_classes.pair import Pair
from player import palette


def notice(lab):
    return lab.page.locator(".st-key-two-notice")


def pick(lab, topic):
    lab.page.locator("[class*=st-key-two_classes-topic]").get_by_text(topic).click()
    lab.settle()


def press(lab, name):
    lab.button(name).locator("visible=true").click()
    lab.settle()


def nudge(lab, slider):
    with lab.answered():
        lab.page.get_by_role("slider", name=slider).press("ArrowRight")


def test_a_click_or_tap_anywhere_on_the_landscape_or_a_key_chooses_the_boundary(new_lab):
    lab = new_lab(has_touch=True).open("two_classes", player=False)
    click, tap = lab.page.mouse.click, lab.page.touchscreen.tap
    pair = Pair.of(lab.project.data)
    land = survey(pair, "perceptron")
    # Open ground, the hatched wedge, and a corner.
    for touch, across, down in [(tap, 0.7, 0.8), (click, 0.2, 0.25), (click, 0.98, 0.02)]:
        before = notice(lab).inner_text()
        area = lab.page.locator(".st-key-two-landscape .nsewdrag").first
        box = area.bounding_box()
        touch(box["x"] + across * box["width"], box["y"] + down * box["height"])
        expect(notice(lab)).not_to_have_text(before, use_inner_text=True)
        lab.settle()
        place = np.array(lab.project.two_classes.place)
        assert place / land.reach == pytest.approx([2 * across - 1, 1 - 2 * down], abs=0.04)
        expect(notice(lab)).to_contain_text(f"makes {pair.mistakes(land.weights(place))} mistake")
    nudge(lab, "Weight w1")
    assert lab.project.two_classes.place[0] > place[0]


def test_every_topic_fits_a_laptop_and_answers_its_controls(lab):
    def in_view():
        expect(lab.page.locator(".stPlotlyChart[aria-label] .cartesianlayer")).to_have_count(3)
        box = notice(lab).bounding_box()
        return box["y"] + box["height"] <= 768

    lab.open("two_classes", player=False)
    assert in_view()
    pick(lab, "Perceptron")
    expect(notice(lab)).to_contain_text("stopped by itself")
    press(lab, "Try overlapping data")
    expect(notice(lab)).to_contain_text("never stops")
    assert in_view()
    pick(lab, "Far-off points")
    press(lab, "Try separable data")
    assert lab.project.recipe == examples.SEPARABLE
    expect(notice(lab)).to_contain_text("the perceptron's over 0 and the logistic one over 0")
    assert in_view()
    pick(lab, "Least squares")
    lab.page.get_by_text("Fisher's: n/n₁").click()
    expect(notice(lab)).to_contain_text("With targets +2 and -2")
    assert in_view()
    pick(lab, "Fisher")
    press(lab, "Turn to Fisher's direction")
    best = fisher.best_angle(Pair.of(examples.SEPARABLE.make()))
    expect(notice(lab)).to_contain_text(f"This is Fisher's direction, {best:.1f}°")
    assert in_view()
    pick(lab, "Decision tree")
    nudge(lab, "Depth")
    expect(lab.page.get_by_text("Tree of depth 4")).to_be_visible()
    assert in_view()


def test_classes_keep_their_names_and_looks_and_fishers_axes_one_scale(lab):
    names, data = ["plain", "<b>b</b> $x$", "**c** :red[d]"], Recipe().make()
    data = Dataset(data.points * [1e6, 1e-6], data.labels, names)
    lab.open(f"two_classes?two_classes.topic=fisher&points={pack_points(data)}", player=False)
    lab.choose("Class +1", names[2])
    plane = lab.page.locator(".st-key-two-plane")
    expect(plane.locator(".legendtext")).to_contain_text([names[2], names[1]])
    style, x_scale, y_scale = plane.locator(".js-plotly-plot").evaluate(
        "p => [p.data[0].marker, p._fullLayout.xaxis._m, -p._fullLayout.yaxis._m]"
    )
    assert (style["color"], style["symbol"]) == (palette.color(2), palette.shape(2))
    assert x_scale == pytest.approx(y_scale, rel=0.01)
    lab.choose("Class +1", names[1])
    assert lab.project.two_classes.classes == (1, 2)


def _page():
    import runpy

    import streamlit as st

    from ui.visit import state

    state.start(state.Visit(st.session_state["project"]))
    state.current().progress_slot = st.empty()
    runpy.run_module("pages.two_classes")


def two(first, second):
    return Dataset([*first, *second], [0] * len(first) + [1] * len(second), "ab")


CLOUD = np.random.RandomState(0).normal(size=(20, 2))
AWKWARD = {
    "empty": (two([], []), "needs two classes"),
    "one class": (two(CLOUD, []), "needs two classes"),
    "one place": (two([[1, 2]], [[1, 2]]), "same place"),
    "a point each": (two([[0, 0]], [[1, 2]]), "no spread"),
    "identical": (two(CLOUD, CLOUD), "same mean"),
    "constant column": (two(CLOUD * [1, 0], CLOUD * [1, 0] + [1, 0]), "Equal spreads"),
    "extreme units": (two(CLOUD * [1e9, 1e-9], (2 * CLOUD + 3) * [1e9, 1e-9]), "cross twice"),
    "many": (Recipe(size=30_000, classes=32).make(), "stratified sample of 1,000"),
}
FAR_OUT = {"classes": (31, 31), "place": (-20, 20), "update": 20_000, "step": 299, "angle": 180}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_gets_words_and_never_a_traceback(name):
    (data, words), said = AWKWARD[name], []
    for topic in TOPICS:
        app = AppTest.from_function(_page, default_timeout=60)
        options = TwoClassOptions(topic=topic, **FAR_OUT)
        app.session_state["project"] = Project(data, recipe=None, two_classes=options)
        assert not app.run().exception
        said += [part.value for part in (*app.main.markdown, *app.main.caption, *app.main.warning)]
    assert words in " ".join(said).replace("\\", "")
    assert "nan" not in " ".join(said)
