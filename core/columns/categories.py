"""Columns of categories as numbers, for judging which columns tell the classes apart."""

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import Categories

# The rarer categories of a column say little in the few rows that are judged.
_MOST_INDICATORS = 30


def with_indicators(values: Floats, categories: Categories) -> Floats:
    """Each column of categories becomes a column of 0 and 1 for each of its commonest values."""
    if not any(categories):
        return values
    parts = []
    for cells, names in zip(values.T, categories, strict=True):
        if names is None:
            parts.append(cells[:, None])
        else:
            found, counts = np.unique(cells[~np.isnan(cells)], return_counts=True)
            commonest = found[np.argsort(-counts, kind="stable")[:_MOST_INDICATORS]]
            parts.append(cells[:, None] == commonest)
    return np.hstack(parts, dtype=float)


def ordered_by_class(values: Floats, labels: Ints, categories: Categories) -> Floats:
    """Each category becomes one number, so that those with like shares of the classes lie close."""
    if not any(categories):
        return values
    ordered = values.copy()
    for cells, names in zip(ordered.T, categories, strict=True):
        filled = ~np.isnan(cells)
        if names is None or not filled.any():
            continue
        codes = cells[filled].astype(int)
        counts = np.zeros((len(names), labels.max() + 1))
        np.add.at(counts, (codes, labels[filled]), 1)
        sizes = counts.sum(axis=1, keepdims=True)
        # Two more rows of the usual shares keep a rare category from looking sure.
        shares = (counts - sizes * counts.sum(axis=0) / len(codes)) / (sizes + 2)
        _, directions = np.linalg.eigh(shares.T @ (sizes * shares))
        cells[filled] = (shares @ directions[:, -1])[codes]
    return ordered
