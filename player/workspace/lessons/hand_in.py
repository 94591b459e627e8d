"""The one page that a student hands in: their answers, the goals met, and links to their work."""

import base64
import re
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from core import InputError, dump_project
from core.limits import MAX_LINK_LENGTH
from core.project.links import from_link

from .progress import LessonProgress

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson

_STYLE = """
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif;
  overflow-wrap: anywhere; }
section { border-top: 1px solid #8886; break-inside: avoid; }
h2 { margin-bottom: 0; font-size: 1.15rem; }
p, ul, blockquote { margin: 0.5rem 0; }
blockquote { padding: 0.2rem 0.8rem; border-left: 4px solid #5468de; white-space: pre-wrap; }
"""


def answers_page(
    lessons: Sequence["Lesson"], progress: LessonProgress, site: str, paths: bool = True
) -> bytes:
    """An HTML file with no scripts.

    `site` is the host's address, up to its last slash, and `paths` whether its pages are paths.
    """
    begun = [(i, lesson) for i, lesson in enumerate(lessons, 1) if progress.is_begun(lesson)]
    title = escape(": ".join(filter(None, ["Boundary Lab answers", progress.student])))
    sections = "\n".join(_section(i, lesson, progress, site, paths) for i, lesson in begun)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<style>{_STYLE}</style>
<h1>{title}</h1>
<p>{summary(lessons, progress)}</p>
{sections}
</html>
""".encode(errors="replace")


def summary(lessons: Sequence["Lesson"], progress: LessonProgress) -> str:
    parts = [f"{sum(map(progress.is_done, lessons))} of {len(lessons)} done."]
    if marks := [right for right in map(progress.was_right, lessons) if right is not None]:
        parts.append(f"Predictions right: {sum(marks)} of {len(marks)}.")
    if goals := [progress.work(lesson).met for lesson in lessons if lesson.goal]:
        parts.append(f"Goals met: {sum(goals)} of {len(goals)}.")
    return " ".join(parts)


def _section(
    number: int, lesson: "Lesson", progress: LessonProgress, site: str, paths: bool
) -> str:
    answer, work = progress.answer(lesson), progress.work(lesson)
    parts = [f"<h2>{number}. {_prose(lesson.title)}</h2>", f"<p>{_prose(lesson.question)}</p>"]
    if not answer.text:
        parts.append("<p><b>Not answered.</b></p>")
    elif not lesson.choices:
        parts.append(f'<blockquote dir="auto">{escape(answer.text)}</blockquote>')
    else:
        verdict = {
            True: "<b>✓ Right.</b>",
            False: f"<b>✗ Not right.</b> The answer: {_prose(lesson.right_choice or '')}",
            None: "Not yet checked against the explanation.",
        }[progress.was_right(lesson)]
        parts.append(f"<blockquote>{_prose(answer.text)}</blockquote><p>{verdict}</p>")
    if lesson.goal:
        checks = "".join(f"<li>{escape(check.text)}</li>" for check in lesson.goal.checks)
        parts.append(f"<p><b>{'✓ Goal met' if work.met else '✗ Goal not met'}:</b></p>")
        parts.append(f"<ul>{checks}</ul>")
    if work.link or work.met:
        parts.append(f"<p>{_way_to(work.link, site, paths)}</p>")
    return f"<section>{''.join(parts)}</section>"


def _way_to(link: str, site: str, paths: bool) -> str:
    """Work that is too long for an address goes inside the page, as a project file."""
    if not link:
        return "The work had too many points to keep here. Ask for its project file."
    page, _, query = link.removeprefix("playground").partition("?")
    address = f"{site}{page}?{query}" if paths or not page else f"{site}?page={page}&{query}"
    if len(address) <= MAX_LINK_LENGTH:
        return f'<a href="{escape(address)}">Open the work</a>'
    try:
        content = base64.b64encode(dump_project(from_link(link))).decode()
    except InputError:
        return "The work was damaged in the browser's storage."
    return (
        '<a download="boundary_lab_project.json" '
        f'href="data:application/json;base64,{content}">Save the work as a project file</a>, '
        "and open it under Share."
    )


def _prose(markdown: str) -> str:
    """A teacher's words. Bold is set; TeX and other marks stay as they were typed."""
    return re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(" ".join(markdown.split())))
