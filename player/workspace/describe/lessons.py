"""The Lessons page, and the bar of the open lesson. web/shell/lessons.js draws them."""

from typing import TYPE_CHECKING

from core.lessons.attempts import work_digest
from core.lessons.hand_in import MAX_ANSWER, MAX_NAME, assignment_of
from core.phrases import quoted

from ...pictures import thumbnail
from ...scenes.packing import Json
from ..lessons import course
from ..lessons.course import progress_in
from ..lessons.goals import Remark, measure
from ..lessons.hand_in import id_warning, summary
from ..prose import html
from ..work import Workspace
from . import start_here

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson

_SPOILER = "It gives away the solution of this challenge, which you have not met yet."


def bar(work: Workspace) -> Json | None:
    lesson = _being_worked_on(work)
    return _lesson(work, lesson) if lesson else None


def goal(work: Workspace) -> Json | None:
    """What the bar says of the work as it stands. This needs the run."""
    if not (lesson := _being_worked_on(work)):
        return None
    progress, (remarks, met, changed_locked) = progress_in(work), measure(lesson, work)
    borrowed = bool(work.visit and work.visit.borrowed)
    chosen = progress.work(lesson).chosen and progress.is_met(lesson) and not borrowed
    on_show = chosen and work_digest(progress.kept_project(lesson)) == work_digest(work.project)
    if chosen:
        which = "this work, which you chose" if on_show else "the work that you chose earlier"
        remarks = [*remarks, Remark("plain", f"You hand in {which}")]
    return {
        "remarks": [remark._asdict() for remark in remarks],
        "canPutBack": changed_locked,
        "canChoose": met and not on_show,
        "canUnchoose": met and chosen,
    }


def page(work: Workspace) -> Json | None:
    """Every lesson's card, and one's question: the named one, or where the student left off."""
    host, progress, here = work.host, progress_in(work), course.on_offer(work.host)
    if not here:
        return None
    everywhere, faults = host.lessons()
    shown = (
        course.named(host, work.reading)
        or course.open_lesson(work)
        or course.named(host, progress.place)
        or here[0]
    )
    has_parts, is_homework = (
        any(each.part for each in everywhere),
        any(each.homework for each in here),
    )
    cards = [
        {
            "name": lesson.name,
            "title": _title(work, lesson),
            "part": lesson.part or ("More lessons" if has_parts else ""),
            "picture": thumbnail(lesson.project().data),
            "done": progress.is_done(lesson),
            "begun": progress.is_begun(lesson),
            "here": course.runs_on(host, lesson),
        }
        for lesson in everywhere
    ]
    return {
        "shown": _lesson(work, shown),
        "start": None if is_homework else start_here.card(work),
        "cards": cards,
        "faults": faults,
        "summary": summary(here, progress),
        "assignment": assignment_of(here) if is_homework else "",
        "student": progress.student.name,
        "studentId": progress.student.id,
        "asksFirst": any(each.homework or each.seeded for each in here),
        "isSetWork": all(each.assignment for each in here),
        "idWarning": id_warning(here, progress),
        "mostName": MAX_NAME,
    }


def has_unreadable(work: Workspace) -> bool:
    """Whether the page shows progress of which some cannot be read."""
    if work.page == "lessons":
        return not progress_in(work).is_readable(course.on_offer(work.host))
    lesson = course.open_lesson(work)
    return bool(lesson and not progress_in(work).is_readable([lesson]))


def _being_worked_on(work: Workspace) -> "Lesson | None":
    """The open lesson, unless the page is one of lists."""
    return None if work.page in ("lessons", "lectures") else course.open_lesson(work)


def _lesson(work: Workspace, lesson: "Lesson") -> Json:
    progress, names = progress_in(work), [each.name for each in course.on_offer(work.host)]
    answer, at, table = progress.answer(lesson), names.index(lesson.name), lesson.table
    outcome = {
        "right": progress.was_right(lesson),
        "choice": html(lesson.right_choice or "", inline=True),
        "explanation": html(lesson.explanation),
    }
    return {
        "name": lesson.name,
        "title": _title(work, lesson),
        "task": html(lesson.task),
        "warnings": table.leaks if table and table.data == work.project.data else (),
        "question": html(lesson.question),
        "choices": [(choice, html(choice, inline=True)) for choice in lesson.choices],
        "answer": answer.text,
        "mostAnswer": MAX_ANSWER,
        "outcome": outcome if answer.explained else None,
        "homework": lesson.homework,
        "spoiler": _SPOILER if lesson.goal and not progress.is_met(lesson) else "",
        "goal": _kept_goal(work, lesson) if lesson.goal else None,
        "canGoOn": lesson == course.open_lesson(work) or progress.is_unfinished(lesson),
        "previous": names[at - 1] if at else None,
        "next": names[at + 1] if names[at + 1 :] else None,
    }


def _kept_goal(work: Workspace, lesson: "Lesson") -> Json:
    progress = progress_in(work)
    kept, met, words = progress.work(lesson), progress.is_met(lesson), ""
    if met:
        which = "the work that you chose" if kept.chosen else "your latest work that meets it"
        words = f"You have met this goal. You hand in {which}."
    elif kept.met:
        words = f"You met this goal with the ID {quoted(kept.id)}, on other data."
    # Work on another ID's points cannot be moved to this one's.
    movable = met or bool(lesson.goal and lesson.goal.locks_data)
    return {"met": met, "words": words, "canReopen": kept.met and movable and bool(kept.link)}


def _title(work: Workspace, lesson: "Lesson") -> str:
    names = [each.name for each in work.host.lessons()[0]]
    return f"{names.index(lesson.name) + 1}. {html(lesson.title, inline=True)}"
