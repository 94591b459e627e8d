"""The Compare page's runs: which one the controls edit, what each is called, and their training."""

from collections.abc import Sequence
from contextlib import suppress

from core import InputError, Project, Settings
from core.controls import Menu
from core.learning.losses import LOSSES
from core.learning.problem import Problem
from core.learning.settings import offered
from core.learning.strategies import STRATEGIES
from core.learning.training import check_size, steps_to_compare
from core.learning.trees import Tree
from core.project.project import usable_settings
from core.validation import controls

from ..scenes.outcome import Outcome
from .work import Workspace


def chosen_panel(work: Workspace) -> int | None:
    """The panel that the controls edit, or None for all of them, as while presenting."""
    panel = work.document.panel
    if work.presentation or panel is None:
        return None
    return panel if panel < len(work.project.compare.panels) else 0


def outcomes(work: Workspace) -> list[Outcome]:
    """Each panel's run; or none, if they are too much together."""
    project = work.project
    if steps_that_fit(project) is not None:
        return []
    return [work.host.outcome(project.data, settings) for settings in project.panel_settings()]


def has_rule(settings: Settings) -> bool:
    """Whether its classifiers can be compared by score or by distance."""
    return "confidence" in STRATEGIES[settings.strategy].options


def steps_that_fit(project: Project) -> int | None:
    """None unless the runs are too much work together."""
    problems = []
    for settings in project.panel_settings():
        with suppress(InputError):  # That panel says why it has no run.
            problem = Problem(project.data, usable_settings(project.data, settings)[0])
            check_size(problem)
            problems.append(problem)
    return steps_to_compare(problems)


def differing(panels: Sequence[Settings]) -> tuple[str, ...]:
    names = panels[0].as_dict()
    return tuple(name for name in names if len({getattr(each, name) for each in panels}) > 1)


def titles(project: Project) -> list[tuple[str, str]]:
    """For each panel, the settings in which the panels differ, and its strategy and loss if not."""
    panels, classes = project.panel_settings(), project.data.class_names
    # A tree, say, makes no difference to panels that have no hierarchy.
    used = {name for each in panels for names in offered(each).values() for name in names}
    varied = [name for name in differing(panels) if name in used]
    named = [name for name in varied if name != "confidence"]
    if not named or ("confidence" in varied and "strategy" not in named):
        named.insert(0, "strategy")
    shared = [name for name in ("strategy", "loss") if name not in named]

    def words(names: list[str], settings: Settings) -> str:
        text = ", ".join(_describe(name, settings, classes) for name in names)
        return text[:1].upper() + text[1:]

    return [(f"{i}. {words(named, s)}", words(shared, s)) for i, s in enumerate(panels, start=1)]


def _describe(name: str, settings: Settings, classes: Sequence[str]) -> str:
    words, value = name.replace("_", " "), getattr(settings, name)
    strategy = STRATEGIES[settings.strategy]
    if name == "strategy" and has_rule(settings):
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
