"""Building a lecture, and presenting one."""

import pytest

from core.lectures.lecture import Lecture, Stop, dump_lecture, load_lecture, ready_made
from core.lectures.steps import at_step
from tests.player.workspace.shell import FIXTURES, TABLE, Shell

FILE = (FIXTURES / "lecture-v1.json").read_bytes()
RUN = "playground?steps=20&data.size=30&step=0"


def present(shell, **where):
    shell.queue("present", enlargement=1)
    shell.act("start_lecture", **where)
    return shell


def presenting(*stops):
    shell = Shell()
    shell.open_file("mine.json", dump_lecture(Lecture("Mine", stops)))
    return present(shell, stop=0)


def click(shell, way=1):
    shell.act("click", way=way)
    assert shell.notices == []
    return shell.state["presenting"]["stop"]


def own_cards(shell):
    cards = shell.state["lectures"]["cards"]
    return [(card["owner"], card["stops"]) for card in cards if card["owner"] != "ready"]


def test_the_editor_previews_a_stop_as_it_will_be_presented():
    shell = Shell("/lectures")
    shell.act("add_words")
    shell.act("edit_stop", stop=0, field="note", value="**Why** $x^2$?")
    shell.act("edit_stop", stop=0, field="answer", value=r"$\thetta$")
    preview = shell.state["lectures"]["stops"][0]["preview"]
    assert ("<msup>" in preview["note"], "cannot be read" in preview["answer"]) == (True, True)
    assert preview.items() <= click(present(shell, stop=0)).items()


def test_a_lecture_is_built_arranged_and_saved():
    shell = Shell()
    shell.act("add_stop", title=" ", note="**First**")
    shell.act("page", page="compare")
    shell.act("add_stop", title="Second", note="")
    shell.act("page", page="lectures")
    shell.act("add_words")
    shell.act("swap_stops", stop=0)
    shell.act("edit_stop", stop=0, field="steps", value="1, 2;3")
    shell.act("remove_stop", stop=1)
    assert shell.state["lectures"]["removed"] == ["Stop 1"]
    shell.act("restore_stop", removed=0)
    shell.act("title_lecture", value="Week 2")
    shell = Shell("/lectures", shell.storage)
    shell.act("save_lecture")
    saved = load_lecture(shell.downloaded)
    assert (saved.title, *(s.title for s in saved.stops)) == (
        "Week 2",
        "Second",
        "Stop 1",
        "Stop 3",
    )
    assert (saved.stops[0].project().page, saved.stops[0].steps) == ("compare", (1, 2, 3))
    assert (saved.stops[1].note, saved.stops[2].words_only) == ("**First**", True)


@pytest.mark.parametrize("order", [(0, 0, 0), (2, 1, 0), (1, 0, 0), (1, 1, 0)])
def test_every_removed_stop_goes_back_to_its_place_in_any_order_even_after_a_reload(order):
    shell, titles = Shell("/lectures"), list("abcde")
    shell.open_file("w.json", dump_lecture(Lecture("W", [Stop(title) for title in titles])))
    for stop in (2, 1, 2):
        shell.act("remove_stop", stop=stop)
    shell.reload()
    assert shell.state["lectures"]["removed"] == ["b", "c", "e"]
    for removed in order:
        shell.act("restore_stop", removed=removed)
    assert (own_cards(shell), shell.state["lectures"]["removed"]) == ([("mine", titles)], [])


def test_opening_a_stop_leaves_the_place_for_resume():
    shell = presenting(*[Stop(link=RUN)] * 4)
    click(shell)
    shell.act("present", enlargement=0)
    shell.act("show_stop", stop=2)
    assert shell.state["resumable"] == {"lecture": "lecture", "stop": 2}


def test_the_place_for_resume_stays_with_its_stop_when_an_earlier_one_goes_and_comes_back():
    shell = presenting(*[Stop(link=RUN)] * 4)
    shell.act("start_lecture", stop=2)
    shell.act("present", enlargement=0)
    shell.act("remove_stop", stop=0)
    assert shell.state["resumable"]["stop"] == 2
    shell.act("restore_stop", removed=0)
    assert shell.state["resumable"]["stop"] == 3


def test_steps_that_a_stop_cannot_take_are_refused():
    shell = Shell("/lectures")
    shell.open_file("week.json", FILE)
    shell.act("edit_stop", stop=1, field="steps", value="20000")
    assert "Depth cannot be 20" in shell.notices[0]
    assert shell.state["lectures"]["stops"][1]["steps"] == [4]


