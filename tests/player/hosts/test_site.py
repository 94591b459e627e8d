"""The site's Python, run natively."""

import io
import json
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from core import Dataset, InputError, Project, Settings, dump_project, read_table
from core.lessons.lesson import load_lessons
from core.progress import no_progress
from core.project.links import from_link, opening_project, unpack_points
from player.hosts.site import build, command, runtime, worker
from player.pictures import example_thumbnails
from player.workspace import prose
from tests.browser.site import need_runtime
from tests.player.workspace.shell import CHALLENGE, LESSONS, SITE, TABLE, Shell, as_json

PACKED = as_json([build._pack(lesson) for lesson in LESSONS.values()])
CLASSES = [f"Class {k}" for k in range(32)]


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
    Path(worker.THUMBNAILS).write_text(json.dumps(example_thumbnails()))
    Path(worker.OPENING).write_bytes(dump_project(opening_project()))


def test_a_packed_lesson_is_whole_but_needs_no_table_and_gives_away_no_solution():
    for unpacked, lesson in zip(
        worker.SiteHost(PACKED).lessons()[0], LESSONS.values(), strict=True
    ):
        assert (unpacked.project(), unpacked.data) == (lesson.project(), None)
        for part in ("title", "question", "choices", "answer", "task", "explanation", "claims"):
            assert getattr(unpacked, part) == getattr(lesson, part)
        assert unpacked.goal == (lesson.goal and lesson.goal.model_copy(update={"solution": ""}))


def test_the_site_shows_each_lesson_as_the_app_does_with_no_reader_of_markdown(built, monkeypatch):
    def shown(shell, name):
        lesson = LESSONS[name]
        shell.act("read_lesson", lesson=name)
        shell.act("answer", lesson=name, text=lesson.right_choice or "Because")
        shell.act("explain", lesson=name)
        parts = ("title", "question", "choices", "task", "outcome")
        return [shell.state["lessons"]["shown"][part] for part in parts]

    names = [name for name, lesson in LESSONS.items() if build.runs_here(lesson)]
    monkeypatch.setattr(prose, "_rendered_beforehand", {})
    app = Shell("/lessons")
    in_the_app = [shown(app, name) for name in names]
    assert "<math>" in str(in_the_app)

    monkeypatch.delattr(prose, "_render")
    site = Site("/?page=lessons")
    assert [shown(site, name) for name in names] == in_the_app


def test_a_challenge_outlasts_its_worker_and_gives_the_students_settings_back(built):
    site = Site("/?steps=33")
    site.act("start_lesson", lesson=CHALLENGE.name)
    site.restart()
    site.set("degree", 2)
    assert (site.fields["loss"]["locked"], site.state["lesson"]["goal"]["met"]) == (True, True)
    site.act("close_visit")
    assert (site.state["lesson"], site.fields["steps"]["value"]) == (None, "33")


def test_a_lesson_on_compare_outlasts_a_reload_and_is_handed_in_with_its_page(built):
    site = Site("/?lesson=03-balance")
    assert (site.state["page"], site.state["lessons"]["shown"]["canGoOn"]) == ("lessons", False)
    site.act("start_lesson", lesson="03-balance")
    site.reload()
    assert (site.state["page"], len(site.scene["panels"])) == ("compare", 2)
    site.act("hand_in")
    assert b'href="http://localhost:8501/?page=compare&amp;' in site.downloaded


def test_a_project_from_another_page_opens_here(built):
    site = Site("/?steps=33")
    site.open_file("theirs.json", dump_project(Project(page="overfitting")))
    assert "needs the full app" in site.notices[0]
    assert (site.state["page"], site.state["step"]) == ("playground", None)
    assert site.state["visit"] == "You opened the project file “theirs.json”."
    site.act("close_visit")
    assert (site.fields["steps"]["value"], site.state["visit"]) == ("33", "")


@pytest.mark.parametrize("weights", [None, np.random.default_rng(0).normal(size=(32, 21))])
def test_a_large_project_opens_from_its_own_address_in_another_browser(built, weights):
    data = Dataset(np.random.default_rng(1).normal(size=(640, 2)), np.arange(640) % 32, CLASSES)
    start = None if weights is None else weights.tolist()
    project = Project(data, Settings(steps=3, degree=5, initial_weights=start), recipe=None)
    Path(worker.OPENING).write_bytes(dump_project(project))
    first = Site("/")
    first.set("loss", "hinge")
    assert "kept=" in first.address
    second = Site(first.address.removeprefix(SITE))
    assert (second.notices, second.state["record"]["mine"]["now"]["points"]) == (
        [],
        data.fingerprint,
    )
    assert second.state["link"] == first.state["link"]
    first.attachments = {}  # Its storage had no room for them.
    first.reload()
    assert (first.notices, first.state["link"]) == ([], second.state["link"])


def test_a_step_alone_is_a_step_of_the_project_that_the_site_was_built_with(built):
    assert Site("/?step=0").linked == Shell("/?step=0").linked
    project = from_link("?data=rings&steps=9")
    Path(worker.OPENING).write_bytes(dump_project(project))
    site = Site("/?step=0&embed=true")
    assert (site.linked, site.effects_of("play")) == (project.replace(step=0), [])
    assert Site("/?steps=5").linked.data == Project().data  # A link means the same everywhere.


