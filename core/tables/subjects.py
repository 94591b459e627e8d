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
_WHOLLY = 0.95  # This allows for a few slips.


def subject_column(columns: list[Column], label: Column) -> Column | None:
    """One that is named after a subject, or else one whose rows mostly share their class."""
    repeating = [column for column in columns if _has_enough_subjects(column, label)]
    named = [column for column in repeating if _is_named_as_subject(column)]
    found = named or [column for column in repeating if _is_id_of_subjects(column, label)]
    if not found and sum(map(_could_be_feature, columns)) > 1:  # One must be left to learn from.
        found = [column for column in repeating if _behaves_as_subjects(column, label)]
    # Where one lies within another, as patients within families, the larger groups keep both whole.
    return min(found, key=traits.distinct, default=None)


def could_be_group(column: Column) -> bool:
    """Whether the user may choose it: it has several values, and some of them repeat."""
    return 2 <= traits.distinct(column) < column.n_filled and not column.indicators


def may_be_subjects(column: Column, label: Column) -> bool:
    """For a column that decides the label: whether to offer it as the group."""
    return _has_enough_subjects(column, label) and _may_name_things(column)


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
    if traits.words(column)[0] in ("child", "family", "household"):
        return False  # A few values here are counts or kinds, such as "2" or "2 adults".
    texts = column.texts_where(~column.gaps)
    return column.is_numeric or all(re.search(r"\d", text) for text in texts)


def _is_id_of_subjects(column: Column, label: Column) -> bool:
    """Other ids count rows afresh in each class or year, or stand for a shop or a country."""
    if traits.words(column)[-1:] != ["id"] and not traits.is_named_as_id(column):
        return False
    # An id that only now and then comes twice has to be more convincing.
    return _shares_class(column, label, 0.5 if traits.repeats(column) else _WHOLLY)


def _behaves_as_subjects(column: Column, label: Column) -> bool:
    """Whatever its name: many repeated words or serial numbers, each wholly in one class."""
    count = traits.distinct(column)
    if count <= _MOST_CATEGORIES or 2 * count > column.n_filled or not _may_name_things(column):
        return False
    if not _shares_class(column, label, _WHOLLY):
        return False
    ids, classes = _known_codes(column, label)
    ids, first_rows = np.unique(ids, return_index=True)
    classes = classes[first_rows]
    # A class that lies in a single value is told by that value, and could never be tested.
    if np.count_nonzero(np.bincount(classes) > 1) < 2:
        return False
    if not column.is_numeric:
        return True
    # Along a measurement the class changes a few times. Along serial numbers it keeps changing.
    changes = np.count_nonzero(np.diff(classes[np.argsort(column.numbers[ids])]))
    return bool(changes >= max(count / 4, 2 * traits.distinct(label)))


def _may_name_things(column: Column) -> bool:
    """Words other than dates do, and so do whole numbers that count up with few left out."""
    if not column.is_numeric:
        return not traits.is_date(column)
    return bool(np.ptp(column.numbers[~column.gaps]) < 1.25 * traits.distinct(column))


def _could_be_feature(column: Column) -> bool:
    return traits.distinct(column) > 1 and not traits.is_id(column)


def _known_codes(column: Column, label: Column) -> tuple[Ints, Ints]:
    """Those of both columns, in the rows where neither has a gap."""
    known = ~column.gaps[column.codes] & ~label.gaps[label.codes]
    return column.codes[known].astype(np.int64), label.codes[known].astype(np.int64)


def _shares_class(column: Column, label: Column, share: float) -> bool:
    """Whether a value's rows agree in class, by this share of the way from chance to always."""
    ids, classes = _known_codes(column, label)
    within = _pairs(ids)
    if within < _FEWEST_SUBJECTS:
        return False
    agreement = _pairs(ids * len(label.texts) + classes) / within
    by_chance = _pairs(classes) / _pairs(np.zeros_like(classes))
    return agreement - by_chance >= share * (1 - by_chance)


def _pairs(values: Ints) -> float:
    """How many pairs of rows have the same value."""
    counts = np.unique(values, return_counts=True)[1]
    return float((counts * (counts - 1.0)).sum() / 2)
