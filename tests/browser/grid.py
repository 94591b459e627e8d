"""Drives one of Streamlit's editable grids, which is a canvas with a hidden table behind it."""

from playwright.sync_api import expect


class Grid:
    def __init__(self, lab, name, row_height=35):
        self.lab, self.keys, self.row_height = lab, lab.page.keyboard, row_height
        self.root = lab.page.locator(f"[class*=st-key-{name}-] [data-testid=stDataFrame]")

    def cell(self, row, column):
        """Columns count from the last, since a grid may begin with one of row markers."""
        return self.root.locator("tbody tr").nth(row).locator("td").nth(column - 3)

    def select(self, row, column):
        """Of three columns, which share the grid's width."""
        if self.cell(row, column).get_attribute("aria-selected") != "true":
            across = self.root.bounding_box()["width"] * (0.2, 0.55, 0.9)[column]
            place = {"x": across, "y": 35 + (row + 0.5) * self.row_height}
            # The grid takes its cell from the pointer's last move, and ignores a bare click.
            self.root.hover(position=place)
            self.root.click(position=place, delay=30)
        expect(self.cell(row, column)).to_have_attribute("aria-selected", "true")
        expect(self.cell(row, column)).to_be_focused()

    def type(self, row, column, text):
        """Straight into the selected cell, which is not opened first."""
        self.select(row, column)
        with self.lab.answered():
            self.keys.type(f"{text}\n")

    def paste(self, row, column, text):
        self.lab.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.select(row, column)
        with self.lab.answered():
            self.keys.press("Control+v")
