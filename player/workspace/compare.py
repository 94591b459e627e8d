"""The Compare page's panels: their controls, their names and their tables."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from core import InputError, Project, Settings
from core.analysis.by_class import right_by_class
from core.controls import Buttons, Menu
from core.learning.losses import LOSSES
from core.learning.problem import Problem
from core.learning.settings import offered
from core.learning.strategies import STRATEGIES
from core.learning.training import check_size, steps_to_compare
from core.learning.trees import Tree
from core.project.project import usable_settings
from core.validation import controls

from ..notation import percent
from ..scenes.outcome import Outcome
from ..scenes.packing import Json
from .fields import Field, button, caption
from .settings import SettingsForm
from .work import Workspace

_EVERY = "All"
_MOST_ADDED = 4


def chosen(work: Workspace) -> int | None:
    """The panel that the controls edit, or None for all of them, as while presenting."""
    if work.enlargement:
        return None
    return work.panel if work.panel in (None, *range(len(work.project.compare.panels))) else 0


def form(work: Workspace, locked: Collection[str]) -> SettingsForm | None:
    """None on any other page."""
    project, index = work.project, chosen(work)
    if project.page != "compare":
        return None
    panels = project.panel_settings()
    if index is None:
        change_all = partial(_change_all, work)
        return SettingsForm(project, panels[0], change_all, locked, _differing(panels))

    def change(**changes: Any) -> None:
        new = [old | changes if i == index else old for i, old in enumerate(project.compare.panels)]
        work.change("compare", panels=new)

    return SettingsForm(project, panels[index], change, locked)


def fields(work: Workspace, locked: Collection[str]) -> Iterator[Field]:
    project, index = work.project, chosen(work)
    if project.page != "compare":
        return
    panels = list(project.compare.panels)
    at = len(panels) - 1 if index is None else index

    def preset(label: str, new: list[dict[str, Any]], words: str = "", off: bool = False) -> Field:
        return button(label, partial(work.change, "compare", panels=new), words, off)

    def pick(name: str) -> None:
        work.panel = None if name == _EVERY else int(name) - 1

    names = [_EVERY, *map(str, range(1, len(panels) + 1))]
    words = "The settings above apply to this panel. With All, a change goes to every panel."
    picker = Buttons("Settings of panel", words, choices={name: name for name in names})
    yield Field("panel", picker, names[0 if index is None else index + 1], pick)
    full = len(panels) >= _MOST_ADDED
    yield preset("Add a panel", [*panels, panels[at]], f"A copy of panel {at + 1}.", full)
    yield preset(f"Remove {at + 1}", panels[:at] + panels[at + 1 :], off=len(panels) <= 2)
    words = "A panel for each strategy, with the same loss."
    yield preset("All strategies", [{"strategy": name} for name in STRATEGIES], words)
    words = "A panel for each loss, with the same strategy."
    yield preset("All losses", [{"loss": name} for name in LOSSES], words)

    rules = {settings.confidence for settings in project.panel_settings() if _has_rule(settings)}
    if len(rules) == 1 and "confidence" not in locked:
        other = "score" if rules == {"distance"} else "distance"
        yield button(
            f"Decide one-vs-all by {other}",
            partial(_change_all, work, confidence=other),
            "The same trained classifiers can be compared by their raw scores, or by the "
            "distance from their boundaries, score / |w|. The accuracy can differ a lot.",
        )
    if (most := _steps_that_fit(project)) is not None:
        yield caption(
            "too_much",
            f"These {len(panels)} runs are too much work together. Use at most {most:,} steps, "
            "fewer panels or features, or a stratified sample of the data.",
        )
        yield button(f"Use {most:,} steps in every panel", partial(_change_all, work, steps=most))


def outcomes(work: Workspace) -> list[Outcome]:
    """Each panel's run; or none, if they are too much together."""
    project = work.project
    if _steps_that_fit(project) is not None:
        return []
    return [work.host.outcome(project.data, settings) for settings in project.panel_settings()]


def _has_rule(settings: Settings) -> bool:
    return "confidence" in STRATEGIES[settings.strategy].options


def _change_all(work: Workspace, **changes: Any) -> None:
    work.change("settings", **changes)
    panels = work.project.compare.panels
    rest = [{name: v for name, v in panel.items() if name not in changes} for panel in panels]
    work.change("compare", panels=rest)


def _steps_that_fit(project: Project) -> int | None:
    problems = []
    for settings in project.panel_settings():
        with suppress(InputError):  # That panel says why it has no run.
            problem = Problem(project.data, usable_settings(project.data, settings)[0])
            check_size(problem)
            problems.append(problem)
    return steps_to_compare(problems)


def _differing(panels: Sequence[Settings]) -> tuple[str, ...]:
    names = panels[0].as_dict()
    return tuple(name for name in names if len({getattr(each, name) for each in panels}) > 1)


def titles(project: Project) -> list[tuple[str, str]]:
    """For each panel, the settings in which the panels differ, and its strategy and loss if not."""
    panels, classes = project.panel_settings(), project.data.class_names
    # A tree, say, makes no difference to panels that have no hierarchy.
    used = {name for each in panels for names in offered(each).values() for name in names}
    differing = [name for name in _differing(panels) if name in used]
    named = [name for name in differing if name != "confidence"]
    if not named or ("confidence" in differing and "strategy" not in named):
        named.insert(0, "strategy")
    shared = [name for name in ("strategy", "loss") if name not in named]

    def words(names: list[str], settings: Settings) -> str:
        text = ", ".join(_describe(name, settings, classes) for name in names)
        return text[:1].upper() + text[1:]

    return [(f"{i}. {words(named, s)}", words(shared, s)) for i, s in enumerate(panels, start=1)]


def _describe(name: str, settings: Settings, classes: Sequence[str]) -> str:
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
        return f"tree {_bracketed(value, classes)}"
    if isinstance(value, bool):
        return f"{words} {'on' if value else 'off'}"
    if isinstance(value, int | float):
        return f"{words} {value:g}"
    if isinstance(value, str):
        return f"{words} {value}"
    return f"{'own' if value else 'default'} {words}"


def _bracketed(tree: Tree, names: Sequence[str]) -> str:
    if isinstance(tree, int):
        return names[tree] if 0 <= tree < len(names) else "?"
    return f"({_bracketed(tree[0], names)} | {_bracketed(tree[1], names)})"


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
