"""The tab's work as plain data, for the browser to keep and hand back. See docs/formats.md.

The record is small, and names the large parts by their fingerprints. Each of those, an attachment,
is sent and stored only once.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import import_module
from typing import Annotated, Any, Literal

import pydantic

from core import InputError, Recipe, Settings
from core.data.splits import unstated_split
from core.lectures.lecture import Stop
from core.lessons.attempts import digest
from core.project import links
from core.project.extent import Extent
from core.project.project import Page
from core.validation import Validated

from ..scenes.packing import Json
from .address import can_be_kept, packed
from .document import SETTINGS_OF_THE_DATA, DataChoices, Document, Snapshot, Source
from .upload import File, Upload
from .work import Presentation, RemovedStop, Visit, VisitKind, Workspace

VERSION = 3


def parts(work: Workspace) -> Json:
    """The record and its attachments, the most needed first, as parts of the state."""
    removed, removed_text = _removed_stops(work.removed_stops)
    record = {
        "version": VERSION,
        "mine": _document(work.mine),
        "visits": [vars(visit) | {"document": _document(visit.document)} for visit in work.visits],
        "tab": {
            "page": work.page,
            "rewound": work.rewound,
            "reading": work.reading,
            "presentation": work.presentation,
            "last_lecture": work.last_lecture,
            "removed_stops": removed,
        },
    }
    documents = [*(visit.document for visit in reversed(work.visits)), work.mine]
    on_show = [document.snapshot for document in documents]
    earlier = [step for document in documents for step in document.history()]
    uploads = [step.source.upload for step in earlier]
    uploads += [upload for each in documents for upload in (each.new_rows, each.unusable)]
    files = {each.file.fingerprint: each.file.attachment for each in uploads if each}
    attachments = _points(on_show) | files | {removed: removed_text} | _points(earlier)
    kept = {f"attachment:{name}": text for name, text in attachments.items() if text}
    return {"record": record, **kept}


def restored(work: Workspace, record: Json, attachments: Mapping[str, str]) -> Workspace:
    """`work` with the tab's work from a record of this version, or one of `MALFORMED`."""
    if record["version"] != VERSION:
        raise ValueError("The record is from a later release.")
    reader, tab = _Reader(attachments), _Tab(**record["tab"])
    visits = [_Visit(**each) for each in record["visits"]]
    removed = json.loads(attachments.get(tab.removed_stops) or "[]")
    work = replace(
        work,
        mine=reader.document(record["mine"]).with_project(lesson=""),
        visits=tuple(reader.visit(visit) for visit in visits),
        page=tab.page,
        rewound=tab.rewound,
        reading=tab.reading,
        presentation=tab.presentation and Presentation(*tab.presentation),
        last_lecture=tab.last_lecture,
        removed_stops=tuple(RemovedStop(int(place), Stop(**stop)) for place, stop in removed),
    )
    for notice in dict.fromkeys(reader.notices):
        work = work.with_notice(notice)
    return work


# Writing.


def _document(document: Document) -> Json:
    return {
        "parameters": links.to_parameters(document.project),
        "now": _snapshot(document.snapshot),
        "undo": [_snapshot(step) for step in document.undo],
        "redo": [_snapshot(step) for step in document.redo],
        "panel": document.panel,
        "unusable": _upload(document.unusable),
        "new_rows": _upload(document.new_rows),
    }


def _snapshot(step: Snapshot) -> Json:
    """What is empty is left out, since a history has many steps."""
    data, recipe = step.data, step.recipe
    source = vars(step.source) | {"upload": _upload(step.source.upload)}
    saved = {
        "recipe": recipe and recipe.as_dict(),
        "columns": recipe and recipe.columns_in(data),
        "points": None if recipe else data.fingerprint,
        "extent": step.extent,
        "source": {name: value for name, value in source.items() if value},
        "choices": step.choices,
    }
    return {name: value for name, value in saved.items() if value}


def _upload(upload: Upload | None) -> Json | None:
    return {"name": upload.name, "origin": upload.origin} if upload else None


def _points(steps: list[Snapshot]) -> dict[str, str | None]:
    datasets = (step.data for step in steps if not step.recipe and can_be_kept(step.data))
    return {data.fingerprint: packed(data) for data in datasets}


