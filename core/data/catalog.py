"""The datasets that come with the app: generated ones and real samples."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated

import numpy as np

from ..controls import Menu, Number, Slider, Stops
from ..errors import InputError
from ..limits import MAX_CLASSES, MAX_SEED
from ..phrases import listed, quoted
from ..validation import Finite, Validated
from .dataset import Dataset
from .generators import GENERATORS, Generator
from .sampling import random_stream

SAMPLE_FOLDER = Path(__file__).parents[2] / "sample_data"


@dataclass(frozen=True)
class Sample:
    """The file sample_data/<its name>.csv."""

    label: str
    help: str
    columns: tuple[str, str, str]  # The two that it opens with, and the label.
    unused: tuple[str, ...] = ()  # Columns that are no measurements.


SAMPLES = {
    "iris": Sample(
        "Iris flowers",
        "Fisher's irises (UCI, CC BY 4.0).",
        ("petal length (cm)", "petal width (cm)", "species"),
    ),
    "wine": Sample(
        "Wine",
        "Three Italian cultivars, analysed by Forina and colleagues (UCI, CC BY 4.0).",
        ("alcohol", "flavanoids", "cultivar"),
    ),
    "penguins": Sample(
        "Palmer penguins",
        "Collected by Kristen Gorman and the Palmer Station LTER (CC0).",
        ("bill_length_mm", "bill_depth_mm", "species"),
        unused=("island", "sex", "year"),
    ),
    "digits": Sample(
        "Digits",
        "Handwritten digits of 8 x 8 pixels, from Alpaydin and Kaynak (UCI, CC BY 4.0).",
        ("pixel_2_5", "pixel_5_2", "digit"),
    ),
}

DATASETS: dict[str, Generator | Sample] = {**GENERATORS, **SAMPLES}
# Of a sample: None for the two that it opens with, "all", or their names.
Columns = str | Sequence[str] | None
_SIZES = (12, 30, 60, 100, 200, 300, 500, 1000, 3000, 10_000, 30_000)


@dataclass(frozen=True)
class Recipe(Validated):
    """A built-in dataset. Samples ignore everything but the name.

    >>> Recipe("rings", size=90).make().counts.tolist()
    [30, 30, 30]
    """

    name: Annotated[str, Menu("Data", entries=DATASETS)] = "slanted"
    size: Annotated[
        int, Stops("Points", "How many, over all classes.", low=2, high=_SIZES[-1], stops=_SIZES)
    ] = 300
    classes: Annotated[
        int, Slider("Classes", "Each has its own colour and shape.", low=2, high=MAX_CLASSES)
    ] = 3
    noise: Annotated[
        Finite,
        Slider(
            "Noise",
            "How far points stray from their class's pattern.",
            low=0.0,
            high=1.0,
            step=0.05,
        ),
    ] = 0.5
    seed: Annotated[
        int, Number("Data seed", "Another seed, another sample.", low=0, high=MAX_SEED, step=1)
    ] = 0

    def make(self, columns: Columns = None) -> Dataset:
        """A generated dataset has only its two columns, which are then also "all"."""
        if self.name in SAMPLES:
            return _sample(self.name, _named(self.name, columns))
        if not (columns is None or (isinstance(columns, str) and columns == "all")):
            raise InputError(f"{DATASETS[self.name].label} has no columns to choose from.")
        return self._generate()

    def columns_in(self, data: Dataset) -> Columns:
        """What `make` must be given to make a dataset with the columns of this one."""
        offered = columns_of(self.name)
        if not set(data.axis_names) <= set(offered) or data.axis_names == _named(self.name, None):
            return None
        return "all" if data.axis_names == offered else data.axis_names

    def _generate(self) -> Dataset:
        generator = GENERATORS[self.name]
        shares = np.geomspace(1, generator.taper, self.classes)
        spare = max(self.size - self.classes, 0)  # Every class has one point before any has two.
        ends = np.rint(spare * shares.cumsum() / shares.sum()).astype(int)
        labels = np.repeat(range(self.classes), 1 + np.diff(ends, prepend=0))[: self.size]
        random = random_stream(self.seed, "data")
        points = generator.points(labels, self.classes, self.noise, random)
        # Two decimals keep links short and make points easy to check by hand.
        return Dataset(points.round(2), labels, default_class_names(self.classes))


def default_class_names(count: int) -> list[str]:
    """A, B, ..., Z, AA, AB, ..."""
    return ["A" * (k // 26) + chr(ord("A") + k % 26) for k in range(count)]


@cache
def columns_of(name: str) -> tuple[str, ...]:
    """The columns that a sample can be trained on. A generated dataset has none to choose.

    >>> len(columns_of("wine")), columns_of("rings")
    (13, ())
    """
    if not (sample := SAMPLES.get(name)):
        return ()
    with (SAMPLE_FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        header = next(csv.reader(file))
    return tuple(each for each in header if each not in (sample.columns[2], *sample.unused))


def _named(name: str, columns: Columns) -> tuple[str, ...]:
    offered = columns_of(name)
    if columns is None:
        return SAMPLES[name].columns[:2]
    if isinstance(columns, str) and columns == "all":
        return offered
    if not isinstance(columns, list | tuple) or len(columns) < 2:
        raise InputError("The columns should be “all”, or a list of two names or more.")
    if unknown := [quoted(str(each)) for each in columns if each not in offered]:
        raise InputError(
            f"{SAMPLES[name].label} has no column {listed(unknown, 'or')}. "
            f"Choose from {listed([quoted(each) for each in offered])}."
        )
    if len(columns) > 2 and len(set(columns)) < len(columns):
        raise InputError("A column is listed twice. Name each once.")
    return tuple(columns)


@lru_cache(maxsize=8)
def _sample(name: str, axes: tuple[str, ...]) -> Dataset:
    # These files are clean, and reading them without pandas keeps the first picture quick.
    with (SAMPLE_FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        header, *lines = csv.reader(file)
    places = [header.index(column) for column in (*axes, SAMPLES[name].columns[2])]
    rows = [[line[place] for place in places] for line in lines]
    cells = np.array([row for row in rows if "NA" not in row])
    names, labels = np.unique(cells[:, -1], return_inverse=True)
    return Dataset(cells[:, :-1].astype(float), labels, names, axes)
