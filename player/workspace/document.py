"""A document: a project, where its data came from, and its undo history. It never changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from core import Dataset, Project, Recipe, Settings
from core.learning.weighting import weighting
from core.project.extent import Box
from core.project.options import View
from core.project.scale import is_grown

from .upload import Upload

UNDO_STEPS = 100
UNDO_VALUES = 800_000  # Over all of its steps, though one step is always kept.

# These settings are made for one dataset. They leave the stage with it, and come back with it.
SETTINGS_OF_THE_DATA = (
    "initial_weights",
    "terms_off",
    "threshold",
    "tree",
    "split",
    "class_weights",
)
# These settings say what a row of weights means, and so where a boundary set by hand would lie.
_SETTINGS_OF_ROWS = ("strategy", "tree", "standardize")
# The choices in the player that refer to places on the stage, and those that refer to classes.
_VIEW_OF_PLACES = ("zoom", "probe", "point", "segment")
_VIEW_OF_CLASSES = ("classifier", "boundary", "hand", "scale")


@dataclass(frozen=True)
class Source:
    """Where a document's data came from."""

    # The last thing that was done to it. A first edit is one that started a dataset of the user's.
    made_by: Literal["opening", "first_edit", "edit"] = "opening"
    own: str | None = None  # The id of the user's dataset that it was saved as.
    name: str = ""  # What to call it, when it is neither an example nor one of those datasets.
    # Points from a link or a notebook's cell, which are yet to join the user's datasets.
    unsaved: bool = False
    upload: Upload | None = None  # The file that it was read from, and how.


class DataChoices(NamedTuple):
    """The values of `SETTINGS_OF_THE_DATA`, in the project and in each compared panel."""

    settings: dict[str, Any]
    panels: tuple[dict[str, Any], ...] = ()


@dataclass(frozen=True)
class Snapshot:
    """The data and where it came from: what Undo brings back."""

    data: Dataset
    recipe: Recipe | None = None
    extent: Box | None = None  # While the stage holds still for drawing.
    source: Source = Source()
    # Only for data that left the stage to other data. Undoing an edit changes no setting.
    choices: DataChoices | None = None


