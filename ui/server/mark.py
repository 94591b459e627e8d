"""`boundary-lab mark`."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from core import InputError
from core.lessons.enrolment import fill_roster
from core.lessons.files import on_disk
from core.lessons.gradebook import Gradebook
from core.lessons.hand_in import assignment_of
from core.lessons.lesson import load_lessons, read_lessons
from core.lessons.marking import mark
from core.lessons.roster import MAX_ROSTER_BYTES, Roster, read_roster
from core.phrases import listed, quoted


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="boundary-lab mark",
        description="Mark students' hand-ins, and write the gradebook to standard output as CSV.",
    )
    parser.add_argument("hand_ins", type=Path, metavar="HAND_INS", help="a folder or a zip")
    parser.add_argument(
        "--lessons",
        type=Path,
        metavar="FOLDER",
        help="the lessons that the site was built from; the built-in ones by default",
    )
    parser.add_argument(
        "--roster",
        type=Path,
        metavar="FILE",
        help="a gradebook from Canvas, Moodle or Blackboard, to write with a column of totals",
    )
    given = parser.parse_args(arguments)
    try:
        roster = _read_roster(given.roster) if given.roster else None
        lessons, faults = (read_lessons(given.lessons), []) if given.lessons else load_lessons()
        for fault in faults:
            _say(fault)
        book = mark(on_disk(given.hand_ins), lessons, _Progress())
        _report(book.reports)
        _say(book.summary)
        if hint := _hint(book, has_own_lessons=bool(given.lessons)):
            _say(hint)
        if not book.students:
            parser.exit(1)
        if roster:
            enrolment = fill_roster(roster, book)
            _report(enrolment.reports)
            _say(enrolment.summary)
            content = enrolment.file
        else:
            content = book.csv()
    except (InputError, OSError) as error:
        parser.exit(1, f"{error}\n")
    sys.stdout.buffer.write(content)


def _read_roster(path: Path) -> Roster:
    try:
        with path.open("rb") as file:
            return read_roster(file.read(MAX_ROSTER_BYTES + 1))
    except OSError as error:
        raise InputError(f"The roster {path} cannot be read: {error.strerror}.") from None


def _hint(book: Gradebook, has_own_lessons: bool) -> str:
    """For a teacher who may have given other lessons than the students had."""
    if not has_own_lessons:
        wrong = book.wrong_lessons()
        advice = "To mark your own, add --lessons FOLDER, as when you built the site."
        return f"{wrong} {advice}" if wrong else ""
    if book.perhaps_edited:
        names = listed([quoted(name) for name in book.perhaps_edited], "or")
        return f"If these are the lessons of {names}, edited since, give their folder that name."
    if book.assignment != (folder := assignment_of(book.lessons)):
        called = quoted(book.assignment) if book.assignment else "the built-in lessons"
        return f"The files were made for {called}, and marked with the lessons in {quoted(folder)}."
    return ""


def _report(reports: Mapping[str, Sequence[str]]) -> None:
    for heading, lines in reports.items():
        _say(heading)
        for line in lines:
            _say(f"    {line}")


def _say(words: str) -> None:
    """Students' text must not reach a terminal as its control codes."""
    print("".join(each if each.isprintable() else " " for each in words), file=sys.stderr)


class _Progress:
    """One line that counts up on a terminal, and a line for each tenth in a log."""

    def __init__(self) -> None:
        self.live, self.shown = sys.stderr.isatty(), 0

    def __call__(self, fraction: float) -> None:
        percent = int(100 * fraction + 1e-6)
        if percent >= self.shown + (1 if self.live else 10) or percent == 100 != self.shown:
            self.shown = percent
            end = "\r" if self.live and percent < 100 else "\n"
            print(f"Marking: {percent}%", end=end, file=sys.stderr, flush=True)
