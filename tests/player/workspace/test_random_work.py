"""What holds over any mix of actions, reloads and restarts."""

import copy
import random

import pytest

from core import Dataset, InputError, Project, Settings, dump_project
from core.lectures.lecture import Lecture, Stop, dump_lecture
from player.workspace import session as sessions
from player.workspace.actions.action import SENT_BY_THE_SHELL
from player.workspace.actions.visits import ShowExample
from player.workspace.describe.state import describe
from tests.player.workspace.shell import CHALLENGE, PLAIN, TABLE, Shell

LECTURE = Lecture(
    "Week",
    (
        Stop("Rings", link="?steps=3&data=rings&data.size=30&step=0", steps=(2,)),
        Stop("Words", "So", words_only=True),
        Stop("Both", "Why?", "compare?steps=3&data.size=30", answer="So"),
    ),
)
FILES = {
    "one.csv": TABLE,
    "two.csv": TABLE.replace(b"9", b"4"),
    "unlabelled.csv": b"x,y\n1.5,2\n3,4.5\n",
    "photo.png": b"\x89PNG\r\n\x1a\n" + bytes(50),
    "work.json": dump_project(
        Project(Dataset([[0, 0]], [0], "ab"), Settings(steps=2), recipe=None)
    ),
    "cut.json": dump_project(Project())[:200],
    "week.json": dump_lecture(LECTURE),
}
JUNK = [None, -1, 2.5, "junk", [], [["a"]], {"unknown": 1}]


def some_action(dice, shell):
    """One that the shell could send, though Python may have cause to refuse it."""
    lesson = {"lesson": dice.choice([PLAIN.name, CHALLENGE.name, "gone"])}
    style, stop = dice.randrange(4), dice.randrange(4)
    field = dice.choice([each for each in shell.fields.values() if each["name"] != "data.size"])
    options = [option[0] for option in field.get("options", [])][:6] or [None, "3", "many", True]
    value = [dice.choice(options)] if field["kind"] == "pills" else dice.choice(options)
    plain = ["undo", "undo", "redo", "clear", "close_visit", "keep_visit", "relock", "choose_work"]
    plain += ["unchoose_work", "start_afresh", "hand_in", "add_words", "fit", "start_lecture"]
    actions = [
        {"kind": dice.choice(plain)},
        {"kind": dice.choice(plain)},
        {"kind": "add", "points": [[dice.random(), dice.random()]], "style": style},
        {"kind": "add", "points": [[dice.random(), 0]], "style": 0},
        {"kind": dice.choice(["delete_class", "merge_class"]), "style": style, "into": 0},
        {"kind": "control", "name": field["name"], "value": value},
        {"kind": "control", "name": field["name"], "value": value},
        {"kind": "control", "name": "data", "value": dice.choice(["rings", "iris", "blank"])},
        {"kind": "columns", "columns": dice.choice(["all", "two"])},
        {"kind": "settings", "values": {"terms_off": ["x1"], "seed": dice.choice([1, -1])}},
        {"kind": "page", "page": dice.choice(["playground", "compare", "step", "data", "lessons"])},
        {"kind": "seek", "step": dice.choice([None, 0, 2, -1])},
        {"kind": dice.choice(["start_lesson", "resume_lesson", "read_lesson"]), **lesson},
        {"kind": dice.choice(["show_stop", "remove_stop", "start_lecture"]), "stop": stop},
        {"kind": "restore_stop", "removed": 0},
        {"kind": "click", "way": dice.choice([1, 1, -1])},
        {"kind": "present", "enlargement": dice.choice([0, 1])},
    ]
    for dataset in list(shell.storage.datasets.values())[:1]:
        actions.append(
            {
                "kind": "open",
                "id": dataset["id"],
                "points": dataset["points"],
                "extent": dataset["frame"],
            }
        )
    action = dice.choice(actions)
    if dice.random() < 0.1:
        action[dice.choice(list(action))] = dice.choice(JUNK)
    return action


def do_something(dice, shell):
    """Returns the kind of thing that it did."""
    match kind := dice.choice(["action"] * 12 + ["file", "file", "example", "reload", "restart"]):
        case "action":
            action = some_action(dice, shell)
            shell.act(**action)
            return action["kind"]
        case "file":
            name = dice.choice(list(FILES))
            shell.open_file(name, FILES[name], classify=dice.random() < 0.2)
        case "example":
            shell.do(ShowExample(shell.project.with_options("settings", l2=dice.random()), "L2"))
        case "reload":
            shell.reload()
        case "restart":
            shell.restart()
            shell.settle()
    return kind


@pytest.fixture
def refusals(monkeypatch):
    """Each refusal that a session meets, at its door or in an action."""
    met = []

    def noting(function):
        def call(*arguments):
            try:
                return function(*arguments)
            except InputError as error:
                met.append(error)
                raise

        return call

    for name in ("apply", "read_action"):
        monkeypatch.setattr(sessions, name, noting(getattr(sessions, name)))
    return met


def stored(shell):
    return copy.deepcopy((shell.record, shell.storage))


def without_page(document):
    return document.with_project(page="playground")


@pytest.mark.parametrize("seed", range(6))
def test_a_visit_leaves_the_users_document_alone_and_a_refusal_changes_nothing(seed, refusals):
    dice, shell = random.Random(seed), Shell()
    shell.open_file("week.json", FILES["week.json"])
    shell.act("page", page="playground")
    on_visits = refused = 0
    for turn in range(120):
        if not shell.fields:
            shell.act("page", page="playground")
        before, was_stored = shell.work, stored(shell)
        refusals.clear()
        kind = do_something(dice, shell)
        after = shell.work
        if (before.visits or after.visits) and kind != "keep_visit":
            on_visits += 1
            assert without_page(after.mine) == without_page(before.mine), (turn, kind)
        if refusals:
            refused += 1
            assert (after, stored(shell)) == (before, was_stored), (turn, kind)
            assert shell.notices == [str(refusals[0])]
        if kind in ("reload", "restart"):
            assert stored(shell) == was_stored, (turn, kind)
            assert (after.project, after.data_name) == (before.project, before.data_name)
    assert min(on_visits, refused) >= 10


def test_describing_changes_nothing():
    shell = Shell()
    shell.act("start_lesson", lesson=CHALLENGE.name)
    work = shell.work.with_options("settings", degree=2)  # It meets the goal, and is not judged.
    records = dict(work.records.texts)
    assert describe(work) == describe(work)
    assert (work.records.texts, work.records.writes, work.effects) == (records, (), ())


@pytest.mark.parametrize("kind", SENT_BY_THE_SHELL)
def test_junk_in_any_action_is_refused_or_harmless_and_never_meets_a_bug(kind):
    """A bug is logged, which fails any test: see conftest.py."""
    shell = Shell("/?steps=1&data.size=12")
    names = list(SENT_BY_THE_SHELL[kind].__dataclass_fields__)
    for junk in [*JUNK, 0, "", 10**30]:
        shell.queue(kind, **dict.fromkeys(names, junk))
    shell.settle()
    assert not any("A fault in Boundary Lab" in notice for notice in shell.notices)
