"""The Compare page's controls and tables."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from core import Project
from core.analysis.by_class import right_by_class
from core.controls import Buttons
from core.learning.losses import LOSSES
from core.learning.strategies import STRATEGIES

from ...notation import percent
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
    whole = [["Run", "Training accuracy", "Validation accuracy", "Classifiers", "Parameters"]]
    whole[0] += ["Steps to converge", "Training time"]
    by_class = [["Class", *project.data.class_names]]
    for (name, _), (run, _) in zip(names, runs, strict=True):
        if run is None:
            continue
        held_out, converged = run.validation_accuracy, run.steps_to_converge
        whole.append(
            [
                name,
                percent(run.accuracy[-1]),
                "–" if held_out is None else percent(held_out[-1]),
                str(run.problem.shape[0]),
                f"{run.weights[0].size:,}",
                f"not in {run.steps:,}" if converged is None else f"{converged:,}",
                f"{1000 * run.seconds:,.0f} ms",
            ]
        )
        counts = zip(*right_by_class(run), strict=True)
        cells = (f"{right:,} of {n:,} ({percent(right / n)})" if n else "–" for right, n in counts)
        by_class.append([name, *cells])
    captions = (
        "At the last step. A run has converged once its loss stays within 1% of its whole fall "
        "from where it ends. Losses are not on one scale, so only accuracy is charted.",
        "The training points of each class that are right, at the last step.",
    )
    both = whole, [list(row) for row in zip(*by_class, strict=True)]
    return [
        {"caption": c, "rows": rows} for c, rows in zip(captions, both, strict=True) if whole[1:]
    ]
