"""Which column says whose each row is, where a table has several rows for one subject."""

import re

import numpy as np

from ..arrays import Ints
from ..data.cells import read_groups
from ..data.groups import ALONE
from . import traits
from .columns import Column

_SUBJECTS = (
    "subject|subj|patient|participant|person|respondent|volunteer|donor|speaker|writer|user"
    "|customer|client|student|child|household|family|animal|mouse|rat|player"
)
_SUBJECT_NAME = rf"(?:{_SUBJECTS})(?P<id> ?(?:id|no|nr|nbr|num|number|code|name))?"
_FEWEST_SUBJECTS = 5
# Up to this many words under a heading such as "subject" may be categories: maths, art and so on.
_MOST_CATEGORIES = 12


def subject_column(columns: list[Column], label: Column) -> Column | None:
    """One that is named after a subject, or else an id whose rows mostly share their class."""
    repeating = [column for column in columns if _has_enough_subjects(column, label)]
    named = [column for column in repeating if _is_named_as_subject(column)]
    found = named or [column for column in repeating if _is_id_of_subjects(column, label)]
    # Where one lies within another, as patients within families, the larger groups keep both whole.
    return min(found, key=traits.distinct, default=None)


def could_be_group(column: Column) -> bool:
    """Whether the user may choose it: it has several values, and some of them repeat."""
    return 2 <= traits.distinct(column) < column.n_filled and not column.indicators


def groups_in(column: Column) -> Ints:
    """A number for each row. One with a gap is in no group."""
    return np.where(column.gaps, ALONE, read_groups(column.texts.tolist()))[column.codes]


def _has_enough_subjects(column: Column, label: Column) -> bool:
    """With hardly more values than there are classes, it may be the label in another form."""
    count = traits.distinct(column)
    if count < _FEWEST_SUBJECTS or count <= 2 * traits.distinct(label) or column.has_fractions:
        return False
    return could_be_group(column)


def _is_named_as_subject(column: Column) -> bool:
    if not (found := re.fullmatch(_SUBJECT_NAME, " ".join(traits.words(column)))):
        return False
    if found["id"] or traits.distinct(column) > _MOST_CATEGORIES:
        return True
    if column.is_numeric:  # Under "child" or "family" these may be counts, in which 0 is usual.
        return traits.words(column)[0] not in ("child", "family", "household")
    return all(re.search(r"\d", text) for text in column.texts_where(~column.gaps))


def _is_id_of_subjects(column: Column, label: Column) -> bool:
    """Other ids count rows afresh in each class or year, or stand for a shop or a country."""
    if traits.words(column)[-1:] != ["id"] and not traits.is_named_as_id(column):
        return False
    known = ~column.gaps[column.codes] & ~label.gaps[label.codes]
    ids, classes = column.codes[known].astype(np.int64), label.codes[known].astype(np.int64)
    within = _pairs(ids)
    if within < _FEWEST_SUBJECTS:
        return False
    agreement = _pairs(ids * len(label.texts) + classes) / within
    by_chance = _pairs(classes) / _pairs(np.zeros_like(classes))
    # An id that only now and then comes twice has to be more convincing.
    share = 0.5 if traits.repeats(column) else 0.95
    return agreement - by_chance >= share * (1 - by_chance)


def _pairs(values: Ints) -> float:
    """How many pairs of rows have the same value."""
    counts = np.unique(values, return_counts=True)[1]
    return float((counts * (counts - 1.0)).sum() / 2)
