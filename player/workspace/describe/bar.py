"""The settings that each page has, and where: in the bar, under it, or one click away."""

from core.learning.settings import AT_HAND, offered
from core.overfitting.kept_settings import shapes_the_fit

from ..actions.settings import ChangeSettings
from ..lessons.course import locked_settings, open_lesson
from ..work import Workspace
from . import compare
from .fields import Field, button, caption
from .settings import SettingsForm


def trains(work: Workspace) -> bool:
    """Whether the page shows a model that the settings decide."""
    project = work.project
    return {
        "playground": True,
        "compare": True,
        "step": project.calculator.tab != "calculator",
        "overfitting": project.overfitting.view != "regression",
    }.get(work.page, False)


def at_hand(work: Workspace) -> list[Field]:
    if not trains(work):
        return []
    # Overfitting's solvers have no rate, and that page sweeps the degree itself.
    names = AT_HAND[:2] if work.page == "overfitting" else AT_HAND
    return list(map(_form(work).at_hand, names))


def more_settings(work: Workspace) -> dict[str, list[Field]]:
    if not trains(work):
        return {}
    form = _form(work)
    groups: dict[str, list[Field]] = {}
    open_to_student: list[Field] = []
    for title, offer in offered(form.settings).items():
        names = [name for name in offer if name not in ("strategy", "loss")]  # The bar has these.
        if work.page == "overfitting":
            names = [name for name in names if shapes_the_fit(name)]
        # Compared runs share their split.
        editor = _project_form(work) if title == "Validation" else form
        if form.locked:
            open_to_student += editor.fields(name for name in names if name not in form.locked)
            names = [name for name in names if name in form.locked]
        if fields := list(editor.fields(names)):
            groups[title] = fields
    if not form.locked:
        return groups
    # What a challenge leaves open comes first, so that nobody has to search among the greyed.
    words = "The challenge locks the rest." if open_to_student else "Every setting here is locked."
    return {"For this challenge": [*open_to_student, caption("locked", words)], **groups}


def extras(work: Workspace) -> list[Field]:
    """Under the bar: Compare's panels, and a setting that would otherwise act unseen."""
    fields = list(compare.fields(work, locked_settings(work))) if work.page == "compare" else []
    if not trains(work):
        return fields
    form, lesson = _form(work), open_lesson(work)
    weights = form.settings.initial_weights
    if not weights or (lesson and weights == lesson.project().settings.initial_weights):
        return fields  # A lesson's own weights are explained by the lesson.
    drop = button(
        "initial_weights.drop",
        "Drop my starting weights",
        form.change({"initial_weights": None}),
        "Training starts from weights of your own. This goes back to small seeded ones.",
        locked="initial_weights" in form.locked,
    )
    return [*fields, drop]


def _project_form(work: Workspace) -> SettingsForm:
    return SettingsForm(work.project, work.project.settings, ChangeSettings, locked_settings(work))


def _form(work: Workspace) -> SettingsForm:
    if work.page == "compare":
        return compare.form(work, locked_settings(work))
    return _project_form(work)
