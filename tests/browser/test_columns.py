"""Many columns in the browser: the painted picture against what it says of itself, and new rows."""

import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy.spatial import KDTree

from core import train
from core.analysis.planes import agreement, plane_for
from player.notation import percent
from tests.browser.test_painting import painted_classes
from tests.player.workspace.test_importing import WINES, WINES_CSV
from tests.player.workspace.test_whole_tables import LOANS, csv


@pytest.mark.reuses_tab
def test_the_stated_agreement_is_cores_and_is_true_of_the_painted_pixels(lab):
    lab.open("?data=digits&columns=all&steps=30&view.tab=weights")
    run = train(lab.project.data, lab.project.settings)
    regions, stated = lab.plot.get_by_test_id("regions"), lab.page.get_by_test_id("agreement")
    plane = plane_for(run.data, "scores", run)
    for step in (2, 30):
        lab.seek(step)
        share = agreement(run, plane)[step]
        expect(stated).to_have_text(percent(share))
        places, painted = painted_classes(lab, 10)
        under = painted[KDTree(places).query(plane.project(run.data.points))[1]]
        assert (under == run.predict(run.data.points, step)).mean() == pytest.approx(
            share, abs=0.02
        )
    expect(regions).to_have_css("opacity", "0.35")
    expect(lab.page.get_by_test_id("weight-images").locator("canvas")).to_have_count(10)
    expect(lab.button("Spray")).to_be_disabled()
    assert b"Weights as images" in saved_inset(lab)

    lab.choose("Data", "Wine")
    lab.press("Use all 13 columns")
    lab.seek(30)
    expect(stated).to_have_text("100.0%")
    expect(regions).to_have_css("opacity", "1")
    assert b"proline" in saved_inset(lab)
    run = train(lab.project.data, lab.project.settings)
    places = plane_for(run.data, "scores", run).project(run.data.points)
    row = places[:, 0].argmin()
    lab.page.mouse.click(*lab.pixel_of(places[row]))
    expect(lab.page.get_by_test_id("pushes")).to_contain_text(
        f"proline = {run.data.points[row, -1]:g}"
    )


def saved_inset(lab):
    lab.page.locator(".bl-tabs .bl-menu > button").click()
    return lab.download("SVG")


@pytest.mark.journey("site")
def test_a_table_trains_on_all_its_columns_and_labels_another_whose_columns_are_reversed(host):
    host.start().upload("wines.csv", WINES_CSV)
    host.press("Use all 13 columns")
    host.seek(300)
    rows = WINES.data.iloc[::9, ::-1]
    host.upload("new.csv", rows.to_csv(index=False).encode())
    expect(host.page.get_by_test_id("new-rows")).to_contain_text("Classified 20 rows")
    back = pd.read_csv(io.BytesIO(host.download("Download predictions")))
    np.testing.assert_array_equal(back[rows.columns], rows)
    assert back["predicted class"].tolist() == WINES.target[::9].tolist()


@pytest.mark.journey("site")
def test_a_table_with_words_and_gaps_is_trained_whole_and_labels_every_row_of_another(host):
    host.start().upload("loans.csv", csv(LOANS))
    expect(host.page.get_by_test_id("table-use")).to_have_text("All 80 rows, 5 of 6 columns")
    host.press("Predict granted")
    expect(host.page.get_by_text("Which column do you want to predict?")).to_be_hidden()
    host.seek(300)
    rows = LOANS[:20].drop(columns="granted")
    rows.loc[1, "area"] = "moon"
    host.upload("new.csv", csv(rows))
    expect(host.page.get_by_test_id("new-rows")).to_contain_text(
        "Classified 20 rows. Marked: 5 with a gap filled and 1 with an unknown category."
    )
    back = pd.read_csv(io.BytesIO(host.download("Download predictions")))
    assert back["predicted class"].tolist() == LOANS["granted"][:20].tolist()
    assert back["note"][:2].tolist() == ["filled a gap in “income”", "unknown category in “area”"]
