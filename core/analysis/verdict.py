"""An evaluation in words. What would make its accuracy misleading is said first."""

from decimal import ROUND_HALF_UP, Decimal
from enum import Enum

import numpy as np

from ..learning.problem import Problem
from ..phrases import counted, listed, quoted
from . import metrics
from .evaluation import Evaluation
from .sought import RARE, sought_class, sought_threshold

_MOST_NAMED = 3
_WIDE = 0.15  # An interval that reaches so far below the accuracy is spoken of.


class Standing(Enum):
    """How a model compares with always answering the commonest class."""

    BETTER = "better"
    FINDS_THE_RARE = "finds the rare"  # No more accurate, but it finds what that answer cannot.
    UNCLEAR = "not clearly better"
    NO_BETTER = "no better"


def standing(result: Evaluation) -> Standing:
    """Every sentence that compares the two rests on this.

    Where a class is rare, accuracy favours the fixed answer, so the mean recall is asked too. Of K
    classes it is 1 / K for a fixed answer, and on average for any way of guessing.
    """
    is_ahead = result.accuracy > result.baseline
    is_sure = not result.held_out or result.accuracy == 1 or result.interval[0] > result.baseline
    if is_ahead and is_sure:
        return Standing.BETTER
    if _is_rare(result, _rarest(result)):
        guessing = 1 / np.count_nonzero(result.confusion.sum(axis=1))
        independent = (result.groups or result.total) / result.total
        if metrics.least_mean_recall(result.confusion, independent) > guessing:
            return Standing.FINDS_THE_RARE
        is_ahead |= bool(np.nanmean(result.recall) > guessing + 1e-9)
    return Standing.UNCLEAR if is_ahead else Standing.NO_BETTER


def verdict(result: Evaluation, subject: str = "The model") -> str:
    """A few whole sentences."""
    plain = f"{subject} {_gets(result)}. {_always(result)}. {too_few(result)}"
    return shortfall(result, subject) or plain.strip()


def shortfall(result: Evaluation, subject: str = "The model") -> str:
    """The verdict, if the model mostly misses a class or does not beat the baseline. Or nothing."""
    if len(present := np.flatnonzero(result.confusion.sum(axis=1))) < 2:
        only = quoted(result.class_names[present[0]])
        untested = f"Every {_kind(result)} point is {only}, so no other class is tested."
        return f"{untested} {subject} {_gets(result)}."
    stands, missed, rarest = standing(result), missed_classes(result), _rarest(result)
    if stands in (Standing.BETTER, Standing.FINDS_THE_RARE) and missed:
        finds, accuracy = _finds_little(result, missed), _both_percents(result)[0]
        return f"{subject} {finds}. It gets {accuracy} right. {_always(result)}."
    if stands is Standing.BETTER:
        return ""
    if stands is Standing.FINDS_THE_RARE:
        finds = _finds(result, rarest)
        return f"{subject} {finds}, and {_is(result)}. {_always(result)}, but finds none."
    doubt = f"{subject} is {_against_baseline(result)}"
    if missed:
        return f"{doubt}. It {_finds_little(result, missed)}."
    if stands is Standing.NO_BETTER:
        return f"{doubt} on the {_kind(result)} points."
    if result.accuracy > result.baseline:
        return (
            f"{doubt} on the {result.total:,} {_kind(result)} points. Luck could explain the gap."
        )
    return f"{doubt}. It {_finds(result, rarest)}, as guessing might."


def in_brief(result: Evaluation) -> str:
    """A few words to follow "it", if a high accuracy hides a failure. Or nothing."""
    if rare := [label for label in missed_classes(result) if _is_rare(result, label)]:
        return _finds_little(result, rare[:1])
    if standing(result) is Standing.NO_BETTER and result.baseline < 1:
        return f"is no better than always answering {_commonest(result)}"
    return ""


