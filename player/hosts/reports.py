"""What a browser reports and what it is asked to keep, whichever host carries them."""

import zlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from core import InputError
from core.project.options import View

from .. import record
from ..scenes.packing import Json
from ..shelf import Entry
from ..workspace import Workspace

# What `restore` raises for a record that is missing, damaged or of another version.
UNREADABLE = (KeyError, TypeError, ValueError, zlib.error)


def take_actions(work: Workspace, report: Json, apply: Callable[[Json], object]) -> None:
    """The player's place, then each edit that has not come before. A refusal becomes a notice."""
    fresh = [edit for edit in report["edits"] if edit["seq"] > work.seq]
    if fresh:
        work.notices = []
    try:
        place = {"step": report["step"], "view": View(**report["view"])}
        # Where Python has moved one since the browser last heard, Python's is the newer.
        current = {p: value for p, value in place.items() if report["moves"][p] == work.moves[p]}
        work.project = work.project.replace(**current)
    except InputError as error:
        work.notices = [str(error)]
    for edit in fresh:
        work.seq = edit["seq"]
        try:
            apply(edit)
        except InputError as error:
            work.notices = [str(error)]


def state(work: Workspace) -> Json:
    """What the player needs in order to confirm its edits and follow Python's moves."""
    return {
        "seq": work.seq,
        "moves": {**work.moves},
        "step": work.project.step,
        "view": work.project.view.as_dict(),
        "fingerprint": work.project.data.fingerprint,
        "canUndo": bool(work.undo),
        "canRedo": bool(work.redo),
    }


def take_stores(work: Workspace, report: Json) -> None:
    """What the browser has on its shelf and in its notes."""
    shelf = report["shelf"]
    entries = {entry_id: Entry(*entry) for entry_id, entry in shelf["entries"].items()}
    work.shelf.update(entries, shelf["stored"])
    work.shelf.fault = shelf["fault"]
    work.notes.update(**report["notes"])


def to_store(work: Workspace, held: set[str], files: Mapping[str, str] = {}) -> Json:
    """What the browser is to keep. It has the attachments in `held`; `files` are the host's own."""
    shelf, notes = work.shelf, work.notes
    datasets = [*record.attached(work), *(data for data, _ in shelf.unsaved.values())]
    makers: list[tuple[str, Callable[[], str]]] = [
        (data.fingerprint, partial(record.packed, data)) for data in datasets
    ]
    # The most needed come first, in case there is no room for all.
    makers[1:1] = [(fingerprint, partial(str, text)) for fingerprint, text in files.items()]
    return {
        "record": record.to_record(work),
        "attachments": [
            (key, None if key in held else make()) for key, make in dict(makers).items()
        ],
        "notes": [(name, stamp, notes.values[name]) for name, stamp in notes.unsaved.items()],
        "wanted": shelf.wanted,
        "unsaved": [
            {"id": key, **shelf.entries[key]._asdict(), "count": len(data), "frame": frame}
            for key, (data, frame) in shelf.unsaved.items()
        ],
    }


def restore(work: Workspace, saved: Mapping[str, Any], attachments: Mapping[str, str]) -> None:
    if saved["version"] != record.VERSION:
        raise ValueError("another version")
    record.restore(work, saved, attachments)
