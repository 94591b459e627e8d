"""Present, and a lecture from the first stop added to the last one shown."""

from playwright.sync_api import expect

from benchmarks.harness import Server
from core.lectures.lecture import ready_made

TITLE, NOTE = "<img src=x> **one**", "$x$ :red[y]"


def full_screen(lab):
    return lab.page.evaluate("document.fullscreenElement !== null")


def tab_to(lab, control):
    for _ in range(80):
        if control.evaluate("control => control === document.activeElement"):
            return
        lab.page.keyboard.press("Tab")
    raise AssertionError("Tab does not reach it.")


def add_stop(lab, title, note=""):
    lab.page.get_by_label("Title", exact=True).fill(title)
    lab.page.get_by_label("Note", exact=True).fill(note)
    lab.button("Add to my lecture").click()
    expect(lab.page.get_by_text("the last “")).to_contain_text(title[-5:])
    lab.settle()


def test_a_lecture_over_three_pages_is_saved_reopened_and_presented_by_keyboard(lab, new_lab):
    lab.open("?data=moons&steps=12&step=10&calculator.tab=calculator&calculator.step=3")
    lab.draw_point(0.5, 0.1)
    lab.unfold("My lecture")
    add_stop(lab, TITLE, NOTE)
    for page in ("Compare", "Step by step"):
        lab.go_to(page)
        if not lab.button("Add to my lecture").is_visible():
            lab.unfold("My lecture")
        add_stop(lab, f"On {page}")
    lab.open("lectures", player=False)  # A new visit: the browser has kept the lecture.
    with lab.answered():
        lab.page.get_by_role("button", name="Up").nth(2).click()
    expect(lab.page.get_by_role("button", name="Up").nth(1)).to_be_focused()
    saved = lab.download("Save as a file")

    with Server() as another:
        lab = new_lab(another.url).open("lectures", player=False)
        lab.upload("lecture.json", saved, "lecture_file")
        keys, bar = lab.page.keyboard, lab.page.get_by_role("group", name="Presenting")
        tab_to(lab, lab.page.get_by_role("button", name="Present my lecture"))
        keys.press("Enter")
        expect(bar).to_contain_text(TITLE + NOTE)
        expect(lab.player).to_have_attribute("data-points", "301")
        assert lab.step == 10

        def click(key):
            with lab.answered():
                keys.press(key)
            assert full_screen(lab)
            return lab.page.evaluate("location.pathname")

        assert [(click(key), lab.step) for key in ("PageDown", "ArrowRight")] == [
            ("/", 11),
            ("/", 12),
        ]
        assert click("PageDown") == "/step"
        expect(lab.page.locator(".st-key-case-0")).to_contain_text("Scores after")
        assert (click("PageDown"), lab.step) == ("/compare", 10)
        expect(bar).to_contain_text("Stop 3 / 3")
        assert (click("PageUp"), click("PageUp"), lab.step) == ("/step", "/", 12)
        assert lab.page.locator("img[src=x]").count() == 0
        keys.press("Escape")
        expect(lab.page.get_by_role("link", name="Lectures")).to_be_visible()
        assert not full_screen(lab)


def test_a_lecture_starts_at_any_stop_and_keeps_its_place_through_a_reload(lab):
    page = lab.open("lectures", player=False).page
    name, lecture = list(ready_made().items())[1]
    at = next(i for i, stop in enumerate(lecture.stops) if i and len(stop.steps) > 1)
    stop, bar = lecture.stops[at], page.get_by_role("group", name="Presenting")
    page.locator(f".st-key-first-{name}").get_by_role("combobox").click()
    with lab.answered():
        page.get_by_role("option", name=f"{at + 1}. {stop.title}").click()
    page.get_by_role("button", name="Present this lecture").nth(1).click()
    expect(bar).to_contain_text(stop.title)
    lab.settle()
    with lab.answered():
        page.keyboard.press("PageDown")

    page.reload()
    expect(bar).to_contain_text(f"Stop {at + 1} / {len(lecture.stops)} · 2 of")
    lab.settle()
    with lab.answered():
        page.keyboard.press("PageDown")
    assert (lab.step, full_screen(lab)) == (stop.steps[1], True)

    lab.press("Leave")
    page.reload()
    expect(page.get_by_role("link", name="Lectures")).to_be_visible()
    expect(bar).to_be_hidden()


def test_present_keeps_the_model_at_hand_and_space_plays(lab):
    lab.open("?steps=3000")
    width = lab.plot.bounding_box()["width"]
    with lab.answered():
        lab.button("Present").press("Enter")
    assert lab.plot.bounding_box()["width"] > 1.15 * width
    assert lab.player.evaluate("root => parseFloat(getComputedStyle(root).fontSize)") > 16
    expect(lab.player).to_be_in_viewport(ratio=1)
    lab.page.keyboard.press("Space")
    lab.press("Pause")
    lab.choose("Loss", "Hinge")
    assert (full_screen(lab), lab.project.settings.loss) == (True, "hinge")

    lab.press("Leave")
    lab.go_to("Two classes")
    with lab.answered():
        lab.button("Present").click()
    assert full_screen(lab)
    assert lab.page.locator(".st-key-two-landscape").bounding_box()["width"] > 450


def test_a_report_from_the_page_just_left_does_not_bring_it_back(lab):
    """On a slow network, the news of full screen reaches the server after it has changed page."""
    page = lab.open("lectures", player=False).page
    page.evaluate("() => { window.held = []; socket.send = (frame) => held.push(frame); }")
    page.get_by_role("button", name="Present this lecture").first.click()
    page.wait_for_function("held.length > 1")
    page.evaluate("WebSocket.prototype.send.call(socket, held[0])")
    expect(lab.player).to_be_visible()
    with lab.answered():
        page.evaluate("delete socket.send; socket.send(held[1])")
    expect(lab.player).to_be_visible()
    assert page.evaluate("location.pathname") == "/"
