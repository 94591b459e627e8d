"""Text that is too long stays in its field, and the user is told the limit."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.reuses_tab


def paste(lab, label, text):
    """Unlike `fill`, this is cut short by a `maxlength`, as a real paste is."""
    field = lab.page.get_by_label(label, exact=True)
    field.select_text()
    lab.page.keyboard.insert_text(text)
    field.blur()
    lab.settle()
    return field


def warning(lab, length, limit):
    return lab.page.get_by_text(f"This has {length} characters, and the limit is {limit}.")


def test_a_long_note_stays_until_it_is_shortened_and_then_has_its_preview(lab):
    lab.open("?steps=3").unfold("Share")
    expect(paste(lab, "Note", "a" * 450)).to_have_value("a" * 450)
    expect(warning(lab, 450, 400)).to_be_visible()
    expect(lab.button("Add to my lecture")).to_be_disabled()
    paste(lab, "Note", "Short")
    lab.press("Add to my lecture")

    lab.go_to("Lectures")
    preview = lab.page.get_by_role("group", name="Preview 1")
    note = paste(lab, "Note 1", "b" * 401)
    paste(lab, "Stop 1", "Another title")
    expect(note).to_have_value("b" * 401)
    expect(warning(lab, 401, 400)).to_be_visible()
    expect(preview).to_contain_text("Short")

    paste(lab, "Note 1", r"$$a \\ b$$")
    expect(warning(lab, 401, 400)).to_be_hidden()
    first, second = (row.bounding_box() for row in preview.locator("mi").all())
    assert second["y"] >= first["y"] + first["height"]


def test_a_long_class_name_stays_until_it_is_shortened(lab):
    lab.open("?steps=3").unfold("Edit classes")
    lab.page.get_by_role("button", name="Rename").click()
    expect(paste(lab, "Class name", "c" * 101)).to_have_value("c" * 101)
    expect(warning(lab, 101, 100)).to_be_visible()
    paste(lab, "Class name", "Cats")
    assert "Cats" in lab.project.data.class_names
