"""`boundary-lab site`."""

import argparse
import shlex
from collections.abc import Sequence
from pathlib import Path

from core import InputError, Project, load_project
from core.lessons.homework import check_goal, without_answers
from core.lessons.lesson import Lesson, load_lessons, read_lessons
from core.phrases import listed
from core.project.links import from_link, opening_project

from . import runtime
from .build import build, runs_here


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="boundary-lab site",
        description="Write the Playground as static files, which any web server can serve.",
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("dist/site"), help="default: %(default)s"
    )
    parser.add_argument("--project", help="a project file or a link, for the site to open on")
    parser.add_argument(
        "--lessons", type=Path, help="a folder of lessons to open on, in place of the built-in ones"
    )
    parser.add_argument(
        "--homework",
        action="store_true",
        help="leave the right answers, explanations and solutions out, for `boundary-lab mark`",
    )
    parser.add_argument("--app", default="", help="the address of a full app, to link to")
    given = parser.parse_args(arguments)
    try:
        if given.app and not given.app.startswith(("http://", "https://")):
            raise InputError("--app should be an address that starts with http:// or https://.")
        opening = _opening(given.project)
        lessons = _lessons(given.lessons) if given.lessons else _usual_lessons()
        for lesson in lessons:
            for words in lesson.table.notes if lesson.table else ():
                print(f"{lesson.name}.toml: {words}")
        if given.homework:
            _check_homework(lessons, given.lessons, given.folder)
        _check_goals(lessons, given.homework)
        if given.homework:
            lessons = [without_answers(lesson) for lesson in lessons]
        if not runtime.folder().exists():
            print(f"Fetching Python for the browser, once, into {runtime.folder().parent}")
        build(given.folder, opening, lessons, bool(given.lessons or given.homework), given.app)
    except (InputError, OSError) as error:
        parser.exit(1, f"{error}\n")
    print(
        f"Wrote {given.folder}. To try it at http://localhost:8000:\n"
        f"    python -m http.server --bind localhost --directory {shlex.quote(str(given.folder))}"
    )


def _usual_lessons() -> list[Lesson]:
    lessons, faults = load_lessons()
    for fault in faults:
        print(fault)
    return lessons


def _lessons(folder: Path) -> list[Lesson]:
    lessons = read_lessons(folder)
    for lesson in lessons:
        if not runs_here(lesson):
            print(f"{lesson.name}.toml opens a page of the full app. The site only lists it.")
    if not any(map(runs_here, lessons)):
        raise InputError(
            f"{folder} has no lesson (a .toml file) that opens the Playground or Compare."
        )
    return lessons


def _check_goals(lessons: Sequence[Lesson], homework: bool) -> None:
    for lesson in (each for each in lessons if homework or each.seeded):
        try:
            for words in check_goal(lesson):
                print(f"{lesson.name}.toml: {words}")
        except InputError as error:
            raise InputError(f"{lesson.name}.toml cannot be set. {error}") from None


def _check_homework(lessons: Sequence[Lesson], source: Path | None, target: Path) -> None:
    if source and source.resolve().is_relative_to(target.resolve()):
        raise InputError(
            f"The lessons are inside {target}, so their answers would be published with the site. "
            "Build it in another folder."
        )
    if elsewhere := [f"{each.name}.toml" for each in lessons if not runs_here(each)]:
        raise InputError(
            f"Students could not do {listed(elsewhere)} on the site. "
            "Homework must open the Playground or Compare."
        )
    if not source:
        print("The built-in lessons' answers are public. Set your own with --lessons FOLDER.")


def _opening(given: str | None) -> Project:
    if given is None:
        return opening_project()
    is_link = "?" in given or given.startswith(("http://", "https://"))
    try:
        project = from_link(given) if is_link else load_project(Path(given).read_bytes())
    except OSError as error:
        raise InputError(f"The project file {given} cannot be read: {error.strerror}.") from None
    if project.page != "playground":
        print("That project's page needs the full app. The site opens on its data and settings.")
    return project.replace(page="playground")
