"""The numbers and sentences of Start here. web/views/explorations/start.js draws them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core import Run, train
from core.analysis.one_line import Line, examine, stepped
from core.analysis.pull import usual_pull
from core.analysis.suitability import Offer
from core.learning.problem import Problem
from core.lessons import start_here as course
from core.phrases import scientific
from core.project.options import View

from .halos import halo_sizes
from .packing import Json

_LARGEST_WEIGHT = 1000  # No hand goes so far, though a link could.


class Prompt(NamedTuple):
    """What to do next, or what has been found."""

    words: str
    done: bool = False


def unsuited(problem: Problem) -> Offer | None:
    if problem.shape in ((1, 3), (3, 3)) and problem.data == course.students(len(problem.code)):
        return None
    return Offer("This view is part of Start here, and needs its points.", "", {})


def _line(run: Run, view: View) -> Json:
    line = _by_hand(run, view)
    prompt = Prompt(
        f"Drag the line, or slide its weights, until {course.MOST_RIGHT} points are right."
    )
    if line.right.sum() >= course.MOST_RIGHT:
        prompt = Prompt("That is the best there is: no straight line gets all 8 right.", True)
    return _numbers(run, view, line, prompt)


def _score(run: Run, view: View) -> Json:
    line, point = _by_hand(run, view), _picked(run, view)
    if point is None:
        return _numbers(run, view, line, Prompt("Click or tap a point, to see its score."))
    data, score = run.data, line.scores[point]
    own = data.class_names[data.labels[point]]
    side, guess = ("above", data.class_names[0]) if score > 0 else ("below", data.class_names[1])
    verdict = "rightly." if line.right[point] else f"but it is a {own}."
    prompt = Prompt("Try others. The further from the line, the further the score is from 0.", True)
    return _numbers(run, view, line, prompt) | {
        "hours": data.points[point].tolist(),
        "score": float(score),
        "sentence": f"That is {side} 0, so the model guesses {guess}, {verdict}",
    }


def _loss(run: Run, view: View) -> Json:
    line, point = _by_hand(run, view), _picked(run, view)
    prompt = Prompt(f"Move the line until the mean loss is below {course.LOSS_TO_BEAT}.")
    if round(line.loss, 3) < course.LOSS_TO_BEAT:
        prompt = Prompt("You have just trained a model by hand. Next: how a machine does it.", True)
    working = None if point is None else _working(run, line, point)
    return _numbers(run, view, line, prompt) | {"losses": line.losses, "working": working}


def _working(run: Run, line: Line, point: int) -> Json:
    """From a point's score to its chance, and from there to its loss."""
    label, score = run.data.labels[point], line.scores[point]
    return {
        "own": run.data.class_names[label],
        "score": _signed(score),
        "power": _signed(score if label else -score),
        "chance": scientific(line.chances[point], 3),
        "loss": f"{line.losses[point]:.2f}",
    }


def _slope(run: Run, view: View) -> Json:
    problem, line = run.problem, _by_hand(run, view)
    after = stepped(problem, line, course.STEP_RATE)
    prompt = Prompt("Take a step, and watch the weights, the line and the loss.")
    return _numbers(run, view, line, prompt) | {
        "halos": halo_sizes(line.pulls, usual_pull(problem)),
        "gradient": line.gradient,
        "next": after.weights.tolist(),
        "stepped": Prompt(_about_a_step(line, after), True)._asdict(),
    }


def _about_a_step(before: Line, after: Line) -> str:
    fell = f"The loss fell from {before.loss:.3f} to {after.loss:.3f}"
    was, now = (np.count_nonzero(~line.right) for line in (before, after))
    if now > was:
        return f"{fell}, though ✕ rose from {was} to {now}: a step heeds only the loss."
    if now < was:
        return f"{fell}, and ✕ from {was} to {now}. Take another step."
    return f"{fell}. Step on, and see the gradients shrink."


def _rate(run: Run, _view: View) -> Json:
    rate, loss = run.settings.learning_rate, run.loss
    ends = f"from {loss[0]:.2f} to {loss[-1]:.2f}"
    prompts = {
        course.SMALL_RATE: Prompt(
            f"Too small: the loss only crept {ends}. Now try {course.LARGE_RATE:g}."
        ),
        course.LARGE_RATE: Prompt(
            f"Too large: each step overshoots, and the loss leaps as high as {loss.max():.1f}. "
            f"Now try {course.GOOD_RATE:g}."
        ),
    }
    good = Prompt(f"About right: the loss fell {ends}, and the machine found the line.", True)
    curves = (train(run.data, run.settings.replace(learning_rate=r)).loss for r in course.RATES)
    first = f"Run {run.steps} steps with a small rate, {course.SMALL_RATE:g}."
    return {
        "rates": course.RATES,
        "curves": list(curves),
        "trial": course.RATES.index(rate) if rate in course.RATES else 0,
        "prompt": Prompt(first)._asdict(),
        "ending": prompts.get(rate or 0, good)._asdict(),
    }


def _classes(run: Run, _view: View) -> Json:
    ending = Prompt("Three scores, learnt together. You are ready for the Playground.", True)
    return {
        "weights": np.array([run.coefficients(step) for step in range(run.steps + 1)]),
        "loss": run.loss,
        "prompt": Prompt("Four more students must resit the exam. Add them.")._asdict(),
        "ending": ending._asdict(),
    }


def _by_hand(run: Run, view: View) -> Line:
    hand = np.array(view.hand or ())
    fits = hand.shape == (1, 3) and np.abs(hand).max() <= _LARGEST_WEIGHT
    return examine(run.problem, hand[0] if fits else run.weights[0, 0])


def _picked(run: Run, view: View) -> int | None:
    return view.point if view.point is not None and view.point < len(run.data) else None


def _numbers(run: Run, view: View, line: Line, prompt: Prompt) -> Json:
    return {
        "hand": view.hand,
        "point": _picked(run, view),
        "weights": line.weights.tolist(),
        "right": line.right.tolist(),
        "loss": line.loss,
        "prompt": prompt._asdict(),
    }


def _signed(score: float) -> str:
    return f"{round(score, 2) + 0:g}".replace("-", "−")


# By the name of their exploration.
NUMBERS: dict[str, Callable[[Run, View], Json]] = {
    "start_line": _line,
    "start_score": _score,
    "start_loss": _loss,
    "start_slope": _slope,
    "start_rate": _rate,
    "start_classes": _classes,
}
