"""What to tell the user about a split that is not simply a share of the rows."""

import numpy as np

from ..arrays import Ints
from ..data.splits import BY_ROW, FEWEST_TO_SPLIT
from ..learning.problem import Problem
from ..phrases import counted, quoted


def is_too_small(problem: Problem) -> bool:
    """Whether points were to be held out, and there are too few to spare any."""
    settings = problem.settings
    is_asked = bool(settings.validation_fraction) and settings.split != BY_ROW
    return is_asked and len(problem.data) < FEWEST_TO_SPLIT


def split_notice(problem: Problem) -> str:
    """A sentence or two, or "" if there is nothing to say."""
    data, settings, groups = problem.data, problem.settings, problem.data.together
    if not settings.validation_fraction:
        return ""
    if settings.split == BY_ROW:
        return "" if groups is None else _about_parted_groups(problem, groups)
    if is_too_small(problem):
        return (
            f"With fewer than {FEWEST_TO_SPLIT} points, none can be spared for validation: "
            "the model learns from them all."
        )
    if groups is None:
        return ""
    total, held = int(groups.max()) + 1, len(np.unique(groups[problem.held_out]))
    if data.group_name:
        rule, noun = f"Rows with the same {quoted(data.group_name)}", "group"
    else:
        rule, noun = "Some rows are copies of others. Copies", "different row"
    if held:
        outcome = f"{held:,} of the {counted(total, noun)} {'is' if held == 1 else 'are'} held out"
    else:
        outcome = f"of only {counted(total, noun)}, none can be held out"
    return f"{rule} stay on one side of the split: {outcome}."


def _about_parted_groups(problem: Problem, groups: Ints) -> str:
    parted = int(np.isin(groups[problem.validation_rows], groups[problem.training_rows]).sum())
    if not parted:
        return ""
    name = problem.data.group_name
    relation = f"a training row with the same {quoted(name)}" if name else "a copy in training"
    return (
        f"{counted(parted, 'held-out row')} {'has' if parted == 1 else 'have'} {relation}, which "
        "flatters the score. Under More settings, set Hold out to “whole groups”."
    )
