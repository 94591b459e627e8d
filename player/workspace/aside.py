"""The user's own work, while a lesson or a demonstration stands in its place."""

from dataclasses import dataclass, field

from core import Project
from core.project.links import opening_project
from core.validation import Validated

from .snapshot import Snapshot

# The sections of a project that hold what a user has typed or tuned, and what to call them.
_OWN_SECTIONS = {
    "settings": "settings",
    "calculator": "Calculator entries",
    "compare": "compared panels",
}


@dataclass
class Aside:
    sections: dict[str, Validated] = field(default_factory=dict)
    data: Snapshot | None = None
    moved_on: bool = False  # Whether the user has left a demonstration and chosen other data.
    opened: Project = field(default_factory=Project)  # What a demonstration last put on show.

    def gives_way_to(self, data: Snapshot, in_lecture: bool) -> bool:
        """The user's own points outrank an example, and of two alike, those chosen later do."""
        if not self.data:
            return True
        if in_lecture:
            return False
        return self.moved_on if bool(data.own) == bool(self.data.own) else bool(data.own)

    def hold_sections(self, mine: Project, opening: Project, with_data: bool) -> None:
        """Those of `mine` that `opening` replaces. `with_data` says that its data is held too."""
        for name, section in opening.sections().items():
            if not (opening.lesson or name in _OWN_SECTIONS):
                continue
            own, held = getattr(mine, name), self.sections.get(name)
            # What was set aside first stays, unless it was nothing and the user has worked since.
            worked = not mine.lesson and not _same(own, getattr(self.opened, name))
            replaced = not _same(own, section) or (opening.lesson and name == "settings")
            goes_with_data = with_data and self.moved_on and (worked or name == "settings")
            if replaced and (held is None or goes_with_data or (worked and _is_usual(name, held))):
                self.sections[name] = own
        self.opened = opening

    def words(self, on_show: Snapshot) -> list[str]:
        """An example and the usual settings are not worth offering back."""
        held, data = self.sections, self.data
        words = [w for s, w in _OWN_SECTIONS.items() if s in held and not _is_usual(s, held[s])]
        return ["points", *words] if data and data.own not in (None, on_show.own) else words


def _same(one: Validated, other: Validated) -> bool:
    """Apart from which tab and which update the Step by step page is showing."""
    place = {"tab": None, "step": None} if hasattr(one, "cases") else {}
    return one.as_dict() | place == other.as_dict() | place


def _is_usual(name: str, section: Validated) -> bool:
    usual = opening_project(), opening_project().with_options("settings", optimizer="plain")
    return any(_same(section, getattr(project, name)) for project in usual)
