"""Reading tables, against pandas and against itself."""

import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import openpyxl
import pandas as pd

from core import Settings, read_table, train
from core.limits import MAX_ROWS
from core.tables import TooManyRows
from core.tables.new_rows import classify_rows

from .engine import side_by_side
from .result import Result


def digits_csv(n_rows: int = 30_000, n_pixels: int = 784) -> bytes:
    """Shaped like MNIST, but with fewer inked pixels, so as to fit the limit on a file's size."""
    random = np.random.RandomState(0)
    shape = n_rows, n_pixels
    pixels = random.randint(256, size=shape) * (random.random_sample(shape) < 0.12)
    frame = pd.DataFrame(pixels).add_prefix("pixel")
    frame.insert(0, "label", random.randint(10, size=n_rows))
    return frame.to_csv(index=False).encode()


def too_long() -> tuple[bytes, bytes]:
    """One table just over the limit on rows, as a workbook and as CSV."""
    points = np.random.RandomState(0).normal(size=(MAX_ROWS + 1000, 2)).round(3).tolist()
    rows = [("x", "y", "kind"), *((x, y, "ab"[x > y]) for x, y in points)]
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue(), "\n".join(",".join(map(str, row)) for row in rows).encode()


def refuse(raw: bytes) -> None:
    with suppress(TooManyRows):
        read_table(raw)
        raise AssertionError("The table should have been refused.")


def compared(
    name: str, work: Callable[[], object], other: Callable[[], object], at_most: float
) -> Result:
    ours, theirs = side_by_side(work, other, rounds=3)
    return Result(name, ours / theirs, "x", f"{ours:.2f} s and {theirs:.2f} s", at_most=at_most)


def measure() -> Iterator[Result]:
    workbook, text = too_long()
    yield compared(
        "Refusing a workbook over the row limit, against such a CSV",
        partial(refuse, workbook),
        partial(refuse, text),
        at_most=2,
    )
    raw = digits_csv()
    yield compared(
        "Reading a 30,000 x 785 CSV, against `pandas.read_csv`",
        partial(read_table, raw),
        lambda: pd.read_csv(io.BytesIO(raw)),
        at_most=3,
    )
    raw = digits_csv(10_000)
    table = read_table(raw)
    yield compared(
        "Selecting all columns of 10,000 x 785, against reading them",
        partial(table.to_dataset, features="all"),
        partial(read_table, raw),
        at_most=1.5,
    )
    run = train(table.to_dataset(features="all"), Settings(steps=1))
    yield compared(
        "Classifying those rows and writing the CSV, against reading them",
        lambda: classify_rows(run, table).to_csv(),
        partial(read_table, raw),
        at_most=2,
    )
