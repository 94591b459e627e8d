"""Hand-ins from before they carried data, read from the words and links of the page itself.

They have no ID and no date, list only the lessons that were begun, and name those by their titles.
"""

import base64
import re
from collections.abc import Sequence
from html import unescape

from pydantic import ValidationError

from ..errors import InputError
from ..project.file import load_project
from ..project.links import to_link
from .hand_in import MAX_LESSONS, Entry, HandIn, damaged
from .lesson import Lesson

HEADING = "<h1>Boundary Lab answers"
_PROJECT_FILE = "data:application/json;base64,"


def read_page(page: str, lessons: Sequence[Lesson]) -> HandIn:
    sections = page.split("<section>")[1:]
    if "</html>" not in page or len(sections) > MAX_LESSONS:
        raise InputError("It is damaged: the page is cut short, or has been changed.")
    name = unescape(_between(page, HEADING, "</h1>").removeprefix(": "))
    try:
        return HandIn(version=0, name=name, lessons=tuple(_entry(s, lessons) for s in sections))
    except ValidationError as error:
        raise damaged(error) from None


def _entry(section: str, lessons: Sequence[Lesson]) -> Entry:
    title = _text(_between(section, "<h2>", "</h2>").partition(". ")[2])
    question = _text(_between(section, "</h2><p>", "</p>"))
    titled = [each for each in lessons if _plain(each.title) == title]
    same = [each for each in titled if _plain(each.question) == question]
    if not (lesson := next(iter(same or titled), None)):
        return Entry(name=title[:255])
    answer = _text(_between(section, "<blockquote", "</blockquote>").partition(">")[2])
    return Entry(
        name=lesson.name,
        key=lesson.key if same else "",
        answer=next((choice for choice in lesson.choices if _plain(choice) == answer), answer),
        work=_link(unescape(_between(section.partition("<a ")[2], 'href="', '"'))),
        met="<b>✓ Goal met" in section,
    )


def _link(address: str) -> str:
    """Without its host, which plays no part and is never visited."""
    if not address.startswith(_PROJECT_FILE):
        return address and f"?{address.partition('?')[2]}"
    try:
        return to_link(load_project(base64.b64decode(address.removeprefix(_PROJECT_FILE))))
    except ValueError:
        raise InputError("It is damaged: the project file inside it cannot be read.") from None


def _between(text: str, start: str, end: str) -> str:
    return text.partition(start)[2].partition(end)[0]


def _text(html: str) -> str:
    return unescape(re.sub("</?b>", "", html))


def _plain(markdown: str) -> str:
    return re.sub(r"\*\*(.+?)\*\*", r"\1", " ".join(markdown.split()))
