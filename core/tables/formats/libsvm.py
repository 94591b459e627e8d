"""LIBSVM's rows of `label position:value ...`, read by scikit-learn."""

import io
import re

import numpy as np

from ...errors import InputError
from ...limits import MAX_COLUMNS
from ..raw import RawTable, Row
from .delimited import numbered_lines
from .packages import needed_for

_NUMBER = r"[-+.0-9eE]++"
_FIRST_ROW = rf"{_NUMBER}(?:[ \t]+(?:qid|[0-9]+):{_NUMBER})++[ \t]*(?:[#\r\n]|$)"


def is_libsvm(text: str) -> bool:
    return re.match(rf"(?:\s++|#[^\r\n]*+|{_NUMBER} *[\r\n])*+{_FIRST_ROW}", text) is not None


def read_libsvm(text: str) -> RawTable:
    with needed_for("LIBSVM"):
        from sklearn.datasets import load_svmlight_file

    lines = {at: row for at, line in numbered_lines(text) if (row := line.split("#")[0].strip())}
    try:
        values, _ = load_svmlight_file(io.BytesIO("\n".join(lines.values()).encode()))
    except TypeError:  # scikit-learn's error for a wrong argument is a ValueError as well.
        raise
    except (ValueError, OverflowError) as error:
        raise InputError(
            "This LIBSVM file has a faulty row. Each needs a number for its class, and then "
            "position:value pairs in rising order."
        ) from error
    if values.shape[1] >= MAX_COLUMNS:
        raise InputError(
            f"This LIBSVM file has {values.shape[1] + 1:,} columns and the limit is "
            f"{MAX_COLUMNS:,}. Keep only the features that you need."
        )

    def cells(at: int) -> list[str]:
        span = slice(*values.indptr[at : at + 2])
        dense = np.full(values.shape[1], "0", dtype=object)
        dense[values.indices[span]] = list(map(repr, values.data[span].tolist()))
        return dense.tolist()

    rows = (Row(n, [row.split()[0], *cells(at)]) for at, (n, row) in enumerate(lines.items()))
    names = ("label", *(f"feature {at + 1}" for at in range(values.shape[1])))
    return RawTable(rows, max(lines), decimal=".", names=names)
