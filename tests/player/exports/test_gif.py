import io

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence

from core import InputError
from player import palette
from player.exports.gif import LONGEST_SIDE, MOST_STILLS, animated_gif


def png(pixels, kind="PNG"):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, dtype=np.uint8)).save(file, kind)
    return io.BytesIO(file.getvalue())


def blank(width=8, kind="PNG"):
    return png(np.full((8, width, 3), 255), kind)


def test_every_frame_keeps_white_paper_and_the_tints_of_the_most_classes():
    colors = np.array([ImageColor.getrgb(color) for color in palette.COLORS])
    tints = np.rint(255 - palette.TINT * (255 - colors))
    frames = [np.full((40, 64, 3), 255) for _ in range(5)]
    for i, frame in enumerate(frames):
        frame[10:] = np.roll(tints, i, axis=0).repeat(2, axis=0)
    gif = Image.open(io.BytesIO(animated_gif([png(frame) for frame in frames])))
    for frame, saved in zip(frames, ImageSequence.Iterator(gif), strict=True):
        pixels = np.asarray(saved.convert("RGB"))
        assert (pixels[:10] == 255).all()
        np.testing.assert_allclose(pixels, frame, atol=6)
    assert (gif.info["loop"], gif.info["duration"]) == (0, 2000)


@pytest.mark.parametrize(
    ("frames", "cause"),
    [
        ([], "from 1 to"),
        ([blank()] * (MOST_STILLS + 1), "from 1 to"),
        ([blank(), blank(9)], "differ in size"),
        ([blank(LONGEST_SIDE + 1)], "longer than"),
        ([blank(kind="JPEG")], "not a PNG"),
        ([io.BytesIO(blank().getvalue()[:50])], "not a PNG"),
    ],
)
def test_frames_that_cannot_be_joined_are_refused_with_the_cause(frames, cause):
    with pytest.raises(InputError, match=cause):
        animated_gif(frames)