@lru_cache(maxsize=8)
def _removed_stops(stops: tuple[RemovedStop, ...]) -> tuple[str, str]:
    """The name and the text of their attachment. A stop can hold megabytes of points."""
    if not stops:
        return "", ""
    text = json.dumps([(place, stop.as_dict()) for place, stop in stops])
    return digest(text), text


# Reading. Storage can hold anything, so these classes check the types of what was written above.


@dataclass(frozen=True)
class _Tab(Validated):
    page: Page
    rewound: bool
    reading: str
    presentation: tuple[Annotated[float, pydantic.Field(gt=0, le=3)], str] | None
    last_lecture: str
    removed_stops: str


@dataclass(frozen=True)
class _Visit(Validated):
    kind: VisitKind
    title: str
    document: dict[str, Any]
    borrowed: bool
    noted: str


@dataclass(frozen=True)
class _Step(Validated):
    extent: Extent | None = None
    made_by: Literal["opening", "first_edit", "edit"] = "opening"
    own: str | None = None
    name: str = ""
    unsaved: bool = False


class _Reader:
    """Makes documents of their records, and gathers a notice for each part that was not kept."""

    def __init__(self, attachments: Mapping[str, str]) -> None:
        self.notices: list[str] = []
        self._attachments = attachments
        self._files: dict[tuple[str, str], File] = {}

    def visit(self, saved: _Visit) -> Visit:
        document = self.document(saved.document)
        return Visit(saved.kind, saved.title, document, saved.borrowed, saved.noted)

    def document(self, saved: Json) -> Document:
        project, notices = links.from_parameters(saved["parameters"])
        self.notices += notices
        if not (now := self._snapshot(saved["now"])):
            now = Snapshot(project.data, project.recipe)
            self.notices.append(
                "This browser had no room to keep your points, so an example is shown. "
                "Open their file again."
            )
        elif (file := saved["now"]["source"].get("upload")) and not now.source.upload:
            self.notices.append(
                f"The file {file['name']} was too large to keep whole. Its points are here; "
                "to change their columns, open it again."
            )
        new_rows = self._upload(saved["new_rows"])
        if saved["new_rows"] and not new_rows:
            name = saved["new_rows"]["name"]
            self.notices.append(f"{name} was too large to keep. Open it again to classify it.")
        project = project.replace(data=now.data, recipe=now.recipe, frame=now.extent)
        return Document(
            links.with_split_of(saved["parameters"], project),
            now.source,
            undo=self._history(saved["undo"]),
            redo=self._history(saved["redo"]),
            panel=None if saved["panel"] is None else abs(int(saved["panel"])),
            unusable=self._upload(saved["unusable"]),
            new_rows=new_rows,
        )

    def _history(self, saved: list[Json]) -> tuple[Snapshot, ...]:
        """It reaches as far as the first step whose points were not kept."""
        steps: list[Snapshot] = []
        for each in reversed(saved):
            if not (step := self._snapshot(each)):
                break
            steps.insert(0, step)
        return tuple(steps)

    def _snapshot(self, saved: Json) -> Snapshot | None:
        recipe = Recipe(**saved["recipe"]) if "recipe" in saved else None
        try:
            if recipe:
                data = recipe.make(saved.get("columns"))
            else:
                data = links.unpack_points(self._attachments.get(saved["points"], ""))
        except InputError:
            return None
        details = dict(saved["source"])
        upload = self._upload(details.pop("upload", None))
        step = _Step(saved.get("extent"), **details)
        source = Source(step.made_by, step.own, step.name, step.unsaved, upload)
        choices = None
        if "choices" in saved:
            settings, panels = saved["choices"]
            settings = {"split": unstated_split(data)} | settings
            choices = DataChoices(_checked(settings), tuple(map(_checked, panels)))
        return Snapshot(data, recipe, step.extent, source, choices)

    def _upload(self, saved: Json | None) -> Upload | None:
        if not saved:
            return None
        import_module("core.tables")  # If the site cannot fetch the reader, the record stays.
        name, fingerprint = key = str(saved["name"]), saved["origin"]["file"]
        if not (text := self._attachments.get(fingerprint)):
            return None
        if key not in self._files:
            self._files[key] = File.from_attachment(name, text)
        return Upload(self._files[key]).with_origin(saved["origin"])


def _checked(values: Json) -> dict[str, Any]:
    settings = Settings(**values)
    return {name: getattr(settings, name) for name in SETTINGS_OF_THE_DATA if name in values}
