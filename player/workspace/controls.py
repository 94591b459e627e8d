"""Which controls each page has, and where: in the bar, in the gallery, or one click away."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from typing import Any

from core import InputError, Recipe
from core.controls import Menu
from core.data import editing
from core.data.catalog import DATASETS
from core.data.generators import GENERATORS
from core.data.sampling import stratified_sample
from core.learning.settings import offered
from core.overfitting.kept_settings import shapes_the_fit
from core.validation import controls

from ..pictures import thumbnail
from ..scenes.packing import Json
from . import columns, compare, importing, new_rows
from .downloads import download_fields
from .fields import Field, Option, button, caption, described
from .lessons.course import Course
from .settings import AT_HAND, SettingsForm
from .snapshot import Snapshot
from .work import Workspace

BLANK = "blank"


def find(work: Workspace, name: str) -> Field:
    groups = (
        lambda: bar(work),
        lambda: [_data(work), *_shape(work)],
        lambda: chain(*more_settings(work).values()),
        lambda: extras(work),
        lambda: download_fields(work),
        lambda: importing.fields(work),
        lambda: columns.fields(work),
        lambda: new_rows.fields(work),
    )
    for field in chain.from_iterable(group() for group in groups):
        if field.name == name:
            return field
    raise InputError("A choice came after its control had gone, so it was left out.")


def bar(work: Workspace) -> list[Field]:
    """The settings that are always at hand."""
    if not _trains(work):
        return []
    # Overfitting's solvers have no rate, and that page sweeps the degree itself.
    names = AT_HAND[:2] if work.project.page == "overfitting" else AT_HAND
    return list(map(_form(work).at_hand, names))


def more_settings(work: Workspace) -> dict[str, list[Field]]:
    if not _trains(work):
        return {}
    form = _form(work)
    groups = {}
    for title, offer in offered(form.settings).items():
        names = [name for name in offer if name not in ("strategy", "loss")]  # The bar has these.
        if work.project.page == "overfitting":
            names = [name for name in names if shapes_the_fit(name)]
        if names:
            # Compared runs share their split.
            editor = _own_form(work) if title == "Validation" else form
            groups[title] = list(editor.group(title, names))
    return groups


def extras(work: Workspace) -> list[Field]:
    """Under the bar: Compare's panels, and a setting that would otherwise act unseen."""
    course = Course(work)
    fields = list(compare.fields(work, course.locked))
    if _trains(work) and (weights := (form := _form(work)).settings.initial_weights):
        if (lesson := course.open) and weights == lesson.project().settings.initial_weights:
            return fields  # The lesson tells of its own.
        words = "Training starts from weights of your own. This goes back to small seeded ones."
        drop = partial(form.change, initial_weights=None)
        locked = "initial_weights" in form.locked
        fields.append(button("Drop my starting weights", drop, words, locked))
    return fields


@cache
def examples() -> list[tuple[str, str, str, str]]:
    """Each one's name, label, help and picture."""
    return [(k, e.label, e.help, thumbnail(Recipe(k).make())) for k, e in DATASETS.items()]


def gallery(work: Workspace) -> Json | None:
    """The browser adds the user's own datasets, since it is their keeper."""
    if not (_trains(work) or work.project.page in ("data", "two_classes")):
        return None
    now = work.snapshot
    return {
        "chosen": now.recipe.name if now.recipe else now.own if len(now.data) else BLANK,
        "name": work.data_name,
        "picture": thumbnail(now.data),
        "fields": described(_shape(work)),
    }


def _trains(work: Workspace) -> bool:
    project = work.project
    return {
        "playground": True,
        "compare": True,
        "step": project.calculator.tab != "calculator",
        "overfitting": project.overfitting.view != "regression",
    }.get(project.page, False)


def _own_form(work: Workspace) -> SettingsForm:
    change = partial(work.change, "settings")
    return SettingsForm(work.project, work.project.settings, change, Course(work).locked)


def _form(work: Workspace) -> SettingsForm:
    return compare.form(work, Course(work).locked) or _own_form(work)


def _data(work: Workspace) -> Field:
    def choose(name: str) -> None:
        if name == BLANK:
            work.replace_data(Snapshot(editing.blank()))
        else:
            work.use_example((work.project.recipe or Recipe()).replace(name=name))
            work.play()

    return Field("data", Menu("Data", entries={BLANK: Option(""), **DATASETS}), None, choose)


def _shape(work: Workspace) -> Iterator[Field]:
    """Size, classes, noise and seed where the data is generated; a sample where it is large."""
    data, recipe = work.project.data, work.project.recipe

    def change(name: str, value: Any) -> None:
        work.use_example((recipe or Recipe()).replace(**{name: value}))

    def keep_sample() -> None:
        sample = data.subset(stratified_sample(data.labels, importing.SAMPLE_ROWS))
        work.replace_data(Snapshot(sample), f"{work.data_name}, sampled")

    for name, control in controls(Recipe).items():
        if recipe and name != "name" and recipe.name in GENERATORS:
            yield Field(f"data.{name}", control, getattr(recipe, name), partial(change, name))
    size = f"{len(data):,} points in {data.n_classes} classes."
    yield caption("data.about", DATASETS[recipe.name].help if recipe else size)
    if len(data) > importing.SAMPLE_ROWS:
        words = "Trains faster, and keeps the classes' proportions. Undo brings the rest back."
        yield button(f"Keep a stratified sample of {importing.SAMPLE_ROWS:,}", keep_sample, words)
