"""A run as CSV files, and as a script that trains it again."""

import math
import textwrap
from collections.abc import Iterator

import numpy as np

from ..analysis import metrics, predictions, roc
from ..analysis.evaluation import evaluate, judged_rows
from ..arrays import Floats
from ..data.catalog import Recipe
from ..data.dataset import Dataset
from ..learning import blocks
from ..learning.run import Run
from ..learning.settings import Settings
from ..tables import write_csv
from .project import saved_values

_HOW_TO_INSTALL = """This script needs the Boundary Lab package, and Python 3.11 or later.
Get its source from whoever runs the app. Then, in the source's folder, run:

    python -m pip install ."""


def history_csv(run: Run) -> bytes:
    """A row for each step. The rate and batch size are those of the update that led to it."""
    curves: list[tuple[str, Floats | None]] = [
        ("training loss", run.loss),
        ("training accuracy", run.accuracy),
        ("validation loss", run.validation_loss),
        ("validation accuracy", run.validation_accuracy),
    ]
    if run.classifier_loss is not None:
        names = (f"loss: {name}" for name in run.problem.classifier_names)
        curves += zip(names, run.classifier_loss.T, strict=True)
    columns = [
        ("step", list(range(run.steps + 1))),
        *((name, values.tolist()) for name, values in curves if values is not None),
        ("learning rate", ["", *run.rates.tolist()]),
        ("batch size", ["", *map(len, run.batches)]),
        *((name, _with_gaps(values)) for name, values in _evaluations(run)),
    ]
    return write_csv([name for name, _ in columns], zip(*(c for _, c in columns), strict=True))


def _evaluations(run: Run) -> Iterator[tuple[str, Floats]]:
    """What `evaluate` gives at each step, besides the accuracy."""
    problem, last = run.problem, evaluate(run)
    side, rows = "validation" if last.held_out else "training", judged_rows(problem)
    labels, k = run.data.labels[rows], run.data.n_classes
    parts = []
    for given in predictions.in_stretches(run, rows):
        for steps in blocks.slices(len(given), k**2):
            counts = metrics.confusion(labels, given[steps], k)
            parts.append(
                (metrics.accuracy(counts), metrics.recall(counts), metrics.precision(counts))
            )
    accuracy, recall, precision = map(np.concatenate, zip(*parts, strict=True))
    low, high = metrics.wilson_interval(accuracy, last.groups or last.total)
    yield f"{side} accuracy: 95% low", low
    yield f"{side} accuracy: 95% high", high
    yield f"{side} baseline", np.full(len(accuracy), last.baseline)
    if k == 2 and (curves := roc.curves(run)):
        yield f"{side} AUC", curves.auc
    for measure, shares in (("recall", recall), ("precision", precision)):
        for name, values in zip(run.data.class_names, shares.T, strict=True):
            yield f"{side} {measure}: {name}", values


def _with_gaps(values: Floats) -> list[float | str]:
    """A class that is never said has no precision."""
    return ["" if math.isnan(value) else value for value in values.tolist()]


def weights_csv(run: Run, step: int) -> bytes:
    """A row for each classifier, with the standardising and the filling that its weights expect."""
    data, features = run.data, run.problem.features
    preparation: list[float | str] = [*features.mean.tolist(), *features.spread.tolist()]
    terms, columns = features.names[1:], features.linear_names[1:]
    if not data.is_plain_pair:  # Nobody could tell which of many columns x7 is.
        terms, columns = run.problem.feature_names[1:], run.problem.encoding.names
    header = ["classifier", "step", "bias", *terms]
    header += [f"{column} {what}" for what in ("mean", "spread") for column in columns]
    if data.has_gaps or data.has_categories:
        header += [f"{column} if missing" for column in data.axis_names]
        preparation += _fills(run)
    if run.settings.threshold is not None:
        header.append(
            f"threshold on the {'probability' if run.problem.has_probabilities else 'score'}"
        )
        preparation.append(run.settings.threshold)
    rows = zip(run.problem.classifier_names, run.weights_at(step).tolist(), strict=True)
    return write_csv(header, ([name, step, *weights, *preparation] for name, weights in rows))


def _fills(run: Run) -> list[float | str]:
    """What fills a gap in each column. It is empty for a column of categories that has none."""
    fills = zip(run.problem.encoding.fills.tolist(), run.data.categories, strict=True)
    return [fill if names is None else (*names, "")[int(fill)] for fill, names in fills]


def python_script(run: Run, recipe: Recipe | None, step: int) -> str:
    """Users' names enter it only through `ascii`, as string literals."""
    data, defaults = run.data, Settings().as_dict()
    settings = "".join(
        f"    {name}={value!a},\n"
        for name, value in saved_values(run.settings).items()
        if value != defaults[name] or name in ("strategy", "loss", "steps")
    )
    if recipe:
        arguments = ", ".join(f"{name}={value!a}" for name, value in recipe.as_dict().items())
        columns = recipe.columns_in(data)
        source = f"Recipe({arguments}).make({f'columns={columns!a}' if columns else ''})"
    else:
        source = (
            f"Dataset(\n    points={_points(data)},\n"
            f"    labels=[\n{_wrapped(data.labels)}\n    ],\n"
            f"    class_names={data.class_names!a},\n    axis_names={data.axis_names!a},\n"
            + (f"    categories={data.categories!a},\n" if data.has_categories else "")
            + (f"    label_name={data.label_name!a},\n" if data.label_name else "")
            + (
                f"    groups=[\n{_wrapped(data.groups)}\n    ],\n"
                if data.groups is not None
                else ""
            )
            + (f"    group_name={data.group_name!a},\n" if data.group_name else "")
            + ")"
        )
    return f'''"""Trains a run from Boundary Lab again."""

INSTALL = """{_HOW_TO_INSTALL}"""

try:
    from boundary_lab.core import Dataset, Recipe, Settings, evaluate, train
except ImportError:
    try:
        from core import Dataset, Recipe, Settings, evaluate, train  # Saved beside the source.
    except ImportError:
        raise SystemExit(INSTALL) from None

data = {source}
settings = Settings(
{settings})
step = {step}  # The step that was on show.

run = train(data, settings)
print(f"Step {{step}}: loss {{run.loss[step]:.6g}}, accuracy {{run.accuracy[step]:.1%}}")
print(run.weights[step])
print(evaluate(run, step))
'''


def _points(data: Dataset) -> str:
    if data.is_plain_pair:
        return f"[\n{_wrapped(data.points)}\n    ]"
    # One text, since Python would need gigabytes to compile millions of separate numbers.
    rows = "\n".join(" ".join(map(repr, row.tolist())) for row in data.points)
    return f'[list(map(float, row.split())) for row in """\\\n{rows}\n""".splitlines()]'


def _wrapped(values: np.ndarray) -> str:
    items = " ".join(f"{value},".replace(" ", "") for value in values.tolist())
    indent = " " * 8
    return textwrap.fill(
        items, 100, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
