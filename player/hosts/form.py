"""Which controls apply and what each does, from the descriptions in `core`."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from core import InputError, Project, Recipe, Run, Settings
from core.controls import Described, Menu, Number
from core.data import editing
from core.data.catalog import DATASETS
from core.data.generators import GENERATORS
from core.learning.features import basis_terms
from core.learning.losses import LOSSES
from core.learning.optimizers import OPTIMIZERS
from core.learning.problem import Problem, optimizer_in_use
from core.learning.settings import offered
from core.learning.strategies import STRATEGIES
from core.learning.trees import regroup, splits
from core.project.project import usable_settings
from core.validation import controls

from ..notation import pretty_term
from ..workspace import Snapshot, Workspace
from .fields import Button, Caption, Entry, Field, Pills

_SHOWN, _BLANK, _FUNCTION = "shown", "blank", "function"


def form(
    work: Workspace, run: Run | None = None, locked: Collection[str] = ()
) -> dict[str, list[Field]]:
    """Every control that now has an effect, in groups. The first is never folded away."""
    project = work.project
    change = partial(work.change, "settings")
    settings = SettingsForm(project, project.settings, change, lambda: run, locked)
    groups = {"Model": [data_menu(work)], "Dataset": list(recipe_fields(work))}
    for title in offered(project.settings):
        groups.setdefault(title, []).extend(settings.group(title))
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
    run: Callable[[], Run | None]  # It knows the automatic rate.
    locked: Collection[str] = ()  # By the open challenge.
    mixed: Collection[str] = ()  # When it edits several runs, the settings in which they differ.

    def group(self, title: str) -> Iterator[Field]:
        """One of the groups of `offered`."""
        names = offered(self.settings)[title]
        if title != "Model" and set(names) & set(self.locked):
            yield Field(f"{title}.locked", Caption("The open challenge locks what is greyed."))
        for name in names:
            try:
                yield from self._fields(name)
            except InputError as error:  # As for a tree, before there are two classes.
                yield Field(f"{name}.fault", Caption(str(error)))

    def _fields(self, name: str) -> Iterator[Field]:
        """The controls of one setting. Most have one; a few need none, or several."""
        control, value = controls(Settings)[name], getattr(self.settings, name)
        field = Field(
            name, control, value, lambda new: self.change(**{name: new}), name in self.locked
        )
        if name == "loss":
            field = replace(field, control=self._losses())
        if isinstance(menu := field.control, Menu):
            if name in self.mixed:
                field = replace(field, value=None)
            elif callable(value):
                entries = {_FUNCTION: Entry("Your function"), **menu.entries}
                field = replace(field, control=replace(menu, entries=entries), value=_FUNCTION)
        special = {
            "learning_rate": self._learning_rate,
            "optimizer": self._optimizer,
            "rate_changes": self._rate_changes,
            "initial_weights": self._initial_weights,
            "terms_off": self._terms,
            "tree": self._tree,
        }
        yield from special[name](field) if name in special else [field]
        if name in self.mixed and not isinstance(control, Menu):
            words = f"{control.label}: the panels differ, and this is panel 1's."
            yield Field(f"{name}.mixed", Caption(words))
            to_all = self._button("Give it to every panel", **{name: value})
            yield replace(to_all, name=f"{name}.all")

    def _button(self, label: str, **changes: Any) -> Field:
        locked = not set(changes).isdisjoint(self.locked)
        return Field(label, Button(label), None, lambda _: self.change(**changes), locked)

    def _losses(self) -> Menu:
        """Named as the strategy uses them."""
        binary = STRATEGIES[self.settings.strategy].binary and "strategy" not in self.mixed
        entries = {}
        for name, loss in LOSSES.items():
            label = loss.label_for(binary)
            origin = "" if label == loss.label else f"The binary form of {loss.label.lower()}. "
            entries[name] = Entry(label, origin + loss.help)
        return Menu(controls(Settings)["loss"].label, entries=entries)

    def _learning_rate(self, field: Field) -> Iterator[Field]:
        run, control = self.run() if field.value is None else None, field.control
        if isinstance(control, Number) and run and run.steps:
            control = replace(control, blank=f"{control.blank} ({run.rates[0]:g} at first)")
        yield replace(field, control=control)

    def _optimizer(self, field: Field) -> Iterator[Field]:
        yield field
        if (in_use := optimizer_in_use(self.settings)) != field.value and not self.mixed:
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
        yield Field("new_rate", control, dict(changes).get(now), change_rate, field.locked)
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
            field.locked,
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
            chosen = [str(k) for k in positive]
            yield Field(f"side{node}", pills, chosen, partial(move, node), field.locked)
        if field.value is not None:
            yield self._button("Use the default tree", tree=None)
