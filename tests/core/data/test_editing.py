import pytest

from core import Dataset, InputError, Recipe
from core.data import editing


def test_edits():
    data = Dataset([[0, 0], [0, 0], [3, 0.5], [9, 0]], [0, 1, 1, 0], ["B", "x"], ("u", "v"))
    assert editing.move_point(data, (0, 0), (1, 1)).points[:2].tolist() == [[0, 0], [1, 1]]
    assert editing.move_point(data, (7, 7), (1, 1)) == data
    assert editing.erase(data, [(2, 0)], (2.5, 0.1)).points.tolist() == [[3, 0.5], [9, 0]]
    assert editing.add_class(editing.add_class(data)).class_names == ("B", "x", "A", "C")
    typed = editing.from_rows(data, [[1, 2], [3, 4]], ["new", "x"])
    assert typed == Dataset([[1, 2], [3, 4]], [1, 0], ["x", "new"], ("u", "v"))
    with pytest.raises(InputError, match="limit is 32"):
        editing.add_class(Recipe(classes=32).make())


def test_a_class_is_deleted_or_merged_and_the_others_keep_their_points():
    data = Dataset([[0, 0], [1, 0], [2, 0], [3, 0]], [0, 1, 2, 1], "abc")
    assert editing.delete_class(data, 1) == Dataset([[0, 0], [2, 0]], [0, 1], "ac")
    assert editing.merge_class(data, 0, 2) == Dataset(data.points, [1, 0, 1, 0], "bc")
    with pytest.raises(InputError, match="itself"):
        editing.merge_class(data, 1, 1)


def test_a_corrected_typo_leaves_no_class_behind_but_one_that_awaits_points_stays():
    data = Dataset([[0, 0], [1, 0]], [0, 0], ["cat", "dog"])
    mistyped = editing.from_rows(data, data.points, ["cat", "cta"])
    assert mistyped.class_names == ("cat", "dog", "cta")
    assert editing.from_rows(mistyped, data.points, ["cat", "cat"]) == data


def test_a_name_typed_in_another_case_means_the_class_that_is_there():
    data = Dataset([[0, 0], [1, 0]], [0, 1], ["Apfel", "Birne", "Kiwi"])
    names = ["Apfel", "birne", "Birne", "KIWI", "red plum", "Red  Plum"]
    typed = editing.from_rows(data, [[0, 0]] * 6, names)
    assert typed.class_names == ("Apfel", "Birne", "Kiwi", "red plum")
    assert typed.labels.tolist() == [0, 1, 1, 2, 3, 3]
    apart = Dataset(data.points, [0, 1], "aA")
    assert editing.from_rows(apart, apart.points, ["a", "A"]) == apart


def typed(changed=None, added=(), deleted=()):
    rows = [{"x": float(at), "class": "a"} for at in range(3)]
    headings = {"x": "girth", "class": "class"}
    found, faults = editing.typed_rows(rows, headings, ["x"], changed or {}, added, deleted)
    return [(row["x"], row["class"]) for row in found], faults


@pytest.mark.parametrize("typo", ["4o", "1,200", "", None])
def test_a_typo_costs_nothing_else_that_was_typed(typo):
    rows, (fault,) = typed({1: {"x": typo, "class": "b"}, 2: {"x": "7,5"}}, deleted=[0])
    assert rows == [(1, "b"), (7.5, "a")]
    assert fault.startswith("“girth” in row 1 cannot be") and fault.endswith("it counts as 1.")


def test_a_new_row_waits_for_its_cells_and_holds_up_no_other():
    added = [{"x": "4o", "class": "b"}, {"x": "5", "class": None}, {"x": "6", "class": "c"}]
    rows, (fault,) = typed(added=added)
    assert rows[3:] == [(6, "c")]
    assert "row 4 cannot be “4o”" in fault and fault.endswith("that row is left out.")
    added[0]["x"] = "40"
    assert typed(added=added) == ([*rows[:3], (40, "b"), (6, "c")], [])
