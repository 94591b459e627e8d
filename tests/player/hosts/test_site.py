"""The site's Python, run natively."""

import json
from pathlib import Path

import pytest

from core import Project, dump_project
from core.progress import no_progress
from core.project.links import opening_project
from player.hosts.site import build, command, runtime, worker
from tests.player.workspace.shell import CHALLENGE, LESSONS, TABLE, Shell, as_json

PACKED = as_json([build._pack(lesson) for lesson in LESSONS.values()])


class Site(Shell):
    def __init__(self, address):
        super().__init__(address, host=worker.SiteHost)

    def restart(self):
        self.respond = worker.start()

    def carry(self, request):
        return self.respond(json.dumps(request), no_progress)


@pytest.fixture
def built(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(worker.LESSONS).write_text(json.dumps(PACKED))
    Path(worker.OPENING).write_bytes(dump_project(opening_project()))


def test_a_packed_lesson_is_whole_but_needs_no_table_and_gives_away_no_solution():
    for unpacked, lesson in zip(
        worker.SiteHost(PACKED).lessons()[0], LESSONS.values(), strict=True
    ):
        assert (unpacked.project(), unpacked.data) == (lesson.project(), None)
        for part in ("title", "question", "choices", "answer", "task", "explanation", "claims"):
            assert getattr(unpacked, part) == getattr(lesson, part)
        assert unpacked.goal == (lesson.goal and lesson.goal.model_copy(update={"solution": ""}))


def test_a_challenge_outlasts_its_worker_and_gives_the_students_settings_back(built):
    site = Site("/?steps=33")
    site.lesson("start", CHALLENGE.name)
    site.restart()
    site.set("degree", 2)
    assert (site.fields["loss"]["locked"], site.state["lesson"]["goal"]["met"]) == (True, True)
    site.lesson("close")
    assert (site.state["lesson"], site.fields["steps"]["value"]) == (None, "33")


def test_a_lesson_on_compare_outlasts_a_reload_and_is_handed_in_with_its_page(built):
    site = Site("/?lesson=03-balance")
    assert (site.state["page"], site.state["lessons"]["shown"]["isOpen"]) == ("lessons", False)
    site.lesson("start", "03-balance")
    site.reload()
    assert (site.state["page"], len(site.scene["panels"])) == ("compare", 2)
    site.lesson("hand_in")
    assert b'href="http://localhost:8501/?page=compare&amp;' in site.downloaded


def test_a_project_from_another_page_opens_here_and_a_table_is_sent_to_the_full_app(built):
    site = Site("/?steps=33")
    site.open_file("theirs.json", dump_project(Project(page="overfitting")))
    assert "needs the full app" in site.notices[0]
    assert (site.state["page"], site.state["aside"]) == ("playground", "settings")
    site.act("take_back")
    assert (site.fields["steps"]["value"], site.state["aside"]) == ("33", "")
    site.open_file("mine.csv", TABLE)
    assert "reading a table needs the full app" in site.notices[0]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--project", "gone.json"], "gone.json cannot be read"),
        (["--project", "?steps=many"], "Steps cannot be"),
        (["--lessons", "gone"], "gone has no lesson"),
        (["--lessons", "."], "bad.toml cannot be used"),
        (["--app", "example"], "starts with http"),
        (["."], "index.html is not this command's"),
        ([], "needs Node.js"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BOUNDARY_LAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")
    Path("bad.toml").write_text("title = ")
    Path("index.html").write_text("A course's own page")
    with pytest.raises(SystemExit, match="1"):
        command.main(arguments)
    assert words in capsys.readouterr().err
    assert not runtime.folder().exists()
    assert Path("index.html").read_text() == "A course's own page"


def test_lessons_keep_the_numbers_that_they_have_in_the_full_app(built):
    cards = Site("/?page=lessons").state["lessons"]["cards"]
    in_app = Shell("/lessons").state["lessons"]["cards"]
    assert [card["title"] for card in cards] == [card["title"] for card in in_app]
    elsewhere = [card["name"] for card in cards if not card["here"]]
    assert elsewhere == ["01-perceptron", "10-overfitting"]
