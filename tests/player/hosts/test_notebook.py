import json
import re
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.svm import SVC

import core
import player
from benchmarks.harness import ROOT
from core import InputError, Recipe, Settings
from player.hosts.notebook import cells
from tests.player.workspace import shell

DATA = Recipe("blobs", size=30).make()


def scene_of(widget):
    return shell.scene_of(widget._scene)


class Cell(shell.Shell):
    """A cell's output, which talks to its `Lab` through the widget's traits."""

    def __init__(self, lab, earlier=(), **kept):
        self.lab, self.earlier = lab, earlier
        super().__init__(**kept)

    def restart(self):
        """The kernel outlives the page."""

    def carry(self, request):
        self.lab._handle_custom_msg(request, [])
        return self.lab._answer

    def assign(self, **values):
        for name, value in values.items():
            setattr(self.lab, name, value)
            self.take(self.lab._answer)


def test_data_settings_and_run_follow_the_user_in_one_lab_alone():
    cell, other = Cell(lab := player.Lab(DATA)), player.Lab(DATA)
    cell.act("add", points=[[1, 2]], style=2)
    cell.set("loss", "hinge")
    assert (lab.data.points[-1].tolist(), lab.data.labels[-1]) == ([1, 2], 2)
    assert (lab.run.weights == core.train(lab.data, lab.settings).weights).all()
    assert (lab.settings.loss, cell.scene["total"]) == ("hinge", 31)
    assert (other.data, other.settings.loss) == (DATA, "softmax")


def test_what_python_assigns_is_shown_outlasts_a_reload_and_can_be_undone():
    cell = Cell(player.Lab(DATA))
    cell.assign(data=Recipe("iris").make(), settings=Settings(steps=7))
    assert (cell.scene["total"], cell.scene["last"]) == (150, 7)
    cell.reload()
    cell.act("undo")
    assert (cell.lab.data, cell.datasets) == (DATA, {})


def test_a_drawing_is_offered_back_when_its_cell_is_run_again():
    first = Cell(player.Lab(DATA))
    first.draw()
    again = Cell(player.Lab(DATA), [{"record": first.record, "actions": []}], storage=first.storage)
    assert again.lab.data == DATA
    (notice,) = again.effects_of("notice")
    (kept,) = first.storage.datasets.values()
    assert notice["offer"][1] == {"kind": "open", "id": kept["id"]}
    again.open_dataset(kept["name"])
    assert again.lab.data == first.lab.data


def test_unconfirmed_strokes_join_the_points_that_they_were_drawn_on_and_leave_the_new_lab_alone():
    first, iris = Cell(player.Lab(DATA)), Recipe("iris").make()
    first.assign(data=iris)
    actions = [
        {"kind": "add", "points": [[1, 2]], "style": 0},
        {"kind": "control", "name": "loss", "value": "hinge"},
        {"kind": "add", "points": [[5, 5]], "style": 9},  # There is no such class.
        {"kind": "add", "points": [[3, 4]], "style": 1},
    ]
    damaged = [None, {"record": {"now": {"own": []}}, "actions": 3}, {"record": 1}]
    again = Cell(player.Lab(DATA), [{"record": first.record, "actions": actions}, *damaged])
    assert (again.lab.data, again.lab.settings.loss) == (DATA, "softmax")
    (kept,) = again.storage.datasets.values()
    assert again.effects_of("notice")[0]["offer"][1]["id"] == kept["id"]
    again.open_dataset(kept["name"])
    assert again.lab.data.points.tolist() == [*iris.points.tolist(), [1, 2], [3, 4]]


def test_a_lab_has_a_name_of_its_own_which_running_its_cell_again_keeps(monkeypatch):
    def names(cell, running):
        request = {"metadata": {"cellId": cell}, "header": {"msg_id": running}}
        monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(parent_header=request))
        return [cells.cell_name(DATA.fingerprint, sys._getframe()) for _ in range(2)]

    assert names("a", "first") == names("a", "second")
    assert len({*names("a", "third"), *names("b", "fourth")}) == 4


def test_outside_jupyter_a_lab_is_named_by_the_code_that_made_it():
    alike = [player.Lab(DATA)._name for _ in range(2)]
    assert alike[0] == alike[1] != player.Lab(DATA)._name


@pytest.mark.parametrize("strategy", ["joint", "hierarchical"])
def test_a_cleared_stage_has_no_run_until_it_is_drawn_on(strategy):
    cell = Cell(lab := player.Lab(DATA, Settings(strategy)))
    cell.act("clear")
    assert lab.run is None
    cell.draw()
    assert len(lab.run.data) == 1


def test_a_function_is_checked_on_the_stage_and_read_again_when_assigned():
    sign = [-1]

    def squared(s, y):
        return 0.5 * ((s - y) ** 2).sum(axis=1), sign[0] * (s - y)

    cell = Cell(lab := player.Lab(DATA, Settings(loss=squared, steps=5)))
    assert lab.run is None and "wrong sign" in cell.scene["panels"][0]["notice"]
    sign[0] = 1
    cell.assign(settings=lab.settings)
    cell.set("strategy", "all_pairs")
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
    notebook = json.loads((ROOT / "examples/softmax-descent.ipynb").read_bytes())["cells"]
    text, code = (
        "\n".join("".join(cell["source"]) for cell in notebook if cell["cell_type"] == kind)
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


def test_long_work_tells_the_page_of_its_progress(monkeypatch):
    monkeypatch.setattr("player.hosts.notebook.widgets._PROGRESS_SECONDS", 0)
    page, told = Cell(player.Lab(Recipe(size=30).make(), Settings(steps=3))), []
    monkeypatch.setattr(page.lab, "send", told.append)
    page.press("Cross-validate")
    fractions = [each["fraction"] for each in told if each["words"] == "Cross-validating"]
    assert fractions == sorted(fractions) and fractions[-1] > 0.8
    assert "The 5 folds" in page.state["crossValidation"]
