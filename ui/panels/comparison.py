"""The Compare page's panels: their settings, their names and their table."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import pandas as pd
import streamlit as st

from core import InputError, Run, Settings
from core.analysis.by_class import right_by_class
from core.controls import Menu
from core.learning.losses import LOSSES
from core.learning.problem import Problem
from core.learning.strategies import STRATEGIES
from core.learning.training import check_size, steps_to_compare
from core.learning.trees import Tree
from core.project.project import usable_settings
from core.validation import controls
from player.notation import percent
from player.scenes.outcome import Outcome

from ..visit import runs, state
from ..widgets import text
from ..widgets.binding import action, choice
from . import lessons
from .settings import Form

_EVERY = "All"
_MOST_ADDED = 4


def _panels() -> list[dict[str, Any]]:
    return list(state.project().compare.panels)


def _set_panels(make: Callable[[], Sequence[dict[str, Any]]]) -> Callable[[], None]:
    return action(lambda: state.current().change("compare", panels=make()))


def presets() -> None:
    st.button(
        "All strategies",
        on_click=_set_panels(lambda: [{"strategy": name} for name in STRATEGIES]),
        help="A panel for each strategy, with the same loss.",
    )
    st.button(
        "All losses",
        on_click=_set_panels(lambda: [{"loss": name} for name in LOSSES]),
        help="A panel for each loss, with the same strategy.",
    )
    _other_rule()


def _has_rule(settings: Settings) -> bool:
    return "confidence" in STRATEGIES[settings.strategy].options


def _other_rule() -> None:
    """One-vs-all's accuracy can hang on how its classifiers are compared."""
    panels = state.project().panel_settings()
    rules = {settings.confidence for settings in panels if _has_rule(settings)}
    if len(rules) == 1 and "confidence" not in lessons.locked():
        other = "score" if rules == {"distance"} else "distance"
        st.button(
            f"Decide one-vs-all by {other}",
            on_click=action(lambda: _change_all(confidence=other)),
            help="The same trained classifiers can be compared by their raw scores, or by the "
            "distance from their boundaries, score / |w|. The accuracy can differ a lot.",
        )


def chosen_form() -> Form:
    """Picks one panel or all, and gives the form that edits their settings."""
    project, count = state.project(), len(_panels())
    options = [_EVERY, *map(str, range(1, count + 1))]
    if st.session_state.get("panel") not in options:
        st.session_state["panel"] = "1"
    words = "The sidebar's settings apply to this panel. With All, a change goes to every panel."
    choice("Settings of panel", options=options, key="panel", help=words, wrap=True)
    if st.session_state["panel"] == _EVERY:
        panels = project.panel_settings()
        return Form(panels[0], _change_all, "panels", _differing(panels))
    index = int(st.session_state["panel"]) - 1

    def change(**changes: Any) -> None:
        panels = [old | changes if i == index else old for i, old in enumerate(_panels())]
        state.current().change("compare", panels=panels)

    return Form(project.panel_settings()[index], change, f"panel-{index}")


def _change_all(**changes: Any) -> None:
    work = state.current()
    work.change("settings", **changes)
    panels = [{k: v for k, v in panel.items() if k not in changes} for panel in _panels()]
    work.change("compare", panels=panels)


def add_or_remove() -> None:
    panels, chosen = _panels(), st.session_state["panel"]
    index = len(panels) - 1 if chosen == _EVERY else int(chosen) - 1
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            "Add a panel",
            on_click=_set_panels(lambda: [*panels, panels[index]]),
            disabled=len(panels) >= _MOST_ADDED,
            help=f"A copy of panel {index + 1}.",
        )
        st.button(
            f"Remove {index + 1}",
            on_click=_set_panels(lambda: panels[:index] + panels[index + 1 :]),
            disabled=len(panels) <= 2,
        )


def _steps_that_fit() -> int | None:
    data, problems = state.project().data, []
    for settings in state.project().panel_settings():
        with suppress(InputError):  # That panel says why it has no run.
            problem = Problem(data, usable_settings(data, settings)[0])
            check_size(problem)
            problems.append(problem)
    return steps_to_compare(problems)


