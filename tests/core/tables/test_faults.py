"""A file is blamed for what is wrong with it, and never for what is wrong with the reader."""

import io
import json
import zipfile

import pytest
import python_calamine
from sklearn.utils._param_validation import InvalidParameterError

from core.errors import InputError
from core.tables import read_table
from core.tables.formats.faults import ReaderFault
from tests.core.tables.test_formats import ARFF, FRAME, HEADER, RECORDS, ROWS, xlsx


class Panic(BaseException):
    """What a library written in Rust raises for a bug of its own."""


def written(write, **options):
    file = io.BytesIO()
    write(file, **options)
    return file.getvalue()


XLSX = xlsx(Data=[HEADER, *ROWS])
ODS = written(FRAME.to_excel, engine="odf", index=False)
STATA = written(FRAME.to_stata, write_index=False, version=118)
LIBSVM = b"1 1:2 2:3\n2 1:4 2:1"
FORMATS = "core.tables.formats"
CALAMINE = "python_calamine.CalamineWorkbook.from_filelike"
# A sound file, a function that its reader calls, and what that function comes to raise.
FAULTS = {
    "calamine's arguments": (XLSX, CALAMINE, TypeError),
    "calamine's defaults": (XLSX, CALAMINE, DeprecationWarning),
    "calamine's abilities": (ODS, CALAMINE, python_calamine.MergedCellsNotSupported),
    "calamine's panic": (XLSX, CALAMINE, Panic),
    "our xlsx code": (XLSX, f"{FORMATS}.workbook.xlsx_is_too_sparse", ValueError),
    "our ods code": (ODS, f"{FORMATS}.workbook.ods_spans", StopIteration),
    "pandas' arguments": (STATA, "pandas.read_stata", TypeError),
    "scikit-learn's": (LIBSVM, "sklearn.datasets.load_svmlight_file", InvalidParameterError),
    "chardet's": (b"1,2,a\n3,4,b", "chardet.detect", TypeError),
    "our json code": (json.dumps(RECORDS), f"{FORMATS}.records._records", KeyError),
    "our arff code": (ARFF + "1,2,a\n3,4,b", f"{FORMATS}.text.read_arff", IndexError),
}


@pytest.mark.parametrize(("raw", "function", "kind"), FAULTS.values(), ids=FAULTS)
def test_the_reader_admits_its_own_fault(raw, function, kind, monkeypatch, caplog):
    def fail(*_, **__):
        raise kind("the cause")

    assert read_table(raw).n_rows > 1
    monkeypatch.setattr(function, fail)
    with pytest.raises(ReaderFault, match=f"{kind.__name__}.*may well be sound"):
        read_table(raw)
    assert "the cause" in caplog.text


def test_a_function_gone_from_a_library_is_not_taken_for_a_missing_library(monkeypatch):
    monkeypatch.delattr("sklearn.datasets.load_svmlight_file")
    with pytest.raises(ReaderFault):
        read_table(LIBSVM)


@pytest.mark.parametrize("raw", [XLSX, ODS, STATA], ids=["xlsx", "ods", "stata"])
def test_a_file_that_is_cut_short_is_called_damaged(raw):
    for length in range(20, len(raw) // 2, 97):
        with pytest.raises(InputError, match="is damaged"):
            read_table(raw[:length])


@pytest.mark.parametrize(
    ("raw", "part"),
    [(XLSX, "xl/workbook.xml"), (XLSX, "xl/worksheets/sheet1.xml"), (ODS, "content.xml")],
    ids=["xlsx book", "xlsx sheet", "ods"],
)
def test_a_workbook_with_broken_xml_is_called_damaged(raw, part):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, content.replace(b">", b"><!--", 3) if name == part else content)
    with pytest.raises(InputError, match="is damaged"):
        read_table(file.getvalue())
