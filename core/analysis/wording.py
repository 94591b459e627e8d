"""A row's cells as the model takes them, in the user's words: "Age = 28 (filled)"."""

import math
from itertools import compress

import numpy as np

from ..arrays import Floats
from ..data.dataset import Dataset
from ..learning.encoding import Encoding
from ..phrases import listed


def cell_words(data: Dataset, encoding: Encoding, cells: Floats, column: int) -> list[str]:
    """One column of some rows, whose cells are like the data's."""
    name, categories = data.axis_names[column], data.categories[column]
    terms = [encoding.terms[position] for position in encoding.terms_of[column]]
    marks_gaps = any(term.marks_gaps for term in terms)
    known = {category for term in terms for category in term.categories or ()}

    def in_words(cell: float) -> str:
        if math.isnan(cell):
            fill = float(encoding.fills[column])
            if categories is None or (known and not marks_gaps):
                return f"{in_words(fill)} (filled)"
            return f"{name} is missing" + (
                f" (filled with {categories[int(fill)]})" if known else ""
            )
        if categories is None:
            return f"{name} = {cell:.6g}"
        if cell in known:
            return f"{name} is {categories[int(cell)]}"
        value = categories[int(cell)] if 0 <= cell < len(categories) else "a new value"
        return f"{name} is {value} (not in training)"

    values, value_of = np.unique(cells[:, column], return_inverse=True)
    words = [in_words(value) for value in values.tolist()]
    return [words[position] for position in value_of.tolist()]


def row_words(
    data: Dataset, encoding: Encoding, cells: Floats, columns: tuple[int, ...]
) -> list[str]:
    """For each row: the cells of some columns, and which of its others are filled or unknown."""
    named = [cell_words(data, encoding, cells, column) for column in columns]
    words = [", ".join(each) for each in zip(*named, strict=True)] or [""] * len(cells)
    marks = {"Filled": encoding.filled(cells), "Not in training": encoding.unknown(cells)}
    for heading, marked in marks.items():
        marked[:, list(columns)] = False
        for row in np.flatnonzero(marked.any(axis=1)).tolist():
            note = f"{heading}: {listed(list(compress(data.axis_names, marked[row].tolist())))}"
            words[row] = f"{words[row]}. {note}" if words[row] else note
    return words
