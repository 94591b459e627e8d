"""What two columns leave out: the accuracy of all columns, of projections and of the best pairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from ..arrays import Floats, Ints
from ..data.cells import Categories
from ..data.dataset import Dataset
from ..data.folds import NEVER_TESTED, stratified_folds
from ..errors import InputError
from ..phrases import quoted
from ..progress import Progress, no_progress, part_of
from .accuracy import FOLDS, cross_validated_accuracy
from .categories import ordered_by_class, with_indicators
from .pairs import promising_pairs
from .projections import Projection, fisher_axes, principal_components

# Columns are judged on a stratified sample of at most this many rows.
JUDGED_ROWS = 2_000
SHOWN_PAIRS = 6
# Where one class has this share of the rows, any columns score about as it does alone.
LOPSIDED = 0.75
# Pairs that are cross-validated: fewer where points times classes would make that many slow.
_MOST_PAIRS, _FEWEST_PAIRS, _PAIRS_WORK = 120, 24, 300_000


@dataclass(frozen=True, eq=False)
class Measurements:
    """Labelled points in any number of dimensions.

    `values` is (points, columns), with NaN for a gap. `categories` and `groups` are as in a
    `Dataset`.
    """

    values: Floats
    labels: Ints
    class_names: tuple[str, ...]
    column_names: tuple[str, ...]
    categories: Categories
    groups: Ints | None = None

    @property
    def can_be_judged(self) -> bool:
        """Whether cross-validation has two classes to tell apart, and points for every fold."""
        return len(self.labels) >= 2 * FOLDS and int(np.count_nonzero(self.tested_counts)) > 1

    @property
    def tested_counts(self) -> Ints:
        """For each class, how many of its points cross-validation tests."""
        tested = stratified_folds(self.labels, FOLDS, 0, self.groups) != NEVER_TESTED
        return np.bincount(self.labels[tested])

    def accuracy(self, progress: Progress = no_progress, balanced: bool = False) -> np.float64:
        """That of a linear model on all of these columns, cross-validated.

        If `balanced`, every class counts equally.
        """
        values = with_indicators(self.values, self.categories)
        return np.float64(
            cross_validated_accuracy(values, self.labels, None, progress, self.groups, balanced)
        )

    def keep(self, columns: Sequence[int]) -> "Measurements":
        names = tuple(self.column_names[at] for at in columns)
        categories = tuple(self.categories[at] for at in columns)
        return Measurements(
            self.values[:, columns], self.labels, self.class_names, names, categories, self.groups
        )

    def to_dataset(self) -> Dataset:
        """The complete rows, when there are two columns."""
        rows = np.isfinite(self.values).all(axis=1)
        return Dataset(
            self.values[rows],
            self.labels[rows],
            self.class_names,
            self.column_names,
            categories=self.categories,
        )


@dataclass(frozen=True, eq=False)
class Overview:
    """Cross-validated accuracies. That of a projection is None if the columns allow none.

    There are no pairs, and no accuracies, if the table is too narrow or too short to judge.
    """

    n_columns: int
    all_columns: float | None = None
    components: float | None = None
    fisher: float | None = None
    pairs: tuple[tuple[Dataset, float], ...] = ()  # The best first.
    n_tried: int = 0  # The pairs that those are the best of.
    balanced: bool = False  # Whether every class counts equally, because one has most of the rows.
    commonest: str = ""  # The largest class, and its share of the rows.
    commonest_share: float = 0
    baseline: float = 0  # What always answering that class scores, by the measure in use.

    @property
    def about_balance(self) -> str:
        if not self.balanced:
            return ""
        return (
            f"{quoted(self.commonest)} has {self.commonest_share:.1%} of the rows, so plain "
            "accuracy would look high with any columns. Here the classes count equally: each "
            "score is the share of a class that is found, averaged over the classes."
        )

    @property
    def about_pairs(self) -> str:
        n_pairs = comb(self.n_columns, 2)
        if self.n_tried == n_pairs:
            return f"All {n_pairs:,} pairs of columns were scored."
        return (
            f"Of {n_pairs:,} pairs of columns, the {self.n_tried} most promising were scored, so "
            "another may score a little higher."
        )

    @property
    def nbytes(self) -> int:
        return sum(data.points.nbytes + data.labels.nbytes for data, _ in self.pairs)


def overview(data: Measurements, progress: Progress = no_progress) -> Overview:
    numeric = [at for at, names in enumerate(data.categories) if names is None]

    def projected(project: Callable[[Floats, Ints], Projection], start: float) -> float | None:
        if len(numeric) < 2:
            return None
        stage = part_of(progress, start, start + 0.15)
        try:
            return cross_validated_accuracy(
                data.values[:, numeric], data.labels, project, stage, data.groups, balanced
            )
        except InputError:
            return None

    if len(data.column_names) <= 2 or not data.can_be_judged:
        return Overview(len(data.column_names))
    counts = data.tested_counts
    share = float(counts.max() / counts.sum())
    balanced = share >= LOPSIDED
    affordable = _PAIRS_WORK // (len(data.labels) * len(data.class_names))
    count = min(max(affordable, _FEWEST_PAIRS), _MOST_PAIRS)
    ordered = ordered_by_class(data.values, data.labels, data.categories)
    tried, accuracy = promising_pairs(ordered, data.labels, count), {}
    for done, pair in enumerate(tried):
        progress(0.6 * done / len(tried))
        accuracy[pair] = float(data.keep(pair).accuracy(balanced=balanced))
    best = sorted(tried, key=lambda pair: -accuracy[pair])[:SHOWN_PAIRS]
    return Overview(
        len(data.column_names),
        float(data.accuracy(part_of(progress, 0.6, 0.7), balanced)),
        projected(lambda z, _: principal_components(z), 0.7),
        projected(fisher_axes, 0.85),
        tuple((data.keep(pair).to_dataset(), accuracy[pair]) for pair in best),
        len(tried),
        balanced=balanced,
        commonest=data.class_names[counts.argmax()],
        commonest_share=share,
        baseline=1 / int(np.count_nonzero(counts)) if balanced else share,
    )