def trained() -> list[Outcome]:
    """Each panel's run; or none, if they are too much together."""
    project = state.project()
    if _steps_that_fit() is not None:
        return []
    return [runs.trained(project.data, settings) for settings in project.panel_settings()]


def too_much() -> None:
    most = _steps_that_fit()
    text.warn(
        f"These {len(_panels())} runs are too much work together. Use at most {most:,} steps, "
        "fewer panels or features, or a stratified sample of the data."
    )
    st.button(
        f"Use {most:,} steps in every panel", on_click=action(lambda: _change_all(steps=most))
    )


def _differing(panels: Sequence[Settings]) -> tuple[str, ...]:
    names = panels[0].as_dict()
    return tuple(name for name in names if len({getattr(each, name) for each in panels}) > 1)


def titles(panels: Sequence[Settings]) -> list[str]:
    """Each panel is named by the settings in which the panels differ."""
    differing = _differing(panels)
    named = [name for name in differing if name != "confidence"]
    if not named or ("confidence" in differing and "strategy" not in named):
        named.insert(0, "strategy")
    described = (", ".join(_describe(name, settings) for name in named) for settings in panels)
    return [f"{i}. {words[0].upper()}{words[1:]}" for i, words in enumerate(described, start=1)]


def _describe(name: str, settings: Settings) -> str:
    words, value = name.replace("_", " "), getattr(settings, name)
    strategy = STRATEGIES[settings.strategy]
    if name == "strategy" and _has_rule(settings):
        return f"{strategy.label} by {settings.confidence}"
    if name == "loss":
        return LOSSES[value].label_for(strategy.binary)
    if isinstance(described := controls(Settings)[name], Menu):
        return described.entries[value].label
    if name == "learning_rate":
        return "automatic rate" if value is None else f"rate {value:g}"
    if name == "tree" and value:
        return f"tree {_bracketed(value)}"
    if isinstance(value, bool):
        return f"{words} {'on' if value else 'off'}"
    if isinstance(value, int | float):
        return f"{words} {value:g}"
    if isinstance(value, str):
        return f"{words} {value}"
    return f"{'own' if value else 'default'} {words}"


def _bracketed(tree: Tree) -> str:
    names = state.project().data.class_names
    if isinstance(tree, int):
        return names[tree] if 0 <= tree < len(names) else "?"
    return f"({_bracketed(tree[0])} | {_bracketed(tree[1])})"


def table(names: Sequence[str], outcomes: Sequence[Outcome]) -> None:
    rows = {}
    for name, (run, _) in zip(names, outcomes, strict=True):
        if run is None:
            continue
        held_out, converged = run.validation_accuracy, run.steps_to_converge
        rows[text.markdown(name)] = {
            "Training accuracy": percent(run.accuracy[-1]),
            "Validation accuracy": "–" if held_out is None else percent(held_out[-1]),
            "Classifiers": str(run.problem.shape[0]),
            "Parameters": f"{run.weights[0].size:,}",
            "Steps to converge": f"not in {run.steps:,}" if converged is None else f"{converged:,}",
            "Training time": f"{1000 * run.seconds:,.0f} ms",
        }
    if rows:
        st.table(pd.DataFrame(rows).T.rename_axis("Run"), alt="The runs at their last steps")
        st.caption(
            "At the last step. A run has converged once its loss stays within 1% of its whole fall "
            "from where it ends. Losses are not on one scale, so only accuracy is charted."
        )
        _by_class({name: run for name, (run, _) in zip(names, outcomes, strict=True) if run})


def _by_class(runs: dict[str, Run]) -> None:
    columns = {
        text.markdown(name): [
            f"{right:,} of {count:,} ({percent(right / count)})" if count else "–"
            for right, count in zip(*right_by_class(run), strict=True)
        ]
        for name, run in runs.items()
    }
    classes = pd.Index(map(text.markdown, state.project().data.class_names), name="Class")
    st.table(pd.DataFrame(columns, classes), alt="The training points that are right, by class")
    st.caption("The training points of each class that are right, at the last step.")
