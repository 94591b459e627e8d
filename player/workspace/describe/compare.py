"""The Compare page's controls and tables."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np

from core import Evaluation, Project, Run, evaluate
from core.analysis.formulas import formula_weights
from core.controls import Buttons
from core.learning.losses import LOSSES
from core.learning.strategies import STRATEGIES
from core.phrases import quoted

from ...notation import percent, percent_range, share_of
from ...scenes.outcome import Outcome
from ...scenes.packing import Json
from ..actions.settings import ChangeAllPanels, ChangeOptions, ChangePanel, ChoosePanel
from ..compare import chosen_panel, differing, has_rule, steps_that_fit
from ..work import Workspace
from .fields import Field, button, caption
from .settings import SettingsForm

_EVERY = "All"
_MOST_ADDED = 4


def form(work: Workspace, locked: Collection[str]) -> SettingsForm:
    """The settings of the chosen panel, or of all of them."""
    project, index = work.project, chosen_panel(work)
    panels = project.panel_settings()
    if index is None:
        return SettingsForm(project, panels[0], ChangeAllPanels, locked, differing(project))
    return SettingsForm(project, panels[index], lambda values: ChangePanel(index, values), locked)


def fields(work: Workspace, locked: Collection[str]) -> Iterator[Field]:
    project, index = work.project, chosen_panel(work)
    panels = list(project.compare.panels)
    at = len(panels) - 1 if index is None else index

    def having(new: list[dict[str, Any]]) -> ChangeOptions:
        return ChangeOptions("compare", {"panels": new})

    def pick(name: str) -> ChoosePanel:
        return ChoosePanel(None if name == _EVERY else int(name) - 1)

    names = [_EVERY, *map(str, range(1, len(panels) + 1))]
    words = "The settings above apply to this panel. With All, a change goes to every panel."
    picker = Buttons("Settings of panel", words, choices={name: name for name in names})
    yield Field("panel", picker, names[0 if index is None else index + 1], pick)
    more, full = having([*panels, panels[at]]), len(panels) >= _MOST_ADDED
    yield button("panels.add", "Add a panel", more, f"A copy of panel {at + 1}.", full)
    fewer = having(panels[:at] + panels[at + 1 :])
    yield button("panels.remove", f"Remove {at + 1}", fewer, locked=len(panels) <= 2)
    strategies = having([{"strategy": name} for name in STRATEGIES])
    words = "A panel for each strategy, with the same loss."
    yield button("panels.strategies", "All strategies", strategies, words)
    words = "A panel for each loss, with the same strategy."
    yield button("panels.losses", "All losses", having([{"loss": name} for name in LOSSES]), words)

    if project.data.n_classes == 2 and differing(project) == ("strategy",):
        yield caption(
            "same", "With two classes, every strategy seeks the same one boundary. Try All losses."
        )

    rules = {settings.confidence for settings in project.panel_settings() if has_rule(settings)}
    if len(rules) == 1 and project.data.n_classes > 2 and "confidence" not in locked:
        other = "score" if rules == {"distance"} else "distance"
        yield button(
            f"panels.by_{other}",
            f"Decide one-vs-all by {other}",
            ChangeAllPanels({"confidence": other}),
            "The same trained classifiers can be compared by their raw scores, or by the "
            "distance from their boundaries, score / |w|. The accuracy can differ a lot.",
        )
    if (most := steps_that_fit(project)) is not None:
        yield caption(
            "too_much",
            f"These {len(panels)} runs are too much work together. Use at most {most:,} steps, "
            "fewer panels or features, or a stratified sample of the data.",
        )
        label = f"Use {most:,} steps in every panel"
        yield button("panels.shorten", label, ChangeAllPanels({"steps": most}))


def tables(
    project: Project, names: Sequence[tuple[str, str]], runs: Sequence[Outcome]
) -> list[Json]:
    """The runs at their last steps, as a whole and by class. The first row is the heading."""
    named = [(name, run) for (name, _), (run, _) in zip(names, runs, strict=True) if run]
    if not named:
        return []
    results = [evaluate(run) for _, run in named]
    first = results[0]  # Compared runs share their split, and so their baseline.
    points = f"{first.total:,} {'held-out' if first.held_out else 'training'} points"
    whole = [["Run", "Training accuracy", "Validation accuracy", "Baseline", "Worst recall"]]
    whole[0] += [] if first.auc is None else ["AUC"]
    whole[0] += ["Classifiers", "Parameters", "Steps to converge", "Training time"]
    by_class = [["Class", *project.data.class_names]]
    for (name, run), result in zip(named, results, strict=True):
        whole.append([name, percent(run.accuracy[-1]), *_measures(result), *_costs(run)])
        counts = result.confusion
        by_class.append([name, *map(share_of, counts.diagonal(), counts.sum(axis=1))])
    interval = " A validation accuracy is followed by its 95% interval." * first.held_out
    about_whole = (
        f"At the last step.{interval} The baseline is always answering "
        f"{quoted(first.class_names[first.commonest])}. A run has converged once its loss stays "
        "within 1% of its whole fall from where it ends. Losses are not on one scale, so only "
        "accuracy is charted."
    )
    about_classes = f"Recall: how many of each class are found, among the {points}."
    return [
        {"caption": about_whole, "rows": whole},
        {"caption": about_classes, "rows": [list(row) for row in zip(*by_class, strict=True)]},
    ]


def _measures(result: Evaluation) -> list[str]:
    held_out = f"{percent(result.accuracy)} ({percent_range(*result.interval)})"
    worst = percent(np.nanmin(result.recall))
    auc = [] if result.auc is None else [f"{result.auc:.3f}"]
    return [held_out if result.held_out else "–", percent(result.baseline), worst, *auc]


def _costs(run: Run) -> list[str]:
    weights, converged = formula_weights(run.problem, run.weights[0]), run.steps_to_converge
    return [
        str(len(weights)),
        f"{weights.size:,}",
        f"not in {run.steps:,}" if converged is None else f"{converged:,}",
        f"{1000 * run.seconds:,.0f} ms",
    ]
