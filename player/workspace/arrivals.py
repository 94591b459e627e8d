"""A file on its way from the browser. Hosts limit a message's size, so it comes in parts."""

import base64
from collections.abc import Callable
from contextlib import suppress

from core import InputError
from core.limits import MAX_FILE_BYTES

from .actions.action import Action, action
from .actions.tables import OpenFile
from .host import Pending
from .upload import File


@action("file_part")
class FilePart(Action):
    at: int
    bytes: str  # In base 64.


@action("file")
class FileEnd(Action):
    name: str
    size: int
    classify: bool = False  # Whether its rows are for the model on show, and not to learn from.


class Arrivals:
    """The parts are no part of the work, so they wait here until the file is whole."""

    def __init__(self) -> None:
        self._parts = bytearray()

    def pass_on(self, action: Action, act: Callable[[Action], None]) -> None:
        """Keep a part of a file, or open the whole file. Any other action goes to `act`."""
        if isinstance(action, FilePart):
            self._add(action)
        elif isinstance(action, FileEnd):
            parts, self._parts = self._parts, bytearray()
            try:
                act(OpenFile(_whole(action, parts), action.classify))
            except Pending:
                self._parts = parts  # The action will be sent again, but not the file.
                raise
        else:
            act(action)

    def _add(self, part: FilePart) -> None:
        """A part that is out of place, or damaged, leaves the file too short."""
        if part.at == 0:
            self._parts = bytearray()
        if part.at == len(self._parts) <= MAX_FILE_BYTES:
            with suppress(ValueError):
                self._parts += base64.b64decode(part.bytes)


def _whole(end: FileEnd, parts: bytearray) -> File:
    if end.size > MAX_FILE_BYTES:
        raise InputError(f"The file is over {MAX_FILE_BYTES >> 20} MB. Keep fewer columns or rows.")
    if len(parts) != end.size:
        raise InputError(f"The connection broke while {end.name} was on its way. Open it again.")
    return File(end.name, bytes(parts))
