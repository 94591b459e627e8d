"""From a table's cells to numbers: a term for each category, and a value for each gap.

    cells --encoding--> numbers --standardising--> --basis--> features

Like the standardising, the encoding is fitted to the training rows and then applied to any rows.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.dataset import Dataset
from ..errors import InputError
from ..limits import MAX_CATEGORY_TERMS, MAX_CELLS, MAX_TERMS

# A weight learned from fewer gaps would be mostly luck, and yet decide each new row that has one.
_FEWEST_TELLING_GAPS = 10


@dataclass(frozen=True)
class Term:
    """One encoded number: a column's own, or 1 where it holds certain categories or a gap."""

    name: str  # In the user's words: "Age", or "Sex is female".
    column: int
    # Positions among the column's categories: one, or several rare ones. None for a number.
    categories: tuple[int, ...] | None = None
    marks_gaps: bool = False  # Such a term has no categories: it is 1 where one was filled in.


class Encoding:
    """Fitted to some rows of the data, or by default to all of them.

    Cells are given as in `Dataset.points`. A category that those rows do not have counts as none
    of the known ones, and so does `UNKNOWN_CATEGORY`. A column of categories in which those rows
    have many gaps gets one more term, "... is missing", since no answer is often an answer too.

    >>> cells = [[20, 0], [np.nan, 1], [40, 1]]
    >>> data = Dataset(cells, [0, 1, 1], "ab", ["Age", "Sex"], categories=[None, ["f", "m"]])
    >>> encoding = Encoding(data)
    >>> encoding.names
    ('Age', 'Sex is f', 'Sex is m')
    >>> encoding(data.points).tolist()
    [[20.0, 1.0, 0.0], [30.0, 0.0, 1.0], [40.0, 0.0, 1.0]]
    """

    def __init__(self, data: Dataset, rows: Ints | None = None) -> None:
        self._data = data
        self._rows = slice(None) if rows is None else rows
        # The positions of the terms that each of the user's columns has become.
        self.terms_of: list[range] = []
        terms: list[Term] = []
        for column in range(data.n_features):
            start = len(terms)
            terms += self._terms_for(column)
            self.terms_of.append(range(start, len(terms)))
        self.terms = tuple(terms)
        _check_size(len(data), len(terms))

    def __call__(self, cells: Floats) -> Floats:
        """(rows, terms). Numbers without a gap are returned as they are, not copied."""
        gaps = self.filled(cells)
        if gaps.any():
            cells = np.where(gaps, self.fills, cells)
        if not self._data.has_categories:
            return cells
        numbers = np.zeros((len(self.terms), len(cells)))  # Transposed: a term is one stretch.
        for column, (values, terms) in enumerate(zip(cells.T, self.terms_of, strict=True)):
            if self._data.categories[column] is None:
                numbers[terms.start] = values
            else:
                term = self._term_for_each(column, values)
                known = np.flatnonzero(term >= 0)
                numbers[term[known], known] = 1
                if terms and self.terms[terms[-1]].marks_gaps:
                    numbers[terms[-1]] = gaps[:, column]
        return numbers.T

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(term.name for term in self.terms)

    @property
    def category_groups(self) -> list[range]:
        """The positions of the terms of each column of categories."""
        columns = zip(self.terms_of, self._data.categories, strict=True)
        return [terms for terms, categories in columns if categories is not None]

    @cached_property
    def fills(self) -> Floats:
        """The cell that fills a gap in each column: its median, or its commonest category."""
        return np.array([self._fill_for(column) for column in range(self._data.n_features)])

    def filled(self, cells: Floats) -> Bools:
        """(rows, columns): the cells that are gaps, and so get filled."""
        return np.isnan(cells)

    def unknown(self, cells: Floats) -> Bools:
        """(rows, columns): the cells that hold a category which no training row has."""
        unknown = np.zeros(cells.shape, dtype=bool)
        for column, categories in enumerate(self._data.categories):
            if categories is not None:
                unknown[:, column] = self._term_for_each(column, cells[:, column]) < 0
        return unknown & ~self.filled(cells)

    def _training_values(self, column: int) -> Floats:
        values = self._data.points[self._rows, column]
        return values[~np.isnan(values)]

    def _commonest_first(self, column: int) -> list[int]:
        """The categories that the training rows have. Ties go by name."""
        names = self._data.categories[column] or ()
        counts = np.bincount(self._training_values(column).astype(np.int64)).tolist()
        present = [category for category, count in enumerate(counts) if count]
        return sorted(present, key=lambda category: (-counts[category], names[category]))

    def _terms_for(self, column: int) -> list[Term]:
        heading, names = self._data.axis_names[column], self._data.categories[column]
        if names is None:
            return [Term(heading, column)]
        common, rare = self._commonest_first(column), []
        if len(common) > MAX_CATEGORY_TERMS:
            common, rare = common[: MAX_CATEGORY_TERMS - 1], common[MAX_CATEGORY_TERMS - 1 :]
        terms = [Term(f"{heading} is {names[each]}", column, (each,)) for each in sorted(common)]
        if rare:
            name = f"{heading} is one of {len(rare):,} rare values"
            terms.append(Term(name, column, tuple(sorted(rare))))
        if terms and _has_many_gaps(self._data.points[self._rows, column]):
            terms.append(Term(f"{heading} is missing", column, (), marks_gaps=True))
        return terms

    def _fill_for(self, column: int) -> float:
        values = self._training_values(column)
        if not len(values):  # The column teaches nothing, so any value will do.
            return 0
        if self._data.categories[column] is None:
            return float(np.median(values))
        return self._commonest_first(column)[0]

    def _term_for_each(self, column: int, values: Floats) -> Ints:
        """The term that each cell of a column of categories sets to 1, or -1 if there is none."""
        count = len(self._data.categories[column] or ())
        lookup = np.full(count + 1, -1)  # The last entry is for all that is not a category.
        for position in self.terms_of[column]:
            lookup[list(self.terms[position].categories or ())] = position
        is_category = (values >= 0) & (values < count) & (values == np.floor(values))
        return lookup[np.where(is_category, values, count).astype(np.int64)]


def most_terms(data: Dataset) -> list[int]:
    """For each column, how many terms it can become, whichever rows are trained on."""
    return [
        1 if names is None else min(len(names), MAX_CATEGORY_TERMS) + _has_many_gaps(cells)
        for names, cells in zip(data.categories, data.points.T, strict=True)
    ]


def _has_many_gaps(cells: Floats) -> bool:
    return bool(np.isnan(cells).sum() >= _FEWEST_TELLING_GAPS)


def _check_size(rows: int, terms: int) -> None:
    if rows and not terms:
        raise InputError("The training rows have nothing but gaps. Choose other columns.")
    if terms > MAX_TERMS:
        raise InputError(
            f"These columns make {terms:,} terms, one for each category, and the limit is "
            f"{MAX_TERMS:,}. Leave out the columns that have the most categories."
        )
    if rows * terms > MAX_CELLS:
        raise InputError(
            f"These columns make {terms:,} terms, one for each category. For {rows:,} rows that "
            f"is more than the limit of {MAX_CELLS:,} values. Use fewer columns, or a stratified "
            f"sample of {MAX_CELLS // terms:,} rows."
        )
