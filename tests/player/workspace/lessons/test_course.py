"""A student's way through the lessons, from the first question to the page that they hand in."""

import json
import re
from html import unescape

import pytest

from core.lessons.lesson import read_lesson
from core.project.links import from_link, opening_project, to_link
from tests.player.workspace.shell import CHALLENGE, FIXTURES, LESSONS, PLAIN, SITE, Shell, Storage


def figures(shell):
    return [(figure["kind"], figure["before"]) for figure in shell.state["goal"]["remarks"]]


def test_the_explanation_waits_for_a_prediction_which_then_stands():
    shell, wrong = Shell(f"/lessons?lesson={PLAIN.name}"), PLAIN.choices[0]
    shell.act("explain", lesson=PLAIN.name)
    assert shell.state["lessons"]["shown"]["outcome"] is None
    shell.act("answer", lesson=PLAIN.name, text=wrong)
    shell.act("explain", lesson=PLAIN.name)
    shell.act("answer", lesson=PLAIN.name, text=PLAIN.right_choice)
    shown = shell.state["lessons"]["shown"]
    assert (shown["answer"], shown["outcome"]["right"]) == (wrong, False)
    assert [c["name"] for c in shell.state["lessons"]["cards"] if c["done"]] == [PLAIN.name]


@pytest.mark.parametrize(("column", "warned"), [("code", ["“code”"]), ("sugar", [])])
def test_an_open_lesson_warns_if_its_table_gives_the_label_away(
    column, warned, tmp_path, monkeypatch
):
    rows = [f"{i * 7 % 11},{i * 5 % 13},{i % 2},{'pq'[i % 2]}" for i in range(40)]
    (tmp_path / "t.csv").write_text("\n".join(["weight,sugar,code,kind", *rows]))
    texts = "".join(f'{key} = "x"\n' for key in ("title", "question", "task", "explanation"))
    table = f'data = {{ file = "t.csv", x = "weight", y = "{column}", label = "kind" }}'
    (tmp_path / "own.toml").write_text(texts + table)
    monkeypatch.setitem(LESSONS, "own", read_lesson(tmp_path / "own.toml"))
    shell = Shell()
    shell.act("start_lesson", lesson="own")
    shell.reload()
    said = " ".join(shell.state["lesson"]["warnings"])
    assert re.findall("The column (.*?) .* Do not trust", said) == warned


def test_a_challenge_locks_judges_and_is_handed_in():
    shell = Shell()
    shell.act("start_lesson", lesson=CHALLENGE.name)
    assert [shell.fields[name]["locked"] for name in ("degree", "loss", "terms")] == [0, 1, 1]
    shell.set("loss", "hinge")
    assert (len(shell.notices), shell.project.settings.loss) == (1, "softmax")
    shell.draw()
    shell.set("degree", 2)
    assert figures(shell)[-1] == ("unmet", "✗ Locked, but changed: Data")
    assert (shell.state["goal"]["canPutBack"], shell.state["lesson"]["goal"]["met"]) == (1, 0)
    shell.act("relock")
    assert (figures(shell)[-1][0], shell.state["lesson"]["goal"]["met"]) == ("met", True)
    shell.set("degree", 1)
    assert figures(shell)[-1] == ("plain", "Met earlier. You may change: Degree")

    shell = Shell("/lessons", shell.storage)
    assert shell.state["lessons"]["shown"]["name"] == CHALLENGE.name
    shell.act("name_student", field="name", text=" Ada ")
    shell.act("hand_in")
    page = shell.downloaded.decode()
    assert "Boundary Lab answers: Ada" in page and "✓ Goal met" in page
    (link,) = map(unescape, re.findall('href="(.*?)"', page))
    assert link.startswith(f"{SITE}/?")
    assert from_link(link).replace(frame=None) == CHALLENGE.solution()


@pytest.mark.parametrize("name", ["03-balance", "05-tree", "04-all-pairs"])
def test_closing_a_lesson_brings_back_the_students_drawing_settings_and_panels(name):
    shell = Shell()
    shell.draw()
    mine, datasets = shell.project, shell.datasets
    shell.act("start_lesson", lesson=name)
    shell.reload()
    shell.act("close_visit")
    assert (shell.project.replace(page="playground"), shell.datasets) == (mine, datasets)
    assert (shell.state["lesson"], shell.state["visit"]) == (None, "")
    assert shell.state["gallery"]["name"] in datasets


