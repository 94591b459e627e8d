"""The controls for `Settings`, for the project's own or for one compared panel's."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from core import Settings
from core.controls import Menu, Number
from core.learning.features import basis_terms
from core.learning.losses import LOSSES
from core.learning.optimizers import OPTIMIZERS
from core.learning.problem import Problem, optimizer_in_use
from core.learning.settings import offered
from core.learning.strategies import STRATEGIES
from core.learning.trees import regroup, splits
from core.project.project import usable_settings
from core.validation import controls
from player.notation import pretty_term

from ..visit import runs, state
from ..widgets import text
from ..widgets.binding import action, bound, fold
from ..widgets.controls import control
from . import lessons

FOLDED = ("Training", "Features", "Penalties", "Strategy options")
_DESCRIBED = controls(Settings)


@dataclass(frozen=True)
class Form:
    settings: Settings
    change: Callable[..., object]  # Takes the changed fields as keywords.
    key: str = "settings"
    mixed: tuple[str, ...] = ()  # When it edits several runs, the fields in which they differ.

    def group(self, title: str) -> None:
        """One of the groups of `offered`."""
        special = {
            "loss": self._loss,
            "learning_rate": self._learning_rate,
            "optimizer": self._optimizer,
            "rate_changes": self._rate_changes,
            "initial_weights": self._initial_weights,
            "terms_off": self._terms,
            "tree": self._tree,
        }
        names = offered(self.settings)[title]
        if title != "Model" and set(names) & set(lessons.locked()):
            st.caption("The open challenge locks what is greyed.")
        for name in names:
            special.get(name, partial(self._field, name))()
            if name in self.mixed and not isinstance(_DESCRIBED[name], Menu):
                st.caption(f"{_DESCRIBED[name].label}: the panels differ, and this is panel 1's.")
                self._button("Give it to every panel", f"all-{name}", **{name: self._value(name)})

    def sections(self, titles: Iterable[str] = FOLDED) -> None:
        for title in titles:
            if title in offered(self.settings):
                fold(title, partial(self.group, title))

    def _field(self, name: str, edition: str = "", **more: Any) -> None:
        value, key = self._value(name), f"{self.key}-{name}{edition}"
        more["disabled"] = name in lessons.locked()
        if name in self.mixed and isinstance(_DESCRIBED[name], Menu):
            key += "-mixed"  # An empty menu has a button that clears it, which a full one must not.
            value, more = None, {"placeholder": "Differs by panel", **more}
        control(_DESCRIBED[name], key, value, lambda new: self.change(**{name: new}), **more)

    def _value(self, name: str) -> Any:
        return getattr(self.settings, name)

    def _loss(self) -> None:
        binary = STRATEGIES[self.settings.strategy].binary and "strategy" not in self.mixed
        labels = {name: loss.label_for(binary) for name, loss in LOSSES.items()}
        lines = (
            f"**{labels[name]}**: "
            + ("" if labels[name] == loss.label else f"The binary form of {loss.label.lower()}. ")
            + loss.help
            for name, loss in LOSSES.items()
        )
        # A select box holds on to an option's former name, so other names need another box.
        self._field("loss", "-binary" * binary, format_func=labels.get, help="\n\n".join(lines))

    def _optimizer(self) -> None:
        self._field("optimizer")
        if (
            in_use := optimizer_in_use(self.settings)
        ) != self.settings.optimizer and not self.mixed:
            st.caption(f"In use: {OPTIMIZERS[in_use].label.lower()}.")

    def _button(self, label: str, key: str | None = None, **changes: Any) -> None:
        locked = not set(changes).isdisjoint(lessons.locked())
        st.button(label, key, on_click=action(lambda: self.change(**changes)), disabled=locked)

    def _learning_rate(self) -> None:
        automatic = self.settings.learning_rate is None
        run = runs.trained(state.project().data, self.settings).run if automatic else None
        shown = f"Automatic ({run.rates[0]:g} at first)" if run and run.steps else "Automatic"
        self._field("learning_rate", placeholder=shown)

    def _initial_weights(self) -> None:
        if self.settings.initial_weights:
            self._button("Drop my starting weights", initial_weights=None)

    def _rate_changes(self) -> None:
        changes, step = self.settings.rate_changes, state.project().step
        at_end = step is None or step >= self.settings.steps
        now = self.settings.steps if step is None or at_end else step

        def change_rate(rate: float | None) -> None:
            earlier = [change for change in changes if change[0] < now]
            self.change(rate_changes=earlier + ([(now, rate)] if rate is not None else []))

        label, words = f"New rate from step {now} on", _DESCRIBED["rate_changes"].help
        described = Number(label, words, blank="Unchanged")
        key, locked = f"{self.key}-new_rate", "rate_changes" in lessons.locked()
        control(described, key, dict(changes).get(now), change_rate, disabled=locked)
        if changes:
            st.caption("; ".join(f"{rate:g} from step {start}" for start, rate in changes))
            self._button("Remove rate changes", rate_changes=())

    def _terms(self) -> None:
        settings, described = self.settings, _DESCRIBED["terms_off"]
        terms = basis_terms(settings)
        if len(terms) > 10 and settings.optimizer == "plain":
            st.caption("Plain descent is slow with this many terms.")
            self._button("Switch to the automatic optimiser", optimizer="automatic")
        elsewhere = [name for name in settings.terms_off if name not in terms]
        bound(
            st.pills,
            described.label,
            f"{self.key}-terms",
            [name for name in terms if name not in settings.terms_off],
            lambda on: self.change(terms_off=elsewhere + [t for t in terms if t not in on]),
            options=terms,
            format_func=pretty_term,
            selection_mode="multi",
            help=described.help,
            disabled="terms_off" in lessons.locked(),
        )

    def _tree(self) -> None:
        data = state.project().data
        tree = Problem(data, usable_settings(data, self.settings)[0]).tree or 0
        nodes = list(splits(tree))
        node = st.selectbox(
            "Regroup the question",
            range(len(nodes)),
            format_func=lambda j: f"#{j + 1}{'' if j else ' (the root)'}",
            help="The Tree tab beside the stage shows each question.",
        )
        positive, negative = nodes[node]
        bound(
            st.pills,
            "Classes on its + side",
            f"{self.key}-side",
            sorted(positive),
            lambda side: self.change(tree=regroup(tree, node, side)),
            options=sorted(positive + negative),
            format_func=lambda k: text.markdown(data.class_names[k]),
            selection_mode="multi",
            help=_DESCRIBED["tree"].help,
            disabled="tree" in lessons.locked(),
        )
        if self.settings.tree is not None:
            self._button("Use the default tree", tree=None)


def project_form() -> Form:
    work = state.current()
    return Form(work.project.settings, lambda **changes: work.change("settings", **changes))
