"""What the browser is to do once. web/sync/types.js has the same shapes."""

import base64
from collections.abc import Sequence
from typing import Literal, NamedTuple

from core import Dataset
from core.project.extent import Box

from ..pictures import thumbnail
from ..scenes.packing import Json
from .address import packed
from .storage import SavedDataset, StoreRecord


class Notice(NamedTuple):
    words: str
    offer: tuple[str, Json] | None = None  # A button's label, and the action that it sends.
    # The number of the action that it refuses. It goes when the user has put that right.
    refused: int | None = None

    def as_json(self) -> Json:
        return {"kind": "notice", **self._asdict()}


class MovePlayer(NamedTuple):
    step: int | None

    def as_json(self) -> Json:
        return {"kind": "seek", "step": self.step}


class Signal(NamedTuple):
    """Play from step 0, pick the Look tool, dismiss the notices, or set the record aside."""

    kind: Literal["play", "look", "dismiss", "set_aside"]

    def as_json(self) -> Json:
        return {"kind": self.kind}


class Download(NamedTuple):
    name: str
    content: bytes

    def as_json(self) -> Json:
        encoded = base64.b64encode(self.content).decode()
        return {"kind": "download", "name": f"boundary_lab_{self.name}", "bytes": encoded}


class DownloadReport(NamedTuple):
    page: bytes
    scene: bytes  # The browser draws the page's figures from it, before it saves the page.

    def as_json(self) -> Json:
        scene = base64.b64encode(self.scene).decode()
        return Download("report.html", self.page).as_json() | {"scene": scene}


class StoreDataset(NamedTuple):
    key: str
    base: str  # The fingerprint of the version that it replaces. Another tab may have a later one.
    version: tuple[SavedDataset, Dataset, Box | None] | None  # None deletes the dataset.
    is_copy: bool = False  # Of points that a link has too. Nobody need be told if it is not stored.

    def as_json(self) -> Json:
        stored = None
        if self.version:
            saved, data, extent = self.version
            content = {"count": len(data), "frame": extent, "points": packed(data)}
            stored = {"id": self.key, **saved._asdict(), **content, "picture": thumbnail(data)}
        write = {"id": self.key, "base": self.base, "dataset": stored, "isCopy": self.is_copy}
        return {"kind": "dataset", **write}


Effect = Notice | MovePlayer | Signal | Download | DownloadReport | StoreRecord | StoreDataset


def merged(effects: Sequence[Effect]) -> list[Effect]:
    """Of several writes to one place only the last is needed. Writes come before the rest."""
    datasets: dict[str, StoreDataset] = {}
    records: dict[str, StoreRecord] = {}
    others: list[Effect] = []
    for effect in effects:
        if isinstance(effect, StoreDataset):
            first = datasets.get(effect.key, effect)
            datasets[effect.key] = effect._replace(base=first.base)
        elif isinstance(effect, StoreRecord):
            records[effect.key] = effect
        else:
            others.append(effect)
    return [*datasets.values(), *records.values(), *others]
