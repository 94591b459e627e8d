"""The buttons in the Result view, and what cross-validation has found."""

from collections.abc import Iterator

from core import Recipe

from ..actions.downloads import SaveReport
from ..actions.view import CrossValidate
from ..cross_validation import cross_validated
from ..work import Workspace
from .downloads import REPORT_HELP
from .fields import Field, button


def fields(work: Workspace) -> Iterator[Field]:
    if work.page != "playground":
        return
    words = "Trains five times, each without another fifth of the rows, and tests on that fifth."
    yield button("result.cross_validate", "Cross-validate", CrossValidate(), words)
    # The first screen has controls enough, and its Share menu offers the report too.
    if work.project.recipe != Recipe() or work.cross_validating is not None:
        yield button("result.report", "Save a report", SaveReport(), REPORT_HELP)


def slow_parts(work: Workspace) -> Iterator[tuple[str, str]]:
    """On every page, since a host keeps a result only for as long as each answer asks for it."""
    if crossed := cross_validated(work):
        yield "crossValidation", crossed.words
