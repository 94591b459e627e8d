"""Kinds of file that are not read, named by their first bytes, with the way to a table."""

import re

from ...errors import InputError

SAVE_AGAIN = "Save the table as CSV in UTF-8, or as .xlsx."
_WITH_PANDAS = "Read it with pandas.read_{}, and save it with to_csv."
_KINDS = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": ("an image", SAVE_AGAIN),
    rb"%PDF-": ("a PDF document", SAVE_AGAIN),
    rb"\x1f\x8b|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": ("a compressed archive", SAVE_AGAIN),
    rb"\$FL[23]@\(#\)": (
        "an SPSS data file",
        "In SPSS, choose File > Export > CSV Data, and tick the option to save value labels.",
    ),
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB": (
        "a SAS data set",
        "In SAS, save it as CSV with PROC EXPORT.",
    ),
    rb"PAR1\x15": ("a Parquet file", _WITH_PANDAS.format("parquet")),
    rb"ARROW1\0\0": ("a Feather file", _WITH_PANDAS.format("feather")),
    rb"\x93NUMPY": ("a NumPy array", "Load it with numpy.load, and save it with numpy.savetxt."),
    rb"MATLAB \d\.\d MAT-file": ("a MATLAB file", "In MATLAB, save it as CSV with writetable."),
}


def refuse_other_kinds(content: bytes) -> None:
    for signature, (kind, remedy) in _KINDS.items():
        if re.match(signature, content, re.DOTALL):
            raise InputError(f"This file is {kind}, which cannot be read. {remedy}")
