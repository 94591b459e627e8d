"""What two columns leave out, from the Playground's dialog to a reload."""

import io

import pandas as pd
from playwright.sync_api import expect
from sklearn.datasets import load_wine

from core import load_project, read_table
from player.notation import percent


def workbook():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        pd.DataFrame({"About": ["Three cultivars"]}).to_excel(book, sheet_name="About")
        load_wine(as_frame=True).frame.assign(taster="A").to_excel(book, sheet_name="Wines")
    return file.getvalue()


def test_a_wide_workbook_is_judged_and_a_click_chooses_its_axes(lab):
    page, raw = lab.page, workbook()
    table = read_table(raw)
    lab.open().page.get_by_role("button", name="Upload").click()
    lab.upload("wines.xlsx", raw)
    lab.choose("Sheet", "“About”")
    expect(page.get_by_text("Your current data is unchanged")).to_be_visible()
    lab.choose("Sheet", "“Wines”")
    with lab.answered():
        page.get_by_role("button", name="See what two columns leave out").click()

    scores = page.get_by_test_id("stMetricValue")
    pair = table.measurements(columns=lab.project.data.axis_names).accuracy()
    expect(scores).to_have_text([percent(pair), percent(table.measurements().accuracy())])
    page.get_by_text("Columns passed over as axes (2)").click()
    expect(page.get_by_text("is an id or a row number")).to_be_visible()

    tile = page.locator(".st-key-wide-tile-3")
    with lab.answered():
        tile.click(position={"x": 40, "y": 30})  # On the plot, not on its caption.
    expect(tile).to_contain_text(
        f"{scores.first.inner_text()} {' and '.join(lab.project.data.axis_names)}"
    )

    with lab.answered():
        page.locator(".st-key-wide-tile-fisher").click()
    fitted = table.to_dataset(fisher=True, validation_fraction=0.2)
    page.reload()
    lab.wait_for_page(player=False)
    expect(page.get_by_role("combobox", name="x column")).to_be_disabled()
    expect(page.get_by_text("fitted to the 142 training points only")).to_be_visible()
    with lab.answered():
        lab.button("Train on these").click()
    lab.unfold("Share and export")
    assert load_project(lab.download("Project file")).data == fitted
