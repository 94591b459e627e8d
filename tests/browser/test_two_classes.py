"""The Two classes page."""

import numpy as np
import pytest
from playwright.sync_api import expect

from core import Dataset, Recipe
from core.project.links import pack_points
from core.two_classes import examples, fisher
from core.two_classes.landscape import survey
from core.two_classes.pair import Pair
from player import palette

pytestmark = pytest.mark.reuses_tab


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


def test_a_click_or_tap_anywhere_on_the_landscape_or_a_key_chooses_the_boundary(lab):
    lab.open("two_classes?loss=softmax", player=False)
    click, tap = lab.page.mouse.click, lambda *place: lab.touch(place)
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

    lab.open("two_classes?loss=softmax", player=False)
    assert in_view()
    pick(lab, "Perceptron")
    expect(lab.page.locator("button[aria-label^='Save the chart']")).to_have_count(3)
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
