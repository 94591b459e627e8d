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
from .cells import read_column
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
    categories: tuple[str, ...] = ()  # Columns of words, which "whole" has and "all" has not.
    unused: tuple[str, ...] = ()  # Columns that are never offered.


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
        categories=("island", "sex"),
        unused=("year",),
    ),
    "digits": Sample(
        "Digits",
        "Handwritten digits of 8 x 8 pixels, from Alpaydin and Kaynak (UCI, CC BY 4.0).",
        ("pixel_2_5", "pixel_5_2", "digit"),
    ),
}

DATASETS: dict[str, Generator | Sample] = {**GENERATORS, **SAMPLES}
# Of a sample: None for the two that it opens with, "all" for its measurements, "whole" for those
# and its categories, or their names.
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
        """A generated dataset has only its two columns, which are also "all" and "whole"."""
        if self.name in SAMPLES:
            return _sample(self.name, _named(self.name, columns))
        if not (columns is None or (isinstance(columns, str) and columns in ("all", "whole"))):
            raise InputError(f"{DATASETS[self.name].label} has no columns to choose from.")
        return self._generate()

    def columns_in(self, data: Dataset) -> Columns:
        """What `make` must be given to make a dataset with the columns of this one."""
        if not set(data.axis_names) <= set(whole_columns_of(self.name)):
            return None
        for columns in (None, "all", "whole"):
            if data.axis_names == _named(self.name, columns):
                return columns
        return data.axis_names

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
    """A sample's measurements. A generated dataset has none to choose.

    >>> len(columns_of("wine")), columns_of("rings")
    (13, ())
    """
    if not (sample := SAMPLES.get(name)):
        return ()
    with (SAMPLE_FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        header = next(csv.reader(file))
    others = (sample.columns[2], *sample.categories, *sample.unused)
    return tuple(each for each in header if each not in others)


def whole_columns_of(name: str) -> tuple[str, ...]:
    """All that a sample can be trained on: its measurements, and then its categories.

    >>> whole_columns_of("penguins")[3:]
    ('body_mass_g', 'island', 'sex')
    """
    return (*columns_of(name), *SAMPLES[name].categories) if name in SAMPLES else ()


def _named(name: str, columns: Columns) -> tuple[str, ...]:
    offered = whole_columns_of(name)
    if columns is None:
        return SAMPLES[name].columns[:2]
    if isinstance(columns, str) and columns in ("all", "whole"):
        return columns_of(name) if columns == "all" else offered
    if not isinstance(columns, list | tuple) or not columns:
        raise InputError("The columns should be “all”, “whole”, or a list of their names.")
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
    sample = SAMPLES[name]
    places = [header.index(column) for column in (*axes, sample.columns[2])]
    rows = [["" if line[place] == "NA" else line[place] for place in places] for line in lines]
    # Saved links to measurements alone mean the rows that have them all, so those must stay so.
    if len(axes) <= 2 or set(sample.categories).isdisjoint(axes):
        rows = [row for row in rows if all(row)]
    *columns, classes = np.array(rows).T
    cells, categories = zip(*map(read_column, columns, axes), strict=True)
    names, labels = np.unique(classes, return_inverse=True)
    return Dataset(np.column_stack(cells), labels, names, axes, None, categories, sample.columns[2])
