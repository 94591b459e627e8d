import json
import re
import sys
import zlib
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.svm import SVC

import core
import player
from benchmarks.harness import ROOT
from core import InputError, Recipe, Settings

DATA = Recipe("blobs", size=30).make()


def scene_of(widget):
    raw = zlib.decompress(widget._scene)
    return json.loads(raw[8 : 8 + int.from_bytes(raw[:8], "little")])


def act(lab, **edit):
    """Reports one edit as the browser does, and gives the answer."""
    last = json.loads(lab._message)
    report = {name: last[name] for name in ("step", "view", "moves")}
    lab.set_state({"_report": json.dumps(report | {"edits": [edit | {"seq": last["seq"] + 1}]})})
    return json.loads(lab._message)


def test_data_settings_and_run_follow_the_user_in_one_lab_alone():
    lab, other = player.Lab(DATA), player.Lab(DATA)
    act(lab, kind="add", points=[[1, 2]], label=2)
    answer = act(lab, kind="control", name="loss", value="hinge")
    assert (lab.data.points[-1].tolist(), lab.data.labels[-1]) == ([1, 2], 2)
    assert (lab.run.weights == core.train(lab.data, lab.settings).weights).all()
    assert (answer["seq"], lab.settings.loss, scene_of(lab)["total"]) == (2, "hinge", 31)
    assert (other.data, other.settings.loss) == (DATA, "softmax")


def test_what_python_assigns_is_shown_and_can_be_undone():
    lab = player.Lab(DATA)
    lab.data, lab.settings = Recipe("iris").make(), Settings(steps=7)
    assert (scene_of(lab)["total"], scene_of(lab)["last"]) == (150, 7)
    act(lab, kind="undo")
    assert lab.data == DATA


@pytest.mark.parametrize("strategy", ["joint", "hierarchical"])
def test_a_cleared_stage_has_no_run_until_it_is_drawn_on(strategy):
    lab = player.Lab(DATA, Settings(strategy))
    assert act(lab, kind="clear")["seq"] == 1
    assert lab.run is None
    act(lab, kind="add", points=[[1, 2]], label=0)
    assert len(lab.run.data) == 1


def test_a_function_is_checked_on_the_stage_and_read_again_when_assigned():
    sign = [-1]

    def squared(s, y):
        return 0.5 * ((s - y) ** 2).sum(axis=1), sign[0] * (s - y)

    lab = player.Lab(DATA, Settings(loss=squared, steps=5))
    assert lab.run is None and "wrong sign" in scene_of(lab)["panels"][0]["notice"]
    sign[0] = 1
    lab.settings = lab.settings
    act(lab, kind="control", name="strategy", value="all_pairs")
    assert repr(lab.run).startswith("<Run all_pairs/squared: 5 steps")


def test_the_stage_says_how_labels_were_read_unless_they_are_given():
    model = SVC().fit(DATA.points, 2 - DATA.labels)
    with pytest.warns(UserWarning, match="contradict") as caught:
        assert scene_of(player.show(model, DATA))["panels"][0]["notice"] == str(caught[0].message)
    assert caught[0].filename == __file__
    settled = player.show(model, DATA, classes=DATA.class_names[::-1])
    assert scene_of(settled)["panels"][0]["notice"] == ""
    assert f"{model.score(DATA.points, 2 - DATA.labels):.1%}" in settled._message


def test_a_replays_warning_stands_on_its_stage():
    scene = scene_of(player.show(core.replay(DATA, [np.eye(3)] * 4)))
    assert "W.copy()" in scene["panels"][0]["notice"]
    assert (scene["last"], scene["advice"]) == (3, None)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: player.show(DATA), "not Dataset. Make a run"),
        (lambda: player.show(SVC()), r"show\(classifier, data\)"),
        (lambda: player.show(SVC(), DATA.points), "from_arrays"),
        (lambda: player.show(core.train(DATA), Recipe().make()), "learned from"),
        (lambda: player.Lab(DATA.to_frame()), "from_frame"),
        (lambda: player.Lab(DATA, {"steps": 5}), "core.Settings"),
    ],
)
def test_wrong_arguments_are_refused_in_words(call, words):
    with pytest.raises(InputError, match=words):
        call()


@pytest.mark.parametrize("solved", [False, True])
def test_the_example_runs_as_shipped_and_its_answers_are_right(solved, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "boundary_lab", SimpleNamespace(core=core, player=player))
    cells = json.loads((ROOT / "examples/softmax-descent.ipynb").read_bytes())["cells"]
    text, code = (
        "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == kind)
        for kind in ("markdown", "code")
    )
    if solved:
        answers = iter(re.findall(r"```python\n(.*)\n```", text))
        code = re.sub(r"\w+ = .*# Finish this line\.", lambda _: next(answers), code)
    exec(code, names := {})
    printed = capsys.readouterr().out
    assert ("That is right" if solved else "wrong for the true class's score") in printed
    assert f"The same steps: {solved}" in printed
    assert (names["mine"].accuracy[-1] > 0.9) == solved