def at_threshold(result: Evaluation, threshold: float, sought: int) -> str:
    """For two classes. `threshold` is on the `sought` one, whose counts always come first."""
    amount = f"{threshold:g}".replace("-", "−")
    finds = f"At a threshold of {amount} it {_finds(result, sought)}"
    stands = standing(result)
    if stands in (Standing.UNCLEAR, Standing.NO_BETTER) and result.baseline < 1:
        return f"{finds}. It is {_against_baseline(result)}."
    trade = (
        ", but finds none"
        if stands is Standing.FINDS_THE_RARE and result.commonest != sought
        else ""
    )
    return f"{finds}, and {_is(result)}. {_always(result)}{trade}."


def at_chosen_threshold(result: Evaluation, problem: Problem) -> str:
    """Nothing, if the user has chosen none."""
    if problem.settings.threshold is None:
        return ""
    return at_threshold(result, sought_threshold(problem), sought_class(problem.data))


def too_few(result: Evaluation) -> str:
    """A sentence, if so few points were tested that the accuracy shows little."""
    low = result.interval[0]
    if not result.held_out or result.accuracy - low < _WIDE:
        return ""
    tested = "groups" if result.groups else "points"
    return f"So few {tested} show little: the true accuracy may be as low as {percent(low)}."


def missed_classes(result: Evaluation) -> list[int]:
    """Those of which less than half is found, with the worst first."""
    recall = result.recall
    return sorted(np.flatnonzero(recall < 0.5).tolist(), key=lambda label: recall[label])


def percent(share: float, decimals: int = 0) -> str:
    """A half rounds up, as in the player's figures, and only a perfect result reads 100%.

    >>> percent(0.925), percent(0.9525, 1), percent(0.95, 1), percent(0.999)
    ('93%', '95.3%', '95%', '99%')
    """
    last_digit = Decimal(10) ** -decimals
    rounded = Decimal(100 * float(share)).quantize(last_digit, ROUND_HALF_UP)
    return f"{rounded if share == 1 else min(rounded, 100 - last_digit)}%".replace(".0%", "%")


def _both_percents(result: Evaluation) -> tuple[str, str]:
    return percent(result.accuracy, 1), percent(result.baseline, 1)


def _kind(result: Evaluation) -> str:
    return "held-out" if result.held_out else "training"


def _gets(result: Evaluation) -> str:
    return f"gets {_both_percents(result)[0]} of the {result.total:,} {_kind(result)} points right"


def _is(result: Evaluation) -> str:
    return f"scores {_both_percents(result)[0]}"


def _commonest(result: Evaluation) -> str:
    return quoted(result.class_names[result.commonest])


def _always(result: Evaluation) -> str:
    return f"Always answering {_commonest(result)} scores {_both_percents(result)[1]}"


def _against_baseline(result: Evaluation) -> str:
    accuracy, baseline = _both_percents(result)
    scores = (
        f"also scores {baseline}"
        if accuracy == baseline
        else f"scores {baseline} to its {accuracy}"
    )
    return f"{standing(result).value} than always answering {_commonest(result)}, which {scores}"


def _is_rare(result: Evaluation, label: int) -> bool:
    counts = result.confusion.sum(axis=1)
    return bool(counts[label] <= RARE * counts.max())


def _rarest(result: Evaluation) -> int:
    counts = result.confusion.sum(axis=1)
    return int(np.where(counts > 0, counts, np.inf).argmin())


def _of_class(result: Evaluation, label: int) -> str:
    count, name = result.confusion[label].sum(), quoted(result.class_names[label])
    return f"of the {count:,} {_kind(result)} {name}"


def _finds(result: Evaluation, label: int) -> str:
    found = result.confusion[label, label]
    false_alarms = counted(result.confusion[:, label].sum() - found, "false alarm")
    return (
        f"finds {f'{found:,}' if found else 'none'} {_of_class(result, label)}, with {false_alarms}"
    )


def _finds_little(result: Evaluation, missed: list[int]) -> str:
    worst, *others = missed
    found = result.confusion[worst, worst]
    words = f"finds {f'only {found:,}' if found else 'none'} {_of_class(result, worst)}"
    if len(others) > _MOST_NAMED:
        return f"{words}, and under half of {len(others)} other classes"
    names = listed([quoted(result.class_names[label]) for label in others])
    return f"{words}, and under half of {names}" if others else words
