"""The workspace as the shell draws it, in named parts. web/shell/types.js describes them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from core import InputError
from core.phrases import listed

from ..scenes.packing import Json
from ..scenes.scene import Scene, playground_scene
from . import columns, compare, controls, importing, lectures, new_rows, record
from .address import link_state
from .downloads import download_fields
from .fields import described
from .host import Pending
from .lessons.course import Course
from .work import Workspace


def describe(work: Workspace, waiting: Pending | None = None) -> Json:
    """While long work goes on, the parts that need it are left out, and the shell keeps its own."""
    course = Course(work)
    state: Json = {}
    try:  # These come first, since they may change the data and meet a goal.
        importing.refit(work)
        state |= _trained_parts(work, course)
    except Pending as pending:
        waiting = waiting or pending
    try:
        importing.hold_files(work)
        state |= {"table": importing.describe(work), "columns": columns.describe(work)}
    except Pending as pending:
        waiting = waiting or pending
    project = work.project
    return state | {
        "page": project.page,
        "pages": work.host.pages,
        "step": project.step,
        "view": project.view.as_dict(),
        "follows": project.page == "step" and project.calculator.tab != "calculator",
        "history": {"canUndo": work.can_undo, "canRedo": bool(work.redo)},
        "link": _link(work),
        "examples": controls.examples(),
        "gallery": controls.gallery(work),
        "bar": described(controls.bar(work)),
        "settings": [
            {"title": title, "fields": described(fields)}
            for title, fields in controls.more_settings(work).items()
        ],
        "extras": described(controls.extras(work)),
        "downloads": described(download_fields(work)),
        "aside": "" if course.open else listed(work.aside.words(work.snapshot)),
        "lesson": course.bar(),
        "lessons": course.page() if project.page == "lessons" else None,
        "lectures": lectures.page(work) if project.page == "lectures" else None,
        "presenting": lectures.presenting(work),
        "resumable": lectures.resumable(work),
        **record.parts(work),
        "unreadable": sorted({name.split(":")[0] for name in work.records.unreadable}),
        "progress": waiting and {"words": waiting.words, "fraction": waiting.fraction},
    }


def _trained_parts(work: Workspace, course: Course) -> Iterator[tuple[str, Any]]:
    project, scene = work.project, None
    if project.page == "playground":
        outcome, rows = work.outcome(), None
        if work.new_rows:
            said, rows = new_rows.describe(work, outcome.run)
            yield "newRows", said
        more = {"all_columns": columns.all_columns(work), "new_rows": rows}
        advises = not (course.open and course.open.homework)
        scene = playground_scene(project, outcome, advises=advises, **more)
        if outcome.run and outcome.run.steps and project.settings.learning_rate is None:
            yield "automaticRate", f"{outcome.run.rates[0]:.3g}"
    elif project.page == "compare" and (outcomes := compare.outcomes(work)):
        titles = compare.titles(project)
        scene = Scene.of(project, "compare", outcomes, titles=titles)
        yield "tables", compare.tables(project, titles, outcomes)
    if scene:
        yield "scene", work.host.compute(Scene.packed, scene.essentials(), label="Painting")
    yield "goal", course.goal()


def _link(work: Workspace) -> Json | None:
    project = work.project
    if project.page == "lessons":  # Its address names the lesson being read.
        project = project.replace(lesson=work.reading)
    with suppress(InputError):  # No link can hold a Python function.
        if work.host.has_links:
            return link_state(project, work.address)
    return None
