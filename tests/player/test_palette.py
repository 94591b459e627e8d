from colorsys import rgb_to_hsv

from PIL import ImageColor

from core.limits import MAX_CLASSES
from player import palette


def same_hue(one, other):
    (a, a_strength, _), (b, b_strength, _) = (
        rgb_to_hsv(*ImageColor.getrgb(palette.color(k))) for k in (one, other)
    )
    return min(a_strength, b_strength) > 0 and min(abs(a - b), 1 - abs(a - b)) < 25 / 360


def test_neighbouring_classes_differ_in_hue():
    assert len({palette.color(k) for k in range(MAX_CLASSES)}) == MAX_CLASSES
    assert [k for k in range(1, MAX_CLASSES) if same_hue(k - 1, k)] == []
    # Generated classes stand in a ring, where the last is beside the first.
    assert [k for k in range(1, 16) if same_hue(0, k)] == []
