"""Cross-validating the work on show. A result holds only for its own data and settings."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

from core import Dataset, InputError, Settings, cross_validate
from core.analysis.cross_validation import CrossValidated
from core.analysis.fold_words import in_words
from core.progress import Progress, part_of
from core.project.project import usable_settings

from .columns import split_of
from .upload import Choice, uses_the_labels
from .work import Workspace

if TYPE_CHECKING:
    from core import Table


_EDITED = (
    " The columns were picked by the labels before you edited the points, so this may be too high."
)


class Crossed(NamedTuple):
    """A refusal is a result too, so that it is not worked out again with each answer."""

    result: CrossValidated | None
    words: str  # What it found, or why it was refused.


def subject(work: Workspace) -> Hashable:
    return work.project.data.cache_key, work.project.settings


def cross_validated(work: Workspace) -> Crossed | None:
    """None unless it was asked for with this data and these settings. It may raise `Pending`."""
    if work.cross_validating is None or work.cross_validating != subject(work):
        return None
    data, settings, upload = work.project.data, work.project.settings, work.document.source.upload
    if upload and (opened := work.opened(upload)).dataset == data:
        arguments = opened.table, opened.upload.choice, settings
        return work.host.compute(_of_table, *arguments, label="Cross-validating")
    result, words = work.host.compute(_of_data, data, settings, label="Cross-validating")
    if result and upload and uses_the_labels(upload.choice) and opened.is_wide:
        words += _EDITED
    return Crossed(result, words)


def _of_table(table: "Table", choice: Choice, settings: Settings, progress: Progress) -> Crossed:
    """Only a dataset that is fresh from its table can have its columns chosen again."""
    options = dict(choice)
    if _names_the_suggested_pair(table, choice, settings, part_of(progress, 0, 0)):
        options["by_score"] = True
    return _of_data(table.select(**options).dataset, settings, progress)


def _names_the_suggested_pair(
    table: "Table", choice: Choice, settings: Settings, progress: Progress
) -> bool:
    """That pair is no less lucky for having been swapped, or chosen again by its names."""
    options = {**choice, **split_of(settings)._asdict()}
    named = {options.pop("x", None), options.pop("y", None)}
    if None in named or choice.get("components") or choice.get("fisher"):
        return False
    try:
        return set(table.select(**options, progress=progress).features) == named
    except InputError:
        return False


def _of_data(data: Dataset, settings: Settings, progress: Progress) -> Crossed:
    try:
        result = cross_validate(data, usable_settings(data, settings)[0], progress=progress)
    except InputError as error:
        return Crossed(None, str(error))
    return Crossed(result, in_words(result, data.axis_names))
