"""A class keeps one colour and one marker shape everywhere: those of its `Dataset.styles`."""

# The first four are Okabe and Ito's colour-blind-safe colours, and most of the rest Paul Tol's.
# No 32 colours are all safe together, which is one reason why every class has a shape too. Regions
# show only a pale tint, in which two shades of one hue look alike, so a second blue comes late.
COLORS = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#8A3FFC", "#CC3311", "#99AA44", "#8C510A",
    "#EE3377", "#888888", "#117733", "#AA4499", "#EE7733", "#44AA99", "#882255", "#BBAA22",
    "#56B4E9", "#CC6677", "#999933", "#7755CC", "#D55E00", "#4477AA", "#997700", "#66CCEE",
    "#994455", "#009988", "#DDAA33", "#AA3377", "#228833", "#EE99AA", "#5566AA", "#AA7744",
)  # fmt: skip

TINT = 0.24  # A region is this far from the background to its class's colour.
CONTRAST = "#EE3377"  # For what is no class: validation curves, and where two runs disagree.

_CROSS = [(-1, 3), (1, 3), (1, 1), (3, 1), (3, -1), (1, -1), (1, -3), (-1, -3), (-1, -1),
          (-3, -1), (-3, 1), (-1, 1)]  # fmt: skip
_STAR = [(0, -1.4), (0.38, -0.52), (1.33, -0.43), (0.62, 0.2), (0.82, 1.13), (0, 0.65),
         (-0.82, 1.13), (-0.62, 0.2), (-1.33, -0.43), (-0.38, -0.52)]  # fmt: skip

# Plotly's name for each shape, and its corners with y pointing down. A circle has none.
OUTLINES: dict[str, list[tuple[float, float]]] = {
    "circle": [],
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "triangle-up": [(0, -1.25), (1.2, 0.9), (-1.2, 0.9)],
    "diamond": [(0, -1.3), (1.2, 0), (0, 1.3), (-1.2, 0)],
    "triangle-down": [(0, 1.25), (1.2, -0.9), (-1.2, -0.9)],
    "cross": [(0.42 * x, 0.42 * y) for x, y in _CROSS],
    "star": list(_STAR),
    "triangle-right": [(1.25, 0), (-0.9, 1.2), (-0.9, -1.2)],
    "x": [(0.3 * (x - y), 0.3 * (x + y)) for x, y in _CROSS],
}


def color(style: int) -> str:
    return COLORS[style % len(COLORS)]


def shape(style: int) -> str:
    return list(OUTLINES)[style % len(OUTLINES)]
