"""The words around an open chapter of Start here. web/shell/start-here.js draws them."""

from core.lessons.start_here import chapter_named, chapters

from ...pictures import thumbnail
from ...scenes.packing import Json
from ..lessons import course
from ..work import Workspace

# What each control of the bar means to someone who has come this far.
_BAR = {
    "Data": "The points to learn from. Pick an example, or open a table.",
    "Strategy": "How the classes share the work. Here each has its own score.",
    "Loss": "The rule that you used is named Softmax, or Logistic for two classes.",
    "Degree": "At 1 the lines are straight. Above that they can bend.",
    "Learning rate": "The size of a step. Automatic picks a safe one.",
}


def bar(work: Workspace) -> Json | None:
    chapter = chapter_named(work.document.project.lesson)
    if not chapter or work.page != "playground":
        return None
    lessons = course.on_offer(work.host) if chapter.is_arrival else []
    return {
        "number": chapter.number,
        "count": len(chapters()) - 1,
        "title": chapter.title,
        "words": chapter.words,
        "glossary": list(_BAR.items()) if chapter.is_arrival else None,
        "lesson": lessons[0].name if lessons else None,
    }


def card(work: Workspace) -> Json:
    """For the Lessons page."""
    started = course.progress_in(work).started
    return {
        "picture": thumbnail(chapters()[0].project.data),
        "done": started.finished,
        "begun": started.chapter > 0,
    }