def test_a_typo_among_a_stops_steps_costs_only_that_step():
    shell = Shell("/lectures")
    shell.open_file("week.json", FILE)
    shell.act("edit_stop", stop=1, field="steps", value="2, 3o, 5, 20000")
    assert "3o" in shell.notices[0] and "Left out 2 steps" in shell.notices[0]
    assert shell.state["lectures"]["stops"][1]["steps"] == [2, 5]
    shell.act("edit_stop", stop=1, field="steps", value="1 " * 41)
    assert "at most 40 steps" in shell.notices[-1]
    shell.act("edit_stop", stop=1, field="steps", value=" ")
    assert shell.state["lectures"]["stops"][1]["steps"] == []


def test_opening_a_file_keeps_the_lecture_that_was_there_through_a_reload():
    shell = Shell()
    shell.act("add_stop", title="Unsaved", note="")
    shell.open_file("week.json", FILE)
    assert "is kept too" in shell.notices[0]
    shell.reload()
    week = ["Rings", "<b>Trees</b>"]
    assert own_cards(shell) == [("mine", week), ("earlier", ["Unsaved"])]
    shell.act("switch_lecture", lecture=shell.state["lectures"]["cards"][1]["name"])
    assert own_cards(shell) == [("mine", ["Unsaved"]), ("earlier", week)]


def test_opening_two_files_by_turns_piles_up_no_copies():
    shell, other = Shell(), dump_lecture(Lecture("Other", [Stop("Only")]))
    for content in (FILE, other) * 3:
        shell.open_file("lecture.json", content)
    assert own_cards(shell) == [("mine", ["Only"]), ("earlier", ["Rings", "<b>Trees</b>"])]


def test_a_damaged_file_leaves_the_lecture_as_it_was():
    shell = Shell("/lectures")
    shell.open_file("week.json", FILE)
    shell.open_file("cut.json", FILE[:-40])
    assert "cut short" in shell.notices[0]
    assert len(own_cards(shell)) == 1


def test_a_stop_of_words_leaves_the_picture_alone_and_its_note_is_set():
    shell = presenting(Stop("Run", link=RUN), Stop("Words", "**So** $x$", words_only=True))
    before, stop = shell.project, click(shell)
    assert (stop["wordsOnly"], stop["last"], shell.project) == (True, True, before)
    assert "<strong>So</strong> <math" in stop["note"]
    assert click(shell) == stop


def test_a_click_reveals_the_answer_and_leaves_the_run_where_the_lecturer_has_it():
    shell = presenting(Stop("Ask", "Why?", RUN, (5,), answer="*Because*"))
    assert shell.state["presenting"]["stop"]["answer"] == ""
    shell.act("seek", step=3)
    assert ("<em>Because</em>" in click(shell)["answer"], shell.state["step"]) == (True, 3)
    assert (click(shell)["place"], shell.state["step"]) == ("Stop 1 / 1 · 3 of 3", 5)
    assert (bool(click(shell, -1)["answer"]), shell.state["step"]) == (True, 0)
    assert click(shell, -1)["answer"] == ""


def test_changes_last_through_a_stops_clicks_and_the_next_stop_starts_with_the_look_tool():
    shell = presenting(Stop(link=RUN, steps=(5,)), Stop(link=RUN))
    shell.set("degree", 2)
    click(shell)
    assert (shell.project.settings.degree, shell.state["step"]) == (2, 5)
    click(shell)
    assert (shell.project.settings.degree, bool(shell.effects_of("look"))) == (1, True)


def test_leaving_keeps_the_place_and_resume_returns_to_it_after_a_reload():
    shell = presenting(Stop(link=RUN), Stop(link=RUN, steps=(5, 9)))
    click(shell)
    place = click(shell)
    shell.reload()
    assert shell.state["presenting"]["stop"] == place
    shell.act("present", enlargement=0)
    shell.act("seek", step=1)
    shell.act("click", way=1)
    shell.reload()
    assert (shell.state["presenting"], shell.state["step"]) == (None, 1)
    assert shell.state["resumable"] == {"lecture": "lecture", "stop": 2}
    present(shell, lecture="lecture")
    assert (shell.state["presenting"]["stop"], shell.state["step"]) == (place, 5)


