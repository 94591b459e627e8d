"""The open lesson's claims and its goal, measured on the work as it stands."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple

from core import Dataset, InputError, Run, Settings
from core.learning.settings import AT_HAND
from core.phrases import listed
from core.validation import controls

from ..work import Workspace
from .progress import LessonProgress

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson


class Remark(NamedTuple):
    """It reads as `before`, then `value` in bold, then `after`."""

    kind: Literal["plain", "holds", "unmet", "met"]
    before: str
    value: str = ""
    after: str = ""


class Measured(NamedTuple):
    remarks: list[Remark]
    met: bool = False
    changed_locked: bool = False


def measure(lesson: "Lesson", work: Workspace) -> Measured:
    def train(data: Dataset, settings: Settings) -> Run:
        run, notice = work.host.outcome(data, settings)
        if run is None:
            raise InputError(notice)
        return run

    shown = (claim.read(work.project, train) for claim in lesson.claims if claim.text)
    remarks = [Remark("plain", f"{each.text}: ", each.value) for each in shown]
    if not (goal := lesson.goal):
        return Measured(remarks)
    progress = LessonProgress(work.records)
    verdict = goal.judge(progress.start(lesson), work.project, train)
    for check in verdict.readings:
        words = f"{'✓' if check.holds else '✗'} {check.text} (now "
        remarks.append(Remark("holds" if check.holds else "unmet", words, check.value, ")"))
    obstacle = ""
    if work.visit and work.visit.borrowed:
        obstacle = "Work from a link or a file does not count. Press Start again to do your own."
    elif lesson.seeded and not progress.student.id:
        obstacle = "Your data is made from your ID. Type it under All lessons."
    elif verdict.met and not progress.link(lesson, work.project):
        obstacle = "Too many points to hand in. Erase some."
    if obstacle:
        return Measured([*remarks, Remark("unmet", f"✗ {obstacle}")])
    if verdict.met:
        remarks.append(Remark("met", "Goal met"))
    elif verdict.changed:
        seeded = lesson.seeded and "data" in verdict.changed
        own = " (yours is made from your ID)" if seeded else ""
        remarks.append(Remark("unmet", f"✗ Locked, but changed: {_names(verdict.changed)}{own}"))
    else:
        earlier = "Met earlier. " if progress.is_met(lesson) else ""
        remarks.append(Remark("plain", f"{earlier}You may change: {_free(goal.unlocked)}"))
    return Measured(remarks, verdict.met, bool(verdict.changed))


def _free(unlocked: Collection[str]) -> str:
    """It names a control that is out of sight only together with the way to it."""
    in_sight = [name for name in unlocked if name in ("data", *AT_HAND)]
    if len(in_sight) == len(unlocked):
        return _names(in_sight) or "no setting"
    if in_sight:
        return f"{_names(in_sight)}, and what is open under More settings"
    return f"{_names(unlocked)}, under More settings"


def _names(fields: Iterable[str]) -> str:
    labels = {name: control.label for name, control in controls(Settings).items()}
    return listed([labels.get(name, "Data") for name in fields])
