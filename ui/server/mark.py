"""`boundary-lab mark`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from core import InputError
from core.lessons.files import on_disk
from core.lessons.lesson import load_lessons, read_lessons
from core.lessons.marking import mark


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
    given = parser.parse_args(arguments)
    try:
        lessons, faults = (read_lessons(given.lessons), []) if given.lessons else load_lessons()
        for fault in faults:
            _say(fault)
        book = mark(on_disk(given.hand_ins), lessons, _Progress())
    except (InputError, OSError) as error:
        parser.exit(1, f"{error}\n")
    for about, notes in book.reports.items():
        _say(about)
        for note in notes:
            _say(f"    {note}")
    _say(book.summary)
    if not given.lessons and (hint := book.wrong_lessons()):
        _say(f"{hint} To mark your own, add --lessons FOLDER, as when you built the site.")
    if not book.students:
        parser.exit(1)
    sys.stdout.buffer.write(book.csv())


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