def test_a_click_does_nothing_once_another_tab_has_emptied_the_lecture():
    shell = presenting(Stop(link=RUN))
    shell.act("stored", records={"lecture": None}, datasets={})
    assert click(shell) is None


def test_a_stops_steps_never_drive_another_view():
    link = "two_classes?two_classes.topic=least_squares"
    shell = presenting(Stop(link=link, steps=(100,)))
    shell.act("change", section="two_classes", values={"topic": "tree"})
    depth = shell.project.two_classes.depth
    click(shell)
    options = shell.project.two_classes
    assert (options.topic, options.step, options.depth) == ("least_squares", 100, depth)


@pytest.mark.parametrize("name", ready_made())
def test_every_click_of_a_ready_made_lecture_shows_its_stop_and_costs_the_user_nothing(name):
    shell = Shell()
    shell.draw()
    mine, stops = shell.project, ready_made()[name].stops
    present(shell, lecture=name, stop=0)
    for index, stop in enumerate(stops):
        for clicks, step in enumerate([None] * (1 + bool(stop.answer)) + list(stop.steps)):
            shown = click(shell) if index or clicks else shell.state["presenting"]["stop"]
            assert shown["title"] == stop.title
            if not stop.words_only:
                saved = stop.project()
                assert shell.project == (saved if step is None else at_step(saved, step))
            if shell.state["page"] in ("playground", "compare"):
                assert all(panel["model"] for panel in shell.scene["panels"])
        if index % 4 == 1:
            shell.reload()
    assert shown["last"]
    shell.act("present", enlargement=0)
    shell.act("close_visit")
    assert (shell.project.settings, shell.state["resumable"]) == (mine.settings, None)
    assert list(shell.datasets.values()) == [mine.data]


OTHER_DATA = Stop(link="?steps=5&data=rings"), Stop(link="?steps=5&data=moons&step=0")


def test_the_users_points_come_back_after_a_lecture_that_was_left_reloaded_and_resumed():
    shell = Shell()
    shell.draw()
    mine = shell.project.data
    shell.open_file("mine.json", dump_lecture(Lecture("Mine", OTHER_DATA)))
    present(shell, stop=0).act("present", enlargement=0)
    shell.reload()
    click(present(shell))
    shell.act("present", enlargement=0)
    assert shell.state["visit"] == "You opened the lecture's stop."
    shell.act("close_visit")
    assert (shell.project.data, shell.project.step, shell.state["visit"]) == (mine, None, "")
    shell.draw(1)
    assert list(shell.counts.values()) == [32]


def test_taking_back_does_not_undo_later_edits_of_the_dataset_that_was_set_aside():
    shell = Shell()
    shell.draw()
    (name,) = shell.counts
    shell.open_file("mine.json", dump_lecture(Lecture("Mine", OTHER_DATA)))
    shell.act("show_stop", stop=0)
    shell.open_dataset(name)
    shell.draw(1)
    shell.set("data", "moons")
    shell.act("close_visit")
    shell.draw(2, style=1)
    assert shell.datasets[name].points[-1, 0] == 1


def test_undo_at_a_stop_goes_back_only_to_its_own_data():
    shell = presenting(*OTHER_DATA)
    click(shell)
    shell.draw()
    shell.reload()
    for _ in range(2):
        shell.act("undo")
    assert shell.project.data == OTHER_DATA[1].project().data
    assert not shell.state["history"]["canUndo"]


def test_a_change_while_presenting_goes_to_every_compared_panel():
    shell = presenting(Stop(link="compare?steps=5&data.size=30"))
    shell.set("degree", 2)
    assert [settings.degree for settings in shell.project.panel_settings()] == [2] * 4


@pytest.mark.parametrize("chooses_other_data", [False, True])
def test_what_comes_back_is_the_users_own_work_whatever_was_done_at_a_stop(chooses_other_data):
    shell = Shell()
    shell.draw()
    shell.set("loss", "hinge")
    mine = shell.project
    shell.open_file("mine.json", dump_lecture(Lecture("Mine", OTHER_DATA)))
    present(shell, stop=0).draw()
    shell.act("present", enlargement=0)
    shell.set("loss", "quadratic")
    if chooses_other_data:
        shell.open_file("t.csv", TABLE)
    shell.reload()
    present(shell).act("present", enlargement=0)
    shell.act("close_visit")
    assert (shell.project.data, shell.project.settings) == (mine.data, mine.settings)
    assert ("t.csv" in shell.datasets) == chooses_other_data
