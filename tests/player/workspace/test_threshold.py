import numpy as np
import pytest

from core import evaluate, train
from core.learning import training
from tests.player.workspace.shell import Shell

RARE = "/?data=imbalanced&data.classes=2&data.size=1000&data.noise=1&data.seed=24&steps=60"


def move(shell, threshold):
    shell.act("settings", values={"threshold": threshold})


def result(shell):
    return shell.arrays["insets"]["accuracy"]["numbers"]


@pytest.mark.parametrize("address", [RARE, "/?data=xor&data.classes=2&steps=40"])
def test_a_moved_threshold_takes_no_step_of_training_not_even_for_advice(monkeypatch, address):
    shell = Shell(address)
    run = train(shell.project.data, shell.project.settings.replace(threshold=0.2))
    before = result(shell)["slider"]
    monkeypatch.setattr(training, "update", lambda *_: pytest.fail("It trained."))
    for threshold in (0.3, 0.2):
        move(shell, threshold)
    assert shell.linked.settings.threshold == 0.2
    np.testing.assert_array_equal(shell.arrays["panels"][0]["model"]["accuracy"], run.accuracy)

    # What the slider showed at once is what Python then sends.
    wanted, measures, stop = evaluate(run), result(shell)["measures"], 19
    assert measures["accuracy"][-1] == before["measures"]["accuracy"][stop] == wanted.accuracy
    np.testing.assert_allclose(measures["precision"][-2:], wanted.precision, rtol=1e-6)
    np.testing.assert_array_equal(before["passed"] > stop, run.predict(run.data.points))
    assert shell.scene["commentary"]["sentences"][-1] == before["sentences"][stop]


@pytest.mark.parametrize("strategy", ["joint", "one_vs_all", "all_pairs"])
def test_the_browser_can_move_the_painted_boundary_to_where_python_would(strategy):
    shell = Shell(f"{RARE}&strategy={strategy}")

    def last_scores(cut=None):
        model = shell.arrays["panels"][0]["model"]
        weights = model["weights"].reshape(61, -1, model["features"])[-1].astype(float)
        if cut:
            weights[:, 0] += cut * model["threshold"]["perCut"].reshape(61, -1)[-1]
        return model["gain"][-1] * weights @ model["lattice"].reshape(-1, model["features"]).T

    foreseen = last_scores(np.log(0.1 / 0.9))
    move(shell, 0.1)
    np.testing.assert_allclose(last_scores(), foreseen, atol=1e-3)


def test_it_goes_with_its_scale_and_its_data_and_waits_while_there_is_a_third_class():
    shell = Shell(f"{RARE}&threshold=0.2")
    shell.set("loss", "hinge")
    assert shell.project.settings.threshold is None
    move(shell, -0.5)
    shell.set("loss", "quadratic")
    assert shell.scene["panels"][0]["model"]["threshold"]["value"] == -0.5

    shell.act("add_class", style=2, name="C")
    assert shell.project.data.n_classes == 3 and "slider" not in result(shell)
    assert "threshold is for two classes" in shell.scene["panels"][0]["notice"]
    shell.act("undo")
    assert shell.scene["panels"][0]["model"]["threshold"]["value"] == -0.5

    shell.set("data", "moons")
    assert shell.project.settings.threshold is None


def test_a_compared_loss_of_the_other_kind_keeps_its_usual_threshold():
    panels = '[{"loss":"softmax"},{"loss":"hinge"}]'
    shell = Shell(f"/compare{RARE[1:]}&threshold=0.2&compare.panels={panels}")
    assert [each["model"]["threshold"]["value"] for each in shell.scene["panels"]] == [0.2, 0]


def test_a_threshold_that_is_no_probability_is_named_and_the_run_still_shows():
    panel = Shell(f"{RARE}&threshold=7").scene["panels"][0]
    assert "between 0 and 1" in panel["notice"] and panel["model"]["threshold"]["value"] == 0.5


def test_an_exploration_sets_it_aside_and_says_so():
    shell = Shell(f"{RARE}&threshold=0.2&view.explore=beat")
    panel = shell.scene["panels"][0]
    assert "set aside" in panel["notice"] and panel["model"]["threshold"]["cut"] == 0
    assert shell.project.settings.threshold == 0.2


def test_the_result_says_which_points_it_is_of():
    held_out, training_only = (Shell(f"/?steps=5&validation_fraction={f}") for f in (0.2, 0))
    assert result(held_out)["heading"] == "Held out: 60 points"
    assert result(training_only)["heading"] == "Training: 300 points, none held out"
    baseline = result(held_out)["chart"]["series"][-1]
    assert baseline["name"] == "baseline" and set(baseline["values"]) == {1 / 3}
    assert "roc" not in result(held_out)


def test_an_opened_table_shows_its_result_first():
    shell = Shell("/?steps=60&view.tab=weights")
    random = np.random.default_rng(0)
    rows = [
        f"{a:.3f},{b:.3f},{'fine' if i % 20 else 'broke'}"
        for i, (a, b) in enumerate(random.normal(size=(400, 2)))
    ]
    shell.open_file("machines.csv", "\n".join(["load,heat,outcome", *rows]).encode())
    assert shell.project.view.tab == "accuracy"
    advice = shell.scene["advice"]
    assert "always answering “fine”, which also scores 95%" in advice["message"]
    assert "none of the 4 held-out “broke”" in advice["message"]
    shell.act(**advice["action"])
    assert shell.project.settings.class_weights == "balanced"
