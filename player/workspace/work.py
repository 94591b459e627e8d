"""One user's work: the project, its undo history, and what has been set aside."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from core import Dataset, InputError, Project, Recipe
from core.data.catalog import DATASETS
from core.data.generators import GENERATORS
from core.project.extent import Box
from core.project.options import View
from core.project.project import Page

from ..scenes.outcome import Outcome
from ..scenes.packing import Json
from .address import packed
from .aside import Aside
from .host import Host
from .snapshot import Snapshot
from .storage import Records, SavedDatasets

if TYPE_CHECKING:
    from core.lectures.lecture import Stop

    from .opened import Opened
    from .upload import Upload

UNDO_STEPS = 100
UNDO_VALUES = 800_000  # Over all of its steps, though one is always kept.
UNNAMED = "Your data"
_MOST_KEPT_TEXT = 8 << 20

# The choices in the player that refer to places on the stage, and to classes.
_OF_PLACES = ("zoom", "probe", "point", "segment")
_OF_CLASSES = ("classifier", "boundary", "hand", "scale")
# The settings that say what a row of weights means, and so where boundaries set by hand would lie.
_OF_ROWS = ("strategy", "tree", "standardize")


@dataclass
class Workspace:
    project: Project
    host: Host = field(default_factory=Host)
    address: str = ""  # What its links start with.
    undo: list[Snapshot] = field(default_factory=list)
    redo: list[Snapshot] = field(default_factory=list)
    datasets: SavedDatasets = field(default_factory=SavedDatasets)
    records: Records = field(default_factory=Records)
    # What the browser is to do once, such as to show a notice. web/sync/types.js lists them.
    effects: list[Json] = field(default_factory=list)
    aside: Aside = field(default_factory=Aside)

    panel: int | None = 0  # The compared run that the controls edit. None is all of them.
    reading: str = ""  # The lesson on the Lessons page, which need not be the open one.
    borrowed: bool = False  # Whether the open lesson's work came in a link or a file.
    noted: str = ""  # A digest of the work that this tab last put in the student's progress.
    lecture: str = ""  # The one that was last presented.
    in_lecture: bool = False
    enlargement: float = 0  # While presenting, the screen's size against a laptop's.
    rewound: bool = False  # Whether step 1 is only on show for the Step by step page.
    removed_stop: "tuple[int, Stop] | None" = None
    arriving: bytearray = field(default_factory=bytearray)  # A file that comes in parts.
    upload: "Upload | None" = None  # The last file that gave data.
    failed_upload: "Upload | None" = None  # A later one that has not, so far.
    displaced: "tuple[Snapshot, Upload | None] | None" = None  # By what may be its test set.
    new_rows: "Upload | None" = None  # A file whose rows the model classifies.
    # How each dataset was made of `upload`, by its fingerprint.
    origins: dict[str, Json] = field(default_factory=dict)

    _source: Snapshot | None = None

    @property
    def snapshot(self) -> Snapshot:
        data, recipe, frame = self.project.data, self.project.recipe, self.project.frame
        return (self._source or Snapshot(data))._replace(data=data, recipe=recipe, frame=frame)

    @snapshot.setter
    def snapshot(self, new: Snapshot) -> None:
        """Data that is already among the user's datasets is recognised, whatever brought it."""
        self.project = self.project.replace(data=new.data, recipe=new.recipe, frame=new.frame)
        own = new.own or (None if new.recipe else self.datasets.find(new.data))
        self._source = new._replace(own=own)

    @property
    def data_name(self) -> str:
        now = self.snapshot
        if now.recipe:
            return DATASETS[now.recipe.name].label
        if now.own in self.datasets.by_id:
            return self.datasets.by_id[now.own].name
        return (now.name or "The points on show") if len(now.data) else "Draw your own"

    def outcome(self) -> Outcome:
        return self.host.outcome(self.project.data, self.project.settings)

    def notify(self, words: str, offer: tuple[str, Json] | None = None) -> None:
        """`offer` is a button's label, and the action that it sends."""
        self.effects.append({"kind": "notice", "words": words, "offer": offer})

    def change(self, section: str, **changes: Any) -> None:
        """Change some fields of the settings, or of one page's options."""
        before, self.project = self.project.settings, self.project.with_options(section, **changes)
        if any(getattr(before, name) != getattr(self.project.settings, name) for name in _OF_ROWS):
            self.project = self.project.with_options("view", **_unset("boundary", "hand", "scale"))

    def seek(self, step: int | None) -> None:
        """Move the player. Its own moves only set the project's step."""
        self.project = self.project.replace(step=step)
        self.effects.append({"kind": "seek", "step": step})

    def play(self) -> None:
        """From step 0, unless the user's system asks for reduced motion."""
        if self.project.page in ("playground", "compare") and not self.project.lesson:
            self.effects.append({"kind": "play"})

    def navigate(self, page: Page) -> None:
        """The user's own change of page. Step by step opens where something happens."""
        now, step = self.project.page, self.project.step
        if page == "step" != now and step is None:
            self.rewound = True
            self.seek(1)
        elif page != "step" and self.rewound:
            self.rewound = False
            if step == 1:
                self.seek(None)
        self.go_to(page)

    def go_to(self, page: Page) -> None:
        self.project = self.project.replace(page=page if page in self.host.pages else "playground")

    def edit_data(self, data: Dataset, frame: Box | None = None) -> None:
        """A change by hand. The first to an example starts a new dataset of the user's."""
        old = self.snapshot
        if data == old.data:
            return
        new = Snapshot(data, None, frame, origin=old.origin)
        # Clearing leaves the user's dataset as it was, and whatever is drawn next is a new one.
        if len(data) and old.own:
            new = new._replace(own=old.own)
            self.datasets.put(old.own, UNNAMED, old.data, data, frame)
        elif len(data):
            name = f"{UNNAMED} ({self.data_name})" if old.recipe or old.name else UNNAMED
            is_new = not self.datasets.find(data)
            new = new._replace(own=self.datasets.add(name, data, frame), name=name)
            new = new._replace(first_edit=is_new)
        self._advance(new)

    @property
    def upload_in_use(self) -> "Upload | None":
        """The file that the data on show is from, if that is still held."""
        upload, file = self.upload, (self.snapshot.origin or {}).get("file")
        return upload if upload and file == upload.file.fingerprint else None

    def opened(self, upload: "Upload") -> "Opened":
        """Its table and its dataset. It may raise `Pending`."""
        from .opened import open_upload  # It loads the table reader.

        return open_upload(self.host, upload)

    def replace_data(self, new: Snapshot, save_as: str = "", source: str = "") -> None:
        """Other data takes the stage. Starting weights were for the old data, and go with it."""
        old = self.snapshot
        if save_as and not new.recipe and not can_be_kept(new.data):
            self.notify("This table is too large for the browser to keep. A reload will close it.")
            save_as = ""
        if old.name and len(old.data) and not (old.own or old.recipe):
            self.snapshot = old._replace(own=self.datasets.add(old.name, old.data, old.frame))
        if save_as and len(new.data) and not new.recipe:
            new = new._replace(own=self.datasets.add(save_as, new.data, new.frame, source))
        if new.data != old.data:
            self.change("settings", initial_weights=None)
        self.aside.moved_on |= not (self.in_lecture or self.project.lesson)
        self._advance(new._replace(first_edit=False))

    def use_example(self, recipe: Recipe) -> None:
        """Reshaping the example on show is one step to undo, however far a slider is dragged."""
        names = [each.recipe and each.recipe.name for each in (*self.undo[-1:], self.snapshot)]
        undo = self.undo
        self.replace_data(Snapshot(recipe.make(), recipe))
        if names == [recipe.name] * 2 and recipe.name in GENERATORS:
            self.undo = undo

    @property
    def can_undo(self) -> bool:
        """In a lesson or at a lecture's stop, only as far as its own data."""
        in_set_up = self.project.lesson or self.in_lecture
        return bool(self.undo) and not (in_set_up and self.undo[-1].left_for_set_up)

    def undo_or_redo(self, redo: bool) -> None:
        source, target = (self.redo, self.undo) if redo else (self.undo, self.redo)
        if not (self.redo if redo else self.can_undo):
            return
        old, new = self.snapshot, source.pop()._replace(left_for_set_up=False)
        target.append(old)
        saved = self.datasets.by_id.get(old.own or "")
        if old.first_edit and not redo and saved and saved.fingerprint == old.data.fingerprint:
            if saved.name.startswith(old.name):
                self.datasets.remove(old.own or "")
        elif new.own and (new.own == old.own or (redo and new.first_edit)):
            # Going back to other columns of a file is no edit, so the dataset keeps its source.
            kept = saved.source if saved and new.origin != old.origin else ""
            self.datasets.put(new.own, new.name or UNNAMED, old.data, new.data, new.frame, kept)
        self._show(new)
        if self.upload and new.origin:
            self.upload = self.upload.with_origin(new.origin)

    def open(self, project: Project, save_as: str = "") -> None:
        """Take over a lesson, a demonstration or a project file, until `take_back`."""
        mine, aside = self.project, self.aside
        holds_data = not mine.lesson and aside.gives_way_to(self.snapshot, self.in_lecture)
        aside.hold_sections(mine, project, holds_data)
        before = self.snapshot
        if project.data != mine.data:
            self.replace_data(Snapshot(project.data, project.recipe, project.frame), save_as)
            before = self.undo[-1]
        aside.data = before if holds_data else aside.data
        aside.moved_on = bool(save_as)  # A project file is the user's own work too.
        if not project.lesson or project.lesson != mine.lesson:  # Starting again can be undone.
            self.undo[-1:] = [last._replace(left_for_set_up=True) for last in self.undo[-1:]]
            self.redo = []
        self.project = project
        self.borrowed = bool(project.lesson)
        self.go_to(project.page)
        self.seek(project.step)

    def open_lesson(self, lesson: Project) -> None:
        """A lesson leaves alone the options of the pages that it does not use."""
        mine, usual = self.project.sections(), Project().sections()
        used = {"settings", "view", "calculator" if lesson.page == "step" else lesson.page}
        kept = {s: mine[s] for s in set(mine) - used if getattr(lesson, s) == usual[s]}
        if lesson.calculator.tab != "calculator":
            kept["calculator"] = mine["calculator"].replace(tab=lesson.calculator.tab)
        self.open(lesson.replace(**kept))

    def open_link(self, linked: Project) -> None:
        """Closing a lesson that came in a link brings back what the bare address starts with."""
        if linked.lesson:
            mine = self.project.sections().items()
            own = {s: each for s, each in mine if s == "settings" or each != getattr(linked, s)}
            self.aside.sections = own
        self.project, self.borrowed = linked, bool(linked.lesson)
        self.snapshot = self.snapshot._replace(name="" if linked.lesson else "From a link")

    def take_back(self) -> None:
        """Bring back what was set aside. Any lesson closes."""
        tab, data = self.project.calculator.tab, self.aside.data
        if (
            data
            and data.data != self.project.data
            and not (data.own and data.own == self.snapshot.own)
        ):
            # Its dataset may have been edited since, so it is looked up afresh.
            self.replace_data(data._replace(own=None))
            self.seek(None)
        self.project = self.project.replace(lesson="", **self.aside.sections)
        self.change("calculator", tab=tab)
        self.aside = Aside()

    def _advance(self, new: Snapshot) -> None:
        if new.data != self.project.data:
            self.undo, self.redo = [*self.undo[1 - UNDO_STEPS :], self.snapshot], []
            while self.undo[1:] and sum(old.data.points.size for old in self.undo) > UNDO_VALUES:
                del self.undo[0]
        self._show(new)

    def _show(self, new: Snapshot) -> None:
        before, self.snapshot = self.project, new
        # Places, rows and classifiers that were picked on other data mean nothing on this.
        if new.data.axis_names != before.data.axis_names:
            self.change("view", **_unset(*_OF_PLACES, *_OF_CLASSES, "plane"))
            shares_a_column = set(new.data.axis_names) & set(before.data.axis_names)
            if not (shares_a_column or self._new_rows_suit(new.data, before.data)):
                self.new_rows = None
        elif self.project.extent != before.extent:
            self.change("view", **_unset(*_OF_PLACES, *_OF_CLASSES))
        elif new.data.n_classes != before.data.n_classes:
            self.change("view", **_unset(*_OF_CLASSES))

    def _new_rows_suit(self, data: Dataset, before: Dataset) -> bool:
        """Judged by their table as it was read for the data before, which is at hand."""
        if not self.new_rows:
            return False
        from .opened import has_columns_of, table_to_classify

        try:
            return has_columns_of(table_to_classify(self.host, self.new_rows, before), data)
        except InputError:
            return False


def can_be_kept(data: Dataset) -> bool:
    """Whether the browser could store it, and hand it back in one message."""
    return not data.is_wide or len(packed(data)) <= _MOST_KEPT_TEXT


def _unset(*choices: str) -> dict[str, Any]:
    return {name: getattr(View, name) for name in choices}
