"""The playground's controls, built from the descriptions in `core`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from core import Project, Recipe, Run, Settings
from core.controls import Described, Menu, Number
from core.data import editing
from core.data.catalog import DATASETS
from core.data.generators import GENERATORS
from core.learning.features import basis_terms
from core.learning.optimizers import OPTIMIZERS
from core.learning.problem import Problem, optimizer_in_use
from core.learning.settings import offered
from core.learning.trees import regroup, splits
from core.project.project import usable_settings
from core.validation import controls

from ..notation import pretty_term
from ..workspace import Snapshot, Workspace
from .fields import Button, Caption, Entry, Field, Pills

_SHOWN, _BLANK, _FUNCTION = "shown", "blank", "function"


def form(work: Workspace, run: Run | None = None) -> dict[str, list[Field]]:
    """Every control that now has an effect, in groups. The first is never folded away."""
    project = work.project
    settings = SettingsForm(project, project.settings, partial(work.change, "settings"), run)
    groups = {"Model": [data_menu(work)], "Dataset": list(recipe_fields(work))}
    for title, names in offered(project.settings).items():
        groups.setdefault(title, []).extend(f for name in names for f in settings.fields(name))
    return {title: fields for title, fields in groups.items() if fields}


def data_menu(work: Workspace) -> Field:
    """The user's own datasets, the latest first; then a blank stage and the examples."""
    recipe, shelf = work.project.recipe, work.shelf
    entries: dict[str, Described] = {_BLANK: Entry("Draw your own"), **DATASETS}
    own = shelf.names(reserved=[entry.label for entry in entries.values()])
    entries = {name: Entry(label) for name, label in reversed(own.items())} | entries
    now = recipe.name if recipe else work.own if len(work.project.data) else _BLANK
    if now not in entries:  # From a link or a lesson, or deleted from the shelf.
        now, entries = _SHOWN, {_SHOWN: Entry("The points on show")} | entries

    def choose(name: str) -> None:
        shelf.wanted = None
        if name in shelf.unsaved:
            data, frame = shelf.unsaved[name]
            work.replace_data(Snapshot(data, None, frame, name))
        elif name in shelf.entries:
            shelf.wanted = name
        elif name == _BLANK:
            work.replace_data(Snapshot(editing.blank()))
        elif name in DATASETS:
            work.use_example((work.project.recipe or Recipe()).replace(name=name))

    words = "You can draw on top of any dataset. Your own stay in this menu."
    menu = Menu(controls(Recipe)["name"].label, words, entries=entries)
    return Field("data", menu, shelf.wanted if shelf.wanted in entries else now, choose)


def recipe_fields(work: Workspace) -> Iterator[Field]:
    """Size, classes, noise and seed, where the data is generated."""
    if not (recipe := work.project.recipe):
        return

    def change(name: str, value: Any) -> None:
        work.use_example((work.project.recipe or recipe).replace(**{name: value}))

    yield Field("data.about", Caption(DATASETS[recipe.name].help))
    for name, control in controls(Recipe).items():
        if name != "name" and recipe.name in GENERATORS:
            yield Field(f"data.{name}", control, getattr(recipe, name), partial(change, name))


@dataclass(frozen=True)
class SettingsForm:
    project: Project
    settings: Settings
    change: Callable[..., object]  # Takes the changed settings as keywords.
    run: Run | None = None  # It knows the automatic rate.

    def fields(self, name: str) -> Iterator[Field]:
        """The controls of one setting. Most have one; a few need none, or several."""
        plain = Field(
            name,
            controls(Settings)[name],
            getattr(self.settings, name),
            lambda value: self.change(**{name: value}),
        )
        special = {
            "learning_rate": self._learning_rate,
            "optimizer": self._optimizer,
            "rate_changes": self._rate_changes,
            "initial_weights": self._initial_weights,
            "terms_off": self._terms,
            "tree": self._tree,
        }
        if name in special:
            yield from special[name](plain)
        elif isinstance(menu := plain.control, Menu) and callable(plain.value):
            entries = {_FUNCTION: Entry("Your function"), **menu.entries}
            yield replace(plain, control=replace(menu, entries=entries), value=_FUNCTION)
        else:
            yield plain

    def _button(self, label: str, **changes: Any) -> Field:
        return Field(label, Button(label), change=lambda _: self.change(**changes))

    def _learning_rate(self, field: Field) -> Iterator[Field]:
        run, control = self.run, field.control
        if isinstance(control, Number) and field.value is None and run and run.steps:
            control = replace(control, blank=f"{control.blank} ({run.rates[0]:g} at first)")
        yield replace(field, control=control)

    def _optimizer(self, field: Field) -> Iterator[Field]:
        yield field
        if (in_use := optimizer_in_use(self.settings)) != field.value:
            yield Field("in_use", Caption(f"In use: {OPTIMIZERS[in_use].label.lower()}."))

    def _initial_weights(self, field: Field) -> Iterator[Field]:
        if field.value:
            yield self._button("Drop my starting weights", initial_weights=None)

    def _rate_changes(self, field: Field) -> Iterator[Field]:
        changes, step, last = field.value, self.project.step, self.settings.steps
        now = last if step is None else min(step, last)

        def change_rate(rate: float | None) -> None:
            earlier = [change for change in changes if change[0] < now]
            field.change(earlier + ([(now, rate)] if rate is not None else []))

        control = Number(f"New rate from step {now} on", field.control.help, blank="Unchanged")
        yield Field("new_rate", control, dict(changes).get(now), change_rate)
        if changes:
            listed = "; ".join(f"{rate:g} from step {start}" for start, rate in changes)
            yield Field(field.name, Caption(listed))
            yield self._button("Remove rate changes", rate_changes=())

    def _terms(self, field: Field) -> Iterator[Field]:
        terms, off = basis_terms(self.settings), field.value
        if len(terms) > 10 and self.settings.optimizer == "plain":
            yield Field("slow", Caption("Plain descent is slow with this many terms."))
            yield self._button("Switch to the automatic optimiser", optimizer="automatic")
        elsewhere = [term for term in off if term not in terms]
        choices = {term: pretty_term(term) for term in terms}
        yield Field(
            "terms",
            Pills(field.control.label, field.control.help, choices=choices),
            [term for term in terms if term not in off],
            lambda on: field.change(elsewhere + [term for term in terms if term not in on]),
        )

    def _tree(self, field: Field) -> Iterator[Field]:
        data = self.project.data
        tree = Problem(data, usable_settings(data, self.settings)[0]).tree or 0

        def move(node: int, side: list[str]) -> None:
            field.change(regroup(tree, node, [int(k) for k in side]))

        for node, (positive, negative) in enumerate(splits(tree)):
            choices = {str(k): data.class_names[k] for k in sorted(positive + negative)}
            pills = Pills(
                f"The + side of question #{node + 1}", field.control.help, choices=choices
            )
            yield Field(f"side{node}", pills, [str(k) for k in positive], partial(move, node))
        if field.value is not None:
            yield self._button("Use the default tree", tree=None)
