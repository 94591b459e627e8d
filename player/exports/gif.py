"""A run as an animated GIF, for slides."""

import io

import numpy as np
from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageColor, ImageDraw, ImageFont

from core.arrays import Ints
from core.data.sampling import stratified_sample
from core.learning.run import Run
from core.project.extent import Box, grid

from .. import palette

WIDTH, HEIGHT = 640, 512  # Of the plot.
LEFT, TOP = 70, 44
FRAMES = 40
INK = "#262730"
# The scores that all frames may cost; beyond it, regions are painted more coarsely.
MOST_SCORES = 3e8


def animated_gif(run: Run, box: Box) -> bytes:
    """Frames are spaced more closely at the start, where most of the learning happens."""
    steps = np.unique(np.rint(run.steps * np.linspace(0, 1, FRAMES) ** 2).astype(int))
    classifiers, features = run.problem.shape
    cost = WIDTH * HEIGHT * len(steps) * classifiers * (1 + features / 20)
    coarse = int(np.ceil(np.sqrt(cost / MOST_SCORES)))
    columns, rows = WIDTH // coarse, HEIGHT // coarse
    with np.errstate(over="ignore", invalid="ignore"):
        bands = np.array_split(grid(box, columns, rows), 10)
        maps = np.hstack([run.problem.predict(run.weights[steps], band) for band in bands])

    font = ImageFont.truetype(font_files_ttf["SourceSansPro"], 18)
    backdrop, points = _backdrop(run, box, font), _points(run, box)
    title = f"{run.problem.strategy.label}, {run.problem.loss_label.lower()} loss"
    frames = []
    for step, classes in zip(steps, maps, strict=True):
        frame = backdrop.copy()
        frame.paste(_regions(classes.reshape(rows, columns)), (LEFT, TOP))
        frame.paste(points, (LEFT, TOP), points)
        pen = ImageDraw.Draw(frame)
        pen.text((LEFT, TOP - 12), title, INK, font, "ls")
        status = f"step {step}   loss {run.loss[step]:.3g}   accuracy {run.accuracy[step]:.0%}"
        pen.text((LEFT + WIDTH, TOP - 12), status, INK, font, "rs")
        frames.append(frame.quantize(method=Image.Quantize.FASTOCTREE))
    file, durations = io.BytesIO(), [150] * (len(frames) - 1) + [2000]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def _regions(classes: Ints) -> Image.Image:
    full = Image.fromarray(classes).resize((WIDTH, HEIGHT), Image.Resampling.NEAREST)
    classes = np.asarray(full)
    colors = np.array([ImageColor.getrgb(color) for color in palette.COLORS])
    pixels = (255 - palette.TINT * (255 - colors)).astype(np.uint8)[classes]
    edge = (classes[1:, 1:] != classes[:-1, 1:]) | (classes[1:, 1:] != classes[1:, :-1])
    pixels[1:, 1:][edge] = ImageColor.getrgb(INK)
    return Image.fromarray(pixels)


def _marker(
    pen: ImageDraw.ImageDraw, x: float, y: float, radius: float, label: int, hollow: bool = False
) -> None:
    color, corners = palette.color(label), palette.OUTLINES[palette.shape(label)]
    fill, width = "white" if hollow else color, max(1, round(radius / 3))
    if corners:
        outline = [(x + radius * across, y + radius * down) for across, down in corners]
        pen.polygon(outline, fill)
        pen.line([*outline, *outline[:2]], color, width, "curve")
    else:
        pen.circle((x, y), radius, fill, color, width)


def _points(run: Run, box: Box) -> Image.Image:
    """Drawn at three times the size and scaled down, for smooth edges."""
    layer = Image.new("RGBA", (3 * WIDTH, 3 * HEIGHT))
    pen, rows = ImageDraw.Draw(layer), stratified_sample(run.data.labels, 3000)
    for row in rows:
        x, y = run.data.points[row]
        across, down = (x - box[0]) / (box[1] - box[0]), (box[3] - y) / (box[3] - box[2])
        if 0 <= across <= 1 and 0 <= down <= 1:
            place = across * layer.width, down * layer.height
            label, hollow = run.data.labels[row], run.problem.held_out[row]
            _marker(pen, *place, 13 if len(rows) < 1000 else 8, label, hollow)
    return layer.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS)


def _backdrop(run: Run, box: Box, font: ImageFont.FreeTypeFont) -> Image.Image:
    """Axes and legend."""
    entries, x, y = [], LEFT, TOP + HEIGHT + 66
    for name in run.data.class_names:
        name = " ".join(name.split())[:40]
        room = int(font.getlength(name)) + 44
        if x + room > LEFT + WIDTH:
            x, y = LEFT, y + 26
        entries.append((name, x, y))
        x += room
    image = Image.new("RGB", (LEFT + WIDTH + 20, y + 22), "white")
    pen, small = ImageDraw.Draw(image), font.font_variant(size=14)
    for label, (name, x, y) in enumerate(entries):
        _marker(pen, x + 8, y, 6, label)
        pen.text((x + 22, y), name, INK, font, "lm")
    pen.rectangle((LEFT - 1, TOP - 1, LEFT + WIDTH, TOP + HEIGHT), outline="#999999")
    for part in (0.1, 0.5, 0.9):
        across, up = box[0] + part * (box[1] - box[0]), box[2] + part * (box[3] - box[2])
        pen.text((LEFT + part * WIDTH, TOP + HEIGHT + 6), f"{across:.3g}", INK, small, "mt")
        pen.text((LEFT - 5, TOP + (1 - part) * HEIGHT), f"{up:.3g}", INK, small, "rm")
    x_name, y_name = (" ".join(name.split()) for name in run.data.axis_names)
    pen.text((LEFT + WIDTH / 2, TOP + HEIGHT + 34), x_name, INK, font, "mm")
    side = Image.new("RGB", (HEIGHT, 24), "white")
    ImageDraw.Draw(side).text((HEIGHT / 2, 12), y_name, INK, font, "mm")
    image.paste(side.rotate(90, expand=True), (2, TOP))
    return image