@dataclass(frozen=True)
class Document:
    """Its project's page is not used: the page belongs to the tab. See `Workspace.page`."""

    project: Project
    source: Source = Source()
    undo: tuple[Snapshot, ...] = ()  # The latest comes last.
    redo: tuple[Snapshot, ...] = ()
    panel: int | None = 0  # The compared run that the controls edit. None is all of them.
    unusable: Upload | None = None  # A file that gives no data as it is now read.
    new_rows: Upload | None = None  # A file whose rows the model classifies.

    @property
    def snapshot(self) -> Snapshot:
        project = self.project
        return Snapshot(project.data, project.recipe, project.frame, self.source)

    @property
    def last_upload(self) -> Upload | None:
        """The last file that gave data, whether or not that data is still on show."""
        return next((step.source.upload for step in self.history() if step.source.upload), None)

    def history(self) -> Iterator[Snapshot]:
        """The data on show, then what Undo would bring back, then what Redo would."""
        yield self.snapshot
        yield from reversed(self.undo)
        yield from reversed(self.redo)

    def with_project(self, **changes: Any) -> "Document":
        """With some fields of the project changed. The methods below change its data."""
        return replace(self, project=self.project.replace(**changes))

    def with_options(self, section: str, **changes: Any) -> "Document":
        """With some of the settings changed, or some of one page's options."""
        before, project = self.project.settings, self.project.with_options(section, **changes)
        after = project.settings
        if any(getattr(before, name) != getattr(after, name) for name in _SETTINGS_OF_ROWS):
            project = _with_usual_view(project, "boundary", "hand", "scale")
        return replace(self, project=project)

    def edited(self, new: Snapshot) -> "Document":
        """With another version of the same data, as a step that can be undone."""
        if new.data == self.project.data:
            return self.showing(new)
        return self._remembering(self.snapshot).showing(new)

    def with_other_data(self, new: Snapshot) -> "Document":
        """With other data, as a step that can be undone. The old data's choices go with it."""
        if new.data == self.project.data:
            return self.showing(new)
        left = replace(self.snapshot, choices=self._data_choices())
        choices = new.choices or DataChoices({})
        if not new.choices and _has_same_classes(left, new):  # A rare class is as rare as it was.
            choices = self._data_choices(["class_weights"])
        return self._remembering(left)._arriving_at(replace(new, choices=choices))

    def following(self, earlier: "Document") -> "Document":
        """With another document's history before its own, so that Undo reaches that data too."""
        first = self.undo[0] if self.undo else self.snapshot
        return replace(self, undo=_bounded([*earlier.with_other_data(first).undo, *self.undo]))

    def undone(self) -> "Document":
        *earlier, step = self.undo
        redo = (*self.redo, self._leaving_for(step))
        return replace(self, undo=tuple(earlier), redo=redo)._arriving_at(step)

    def redone(self) -> "Document":
        *later, step = self.redo
        undo = (*self.undo, self._leaving_for(step))
        return replace(self, undo=undo, redo=tuple(later))._arriving_at(step)

    def showing(self, new: Snapshot) -> "Document":
        """With this data in place of the data on show, and the history as it was."""
        old = self.project
        project = old.replace(data=new.data, recipe=new.recipe, frame=new.extent)
        # Places, rows and classifiers that were picked on other data mean nothing on this.
        if new.data.axis_names != old.data.axis_names:
            project = _with_usual_view(project, *_VIEW_OF_PLACES, *_VIEW_OF_CLASSES, "plane")
        elif not is_grown(project.extent, old.extent):
            project = _with_usual_view(project, *_VIEW_OF_PLACES, *_VIEW_OF_CLASSES)
        elif new.data.n_classes != old.data.n_classes:
            project = _with_usual_view(project, *_VIEW_OF_CLASSES)
        return replace(self, project=project, source=new.source)

    def _remembering(self, step: Snapshot) -> "Document":
        return replace(self, undo=_bounded([*self.undo, step]), redo=())

    def _leaving_for(self, step: Snapshot) -> Snapshot:
        """The way back from a step of the history. It holds choices if that step does."""
        choices = None if step.choices is None else self._data_choices()
        return replace(self.snapshot, choices=choices)

    def _arriving_at(self, step: Snapshot) -> "Document":
        document = self.showing(step)
        return document if step.choices is None else document._with_data_choices(step.choices)

    def _data_choices(self, names: Sequence[str] = SETTINGS_OF_THE_DATA) -> DataChoices:
        def among(values: dict[str, Any]) -> dict[str, Any]:
            return {name: values[name] for name in names if name in values}

        panels = self.project.compare.panels
        return DataChoices(among(self.project.settings.as_dict()), tuple(map(among, panels)))

    def _with_data_choices(self, choices: DataChoices) -> "Document":
        """A setting that `choices` leaves out goes back to its default."""
        usual = {name: getattr(Settings, name) for name in SETTINGS_OF_THE_DATA}
        panels = [
            {name: value for name, value in panel.items() if name not in usual}
            for panel in self.project.compare.panels
        ]
        if len(panels) == len(choices.panels):  # Otherwise they are no longer the same panels.
            panels = [panel | kept for panel, kept in zip(panels, choices.panels, strict=True)]
        document = self.with_options("settings", **usual | choices.settings)
        before, after = self.project, document.project
        was_balanced = weighting(before.settings) == "classes"
        if was_balanced and after.data.n_classes == 2 and weighting(after.settings) == "sides":
            # For two classes that is the same weighting, which would then not have left.
            document = document.with_options("settings", balance=False)
        return document.with_options("compare", panels=panels)


def _has_same_classes(old: Snapshot, new: Snapshot) -> bool:
    """Whether both are one table or example with one label, perhaps in other columns."""

    def origin(step: Snapshot) -> object:
        if step.source.upload:
            return step.source.upload.file
        return step.recipe or step.data.labels.tobytes()

    labels = [(step.data.label_name, step.data.class_names) for step in (old, new)]
    return labels[0] == labels[1] and origin(old) == origin(new)


def _bounded(steps: list[Snapshot]) -> tuple[Snapshot, ...]:
    undo = steps[-UNDO_STEPS:]
    while len(undo) > 1 and sum(each.data.points.size for each in undo) > UNDO_VALUES:
        del undo[0]
    return tuple(undo)


def _with_usual_view(project: Project, *choices: str) -> Project:
    return project.with_options("view", **{name: getattr(View, name) for name in choices})
