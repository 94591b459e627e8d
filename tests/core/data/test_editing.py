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
