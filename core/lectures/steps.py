"""What counts as a step on each page, for a clicker to walk through."""

from typing import NamedTuple

from ..project.project import Project


class Stepped(NamedTuple):
    section: str | None  # None is the project itself.
    field: str
    noun: str  # What its values are, in the plural.
    usual: tuple[int, ...] = ()  # Worth resting at.


_RUN = Stepped(None, "step", "Steps", (0, 1, 2, 10))
_CALCULATOR = Stepped("calculator", "step", "Updates", (1, 2, 3))
_TOPICS = {
    "perceptron": Stepped("two_classes", "update", "Updates", (0, 1, 2, 3)),
    "least_squares": Stepped("two_classes", "step", "Descent steps", (1, 3, 10, 100)),
    "far_points": Stepped("two_classes", "far_count", "Numbers of far-off points"),
    "fisher": Stepped("two_classes", "angle", "Angles"),
    "tree": Stepped("two_classes", "depth", "Depths", (1, 2, 3, 6)),
}
_VIEWS = {
    "degree": Stepped("overfitting", "degree", "Degrees"),
    "regression": Stepped("overfitting", "curve_degree", "Degrees", (0, 1, 3, 9)),
}


def stepped(project: Project) -> Stepped | None:
    """The number that moves the project's page along, if there is one."""
    match project.page:
        case "step" if project.calculator.tab == "calculator":
            return _CALCULATOR
        case "playground" | "step" | "compare":
            return _RUN
        case "two_classes":
            return _TOPICS.get(project.two_classes.topic)
        case "overfitting":
            return _VIEWS.get(project.overfitting.view)
    return None


def at_step(project: Project, step: int | None) -> Project:
    if not (what := stepped(project)):
        return project
    change = {what.field: step}
    return (
        project.with_options(what.section, **change) if what.section else project.replace(**change)
    )


def usual_steps(project: Project) -> tuple[int, ...]:
    """Some to go on to, after the one on show."""
    if not (what := stepped(project)):
        return ()
    now = getattr(getattr(project, what.section) if what.section else project, what.field)
    if now is None:  # Already at the end.
        return ()
    later = [step for step in what.usual if step > now]
    if what is _RUN:
        last = project.settings.steps
        return tuple(sorted({min(step, last) for step in (now + 1, *later, last) if now < last}))
    return tuple(later)
