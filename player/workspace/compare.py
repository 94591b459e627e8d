"""The Compare page's runs: which one the controls edit, what each is called, and their training."""

from contextlib import suppress

from core import Dataset, InputError, Project, Settings
from core.analysis.margins import c_times_lambda, c_words, has_margins
from core.controls import Menu
from core.learning.losses import LOSSES
from core.learning.problem import Problem
from core.learning.settings import offered
from core.learning.strategies import STRATEGIES
from core.learning.training import check_size, steps_to_compare
from core.learning.weighting import weighting, weighting_among
from core.project.project import usable_settings
from core.validation import controls

from ..notation import tree_words, weighting_words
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


def differing(project: Project) -> tuple[str, ...]:
    """The settings in which the panels differ. "class_weights" stands for the whole weighting."""
    panels, classes = project.panel_settings(), project.data.n_classes

    def value(settings: Settings, name: str) -> object:
        if name == "class_weights":
            return weighting_among(settings, classes)
        return getattr(settings, name)

    names = (name for name in panels[0].as_dict() if name != "balance")
    return tuple(name for name in names if len({value(each, name) for each in panels}) > 1)


def titles(project: Project) -> list[tuple[str, str]]:
    """For each panel, the settings in which the panels differ, and its strategy and loss if not."""
    panels = project.panel_settings()
    # A tree, say, makes no difference to panels that have no hierarchy.
    used = {name for each in panels for names in offered(each).values() for name in names}
    varied = [name for name in differing(project) if name in used]
    # Strategies have options and a weighting of their own, which would make long titles.
    implied = ("confidence", "class_weights") if "strategy" in varied else ("confidence",)
    named = [name for name in varied if name not in implied]
    if not named or ("confidence" in varied and "strategy" not in named):
        named.insert(0, "strategy")
    shared = [name for name in ("strategy", "loss") if name not in named]

    def words(names: list[str], settings: Settings) -> str:
        text = ", ".join(_describe(name, settings, project.data) for name in names)
        return text[:1].upper() + text[1:]

    def subtitle(settings: Settings) -> str:
        unsaid = "class_weights" not in named and weighting(settings) != "points"
        return words([*shared, "class_weights"] if unsaid else shared, settings)

    return [(f"{i}. {words(named, s)}", subtitle(s)) for i, s in enumerate(panels, start=1)]


def _describe(name: str, settings: Settings, data: Dataset) -> str:
    words, value = name.replace("_", " "), getattr(settings, name)
    strategy, classes = STRATEGIES[settings.strategy], data.class_names
    if name == "strategy":
        rule = f" by {settings.confidence}" if has_rule(settings) and len(classes) > 2 else ""
        return strategy.label_for(len(classes)) + rule
    if name == "loss":
        return LOSSES[value].label_for(strategy.is_binary_for(len(classes)))
    if name == "class_weights":
        return weighting_words(settings, len(classes)) or "not balanced"
    if isinstance(described := controls(Settings)[name], Menu):
        return described.entries[value].label
    if name == "l2" and isinstance(settings.loss, str) and has_margins(LOSSES[settings.loss]):
        with suppress(InputError):  # That panel says why it has no run.
            products = c_times_lambda(Problem(data, usable_settings(data, settings)[0]))
            return f"{c_words(products, value)} (λ = {value:g})"
    if name == "learning_rate":
        return "automatic rate" if value is None else f"rate {value:g}"
    if name == "tree" and value:
        return f"tree {tree_words(value, classes)}"
    if isinstance(value, bool):
        return f"{words} {'on' if value else 'off'}"
    if isinstance(value, int | float):
        return f"{words} {value:g}"
    if isinstance(value, str):
        return f"{words} {value}"
    return f"{'own' if value else 'default'} {words}"
