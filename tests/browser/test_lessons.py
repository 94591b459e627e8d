"""A lesson's bar beside the picture, and its answers as they are typed."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.reuses_tab


@pytest.mark.journey
def test_a_challenge_is_drawn_with_everything_in_view_and_answered_in_words(lab):
    page, bar = lab.page, lab.page.get_by_role("region", name="Lesson", exact=True)
    page.set_viewport_size({"width": 1280, "height": 720})
    lab.open("lessons", player=False).press("Show the explanation")
    expect(page.get_by_text("Make a prediction first")).to_be_visible()
    page.get_by_role("radio").first.check()
    lab.press("Show the explanation")
    expect(page.get_by_text("The answer:")).to_be_visible()

    page.get_by_role("button", name="pairs succeed").click()
    expect(page.get_by_role("heading", name="pairs succeed")).to_be_in_viewport()
    lab.press("Open the live set-up")
    expect(page.get_by_role("combobox", name="Loss", exact=True)).to_be_disabled()
    for name, across in zip("ABC", (0.1, 0.75, 0.85), strict=True):
        expect(bar).not_to_contain_text("Goal met")
        lab.button(f"Class {name} (0)").click()
        lab.button("Point").click()
        for down in (0.1, 0.3, 0.5, 0.7, 0.9):
            page.mouse.click(*lab.pixel(across, down))
        lab.settle()
    expect(bar).to_contain_text("Goal met")
    for part in (bar, lab.plot, lab.button("Play"), page.get_by_test_id("loss-chart")):
        expect(part).to_be_in_viewport(ratio=1)

    # Each key goes to the server, whose answers must not disturb the text or the caret.
    typed = "<b>B</b> lies between the others"
    lab.unfold("The question")
    page.get_by_label("Your answer").press_sequentially(typed)
    lab.press("Show the explanation")
    expect(page.get_by_text("Three stripes")).to_be_visible()
    expect(page.get_by_label("Your answer")).to_have_value(typed)
    page.keyboard.press("Escape")
    lab.press("All lessons")
    expect(page.get_by_label("Your name")).to_be_hidden()
    lab.unfold("Save or clear your answers")
    page.get_by_label("Your name").fill("A <student>")
    assert "A &lt;student&gt;" in lab.download("Download my answers").decode()


def test_after_typing_an_answer_the_next_click_or_tab_lands_where_it_was_aimed(lab):
    page = lab.open("lessons?lesson=23-two-terms", player=False).page
    page.set_viewport_size({"width": 1280, "height": 900})
    lab.unfold("Save or clear your answers")
    answer, name = page.get_by_label("Your answer"), page.get_by_label("Your name")

    def aim_at(control):
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    expect(page.get_by_text("It gives away the solution")).to_be_visible()
    for control in (name, lab.button("Next lesson")):
        place = aim_at(control)
        answer.click()
        page.keyboard.type("Some words ")
        page.mouse.click(*place, delay=400)  # Python answers while the button is down.
        if control is name:
            page.keyboard.type("Student A")
            page.keyboard.press("Tab")
            page.keyboard.type("a 1")
    expect(page.get_by_role("heading", name="follow the spirals")).to_be_visible()
    answer.click()
    page.keyboard.type("More")
    page.keyboard.press("Tab")
    lab.settle()
    expect(lab.button("Show the explanation")).to_be_focused()
    page.reload()
    for field, text in ((name, "Student A"), (page.get_by_label("Student ID"), "a 1")):
        expect(field).to_have_value(text)
    expect(answer).to_have_value("More")
