"""Every control that a lesson or a lecture's note names is on the page that it opens."""

import pytest

from tests.core.lessons.named_controls import lecture_texts, lesson_texts

pytestmark = pytest.mark.reuses_tab

# The names of all that can be seen and used. A greyed control is of no use to the reader, though
# Undo is only waiting for them to draw.
NAMES = """() => {
    const controls = document.querySelectorAll(`a[href], button, input, select, summary, label,
        [role=slider], [role=tab], .bl-panel h2, .bl-panel option`);
    const usable = (control) => (control.closest("select") ?? control).checkVisibility()
        && !control.closest(".bl-prose")
        && (!control.matches(":disabled, label:has(:disabled)") || control.innerText === "Undo");
    return [...controls].filter(usable).flatMap((control) => {
        const name = (control.ariaLabel ?? control.innerText).trim();
        // A layer's name is followed by its meaning, and an expander's comes after its icon.
        return [name.replace(/ \\(.*/, ""), name.split("\\n").at(-1), name];
    });
}"""


def not_found(lab, names):
    """It looks on the page, in the tabs that are named, and then in each menu."""
    page, wanted = lab.page, set(names)

    def look():
        lab.settle()
        wanted.difference_update(page.evaluate(NAMES))

    look()
    for name in names:
        tab = page.locator(".bl-tabs").get_by_role("button", name=name, exact=True)
        if wanted and tab.count():
            tab.click()
            look()
    for opener in page.locator(".bl-menu [aria-expanded]:visible:enabled").element_handles():
        if wanted:
            opener.click()
            look()
            page.keyboard.press("Escape")
    return sorted(wanted)


def test_a_greyed_control_or_a_wrong_name_is_not_found(lab):
    lab.open("lessons?lesson=25-ten-steps", player=False).press("Open the live set-up")
    names = ["Learning rate", "Exact rate", "Degree", "Next step"]
    assert not_found(lab, names) == ["Degree", "Next step"]


@pytest.mark.parametrize("texts", [lesson_texts, lecture_texts])
def test_each_is_on_its_page(lab, texts):
    lab.page.emulate_media(reduced_motion="reduce")
    lab.open()
    missing = {}
    for text in texts():
        if text.controls:
            lab.load(text.project)
            missing[text.where] = not_found(lab, text.controls)
    assert {where: names for where, names in missing.items() if names} == {}
