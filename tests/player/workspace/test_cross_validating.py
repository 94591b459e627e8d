"""Cross-validate, in the Result view."""

import numpy as np
import pandas as pd
import pytest

from core import cross_validate
from core.analysis.fold_words import in_words
from player.workspace.host import Pending
from tests.player.workspace.shell import FullHost, Shell


def found(shell):
    return shell.state.get("crossValidation")


def test_it_uses_the_settings_on_show_and_outlasts_a_change_of_step_or_page():
    shell = Shell("/?steps=5&data.size=60&data.classes=2&threshold=0.3&loss=softmax")
    assert found(shell) is None
    shell.press("Cross-validate")
    data, settings = shell.project.data, shell.project.settings
    words = in_words(cross_validate(data, settings), data.axis_names)
    assert found(shell) == words
    shell.act("seek", step=2)
    shell.act("page", page="compare")
    shell.act("page", page="playground")
    assert found(shell) == words


@pytest.mark.parametrize(
    "change",
    [
        lambda shell: shell.set("loss", "hinge"),
        lambda shell: shell.set("threshold", "0.7"),
        lambda shell: shell.set("data", "rings"),
        lambda shell: shell.draw(),
    ],
    ids=["setting", "threshold", "data", "point"],
)
def test_its_result_is_never_shown_for_other_work(change):
    shell = Shell("/?steps=5&data.size=30&data.classes=2")
    shell.press("Cross-validate")
    assert found(shell)
    change(shell)
    assert found(shell) is None


class SlowHost(FullHost):
    def result(self, call, label):
        if label == "Cross-validating":
            raise Pending(label, 0.4)
        return super().result(call, label)


def test_it_shows_its_progress_and_holds_up_no_change():
    shell = Shell(host=SlowHost)
    shell.press("Cross-validate")
    assert shell.state["progress"] == {"words": "Cross-validating", "fraction": 0.4}
    assert "scene" in shell.state and found(shell) is None
    shell.set("loss", "hinge")
    assert (shell.project.settings.loss, shell.state["progress"]) == ("hinge", None)


def test_a_refusal_is_shown_in_the_results_place():
    shell = Shell("/?steps=5&data.size=4&data.classes=2")
    shell.press("Cross-validate")
    assert "at least 5 rows" in found(shell)


def test_the_suggested_pair_of_noise_columns_is_not_flattered_even_when_swapped():
    noise = np.random.RandomState(0).normal(size=(100, 500)).round(3)
    frame = pd.DataFrame(noise).add_prefix("gene ").assign(label=["ill", "well"] * 50)
    shell = Shell("/?steps=20")
    shell.open_file("genes.csv", frame.to_csv(index=False).encode())
    data = shell.project.data
    assert data.choose_again is None, "The history of Undo must not hold the table."
    assert cross_validate(data, shell.project.settings).interval[0] > 0.5
    for _ in range(2):
        shell.press("Cross-validate")
        assert "better than always answering" in found(shell)
        assert "Each fold picked its own best columns" in found(shell)
        shell.set("table.x", shell.project.data.axis_names[1])
    shell.open_file("again.csv", frame[::-1].to_csv(index=False).encode())
    shell.draw()
    shell.press("Cross-validate")
    assert found(shell).endswith("before you edited the points, so this may be too high.")


def test_the_opening_screen_gets_the_buttons_with_its_first_change():
    shell = Shell("/")
    assert not {"Cross-validate", "Save a report"} & set(shell.labels)
    shell.act("seek", step=3)
    assert {"Cross-validate", "Save a report"} <= set(shell.labels)
