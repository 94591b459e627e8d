"""A run as CSV files, and as a script that trains it again."""

import textwrap

import numpy as np

from ..arrays import Floats
from ..data.catalog import Recipe
from ..data.dataset import Dataset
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
    ]
    return write_csv([name for name, _ in columns], zip(*(c for _, c in columns), strict=True))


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
            + ")"
        )
    return f'''"""Trains a run from Boundary Lab again."""

INSTALL = """{_HOW_TO_INSTALL}"""

try:
    from boundary_lab.core import Dataset, Recipe, Settings, train
except ImportError:
    try:
        from core import Dataset, Recipe, Settings, train  # Saved beside the source.
    except ImportError:
        raise SystemExit(INSTALL) from None

data = {source}
settings = Settings(
{settings})
step = {step}  # The step that was on show.

run = train(data, settings)
print(f"Step {{step}}: loss {{run.loss[step]:.6g}}, accuracy {{run.accuracy[step]:.1%}}")
print(run.weights[step])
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
