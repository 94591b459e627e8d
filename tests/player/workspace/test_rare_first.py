"""Where the rare class is the first of two, everything on the page speaks of that one."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from core import evaluate, train, weight_table
from core.analysis import roc
from player.notation import percent
from tests.player.exports.test_report import report
from tests.player.workspace.shell import Shell


def machines(columns=("load", "heat")):
    random = np.random.default_rng(0)
    broke = np.arange(400) % 10 == 0
    points = random.normal(size=(400, len(columns))) + 1.2 * broke[:, None]
    rows = [
        [*(f"{cell:.3f}" for cell in cells), "broke" if is_broke else "fine"]
        for cells, is_broke in zip(points, broke, strict=True)
    ]
    return "\n".join(map(",".join, [[*columns, "outcome"], *rows])).encode()


def opened(address="/?steps=60", **more):
    shell = Shell(address)
    shell.open_file("machines.csv", machines(**more))
    assert shell.project.data.class_names == ("broke", "fine")
    return shell


def run_of(shell):
    return train(shell.project.data, shell.project.settings)


@pytest.mark.parametrize(("loss", "typed", "stored"), [("softmax", 0.2, 0.8), ("hinge", -0.9, 0.9)])
def test_a_lower_threshold_finds_more_of_it_and_the_link_keeps_its_meaning(loss, typed, stored):
    shell = opened(f"/?steps=60&loss={loss}")
    before = evaluate(run_of(shell)).confusion[0, 0]
    shell.set("threshold", str(typed))
    assert shell.linked.settings.threshold == stored
    assert float(shell.fields["threshold"]["value"].replace("−", "-")) == typed
    assert shell.scene["panels"][0]["model"]["threshold"]["shown"] == typed
    found = evaluate(run_of(shell)).confusion[0, 0]
    assert found > before

    slider = shell.arrays["insets"]["accuracy"]["numbers"]["slider"]
    stop = slider["thresholds"].tolist().index(stored)
    sentence, amount = shell.scene["commentary"]["sentences"][-1], str(typed).replace("-", "−")
    assert (slider["words"], slider["shown"][stop]) == ("Threshold for “broke”", typed)
    assert sentence == slider["sentences"][stop]
    assert sentence.startswith(
        f"At a threshold of {amount} it finds {found} of the 8 held-out “broke”"
    )

    page = report(shell)
    assert sentence in page.text and "The ROC curve of “broke”" in page.text
    assert "It says “broke” where" in page.text and f"is above {amount}" in page.text


def test_the_roc_curve_is_its_own():
    run = run_of(opened())
    rows = run.problem.validation_rows
    is_broke, shares = run.data.labels[rows] == 0, run.probabilities(run.data.points[rows])[:, 0]
    curves, order = roc.curves(run), np.argsort(-shares)
    np.testing.assert_allclose(curves.found[-1, -1], 1)
    assert curves.auc[-1] == pytest.approx(roc_auc_score(is_broke, shares))
    drawn = set(zip(curves.false_alarms[-1] * 72, curves.found[-1] * 8, strict=True))
    true = set(zip(np.cumsum(~is_broke[order]), np.cumsum(is_broke[order]), strict=True))
    assert {(round(x), round(y)) for x, y in drawn} <= true | {(0, 0)}


def test_the_probe_and_new_rows_give_its_probability():
    shell = opened()
    place = [0.5, 0.5]
    share = run_of(shell).probabilities([place])[0, 0]
    shell.act("view", values={"tab": "probe", "probe": place})
    probe = shell.arrays["insets"]["probe"]["numbers"]["probe"]
    assert probe["listed"] == [0] and probe["rule"] == "broke needs a probability above 50%."
    assert probe["sum"]["titles"] == ["log-odds of broke"]
    assert probe["sum"]["score"][-1] == pytest.approx(np.log(share / (1 - share)))

    shell.open_file("new.csv", b"load,heat\n0.5,0.5", classify=True)
    said = shell.state["newRows"]
    assert said["summary"].endswith(f"as “fine”. Probability of “broke”: {percent(share)}.")
    heading, row = said["tables"][-1]["rows"]
    assert dict(zip(heading, row, strict=True))["Probability of “broke”"] == percent(share)


def test_the_weights_give_its_odds():
    shell = opened()
    run = run_of(shell)
    table, shares = weight_table(run), run.probabilities([[0, 0], [1, 0]])[:, 0]
    before, after = shares / (1 - shares)
    assert table.formulas == ("broke vs fine",) and "the odds of broke" in table.note
    assert table.odds_ratios[0, 1] == pytest.approx(after / before) and after > before
    assert "Odds ratio: broke vs fine" in report(shell).text


def test_on_a_strip_its_curve_rises_to_its_row():
    shell = opened(columns=("load",))
    scene = shell.arrays
    curves = scene["panels"][0]["model"]["curves"]
    last = curves["values"].reshape(61, -1)[-1]
    assert curves["name"] == "Probability of broke" and last[0] < 0.1 and last[-1] > 0.5
    heights = scene["points"].reshape(-1, 2)[:, 1]
    np.testing.assert_allclose(heights, scene["labels"] == 0, atol=0.1)
