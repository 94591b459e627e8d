"""Opening a file, saying how its table becomes points, and giving the model rows to classify."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any, Literal

import numpy as np

from core import InputError, load_project
from core.data.catalog import columns_of
from core.data.splits import Split, unstated_split
from core.lectures.lecture import is_lecture_file, load_lecture
from core.phrases import counted
from core.project.file import is_project_file

from .. import new_rows
from ..columns import best_pair, has_two_of_numbers, label_column, pair_on_stage, split_of
from ..document import Document, Snapshot, Source
from ..effects import Download
from ..upload import File, Upload, uses_the_labels
from ..work import Workspace
from .action import Action, action
from .data import saving, with_other_data, with_saved_data
from .lectures import OpenLecture
from .visits import OpenProject

BLENDS = {"components": "principal components", "fisher": "Fisher's axes"}


@action()
class OpenFile(Action):
    """Its content says whether it is a project, a lecture or a table, unless it is to classify."""

    file: File
    classify: bool = False

    def apply(self, work: Workspace) -> Workspace:
        file, document = self.file, work.document
        if not self.classify:
            if is_project_file(file.raw):
                return OpenProject(load_project(file.raw), file.name).apply(work)
            is_lecture = is_lecture_file(file.raw) and "lectures" in work.host.pages
            if is_lecture or work.page == "lectures":
                return OpenLecture(load_lecture(file.raw)).apply(work)
        earlier = document.new_rows if self.classify else document.last_upload
        work.host.admit(file, file.name, len(file.raw), replacing=earlier and earlier.file)
        if self.classify:
            return ClassifyRows(new_rows.on_the_right_sheet(work, file)).apply(work)
        from ..opened import as_first_shown, is_for_classifying  # It loads the table reader.

        upload = as_first_shown(work.host, file)
        if is_for_classifying(work.opened(upload), work.project.data, label_column(work)):
            return ClassifyRows(Upload(file)).apply(work)
        return LearnFrom(file).apply(work)


@action()
class LearnFrom(Action):
    """A table that has only just been opened, or that was taken for rows to classify."""

    file: File

    def apply(self, work: Workspace) -> Workspace:
        from ..opened import as_first_shown  # It loads the table reader.

        upload, rows = as_first_shown(work.host, self.file), work.document.new_rows
        if rows and rows.file == self.file:
            work = RemoveRows().apply(work)
        return UseTable(upload).apply(work).with_options("view", tab="accuracy")


@action()
class UseTable(Action):
    """A file, read in a certain way. If that gives no data, the page offers ways to mend it."""

    upload: Upload

    def apply(self, work: Workspace) -> Workspace:
        opened, before = work.opened(self.upload), work.document
        upload, data = opened.upload, opened.dataset
        if data is None:  # It keeps the chosen columns, for when it is read rightly again.
            return work.with_document(replace(before, unusable=self.upload))
        source = before.source
        was_edited = source.made_by != "opening" and work.own_dataset
        if was_edited and source.upload and source.upload.file == upload.file:
            work = work.with_notice(
                "The points were read afresh from the file. Your edits by hand stay as "
                f"“{work.data_name}” in the Data menu, and Undo brings them back."
            )
        work = work.with_document(replace(before, unusable=None))
        work = with_saved_data(work, Snapshot(data, source=Source(upload=upload)), *_names(upload))
        if before.last_upload and before.last_upload.file == upload.file:
            return work
        return work.with_document(_forgetting_other_files(work)).playing()


@action()
class ChooseColumns(Action):
    upload: Upload
    changes: dict[str, Any]  # To the options of `Table.select`.

    def apply(self, work: Workspace) -> Workspace:
        return UseTable(work.opened(self.upload).choose(**self.changes, **split(work))).apply(work)


@action()
class ForgetUnusable(Action):
    def apply(self, work: Workspace) -> Workspace:
        return work.with_document(replace(work.document, unusable=None))


@action("columns")
class UseColumns(Action):
    """Train on all of the columns, on two, or on those named, wherever the data came from."""

    columns: Literal["all", "two"] | tuple[str, ...]

    def apply(self, work: Workspace) -> Workspace:
        data, columns = work.project.data, self.columns
        if columns == "two" and not (data.is_wide or has_two_of_numbers(work)):
            raise InputError("This data does not have two columns of numbers. Choose other data.")
        pair = pair_on_stage(work)
        if columns == "two" and pair and not any(data.categories[index] for index in pair):
            columns = tuple(data.axis_names[index] for index in pair)
        if not columns:
            raise InputError("Keep at least one column.")
        work = _with_columns(work, columns)
        if work.project.data.is_wide and not data.is_wide:
            # An example is there for its weights. Of their own table, people want the result.
            tab = "weights" if work.project.recipe else work.project.view.tab
            return work.with_options("view", tab=tab).playing()
        return work


@action()
class ChoosePlane(Action):
    """How many columns are seen. "columns" stands for the two that tell the classes apart best."""

    plane: str | tuple[int, int]

    def apply(self, work: Workspace) -> Workspace:
        plane = best_pair(work.project) if self.plane == "columns" else self.plane
        return work.with_options("view", plane=plane)


@action()
class ClassifyRows(Action):
    upload: Upload

    def apply(self, work: Workspace) -> Workspace:
        new_rows.check_columns(work, self.upload)
        document = replace(work.document, new_rows=self.upload, unusable=None)
        return work.with_document(document).on_page("playground").moved_to(None)


@action()
class ClassifyInstead(Action):
    """The file was opened to learn from, but is for the model of the data that it displaced."""

    upload: Upload
    displaced: Snapshot

    def apply(self, work: Workspace) -> Workspace:
        return ClassifyRows(self.upload).apply(with_other_data(work, self.displaced))


@action()
class SavePredictions(Action):
    file_name: str

    def apply(self, work: Workspace) -> Workspace:
        content = new_rows.classified(work, work.outcome().run).to_csv()
        name = f"{PurePath(self.file_name).stem}_classified.csv"
        return work.with_effect(Download(name, content))


@action()
class RemoveRows(Action):
    def apply(self, work: Workspace) -> Workspace:
        return work.with_document(replace(work.document, new_rows=None))


def split(work: Workspace) -> dict[str, Any]:
    """The settings that decide which points are held out."""
    return split_of(work.project.settings)._asdict()


def with_axes_refitted(work: Workspace, before: Workspace) -> Workspace:
    """Fisher's axes and a suggested pair use the labels, so must not have seen the held-out points.

    Settings are not undone, so this is no step to undo either. Points edited by hand stay.
    """
    source, old = work.document.source, work.project.data
    if not (source.upload and uses_the_labels(source.upload.choice)) or source.made_by != "opening":
        return work
    choice, wanted = source.upload.choice, split_of(work.project.settings)
    used = Split(**{name: choice[name] for name in Split._fields if name in choice})
    if "version" in choice:
        used = used._replace(split=unstated_split(old))
    is_fisher = choice.get("fisher")
    if used == wanted if is_fisher else used.at_least_usual() == wanted.at_least_usual():
        return work
    opened = work.opened(work.opened(source.upload).choose(**split(work)))
    if (data := opened.dataset) is None:
        raise InputError(opened.error)
    new = replace(work.document.snapshot, source=replace(source, upload=opened.upload))
    if data != old:
        new = Snapshot(data, source=Source(upload=opened.upload))
        work, saved = saving(work, new, *_names(opened.upload))
        new = replace(new, source=saved)
    if not is_fisher and data.axis_names != old.axis_names and old == before.project.data:
        work = work.with_notice(
            "Other rows are now held out, so the two columns were suggested afresh without them. "
            "Columns that you choose yourself stay."
        )
    return work.with_document(work.document.showing(new))


def displaced_by_the_file(work: Workspace) -> Snapshot | None:
    """The data from before the file on show, if that file has its columns, as a test set has."""
    if not (upload := work.document.source.upload):
        return None
    from ..opened import has_columns_of  # It loads the table reader.

    for step in reversed(work.document.undo):
        if not (step.source.upload and step.source.upload.file == upload.file):
            return step if has_columns_of(work.opened(upload).table, step.data) else None
    return None


def _names(upload: Upload) -> tuple[str, str]:
    """What to call a file's dataset, and what it was read from.

    Other columns of a sheet replace its dataset. Another sheet, or a blend, is another dataset.
    """
    ways = BLENDS | {"features": "many columns"}
    if isinstance(features := upload.choice.get("features"), tuple) and len(features) == 1:
        ways["features"] = "one column"
    chosen = [words for name, words in ways.items() if upload.choice.get(name)]
    parts = ", ".join([*filter(None, [upload.reading.get("sheet")]), *chosen])
    name = f"{upload.name} ({parts})" if parts else upload.name
    return name, f"{upload.file.fingerprint} {parts}"


def _forgetting_other_files(work: Workspace) -> Document:
    """Files are large, so the history keeps only their points, once another file is in use."""
    displaced = displaced_by_the_file(work)
    undo = tuple(
        step if step is displaced else replace(step, source=replace(step.source, upload=None))
        for step in work.document.undo
    )
    return replace(work.document, undo=undo)


def _with_columns(work: Workspace, columns: str | Sequence[str]) -> Workspace:
    data, recipe, upload = work.project.data, work.project.recipe, work.document.source.upload
    if upload:
        changes: dict[str, Any] = {"features": columns}
        if columns == "two":
            changes = dict.fromkeys(("features", "x", "y"))
        elif not isinstance(columns, str) and len(columns) == 2:
            changes = {"features": None, "x": columns[0], "y": columns[1]}
        return ChooseColumns(upload, changes).apply(work)
    if recipe and columns_of(recipe.name):
        if isinstance(columns, str):
            made = recipe.make(None if columns == "two" else "whole")
        else:
            made = recipe.make(columns)
        return with_other_data(work, Snapshot(made, recipe))
    if columns == "all":
        return work
    if columns == "two":
        new = data.with_columns(list(best_pair(work.project)))
    elif set(columns) <= set(data.axis_names):
        new = data.with_columns([data.axis_names.index(name) for name in columns])
    else:
        raise InputError("Those columns are no longer there, so nothing was changed.")
    if not new.is_wide and (has_gap := np.isnan(new.points).any(axis=1)).any():
        new = new.subset(np.flatnonzero(~has_gap))
        work = work.with_notice(
            f"A row with a gap has no place on the stage, so this is {len(new):,} of "
            f"{len(data):,} rows. All of them stay as “{work.data_name}” in the Data menu."
        )
    name = f"{work.data_name} ({counted(new.n_features, 'column')})"
    return with_saved_data(work, Snapshot(new), name)
