"""A workspace as plain data, for a browser to keep and hand back. See docs/formats.md.

The record is small, and names the large parts by their fingerprints. Each of those, an attachment,
travels and is stored only once.
"""

from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

from core import Dataset, Project, Recipe
from core.project import links

from .workspace import OWN_SECTIONS, Snapshot, Workspace

VERSION = 1

_packed: WeakKeyDictionary[Dataset, str] = WeakKeyDictionary()


def packed(data: Dataset) -> str:
    """A dataset's attachment, which is also its text in a link. It is made once."""
    if (text := _packed.get(data)) is None:
        text = _packed[data] = links.pack_points(data)
    return text


def to_record(work: Workspace) -> dict[str, Any]:
    return {
        "version": VERSION,
        "parameters": links.to_parameters(work.project),
        "now": _saved(work.snapshot),
        "undo": [_saved(snapshot) for snapshot in work.undo],
        "redo": [_saved(snapshot) for snapshot in work.redo],
        "aside": {name: section.as_dict() for name, section in work.aside.items()},
    }


def attached(work: Workspace) -> list[Dataset]:
    """The datasets that the record names, the most needed first."""
    snapshots = [work.snapshot, *reversed(work.undo), *reversed(work.redo)]
    return [snapshot.data for snapshot in snapshots if not snapshot.recipe]


def restore(work: Workspace, record: Mapping[str, Any], attachments: Mapping[str, str]) -> None:
    """Steps of the history whose attachments were not kept are left out."""

    def loaded(saved: Mapping[str, Any]) -> Snapshot | None:
        recipe = Recipe(**saved["recipe"]) if "recipe" in saved else None
        if recipe:
            data = recipe.make()
        elif text := attachments.get(saved["points"]):
            data = links.unpack_points(text)
            _packed[data] = text
        else:
            return None
        return Snapshot(data, recipe, saved.get("frame"), saved.get("own"), saved.get("origin"))

    project, work.notices = links.from_parameters(record["parameters"])
    if now := loaded(record["now"]):
        work.project = project.replace(data=now.data, recipe=now.recipe)
        work.own, work.origin = now.own, now.origin
    else:
        work.project = project.replace(frame=None)
        work.notices.append(
            "This browser had no room to keep your points, so an example is shown. "
            "Open their file again."
        )
    work.undo, work.redo = (list(filter(None, map(loaded, record[s]))) for s in ("undo", "redo"))
    work.aside = {
        name: getattr(Project(), name).replace(**record["aside"][name])
        for name in OWN_SECTIONS
        if name in record["aside"]
    }


def _saved(snapshot: Snapshot) -> dict[str, Any]:
    data, recipe, frame, own, origin = snapshot
    source: dict[str, Any] = (
        {"recipe": recipe.as_dict()} if recipe else {"points": data.fingerprint}
    )
    return source | {k: v for k, v in {"frame": frame, "own": own, "origin": origin}.items() if v}
