"""Joins the stills that the browser has painted into an animated GIF."""

import io
from collections.abc import Sequence
from typing import BinaryIO

from PIL import Image

from core import InputError

MOST_STILLS = 40
LONGEST_SIDE = 1400
MOST_BYTES = 50 * 1024 * 1024  # Of all the stills together.


def animated_gif(pngs: Sequence[BinaryIO]) -> bytes:
    """It loops, and rests on its last still."""
    if not 0 < len(pngs) <= MOST_STILLS:
        raise InputError(f"An animation has from 1 to {MOST_STILLS} frames.")
    palette = _palette([_still(pngs[i]) for i in (0, len(pngs) // 2, -1)])
    first, *rest = stills = [_indexed(_still(png), palette) for png in pngs]
    if any(still.size != first.size for still in rest):
        raise InputError("The frames differ in size.")
    file, durations = io.BytesIO(), [150] * (len(stills) - 1) + [2000]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _palette(samples: list[Image.Image]) -> Image.Image:
    """One for all stills, so that colours never flicker and only what moves is stored again."""
    side = 500
    strip = Image.new("RGB", (side, side * len(samples)))
    for i, sample in enumerate(samples):
        strip.paste(sample.resize((side, side), Image.Resampling.NEAREST), (0, i * side))
    return strip.quantize()


def _indexed(still: Image.Image, palette: Image.Image) -> Image.Image:
    indexed = still.quantize(palette=palette, dither=Image.Dither.NONE)
    # Pillow matches colours roughly, and paper that is nearly white shows on a white slide.
    colors, paper = indexed.getpalette() or [], 3 * indexed.tobytes()[0]
    colors[paper : paper + 3] = still.crop((0, 0, 1, 1)).tobytes()
    indexed.putpalette(colors)
    return indexed


def _still(png: BinaryIO) -> Image.Image:
    try:
        image = Image.open(png, formats=["PNG"])
        if max(image.size) <= LONGEST_SIDE:
            return image.convert("RGB")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError("A frame is not a PNG picture that can be read.") from error
    raise InputError(f"A frame is longer than {LONGEST_SIDE:,} pixels on a side.")
