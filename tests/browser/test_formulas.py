"""Weights in the data's own units, and the probe's sum, as they are written on the page."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from core import train, weight_table

pytestmark = pytest.mark.reuses_tab


def numbers_in(text):
    return [float(each) for each in re.findall(r"-?[\d.]+", re.sub("− ?", "-", text))]


def test_two_classes_read_as_one_formula_in_own_units(lab):
    lab.open("?data.classes=2&strategy=one_vs_all&steps=20&step=20&view.tab=weights")
    run = train(lab.project.data, lab.project.settings)
    expect(lab.page.get_by_test_id("formula")).to_have_count(1)
    expect(lab.page.locator(".bl-badge")).to_have_text("balanced")

    lab.page.get_by_label("Own units").check()
    lab.settle()
    assert lab.project.view.tab == "own_units"
    expect(lab.button("Weights")).to_have_attribute("aria-pressed", "true")
    for step in (20, 3):
        lab.seek(step)
        cells = lab.page.get_by_test_id("own-units").locator("td").all_inner_texts()
        table = weight_table(run, step)
        expected = np.column_stack([table.weights[0], table.odds_ratios[0]]).ravel()
        assert numbers_in(" ".join(cells)) == pytest.approx(np.delete(expected, 1), rel=1e-3)

    lab.press("Probe")
    lab.type("Probe x", -2)
    lab.type("Probe y", 1.5)
    score, bias, a, x, b, y = numbers_in(lab.page.get_by_test_id("sum").inner_text())
    assert (x, y) == (-2, 1.5)
    expected = run.boundary_scores([[x, y]], 3)[0]
    assert [score, bias + a * x + b * y] == pytest.approx([expected] * 2, rel=1e-3)
