"""The Overfitting page, as a lecturer uses it."""

import pytest
from playwright.sync_api import expect

from core import Project, train
from core.overfitting.cross_validation import cross_validate
from core.overfitting.setup import example, prepare
from core.overfitting.sweeps import converged_run, sweep_degree

pytestmark = pytest.mark.reuses_tab

EXAMPLE = example(Project())


def pick(lab, name):
    with lab.answered():
        lab.page.get_by_role("radio", name=name, exact=True).click()


def says(lab, words):
    expect(lab.page.get_by_test_id("stMain")).to_contain_text(words)


def test_from_the_example_through_the_sweeps_to_the_winner(lab):
    lab.open("overfitting")
    lab.press("Show me overfitting")
    assert lab.project.data == EXAMPLE.data
    errors = sweep_degree(EXAMPLE.data, EXAMPLE.settings).validation_error
    says(lab, f"0.0% of 51 training points and {errors[5]:.1%} of 49 validation points")
    for part in (lab.player, lab.page.locator(".st-key-errors"), lab.page.locator(".st-key-sizes")):
        expect(part).to_be_in_viewport(ratio=1)

    lab.page.get_by_role("slider", name="Degree").press("ArrowLeft")
    says(lab, f"Degree 5, λ = 10⁻⁶ is wrong on 0.0% of 51 training points and {errors[4]:.1%}")
    pick(lab, "Penalty λ")
    expect(lab.page.locator(".st-key-errors .xtitle")).to_have_text("Penalty λ")

    pick(lab, "Cross-validation")
    degree, l2 = cross_validate(EXAMPLE.data, EXAMPLE.settings).winner
    says(lab, f"Degree {degree}, λ = {l2:g} wins")
    lab.press("Use the winner")
    expect(lab.button("Rewind")).to_be_visible()
    lab.settle()
    goal, _ = converged_run(prepare(EXAMPLE.data, EXAMPLE.settings).problem(degree, l2))
    run = train(EXAMPLE.data, lab.project.settings)
    assert run.loss[-1] == pytest.approx(goal.loss[0], rel=0.01)

    lab.open("overfitting?overfitting.view=regression", player=False)
    table = lab.page.get_by_role("table", name="Coefficients")
    expect(table.locator("td:nth-child(5)")).to_contain_text(["0.31", "7.99", "-25.43", "17.37"])
    expect(table).to_be_in_viewport(ratio=0.99)
    expect(lab.page.get_by_role("combobox", name="Loss")).to_have_count(0)
    pick(lab, "Penalties")
    expect(table.locator("th").first).to_have_text("Penalty λ")
    expect(table).to_contain_text("-5321.83")
