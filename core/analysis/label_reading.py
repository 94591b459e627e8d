"""Which of a dataset's classes each of a fitted classifier's labels stands for.

The reading follows from the names alone. How well it fits the points never chooses it, since that
would flatter the classifier; the points can only cast doubt on it.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..arrays import Ints
from ..data.dataset import Dataset
from ..data.labelling import class_name
from ..errors import InputError
from ..phrases import listed, quoted


def guessed_names(labels: list[str], data: Dataset) -> list[str]:
    """The labels are the classes' names, or else their indices as in `data.labels`.

    Where both could be, the reading that gives the data's own classes comes first.
    """
    readings = [labels] if set(labels) & set(data.class_names) else []
    if by_index := _by_index(labels, list(data.class_names)):
        readings.append(by_index)
    if not readings:
        raise InputError(
            f"The classifier's classes are {_quoted(labels)}, but the data's are "
            f"{_quoted(data.class_names)}. Say which each stands for with classes=[...], or fit "
            "it to data.labels."
        )
    filled = {name for name, count in zip(data.class_names, data.counts, strict=True) if count}
    return max(
        readings, key=lambda names: (set(names) == filled, set(names) <= {*data.class_names})
    )


def given_names(labels: list[str], classes: Any, data: Dataset) -> list[str]:
    """`classes[k]` names the label k. Labels that are not such codes take the names in order."""
    if isinstance(classes, Mapping):
        by_label = {class_name(label): class_name(name) for label, name in classes.items()}
        names = [by_label.get(label, "") for label in labels]
    elif isinstance(classes, Iterable) and not isinstance(classes, str | bytes | set | frozenset):
        names = [class_name(name) for name in classes]
        names = _by_index(labels, names) or names
    else:
        raise InputError("classes= takes a list of names in order, such as encoder.classes_.")
    if not len(labels) == len(names) == len(set(names) - {""}):
        raise InputError(
            f"classes= must give each of the classifier's labels, {listed(labels)}, its own name."
        )
    if not set(names) & set(data.class_names):
        raise InputError(
            f"classes= names {_quoted(names)}, but the data's classes are "
            f"{_quoted(data.class_names)}. Use the same names for both."
        )
    return names


def is_certain(labels: list[str], names: list[str], data: Dataset) -> bool:
    """Whether the labels are the classes' names, and reading them as indices changes nothing."""
    return labels == names and _by_index(labels, list(data.class_names)) in (None, names)


def in_words(labels: list[str], names: list[str]) -> str:
    return f"The labels {listed(labels)} are read as {_quoted(names)}."


def doubt(labels: list[str], names: list[str], predicted: Ints, data: Dataset) -> str:
    """A warning if the labels may be codes in another order, and the points suggest that they are.

    `predicted` holds each point's position in `labels`, and `data` has all of the names.
    """
    if not all(label.isdecimal() for label in labels):
        return ""
    counts = np.zeros((len(labels), data.n_classes), dtype=int)
    np.add.at(counts, (predicted, data.labels), 1)
    used = np.array([data.class_names.index(name) for name in names])
    best, rows = _best_matching(counts), np.arange(len(labels))
    moved = best != used
    right, better = counts[rows, used], counts[rows, best]
    if better[moved].sum() <= max(2 * right[moved].sum(), counts[moved].sum() / 2):
        return ""
    other = [data.class_names[k] for k in best]
    is_counted = labels == [str(row) for row in rows]
    fix = other if is_counted else dict(zip(map(int, labels), other, strict=True))
    return (
        f"The points contradict that: {right.sum() / len(data):.0%} of them are right, and "
        f"{better.sum() / len(data):.0%} would be with classes={fix!r}. Pass classes= to say what "
        "the labels stand for, such as a LabelEncoder's classes_."
    )


def _best_matching(counts: Ints) -> Ints:
    """A class for each label and none twice, the largest counts first.

    >>> _best_matching(np.array([[1, 5, 0], [2, 9, 0]])).tolist()
    [0, 1]
    """
    left, best = counts.copy(), np.zeros(len(counts), dtype=int)
    for _ in counts:
        label, k = np.unravel_index(left.argmax(), left.shape)
        best[label] = k
        left[label, :] = left[:, k] = -1
    return best


def _by_index(labels: list[str], names: list[str]) -> list[str] | None:
    by_index = {str(k): name for k, name in enumerate(names)}
    return [by_index[label] for label in labels] if set(labels) <= set(by_index) else None


def _quoted(names: Iterable[str]) -> str:
    return listed([quoted(name) for name in names])
