"""A lesson's version says how its table is read."""

import numpy as np
import pandas as pd
import pytest

from core import InputError
from core.lessons.lesson import read_lesson

ROWS = np.arange(40)
FRAME = pd.DataFrame(
    {
        "type": np.where(ROWS % 3, "card", "cash"),
        "NO": ROWS * 7 % 11 + 0.5,
        "a": np.where(ROWS == 1, -999, ROWS * 3 % 13 + 0.5),
        "b": np.where(ROWS == 2, np.nan, ROWS * 5 % 17),
        "c": ROWS * 2 % 19 + 0.25,
        "d": ["<5", *(ROWS[1:] * 4 % 23)],
        "grade": ["low", "high", "low.", "high."] * 10,
    }
)


def data_of(tmp_path, version, options):
    FRAME.to_csv(tmp_path / "table.csv", index=False)
    texts = "".join(f'{name} = "?"\n' for name in ("title", "question", "task", "explanation"))
    (path := tmp_path / "lesson.toml").write_text(
        f'{version}\n{texts}data = {{ file = "table.csv", {options} }}'
    )
    return read_lesson(path).project().data


@pytest.mark.parametrize("version", ["", "version = 1"])
def test_version_1_has_the_complete_rows_of_the_numbers_as_they_were_written(tmp_path, version):
    data = data_of(tmp_path, version, 'features = "all", label = "grade"')
    assert data.axis_names == ("a", "b", "c")
    assert data.points.tolist() == FRAME[["a", "b", "c"]].dropna().to_numpy().tolist()
    assert data.class_names == ("high", "high.", "low", "low.")


def test_version_1_keeps_its_own_guess_of_the_label(tmp_path):
    assert data_of(tmp_path, "", 'x = "a"').label_name == "type"


def test_version_2_has_the_whole_table_and_the_authors_say(tmp_path):
    data = data_of(tmp_path, "version = 2", 'features = "all", label = "grade"')
    assert (data.axis_names, len(data)) == (("type", "NO", "a", "b", "c", "d"), 40)
    assert (data.cells(2)[1], data.class_names) == (None, ("high", "low"))
    options = 'features = "numbers", label = "grade", gaps = "drop", odd_cells = { a = "keep" }'
    assert data_of(tmp_path, "version = 2", options).cells(1)[0] == -999
    with pytest.raises(InputError, match="Add version = 2"):
        data_of(tmp_path, "", options)
