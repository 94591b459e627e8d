"""The layers under Show, and which of them a scene carries numbers for."""

from collections.abc import Sequence
from typing import Any

from core import Run
from core.project.options import View

from . import exact, halos, margins
from .layer import Layer


def has_arrows(run: Run) -> bool:
    """Whether its weight vectors lie in the stage."""
    return run.problem.features.is_linear and run.data.is_plain_pair


def _has_claims(runs: Sequence[Run]) -> bool:
    strategies = [run.problem.strategy for run in runs if not run.problem.has_one_boundary]
    return any(strategy.binary and not strategy.votes for strategy in strategies)


def _has_ties(runs: Sequence[Run]) -> bool:
    problems = [run.problem for run in runs if not run.problem.has_one_boundary]
    return any(problem.strategy.votes and problem.tree is None for problem in problems)


def _boundaries_label(runs: Sequence[Run]) -> str:
    whose = "The" if runs[0].problem.has_one_boundary else "Each classifier's"
    return f"{whose} boundary (ticks mark its positive side)"


def _arrows_label(runs: Sequence[Run]) -> str:
    return "Weight vector" if runs[0].problem.has_one_boundary else "Weight vectors"


def _ambiguity_label(runs: Sequence[Run]) -> str:
    if not _has_claims(runs):
        return "Areas of tied votes"
    return f"Areas claimed by none, or by several{', or tied' * _has_ties(runs)}"


def zones(runs: Sequence[Run]) -> list[str]:
    """What each kind of hatching means."""
    if _has_claims(runs):
        return [f"claimed by several{', or tied' * _has_ties(runs)}", "claimed by none"]
    return ["tied votes"] if _has_ties(runs) else []


# In the menu's order. `View.layers` has the same names.
LAYERS = {
    "boundaries": Layer(
        _boundaries_label,
        lambda runs: any(run.problem.strategy.binary for run in runs),
    ),
    "ambiguity": Layer(_ambiguity_label, lambda runs: bool(zones(runs))),
    "pull": halos.LAYER,
    "margins": margins.LAYER,
    "exact": exact.LAYER,
    "arrows": Layer(_arrows_label, lambda runs: all(map(has_arrows, runs))),
    "trails": Layer("Trails of earlier boundaries"),
    "batch": Layer("The current batch"),
    "confidence": Layer("Shade by confidence"),
}


STARTING_ON = [name for name, layer in LAYERS.items() if layer.starts_on]


def _is_on(name: str, view: View) -> bool:
    return name not in view.layers_off if name in STARTING_ON else name in view.layers


def offered(runs: Sequence[Run], view: View, is_export: bool) -> dict[str, str]:
    """The labels of the layers that make sense for the runs, by name."""
    return {
        name: layer.label if isinstance(layer.label, str) else layer.label(runs)
        for name, layer in LAYERS.items()
        if runs and layer.suits(runs)
        if _is_on(name, view) or not (is_export and layer.slow)
    }


def to_send(runs: Sequence[Run], view: View, is_export: bool) -> dict[str, Layer]:
    """Those whose numbers the scene carries."""
    return {
        name: LAYERS[name]
        for name in offered(runs, view, is_export)
        if LAYERS[name].numbers and (is_export or _is_on(name, view))
    }


def needed(runs: Sequence[Run], view: View) -> dict[str, Any]:
    """The choices of the view that change the layers' numbers."""
    sent = to_send(runs, view, is_export=False)
    choices = {name: getattr(view, name) for layer in sent.values() for name in layer.choices}
    off = tuple(name for name in STARTING_ON if name not in sent)
    return {"layers": tuple(sent), "layers_off": off, **choices}
