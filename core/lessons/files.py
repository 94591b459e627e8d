"""The files in a folder or a zip, as course platforms download them."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from ..errors import InputError

MAX_FILES, MAX_TOTAL_BYTES = 5000, 250 << 20  # Of all that is read, once unpacked.
MAX_HAND_IN_BYTES = 10 << 20
# The files and bytes of a platform's zip, and of a student's own inside it. No one zip can use up
# the limits of the whole class.
_ZIP_LIMITS = ((2000, 100 << 20), (20, MAX_HAND_IN_BYTES))
_HEAD = 4096  # Every hand-in names the program within this many bytes.
NOT_A_HAND_IN = "It is damaged, or is not a page from “Download my answers”."
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
_UNREADABLE = (
    *(OSError, EOFError, ValueError, RuntimeError, OverflowError),
    *(zipfile.BadZipFile, zlib.error),
)


class Source(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


class File(NamedTuple):
    name: str
    content: bytes = b""
    fault: str = ""  # Why it was not read.


def in_memory(name: str, content: bytes) -> Source:
    return Source(name, len(content), partial(io.BytesIO, content))


def on_disk(path: Path) -> list[Source]:
    """A file, or those anywhere in a folder."""
    if not (path.is_file() or path.is_dir()):
        raise InputError(f"There is no folder or file {path}.")
    inside = (p for p in path.rglob("*") if p.is_file() and not _is_clutter(p.relative_to(path)))
    found = sorted(islice(inside, MAX_FILES + 1)) if path.is_dir() else [path]
    top = path if path.is_dir() else path.parent
    return [
        Source(each.relative_to(top).as_posix(), each.stat().st_size, partial(io.FileIO, each))
        for each in found
    ]


def read_files(sources: Sequence[Source]) -> Iterator[File]:
    """One at a time, with zips opened. `InputError` if together they are over the limits."""
    files = (file for source in sources for file in _read(source, alone=len(sources) == 1))
    return _bounded(files, len(sources), MAX_FILES, MAX_TOTAL_BYTES)


def _bounded(files: Iterable[File], stated: int, most: int, most_bytes: int) -> Iterator[File]:
    size = 0
    for count, file in enumerate(files, 1):
        size += len(file.content)
        if max(count, stated) > most or size > most_bytes:
            raise InputError(
                f"This is over the limit of {most:,} files and {most_bytes >> 20} MB, once "
                "unpacked. Mark it in parts."
            )
        yield file


def _read(source: Source, depth: int = 0, alone: bool = False) -> Iterator[File]:
    """Other files, such as a student's report, cost only their first few bytes."""
    is_zip = source.name.lower().endswith(".zip") and depth < len(_ZIP_LIMITS)
    try:
        if source.size > MAX_HAND_IN_BYTES and (depth or not is_zip):
            raise InputError(f"It is over the limit of {MAX_HAND_IN_BYTES >> 20} MB.")
        with source.open() as stream:
            if is_zip:
                seekable = io.BytesIO(stream.read(source.size)) if depth else stream
                yield from _unzipped(seekable, "" if alone else f"{source.name}/", depth)
            elif b"Boundary Lab" in (head := stream.read(_HEAD)):
                yield File(source.name, head + stream.read(source.size))
            else:
                raise InputError(NOT_A_HAND_IN)
    except InputError as error:
        yield File(source.name, fault=str(error))
    except _UNREADABLE:
        yield File(source.name, fault="It cannot be read: it is damaged, or has a password.")


def _unzipped(stream: IO[bytes], prefix: str, depth: int) -> list[File]:
    with zipfile.ZipFile(stream) as archive:
        members = [
            Source(prefix + each.filename, each.file_size, partial(_open_member, archive, each))
            for each in sorted(archive.infolist(), key=lambda each: each.filename)
            if not (each.filename.endswith("/") or _is_clutter(each.filename))
        ]
        files = (file for member in members for file in _read(member, depth + 1))
        return list(_bounded(files, len(members), *_ZIP_LIMITS[depth]))


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # The other methods unpack without any bound on the size, and no platform uses them.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    return archive.open(member)


def _is_clutter(path: str | Path) -> bool:
    parts = PurePosixPath(path).parts
    return any(part in _CLUTTER or (part.startswith(".") and part != "..") for part in parts)
