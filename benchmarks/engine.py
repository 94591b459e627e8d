"""Training, against a bare NumPy loop, against scikit-learn and against itself."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import perf_counter

import numpy as np
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

from core import Dataset, Recipe, Run, Settings, cross_validate, train
from core.arrays import Floats

from .result import Result

STEPS = 500


def side_by_side(*jobs: Callable[[], object], rounds: int = 5) -> list[float]:
    """The median seconds of each job, taken in turns so that drift affects all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, own in zip(jobs, times, strict=True):
            start = perf_counter()
            job()
            own.append(perf_counter() - start)
    return [median(own) for own in times]


def snapshots_with_sklearn(data: Dataset) -> None:
    """The loop that people write to see each pass. It is per-sample descent, not full-batch."""
    points, model, history = scale(data.points), SGDClassifier(loss="log_loss"), []
    for _ in range(STEPS):
        model.partial_fit(points, data.labels, classes=range(data.n_classes))
        history.append((model.coef_.copy(), model.intercept_.copy()))


def bare_softmax(data: Dataset, start: Floats, rates: Floats) -> tuple[Floats, Floats, Floats]:
    """The weights, loss and accuracy of every step, by the same arithmetic and nothing else."""
    spread, n = data.points.std(axis=0), len(data)
    z = (data.points - data.points.mean(axis=0)) / np.where(spread > 0, spread, 1)
    h = np.ascontiguousarray(np.vstack([np.ones(n), z.T]))
    y = np.eye(data.n_classes).take(data.labels, axis=1)
    W, history = start, []
    for rate in (*rates, 0):
        s = W @ h
        s -= s.max(axis=0)
        exp_s = np.exp(s)
        total = exp_s.sum(axis=0)
        own = s[data.labels, np.arange(n)]
        history.append((W, (np.log(total) - own).mean(), (own == 0).mean()))
        W = W - rate / n * ((exp_s / total - y) @ h.T)
    weights, loss, accuracy = map(np.array, zip(*history, strict=True))
    return weights, loss, accuracy


def enlarged_digits(rows: int, side: int) -> Dataset:
    """Digits drawn with replacement, scaled up to side x side pixels, each with its own noise."""
    digits, random = Recipe("digits").make("all"), np.random.RandomState(0)
    chosen, source = random.randint(len(digits), size=rows), np.arange(side) * 8 // side
    pixels = digits.points[chosen][:, (8 * source[:, None] + source).ravel()]
    pixels = np.rint(np.ascontiguousarray(pixels) * random.uniform(8, 16, pixels.shape))
    return Dataset(pixels, digits.labels[chosen], digits.class_names)


def peak_bytes(job: Callable[[], object]) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def training(size: int, classes: int, steps: int = STEPS, strategy: str = "joint") -> partial[Run]:
    data = Recipe("blobs", size, classes).make()
    return partial(train, data, Settings(steps=steps, strategy=strategy))


def _ms(one: float, other: float) -> str:
    return f"{1000 * one:,.0f} ms against {1000 * other:,.0f} ms"


def _on_digits() -> Iterator[Result]:
    data = Recipe("digits").make("all")
    run = train(data)
    bare = partial(bare_softmax, data, run.weights[0], run.rates)
    for theirs, ours in zip(bare(), (run.weights, run.loss, run.accuracy), strict=True):
        np.testing.assert_allclose(theirs, ours, atol=1e-9)
    solver = partial(LogisticRegression().fit, scale(data.points), data.labels)
    trained, looped, solved = side_by_side(partial(train, data), bare, solver, rounds=9)
    detail = f"{_ms(trained, looped)}; `LogisticRegression` takes {1000 * solved:,.0f} ms"
    what = "300 softmax steps on Digits against a bare NumPy loop"
    yield Result(what, trained / looped, "x", detail, at_most=1.5)


def _on_many_pixels() -> Iterator[Result]:
    shapes = (10_000, 28), (2500, 28), (10_000, 14)
    jobs = [partial(train, enlarged_digits(*shape)) for shape in shapes]
    seconds = side_by_side(*jobs, rounds=1)
    peaks = [peak_bytes(job) for job in jobs]
    table = jobs[0].args[0].points.nbytes
    detail = f"{peaks[0] / 1e6:.0f} MB at peak against {table / 1e6:.0f} MB, in {seconds[0]:.1f} s"
    what = "Memory for 300 steps on 10,000 rows of 784 pixels, against the table's own"
    yield Result(what, peaks[0] / table, "x", detail, at_most=4)
    for i, name in ((1, "rows"), (2, "columns")):
        what = f"for four times the {name}, up to 10,000 x 784"
        detail = _ms(seconds[0], seconds[i])
        yield Result(f"Time {what}", seconds[0] / seconds[i], "x", detail, at_most=4.8)
        detail = f"{peaks[0] / 1e6:.0f} MB against {peaks[i] / 1e6:.0f} MB at peak"
        yield Result(f"Memory {what}", peaks[0] / peaks[i], "x", detail, at_most=4.8)


def _five_folds() -> Iterator[Result]:
    """Against the run that the app shows, which holds a fifth of the rows out."""
    examples = {
        "the default example": Recipe().make(),
        "the whole Penguins table": Recipe("penguins").make("whole"),
        "all of Digits": Recipe("digits").make("all"),
    }
    settings = Settings(validation_fraction=0.2)
    for name, data in examples.items():
        jobs = partial(cross_validate, data, settings), partial(train, data, settings)
        folds, one = side_by_side(*jobs)
        what = f"Five folds against one run, on {name}"
        yield Result(what, folds / one, "x", _ms(folds, one), at_most=6)


def measure() -> Iterator[Result]:
    with threadpool_limits(1):
        yield from _on_digits()
        yield from _on_many_pixels()
        yield from _five_folds()

        # The two do different work, so this is only a guard against slowdowns.
        job = training(3000, 5)
        ours, theirs = side_by_side(job, partial(snapshots_with_sklearn, job.args[0]), rounds=3)
        what = "Speed-up over `partial_fit` passes, 3,000 points, 5 classes"
        yield Result(what, theirs / ours, "x", _ms(ours, theirs), at_least=10)

        pairs, rest = side_by_side(
            *(training(3000, 10, strategy=s) for s in ("all_pairs", "one_vs_all"))
        )
        what = "All-pairs against one-vs-all, 3,000 points, 10 classes"
        yield Result(what, pairs / rest, "x", _ms(pairs, rest), at_most=2)

        base = training(3000, 5)
        for name, larger in (("points", training(30_000, 5)), ("steps", training(3000, 5, 5000))):
            more, less = side_by_side(larger, base)
            yield Result(
                f"Time for ten times the {name}", more / less, "x", _ms(more, less), at_most=12
            )
            more, less = peak_bytes(larger), peak_bytes(base)
            detail = f"{more / 1e6:.1f} MB against {less / 1e6:.1f} MB at peak"
            yield Result(f"Memory for ten times the {name}", more / less, "x", detail, at_most=12)
