"""Weka's, Orange's and LIBSVM's and Stata's formats, JSON and workbooks."""

import io
import json
import zipfile
from types import SimpleNamespace

import openpyxl
import pandas as pd
import pytest
import python_calamine
import xlwt

from core.errors import InputError
from core.tables import read_table, sheet_names

HEADER = ("u", "v", "kind")
ROWS = [(1.5, -2, "a"), (0, 4.25, "b"), (5.5, 6, "a")]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FRAME = pd.DataFrame(RECORDS)
ARFF = "@relation r\n@attribute u real\n@attribute v numeric\n@attribute kind {a, b} % c\n@data\n"


def rows_of(table):
    data = table.to_dataset()
    return list(zip(*data.points.T.tolist(), names_of(data), strict=True))


def names_of(data):
    return [data.class_names[label] for label in data.labels]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    return saved(book)


TEXTS = {
    "arff with comments": ARFF + "1.5,-2,a % it's late\n0,4.25,'b'%\n5.5,6,a",
    "arff with weights": ARFF + "1.5,-2,a,{5}\n0,4.25,b {0.5} % both\n5.5,6,a",
    "arff with blanks": ARFF + "1.5 -2 a\n0\t4.25  'b'\n5.5, 6 a",
    "sparse arff": ARFF + "{0 1.5, 1 -2}\n{1 4.25, 2 'b'}, {2}\n{0 5.5,1 6,2 a}",
    "orange": "u\tv\tkind\nc\tcontinuous\ta b\n\t\tclass\n1.5\t-2\ta\n0\t4.25\tb\n5.5\t6\ta",
    "orange without flags": "u\tv\tkind\nc\tc\td\n\t\t\n1.5\t-2\ta\n0\t4.25\tb\n5.5\t6\ta",
    "json": json.dumps(RECORDS, indent=1),
    "wrapped json": json.dumps({"name": "r", "rows": RECORDS}, indent=1),
    "json lines": "\r\n".join(map(json.dumps, RECORDS)) + "\r\n",
    "json columns": json.dumps(FRAME.to_dict("list")),
    "json rows": json.dumps([HEADER, *ROWS]),
    **{f"pandas {own}": FRAME.to_json(orient=own) for own in ("columns", "index", "split")},
    "pandas with named rows": FRAME.set_axis(["p", "q", "r"]).to_json(),
}


@pytest.mark.parametrize("kind", TEXTS)
def test_formats(kind):
    table = read_table(TEXTS[kind].encode())
    assert (table.columns, table.notes, rows_of(table)) == (HEADER, (), ROWS)


def test_quoted_arff_values_keep_their_commas_and_percent_signs():
    data = read_table(ARFF + "1,2,'5% a, {b}' % no\n3,4,'it\\'s'").to_dataset()
    assert data.class_names == ("5% a, {b}", "it's")


def test_declared_types_decide_the_label_and_the_axes():
    rows = "".join(f"{at % 2},{at % 3 * 1.5},{at % 5},{at % 7},{at % 2}\n" for at in range(30))
    kinds = {"zone": "{0,1}", "dose": "{0,1.5,3}", "a": "real", "b": "real", "c": "real"}
    header = "".join(f"@attribute {name} {kind}\n" for name, kind in kinds.items())
    table = read_table(f"{header}@data\n{rows}")
    assert "zone" not in table.suggest("dose")
    assert table.to_dataset(features="all", label="dose").categories[0] == ("0", "1")
    assert table.suggest().label in ("zone", "dose")


def test_orange_declares_the_class_and_what_to_ignore():
    rows = "".join(
        f"{at % 3}\t{at}.5\t{at % 4}\t{at % 3}.{at}\t{'uv'[at % 2]}\n" for at in range(12)
    )
    table = read_table(f"sick\ta\tb\tleak\tspecies\nd\tc\tc\tc\td\nclass\t\t\tmeta\t\n{rows}")
    assert (table.suggest(), table.n_rows) == (("a", "b", "sick"), 12)


def test_libsvm():
    table = read_table("# made by hand\n+1 1:1.5 2:-2\n\n-1 2:4.25 # no first\n+1 1:5.5 2:6")
    assert rows_of(table) == [(1.5, -2, "+1"), (0, 4.25, "-1"), (5.5, 6, "+1")]
    assert table.preview().index.tolist() == [2, 4, 5]


@pytest.mark.parametrize(
    "text", ["+1 1:1 2:2\n1 1:3 2:1\n-1 1:2 2:5\n+1 2:4", "1,2,+1\n3,1,1\n2,5,-1\n0,4,+1"]
)
def test_one_with_and_without_its_sign_is_one_class(text):
    selection = read_table(text).select()
    assert names_of(selection.dataset) == ["+1", "+1", "-1", "+1"]
    assert "“+1” and “1” are the same number" in selection.notes[0]


@pytest.mark.parametrize("version", [114, 117, 118])
def test_stata(version):
    file = io.BytesIO()
    frame = pd.DataFrame([*ROWS, (None, 1, "a"), (0.1, 2, "b")], columns=HEADER)
    frame = frame.astype({"u": "float32", "kind": "category"})
    frame.to_stata(file, write_index=False, version=version)
    table = read_table(file.getvalue())
    assert (table.columns, rows_of(table)) == (HEADER, [*ROWS, (0.1, 2, "b")])
    assert table.select().dropped["line"].tolist() == [4]
    with pytest.raises(InputError, match="Stata file is damaged"):
        read_table(file.getvalue()[:200])


