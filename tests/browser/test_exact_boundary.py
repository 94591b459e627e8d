"""The exact answer's dashed boundary, as each host paints it."""

import numpy as np
from playwright.sync_api import expect

from core import Project, Recipe, Settings, fit

from .test_margins_and_pull import inked


def test_the_dashes_lie_on_the_chosen_answers_boundary_and_go_into_a_figure(lab):
    data = Recipe("separable", classes=2).make()
    lab.open("?steps=1").load(Project(data, Settings(strategy="all_pairs"), recipe=None))
    lab.unfold("Show")
    lab.page.get_by_role("checkbox", name="The exact answer").check()
    words = lab.page.get_by_test_id("layer-words")
    expect(words).to_contain_text("the loss falls for ever")
    assert not len(inked(lab, "marks"))

    lab.choose("Exact answer", "QDA")
    expect(words).to_contain_text("QDA, dashed")
    assert lab.project.view.exact == "qda"
    qda, marks = fit(data, "qda"), inked(lab, "marks")
    nudges = (lab.box[1] - lab.box[0]) / 150 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
    on_boundary = np.ptp([qda.predict(marks + nudge) for nudge in nudges], axis=0) > 0
    assert 0.1 < on_boundary.mean() < 0.7  # The rest is the two ellipses.

    lab.page.keyboard.press("Escape")
    lab.unfold("Share")
    figure = lab.download("Stage (SVG)").decode()
    assert "QDA, dashed" in figure and 'stroke-dasharray="9 6"' in figure
