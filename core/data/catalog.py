"""The datasets that come with the app: generated ones and real samples."""

import csv
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np

from ..controls import Menu, Number, Slider, Stops
from ..limits import MAX_CLASSES, MAX_SEED
from ..validation import Finite, Validated
from .dataset import Dataset
from .generators import GENERATORS, Generator
from .sampling import random_stream

SAMPLE_FOLDER = Path(__file__).parents[2] / "sample_data"


@dataclass(frozen=True)
class Sample:
    """Three columns of the file sample_data/<its name>.csv."""

    label: str
    help: str
    columns: tuple[str, str, str]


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
    ),
}

DATASETS: dict[str, Generator | Sample] = {**GENERATORS, **SAMPLES}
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

    def make(self) -> Dataset:
        return _sample(self.name) if self.name in SAMPLES else self._generate()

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


def _sample(name: str) -> Dataset:
    # These files are clean, and reading them without pandas keeps the first picture quick.
    columns = SAMPLES[name].columns
    with (SAMPLE_FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        rows = [[row[column] for column in columns] for row in csv.DictReader(file)]
    cells = np.array([row for row in rows if "NA" not in row])
    names, labels = np.unique(cells[:, 2], return_inverse=True)
    return Dataset(cells[:, :2].astype(float), labels, names, columns[:2])
