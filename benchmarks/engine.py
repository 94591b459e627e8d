"""Training, against scikit-learn and against itself."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import perf_counter

from sklearn.linear_model import SGDClassifier
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

from core import Dataset, Recipe, Run, Settings, train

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


def measure() -> Iterator[Result]:
    with threadpool_limits(1):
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
