"""The data inside the page that a student hands in. See docs/lessons.md."""

import json
import re
from collections.abc import Sequence
from html import escape, unescape
from typing import TYPE_CHECKING

import pydantic
from pydantic import AwareDatetime, BaseModel, ConfigDict, ValidationError

from ..errors import InputError
from ..project.links import points_fit

if TYPE_CHECKING:
    from .lesson import Lesson

VERSION = 1
MAX_ANSWER, MAX_NAME = 2000, 100
MAX_LINK = 100_000  # A browser's storage has a few megabytes for all of them.
MAX_POINTS_BYTES = 2_000_000  # Of the points in one link, once unpacked.
MAX_LESSONS = 500
_LONGEST_QUESTION = 20_000

# The first stands in the page's head, so that a page that has lost its data is known for one.
SIGNATURE = '<meta name="generator" content="Boundary Lab hand-in">'
_OPENS, _CLOSES = '<pre id="boundary-lab-hand-in">', "</pre>"


class _Plain(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Entry(_Plain):
    """What a student did in one lesson."""

    name: str = pydantic.Field(max_length=255)
    key: str = pydantic.Field(default="", max_length=64)  # `Lesson.key`
    answer: str = pydantic.Field(default="", max_length=MAX_ANSWER)
    work: str = ""  # See `attempts.work_link`. Marking refuses one that is too long.
    met: bool = False  # Only a claim.


class HandIn(_Plain):
    version: int = VERSION  # 0 stands for a page that carried no data.
    assignment: str = pydantic.Field(default="", max_length=255)
    name: str = pydantic.Field(default="", max_length=MAX_NAME)
    id: str = pydantic.Field(default="", max_length=MAX_NAME)
    date: AwareDatetime | None = None
    lessons: tuple[Entry, ...] = pydantic.Field(max_length=MAX_LESSONS)

    def as_html(self) -> str:
        """Text, not a script, which a course platform might strip or refuse."""
        return _OPENS + escape(self.model_dump_json(indent=1), quote=False) + _CLOSES


def assignment_of(lessons: Sequence["Lesson"]) -> str:
    """The name of the teacher's folder, if any of them came from one."""
    return next((lesson.assignment for lesson in lessons if lesson.assignment), "")


def read_data(page: str) -> HandIn:
    """What `HandIn.as_html` put in a page, or `InputError`."""
    text, closed, _ = page.partition(_OPENS)[2].partition(_CLOSES)
    try:
        version = json.loads(text := unescape(text))["version"] if closed else None
    except (ValueError, LookupError, TypeError, RecursionError):
        version = None
    if version is None:
        raise InputError("It is damaged: its data is missing, cut short or unreadable.")
    if version != VERSION:
        raise InputError(
            f"It has format version {version!r:.20}, and this release reads version {VERSION}."
        )
    try:
        return HandIn.model_validate_json(text)
    except ValidationError as error:
        raise damaged(error) from None


def first_question(page: str) -> str:
    """The first lesson's question as the student saw it, which the data holds only as a digest."""
    shown = page.partition("</h2><p>")[2].partition("</p>")[0][:_LONGEST_QUESTION]
    return unescape(re.sub("</?b>", "**", shown))


def check_work_size(link: str) -> None:
    """Raise `InputError` for work that is too large to hand in, before any of it is opened."""
    if len(link) > MAX_LINK:
        raise InputError(f"It is over the limit of {MAX_LINK:,} characters.")
    if not points_fit([link], MAX_POINTS_BYTES):
        raise InputError(
            f"Its points are over the limit of {MAX_POINTS_BYTES / 1e6:g} MB, once unpacked."
        )


def damaged(error: ValidationError) -> InputError:
    first = error.errors()[0]
    return InputError(f"It is damaged: {' '.join(map(str, first['loc']))}: {first['msg']}.")
