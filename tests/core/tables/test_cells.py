"""Units, brackets, errors, indicators and untidy headers."""

import pytest

from core.tables import read_table

BODY = "1.5,-2,a\n3,4.25,b\n5.5,6,a\n"
POINTS = [[1.5, -2], [3, 4.25], [5.5, 6]]

UNTIDY = {
    "units": "u,v,kind\n1.5 dm,-2°C,a\n3 dm,4.25°C,b\n5.5 dm,6°C,a",
    "units and padding": "u, v, kind\n1.5 kg/m2, -2 m, a\n3 kg/m2, 4.25 m, b\n5.5 kg/m2, 6 m, a",
    "units and decimal commas": "u;v;kind\n1,5 kg;-R$ 2;a\n3 kg;R$ 4,25;b\n5,5 kg;R$ 6;a",
    "brackets": "u,v,kind\n1.5,(2),a\n3,4.25,b\n5.5,6,a",
    "brackets and currency": "u,v,kind\n1.5,($2.00),a\n3,$4.25,b\n5.5,$6,a",
    "currency and brackets": "u,v,kind\n1.5,$ (2),a\n3,$ 4.25,b\n5.5,$ 6,a",
    "descriptions": f'u,v,kind\nHow wide?,"Height, in m",Which tree?\nid:1,id:2,id:3\n{BODY}',
    "title with commas": f"Trees, north, autumn\nu,v,kind\n{BODY}",
    "details as wide as the table": f"Author,me,today\nu,v,kind (of tree)\n{BODY}",
    "title between blocks": "North,,\nu,v,kind\n" + BODY.replace("5.5", "South,,\nu,v,kind\n5.5"),
    "title without a header": "u,v,kind\n" + BODY.replace("5.5", "South\n5.5"),
    "title among blanks": "u v kind\n1.5 -2 a\n3 4.25 b\nSouth plot\nu v kind\n5.5 6 a",
    "title, label first": "kind,u,v\na,1.5,-2\nSouth,,\nkind,u,v\nb,3,4.25\na,5.5,6",
    "row names in any order": "u,v,kind\n17,1.5,-2,a\n4,3,4.25,b\n9,5.5,6,a",
}


@pytest.mark.parametrize("kind", UNTIDY)
def test_untidy_tables(kind):
    table = read_table(UNTIDY[kind])
    data = table.to_dataset()
    assert (data.axis_names, data.points.tolist(), table.n_rows) == (("u", "v"), POINTS, 3)
    assert data.class_names == ("a", "b")
    assert table.notes


def test_a_header_that_ends_in_a_separator_needs_no_note():
    table = read_table(f"u,v,kind,\n{BODY}")
    assert (table.columns, table.notes) == (("u", "v", "kind"), ())


def test_names_that_look_like_quantities_are_names():
    assert read_table(f"400nm,410nm,kind\n{BODY}").columns == ("400nm", "410nm", "kind")


def test_ordinals_are_classes_and_need_no_note():
    table = read_table("u,v,place\n1,2,3rd\n3,4,3rd\n5,6,1st")
    assert (table.to_dataset().class_names, table.notes) == (("1st", "3rd"), ())


def test_doses_can_be_classes():
    rows = "".join(f"{at}.5,{at % 3},{10 + at % 2 * 10} mg\n" for at in range(8))
    assert read_table(f"u,v,dose\n{rows}").to_dataset().class_names == ("10 mg", "20 mg")


@pytest.mark.parametrize("cell", ["300 g", "3"])
def test_a_cell_in_another_unit_is_a_gap(cell):
    selection = read_table(f"u,v,kind\n1 kg,2,a\n2 kg,3,b\n{cell},4,a").select()
    assert selection.dataset.points.tolist() == [[1, 2], [2, 3]]
    assert f"“{cell}” on line 4" in selection.notes[0] and "are in “kg”" in selection.notes[0]


@pytest.mark.parametrize("error", ["#NV", "#WERT!", "#¡DIV/0!", "#N/D", "#Н/Д", "#NOM?", "Err:502"])
def test_spreadsheet_errors_are_gaps(error):
    selection = read_table(f"u,v,kind\n{BODY}{error},1,b").select()
    assert (selection.dataset.points.tolist(), selection.dropped["line"].tolist()) == (POINTS, [5])


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,200", "950"], [1200, 950]),
        (["1.200", "950", "48.000"], [1200, 950, 48000]),
        (["1,234", "2"], [1.234, 2]),
        (["316,307", "210"], [316.307, 210]),
    ],
)
def test_the_size_of_the_neighbours_settles_a_doubtful_mark(cells, numbers):
    table = read_table("u\tv\tkind\n" + "".join(f"{cell}\t1\ta\n" for cell in cells))
    assert table.to_dataset().points[:, 0].tolist() == numbers
    assert "Set the decimal mark" in table.notes[0]


def indicated(header, off="0", on="1"):
    """Twelve rows. A name that ends in a, b or c is the indicator of that class."""

    def cell(name, at):
        others = {"u": at * 1.5, "v": at % 5 + 0.5, "sold": at // 6, "age": 20 + at * at}
        return str(others.get(name, on if name[-1] == "abc"[at % 3] else off))

    rows = [",".join(cell(name, at) for name in header.split(",")) for at in range(12)]
    return read_table("\n".join([header, *rows]))


@pytest.mark.parametrize("words", [("0", "1"), ("0.0", "1.0"), ("FALSE", "TRUE")])
@pytest.mark.parametrize(
    "header", ["u,v,a,b,c", "a,b,c,u,v", "u,a,sold,b,c,v", "u,is_a,is_b,is_c,v", "u,v,a,b,c,age"]
)
def test_indicator_columns_are_one_label(header, words):
    table = indicated(header, *words)
    data = table.to_dataset()
    assert (data.class_names, data.labels.tolist()) == (("a", "b", "c"), [0, 1, 2] * 4)
    assert set(table.measurements().column_names) <= {"u", "v", "sold", "age"}
    assert list(table.preview()) == header.split(",")
    assert "Only one of" in table.notes[0]


def test_indicators_beside_a_plain_label_are_features():
    table = indicated("u,site_a,site_b,site_c,v,sold")
    assert (table.suggest().label, table.columns[-1]) == ("sold", "site")
    assert "site_a" in table.measurements().column_names


def test_flags_that_overlap_are_not_a_label():
    assert indicated("u,v,a,sold").columns == ("u", "v", "a", "sold")


def test_progress_rises_to_the_end():
    seen = []
    read_table("u,v,kind\n" + BODY * 3000, progress=seen.append)
    assert len(seen) > 5 and seen == sorted(seen) and 0.9 < seen[-1] <= 1
