"""From labels of any kind to class indices and names."""

import math
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..arrays import Ints
from ..errors import InputError
from ..limits import MAX_CLASSES


def folded(text: str) -> str:
    """What is left of a name without its case, its spare blanks and its Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def alphabetical(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (unicodedata.normalize("NFKD", folded(name)), name))


def is_gap(value: object) -> bool:
    """Whether this is None, NaN, or one of pandas' marks for a missing value."""
    return not isinstance(value, str) and str(value) in ("None", "nan", "NaT", "<NA>")


def class_name(label: object) -> str:
    """Empty for a missing label.

    >>> class_name(2.0), class_name(b"cat"), class_name(True), class_name(float("nan"))
    ('2', 'cat', 'True', '')
    """
    if isinstance(label, bytes):
        label = label.decode(errors="replace")
    if isinstance(label, str):
        return str(label) if label.strip() else ""
    if isinstance(label, float | np.floating) and label.is_integer() and -1e15 < label < 1e15:
        return str(int(label))
    return "" if is_gap(label) else str(label)


def classes_of(labels: Any) -> tuple[Ints, list[str]]:
    """Each label's position among the class names, or -1 if it is missing; and those names.

    >>> classes_of([10, 9, None, 10])
    (array([ 1,  0, -1,  1]), ['9', '10'])
    """
    shape = getattr(labels, "shape", (0,))
    if shape[1:] == (1,):
        labels = np.asarray(labels)[:, 0]
    elif len(shape) != 1 or isinstance(labels, str) or not isinstance(labels, Iterable):
        hint = " For one-hot rows, pass labels.argmax(axis=1)." if len(shape) == 2 else ""
        raise InputError(f"Give the labels as one list or column, with a label a point.{hint}")
    texts = [class_name(label) for label in labels]
    used = set(texts) - {""}
    if len(used) > MAX_CLASSES:
        raise InputError(
            f"There are {len(used):,} different labels, and the limit is {MAX_CLASSES} classes. "
            "If they are measurements, group them into ranges first."
        )
    names = declared_names(labels)
    if not 0 < len(names) <= MAX_CLASSES:
        names = in_order(used)
    positions = {name: k for k, name in enumerate(names)}
    return np.array([positions.get(text, -1) for text in texts], dtype=np.int64), names


def declared_names(values: Any) -> list[str]:
    """The values that a pandas categorical or a polars enum lists, even those with no rows.

    A polars categorical has no such list, but a pool of names that other columns share.
    """
    categories = getattr(getattr(values, "dtype", None), "categories", ())
    categories = categories if hasattr(categories, "shape") else ()
    return [name for name in dict.fromkeys(map(class_name, categories)) if name]


def in_order(names: set[str]) -> list[str]:
    """As a table's classes: by value if all are numbers, otherwise by the alphabet."""
    try:
        if all(math.isfinite(float(name)) and "_" not in name for name in names):
            return sorted(names, key=lambda name: (float(name), name))
    except ValueError:
        pass
    return alphabetical(names)
