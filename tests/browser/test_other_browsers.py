"""The main job in Firefox and in WebKit, the engine of every browser on an iPad."""

import pytest

from player import palette
from tests.browser import webdriver
from tests.browser.sheets import SVG, Sheet

pytestmark = pytest.mark.extended

PLAYER = "document.querySelector('[data-testid=player]')"
REGIONS = "document.querySelector('[data-testid=regions]').toDataURL()"
LOSS = "parseFloat(document.querySelector('[data-testid=loss-chart] b')?.innerText)"
ANSWERED = "document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'"
IDLE = "!!document.querySelector('[aria-busy=false] [data-sharp=true]')"
AT_REST = f"{ANSWERED} && {IDLE}"
PASTE = r"""void document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), {
    clipboardData: { getData: () => "Größe\tb\tkind\n1\t2\tp\n2\t1\tp\n6\t7\tq\n7\t5\tq" },
}))"""
SAVE_THE_INSET = """void (HTMLAnchorElement.prototype.click = () => {},
    addEventListener("boundary-lab:download", async ({ detail }) => {
        window.saved = await detail.file.text();
    }),
    [...document.querySelectorAll(".bl-tabs button")]
        .find((e) => e.textContent === "SVG").click())"""
ERRORS = """[...window.errors, ...[...document.querySelectorAll('[data-testid=stException]')]
    .map((e) => e.innerText)]"""
WATCH_FOR_ERRORS = """void (window.errors = [],
    addEventListener('error', (e) => window.errors.push(e.message)),
    addEventListener('unhandledrejection', (e) => window.errors.push(String(e.reason))))"""


def points(tab):
    return int(tab.evaluate(f"{PLAYER}.dataset.points"))


@pytest.mark.parametrize("start", [webdriver.firefox, webdriver.webkit])
def test_the_main_job(start, server, tmp_path):
    with start(tmp_path) as tab:
        tab.send("Navigate", url=f"{server.url}/lessons?loss=softmax")
        tab.wait_for("!!document.querySelector('[data-testid=stTopNavLink]')")
        tab.evaluate(WATCH_FOR_ERRORS)
        tab.wait_for(f"!!document.querySelector('.bl-card') && {ANSWERED}")
        tab.click("[data-testid=stTopNavLink]", "Playground")
        tab.wait_for(AT_REST)
        tab.wait_for("!!document.querySelector('[data-testid=loss-chart] [data-curves]')")

        tab.click("[role=combobox][aria-label=Loss]")
        tab.click("[role=option][aria-label=Hinge]")
        tab.wait_for(f"location.search.includes('hinge') && {AT_REST}")
        before = points(tab)
        tab.click("[title='Draw B']")
        tab.drag(".bl-plot", (0.3, 0.3), (0.4, 0.35), (0.5, 0.3))
        tab.wait_for(f"{PLAYER}.dataset.points > {before} && {AT_REST}")

        tab.click("button[aria-label=Rewind]")
        tab.wait_for(f"{PLAYER}.dataset.step === '0' && {AT_REST}")
        drawn, first_picture, first_loss = points(tab), tab.evaluate(REGIONS), tab.evaluate(LOSS)
        tab.click(".bl-player button", "Play")
        tab.wait_for(f"{PLAYER}.dataset.step >= 30")
        assert tab.evaluate(REGIONS) != first_picture
        assert tab.evaluate(LOSS) < 0.8 * first_loss
        assert tab.evaluate(ERRORS) == []

        tab.send("Refresh")
        tab.wait_for(f"!window.errors && {AT_REST}")
        assert points(tab) == drawn
        tab.wait_for(
            "document.querySelector('[role=combobox][aria-label=Loss]')?.value === 'Hinge'"
        )
    assert server.deprecations() == []


@pytest.mark.parametrize("start", [webdriver.firefox, webdriver.webkit])
def test_an_insets_figure_has_what_the_screen_has(start, server, tmp_path):
    """The figure is copied from the browser's layout, which each engine does for itself."""
    with start(tmp_path) as tab:
        tab.send("Navigate", url=f"{server.url}/?steps=5&view.tab=probe&view.probe=[0,0]")
        tab.wait_for(f"!!document.querySelector('[data-testid=probe]') && {AT_REST}")
        tab.evaluate(SAVE_THE_INSET)
        sheet = Sheet(tab.wait_for("window.saved").encode())
        cells = "[...document.querySelectorAll('[data-testid=probe] :is(th, td)')]"
        shown = tab.evaluate(f"{cells}.map((cell) => cell.textContent)")
    first = sheet.texts.index(shown[0])
    assert sheet.texts[first : first + len(shown)] == shown
    fills = {shape.get("fill") for shape in sheet.root.iter(f"{SVG}path")}
    assert {palette.color(k).lower() for k in range(3)} < fills


@pytest.mark.parametrize("start", [webdriver.firefox, webdriver.webkit])
def test_the_site(start, site_url, www, tmp_path):
    def paste_a_table():
        tab.evaluate(PASTE)
        tab.wait_for(f"{PLAYER}.dataset.points === '4' && {IDLE}")
        assert "Größe" in tab.evaluate("document.querySelector('.bl-plot').ariaLabel")

    with start(tmp_path) as tab:
        tab.send("Navigate", url=f"{site_url}/?lesson=26-unmask")
        tab.wait_for("!!document.querySelector('.bl-shell')")
        tab.evaluate(WATCH_FOR_ERRORS)
        tab.click("button", "Open the live set-up")
        tab.wait_for(IDLE)
        tab.click("[role=combobox][aria-label=Strategy]")
        tab.click("[role=option][aria-label=All-pairs]")
        tab.wait_for(f"document.body.innerText.includes('Goal met') && {IDLE}")
        tab.click("button", "Close the lesson")
        tab.click("nav button", "Compare")
        tab.wait_for(f"document.querySelectorAll('.bl-plot').length > 4 && {IDLE}")
        tab.click("nav button", "Playground")
        tab.wait_for(f"!location.search.includes('compare') && {IDLE}")
        paste_a_table()
        assert tab.evaluate(ERRORS) == []
        tab.send("Refresh")
        tab.wait_for(f"!window.errors && {IDLE}")
        assert points(tab) == 4

        frame = '<iframe sandbox="allow-scripts" src="./?data=rings" width="1200" height="700">'
        (www / "course/week 3/sandbox.html").write_text(frame)
        tab.send("Navigate", url=f"{site_url}/sandbox.html")
        tab.wait_for(
            "location.pathname.endsWith('sandbox.html') && document.readyState === 'complete'"
        )
        tab.send("SwitchToFrame", id=0)
        tab.wait_for(f"origin === 'null' && {IDLE}")
        paste_a_table()
