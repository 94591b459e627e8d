"""The list of classes over the stage."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.reuses_tab


def test_renaming_keeps_the_next_click_and_classes_merge_and_go(lab):
    lab.open("?data=blobs&data.classes=4&data.size=60")
    chip = lab.page.get_by_title("Draw C")
    lab.unfold("Edit classes")
    lab.button("Rename class").click()
    lab.page.get_by_label("Class name").fill("A much longer name")
    chip.hover()
    lab.page.mouse.down()
    lab.settle()  # The new name has moved the chip from under the pointer.
    lab.page.mouse.up()
    lab.press("Point")
    lab.page.mouse.click(*lab.pixel(0.5, 0.5))
    lab.settle()
    assert lab.project.data.class_names == ("A much longer name", "B", "C", "D")
    assert lab.project.data.counts.tolist() == [15, 15, 16, 15]
    expect(chip).to_contain_text("C(16)")

    lab.unfold("Edit classes")
    lab.press("Merge into D")
    assert lab.project.data.class_names[1:] == ("B", "D")
    assert lab.project.data.counts.tolist() == [15, 15, 31]
    expect(lab.page.get_by_title("Draw D")).to_have_attribute("aria-pressed", "true")
    lab.page.get_by_title("Draw B").click()
    lab.unfold("Edit classes")
    lab.press("Delete class")
    assert lab.project.data.counts.tolist() == [15, 31]
    lab.unfold("Edit classes")
    expect(lab.button("Rename class")).to_be_visible()
    expect(lab.button("Delete class")).to_be_hidden()
    lab.press("Undo")
    assert lab.project.data.counts.tolist() == [15, 15, 31]

    lab.button("Add class").click()  # The new class can be renamed before the server answers.
    for name in ("<b>rare</b>", "B"):
        lab.unfold("Edit classes")
        lab.button("Rename class").click()
        lab.page.keyboard.type(f"{name}\n")
        lab.settle()
        assert lab.project.data.class_names[1:] == ("B", "D", "<b>rare</b>")
    expect(lab.page.get_by_role("alert")).to_contain_text("Two classes are named “B”")

    lab.open("?data=blobs&data.classes=31&steps=5")
    last = lab.page.get_by_title("Draw AE")
    expect(last).not_to_be_in_viewport()
    lab.press("Show all 31")
    expect(last).to_be_in_viewport(ratio=1)
