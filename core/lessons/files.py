"""The hand-in pages in a folder or a zip, as course platforms download them.

The files are gone through twice: to learn the pages' sizes, and then to read them. So when the
limit is reached, it is the largest pages that are left out, and never the rest of the class.
"""

import io
import re
import zipfile
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from ..errors import InputError
from .hand_in import SIGNATURE

MAX_FILES = 5000  # In a folder, or in a platform's zip.
MAX_HAND_IN_BYTES = 10 << 20
MAX_TOTAL_BYTES = 250 << 20  # Of all the pages. Searching students' zips may unpack as much again.
# Of a student's own zip, inside the platform's.
MAX_OWN_ZIP_BYTES, MAX_OWN_FILES, MAX_OWN_PAGES = 100 << 20, 1000, 20

NOT_A_HAND_IN = "It is not a page from “Download my answers”."
_OVER_THE_TOTAL = (
    f"Together the files are over the limit of {MAX_TOTAL_BYTES >> 20} MB, once unpacked, so the "
    "largest are left out. Mark it on its own."
)
_HEAD = 4096  # Every hand-in names the program within this many bytes.
# Blackboard adds NAME_USER_attempt_2027-01-31-09-30-00.txt for each attempt, in any language.
_RECEIPT = re.compile(r"_\d{4}(-\d\d){5}\.txt$")
_CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".ipynb_checkpoints"}
_UNREADABLE = (  # `InputError` is a `ValueError`.
    *(OSError, EOFError, ValueError, RuntimeError, OverflowError),
    *(zipfile.BadZipFile, zlib.error),
)


