"""Lessons as an assignment: what students may see of them, and whether they can be done."""

from collections.abc import Iterator
from math import inf

from ..errors import InputError
from ..phrases import listed
from .claims import remembering
from .lesson import Lesson

SAMPLE_IDS = tuple(f"s{number:04}" for number in range(1, 51))


def without_answers(lesson: Lesson) -> Lesson:
    """Claims hold answers too. Those that are measured on the page stay, without their bounds."""
    unbounded = {"at_least": 0.0, "at_most": inf}
    return lesson.model_copy(
        update={
            "homework": True,
            "answer": None,
            "explanation": "",
            "claims": tuple(c.model_copy(update=unbounded) for c in lesson.claims if c.text),
            "goal": lesson.goal and lesson.goal.model_copy(update={"solution": ""}),
        }
    )


def check_goal(lesson: Lesson) -> Iterator[str]:
    """What a teacher should know of a goal. `InputError` if its solution does not meet it."""
    if not (goal := lesson.goal):
        return
    if "initial_weights" in goal.unlocked:
        yield "It unlocks initial_weights, so weights made by hand can stand in for training."
    if not goal.solution:
        if lesson.seeded:
            raise InputError("Its data is seeded, so give its goal a solution to be checked.")
        yield "Its goal has no solution, so nothing shows that it can be met."
        return
    ids = SAMPLE_IDS if lesson.seeded else ("",)
    failed, free = [], 0
    for student_id in ids:
        start, trainer = lesson.project(student_id), remembering()
        free += goal.judge(start, start, trainer).met
        if not (verdict := goal.judge(start, lesson.solution(student_id), trainer)).met:
            failed.append((student_id, verdict))
    whose = f" for {{}} of {len(ids)} sample IDs" if lesson.seeded else ""
    if failed:
        student_id, verdict = failed[0]
        fault = verdict.shortfall
        if verdict.changed:
            fault = f"it changes what is locked ({listed(verdict.changed)})"
        raise InputError(
            f"Its solution does not meet its goal{whose.format(len(failed))}: "
            f"{f'for {student_id}, ' if student_id else ''}{fault}. "
            "Loosen the goal, or improve the solution."
        )
    if free:
        yield f"Its goal is met before the student changes anything{whose.format(free)}."
    elif lesson.seeded:
        yield f"Its solution meets its goal for all {len(ids)} sample IDs."
