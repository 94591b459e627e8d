"""A student's way through the lessons."""

from playwright.sync_api import expect

IN_VIEW = """selectors => selectors.filter((selector) => {
    const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
    return top < 0 || bottom > innerHeight;
})"""


def test_predicting_meeting_a_goal_and_handing_in(new_lab):
    lab = new_lab(viewport={"width": 1280, "height": 720})
    page, bar = lab.page, lab.page.locator(".st-key-lesson")
    lab.open("lessons", player=False).press("Next lesson")
    lab.press("Show the explanation")
    expect(page.get_by_text("Make a prediction first")).to_be_visible()
    lab.go_to("Playground")  # A lesson that was only read does not follow.
    assert lab.project.lesson == ""
    expect(page.locator(".bl-tour")).to_be_visible()

    lab.go_to("Lessons")
    for words in ("6. The class that quadratic", "It is hardly ever predicted"):
        with lab.answered():
            page.get_by_text(words).click()
    lab.press("Open the live set-up")
    expect(bar).to_contain_text("B right, softmax: 100.0%")
    lab.button("The explanation").click()
    lab.press("Show the explanation")
    expect(page.get_by_text("You were right.")).to_be_visible()
    page.keyboard.press("Escape")
    lab.go_to("Lessons")  # Leaving by the menu keeps a link to the work, too.
    lab.press("Next lesson")
    expect(page.get_by_role("heading", name="Softmax as probabilities")).to_be_visible()

    with lab.answered():
        page.get_by_text("pairs succeed").click()
    lab.press("Open the live set-up")
    expect(page.get_by_role("combobox", name="Loss", exact=True)).to_be_disabled()
    expect(page.locator(".bl-tour")).to_be_hidden()
    for name, across in zip("ABC", (0.1, 0.75, 0.85), strict=True):
        expect(bar).not_to_contain_text("Goal met")
        lab.button(f"Class {name} (0)").click()
        for down in (0.1, 0.3, 0.5, 0.7, 0.9):
            lab.draw_point(across, down)
        lab.settle()
    expect(bar).to_contain_text("Goal met")
    drawn = lab.project.data
    parts = [".st-key-lesson", ".bl-transport", ".bl-plot"]
    assert page.evaluate(IN_VIEW, [*parts, ".bl-side"]) == []
    page.set_viewport_size({"width": 390, "height": 844})
    expect(lab.player).to_have_attribute("data-layout", "stacked")
    lab.plot.scroll_into_view_if_needed()
    assert page.evaluate(IN_VIEW, parts) == []
    page.set_viewport_size({"width": 1280, "height": 720})
    lab.press("Back")
    typed = "<b>B</b> lies **between** the others"
    page.get_by_label("Your answer").fill(typed)
    with lab.answered():
        lab.button("Show the explanation").click()
    expect(page.get_by_text("Three stripes")).to_be_visible()

    # Another day: only what the browser stored is left.
    later = new_lab(storage_state=page.context.storage_state()).open("lessons", player=False)
    expect(later.page.get_by_role("heading", name="pairs succeed")).to_be_visible()
    later.page.get_by_label("Your name").fill("A <student>")  # The click is what sends it.
    later.page.set_content(later.download("Download my answers").decode())
    expect(later.page.get_by_role("heading", level=1)).to_contain_text("A <student>")
    expect(later.page.locator("blockquote")).to_have_text(["It is hardly ever predicted", typed])
    expect(later.page.locator("body")).to_contain_text("Predictions right: 1 of 1. Goals met: 1 of")
    expect(later.page.get_by_role("link", name="Open the work")).to_have_count(2)
    link = later.page.get_by_role("link").last.get_attribute("href")
    assert later.open(link).project.data == drawn
    expect(later.page.locator(".st-key-lesson")).to_contain_text("Goal met")
