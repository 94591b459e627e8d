"""Which columns of a table are a model's features, and which holds its classes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..data.dataset import Dataset, default_axis_names
from ..data.labelling import folded
from ..errors import InputError
from ..phrases import counted, listed, quoted
from . import traits
from .cells import is_gap, is_number, without_full_stop
from .columns import Column
from .indicators import is_flag_word
from .label_guess import LabelGuess
from .labels import read_classes
from .names import plain, without_unit
from .table import Table

_BLEND = re.compile(r"(PC|LD)[12] \(\d+% of \w+\)")
_NUMBERED = re.compile(r"column ([1-9][0-9]{0,3})")
# A column holds the model's classes if this share of its labels are among them.
_MOSTLY = 0.5


class Match(NamedTuple):
    """A column for each of the model's features, and a note on whatever was guessed."""

    columns: list[Column]
    notes: list[str]


class Truth(NamedTuple):
    """A column of labels. `labels` has each row's class among the model's, -1 for a gap, and the
    number of classes for a label that the model does not know. `unknown` lists those."""

    column: Column
    labels: Ints
    unknown: list[str]


def match_columns(data: Dataset, table: Table, label: str | None = None) -> Match:
    """By name, or in order where the table or the model has no names of its own.

    `label` names the training table's label, if the data does not.
    """
    names, label = data.axis_names, label or data.label_name or None
    columns = [column for column in table._columns if not column.indicators]
    if any(map(_BLEND.fullmatch, names)) and not set(names) <= set(table.columns):
        raise InputError(
            f"The model's axes, {listed(list(map(quoted, names)))}, are blends of a table's "
            "columns, and cannot be found by name. Train on the columns themselves, two or all, "
            "and then classify these rows."
        )
    found = _by_name(names, columns)
    if not table.header and (closed_up := _without_label(data, columns, label)):
        match = closed_up
    elif len(found) == len(names):
        match = _named(names, [found[name] for name in names], table.header)
    else:
        match = _in_order(data, table, columns, found)
    for column, categories in zip(match.columns, data.categories, strict=True):
        if categories is None and column.faults.sum() > 1 and column.n_faults == column.n_filled:
            row = column.faults[column.codes].argmax()
            text = column.texts[int(column.codes[row])].strip()
            raise InputError(
                f"The model needs numbers in {quoted(column.name)}, but {quoted(text)} on line "
                f"{table._lines[row]} is not a number. {column.advice(text) or 'Correct it.'}"
            )
    return match


def find_truth(
    data: Dataset, table: Table, features: list[Column], label: str | None = None
) -> Truth | None:
    """The column named `label`, or else the one that holds the model's classes, if any does.

    Classes such as 0 and 1, or yes and no, could be in any column. Then its name must be a
    label's, or, with no `label` to say otherwise, it must be the table's own guess.
    """
    guess, taken = LabelGuess(table._columns, set(features)), set(features)
    others = [column for column in table._columns if column not in taken and not column.gaps.all()]
    others = [column for column in others if traits.is_classes(column)]
    if label is not None and table.header and (named := _by_name((label,), others)):
        return _truth(data, named[label])
    are_common = all(is_number(name) or is_flag_word(name) for name in data.class_names)

    def merit(truth: Truth) -> tuple[bool, bool, float]:
        column, known = truth.column, _share_known(truth, data)
        is_sure = guess.is_surely_named(column)
        is_guess = column is guess.likeliest and guess.is_at_an_end(column)
        is_likely = column.name == label if label else is_guess or guess.is_named(column)
        return known >= _MOSTLY and (is_sure or is_likely or not are_common), is_sure, known

    truths = [_truth(data, column) for column in others if not _is_prediction(column)]
    best = max(truths, key=merit, default=None)
    return best if best and any(merit(best)[:2]) else None


def _truth(data: Dataset, column: Column) -> Truth:
    classes = read_classes(column, [], merge=False, na_is_class=True)
    known = {_class_key(name): at for at, name in enumerate(data.class_names)}
    exact = {name: at for at, name in enumerate(data.class_names)}
    places = [
        exact.get(name, known.get(_class_key(name), -1 if is_gap(name) else data.n_classes))
        for name in classes.names
    ]
    pairs = zip(classes.names, places, strict=True)
    unknown = [name for name, place in pairs if place == data.n_classes]
    return Truth(column, np.array([*places, -1])[classes.labels], unknown)


def _share_known(truth: Truth, data: Dataset) -> float:
    labels = truth.labels[truth.labels >= 0]
    return float((labels < data.n_classes).mean()) if len(labels) else 0.0


def _class_key(name: str) -> str:
    key = folded(name)
    return key.removeprefix("+").replace("−", "-") if is_number(name) else without_full_stop(key)


