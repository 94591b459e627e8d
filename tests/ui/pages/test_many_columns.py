"""Streamlit's pages, given more than two columns."""

import pytest

from tests.player.workspace.test_importing import WINES_CSV
from tests.player.workspace.test_whole_tables import LOANS, csv
from tests.ui.app import App

WINE = "data=wine&columns=all&steps=5"


@pytest.mark.parametrize(
    "path", ["step?", "step?calculator.tab=start&", "overfitting?", "two_classes?"]
)
def test_a_page_that_needs_two_columns_says_so_and_its_button_goes_to_them(path):
    page = App(f"/{path}{WINE}")
    said = [each.value.replace("\\", "") for each in page.app.markdown]
    assert any("needs two columns, and this data has 13" in words for words in said)
    page.run(page.find("button", "Use two columns").click())
    assert page.project.data.n_features == 2
    assert not any("needs two columns" in each.value for each in page.app.markdown)


def test_the_data_page_lists_all_columns_and_its_best_pair_leads_back_to_two():
    page = App("/data?steps=5")
    page.open_file("wines.csv", WINES_CSV)
    page.press("Use all 13 columns")
    assert (100, 14) in [each.value.shape for each in page.app.dataframe]
    page.run(next(each for each in page.app.button if "alcohol and" in each.label).click())
    assert page.project.data.n_features == 2


@pytest.mark.parametrize(
    ("columns", "reason", "way_back"),
    [
        (["job", "area", "granted"], "holds categories", "Use an example"),
        (["age", "granted"], "this data has one", "Use an example"),
        (list(LOANS), "this data has 5", "Use two columns"),
    ],
)
def test_words_gaps_or_one_column_are_shown_by_the_data_page_and_refused_by_a_page_of_planes(
    columns, reason, way_back
):
    page = App("/data?steps=5")
    page.open_file("loans.csv", csv(LOANS[columns]))
    assert "80 points in 2 classes" in [each.value for each in page.app.subheader]
    page.follow_link("two_classes")
    assert any(reason in each.value for each in page.app.markdown)
    page.run(page.find("button", way_back).click())
    assert page.project.data.is_plain_pair
