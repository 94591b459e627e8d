"""A grid's edits, in the form in which Streamlit reports them."""

import pandas as pd

from ui.widgets.grid import edited


def test_the_rows_after_a_typo_a_deletion_and_a_new_row():
    rows = pd.DataFrame({"x": [1.0, 2.0, 3.0], "class": ["a", "b", "c"]})
    edits = {
        "edited_rows": {"1": {"x": "4o", "class": "d"}},
        "deleted_rows": [0],
        "added_rows": [{"class": "e", "x": ".5"}],
    }
    after, (fault,) = edited(rows, edits, {"x": "girth", "class": "class"})
    assert after.to_numpy().tolist() == [[2, "d"], [3, "c"], [0.5, "e"]]
    assert "“girth” in row 1 cannot be “4o”" in fault
