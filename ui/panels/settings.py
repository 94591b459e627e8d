"""The controls for `Settings`, for the project's own or for one compared panel's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from core import Settings
from core.learning.bases import BASES
from core.learning.features import basis_terms
from core.learning.losses import LOSSES
from core.learning.optimizers import OPTIMIZERS
from core.learning.problem import Problem
from core.learning.strategies import STRATEGIES
from core.learning.trees import regroup, splits
from core.limits import MAX_STEPS
from core.project.project import usable_settings
from player.notation import pretty_term

from ..visit import runs, state
from ..widgets import text
from ..widgets.binding import Widget, action, bound, choice, fold, menu, stops

_PENALTIES = (0, 1e-5, 1e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
_BASIS_OPTIONS: dict[str, tuple[str, Any, Any, Any, str]] = {
    "degree": ("Degree", 1, 10, 1, "1 gives straight boundaries; higher degrees can bend more."),
    "centres": ("Bumps along each side", 2, 8, 1, "More bumps can follow finer detail."),
    "width": ("Bump width", 0.25, 3.0, 0.05, "As a share of the gap between bumps."),
    "frequency": ("Highest frequency", 1, 5, 1, "Faster waves can follow finer detail."),
}


@dataclass(frozen=True)
class Form:
    settings: Settings
    change: Callable[..., object]  # Takes the changed fields as keywords.
    key: str = "settings"

    def field(self, widget: Widget, label: str, name: str, **more: Any) -> None:
        value, key = getattr(self.settings, name), f"{self.key}-{name}"
        bound(widget, label, key, value, lambda new: self.change(**{name: new}), **more)

    def strategy_and_loss(self) -> None:
        self.field(st.selectbox, "Strategy", "strategy", **menu(STRATEGIES))
        self.field(st.selectbox, "Loss", "loss", **menu(LOSSES))

    def sections(self) -> None:
        """Everything else, folded away."""
        fold("Training", self.training)
        fold("Features", self.features)
        fold("Penalties", self.penalties)
        if STRATEGIES[self.settings.strategy].binary:
            fold("Strategy options", self.strategy_options)

    def training(self) -> None:
        settings = self.settings
        whole = {"min_value": 0, "max_value": MAX_STEPS, "step": 100}
        self.field(st.number_input, "Steps", "steps", **whole, help="One step is one update.")
        self._rate(
            "Learning rate",
            "learning_rate",
            settings.learning_rate,
            lambda rate: self.change(learning_rate=rate),
            placeholder=self._automatic_rate(),
            help="How far each step goes. Empty means a stable rate worked out from the data.",
        )
        self._rate_changes()
        bound(
            st.select_slider,
            "Batch size",
            f"{self.key}-batch_size",
            settings.batch_size or "All",
            lambda size: self.change(batch_size=None if size == "All" else size),
            options=[*stops([1, 2, 4, 8, 16, 32, 64, 128], settings.batch_size or 1), "All"],
            help="How many points each step learns from. Fewer make quicker but noisier steps.",
        )
        self.field(st.selectbox, "Optimiser", "optimizer", **menu(OPTIMIZERS))
        if settings.optimizer == "momentum":
            kept = "The share of the last step that carries over."
            self.field(
                st.slider, "Momentum β", "momentum", min_value=0.0, max_value=0.99, help=kept
            )
        self.field(
            choice,
            "Combine losses by",
            "reduction",
            options=["mean", "sum"],
            help="A sum grows with the number of points, so it needs a smaller rate.",
        )
        if settings.initial_weights:
            st.button("Drop my starting weights", on_click=self._setting(initial_weights=None))

    def _setting(self, **changes: Any) -> Callable[[], None]:
        return action(lambda: self.change(**changes))

    def _automatic_rate(self) -> str:
        automatic = self.settings.learning_rate is None
        run = runs.trained(state.project().data, self.settings).run if automatic else None
        return f"Automatic ({run.rates[0]:g} at first)" if run and run.steps else "Automatic"

    def _rate(
        self,
        label: str,
        name: str,
        rate: float | None,
        change: Callable[[Any], object],
        **more: Any,
    ) -> None:
        """Typed as text, since a rate spans many powers of ten and may be left empty."""

        def typed(words: str) -> None:
            change(words.strip().replace(",", ".") or None)

        shown = "" if rate is None else f"{rate:.12g}"
        bound(st.text_input, label, f"{self.key}-{name}", shown, typed, **more)

    def _rate_changes(self) -> None:
        changes, step = self.settings.rate_changes, state.project().step
        at_end = step is None or step >= self.settings.steps
        now = self.settings.steps if step is None or at_end else step

        def change_rate(rate: str | None) -> None:
            earlier = [change for change in changes if change[0] < now]
            self.change(rate_changes=earlier + ([(now, rate)] if rate is not None else []))

        self._rate(
            f"New rate from step {now} on",
            "new_rate",
            dict(changes).get(now),
            change_rate,
            placeholder="Unchanged",
            help="Pause anywhere and change the rate: the steps before stay as they are. "
            "At the last step, it applies when you train further.",
        )
        if changes:
            st.caption("; ".join(f"{rate:g} from step {start}" for start, rate in changes))
            st.button("Remove rate changes", on_click=self._setting(rate_changes=()))

    def features(self) -> None:
        settings = self.settings
        self.field(st.selectbox, "Basis", "basis", **menu(BASES))
        for name in BASES[str(settings.basis)].options:
            label, low, high, step, words = _BASIS_OPTIONS[name]
            self.field(st.slider, label, name, min_value=low, max_value=high, step=step, help=words)
        terms = basis_terms(settings)
        if len(terms) > 10 and settings.optimizer == "plain":
            st.caption("Plain descent is slow with this many terms.")
            st.button("Switch to Adam", on_click=self._setting(optimizer="adam"))
        elsewhere = [name for name in settings.terms_off if name not in terms]
        bound(
            st.pills,
            "Terms",
            f"{self.key}-terms",
            [name for name in terms if name not in settings.terms_off],
            lambda on: self.change(terms_off=elsewhere + [t for t in terms if t not in on]),
            options=terms,
            format_func=pretty_term,
            selection_mode="multi",
            help="Click a term to switch it off or on. The constant 1 always stays.",
        )
        centred = "Gives each axis mean 0 and spread 1, so that units do not matter."
        self.field(st.toggle, "Standardise", "standardize", help=centred)

    def penalties(self) -> None:
        for name, label, words in (
            ("l2", "L2 penalty λ", "Keeps every weight small, which smooths the boundaries."),
            ("l1", "L1 penalty", "Pushes the least useful weights to exactly zero."),
        ):
            options = stops(map(float, _PENALTIES), getattr(self.settings, name))
            self.field(
                st.select_slider,
                label,
                name,
                options=options,
                format_func="{:g}".format,
                help=words,
            )

    def strategy_options(self) -> None:
        equal = "Weights the points so that both sides of each binary problem count equally."
        self.field(st.toggle, "Balance the two sides", "balance", help=equal)
        if self.settings.strategy == "one_vs_all":
            self.field(
                choice,
                "Confidence",
                "confidence",
                options=["distance", "score"],
                help="Compare the classifiers by distance from their boundaries, or by raw score.",
            )
        if self.settings.strategy == "hierarchical":
            self._tree()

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
            help="Click a class to move it across. Each side keeps at least one.",
        )
        if self.settings.tree is not None:
            st.button("Use the default tree", on_click=self._setting(tree=None))


def project_form() -> Form:
    work = state.current()
    return Form(work.project.settings, lambda **changes: work.change("settings", **changes))
