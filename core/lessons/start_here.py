"""Start here: six short chapters on eight points, and then the Playground.

Each chapter is a set-up with an exploration of its own, which player/scenes/start_here.py fills in.
A word is in **bold** where it is first explained.
"""

from dataclasses import dataclass
from functools import cache

from ..data.dataset import Dataset
from ..learning.settings import Settings
from ..project.options import View
from ..project.project import Project

NAME = "start-here"  # A link names a chapter as the lesson "start-here-3".

MOST_RIGHT = 7  # No line parts the classes. If one did, the loss would have no lowest point.
LOSS_TO_BEAT = 0.5
STEP_RATE = 0.1  # A step of this size lowers the loss from any line.
SMALL_RATE, LARGE_RATE, GOOD_RATE = RATES = 0.003, 3.0, 0.3

_PASS = [(2, 4), (4, 5), (5, 4), (5, 2)]
_FAIL = [(1, 1), (1, 3), (3, 1), (4, 3)]
_RESIT = [(4, 0), (5, 1), (6, 0), (6, 1)]
_AXES = "Reading (hours)", "Practice (hours)"
_FRAME = -0.7, 6.7, -0.7, 6.0


@dataclass(frozen=True)
class Chapter:
    number: int  # Counted from 1.
    title: str
    words: str
    project: Project
    trials: tuple[Project, ...] = ()  # The runs that its buttons play.

    @property
    def name(self) -> str:
        return f"{NAME}-{self.number}"

    @property
    def is_arrival(self) -> bool:
        """The last has the whole Playground, with no exploration."""
        return not self.project.view.explore

    def suits(self, project: Project) -> bool:
        """Whether its words are true of this work."""
        return self.is_arrival or any(
            (each.data, each.settings, each.view.explore)
            == (project.data, project.settings, project.view.explore)
            for each in (self.project, *self.trials)
        )


def is_chapter(lesson: str) -> bool:
    return lesson == NAME or (lesson.startswith(NAME) and bool(chapter_named(lesson)))


def chapter_named(lesson: str) -> Chapter | None:
    if not lesson.startswith(NAME):
        return None
    return next((each for each in chapters() if each.name == lesson), None)


def students(classes: int) -> Dataset:
    groups = [_PASS, _FAIL, _RESIT][:classes]
    points = [point for group in groups for point in group]
    labels = [label for label, group in enumerate(groups) for _ in group]
    names, styles = ["Pass", "Fail", "Resit"][:classes], [1, 0, 2][:classes]
    return Dataset(points, labels, names, _AXES, styles)


@cache
def chapters() -> tuple[Chapter, ...]:
    def on(data: Dataset, explore: str, settings: Settings, step: int | None = None) -> Project:
        return Project(data, settings, step, recipe=None, frame=_FRAME, view=View(explore=explore))

    def line(
        explore: str, weights: tuple[float, ...], rate: float = STEP_RATE, steps: int = 1
    ) -> Project:
        settings = Settings(
            strategy="all_pairs",
            standardize=False,
            initial_weights=(weights,),
            learning_rate=rate,
            steps=steps,
        )
        return on(students(2), explore, settings)

    askew = -5.0, 1.2, 1.6  # From here the first steps each leave as few mistakes, or fewer.
    rates = tuple(line("start_rate", askew, rate, steps=30) for rate in RATES)
    three = on(students(3), "start_classes", Settings(optimizer="automatic", steps=100))
    return (
        Chapter(
            1,
            "Three numbers make a line",
            "Each point is a student: their hours of work, and their **class**, Pass or Fail. A "
            "**model** guesses the class from the side of a line. Three numbers, its **weights**, "
            "place the line: two tilt it, and the **bias** shifts it.",
            line("start_line", (-3.0, 0.8, 1.2)),
        ),
        Chapter(
            2,
            "Each point gets a score",
            "The model multiplies a student's hours by the weights, and adds the bias. That sum is "
            "the **score**. Above 0 it guesses Pass, and below 0 Fail. The line is where the score "
            "is exactly 0.",
            line("start_score", (-15.0, 2.0, 3.0)),
        ),
        Chapter(
            3,
            "How wrong is the line?",
            "A score becomes a **chance** of the point's own class: 0.5 on the line, and near 1 "
            "deep in its colour. The lower the chance, the higher its **loss**.",
            line("start_loss", (-3.0, 1.0, 1.0)),
        ),
        Chapter(
            4,
            "Which way is down?",
            "Each point **pulls** on the line: the larger its halo, the harder. The pulls give "
            "each weight a **gradient**: how fast the loss rises as that weight rises. A **step** "
            "moves each weight the other way, downhill.",
            line("start_slope", askew),
        ),
        Chapter(
            5,
            "Let it run",
            "A model learns by taking step after step, which is called **gradient descent**. Each "
            "step moves a weight by its gradient times a number that you choose, the **learning "
            f"rate**. Just now it was {STEP_RATE}.",
            rates[0].replace(step=0),
            rates,
        ),
        Chapter(
            6,
            "A third class",
            "With more classes, each one gets three weights, and so a score of its own. The "
            "highest score wins. The rest is as before: a loss, gradients, and steps downhill.",
            line("start_classes", askew, GOOD_RATE, steps=30),
            (three,),
        ),
        Chapter(
            7,
            "This is the Playground",
            "Change any of the bar's five controls, and the model learns again. Each has a note "
            "that says what it does.",
            three.with_options("view", explore=""),
        ),
    )
