"""The Data menu: the examples, and the controls that shape the one on show."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from core import Recipe
from core.controls import Menu
from core.data.catalog import DATASETS
from core.data.generators import GENERATORS
from core.validation import controls

from ...pictures import thumbnail
from ...scenes.packing import Json
from ..actions.action import Action
from ..actions.data import SAMPLE_ROWS, DrawYourOwn, KeepSample, ReshapeExample, UseExample
from ..work import Workspace
from .bar import trains
from .fields import Field, Option, button, caption, described

BLANK = "blank"


def examples(work: Workspace) -> list[tuple[str, str, str, str]]:
    """Each one's name, label, help and picture."""
    pictures = work.host.example_thumbnails()
    return [(name, each.label, each.help, pictures[name]) for name, each in DATASETS.items()]


def describe(work: Workspace) -> Json | None:
    """The browser adds the user's own datasets, since it is their keeper."""
    if not (trains(work) or work.page in ("data", "two_classes")):
        return None
    data, recipe = work.project.data, work.project.recipe
    return {
        "chosen": recipe.name if recipe else work.own_dataset if len(data) else BLANK,
        "name": work.data_name,
        "picture": thumbnail(data),
        "fields": described(_shape(work)),
    }


def fields(work: Workspace) -> Iterator[Field]:
    def choose(name: str) -> Action:
        if name == BLANK:
            return DrawYourOwn()
        return UseExample((work.project.recipe or Recipe()).replace(name=name), plays=True)

    yield Field("data", Menu("Data", entries={BLANK: Option(""), **DATASETS}), None, choose)
    yield from _shape(work)


def _shape(work: Workspace) -> Iterator[Field]:
    """Size, classes, noise and seed where the data is generated; a sample where it is large."""
    data, recipe = work.project.data, work.project.recipe
    if recipe and recipe.name in GENERATORS:
        for name, control in controls(Recipe).items():
            if name != "name":
                reshape = partial(_reshape, recipe, name)
                yield Field(f"data.{name}", control, getattr(recipe, name), reshape)
    size = f"{len(data):,} points in {data.n_classes} classes."
    yield caption("data.about", DATASETS[recipe.name].help if recipe else size)
    if len(data) > SAMPLE_ROWS:
        words = "Trains faster, and keeps the classes' proportions. Undo brings the rest back."
        label = f"Keep a stratified sample of {SAMPLE_ROWS:,}"
        yield button("data.sample", label, KeepSample(), words)


def _reshape(recipe: Recipe, name: str, value: Any) -> Action:
    return ReshapeExample(recipe.replace(**{name: value}))
