"""What the browser says of the lasting things that it keeps."""

from dataclasses import replace

from ..storage import SavedDataset
from ..work import Workspace
from .action import Action, action
from .lessons import checked_against_the_lessons


@action("stored")
class Stored(Action):
    """Changes that did not come from this session, such as another tab's. None is a removal."""

    records: dict[str, str | None]
    datasets: dict[str, tuple[str, str, str] | None]  # Each one's name, fingerprint and source.

    def apply(self, work: Workspace) -> Workspace:
        changes = {
            key: SavedDataset(*each) if each else None for key, each in self.datasets.items()
        }
        records, datasets = work.records.reported(self.records), work.datasets.updated(changes)
        return checked_against_the_lessons(replace(work, records=records, datasets=datasets))


@action("rename_dataset")
class RenameDataset(Action):
    """The browser has renamed it already. Strokes on their way may have changed its points."""

    id: str
    name: str

    def apply(self, work: Workspace) -> Workspace:
        if not (saved := work.datasets.by_id.get(self.id)):
            return work
        renamed = SavedDataset(self.name, saved.fingerprint)
        return replace(work, datasets=work.datasets.updated({self.id: renamed}))
