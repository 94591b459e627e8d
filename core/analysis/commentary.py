"""The model and its progress in one sentence, for someone who knows none of the terms."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from ..learning.problem import Problem
from ..learning.run import Run
from ..phrases import counted
from .evaluation import evaluate
from .split_notice import is_too_small
from .verdict import at_chosen_threshold, percent, shortfall

_FEW_HELD_OUT = 20  # With fewer, luck alone moves the validation accuracy by over ten points.


@dataclass(frozen=True)
class Commentary:
    """`sentences[i]` holds from step `starts[i]` until the next start."""

    starts: tuple[int, ...]
    sentences: tuple[str, ...]

    def at(self, step: int) -> str:
        return self.sentences[bisect_right(self.starts, step) - 1]


def commentary(run: Run) -> Commentary:
    """The sentence changes only a few times in a run, so that it can be read while playing."""
    guess = "the weights it was given" if run.settings.initial_weights else "a random guess"
    phases = {0: f"it starts from {guess}"}
    if run.steps:
        phases[1] = "each step nudges it to fit the points better"
        best = run.accuracy.max()
        # From here on, the accuracy stays near the best that it ever reaches.
        settled = 1 + int(np.flatnonzero(run.accuracy < best - 0.03).max(initial=0))
        if run.loss[-1] > run.loss[0] and not run.problem.loss.scale_free:
            phases[1] = "its steps are not improving the fit"
        elif 1 < settled < run.steps:
            phases[settled] = "the big moves are over, and it is fine-tuning"
    if has_one_class := np.count_nonzero(run.data.counts) < 2:
        phases = {0: "with one class there is nothing to tell apart, so add points of another"}
    model = _model(run.problem)
    sentences = {step: f"{model}; {now}." for step, now in phases.items()}
    if run.steps and not has_one_class:
        sentences[run.steps] = _closing(run, model)
    return Commentary(tuple(sentences), tuple(sentences.values()))


def _model(problem: Problem) -> str:
    shape = "straight" if problem.features.is_linear else "curved"
    if problem.has_one_boundary:
        method = "parts the two classes by one score"
    elif problem.tree is not None:
        method = "asks yes-or-no questions to reach a class"
    elif problem.strategy.votes:
        method = "lets contests between classes vote on each place"
    elif problem.strategy.binary:
        method = "pits each class against the rest and picks the surest"
    else:
        method = "gives each place to the class that scores highest"
    off = len(set(problem.settings.terms_off) & set(problem.features.all_terms))
    lacking = f" and {counted(off, 'term')} switched off" if off else ""
    if None not in problem.data.categories:  # Between categories, a border has no shape.
        return f"This model {method}" + (
            f", with {counted(off, 'term')} switched off" if off else ""
        )
    borders = f"a {shape} border" if problem.has_one_boundary else f"{shape} borders"
    return f"This model {method}, with {borders}{lacking}"


def subject_at_end(run: Run) -> str:
    return f"After {counted(run.steps, 'step')} the model"


def _closing(run: Run, model: str) -> str:
    result = evaluate(run)
    if words := at_chosen_threshold(result, run.problem) or shortfall(result, subject_at_end(run)):
        return words
    steps, training = counted(run.steps, "step"), percent(run.accuracy[-1])
    gets = f"{model}; after {steps} it gets {training} of its training points right"
    if is_too_small(run.problem):
        return f"{gets}. None is held out, since {result.total} points are too few to spare any."
    if not result.held_out:
        return f"{gets}, and none is held out to test it."
    if result.total < _FEW_HELD_OUT:
        return f"{gets}, and {result.right} of {result.total} held out, too few to judge it by."
    return f"{gets}, and {percent(result.accuracy)} of the hollow ones it never saw."