def test_nested_and_missing_json_fields():
    records = [{"size": {"w": 1, "h": 2}, "ok": True}, {"size": {"w": None}, "ok": "\ud800"}]
    assert read_table(json.dumps(records)).preview().to_dict("list") == {
        "size.w": ["1", ""],
        "size.h": ["2", ""],
        "ok": ["true", "?"],
    }


MERGED = [(1.5, -2, "a"), (5.5, 6, "a"), (0, 4.25, "b")]


def merged_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for line, row in enumerate([HEADER, *MERGED]):
        for at, value in enumerate(row[:2] if row[2] == "a" else row):
            sheet.write(line + 1, at + 2, value)
    sheet.write_merge(2, 3, 4, 4, "a")
    return saved(book)


def merged_by_pandas(engine):
    file = io.BytesIO()
    frame = pd.DataFrame(MERGED, columns=HEADER).set_index(["kind", "u"])
    frame.to_excel(file, engine=engine, startcol=1, startrow=2)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["xls", "openpyxl", "odf"])
def test_a_merged_label_covers_its_rows(kind):
    assert rows_of(read_table(merged_xls() if kind == "xls" else merged_by_pandas(kind))) == MERGED


def test_merged_headers_and_a_merged_title():
    top = [["Flowers"], ["Sepal", None, "Petal", None, "kind"], ["length", "width"] * 2]
    raw = xlsx(["A1:E1", "A2:B2", "C2:D2", "E2:E3"], Data=[*top, [1, 2, 3, 4, "a"], [5, 6, 7, 8]])
    names = "Sepal length", "Sepal width", "Petal length", "Petal width", "kind"
    assert read_table(raw).columns == names


def test_the_table_is_found_behind_summaries():
    raw = xlsx(Range=[("min", "max"), (0, 6)], Means=[HEADER, *ROWS[:2]], Data=[HEADER, *ROWS])
    assert rows_of(read_table(raw)) == ROWS
    assert rows_of(read_table(raw, sheet="Means")) == ROWS[:2]


def test_sheets_are_named_even_when_none_can_be_read():
    raw = xlsx(About=[["Read me"]], Range=[["width"], [6]])
    with pytest.raises(InputError, match="On the sheet “About”"):
        read_table(raw)
    assert sheet_names(raw) == ("About", "Range")
    assert sheet_names(raw[:-50]) == sheet_names(b"1,2,a") == sheet_names("PK\x03\x04") == ()


@pytest.mark.parametrize(
    ("value", "is_saved"), [("<v />", False), ("<v>0</v>", False), ("<v>7</v>", True)]
)
def test_formulas_without_values(value, is_saved):
    file = io.BytesIO()
    raw = xlsx(Data=[HEADER, (1, "=A2*7", "a"), (1, "=A3*7", "b")])
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            xml = old.read(name).replace(b"<v></v>", b"<v />").replace(b"<v/>", b"<v />")
            new.writestr(name, xml.replace(b"<v />", value.encode()))
    table = read_table(file.getvalue())
    assert any("saved without their values" in note for note in table.notes) != is_saved
    if value == "<v />":
        with pytest.raises(InputError, match="saved without their values"):
            table.select(0, 1)


@pytest.mark.filterwarnings("error")
def test_a_ragged_sheet():
    table = read_table(xlsx(Data=[HEADER, *ROWS, (7,), (8, 9, "b", None, "checked")]))
    assert rows_of(table) == [*ROWS, (8, 9, "b")]


@pytest.fixture
def unloaded(monkeypatch):
    """Fails a test if calamine is asked to make room for a sheet."""
    real = python_calamine.CalamineWorkbook.from_filelike

    def opened(file):
        assert b"opendocument" not in file.getvalue()[:100]
        return SimpleNamespace(sheets_metadata=real(file).sheets_metadata)

    monkeypatch.setattr(python_calamine, "CalamineWorkbook", SimpleNamespace(from_filelike=opened))


@pytest.mark.parametrize("cell", ["XFD1048576", "CV300000", "Z1000000"])
def test_a_far_cell_is_refused_before_the_sheet_is_loaded(cell, unloaded):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = 1
    with pytest.raises(InputError, match="too many cells"):
        read_table(saved(book))


def test_far_formatting_and_far_cells_on_other_sheets_do_no_harm():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(Stray=[[1]], Data=[HEADER, *ROWS])))
    book["Stray"]["CV300000"] = 1
    book["Data"]["CV300000"].number_format = "0.0"
    assert rows_of(read_table(saved(book))) == ROWS


def ods_ending_in(cell):
    far = (
        '<table:table-row table:number-rows-repeated="300000"><table:table-cell/></table:table-row>'
        f'<table:table-row><table:table-cell table:number-columns-repeated="99"/>{cell}'
        "</table:table-row></table:table>"
    )
    file = io.BytesIO()
    old = zipfile.ZipFile(io.BytesIO(merged_by_pandas("odf")))
    with old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</table:table>", far.encode()))
    return file.getvalue()


def test_empty_repeats_end_an_ods_sheet():
    assert rows_of(read_table(ods_ending_in("<table:table-cell/>"))) == MERGED


def test_a_far_ods_cell_is_refused_before_the_file_is_loaded(unloaded):
    with pytest.raises(InputError, match="too many cells"):
        read_table(ods_ending_in('<table:table-cell office:value-type="float" office:value="1"/>'))


@pytest.mark.parametrize("wrapper", ["```json\n{}\n```\n", "// Fruit\r\n\r\n{}", "# Fruit\n{}"])
def test_json_is_read_in_a_fence_or_below_a_comment(wrapper):
    records = '[{"a": 1, "b": 2, "k": "p"}, {"a": 5, "b": 3, "k": "q"}]'
    assert read_table(wrapper.format(records)).to_dataset().points.tolist() == [[1, 2], [5, 3]]
