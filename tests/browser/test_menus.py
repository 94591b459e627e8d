"""Every menu opens on the screen, and what was typed in one is kept however it closes."""

import pytest
from playwright.sync_api import expect

from core.project.links import from_link

pytestmark = pytest.mark.reuses_tab

SCREENS = [(390, 844), (844, 390), (1280, 720)]
OPENERS = ".bl-menu > :first-child"
PANEL = ".bl-panel:popover-open"
TABLE = b"u,v,w,kind\n1,2,0,p\n3,5,1,q\n4,1,0,p\n2,6,2,r\n,1,1,r\n"
# Whether it is wholly on the screen, with room for a line, and nothing lies over its edges.
ON_SCREEN = """(panel) => {
    const { left, right, top, bottom, width, height } = panel.getBoundingClientRect();
    const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    const [x, y] = [left + width / 2, top + height / 2];
    const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
    const seen = edges.every((at) => panel.contains(panel.getRootNode().elementFromPoint(...at)));
    return inside && seen && height > 24 && panel.scrollWidth <= panel.clientWidth;
}"""


def open_each_menu(lab):
    """The names of the menus. Each is tried at the top and at the bottom of the screen."""
    names = set()
    for width, height in SCREENS:
        lab.resize(width, height)
        for opener in lab.page.locator(OPENERS).locator("visible=true").element_handles():
            name = opener.evaluate("opener => opener.ariaLabel ?? opener.innerText")
            name = name.splitlines()[0].partition(" (")[0]
            opener.click()
            for edge in ("center", "end"):
                opener.evaluate(
                    """(opener, block) => {
                        opener.scrollIntoView({ block });
                        return new Promise(requestAnimationFrame);
                    }""",
                    edge,
                )
                assert lab.page.locator(PANEL).evaluate(ON_SCREEN), (name, width, height)
            lab.page.keyboard.press("Escape")
            assert lab.page.locator(PANEL).count() == 0
            assert opener.evaluate("opener => opener.matches(':focus-within')")
            names.add(name)
    return names


def test_every_menu_opens_wholly_on_the_screen(lab):
    lab.open("?steps=3&view.tab=confusion").upload("kinds.csv", TABLE)
    lab.unfold("Data")
    lab.page.get_by_text("Classify new rows with this model").click()
    lab.page.get_by_label("Rows to classify").fill(TABLE.decode())
    lab.press("Classify")
    names = open_each_menu(lab)
    for link in ("?view.explore=beat&lesson=07-softmax", "compare?", "two_classes?"):
        lab.load(from_link(f"{link}&steps=3"))
        names |= open_each_menu(lab)
    assert names >= {
        *("Data", "Strategy", "Loss", "More settings", "Share", "How it was read", "Results"),
        *("The question", "Show", "Explore", "Edit classes", "Speed and steps"),
        *("Options of the loss chart", "Save this view", "Save the exploration"),
    }


def test_an_exported_players_menus_do_too(lab, new_lab, tmp_path):
    lab.open("?steps=3").unfold("Share")
    (file := tmp_path / "player.html").write_bytes(lab.download("Player (HTML)"))
    exported = new_lab()
    exported.page.goto(file.as_uri())
    exported.player.wait_for()
    assert open_each_menu(exported) >= {"Show", "Save picture", "Speed and steps"}


def test_a_second_click_closes_a_menu_and_another_menu_takes_its_place(lab):
    lab.open("?steps=3")
    for name in ("Loss", "Show", "Share"):
        for count in (1, 0, 1):
            lab.unfold(name)
            expect(lab.page.locator(PANEL)).to_have_count(count)


def test_a_menu_leaves_a_refusal_on_show(lab):
    lab.open("?steps=3").unfold("More settings")
    lab.type("Steps", "many")
    lab.press("Dismiss")  # This would fail if the menu lay over it.


@pytest.mark.parametrize("way", ["Compare", "Data", "escape", "back", "rotate", "reload"])
def test_typed_text_is_kept_however_its_field_goes(lab, way):
    page = lab.open("compare?steps=3").page
    lab.go_to("Playground")
    lab.unfold("More settings")
    page.get_by_role("dialog").get_by_label("Exact rate").fill("0.037")
    match way:
        case "Compare" | "Data":  # One has other rates of its own, and the other has none.
            lab.go_to(way)
        case "escape":
            page.keyboard.press("Escape")
        case "back":
            page.go_back()
        case "rotate":
            lab.resize(390, 844)
        case "reload":
            page.reload()
    lab.wait_for_page(player=False)
    page.wait_for_function("location.href.includes('learning_rate=0.037')", timeout=20_000)
    lab.settle()
    ends_on = {"Compare": "compare", "Data": "data", "back": "compare"}.get(way, "playground")
    expect(page.get_by_test_id("playground")).to_have_attribute("data-page", ends_on)
