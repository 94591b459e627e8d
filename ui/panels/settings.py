"""The controls for `Settings`, for the project's own or for one compared panel's."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from core import Settings
from core.learning.settings import offered
from player.hosts.form import SettingsForm

from ..visit import runs, state
from ..widgets.binding import fold
from ..widgets.controls import field
from . import lessons

FOLDED = ("Training", "Features", "Penalties", "Strategy options")


@dataclass(frozen=True)
class Form:
    settings: Settings
    change: Callable[..., object]  # Takes the changed fields as keywords.
    key: str = "settings"
    mixed: tuple[str, ...] = ()  # When it edits several runs, the fields in which they differ.

    def group(self, title: str) -> None:
        """One of the groups of `offered`."""
        project = state.project()
        form = SettingsForm(
            project,
            self.settings,
            self.change,
            run=lambda: runs.trained(project.data, self.settings).run,
            locked=lessons.locked(),
            mixed=self.mixed,
        )
        for each in form.group(title):
            field(each, f"{self.key}-{each.name}")

    def sections(self, titles: Iterable[str] = FOLDED) -> None:
        for title in titles:
            if title in offered(self.settings):
                fold(title, partial(self.group, title))


def project_form() -> Form:
    work = state.current()
    return Form(work.project.settings, lambda **changes: work.change("settings", **changes))
