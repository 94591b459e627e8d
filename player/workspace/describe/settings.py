"""The controls for `Settings`, from the descriptions in `core`: a project's, or a panel's."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from core import InputError, Project, Settings
from core.analysis.sought import as_sought, sought_name
from core.controls import Control, Menu, Number, Stops
from core.learning.bases import BASES
from core.learning.features import basis_terms, unsuited
from core.learning.losses import LOSSES
from core.learning.optimizers import OPTIMIZERS
from core.learning.problem import Problem, optimizer_in_use
from core.learning.strategies import STRATEGIES
from core.learning.trees import regroup, splits
from core.learning.weighting import WEIGHTING_SETTINGS, keeping_weighting, weighting
from core.phrases import quoted
from core.project.project import usable_settings
from core.validation import controls

from ...notation import pretty_term
from ...pictures import code_matrix, loss_curve
from ..actions.action import Action
from .fields import Field, Option, Pills, button, caption
from .svm import with_c
from .weighting import weighting_field

_RATES = (*(float(f"{m}e{power}") for power in range(-3, 2) for m in (1, 1.5, 2, 3, 5, 7)), 100.0)
_FUNCTION = "function"
_DIFFERS = "Differs by panel"
_ONE_SCORE = "One score, whose sign decides between the two classes."
_THE_SAME = "Two classes still get one boundary."


@dataclass(frozen=True)
class SettingsForm:
    project: Project
    settings: Settings
    change: Callable[[dict[str, Any]], Action]  # The action that gives some settings new values.
    locked: Collection[str] = ()  # By the open challenge.
    mixed: Collection[str] = ()  # When it edits several runs, the settings in which they differ.

    def at_hand(self, name: str) -> Field:
        """One of `AT_HAND`, as the bar shows it."""
        field, basis = self._field(name), self.settings.basis
        label, words = field.control.label, field.control.help
        if name == "loss" and "class_weights" not in self.mixed:
            field = replace(field, badge="" if weighting(self.settings) == "points" else "balanced")
        elif name == "learning_rate":
            words = "How far each step goes. Automatic is a stable rate worked out from the data."
            rates = Stops(label, words, positive=True, stops=_RATES, blank="Automatic")
            field = replace(field, control=rates)
        elif name == "degree":
            field = replace(field, wording=lambda d: "1, straight" if d == 1 else f"{d}, curved")
            if unsuited(Settings(degree=3), data := self.project.data):
                degrees = [d for d in (1, 2) if not unsuited(Settings(degree=d), data)]
                if degrees == [1]:
                    words = f"Degree 2 would make too many terms of {data.n_features:,} columns."
                stops = Stops(label, words, stops=tuple(degrees))
                field = replace(field, control=stops, locked=field.locked or degrees == [1])
            if basis != "polynomial":  # Sliding it then brings the polynomials back.
                field = replace(
                    field,
                    action=lambda degree: self.change({"basis": "polynomial", "degree": degree}),
                    locked=field.locked or "basis" in self.locked,
                    placeholder=BASES[basis].label if isinstance(basis, str) else "Not in use",
                )
        return replace(field, placeholder=_DIFFERS) if name in self.mixed else field

    def fields(self, names: Iterable[str]) -> Iterator[Field]:
        """The controls for some of the settings in `offered`."""
        for name in names:
            try:
                yield from self._fields(name)
            except InputError as error:  # As for a tree, before there are two classes.
                yield caption(f"{name}.fault", str(error))

    def _field(self, name: str) -> Field:
        control, value = controls(Settings)[name], getattr(self.settings, name)
        if isinstance(control, Menu):
            pictured = {"loss": self._losses, "strategy": self._strategies}
            entries = pictured[name]() if name in pictured else control.entries
            if callable(value):
                entries, value = {_FUNCTION: Option("Your function"), **entries}, _FUNCTION
            control, value = (
                replace(control, entries=entries),
                None if name in self.mixed else value,
            )
        locked, placeholder = name in self.locked, _DIFFERS if name in self.mixed else ""
        action = partial(self._setting, name)
        return Field(name, control, value, action, locked, placeholder=placeholder)

    def _setting(self, name: str, value: Any) -> Action:
        changes = keeping_weighting(self.settings, {name: value}, self.project.data.n_classes)
        fixed = {*self.locked, *(WEIGHTING_SETTINGS if "class_weights" in self.mixed else ())}
        return self.change(
            {key: changes[key] for key in changes if key == name or key not in fixed}
        )

    def _class_weights(self) -> Iterator[Field]:
        classes = self.project.data.n_classes
        yield weighting_field(self.settings, classes, self.change, self.locked, self.mixed)
        if "class_weights" in self.mixed:
            yield caption("class_weights.mixed", "The panels differ. A choice goes to them all.")

    def _strategies(self) -> dict[str, Any]:
        classes, entries = self.project.data.n_classes, {}
        for name, each in STRATEGIES.items():
            words = each.help
            if classes == 2:
                words = _ONE_SCORE if each.two_class_label else f"{words} {_THE_SAME}"
            picture = code_matrix(each.code, each.binary)
            entries[name] = Option(each.label_for(classes), words, picture)
        return entries

    def _fields(self, name: str) -> Iterator[Field]:
        """The controls of one setting. Most have one; a few need none, or several."""
        if name == "class_weights":
            yield from self._class_weights()
            return
        field = self._field(name)
        special: dict[str, Callable[[Field], Iterator[Field]]] = {
            "balance": lambda _: iter(()),  # The control for class weights stands for it too.
            "degree": lambda _: iter(()),
            "initial_weights": lambda _: iter(()),
            "l2": lambda field: with_c(field, self.project.data, self.settings),
            "learning_rate": self._exact_rate,
            "optimizer": self._optimizer,
            "rate_changes": self._rate_changes,
            "terms_off": self._terms,
            "threshold": self._threshold,
            "tree": self._tree,
        }
        if type(field.control) is Control and name not in special:
            raise NotImplementedError(f"No standard control fits {name}: give it one here.")
        yield from special[name](field) if name in special else [field]
        if name in self.mixed and not isinstance(field.control, Menu):
            words = f"{field.control.label}: the panels differ, and this is panel 1's."
            yield caption(f"{name}.mixed", words)
            yield self._button(f"{name}.all", "Give it to every panel", name, field.value)

    def _button(self, name: str, label: str, setting: str, value: Any) -> Field:
        return button(name, label, self._setting(setting, value), locked=setting in self.locked)

    def _losses(self) -> dict[str, Any]:
        """Named as the strategy uses them."""
        strategy = STRATEGIES["joint" if "strategy" in self.mixed else self.settings.strategy]
        binary = strategy.is_binary_for(self.project.data.n_classes)
        entries = {}
        for name, loss in LOSSES.items():
            label = loss.label_for(binary)
            origin = "" if label == loss.label else f"The binary form of {loss.label.lower()}. "
            entries[name] = Option(label, origin + loss.help, loss_curve(loss.binary))
        return entries

    def _exact_rate(self, field: Field) -> Iterator[Field]:
        yield replace(field, name="exact_rate", control=replace(field.control, label="Exact rate"))

    def _optimizer(self, field: Field) -> Iterator[Field]:
        yield field
        if (in_use := optimizer_in_use(self.settings)) != field.value and not self.mixed:
            yield caption("in_use", f"In use: {OPTIMIZERS[in_use].label.lower()}.")

    def _rate_changes(self, field: Field) -> Iterator[Field]:
        changes, step, last = field.value, self.project.step, self.settings.steps
        now = last if step is None else min(step, last)

        def change_rate(rate: float | None) -> Action:
            earlier = [change for change in changes if change[0] < now]
            return self._setting(field.name, earlier if rate is None else [*earlier, (now, rate)])

        control = Number(f"New rate from step {now} on", field.control.help, blank="Unchanged")
        yield Field("new_rate", control, dict(changes).get(now), change_rate, field.locked)
        if changes:
            listed = "; ".join(f"{rate:g} from step {start}" for start, rate in changes)
            yield caption(field.name, listed)
            yield self._button("rate_changes.remove", "Remove rate changes", field.name, ())

    def _terms(self, field: Field) -> Iterator[Field]:
        data = self.project.data
        if data.is_wide or data.has_categories or unsuited(self.settings, data):
            return  # A table's columns are switched off by name, under the bar.
        terms, off = basis_terms(self.settings, data.n_features), field.value
        if len(terms) > 10 and self.settings.optimizer == "plain":
            yield caption("slow", "Plain descent is slow with this many terms.")
            label = "Switch to the automatic optimiser"
            yield self._button("optimizer.automatic", label, "optimizer", "automatic")
        elsewhere = [term for term in off if term not in terms]
        choices = {term: pretty_term(term) for term in terms}
        yield Field(
            "terms",
            Pills(field.control.label, field.control.help, choices=choices),
            [term for term in terms if term not in off],
            lambda on: self._setting(field.name, elsewhere + [t for t in terms if t not in on]),
            field.locked,
        )

    def _threshold(self, field: Field) -> Iterator[Field]:
        """It is typed as the slider shows it, on the class that is sought."""
        data, is_probability = self.project.data, self.settings.loss == "softmax"

        def turned(value: float | None) -> float | None:
            return None if value is None else as_sought(value, data, is_probability)

        if data.n_classes == 2:
            measure = "probability" if is_probability else "score"
            words = f"The model says {quoted(sought_name(data))} where its {measure} is above this."
            yield replace(
                field,
                control=replace(field.control, help=words),
                value=turned(field.value),
                action=lambda value: self._setting("threshold", turned(value)),
            )
        elif field.value is not None:
            yield field

    def _tree(self, field: Field) -> Iterator[Field]:
        data = self.project.data
        tree = Problem(data, usable_settings(data, self.settings)[0]).tree or 0

        def move(node: int, side: list[str]) -> Action:
            return self._setting(field.name, regroup(tree, node, [int(k) for k in side]))

        for node, (positive, negative) in enumerate(splits(tree)):
            choices = {str(k): data.class_names[k] for k in sorted(positive + negative)}
            pills = Pills(
                f"The + side of question #{node + 1}", field.control.help, choices=choices
            )
            chosen = [str(k) for k in positive]
            yield Field(f"side{node}", pills, chosen, partial(move, node), field.locked)
        if field.value is not None:
            yield self._button("tree.default", "Use the default tree", field.name, None)
