"""Putting a file's points on the stage, and keeping them true to the file and the settings."""

from collections.abc import Callable
from typing import Any

from core import Dataset, InputError, load_project
from core.limits import MAX_FILE_BYTES
from core.project.file import is_project_file
from player.workspace import Snapshot

from . import jobs, room, state
from .state import Visit
from .upload import Upload


def take(raw: bytes | str, name: str) -> None:
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"The file is over {MAX_FILE_BYTES >> 20} MB. Keep fewer columns or rows.")
    if isinstance(raw, bytes) and is_project_file(raw):
        state.current().open(load_project(raw), name)
    else:
        read(room.admit(Upload(raw, name), replacing=state.current().upload))


def read(upload: Upload, **overrides: Any) -> None:
    _begin(upload, lambda: upload.read(jobs.compute, **overrides))


def choose(upload: Upload, **changes: Any) -> None:
    _begin(upload, lambda: upload.choose(jobs.compute, **changes, **split()))


def split() -> dict[str, Any]:
    """The settings that decide which points are held out."""
    settings = state.project().settings
    return {"validation_fraction": settings.validation_fraction, "seed": settings.seed}


def catch_up() -> None:
    """Before a page runs: finish a read that a rerun cut short, and follow a change of split."""
    work = state.current()
    with work.lock:
        for upload in filter(None, (work.upload, work.failed_upload)):
            _finish(work, upload)
        _refit(work)


def _begin(upload: Upload, step: Callable[[], Dataset | None]) -> None:
    work = state.current()
    upload.unfinished = step
    if upload is not work.upload:
        work.failed_upload = upload
    _finish(work, upload)


def _finish(work: Visit, upload: Upload) -> None:
    """Streamlit may end the script while this waits, which leaves the step to be taken again."""
    step, upload.unfinished = upload.unfinished, None
    try:
        data = step() if step else None
    except BaseException as error:
        if not isinstance(error, Exception):  # Not a fault, which would only come again.
            upload.unfinished = step
        raise
    if data is not None:
        _show(work, upload, data)


def _show(work: Visit, upload: Upload, data: Dataset) -> None:
    same_file = upload is work.upload and (work.origin or {}).get("file") == upload.fingerprint
    untouched = same_file and work.project.data.fingerprint in upload.selected
    if same_file and not untouched and work.own in work.shelf.entries:
        name = work.shelf.names()[work.own]
        work.notices = [
            f"The points were read afresh from the file. Your edits by hand stay as “{name}” in "
            "the Data menu, and Undo brings them back."
        ]
    work.upload, work.failed_upload = upload, None
    # Trying other columns adds nothing to the shelf, unless there are edits to keep.
    new = Snapshot(data, own=work.own if untouched else None, origin=upload.origin)
    work.replace_data(new, upload.name)


def _refit(work: Visit) -> None:
    """Fisher's axes use the labels, so they must not have seen the points now held out."""
    upload, origin, now = work.upload, work.origin or {}, split()
    if not (upload and upload.selection and upload.selection.dataset == work.project.data):
        upload = None  # The points were edited by hand, or are not this file's.
    choice = upload.choice if upload else origin.get("choice", {})
    if not choice.get("fisher") or now.items() <= choice.items():
        return
    if upload and (data := upload.choose(**now)) is not None:
        history = work.undo, work.redo  # Settings are not undone, so this is no step either.
        work.replace_data(Snapshot(data, own=work.own, origin=upload.origin), upload.name)
        work.undo, work.redo = history
    elif origin.get("warned") != now:
        work.origin = origin | {"warned": now}
        work.notices.append(
            "Fisher's axes were fitted before the validation split changed, and have seen points "
            "that are now held out. Choose them again from the file, on the Data page."
        )
