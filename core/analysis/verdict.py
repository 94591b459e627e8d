"""An evaluation in words. What would make its accuracy misleading is said first."""

from decimal import ROUND_HALF_UP, Decimal

import numpy as np

from ..phrases import counted, listed, quoted
from .evaluation import Evaluation

RARE = 2 / 3  # A class is rare with at most this share of the commonest one's points.
_MOST_NAMED = 3
_FINDS_EACH = 0.65  # A recall of this much in every class is worth a loss of accuracy.


def verdict(result: Evaluation, subject: str = "The model") -> str:
    """One or two whole sentences."""
    return shortfall(result, subject) or f"{subject} {_gets(result)}. {_always(result)}."


def shortfall(result: Evaluation, subject: str = "The model") -> str:
    """The verdict, if the model mostly misses a class or does not beat the baseline. Or nothing."""
    if len(present := np.flatnonzero(result.confusion.sum(axis=1))) < 2:
        only = quoted(result.class_names[present[0]])
        untested = f"Every {_kind(result)} point is {only}, so no other class is tested."
        return f"{untested} {subject} {_gets(result)}."
    accuracy, baseline = _both_percents(result)
    commonest, missed = quoted(result.class_names[result.commonest]), missed_classes(result)
    if result.accuracy > result.baseline:
        if missed:
            finds = _finds_little(result, missed)
            return f"{subject} {finds}. It gets {accuracy} right. {_always(result)}."
        if result.held_out and result.accuracy < 1 and result.interval[0] <= result.baseline:
            return (
                f"{subject} is not clearly better than always answering {commonest}, which scores "
                f"{baseline}. It {_gets(result)}, and luck could explain the gap."
            )
        return ""
    if np.nanmin(result.recall) >= _FINDS_EACH:
        finds = _finds(result, _rarest(result))
        return f"{_always(result)}, but finds no other class. {subject} {finds}, and {_is(result)}."
    scores = (
        f"also scores {baseline}"
        if accuracy == baseline
        else f"scores {baseline} to its {accuracy}"
    )
    no_better = f"{subject} is no better than always answering {commonest}, which {scores}"
    if missed:
        return f"{no_better}. It {_finds_little(result, missed)}."
    return f"{no_better} on the {_kind(result)} points."


def at_threshold(result: Evaluation, threshold: float) -> str:
    """For two classes, and a threshold that the user has chosen."""
    first, second = result.confusion.sum(axis=1)
    # The threshold is on the second class, but it is a rare class that people look for.
    finds = _finds(result, 0 if not second or 0 < first <= RARE * second else 1)
    amount = f"{threshold:g}".replace("-", "−")
    return f"At a threshold of {amount} it {finds}, and {_is(result)}. {_always(result)}."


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


def _always(result: Evaluation) -> str:
    commonest = quoted(result.class_names[result.commonest])
    return f"Always answering {commonest} scores {_both_percents(result)[1]}"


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
