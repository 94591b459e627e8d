"""What a report says of the data, the settings and the split."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from core import Run, Settings
from core.analysis.sought import sought_class, sought_threshold
from core.analysis.split_notice import split_notice
from core.controls import Buttons, Menu
from core.learning.settings import offered
from core.phrases import counted, quoted
from core.validation import controls

from ...notation import pretty_term, tree_words, weighting_words
from .markup import facts, note, table, tag


@dataclass(frozen=True)
class Origin:
    """Where a run's data came from, as far as that is known."""

    name: str
    about: str = ""
    rows: int | None = None  # In the whole table.
    left_out: tuple[str, ...] = ()  # Its columns that the model does not use.
    notes: tuple[str, ...] = ()  # On what was left out, and why.


def about_data(run: Run, origin: Origin) -> Iterator[Element]:
    data = run.data
    rows = f"{len(data):,}"
    if origin.rows is not None:
        lost = origin.rows - len(data)
        rows = f"{rows} of {origin.rows:,}, so {lost:,} left out" if lost else f"All {rows}"
    used = [
        name if values is None else f"{name} ({len(values):,} categories)"
        for name, values in zip(data.axis_names, data.categories, strict=True)
    ]
    yield facts(
        [
            ("Source", origin.about),
            ("Label", data.label_name),
            ("Rows used", rows),
            ("Columns used", _all_of(used)),
            ("Columns left out", _all_of(origin.left_out) or "None" * (origin.rows is not None)),
        ]
    )
    yield from map(note, origin.notes)


def about_split(run: Run) -> Iterator[Element]:
    data, problem = run.data, run.problem
    held_out = np.bincount(data.labels[problem.validation_rows], minlength=data.n_classes)
    sides = np.column_stack([data.counts - held_out, held_out, data.counts])
    rows = zip((*data.class_names, "All classes"), (*sides, sides.sum(axis=0)), strict=True)
    yield tag("p", f"{_split_words(run)} {split_notice(problem)}")
    yield table(
        ["Class", "Training", "Held out", "All rows"],
        ([name, *(f"{count:,}" for count in counts)] for name, counts in rows),
    )


def about_settings(run: Run) -> Element:
    """Those that have an effect, under the names that their controls have."""
    described = controls(Settings)
    names = [name for group in offered(run.settings).values() for name in group]
    return facts((described[name].label, _value(run, name)) for name in names)


def _all_of(names: Sequence[str]) -> str:
    return f"{len(names):,}: {', '.join(names)}" if len(names) > 3 else ", ".join(names)


def _split_words(run: Run) -> str:
    if not (held_out := len(run.problem.validation_rows)):
        return "No row was held out, so the model learned from all of them."
    return (
        f"The model never learned from {counted(held_out, 'row')}, held out at random, class by "
        f"class, with the seed {run.settings.seed}."
    )


def _value(run: Run, name: str) -> str:
    """Empty for a setting that there is nothing to say about."""
    problem, control = run.problem, controls(Settings)[name]
    value: Any = getattr(run.settings, name)
    match name:
        case "loss":
            return problem.loss_label
        case "strategy":
            return problem.strategy.label_for(run.data.n_classes)
        case "class_weights":
            return weighting_words(run.settings, run.data.n_classes).capitalize() or "None"
        case "balance":  # It is one of the class weights.
            return ""
        case "confidence" if problem.has_one_boundary:
            return ""
        case "threshold" if not problem.has_one_boundary:
            return ""
        case "threshold" if value is not None and sought_class(run.data) == 0:
            first, second = map(quoted, run.data.class_names)
            return f"{sought_threshold(problem):.12g} for {first}, so {value:.12g} for {second}"
        case "split" if run.data.together is None:
            return ""
        case "optimizer":
            return problem.optimizer.label
        case "learning_rate" if value is None and run.steps:
            return f"Automatic, starting at {run.rates[0]:.3g}"
        case "rate_changes":
            return "; ".join(f"{rate:g} from step {step:,}" for step, rate in value)
        case "terms_off":
            return f"Without {', '.join(map(pretty_term, value))}" if value else ""
        case "initial_weights":
            return "Set by hand" if value else ""
        case "tree" if problem.tree is not None:
            return tree_words(problem.tree, run.data.class_names)
    if callable(value):
        return "Your function"
    if value is None:
        return getattr(control, "blank", "")
    if isinstance(value, bool):
        return "On" if value else "Off"
    if isinstance(control, Menu):
        return control.entries[value].label
    if isinstance(control, Buttons):
        return control.choices[value]
    if getattr(control, "percent", False):
        return f"{100 * value:.4g}%"
    return f"{value:.12g}" if isinstance(value, int | float) else str(value)
