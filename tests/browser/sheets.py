"""Reads a saved SVG with no browser, and no code of the painter's."""

import io
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageColor

from player import palette

SVG = "{http://www.w3.org/2000/svg}"


def tint(label):
    return np.rint(255 - palette.TINT * (255 - np.array(ImageColor.getrgb(palette.color(label)))))


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def saved(lab, name, kind="SVG"):
    """From a picture's own menu, by keyboard."""
    opener = lab.page.locator(f"button[aria-label^='{name}']").first
    opener.press("Enter")
    lab.tab_to(opener.locator("..").get_by_role("button", name=kind))
    with lab.page.expect_download() as started:
        lab.page.keyboard.press("Enter")
    return started.value.path().read_bytes()


class Sheet:
    def __init__(self, content):
        self.root = ElementTree.fromstring(content)
        tags = {element.tag.removeprefix(SVG) for element in self.root.iter()}
        assert not tags & {"image", "foreignObject", "script", "a", "img"}
        self.texts = ["".join(text.itertext()) for text in self.root.iter(f"{SVG}text")]
        self.words = " ".join(self.texts)

    def stage(self, index=0):
        """The plot's left, top, width and height, and what is drawn in it."""
        plots = []
        for group in self.root.iterfind(f"{SVG}g[@clip-path]"):
            clip = self.root.find(f".//*[@id='{group.get('clip-path')[5:-1]}']")[0]
            box = numbers(clip.get("transform"))[4:] + numbers(clip.get("d"))[2:4]
            if box[2] > 100:  # The key has small ones.
                plots.append((box, group))
        return plots[index]

    def classes(self, shares, n_classes, index=0):
        """Whose region holds each place, which is a share of the way across and down the plot."""
        box, group = self.stage(index)
        x, y = (shares * box[2:]).T[:, :, None]
        found = np.full(len(shares), -1)
        for label in range(n_classes):
            color = "#" + bytes(tint(label).astype(np.uint8)).hex()
            for path in group.iterfind(f"{SVG}path[@fill='{color}']"):
                turns = 0
                for loop in path.get("d").split("M")[1:]:
                    ax, ay = start = np.reshape(numbers(loop), (-1, 2)).T
                    bx, by = np.roll(start, -1, axis=1)
                    side = np.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax))
                    crossing = ((ay <= y) != (by <= y)) & (side == np.sign(by - ay))
                    turns += (crossing * side).sum(axis=1)
                found[turns != 0] = label
        return found

    def pixels(self, picture, shares, index=0):
        """The colours at the same places in a PNG of this sheet, or in a GIF's last frame."""
        image = Image.open(io.BytesIO(picture))
        image.seek(image.n_frames - 1)
        box, _ = self.stage(index)
        scale = image.width / float(self.root.get("width"))
        assert abs(image.height - scale * float(self.root.get("height"))) < 2
        x, y = (scale * (box[:2] + shares * box[2:])).astype(int).T
        return np.asarray(image.convert("RGB"))[y, x].astype(int)
