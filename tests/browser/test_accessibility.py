import os

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
OUR_MARKUP = ".bl-player, .stHtml"
PATHS = [
    '?strategy=all_pairs&view.probe=[0,0]&view.layers=["ambiguity"]',
    "step?degree=3",
    "step?calculator.tab=calculator",
    "compare",
    "data",
    "overfitting",
    "two_classes",
    "lessons",
    "lectures",
    "?view.explore=beat&learning_rate=1000",
    "?view.explore=convexity",
]


def serious_faults(lab):
    run = "selector => axe.run(selector, {resultTypes: ['violations']})"
    return [
        (fault["id"], node["html"][:120], node["failureSummary"])
        for fault in lab.page.evaluate(run, OUR_MARKUP)["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 390)])
def test_axe_finds_no_serious_fault_and_nothing_overflows_sideways(new_lab, scheme, width):
    if not AXE.exists():
        reason = "axe-core is missing (it needs npm), so an accessibility test did not run"
        (pytest.fail if os.environ.get("BOUNDARY_LAB_NO_SKIPS") else pytest.skip)(reason)
    lab = new_lab(color_scheme=scheme, viewport={"width": width, "height": 768})
    lab.page.add_init_script(path=AXE)
    for path in PATHS:
        lab.open(path, player=False)
        assert serious_faults(lab) == [], path
        main = lab.page.get_by_test_id("stMain")
        assert main.evaluate("main => main.scrollWidth - main.clientWidth") <= 0, path
        for tab in lab.page.locator(".bl-tabs button:visible").all():
            tab.click()
            lab.settle()
            assert serious_faults(lab) == [], tab.inner_text()


def test_the_probe_works_by_keyboard_and_reduced_motion_plays_slowly(new_lab):
    lab = new_lab(reduced_motion="reduce").open()
    expect(lab.page.get_by_label("Speed")).to_have_value("2")
    expect(lab.plot).to_have_attribute("role", "img")
    assert "Points by class: A: 100" in lab.plot.get_attribute("aria-label")
    lab.button("Probe").press("Enter")
    lab.page.get_by_label("Probe x").focus()
    for value in ("-3", "1"):
        lab.page.keyboard.type(value)
        lab.page.keyboard.press("Tab")
    expect(lab.player).to_contain_text("At (−3, 1) A wins.")
