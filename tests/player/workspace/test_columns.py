"""Training on many columns: the switch, the plane, and what the scene says of itself."""

import numpy as np
import pytest

from core import Dataset, Recipe, train
from core.analysis.importance import weight_images
from core.analysis.planes import agreement, plane_for
from core.progress import no_progress
from core.project.extent import grid
from core.project.project import Project
from player.scenes import scene as scenes
from player.scenes.outcome import Outcome
from player.workspace import compare
from tests.player.workspace.shell import Shell, arrays_of
from tests.player.workspace.test_importing import WINES, WINES_CSV, opened

WINE = "/?data=wine&columns=all&steps=40"
DIGITS = "/?data=digits&columns=all&steps=20&view.tab=weights"


def run_of(shell):
    return train(shell.project.data, shell.project.settings)


def painted(scene, step):
    """The class of the region under each point, from a straight model's four corners."""
    model = scene["panels"][0]["model"]
    corners = np.column_stack([np.ones(4), grid(model["box"], 2, 2)])
    places = np.column_stack(
        [np.ones(len(scene["rows"])), scene.get("places", scene["points"]).reshape(-1, 2)]
    )
    shares = (places @ np.linalg.pinv(corners)).T
    weights = model["weights"].reshape(model["steps"] + 1, -1, model["features"])[step]
    return (weights @ model["lattice"].reshape(4, -1).T @ shares).argmax(axis=0)


def test_the_first_screen_has_no_line_about_columns():
    assert Shell("/").state["columns"] is None


def test_one_switch_takes_all_columns_into_the_link_and_through_a_reload_and_undo_goes_back():
    shell = Shell("/?data=wine&steps=5")
    two = shell.project.data
    shell.press("Use all 13 columns")
    shell.reload()
    assert shell.project.data == shell.linked.data == Recipe("wine").make(columns="all")
    assert "columns=all" in shell.address
    assert shell.state["columns"]["summary"] == "13 columns"
    shell.act("undo")
    assert shell.project.data == two


def test_any_set_of_columns_can_be_chosen_but_not_none():
    shell = Shell(WINE)
    some = shell.project.data.axis_names[2:6]
    shell.set("columns", some[::-1])
    assert shell.project.data.axis_names == shell.linked.data.axis_names == some
    shell.set("columns", some[:1])
    shell.set("columns", [])
    assert shell.notices == ["Keep at least one column."]
    assert shell.project.data.axis_names == shell.linked.data.axis_names == some[:1]


def test_the_way_to_two_columns_takes_those_on_the_stage():
    shell = Shell(WINE)
    names = shell.project.data.axis_names
    shell.set("plane", "columns")
    shell.set("plane.0", names[2])
    shell.set("plane.1", names[4])
    assert shell.scene["axes"] == [names[2], names[4]]
    assert shell.linked.view.plane == (2, 4)
    shell.press("Use two columns")
    assert shell.project.data.axis_names == (names[2], names[4])
    assert "projection" not in shell.scene


def test_cleared_data_of_many_columns_can_still_go_to_two():
    shell = Shell("/?data=iris&columns=all&steps=2")
    names = shell.project.data.axis_names
    shell.act("clear")
    shell.press("Use two columns")
    assert (shell.project.data.axis_names, shell.notices) == (names[:2], [])


def test_a_table_trains_on_all_its_columns_and_both_choices_stay_among_the_datasets():
    shell = opened("wines.csv", WINES_CSV)
    shell.press("Use all 13 columns")
    shell.reload()
    np.testing.assert_array_equal(shell.project.data.points, WINES.data)
    assert sorted(data.n_features for data in shell.datasets.values()) == [2, 13]
    shell.press("Use two columns")
    assert shell.fields["table.x"]["value"] == shell.project.data.axis_names[0]


@pytest.mark.parametrize("plane", ["scores", "components", "[0,1]"])
@pytest.mark.parametrize("address", [WINE, DIGITS])
def test_the_stated_agreement_is_that_of_the_painted_picture_with_the_full_model(address, plane):
    shell = Shell(f"{address}&view.plane={plane}")
    scene, run = shell.arrays, run_of(shell)
    model = scene["panels"][0]["model"]
    for step in (0, 3, run.steps):
        real = run.predict(run.data.points[scene["rows"]], step)
        np.testing.assert_array_equal(model["predictions"].reshape(run.steps + 1, -1)[step], real)
        share = (painted(scene, step) == real).mean()
        assert model["agreement"][step] == pytest.approx(share, abs=0.002)
        assert model["faded"][step] == (share < 0.9)
    np.testing.assert_array_equal(model["accuracy"], run.accuracy)


