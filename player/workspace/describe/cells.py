"""The user's say on a table's cells: the columns' kinds, rows with gaps, and odd cells."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from core.controls import Menu, Switch
from core.phrases import counted, listed, on_lines, quoted

from ..actions.tables import ChooseColumns
from .fields import Field, Option, Pills, button

if TYPE_CHECKING:
    from core.tables.values import OddCells

    from ..opened import Opened

_AS_GUESSED = "guess"
_TREATMENTS = {
    _AS_GUESSED: Option("As guessed"),
    "gap": Option("Gaps"),
    "keep": Option("Numbers"),
}
_SORTS = {
    "code": "far from the rest, like codes for a missing value. They were read as gaps.",
    "wild": "far beyond the rest. They were kept, and may spoil the run.",
    "text": "among their numbers. They were read as gaps.",
}


def notices(opened: "Opened") -> Iterator[tuple[str, list[Field]]]:
    """One for each sort of odd cell, with its buttons, until the user has had their say."""
    said = opened.upload.choice.get("odd_cells", {})
    found = opened.selection.odd_cells if opened.selection else ()
    by_sort = defaultdict(list)
    for odd in found:
        if odd.column not in said:
            by_sort[odd.sort].append(odd)
    for sort, group in by_sort.items():
        columns = list(dict.fromkeys(odd.column for odd in group))
        as_gaps, as_numbers = (_treat(opened, columns, treatment) for treatment in ("gap", "keep"))
        name, buttons = f"table.odd_cells.{sort}", []
        if sort == "wild":
            buttons.append(button(f"{name}.gap", "Read as gaps", as_gaps))
        elif any(odd.can_be_kept for odd in group):
            buttons.append(button(f"{name}.keep", "Read as numbers", as_numbers))
        # A say holds for a whole column, so agreeing must not change its cells of another sort.
        if not any(odd.column in columns and odd.sort != sort for odd in found):
            agree = as_numbers if sort == "wild" else as_gaps
            buttons.append(button(f"{name}.agree", "That is right", agree))
        yield _words(group), buttons


def fields(opened: "Opened") -> Iterator[Field]:
    table, selection, choice = opened.table, opened.selection, opened.upload.choice
    if not table:
        return
    yield from group_field(opened)
    said = choice.get("kinds", {})
    either = [name for name in opened.possible_features or said if len(table.kinds(name)) > 1]
    if either:
        words = "The others are numbers. A category has a weight of its own, and no order."
        pills = Pills("Read as categories", words, choices={name: name for name in either})
        categories = [name for name in either if opened.kind(name) == "category"]
        yield Field("table.kinds", pills, categories, partial(_set_kinds, opened, either))

    drops = choice.get("gaps") == "drop"
    is_wide = bool(selection and len(selection.features) > 2)
    has_gaps = bool(selection and (selection.dataset.has_gaps or selection.is_blended))
    if (is_wide and has_gaps) or (drops and (is_wide or not selection)):
        switch = Switch("Drop rows with a gap", "Off, each gap is filled from the training rows.")
        yield Field("table.gaps", switch, drops, partial(_set_gaps, opened))

    for column in dict.fromkeys(odd.column for odd in (selection.odd_cells if selection else ())):
        menu = Menu(f"Odd cells in {column}", entries=_TREATMENTS)
        treatment = choice.get("odd_cells", {}).get(column, _AS_GUESSED)
        yield Field(f"table.odd_cells:{column}", menu, treatment, partial(_treat, opened, [column]))


def group_field(opened: "Opened") -> Iterator[Field]:
    """The column that says which rows belong together, if any could."""
    if not (opened.table and opened.selection):
        return
    if not (columns := opened.table.possible_groups(opened.selection.label)):
        return
    entries = {"": Option("No column"), **{column: Option(column) for column in columns}}
    words = "Rows with the same value, such as a patient's visits, stay on one side of the split."
    menu = Menu("Rows belong together by", words, entries=entries)
    yield Field("table.group", menu, opened.selection.group, partial(_set_group, opened))


def _set_group(opened: "Opened", column: str) -> ChooseColumns:
    return ChooseColumns(opened.upload, {"group": column or False})


def _words(group: "list[OddCells]") -> str:
    if len(group) == 1:
        return group[0].notice
    columns = listed(list(dict.fromkeys(quoted(odd.column) for odd in group)))
    cells = counted(sum(len(odd.lines) for odd in group), "cell")
    lines = on_lines(sorted({line for odd in group for line in odd.lines}))
    example = quoted(group[0].texts[0])
    return f"{columns} have {cells} such as {example} on {lines}, {_SORTS[group[0].sort]}"


def _treat(opened: "Opened", columns: list[str], treatment: str) -> ChooseColumns:
    said = {**opened.upload.choice.get("odd_cells", {}), **dict.fromkeys(columns, treatment)}
    said = {column: word for column, word in said.items() if word != _AS_GUESSED}
    return _keeping_the_axes(opened, {"odd_cells": said})


def _set_kinds(opened: "Opened", either: list[str], categories: list[str]) -> ChooseColumns:
    said = dict(opened.upload.choice.get("kinds", {}))
    for column in either:
        if (kind := "category" if column in categories else "number") != opened.kind(column):
            said[column] = kind
    return _keeping_the_axes(opened, {"kinds": said})


def _set_gaps(opened: "Opened", drop: bool) -> ChooseColumns:
    return ChooseColumns(opened.upload, {"gaps": "drop" if drop else "fill"})


def _keeping_the_axes(opened: "Opened", changes: dict[str, object]) -> ChooseColumns:
    """The user wants to see what their say does to the columns on show, not to be shown others."""
    choice, now = opened.upload.choice, opened.columns
    is_guessed_pair = "y" in now and not {"x", "y", "features"} & set(choice)
    if is_guessed_pair:
        changes = changes | {"x": now["x"], "y": now["y"]}
    return ChooseColumns(opened.upload, changes)
