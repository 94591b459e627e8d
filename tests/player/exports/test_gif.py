import io

import numpy as np
from PIL import Image, ImageColor

from core import Recipe, Settings, train
from player import palette
from player.exports.gif import HEIGHT, LEFT, TOP, WIDTH, animated_gif


def test_the_gif_ends_on_the_trained_regions():
    run = train(Recipe("separable").make(), Settings(steps=30))
    gif = Image.open(io.BytesIO(animated_gif(run, (-10, 10, -10, 10))))
    assert gif.n_frames > 20
    gif.seek(gif.n_frames - 1)
    for x, y in ((0, 8), (-8, -8), (8, -4)):
        pixel = gif.convert("RGB").getpixel(
            (LEFT + (x + 10) * WIDTH / 20, TOP + (10 - y) * HEIGHT / 20)
        )
        color = np.array(ImageColor.getrgb(palette.color(run.predict([[x, y]])[0])))
        np.testing.assert_allclose(pixel, 255 - 0.24 * (255 - color), atol=8)
