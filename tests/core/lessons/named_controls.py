"""The controls that the built-in lessons and lectures name. They write each of them in bold."""

import re
from typing import NamedTuple

from core import Project
from core.lectures.lecture import ready_made
from core.lessons.lesson import LESSON_FOLDER, read_lessons
from core.project.links import from_link

BOLD = re.compile(r"\*\*(.+?)\*\*", re.DOTALL)


class Text(NamedTuple):
    where: str
    words: str
    project: Project

    @property
    def controls(self):
        return [" ".join(name.split()) for name in BOLD.findall(self.words)]


def lesson_texts():
    return [
        Text(each.name, f"{each.task}\n\n{each.explanation}", each.project())
        for each in read_lessons(LESSON_FOLDER)
    ]


def lecture_texts():
    return [
        Text(f"{name}, stop {number}", f"{stop.note}\n\n{stop.answer}", from_link(stop.link))
        for name, lecture in ready_made().items()
        for number, stop in enumerate(lecture.stops, start=1)
        if stop.link
    ]
