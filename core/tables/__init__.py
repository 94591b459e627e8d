"""Tables as people save them, read into datasets and written back. See docs/files.md.

Bytes become rows of text (`formats`), `layout` finds the table among those rows, `columns` reads
its numbers, and `selection` turns some columns into a `Dataset`. `new_rows` has a trained model
classify a table, in the columns that `matching` finds.
"""

from .layout import TooManyRows
from .reading import read_table, sheet_names
from .selection import Selection
from .suggestions import Suggestion
from .table import Table
from .writing import dataset_to_csv, write_csv

__all__ = [
    "Selection",
    "Suggestion",
    "Table",
    "TooManyRows",
    "dataset_to_csv",
    "read_table",
    "sheet_names",
    "write_csv",
]
