"""Stata's .dta files, read by pandas."""

import io
import re
import struct

from ...errors import InputError
from ..raw import RawTable, Role, Row
from .faults import admitting_faults
from .packages import needed_for


def is_stata(content: bytes) -> bool:
    """Before Stata 13, a file starts with its format's number, its byte order and a 1."""
    return re.match(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\0", content) is not None


@admitting_faults()
def read_stata(content: bytes) -> RawTable:
    """A value's label stands for its code, and an observation's number for its line."""
    with needed_for("Stata"):
        import pandas as pd

    try:
        frame = pd.read_stata(io.BytesIO(content))
    except (ValueError, OverflowError, struct.error) as error:
        raise InputError(
            "This Stata file is damaged, gives two values the same label, or is in a format too "
            "old or too new to read. In Stata, save it as CSV with “export delimited”."
        ) from error
    cells = frame.astype("str").fillna("").to_numpy()
    rows = (Row(at, row.tolist()) for at, row in enumerate(cells, start=1))
    roles = tuple(Role.CATEGORY if kind == "category" else Role.UNKNOWN for kind in frame.dtypes)
    return RawTable(rows, len(frame), decimal=".", names=tuple(frame.columns), roles=roles)
