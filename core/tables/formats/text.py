"""From bytes to text, and from text to the reader of its format."""

import codecs
import re
from dataclasses import replace

from ...errors import InputError
from ...limits import MAX_FILE_BYTES
from ..raw import RawTable
from .arff import is_arff, read_arff
from .delimited import read_delimited
from .faults import admitting_faults
from .libsvm import is_libsvm, read_libsvm
from .orange import with_orange_header
from .records import is_json, read_json
from .unreadable import SAVE_AGAIN

# A table has too few letters to tell more of the one-byte encodings apart.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_MARKUP = re.compile(r"\s*(<\?xml|<!doctype|<html)", re.IGNORECASE)
_ABOVE_JSON = re.compile(r"(?:\s*+(?:```|//|#)[^\n]*+\n)++(?=\s*[\[{])")
_SET_ENCODING = "Set the Encoding option, or save the table as CSV in UTF-8."


@admitting_faults()
def read_text(content: bytes, separator: str | None, given: str | None) -> RawTable:
    import chardet

    encoding = (
        given
        or chardet.detect(content, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)[
            "encoding"
        ]
    )
    if encoding is None:
        raise InputError(f"This is binary data, or text in an unknown encoding. {_SET_ENCODING}")
    try:
        text = content.decode(_with_byte_order(encoding, content))
    except (UnicodeError, LookupError) as error:
        raise InputError(f"The text is in an unknown encoding. {_SET_ENCODING}") from error
    # Padding and end-of-file marks from old programs, and byte-order marks from joined files.
    raw = _by_format(text.replace("\0", "").replace("\ufeff", "").rstrip("\x1a"), separator)
    if given or encoding.lower().startswith("utf") or text.isascii():
        return raw
    advice = f"The text was read as {encoding}. If names look wrong, set the Encoding option."
    return replace(raw, advice=advice)


def _with_byte_order(encoding: str, content: bytes) -> str:
    """Without a mark, Python reads UTF-16 as little-endian. A digit's zero byte shows the order."""
    if codecs.lookup(encoding).name != "utf-16" or content[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return encoding
    return "utf-16-be" if content[::2].count(0) > content[1::2].count(0) else "utf-16-le"


def _unwrapped(text: str) -> str:
    """Without a Markdown fence or leading comments. The lines keep their numbers."""
    if not (above := _ABOVE_JSON.match(text)):
        return text
    return "\n" * above[0].count("\n") + text[above.end() :].rstrip().removesuffix("```")


def _by_format(text: str, separator: str | None) -> RawTable:
    if _MARKUP.match(text):
        raise InputError(f"This is HTML or XML rather than rows of cells. {SAVE_AGAIN}")
    if is_json(bare := _unwrapped(text)):
        return read_json(bare)
    if is_arff(text):
        return read_arff(text)
    if is_libsvm(text):
        return read_libsvm(text)
    return with_orange_header(read_delimited(text, separator))
