"""A whole class doing the heavy thing at once, each on data of their own."""

import asyncio
from collections.abc import Iterator
from statistics import median, quantiles

from .harness import Server
from .result import Result
from .visitors import Answer, alone, visit

CLASS = 30
CROSS_VALIDATION = "overfitting.view=cross_validation"


async def overfitting(server: Server, number: int, query: str = "", delay: float = 0) -> Answer:
    await asyncio.sleep(delay)
    async with visit(server, number) as visitor:
        answer = await visitor.arrive("overfitting", query)
        if visitor.faults:
            raise RuntimeError("A visitor got an error, or another's picture.")
        return answer


async def crowd(
    server: Server, first: int, query: str, within: float
) -> tuple[list[Answer], list[float]]:
    """The class's answers, and the times of a bystander's changes meanwhile."""
    everyone = asyncio.gather(
        *(overfitting(server, first + n, query, within * n / CLASS) for n in range(CLASS))
    )
    beside: list[float] = []
    while not everyone.done():
        beside += await alone(server, 100 * first + len(beside), 1)
    return everyone.result(), beside


def _bystander(what: str, times: list[float], lone: float) -> Result:
    slow = quantiles(times, n=20, method="inclusive")[-1]
    detail = f"{1000 * slow:.0f} ms against {1000 * lone:.0f} ms; at worst {max(times):.2f} s"
    return Result(f"{what}: a bystander's 95th percentile", slow / lone, "x", detail, at_most=4)


def measure() -> Iterator[Result]:
    with Server() as server:
        asyncio.run(overfitting(server, 0))
        change = median(asyncio.run(alone(server, 100, 6)))

        what = f"{CLASS} open Overfitting within 5 s"
        lone = median(asyncio.run(overfitting(server, n)).picture for n in range(1, 8))
        answers, beside = asyncio.run(crowd(server, 1000, "", 5))
        last, charts = max(a.picture for a in answers), max(a.whole for a in answers)
        detail = f"{last:.2f} s against {lone:.2f} s; the last charts after {charts:.1f} s"
        yield Result(f"{what}: the slowest first picture", last / lone, "x", detail, at_most=5)
        yield _bystander(what, beside, change)

        what = f"{CLASS} cross-validations at once"
        lone = median(
            asyncio.run(overfitting(server, n, CROSS_VALIDATION)).picture for n in range(10, 13)
        )
        answers, beside = asyncio.run(crowd(server, 2000, CROSS_VALIDATION, 0))
        first, last = min(a.picture for a in answers), max(a.picture for a in answers)
        told = sum(answer.told_place for answer in answers)
        detail = f"{first:.1f} s against {lone:.1f} s; last {last:.0f} s; {told} told their place"
        yield Result(f"{what}: the first result", first / lone, "x", detail, at_most=2)
        yield _bystander(what, beside, change)