def _is_prediction(column: Column) -> bool:
    """Such as those of a file that was classified before."""
    return any(word.startswith("predict") or word == "pred" for word in traits.words(column))


def _by_name(names: tuple[str, ...], columns: list[Column]) -> dict[str, Column]:
    """Exactly, then apart from case and punctuation, then apart from a unit that only one gives."""
    ways: list[tuple[Callable[[str], str], Callable[[str], str]]] = [
        (str, str),
        (plain, plain),
        (without_unit, plain),
        (plain, without_unit),
    ]
    found: dict[str, Column] = {}
    for key_of_name, key_of_column in ways:
        wanted, offered, taken = defaultdict(list), defaultdict(list), set(found.values())
        for name in names:
            if name not in found:
                wanted[key_of_name(name)].append(name)
        for column in columns:
            if column not in taken:
                offered[key_of_column(column.name)].append(column)
        for key, (name, *rivals) in wanted.items():
            if key and not rivals and len(offered[key]) == 1:
                found[name] = offered[key][0]
    return found


def _named(names: tuple[str, ...], columns: list[Column], has_header: bool) -> Match:
    if not has_header:
        note = (
            "The columns have no names, so each was taken from the same place as in the training "
            f"table: {listed(names)}. Check that none has moved, as after removing the label."
        )
        return Match(columns, [note])
    pairs = [
        (name, column) for name, column in zip(names, columns, strict=True) if name != column.name
    ]
    return Match(columns, [f"Took {_pairs(pairs)}."] if pairs else [])


def _places(names: Iterable[str]) -> list[int]:
    """From 0, if all are the names that the reader gives to columns without any."""
    found = [_NUMBERED.fullmatch(name) for name in names]
    return [int(match[1]) - 1 for match in found if match] if all(found) else []


def _without_label(data: Dataset, columns: list[Column], label: str | None) -> Match | None:
    """If neither table has names, and the label's place holds other numbers, it was taken out."""
    if not (numbered := _places([label or "", *data.axis_names])):
        return None
    at, *places = numbered
    if not at < max(places) <= len(columns):
        return None
    if not ((there := columns[at]).is_mostly_numeric or data.has_categories):
        return None
    if traits.is_classes(there) and _share_known(_truth(data, there), data) >= _MOSTLY:
        return None
    found = [columns[place - (place > at)] for place in places]
    note = (
        f"The columns have no names, and {label} does not hold the label as it did in the training "
        f"table. So those after it were taken to have moved left: "
        f"{_pairs(list(zip(data.axis_names, found, strict=True)))}."
    )
    return Match(found, [note])


def _in_order(
    data: Dataset, table: Table, columns: list[Column], found: dict[str, Column]
) -> Match:
    names = data.axis_names
    places = _places(names)
    is_unnamed = places or names == default_axis_names(len(names)) or len(set(names)) == 1
    missing = [quoted(name) for name in dict.fromkeys(names) if name not in found]
    if table.header and not is_unnamed:
        raise _lacking(missing, [column for column in columns if column not in found.values()])

    numeric = [column for column in columns if column.is_mostly_numeric or data.has_categories]
    if len(numeric) > len(names):
        truth = find_truth(data, table, [])
        numeric = [column for column in numeric if not (truth and column is truth.column)]
    if len(numeric) > len(names):
        numeric = [column for column in numeric if not traits.is_id(column)]
    if len(numeric) != len(names):
        sort = "" if data.has_categories else " of numbers"
        raise InputError(
            f"The model needs {counted(len(names), 'column')}{sort}, and the table has "
            f"{len(numeric):,}. Give it those alone, in order, or a first row that names them: "
            f"{listed(list(map(quoted, names)))}."
        )
    if places:  # They keep the order that they had in the training table.
        numeric = [numeric[rank] for rank in np.argsort(np.argsort(places))]
    pairs = list(zip(names, numeric, strict=True))
    moved = any(
        found.get(name, column) is not column
        for name, column in pairs
        if found.get(name) in numeric
    )
    if table.header and moved:
        raise _lacking(missing, [column for column in columns if column not in found.values()])
    cause = "The table's columns have no names" if not table.header else "No names agree"
    return Match(numeric, [f"{cause}, so they were taken in order: {_pairs(pairs)}."])


def _lacking(missing: list[str], spare: list[Column]) -> InputError:
    others = [quoted(column.name) for column in spare if column.is_mostly_numeric]
    columns, them = ("columns", "them") if missing[1:] else ("column", "it")
    return InputError(
        f"The table lacks the {columns} {listed(missing)}, which the model was trained on. "
        f"Add {them}, or train without {them}."
        + (f" If {listed(others, 'or')} is the same thing, rename it." if others else "")
    )


def _pairs(pairs: list[tuple[str, Column]]) -> str:
    return listed([f"{quoted(column.name)} as {quoted(name)}" for name, column in pairs])
