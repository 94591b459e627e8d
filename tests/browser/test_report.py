"""Cross-validate and the report, in every host."""

from playwright.sync_api import expect

from tests.player.exports.test_report import HOSTILE, hostile_table

BROKEN_REFERENCES = """() => [...document.querySelectorAll("use")]
    .filter((use) => !use.ownerSVGElement.contains(document.querySelector(use.href.baseVal)))
    .length"""


def test_a_cross_validated_report_opens_with_no_script_and_no_network(host, browser, tmp_path):
    host.start()
    host.upload("<b>names.csv", hostile_table())
    found = host.page.get_by_test_id("cross-validation").first
    host.press("Cross-validate")
    expect(found).to_contain_text("The 5 folds score")
    words = found.inner_text()
    (file := tmp_path / "report.html").write_bytes(host.download("Save a report"))
    host.choose("Loss", "Hinge")
    expect(found).to_be_empty()

    with browser.new_context(java_script_enabled=False, offline=True) as context:
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(file.as_uri())
        assert asked == [file.as_uri()]
        expect(page.locator("h1")).to_have_text("<b>names.csv")
        expect(page.get_by_text(words)).to_be_visible()
        expect(page.locator("figure > svg")).to_have_count(4)
        for name in HOSTILE:
            expect(page.locator("[data-figure=stage]")).to_contain_text(name)
        assert page.locator("script, img, b").count() == page.evaluate(BROKEN_REFERENCES) == 0
