"""The one page that a student hands in: their answers, the goals met, and links to their work."""

import base64
import re
from collections.abc import Sequence
from datetime import datetime
from html import escape
from typing import TYPE_CHECKING

from core import InputError, dump_project
from core.lessons.attempts import open_work
from core.lessons.hand_in import MAX_LINK, SIGNATURE, Entry, HandIn, assignment_of
from core.limits import MAX_LINK_LENGTH
from core.phrases import counted, listed, numbered, quoted
from core.project.links import shared_link

from .progress import LessonProgress, Work

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson

_STYLE = """
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif;
  overflow-wrap: anywhere; }
section { border-top: 1px solid #8886; break-inside: avoid; }
h2 { margin-bottom: 0; font-size: 1.15rem; }
p, ul, blockquote { margin: 0.5rem 0; }
blockquote { padding: 0.2rem 0.8rem; border-left: 4px solid #5468de; white-space: pre-wrap; }
pre { white-space: pre-wrap; }
"""


def answers_page(lessons: Sequence["Lesson"], progress: LessonProgress, site: str) -> bytes:
    """An HTML file with no scripts. Its links start with `site`, the host's home address."""
    student, now = progress.student, datetime.now().astimezone().replace(microsecond=0)
    data = HandIn(
        assignment=assignment_of(lessons),
        name=student.name,
        id=student.id,
        date=now,
        lessons=tuple(_entry(lesson, progress) for lesson in lessons),
    )
    title = escape(": ".join(filter(None, ["Boundary Lab answers", student.name])))
    facts = {
        "Assignment": data.assignment or "The built-in lessons",
        "Student ID": student.id or "Not given",
        "Date": f"{now:%Y-%m-%d %H:%M} (UTC{now:%z})",
    }
    heading = "<br>".join(f"{name}: <bdi>{escape(value)}</bdi>" for name, value in facts.items())
    sections = "\n".join(_section(i, lesson, progress, site) for i, lesson in enumerate(lessons, 1))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
{SIGNATURE}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<style>{_STYLE}</style>
<h1>{title}</h1>
<p>{heading}</p>
<p>{summary(lessons, progress)} {escape(id_warning(lessons, progress))}</p>
{sections}
<details><summary>The same as data, which is what gets marked</summary>{data.as_html()}</details>
</html>
""".encode(errors="replace")


def file_name(lessons: Sequence["Lesson"], progress: LessonProgress) -> str:
    """Each part is cut short, so that the whole fits any file system."""
    parts = assignment_of(lessons) or "answers", progress.student.name, progress.student.id
    words = (re.sub(r"\W+", "-", part).encode()[:64].decode(errors="ignore") for part in parts)
    return "_".join(filter(None, (word.strip("-") for word in words))) + ".html"


def id_warning(lessons: Sequence["Lesson"], progress: LessonProgress) -> str:
    lost = [each for each in lessons if progress.work(each).met and not progress.is_met(each)]
    if not lost:
        return ""
    used = listed(sorted({quoted(progress.other_id(each)) for each in lost}))
    return (
        f"You met {counted(len(lost), 'goal')} with the ID {used}, and the data is made from the "
        "ID. That work counts only if you type that ID again, or meet the goal with this one."
    )


def next_step(lessons: Sequence["Lesson"], progress: LessonProgress) -> str:
    """For a student who has just downloaded their homework."""
    lacking = {
        "No answer yet": [not progress.answer(each).text for each in lessons],
        "Goal not met": [bool(each.goal) and not progress.is_met(each) for each in lessons],
    }
    parts = ["To hand in, upload the downloaded file where your teacher asked."]
    for words, flags in lacking.items():
        if numbers := [number for number, lacks in enumerate(flags, 1) if lacks]:
            parts.append(f"{words}: {numbered('lesson', numbers)}.")
    return " ".join(parts)


def summary(lessons: Sequence["Lesson"], progress: LessonProgress) -> str:
    parts = [f"{sum(map(progress.is_done, lessons))} of {len(lessons)} done."]
    if marks := [right for right in map(progress.was_right, lessons) if right is not None]:
        parts.append(f"Predictions right: {sum(marks)} of {len(marks)}.")
    if goals := [progress.is_met(lesson) for lesson in lessons if lesson.goal]:
        parts.append(f"Goals met: {sum(goals)} of {len(goals)}.")
    return " ".join(parts)


def _entry(lesson: "Lesson", progress: LessonProgress) -> Entry:
    return Entry(
        name=lesson.name,
        key=lesson.key,
        answer=progress.answer(lesson).text,
        work=progress.work(lesson).link,
        met=progress.is_met(lesson),
    )


def _section(number: int, lesson: "Lesson", progress: LessonProgress, site: str) -> str:
    answer, work = progress.answer(lesson), progress.work(lesson)
    parts = [f"<h2>{number}. {_prose(lesson.title)}</h2>", f"<p>{_prose(lesson.question)}</p>"]
    if not answer.text:
        parts.append("<p><b>Not answered.</b></p>")
    elif not lesson.choices:
        parts.append(f'<blockquote dir="auto">{escape(answer.text)}</blockquote>')
    elif lesson.homework:
        parts.append(f"<blockquote>{_prose(answer.text)}</blockquote>")
    else:
        verdict = {
            True: "<b>✓ Right.</b>",
            False: f"<b>✗ Not right.</b> The answer: {_prose(lesson.right_choice or '')}",
            None: "Not yet checked against the explanation.",
        }[progress.was_right(lesson)]
        parts.append(f"<blockquote>{_prose(answer.text)}</blockquote><p>{verdict}</p>")
    if lesson.goal:
        checks = "".join(f"<li>{escape(check.text)}</li>" for check in lesson.goal.checks)
        outcome = "✓ Goal met" if progress.is_met(lesson) else "✗ Goal not met"
        parts.append(f"<p><b>{outcome}:</b></p><ul>{checks}</ul>")
    if work.link or work.met:
        parts.append(f"<p>{_way_to(lesson, work, site)}</p>")
    return f"<section>{''.join(parts)}</section>"


def _way_to(lesson: "Lesson", work: Work, site: str) -> str:
    """Work that is too long for an address goes inside the page, as a project file."""
    if not work.link:
        return "The work had too many points to keep here. Ask for its project file."
    try:
        project = open_work(work.link, lesson.project(work.id).data)
    except InputError:
        return "The work was damaged in the browser's storage."
    link = site + shared_link(project)
    if len(link) <= MAX_LINK_LENGTH:
        return f'<a href="{escape(link)}">Open the work</a>'
    if len(link) > MAX_LINK:
        return "The lesson's table is too large to repeat here. The settings are in the data below."
    content = base64.b64encode(dump_project(project)).decode()
    return (
        '<a download="boundary_lab_project.json" '
        f'href="data:application/json;base64,{content}">Save the work as a project file</a>, '
        "and open it under Share."
    )


def _prose(markdown: str) -> str:
    """A teacher's words. Bold is set; TeX and other marks stay as they were typed."""
    return re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(" ".join(markdown.split())))
