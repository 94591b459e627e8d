"""What a newcomer sees and does in the first minute."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from core import train

pytestmark = pytest.mark.reuses_tab

CONTROLS_IN_VIEW = """() => [...document.querySelectorAll(`
    a[href], button, input, select, summary, textarea, [role=button], [role=slider], [role=tab]`)]
    .filter((control) => {
        const { left, right, top, bottom, width } = control.getBoundingClientRect();
        const inView = width && right > 0 && left < innerWidth && bottom > 0 && top < innerHeight;
        const shown = control.checkVisibility({ opacityProperty: true, visibilityProperty: true });
        return inView && shown && !control.closest("[data-testid=stTopNavLink]");
    })
    .map((control) => control.ariaLabel ?? control.innerText)"""
# Each step that the player shows, even for one frame.
RECORD_STEPS = """() => {
    const player = document.querySelector("[data-testid=player]");
    window.steps = [];
    new MutationObserver(() => steps.push(Number(player.dataset.step)))
        .observe(player, { attributeFilter: ["data-step"] });
}"""
TABLE = "u,v,kind\n1,2,p\n3,5,q\n4,1,p\n2,6,q\n"


def pick(lab, menu, option):
    """Without waiting for the picture to come to rest."""
    lab.page.get_by_role("combobox", name=menu, exact=True).click()
    lab.page.get_by_role("option", name=option, exact=True).click()


def test_the_picture_comes_first_on_every_screen(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    plot = lab.open().plot.bounding_box()
    assert plot["width"] * plot["height"] >= 0.4 * 1366 * 768
    controls = lab.page.evaluate(CONTROLS_IN_VIEW)
    assert {"Data", "Strategy", "Loss", "Degree", "Learning rate", "Play"} < set(controls)
    assert len(controls) <= 35, controls

    curve = lab.page.get_by_test_id("loss-chart").locator(".bl-graph")
    for size in (1366, 768), (1280, 720), (1024, 768), (768, 1024), (844, 390):
        lab.resize(*size)
        for part in (lab.plot, lab.page.locator(".bl-transport"), curve):
            expect(part, f"At {size}").to_be_in_viewport(ratio=1)
        assert lab.plot.bounding_box()["height"] > 0.4 * min(size), size
        assert curve.bounding_box()["height"] > 60, size

    lab.resize(390, 844)
    for part in (lab.plot, lab.button("Play")):
        expect(part).to_be_in_viewport(ratio=1)
    data = lab.page.get_by_role("combobox", name="Data")
    assert lab.button("Play").bounding_box()["y"] < data.bounding_box()["y"]


def test_the_bare_address_and_an_example_play_by_themselves_and_nothing_else_does(lab):
    lab.page.goto(lab.url)
    lab.button("Pause").click(timeout=60_000)
    lab.seek(200)
    lab.page.evaluate(RECORD_STEPS)
    pick(lab, "Data", "Spirals")
    lab.page.wait_for_function("steps.includes(0) && steps.at(-1) > 0")
    lab.press("Pause")

    lab.seek(200)
    lab.page.evaluate("steps.length = 0")
    lab.page.emulate_media(reduced_motion="reduce")
    lab.choose("Data", "Rings")
    assert lab.page.evaluate("[...new Set(steps)]") == [200, 300]
    lab.page.emulate_media(reduced_motion="no-preference")

    lab.go_to("Lessons")
    lab.page.locator(".bl-card", has_text="learning rate").first.click()
    lab.settle()
    lab.press("Open the live set-up")
    assert lab.step == 0
    lab.choose("Data", "Moons")
    assert lab.step == lab.project.settings.steps

    for address, motion in ("?loss=hinge", "no-preference"), ("", "reduce"):
        lab.forget()
        lab.page.emulate_media(reduced_motion=motion)
        lab.page.goto(f"{lab.url}/{address}")
        assert lab.page.locator("[data-step]").get_attribute("data-step", timeout=60_000) == "300"
        assert lab.wait_for_page().step == 300
    expect(lab.page.get_by_label("Speed", exact=True)).to_have_value("2")


def test_a_dragged_slider_retrains_as_it_goes_and_the_bar_works_by_keyboard(lab):
    page, keys = lab.open("?data=rings&steps=30").page, lab.page.keyboard
    degree = page.get_by_role("slider", name="Degree")
    box, losses = degree.bounding_box(), []
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 8, middle)
    page.mouse.down()
    for share in (0.3, 0.95):
        page.mouse.move(box["x"] + share * box["width"], middle, steps=8)
        lab.settle()
        project = lab.project
        assert project.settings.degree == 1 + int(degree.input_value())
        losses.append(train(project.data, project.settings).loss[-1])
        assert lab.readout("loss") == pytest.approx(losses[-1], rel=1e-3)
    page.mouse.up()
    assert losses[0] != pytest.approx(losses[1], rel=0.01)

    page.emulate_media(reduced_motion="reduce")
    page.get_by_role("link", name="Lectures").focus()
    for name in ("Data", "Strategy", "Loss"):
        menu = page.get_by_role("combobox", name=name, exact=True)
        lab.tab_to(menu)
        before = menu.input_value()
        for key in ("Enter", "ArrowDown", "Escape"):
            keys.press(key)
        expect(menu).to_be_focused()
        expect(menu).to_have_value(before)
        for key in ("Space", "ArrowDown", "Enter"):
            keys.press(key)
        lab.settle()
        expect(menu).to_be_focused()
        expect(menu).not_to_have_value(before)
    for name, key in ("Degree", "Home"), ("Learning rate", "ArrowRight"):
        lab.tab_to(page.get_by_role("slider", name=name))
        keys.press(key)
    lab.settle()
    settings = lab.project.settings
    assert (settings.degree, settings.learning_rate, lab.step) == (1, 0.001, 30)
    assert lab.project.recipe.name != "rings"

    for name in ("More settings", "Share"):
        lab.tab_to(lab.button(name))
        keys.press("Enter")
        keys.press("Tab")
        panel = page.get_by_role("dialog", name=name)
        expect(panel.locator(":focus")).to_have_count(1)
        keys.press("Escape")
        expect(panel).to_be_hidden()
        expect(lab.button(name)).to_be_focused()
    lab.tab_to(lab.button("Present"))
    keys.press("Space")
    expect(page.get_by_role("group", name="Presenting")).to_be_focused()
    keys.press("Escape")
    expect(lab.button("Present")).to_be_focused()


@pytest.mark.journey
def test_a_table_dropped_or_pasted_on_the_stage_opens_there(lab):
    lab.open("?steps=5")
    carried = lab.page.evaluate_handle(
        """text => {
            const carried = new DataTransfer();
            carried.items.add(new File([text], "kinds.csv"));
            return carried;
        }""",
        TABLE,
    )
    lab.plot.dispatch_event("dragover", {"dataTransfer": carried})
    expect(lab.page.locator("[data-dropping]")).to_have_count(1)
    lab.plot.dispatch_event("drop", {"dataTransfer": carried})
    expect(lab.player).to_have_attribute("data-points", "4")
    expect(lab.page.locator("[data-dropping]")).to_have_count(0)
    expect(lab.page.get_by_test_id("guess")).to_be_in_viewport(ratio=1)
    expect(lab.page.get_by_role("combobox", name="Data")).to_have_value(re.compile("kinds"))

    cells = (TABLE + "7,7,r\n").replace(",", "\t")
    lab.page.evaluate("text => navigator.clipboard.writeText(text)", cells)
    lab.plot.click()
    lab.page.keyboard.press("Control+v")
    expect(lab.player).to_have_attribute("data-points", "5")
    lab.settle()
    assert lab.project.data.class_names == ("p", "q", "r")


def test_the_probes_bars_add_up_under_softmax_and_not_under_one_vs_all(lab):
    lab.open("?steps=40").press("Probe")
    lab.page.get_by_label("Probe x").focus()
    for value in ("0.5", "1"):
        lab.page.keyboard.type(value)
        lab.page.keyboard.press("Tab")
    expect(lab.player).to_contain_text("At (0.5, 1)")
    for strategy in ("Joint weight matrix", "One-vs-all"):
        lab.choose("Strategy", strategy)
        run = train(lab.project.data, lab.project.settings)
        odds = np.exp(run.weights[-1] @ run.problem.features(np.array([[0.5, 1]]))[:, 0])
        shares = odds / (1 + odds if strategy == "One-vs-all" else odds.sum())
        cells = lab.page.get_by_test_id("probe").locator(".bl-share")
        expect(cells).to_have_text([f"{share:.1%}" for share in (*shares, shares.sum())])
        lengths = cells.locator("i").evaluate_all(
            "bars => bars.map((bar) => bar.offsetWidth / bar.parentNode.offsetWidth)"
        )
        assert lengths == pytest.approx([*shares, min(shares.sum(), 1)], abs=0.03)
    assert abs(shares.sum() - 1) > 0.05
