"""The reader in the browser, which has NumPy, chardet and calamine, and little else."""

import pickle

import pytest

from benchmarks.harness import ROOT
from tests.core.tables.test_formats import HEADER, ROWS, xlsx
from tests.test_layers import output_without

ABSENT = ["pandas", "scipy", "sklearn", "pyarrow"]
SCRIPT = """
import pickle
from core import InputError, read_table
from core.tables import dataset_to_csv

def reading(raw):
    try:
        table = read_table(raw)
    except InputError as error:
        return str(error)
    selections = [table.select(), table.select(components=True), table.select(fisher=True)]
    selections.append(table.select(features="all"))
    return table.notes, table.passed_over(), table.nbytes, [
        (own.summary, own.notes, dataset_to_csv(own.dataset)) for own in selections
    ]

with open({path!r}, "rb") as file:
    print(*(ascii(reading(raw)) for raw in pickle.load(file)), sep="\\n")
"""


@pytest.fixture
def readings(tmp_path):
    def read(files, absent):
        (path := tmp_path / "files").write_bytes(pickle.dumps(files))
        return output_without(absent, SCRIPT.format(path=str(path))).splitlines()

    return read


def test_tables_read_the_same_without_the_large_packages(readings):
    files = [
        "a;b;c;Größe\n1,5;2 kg;3,5;ä\n3;4,25 kg;1,1;ö\nNA;1 kg;2,2;ä\n2;7 kg;0,5;ö".encode(
            "cp1252"
        ),
        b"a\tb\tk_x\tk_y\n1\t5\t1\t0\n4\t2\t0\t1\n2\t7\t1\t0\n6\t1\t0\t1\n3\t9\t1\t0",
        b'[{"a": 1, "b": 2, "k": "p"}, {"a": 5, "b": 3, "k": "q"}, {"a": 2, "b": 7, "k": "q"}]',
        b"@attribute a real\n@attribute b real\n@attribute k {p,q}\n@data\n1,2,p\n5,3,q\n2,7,q",
        b"a\tb\tk\nc\tc\td\n\t\tclass\n1\t2\tp\n5\t3\tq\n2\t7\tq",
        xlsx(Fruit=[HEADER, *ROWS]),
        *((ROOT / f"sample_data/{name}.csv").read_bytes() for name in ("penguins", "wine")),
    ]
    found = readings(files, ABSENT)
    assert ["Predicting" in reading for reading in found] == [True] * len(files)
    assert found == readings(files, [])


def test_a_format_that_needs_one_of_them_says_so(readings):
    stata, libsvm = readings([b"<stata_dta>", b"1 1:0.5 2:3\n2 1:2 2:1"], ABSENT)
    assert "Stata file, and reading it needs the full app" in stata
    assert "LIBSVM file, and reading it needs the full app" in libsvm
