"""The way back to a drawing, where Python's work outlasts the tab, as in a notebook.

Running a Lab's cell again starts afresh. The browser then brings what it stored for the Labs that
the cell made earlier: each one's record, and the actions that its Python never confirmed.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from core import InputError, Project
from core.project.links import unpack_points

from ..scenes.packing import Json
from .actions.action import Action, action, read_action
from .address import packed
from .apply import apply
from .document import Document, Source
from .effects import StoreDataset
from .record import VERSION
from .storage import MALFORMED
from .work import Workspace


def parts(work: Workspace) -> Json:
    """In place of `record.parts`: the dataset on show, and the points that a stroke would join."""
    data = work.project.data
    points = None if data.is_wide else packed(data)  # Nobody can draw on wide data.
    now = {"own": work.own_dataset, "name": work.data_name, "points": points}
    return {"record": {"version": VERSION, "now": now}}


@action()
class OfferLastDrawing(Action):
    earlier: list[Any]  # The oldest first, as stored by this release or an earlier one.

    def apply(self, work: Workspace) -> Workspace:
        last = None
        for saved in self.earlier:
            with suppress(*MALFORMED):
                work, key = _with_drawing(work, saved["record"]["now"], saved["actions"])
                last = key or last
        drawing = work.datasets.by_id.get(last) if last else None
        if not drawing or drawing.fingerprint == work.project.data.fingerprint:
            return work
        words = f"What you last drew here is in the Data menu, as “{drawing.name}”."
        return work.with_notice(words, ("Bring it back", {"kind": "open", "id": last}))


def _with_drawing(work: Workspace, now: Json, actions: list[Json]) -> tuple[Workspace, str | None]:
    """With an earlier Lab's last strokes among the user's datasets, and the id of its drawing.

    The actions are applied to that Lab's points. All that counts of the result is what it stores.
    """
    if not (actions and now.get("points")):
        return work, now["own"] and str(now["own"])
    project = Project(unpack_points(now["points"]), recipe=None)
    document = Document(project, Source(own=now["own"], name=now["name"]))
    earlier = Workspace(document, work.host, datasets=work.datasets)
    for message in actions:
        with suppress(InputError):
            earlier, effects = apply(earlier, read_action(message))
            stored = [effect for effect in effects if isinstance(effect, StoreDataset)]
            work = replace(work, datasets=earlier.datasets, effects=(*work.effects, *stored))
    return work, earlier.own_dataset
