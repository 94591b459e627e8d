"""Each kind of file gives the right cells, or a refusal that names the cause."""

import io
import random
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from core.errors import InputError
from core.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from core.tables import TooManyRows, read_table

PLAIN = "x,y,kind\n1.5,-2,a\n3,4.25,b\n5.5,6,a\n"
BODY = PLAIN.partition("\n")[2]
ROWS = [(1.5, -2, "a"), (3, 4.25, "b"), (5.5, 6, "a")]


def rows_of(table):
    data = table.to_dataset()
    names = [data.class_names[label] for label in data.labels]
    return list(zip(*data.points.T.tolist(), names, strict=True))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def archive(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("xl/worksheets/sheet1.xml", content)
    return file.getvalue()


WITH_HEADER = {
    "commas": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "runs of blanks": "   x    y kind\n 1.5   -2 a\n   3 4.25 b\n 5.5 \t 6 a \n",
    "blank after comma": PLAIN.replace(",", ", "),
    "blank before quote": '"x", "y", "kind"\n1.5, -2, "a"\n3, 4.25, "b"\n5.5, 6, "a"\n',
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "decimal commas and blanks": PLAIN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'x,y,kind\n"1,5",-2,a\n3,"4,25",b\n"5,5",6,a\n',
    "other spellings": "x,y,kind\n+1.5,−2,a\n3.,425e-2,b\n.55E1,06,a",
    "units": "x,y,kind\n1.5%,-$2,a\n3 %,$4.25,b\n5.5%,$6,a",
    "windows lines": PLAIN.replace("\n", "\r\n"),
    "old mac lines": PLAIN.replace("\n", "\r"),
    "title": "Fruit, by size\n\n" + PLAIN,
    "padded title": "Fruit,,\n,,\n" + PLAIN,
    "export details": "Exported,2024-01-02\nRows,3\nBy,me\n" + PLAIN,
    "group names": "size,size,\n" + PLAIN,
    "row of units": "x,y,kind\nmm,mm,\n" + BODY,
    "comments": "# made in 2020, run 3\n" + PLAIN.replace("3,", "# checked\n#9,9,b\n3,") + "% end",
    "commented header": "# x y kind\n" + BODY.replace(",", " "),
    "long comment over blanks": "# 3 rows of 2 kinds\n" + PLAIN.replace(",", " "),
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "empty rows": PLAIN.replace("\n", "\n\n,,\n  \n"),
    "trailing separators": PLAIN.replace("\n", ",,\n"),
    "trailing separators in rows only": "x,y,kind\n" + BODY.replace("\n", ",\n"),
    "doubled tabs": PLAIN.replace(",", "\t").replace("3\t", "3\t\t"),
    "footer": PLAIN + "\nSource: a survey\n",
    "joined files": PLAIN.replace("5.5", "x,y,kind\n5.5"),
    "code fence": f"```csv\n{PLAIN}```\n",
    "markdown": "| x | y | kind |\n|---|--:|---|\n| 1.5 | -2 | a |\n| 3 | 4.25 | b |\n|5.5|6|a|",
    "arff": "% note\n@RELATION r\n@attribute x real\n@ATTRIBUTE 'y' REAL\n@attribute kind{a,b}\n"
    "@data\n1.5, -2, 'a'\n% note\n3,4.25,b\n5.5,6,\"a\"\n",
}


@pytest.mark.parametrize("kind", WITH_HEADER)
def test_kinds_of_text(kind):
    table = read_table(WITH_HEADER[kind].encode())
    assert (table.columns, table.header, table.n_rows) == (("x", "y", "kind"), True, 3)
    assert rows_of(table) == ROWS


@pytest.mark.parametrize("title", ["", "Fruit\n", "# a note, of sorts\n", "# one two three four\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_no_header(title, separator):
    table = read_table(title + BODY.replace(",", separator))
    assert table.columns == ("column 1", "column 2", "column 3")
    assert (table.header, table.separator) == (False, separator)
    assert rows_of(table) == ROWS


@pytest.mark.parametrize("first", ["NA,NA,a", ",,a", "1,,a", "1,2,"])
def test_a_first_row_with_gaps_is_not_a_header(first):
    table = read_table(f"{first}\n{BODY}")
    assert table.select().dropped["line"].tolist() == [1]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
)
def test_encodings(encoding):
    table = read_table("Größe;y (°C);espèce\n1;2;café\n3;4;niño\n".encode(encoding))
    assert table.columns == ("Größe", "y (°C)", "espèce")
    assert table.to_dataset().class_names == ("café", "niño")


def test_an_accent_far_down_a_file():
    raw = ("x,y,c\n" + "1.0000000000,2.0000000000,a\n" * 10_000 + "1,2,é").encode()
    assert read_table(raw).to_dataset().class_names == ("a", "é")


@pytest.mark.parametrize(
    ("separator", "large"),
    [
        (",", '"1,234,567.5"'),
        (",", '"12,34,567.5"'),
        (";", "1.234.567,5"),
        (";", "1 234 567,5"),
        (";", "1\u202f234\u202f567,5"),
        (";", "1'234'567.5"),
    ],
)
def test_thousands(separator, large):
    text = "x,y,c\n{},2,a\n3,4,b".replace(",", separator).format(large)
    assert rows_of(read_table(text))[0] == (1234567.5, 2, "a")


@pytest.mark.parametrize(
    ("text", "taken", "other"),
    [
        ("x;y;c\n1,234;2;a", 1.234, 1234),
        ("x;y;c\n1.234;2;a", 1.234, 1234),
        ('x,y,c\n"1,234",2,a', 1234, 1.234),
        ("x;y;c\n1.234;2,5;a\n1;2,5;a", 1234, None),
    ],
)
def test_an_ambiguous_number_is_noted_and_can_be_overridden(text, taken, other):
    table = read_table(text)
    assert rows_of(table)[0][0] == taken
    assert "Set the decimal mark" in table.notes[0]
    if other:
        overridden = read_table(text, decimal="," if table.decimal == "." else ".")
        assert (rows_of(overridden)[0][0], overridden.notes) == (other, ())


def test_a_clean_file_needs_no_notes_and_skipped_lines_get_one():
    assert read_table("x,y,c\n1.234,2,a").notes == ()
    assert "line 1 above the data, starting “Fruit”" in read_table("Fruit\n" + PLAIN).notes[0]


def test_header_override():
    text = "400,410,0\n" + BODY
    assert read_table(text).n_rows == 4
    assert read_table(text, header=True).columns == ("400", "410", "0")
    assert read_table(PLAIN, header=False).preview().iloc[0].tolist() == ["x", "y", "kind"]


def test_separator_override():
    text = "1,2,a;3;b\n4,5,c;6;d"
    assert read_table(text, separator=",").preview().iloc[0].tolist() == ["1", "2", "a;3;b"]
    assert read_table(text, separator=";").preview().iloc[0].tolist() == ["1,2,a", "3", "b"]


@pytest.mark.parametrize("header", ["0,1,2", "400,410,class"])
def test_headers_that_hold_numbers(header):
    table = read_table(f"{header}\n{BODY}")
    assert rows_of(table) == ROWS
    assert "though it holds numbers" in table.notes[0]


def test_row_names_as_r_writes_them():
    table = read_table('"x" "y" "kind"\n"1" 1.5 -2 "a"\n"2" 3 4.25 "b"\n"3" 5.5 6 "a"\n')
    assert table.columns == ("column 1", "x", "y", "kind")
    assert rows_of(table) == ROWS


def test_column_names_are_unique():
    assert read_table("a,a,,a\n1,2,3,u").columns == ("a", "a (2)", "column 3", "a (3)")


def test_lines_are_counted_as_in_the_file():
    table = read_table('Title\n\nx,y,c\n1,2,"a,\n""b"""\n\n3,4,c\n')
    assert table.preview().to_dict("index") == {
        4: {"x": "1", "y": "2", "c": 'a,\n"b"'},
        7: {"x": "3", "y": "4", "c": "c"},
    }
    assert len(table.preview(1)) == 1


def test_workbook():
    indented = [[None, *row] for row in [("x", "y", "kind"), *ROWS]]
    raw = workbook(About=[["Read me"]], Data=[["Fruit"], [], *indented], More=[[7, 8, True]])
    table = read_table(raw, "FRUIT.XLSX")
    assert (table.sheets, table.separator) == (("About", "Data", "More"), None)
    assert table.columns == ("x", "y", "kind")
    assert table.preview().index.tolist() == [4, 5, 6]
    assert rows_of(table) == rows_of(read_table(raw, decimal=",")) == ROWS
    assert rows_of(read_table(raw, sheet="More")) == [(7, 8, "True")]
    with pytest.raises(InputError, match="no sheet “Less”"):
        read_table(raw, sheet="Less")


PROSE = """We measured the trees in the old wood, as we do in the autumn of every year.
The oaks, which stand by the river, had grown the most, and 3 of the 40 elms had died.
Nobody knows why, though the summer was a dry one.
"""
REFUSALS = {
    "empty": (b"", "no data"),
    "blank": (" \n,,\n", "no data"),
    "header only": ("x,y,c\n", "no rows"),
    "two names alone": ("a,b", "no rows of data"),
    "one column": ("a\n1\n3", "1 column, and needs two"),
    "junk": (random.Random(0).randbytes(2000), "binary"),
    "image": (b"\x89PNG\r\n\x1a\n\0\0\0", "an image"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "damaged, has a password"),
    "json": ('{"version": 1, "data": {"x": [1, 2]}}', "one list of records"),
    "uneven json": ('{"x": [1, 2], "y": [3, 4], "kind": ["a"]}', "differ in length"),
    "spss": (b"$FL2@(#) IBM SPSS STATISTICS\2\0\0\0", "SPSS data file.*Export"),
    "parquet": (pd.DataFrame(ROWS).add_prefix("c").to_parquet(), "Parquet file.*to_csv"),
    "prose": (PROSE, "reads like sentences"),
    "prose on one line": (PROSE.replace("\n", " "), "reads like sentences"),
    "prose without commas": (PROSE.replace(",", ""), "reads like sentences"),
    "fault among sentences": (f'x;y;note\n1;2;"{PROSE[:70]}"\n3;4;a;b\n5;6;c', "Line 3 has 4"),
    "cut json": ('[{"x": 1,\n"y"', "damaged on line 2"),
    "deep json": ("[" * 100_000, "nested too deeply"),
    "html": ("<html><table>", "HTML"),
    "libsvm out of order": ("1 1:2 2:3\n2 2:1 1:4", "LIBSVM file has a faulty row"),
    "wide libsvm": ("1 1:2 2000000000:3", "limit is 1,000"),
    "legacy encoding": ("周囲,高さ,種類\n1,2,ハンノキ".encode("cp932"), "Encoding option"),
    "legacy encoding, misread": ("größe\n1".encode("cp1252"), "1 column.*Encoding option"),
    "other archive": (archive("text"), "other than an .xlsx"),
    "cut workbook": (workbook(Data=ROWS)[:-50], "damaged"),
    "open quote": (PLAIN.replace("b", '"b'), "quotation mark on line 3"),
    "two open quotes": (PLAIN.replace(",a", ',"a'), "quotation mark on line 2"),
    "extra cell": (PLAIN + "1,5,2,a", "Line 5 has 4 cells"),
    "bare decimal commas": (PLAIN.replace(".", ","), "Line 2 has 4 cells"),
    "missing cell among blanks": (PLAIN.replace(",", " ") + "7 b", "Line 5 has 2 cells"),
    "sparse arff": ("@relation r\n@attribute x real\n@data\n{1 1}", "Line 4 is a sparse row"),
    "too wide": ("1," * MAX_COLUMNS + "a", "limit is 1,000"),
}


@pytest.mark.parametrize("kind", REFUSALS)
def test_refusals(kind):
    raw, cause = REFUSALS[kind]
    with pytest.raises(InputError, match=cause):
        read_table(raw)


def test_a_table_below_much_prose_is_read():
    assert rows_of(read_table("We measured the trees in the old wood.\n" * 20 + PLAIN)) == ROWS


@pytest.mark.parametrize("option", [{"separator": "x"}, {"decimal": ";"}, {"sample": 0}])
def test_bad_options(option):
    with pytest.raises(InputError, match="must be"):
        read_table(PLAIN, **option)


@pytest.mark.parametrize("pack", [bytes, archive])
def test_the_limit_on_size(pack):
    with pytest.raises(InputError, match="50 MB"):
        read_table(pack(b"0" * (MAX_FILE_BYTES + 1)))


def test_the_limit_on_rows_and_the_way_past_it():
    text = "x,y,c\n" + "1,2,a\n1,2,a\n1,2,a\n3,4,b\n" * (MAX_ROWS // 4)
    assert read_table(text).n_rows == MAX_ROWS
    text += "5,6,rare\n"
    with pytest.raises(TooManyRows, match="sample"):
        read_table(text)
    table = read_table(text, sample=101)
    selection = table.select()
    assert selection.dataset.counts.tolist() == [75, 25, 1]
    assert "sample of 101 of the 200,001" in selection.notes[-1]
    assert table.nbytes < 3 * len(text)  # That includes the file itself.


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łódź", "cp1250"), ("кошка", "cp1251"), ("a", "utf-16-le")]
)
def test_the_encoding_can_be_set(name, encoding):
    raw = f"x;y;k\n1;2;{name}\n3;4;z".encode(encoding)
    table = read_table(raw, encoding=encoding)
    assert (set(table.to_dataset().class_names), table.notes) == ({name, "z"}, ())
    with pytest.raises(InputError, match="unknown encoding"):
        read_table(raw, encoding="klingon")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("order", ["le", "be"])
def test_utf_16_is_read_in_either_byte_order(order, mark):
    raw = f"{mark}x;y;k\n1;2;猫\n3;4;z".encode(f"utf-16-{order}")
    assert read_table(raw, encoding="utf-16").to_dataset().class_names == ("z", "猫")


def test_more_distinct_texts_than_are_held_at_a_time():
    values = np.arange(120_000).reshape(-1, 40) + 0.5
    text = "\n".join(",".join(map(str, [*row, "ab"[at % 2]])) for at, row in enumerate(values))
    fractions = []
    data = read_table(text, progress=fractions.append).to_dataset(0, 39, 40)
    assert (data.points == values[:, [0, 39]]).all() and data.labels.tolist() == [0, 1] * 1500
    assert fractions == sorted(fractions) and fractions[0] < 0.1 < 0.9 < fractions[-1] <= 1