@pytest.mark.parametrize("kind", ["add", "erase", "move"])
def test_drawing_is_refused_with_its_reason(kind):
    shell = Shell(WINE)
    before = shell.project.data
    shell.act(kind, style=0, points=[[0, 0]], path=[[0, 0]], radii=[9, 9], start=[0, 0], end=[1, 1])
    assert shell.project.data == before
    assert "two columns" in shell.notices[0]


def test_a_picked_point_shows_its_row_and_the_full_models_scores():
    shell = Shell(f"{WINE}&view.tab=probe")
    shell.act("pick", number="60")
    probe, run = shell.arrays["insets"]["probe"]["numbers"]["probe"], run_of(shell)
    point = run.data.points[59]
    assert probe["row"]["terms"][0].endswith(f"= {point[0]:g}")
    np.testing.assert_allclose(probe["shares"]["values"][-3:], run.probabilities([point])[0])
    mean = run.data.points[run.problem.training_rows].mean(axis=0)
    here, typical = run.scores([point, mean])[:, probe["winner"][-1]]
    assert probe["row"]["pushes"][-13:].sum() == pytest.approx(here - typical, abs=1e-4)
    shell.act("pick", number="179")
    assert shell.notices == ["The points are numbered from 1 to 178."]


def test_the_l1_penalty_shows_as_weights_of_exactly_zero():
    free, sparse = (
        Shell(f"{WINE}&view.tab=weights{more}").arrays["insets"]["weights"]["numbers"]["values"][
            -39:
        ]
        for more in ("", "&l1=0.05")
    )
    assert np.count_nonzero(free) == 39 > 20 > np.count_nonzero(sparse) > 0


def test_digits_show_their_weights_as_images_beside_digits_that_are_really_mistaken():
    shell = Shell(DIGITS)
    scene, run = shell.arrays, run_of(shell)
    images, wrong = (
        scene["insets"]["weights"]["numbers"],
        run.predict(run.data.points) != run.data.labels,
    )
    nine = weight_images(run)[-1, 9].ravel()
    np.testing.assert_allclose(images["weights"][-64:], 127 * nine / abs(nine).max(), atol=0.5)
    shown = images["mistakes"][-12:]
    rows = scene["rows"][images["pictured"][shown]]
    assert (wrong[rows].all(), len(set(rows)), images["mistakeCounts"][-1]) == (
        True,
        12,
        wrong.sum(),
    )
    pictures = images["pictures"].reshape(-1, 64)[shown]
    np.testing.assert_allclose(pictures, run.data.points[rows] * 127 / 16, atol=0.5)


def test_the_lesson_is_right_that_a_zeros_strongest_weight_is_against_ink_in_its_middle():
    shell = Shell()
    shell.act("start_lesson", lesson="15-weights-as-images")
    zero = weight_images(run_of(shell))[-1, 0]
    assert zero[3:5, 3:5].min() == -abs(zero).max()


def test_digits_on_two_columns_are_offered_all_and_the_button_takes_them():
    shell = Shell("/?data=digits")
    advice = shell.scene["advice"]
    assert advice["button"] == "Use all 64 columns"
    shell.act(**advice["action"])
    assert (shell.project.data.n_features, shell.scene["advice"]) == (64, None)


@pytest.mark.parametrize("view", ["beat", "surfaces", "lift", "convexity"])
def test_an_exploration_says_that_it_needs_two_columns_and_offers_them(view):
    shell = Shell(f"{WINE}&view.explore={view}")
    offer = shell.scene["exploration"]["offer"]
    assert offer["reason"] == "This view needs two columns, and the data has 13."
    shell.act(**offer["action"])
    assert shell.project.data.n_features == 2


def test_compared_runs_share_a_plane_and_each_states_its_own_agreement():
    shell = Shell("/compare?data=digits&columns=all&steps=10&view.point=5")
    scene, runs = shell.arrays, [run for run, _ in compare.outcomes(shell.work)]
    plane = plane_for(runs[0].data, "scores", runs[0])
    for panel, run in zip(scene["panels"], runs, strict=True):
        np.testing.assert_array_equal(panel["model"]["agreement"], agreement(run, plane))
    assert scene["probes"][0]["place"] == pytest.approx(scene["points"][10:12])


def test_a_scene_of_large_images_keeps_to_its_budget(monkeypatch):
    monkeypatch.setattr(scenes, "MOST_EXPORTED_BYTES", 1_000_000)
    rng = np.random.default_rng(0)
    names = [f"pixel{i}" for i in range(784)]
    data = Dataset(rng.normal(size=(60, 784)), np.arange(60) % 10, "abcdefghij", names)
    project = Project(data, recipe=None)
    run = train(data, project.settings.replace(steps=400))
    scene = scenes.playground_scene(project, Outcome(run), every_tab=True)
    sent = arrays_of(scene.packed(no_progress))
    assert len(sent["steps"]) < 400
    images = sent["insets"]["weights"]["numbers"]
    assert images["weights"].nbytes + images["pictures"].nbytes < 1_000_000