class UnreadFile(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    inflation: int = 0  # How many bytes more it has than it takes in its zip.

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")


class File(NamedTuple):
    name: str
    content: bytes = b""
    fault: str = ""  # Why it was not read.


def in_memory(name: str, content: bytes) -> UnreadFile:
    return UnreadFile(name, len(content), partial(io.BytesIO, content))


def on_disk(path: Path) -> list[UnreadFile]:
    """A file, or those anywhere in a folder."""
    if not (path.is_file() or path.is_dir()):
        raise InputError(f"There is no folder or file {path}.")
    inside = (p for p in path.rglob("*") if p.is_file() and not _is_clutter(p.relative_to(path)))
    found = sorted(islice(inside, MAX_FILES + 1)) if path.is_dir() else [path]
    top = path if path.is_dir() else path.parent
    return [
        UnreadFile(each.relative_to(top).as_posix(), each.stat().st_size, partial(io.FileIO, each))
        for each in found
    ]


def read_files(unread_files: Sequence[UnreadFile]) -> Iterator[File]:
    """The pages one at a time, and each file that cannot be one. `InputError` for too many."""
    _check_count(unread_files, MAX_FILES, " Mark it in parts.")
    sizes = sorted(
        each.size for each in _Search().through(unread_files) if isinstance(each, UnreadFile)
    )
    totals = zip(sizes, accumulate(sizes), strict=True)
    too_large = next((size for size, total in totals if total > MAX_TOTAL_BYTES), None)
    for found in _Search().through(unread_files):
        if isinstance(found, File):
            yield found
        elif too_large and found.size >= too_large:
            yield File(found.name, fault=_OVER_THE_TOTAL)
        else:
            try:
                with found.open() as stream:
                    content = stream.read(found.size)
            except _UNREADABLE as error:
                yield _fault(found, error)
            else:
                yield File(found.name, content)


class _Search:
    """Gives each page, which can be opened until the next is asked for, or else a fault.

    Other files, such as a student's report, cost only their first few bytes.
    """

    def __init__(self) -> None:
        self.room = MAX_TOTAL_BYTES  # What the search itself may still unpack.

    def through(self, unread_files: Sequence[UnreadFile]) -> Iterator[UnreadFile | File]:
        alone = len(unread_files) == 1
        yield from _sorted_out(unread_files)
        for unread in (each for each in unread_files if each.is_zip):
            try:
                yield from self._given_zip(unread, alone)
            except _UNREADABLE as error:
                yield _fault(unread, error)

    def _given_zip(self, unread: UnreadFile, alone: bool) -> Iterator[UnreadFile | File]:
        """A platform's zip, or a student's that lies beside other files."""
        with unread.open() as stream, zipfile.ZipFile(stream) as archive:
            members = _members(archive, "" if alone else f"{unread.name}/")
            _check_count(members, MAX_FILES, " Mark it in parts.")
            self._take(_HEAD * len(members))
            found = _sorted_out(members)
            is_one_students = not alone and sum(isinstance(each, UnreadFile) for each in found) == 1
            yield from _without_other_files(found) if is_one_students else found
            inner = [each for each in members if each.is_zip]
            for own_zip in sorted(inner, key=lambda each: each.inflation):
                try:
                    yield from self._own_zip(own_zip)
                except _UNREADABLE as error:
                    yield _fault(own_zip, error)

    def _own_zip(self, unread: UnreadFile) -> Iterator[UnreadFile | File]:
        """A student's, inside the platform's. What they pack beside their page is passed over."""
        if unread.size > MAX_OWN_ZIP_BYTES:
            raise InputError(f"It is over the limit of {MAX_OWN_ZIP_BYTES >> 20} MB.")
        self._take(unread.inflation)
        with unread.open() as stream:  # Seeking in it would unpack it again from its start.
            content = io.BytesIO(stream.read(unread.size))
        with zipfile.ZipFile(content) as archive:
            members = _members(archive, f"{unread.name}/")
            _check_count(members, MAX_OWN_FILES)
            self._take(_HEAD * len(members))
            found = _without_other_files(_sorted_out(members))
            if not found:
                raise InputError("It holds no page from “Download my answers”.")
            if len(found) > MAX_OWN_PAGES:
                raise InputError(f"It is over the limit of {MAX_OWN_PAGES} files of answers.")
            yield from found

    def _take(self, size: int) -> None:
        if size > self.room:
            raise InputError(_OVER_THE_TOTAL)
        self.room -= size


def _sorted_out(unread_files: Sequence[UnreadFile]) -> list[UnreadFile | File]:
    """The pages, and the faults of the rest. Zips are skipped, and so are ordinary receipts."""
    names = sorted(unread.name for unread in unread_files)
    found: list[UnreadFile | File] = []
    for unread in (each for each in unread_files if not each.is_zip):
        try:
            if _is_page(unread):
                found.append(unread)
            elif not _RECEIPT.search(unread.name):
                raise InputError(NOT_A_HAND_IN)
            elif not _has_attachment(unread.name, names):
                raise InputError("It is Blackboard's receipt for an attempt with no file.")
        except _UNREADABLE as error:
            found.append(_fault(unread, error))
    return found


def _without_other_files(found: list[UnreadFile | File]) -> list[UnreadFile | File]:
    return [each for each in found if isinstance(each, UnreadFile) or each.fault != NOT_A_HAND_IN]


def _is_page(unread: UnreadFile) -> bool:
    # A receipt may name the program too, in the assignment's title.
    telltale = SIGNATURE.encode() if _RECEIPT.search(unread.name) else b"Boundary Lab"
    with unread.open() as stream:
        if telltale not in stream.read(_HEAD):
            return False
    if unread.size > MAX_HAND_IN_BYTES:
        raise InputError(f"It is over the limit of {MAX_HAND_IN_BYTES >> 20} MB.")
    return True


def _has_attachment(receipt: str, sorted_names: Sequence[str]) -> bool:
    start = receipt.removesuffix(".txt") + "_"
    at = bisect_left(sorted_names, start)
    return at < len(sorted_names) and sorted_names[at].startswith(start)


def _check_count(unread_files: Sequence[UnreadFile], most: int, advice: str = "") -> None:
    if len(unread_files) > most:
        raise InputError(f"It is over the limit of {most:,} files.{advice}")


def _fault(unread: UnreadFile, error: Exception) -> File:
    if isinstance(error, InputError):
        return File(unread.name, fault=str(error))
    return File(unread.name, fault="It cannot be read: it is damaged, or has a password.")


def _members(archive: zipfile.ZipFile, prefix: str) -> list[UnreadFile]:
    return [
        UnreadFile(
            prefix + each.filename,
            each.file_size,
            partial(_open_member, archive, each),
            inflation=max(each.file_size - each.compress_size, 0),
        )
        for each in sorted(archive.infolist(), key=lambda each: each.filename)
        if not (each.filename.endswith("/") or _is_clutter(each.filename))
    ]


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # The other methods unpack without any bound on the size, and no platform uses them.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    return archive.open(member)


def _is_clutter(name: str | Path) -> bool:
    """Other names that start with a dot stay: Moodle names a folder after its student."""
    path = PurePosixPath(name)
    return path.name.startswith("._") or not _CLUTTER.isdisjoint(path.parts)
