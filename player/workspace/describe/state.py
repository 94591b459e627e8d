"""The workspace as the shell draws it, in named parts. web/shell/types.js describes them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from core import InputError, Run
from core.analysis.split_notice import is_too_small, split_notice
from core.lessons.start_here import chapter_named, is_chapter
from core.phrases import quoted

from ...scenes.packing import Json
from ...scenes.scene import Scene, playground_scene
from ..address import link_state
from ..columns import in_all_columns
from ..compare import outcomes, titles
from ..host import Pending
from ..lessons.course import locked_settings, open_lesson
from ..work import Workspace
from . import (
    bar,
    columns,
    compare,
    downloads,
    gallery,
    judging,
    lectures,
    lessons,
    new_rows,
    start_here,
    table,
)
from .fields import Field, described

_VISITS = {"stop": "the lecture's stop", "example": "the example", "file": "the project file"}


def describe(work: Workspace, waiting: Pending | None = None) -> Json:
    """While long work goes on, the parts that need it are left out, and the shell keeps its own."""
    state = _quick_parts(work)
    for slow_parts in (_trained_parts, _table_parts, judging.slow_parts):
        try:
            state |= slow_parts(work)
        except Pending as pending:
            waiting = waiting or pending
    return state | {"progress": waiting and {"words": waiting.words, "fraction": waiting.fraction}}


def all_fields(work: Workspace) -> Iterator[Field]:
    """Every control that the shell may be showing. Each group is made only when it is reached."""
    yield from bar.at_hand(work)
    yield from gallery.fields(work)
    yield from chain.from_iterable(bar.more_settings(work).values())
    yield from bar.extras(work)
    yield from downloads.fields(work)
    yield from judging.fields(work)
    yield from table.fields(work)
    yield from columns.fields(work)
    yield from new_rows.fields(work)


def _quick_parts(work: Workspace) -> Json:
    project, document = work.project, work.document
    unreadable = {"lecture": lectures.has_unreadable(work), "lessons": lessons.has_unreadable(work)}
    return {
        "page": work.page,
        "pages": work.host.pages,
        "step": project.step,
        "view": project.view.as_dict(),
        "follows": work.page == "step" and project.calculator.tab != "calculator",
        "history": {"canUndo": bool(document.undo), "canRedo": bool(document.redo)},
        "link": _link(work),
        "examples": gallery.examples(work),
        "gallery": gallery.describe(work),
        "bar": described(bar.at_hand(work)),
        "settings": [
            {"title": title, "fields": described(fields)}
            for title, fields in bar.more_settings(work).items()
        ],
        "extras": described(bar.extras(work)),
        "downloads": downloads.describe(work),
        "judging": described(judging.fields(work)),
        "visit": _visit(work),
        "start": start_here.bar(work),
        "lesson": lessons.bar(work),
        "lessons": lessons.page(work) if work.page == "lessons" else None,
        "lectures": lectures.page(work) if work.page == "lectures" else None,
        "presenting": lectures.presenting(work),
        "resumable": lectures.resumable(work),
        "unreadable": [kind for kind, is_so in unreadable.items() if is_so],
    }


def _trained_parts(work: Workspace) -> Iterator[tuple[str, Any]]:
    project, scene = work.project, None
    if work.page == "playground":
        outcome, rows, lesson = work.outcome(), None, open_lesson(work)
        if work.document.new_rows:
            said, rows = new_rows.describe(work, outcome.run)
            yield "newRows", said
        advises = not ((lesson and (lesson.homework or lesson.goal)) or _in_chapter(work))
        scene = playground_scene(
            project,
            outcome,
            advises=advises,
            locked=locked_settings(work),
            all_columns=in_all_columns(work),
            new_rows=rows,
        )
        yield "groups", _about_groups(outcome.run)
        if outcome.run and outcome.run.steps and project.settings.learning_rate is None:
            yield "automaticRate", f"{outcome.run.rates[0]:.3g}"
    elif work.page == "compare" and (runs := outcomes(work)):
        names = titles(project)
        scene = Scene.of(project, "compare", runs, titles=names)
        yield "groups", _about_groups(runs[0].run)
        yield "tables", compare.tables(project, names, runs)
    if scene:
        yield "scene", work.host.compute(Scene.packed, scene.essentials(), label="Painting")
    yield "goal", lessons.goal(work)


def _about_groups(run: Run | None) -> str:
    """Too few points are spoken of below the stage: a line above it would move it while drawing."""
    return split_notice(run.problem) if run and not is_too_small(run.problem) else ""


def _table_parts(work: Workspace) -> Iterator[tuple[str, Any]]:
    table.hold_files(work)
    yield "table", table.describe(work)
    yield "columns", columns.describe(work)


def _visit(work: Workspace) -> str:
    """What stands in the place of the user's own work. An open lesson has a bar that says so."""
    visit = work.visit
    if not visit or open_lesson(work) or work.page in ("lessons", "lectures"):
        return ""
    if is_chapter(work.document.project.lesson):
        return "" if start_here.bar(work) else "You opened Start here."
    what = _VISITS.get(visit.kind, "work on the lesson")
    return f"You opened {what} {quoted(visit.title)}." if visit.title else f"You opened {what}."


def _in_chapter(work: Workspace) -> bool:
    """Whether a chapter of Start here has the screen to itself."""
    chapter = chapter_named(work.document.project.lesson)
    return bool(chapter and not chapter.is_arrival and work.page == "playground")


def _link(work: Workspace) -> Json | None:
    project = work.project
    if _in_chapter(work) and work.host.has_links:
        return {"query": f"lesson={project.lesson}", "shared": f"?lesson={project.lesson}"}
    if work.page == "lessons":  # Its address names the lesson being read.
        project = project.replace(lesson=work.reading)
    with suppress(InputError):  # No link can hold a Python function.
        if work.host.has_links:
            return link_state(project, work.address)
    return None
