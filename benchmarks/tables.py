"""A table of numbers, categories and gaps, from its bytes to its scene, against scikit-learn."""

import io
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from core import read_table
from core.progress import no_progress
from core.project.links import opening_project
from player.scenes.scene import playground_scene
from player.workspace.host import Host

from .engine import peak_bytes, side_by_side
from .result import Result

ROWS = 32_000
NUMBERS = ("age", "income", "years", "gain", "loss", "hours")
# How many categories each column has, as in a census.
CATEGORIES = {
    "employer": 8,
    "education": 16,
    "household": 7,
    "occupation": 14,
    "relation": 6,
    "region": 5,
    "sex": 2,
    "country": 38,
}


def census_csv(rows: int) -> bytes:
    """Every column bears on the label. Some categories are rare, and three columns have gaps."""
    random = np.random.RandomState(0)
    frame, score = pd.DataFrame(), random.logistic(size=rows)
    for name, scale in zip(NUMBERS, (10, 50_000, 3, 1000, 100, 10), strict=True):
        values = random.gamma(4, size=rows)
        frame[name] = (scale * values).round().astype(int)
        score += 0.3 * random.normal() * values
    for name, count in CATEGORIES.items():
        shares = 1 / np.arange(1, count + 1)
        chosen = random.choice(count, size=rows, p=shares / shares.sum())
        frame[name] = np.array([f"{name}-{index}" for index in range(count)])[chosen]
        score += random.normal(0, 0.7, count)[chosen]
    for name in ("hours", "employer", "occupation"):
        frame[name] = frame[name].mask(random.random_sample(rows) < 0.05)
    frame["earns"] = np.where(score > np.quantile(score, 0.75), "more", "less")
    return frame.to_csv(index=False).encode()


def to_scene(raw: bytes) -> float:
    """What a host does with the app's opening settings. Returns the held-out accuracy."""
    data = read_table(raw).to_dataset(features="all", label="earns")
    if data.n_features != len(NUMBERS) + len(CATEGORIES):
        raise AssertionError(f"Some columns were left out: {data.axis_names}")
    project = opening_project().replace(data=data, recipe=None)
    outcome = Host().outcome(data, project.settings)
    playground_scene(project, outcome).packed(no_progress)
    if outcome.run is None or outcome.run.validation_accuracy is None:
        raise AssertionError(outcome.notice)
    return float(outcome.run.validation_accuracy[-1])


def with_sklearn(raw: bytes) -> float:
    frame = pd.read_csv(io.BytesIO(raw))
    training, held_out = train_test_split(frame, test_size=0.2, random_state=0)
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), list(NUMBERS)),
        (OneHotEncoder(handle_unknown="ignore"), list(CATEGORIES)),
    )
    model = make_pipeline(columns, LogisticRegression(max_iter=1000))
    return float(model.fit(training, training.earns).score(held_out, held_out.earns))


def measure() -> Iterator[Result]:
    raw = census_csv(ROWS)
    whole, quarter = partial(to_scene, raw), partial(to_scene, census_csv(ROWS // 4))
    with threadpool_limits(1):
        accuracies = f"{whole():.1%} and {with_sklearn(raw):.1%} right"
        ours, theirs, fewer = side_by_side(whole, partial(with_sklearn, raw), quarter)
        more, less = peak_bytes(whole), peak_bytes(quarter)
    what = "32,000 rows with 8 columns of categories, bytes to scene, against scikit-learn"
    detail = f"{ours:.2f} s and {theirs:.2f} s; {accuracies}"
    yield Result(what, ours / theirs, "x", detail, at_most=8)
    what = "for four times the rows of that table"
    detail = f"{ours:.2f} s against {fewer:.2f} s"
    yield Result(f"Time {what}", ours / fewer, "x", detail, at_most=4.8)
    detail = f"{more / 1e6:.0f} MB against {less / 1e6:.0f} MB at peak"
    yield Result(f"Memory {what}", more / less, "x", detail, at_most=4.8)
