"""One tab's work: the user's own document, and any visit to another. It never changes.

Every method gives a new workspace. So an action that is refused half-way has changed nothing.
"""

import secrets
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from core import Dataset, Project
from core.data.catalog import DATASETS
from core.project.extent import Box
from core.project.project import Page

from ..scenes.outcome import Outcome
from ..scenes.packing import Json
from .document import Document
from .effects import Effect, MovePlayer, Notice, Signal, StoreDataset
from .host import Host
from .storage import Records, SavedDataset, SavedDatasets, Slot
from .upload import Upload

if TYPE_CHECKING:
    from core.lectures.lecture import Stop

    from .opened import Opened

VisitKind = Literal["lesson", "stop", "example", "file"]


@dataclass(frozen=True)
class Visit:
    """A lesson, a lecture's stop, a page's worked example or a project file, while it is open."""

    kind: VisitKind
    title: str
    document: Document
    borrowed: bool = (
        False  # Whether a lesson's work came in a link or a file, and so is not marked.
    )
    noted: str = ""  # A digest of the work that this tab last put in the student's progress.


class Presentation(NamedTuple):
    enlargement: float  # The screen's size against a laptop's.
    lecture: str = ""  # The name of the one that a clicker walks through, if any.


class RemovedStop(NamedTuple):
    place: int  # Where in the lecture, as it is now, the stop would go back.
    stop: "Stop"


@dataclass(frozen=True)
class Workspace:
    mine: Document
    host: Host = field(default_factory=Host, compare=False)
    # The last is on show. A project file can wait under one other visit, so there are at most two.
    visits: tuple[Visit, ...] = ()

    # Where the tab is.
    address: str = ""  # What its links start with.
    page: Page = "playground"
    rewound: bool = False  # Whether Step by step shows step 1 in place of the last step.
    reading: str = ""  # The lesson on the Lessons page, which need not be the open one.
    presentation: Presentation | None = None
    last_lecture: str = ""  # The one that Resume goes back to.
    removed_stops: tuple[RemovedStop, ...] = ()  # In the order that they had in the lecture.
    cross_validating: Hashable = None  # The data and settings that it was last asked for with.

    # What outlasts the tab.
    datasets: SavedDatasets = field(default_factory=SavedDatasets)
    records: Records = field(default_factory=Records)

    # These gather while an action is applied, and `apply` then takes them out.
    effects: tuple[Effect, ...] = ()

    # What is on show.

    @property
    def visit(self) -> Visit | None:
        return self.visits[-1] if self.visits else None

    @property
    def document(self) -> Document:
        return self.visit.document if self.visit else self.mine

    @cached_property
    def project(self) -> Project:
        """The document's, at the tab's page and step."""
        project = self.document.project
        return project.replace(page=self.page, step=1 if self.rewound else project.step)

    @property
    def enlargement(self) -> float:
        """0 unless the page is being presented."""
        return self.presentation.enlargement if self.presentation else 0

    @property
    def own_dataset(self) -> str | None:
        """The id of the user's dataset that holds exactly the points on show, if one does."""
        project = self.document.project
        if project.recipe:
            return None
        return self.datasets.holding(project.data, self.document.source.own)

    @property
    def data_name(self) -> str:
        project = self.document.project
        if project.recipe:
            return DATASETS[project.recipe.name].label
        if key := self.own_dataset:
            return self.datasets.by_id[key].name
        if not len(project.data):
            return "Draw your own"
        return self.document.source.name or "The points on show"

    def outcome(self) -> Outcome:
        return self.host.outcome(self.project.data, self.project.settings)

    def opened(self, upload: Upload) -> "Opened":
        """A file's table and its dataset. It may raise `Pending`."""
        from .opened import open_upload  # It loads the table reader.

        return open_upload(self.host, upload)

    # Changes to what is on show.

    def with_document(self, document: Document) -> "Workspace":
        """In place of the one on show. This is why nothing done on a visit can reach `mine`."""
        return self.with_visit(document=document) if self.visit else replace(self, mine=document)

    def with_visit(self, **changes: Any) -> "Workspace":
        return replace(self, visits=(*self.visits[:-1], replace(self.visits[-1], **changes)))

    def with_options(self, section: str, **changes: Any) -> "Workspace":
        return self.with_document(self.document.with_options(section, **changes))

    def with_step(self, step: int | None) -> "Workspace":
        """The player is there already."""
        return replace(self.with_document(self.document.with_project(step=step)), rewound=False)

    def moved_to(self, step: int | None) -> "Workspace":
        """The player is to go there."""
        return self.with_step(step).with_effect(MovePlayer(step))

    def at_usual_step(self) -> "Workspace":
        """The last. At that one almost nothing happens, so Step by step shows the first."""
        if self.page == "step":
            return replace(self.with_step(None), rewound=True).with_effect(MovePlayer(1))
        return self if self.project.step is None else self.moved_to(None)

    def on_page(self, page: Page) -> "Workspace":
        """Or on the Playground, if this host lacks that page."""
        work = replace(self, page=page if page in self.host.pages else "playground")
        if work.rewound and work.page != "step":
            return replace(work, rewound=False).with_effect(MovePlayer(work.document.project.step))
        return work

    # Effects.

    def with_effect(self, effect: Effect) -> "Workspace":
        return replace(self, effects=(*self.effects, effect))

    def with_notice(self, words: str, offer: tuple[str, Json] | None = None) -> "Workspace":
        return self.with_effect(Notice(words, offer))

    def playing(self) -> "Workspace":
        """From step 0, on a page that plays. A lesson says for itself when to press Play."""
        plays = self.page in ("playground", "compare") and not self.document.project.lesson
        return self.with_effect(Signal("play")) if plays else self

    def with_look_tool(self) -> "Workspace":
        """A pen that was picked for other data would turn a click meant to probe into points."""
        return self.with_effect(Signal("look")) if len(self.document.project.data) else self

    # Writes to what outlasts the tab.

    def with_record(self, slot: Slot[Any], value: Json | None) -> "Workspace":
        return replace(self, records=self.records.written(slot, value))

    def with_new_dataset(
        self, name: str, data: Dataset, extent: Box | None, table: str = ""
    ) -> tuple["Workspace", str]:
        """And the new dataset's id."""
        key = secrets.token_hex(8)
        saved = SavedDataset(self.datasets.unused_name(name), data.fingerprint, table)
        return self._storing(key, data.fingerprint, (saved, data, extent)), key

    def with_dataset(
        self, key: str, data: Dataset, extent: Box | None, table: str = ""
    ) -> "Workspace":
        """With other points in one of the user's datasets."""
        old = self.datasets.by_id[key]
        saved = SavedDataset(old.name, data.fingerprint, table)
        return self._storing(key, old.fingerprint, (saved, data, extent))

    def without_dataset(self, key: str) -> "Workspace":
        return self._storing(key, self.datasets.by_id[key].fingerprint, None)

    def _storing(
        self, key: str, base: str, version: tuple[SavedDataset, Dataset, Box | None] | None
    ) -> "Workspace":
        work = replace(self, datasets=self.datasets.updated({key: version[0] if version else None}))
        return work.with_effect(StoreDataset(key, base, version))