def test_undo_stops_at_a_lessons_own_data_but_undoes_starting_again():
    shell = Shell()
    shell.draw()
    shell.act("start_lesson", lesson="09-learning-rate")
    assert not shell.state["history"]["canUndo"]
    start = shell.project.data
    shell.draw()
    drawn = shell.project.data
    shell.act("start_lesson", lesson="09-learning-rate")
    for expected in (drawn, start, start):
        shell.act("undo")
        assert shell.project.data == expected


def test_the_students_own_history_is_as_they_left_it_after_a_lesson():
    shell = Shell()
    for x in (1, 2):
        shell.draw(x)
    shell.act("start_lesson", lesson="09-learning-rate")
    shell.act("close_visit")
    shell.act("undo")
    assert (shell.scene["total"], list(shell.counts.values())) == (31, [31])


@pytest.mark.parametrize("name", ["03-balance", "05-tree", "13-lift"])
def test_closing_a_lesson_that_came_in_a_link_leaves_none_of_its_set_up_behind(name):
    shell = Shell(f"/{to_link(LESSONS[name].project())}")
    assert shell.state["lesson"]["name"] == name
    shell.act("close_visit")
    assert shell.project == opening_project()


def test_a_reload_on_the_lessons_page_keeps_the_open_challenge_and_the_lesson_being_read():
    shell = Shell()
    shell.act("start_lesson", lesson="25-ten-steps")
    shell.set("learning_rate", 2)
    shell.act("read_lesson", lesson=PLAIN.name)
    shell.reload()
    assert (shell.state["page"], shell.state["lessons"]["shown"]["name"]) == ("lessons", PLAIN.name)
    shell.act("resume_lesson", lesson="25-ten-steps")
    assert shell.state["lesson"]["name"] == "25-ten-steps"
    assert shell.project.settings.learning_rate == 2


def test_starting_afresh_forgets_even_the_open_lesson_and_no_other_courses():
    other = {"lessons:answer:theirs": json.dumps({"version": 1, "value": {"version": 1}})}
    shell = Shell(storage=Storage(dict(other)))
    shell.act("answer", lesson=PLAIN.name, text=PLAIN.choices[0])
    shell.act("start_lesson", lesson=CHALLENGE.name)
    shell.set("degree", 2)
    shell.act("page", page="lessons")
    shell.act("start_afresh")
    page = shell.state["lessons"]
    assert not any(card["begun"] for card in page["cards"])
    assert other.items() <= shell.storage.records.items()


def test_version_1_progress_shows_on_the_lessons_page():
    values = json.loads((FIXTURES / "lessons/progress-v1.json").read_text())
    records = {name: json.dumps({"version": 1, "value": value}) for name, value in values.items()}
    shell = Shell("/lessons", Storage(dict(records)))
    page = shell.state["lessons"]
    assert (page["student"], page["shown"]["name"]) == ("Seat <12>", CHALLENGE.name)
    assert page["shown"]["title"].endswith("Sort the &lt;fruit&gt;")
    assert [card["name"] for card in page["cards"] if card["done"]] == [PLAIN.name, CHALLENGE.name]
    assert shell.state["unreadable"] == []
    assert records.items() <= shell.storage.records.items()


def test_a_link_to_a_challenge_writes_over_no_record_before_the_browser_has_reported():
    address = "/?steps=10&validation_fraction=0&learning_rate=1&lesson=25-ten-steps"
    name, later = f"lessons:work:25-ten-steps:{LESSONS['25-ten-steps'].key}", '{"version": 9}'

    class Early(Shell):
        def restart(self):
            super().restart()
            self.session.open_address(address)  # As the app does, to have a picture sooner.
            self.session.answer()

    shell = Early(address, Storage({name: later}))
    shell.set("learning_rate", 25)
    records = shell.storage.records
    assert records[name] == later
    assert json.loads(records[f"{name}~2"])["value"]["met"]