def test_the_first_archive_has_no_lesson_file_and_nothing_that_can_wait():
    need_runtime()
    archives = {
        name: zipfile.ZipFile(io.BytesIO(content)).namelist()
        for name, content in build._python({}).items()
    }
    first = archives["python.zip"]
    assert {Path(name).suffix for name in first} == {".pyc", ".csv"}
    assert [name for name in first if name.startswith(("core/tables", "player/assets"))] == []
    assert "core/tables/__init__.pyc" in archives["core.tables.zip"]


def test_a_module_is_fetched_when_first_imported_and_again_if_that_fails(tmp_path, monkeypatch):
    faults = ["", "late.zip could not be fetched."]

    def fetch(name):
        if not (fault := faults.pop()):
            (tmp_path / f"{name}.py").write_text("HERE = True")
        return fault

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path])
    worker.fetch_on_demand(["late"], fetch)
    with pytest.raises(InputError, match="zip could not be fetched"):
        import_module("late")
    assert import_module("late").HERE
    del sys.modules["late"]
    assert import_module("late").HERE  # A third fetch would find no fault to pop.


def test_saved_work_is_not_called_unreadable_when_the_reader_cannot_be_fetched(built, monkeypatch):
    site = Site("/")
    site.open_file("mine.csv", TABLE)
    with monkeypatch.context() as patch:
        patch.delitem(sys.modules, name := "core.tables")
        patch.setattr(
            sys, "meta_path", [worker.OnDemand([name], lambda _: "Lost."), *sys.meta_path]
        )
        with pytest.raises(InputError, match="Lost"):
            site.reload()
    site.reload()
    assert (site.notices, site.state["table"]["name"]) == ([], "mine.csv")


def test_a_file_opens_at_the_second_try_if_its_reader_could_not_be_fetched(built, monkeypatch):
    site = Site("/")
    with monkeypatch.context() as patch:
        patch.delitem(sys.modules, "chardet", raising=False)
        patch.setattr(
            sys, "meta_path", [worker.OnDemand(["chardet"], lambda _: "Lost."), *sys.meta_path]
        )
        site.open_file("mine.csv", TABLE)
    site.open_file("mine.csv", TABLE)
    shown = site.state["record"]["mine"]["now"]
    assert shown["points"] == read_table(TABLE).to_dataset().fingerprint


def test_wide_points_are_previewed_in_their_principal_components():
    project = from_link("?data=wine&columns=all")
    previews = build._previews(project)
    assert previews["points/project.txt"] == previews["points/wine-all.txt"]
    shown = unpack_points(previews["points/project.txt"].decode())
    expected = PCA(2).fit_transform(scale(project.data.points))
    likeness = np.corrcoef(shown.points.T, expected.T).diagonal(2)
    np.testing.assert_allclose(abs(likeness), 1, atol=1e-4)


@pytest.mark.parametrize("has_uv", [True, False])
def test_an_environment_without_pip_borrows_one(has_uv, tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "find_spec", lambda _: None)
    monkeypatch.setattr(runtime.shutil, "which", {"uv": has_uv and "uv"}.get)
    made = []
    monkeypatch.setattr(runtime, "_run", lambda *command: made.append(command[-1]))
    program, *_, last = runtime._pip(tmp_path)
    assert last == "pip"
    assert (program, made) == ("uv", []) if has_uv else Path(program).is_relative_to(made[0])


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


def test_the_command_says_how_a_lessons_table_was_read(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "build", lambda *_: None)
    (tmp_path / "t.csv").write_text("a,b,kind\n1,5,p\n2,NA,p\n7,1,q\n")
    texts = "".join(f'{key} = "x"\n' for key in ("title", "question", "task", "explanation"))
    (tmp_path / "own.toml").write_text(texts + 'data = { file = "t.csv" }')
    command.main([str(tmp_path / "site"), "--lessons", str(tmp_path)])
    assert capsys.readouterr().out.splitlines()[:2] == [
        "own.toml: Predicting kind from a and b.",
        "own.toml: Dropped 1 row with a gap in “b”: line 3.",
    ]


def test_lessons_keep_the_numbers_that_they_have_in_the_full_app(built):
    cards = Site("/?page=lessons").state["lessons"]["cards"]
    in_app = Shell("/lessons").state["lessons"]["cards"]
    assert [card["title"] for card in cards] == [card["title"] for card in in_app]


@pytest.mark.parametrize("lesson", load_lessons()[0], ids=lambda lesson: lesson.name)
def test_every_built_in_lesson_runs_on_the_site(lesson, built):
    site = Site("/?page=lessons")
    site.act("start_lesson", lesson=lesson.name)
    assert (site.notices, site.state["page"]) == ([], lesson.project().page)
    assert site.state["lesson"]["name"] == lesson.name and site.state["scene"]
    in_app = Shell("/lessons")
    in_app.act("start_lesson", lesson=lesson.name)
    assert (site.state["goal"], site.scene) == (in_app.state["goal"], in_app.scene)


def test_a_teachers_lesson_for_a_page_of_the_full_app_is_only_listed(built):
    theirs = PACKED[0] | {"name": "theirs", "link": "overfitting?data=rings"}
    Path(worker.LESSONS).write_text(json.dumps([*PACKED, theirs]))
    cards = Site("/?page=lessons").state["lessons"]["cards"]
    assert [card["name"] for card in cards if not card["here"]] == ["theirs"]
