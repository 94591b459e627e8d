"""The buttons in the Result view, and what cross-validation has found."""

from collections.abc import Iterator

from core.project.links import opening_project

from ..actions.downloads import SaveReport
from ..actions.view import CrossValidate
from ..cross_validation import cross_validated
from ..work import Workspace
from .downloads import REPORT_HELP
from .fields import Field, button


def fields(work: Workspace) -> Iterator[Field]:
    # The first screen has controls enough, so these wait until anything on it has been changed.
    if work.page != "playground" or work.project == opening_project():
        return
    words = "Trains five times, each without another fifth of the rows, and tests on that fifth."
    yield button("result.cross_validate", "Cross-validate", CrossValidate(), words)
    yield button("result.report", "Save a report", SaveReport(), REPORT_HELP)


def slow_parts(work: Workspace) -> Iterator[tuple[str, str]]:
    """On every page, since a host keeps a result only for as long as each answer asks for it."""
    if crossed := cross_validated(work):
        yield "crossValidation", crossed.words
