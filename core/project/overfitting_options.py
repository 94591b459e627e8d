"""The choices on the Overfitting page, which links and project files carry."""

from dataclasses import dataclass
from typing import Annotated

from ..controls import Buttons, Number, Slider, Stops
from ..limits import MAX_SEED
from ..validation import Finite, Validated

DEGREES = tuple(range(1, 11))
# Never 0: without a penalty, the softmax loss has no minimum on points that it can separate.
PENALTIES = tuple(float(f"1e{power}") for power in range(-8, 2))

CURVE_DEGREES = tuple(range(10))
CURVE_PENALTIES = (0.0, *(float(f"1e{power}") for power in range(-12, 2)))


def _penalty(stops: tuple[float, ...]) -> Stops:
    words = (
        "The price of large weights. Too little lets the fit chase noise; too much makes it "
        "too stiff to follow the pattern."
    )
    return Stops("Penalty λ", words, low=stops[0], high=stops[-1], stops=stops)


@dataclass(frozen=True)
class OverfittingOptions(Validated):
    """Links leave out the fields that are at their default, so a default must never change."""

    view: Annotated[
        str,
        Buttons(
            "View",
            "Vary the degree or the penalty, let cross-validation pick both, or fit a curve.",
            choices={
                "degree": "Degree",
                "penalty": "Penalty λ",
                "cross_validation": "Cross-validation",
                "regression": "Regression",
            },
        ),
    ] = "degree"
    degree: Annotated[
        int,
        Slider(
            "Degree",
            "1 gives straight boundaries. Higher degrees can bend around single points.",
            low=DEGREES[0],
            high=DEGREES[-1],
        ),
    ] = 6
    l2: Annotated[Finite, _penalty(PENALTIES)] = 1e-6
    folds: Annotated[
        int,
        Slider(
            "Folds",
            "The training points are dealt into this many groups. Each group in turn tests "
            "a model that was fitted to the others. Validation points take no part.",
            low=2,
            high=10,
        ),
    ] = 5

    # Regression. The size, noise and seed shape the "random" sample only.
    sample: Annotated[
        str,
        Buttons(
            "Sample",
            "The points of a well-known textbook example, or new ones of your own making.",
            choices={"bishop": "Bishop's ten", "random": "Random"},
        ),
    ] = "bishop"
    size: Annotated[
        int,
        Slider("Points", "More points leave a high degree less room to swing.", low=4, high=200),
    ] = 15
    noise: Annotated[
        Finite,
        Slider(
            "Noise",
            "How far points stray from the sine: one standard deviation.",
            low=0.0,
            high=1.0,
            step=0.05,
        ),
    ] = 0.3
    seed: Annotated[
        int, Number("Seed", "Another seed, another sample.", low=0, high=MAX_SEED, step=1)
    ] = 0
    curve_degree: Annotated[
        int,
        Slider(
            "Degree",
            "The highest power of x. Degree 9 can pass through any ten points.",
            low=CURVE_DEGREES[0],
            high=CURVE_DEGREES[-1],
        ),
    ] = 9
    curve_l2: Annotated[Finite, _penalty(CURVE_PENALTIES)] = 0.0
    across: Annotated[
        str,
        Buttons(
            "Compare across",
            "What changes along the error curves and the table. The other stays as set.",
            choices={"degree": "Degrees", "penalty": "Penalties"},
        ),
    ] = "degree"
