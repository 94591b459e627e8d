"""A class on one server, each changing a setting every five seconds or so."""

import asyncio
from collections.abc import Iterator
from statistics import median, quantiles

import psutil

from .harness import Server
from .result import Result
from .visitors import alone, attend, visit

CLASSES = {60: 4, 100: None}  # How many visitors, and the target for them.
SECONDS = 60
PAUSE = (3, 7)
# As much as the limits allow, in long NumPy calls and in short ones.
LARGEST_JOBS = {
    "most points": "data.size=30000&data.classes=10&strategy=all_pairs&steps=930",
    "most steps": "data.classes=10&strategy=one_vs_all&batch_size=1&steps=100000",
}


async def lecture(server: Server, lone: float, size: int) -> list[Result]:
    process = psutil.Process(server.process.pid)

    async def student(number: int) -> tuple[list[float], int]:
        await asyncio.sleep(PAUSE[1] * number / size)
        return await attend(server, 1000 * size + number, SECONDS, PAUSE)

    process.cpu_percent()
    visits = await asyncio.gather(*map(student, range(size)))
    times, faults = [t for own, _ in visits for t in own], sum(count for _, count in visits)
    slow = quantiles(times, n=20)[-1]
    detail = (
        f"{1000 * slow:.0f} ms against a lone visitor's median of {1000 * lone:.0f} ms; "
        f"{process.cpu_percent() / 100:.2f} cores busy; {process.memory_info().rss / 1e6:.0f} MB"
    )
    who = f"Class of {size}"
    return [
        Result(f"{who}: errors, or another's data", faults, "", f"{len(times)} changes", at_most=0),
        Result(f"{who}: 95th percentile", slow / lone, "x", detail, at_most=CLASSES[size]),
    ]


async def beside_largest(server: Server, lone: float, name: str, first: int) -> Result:
    async def hog() -> None:
        for seed in range(20):
            async with visit(server, 0) as visitor:
                if (await visitor.rerun(f"{LARGEST_JOBS[name]}&seed={seed}")).whole < 1:
                    raise RuntimeError("The largest job was refused.")

    task = asyncio.create_task(hog())
    await asyncio.sleep(1)
    beside = median(await alone(server, first, 6))
    if task.done():
        task.result()
    task.cancel()
    detail = f"median {1000 * beside:.0f} ms against {1000 * lone:.0f} ms alone"
    return Result(f"A change beside the largest job ({name})", beside / lone, "x", detail)


def measure() -> Iterator[Result]:
    with Server() as server:
        asyncio.run(alone(server, 99, 1))
        lone = median(asyncio.run(alone(server, 100)))
        for size in CLASSES:
            yield from asyncio.run(lecture(server, lone, size))
        for i, name in enumerate(LARGEST_JOBS):
            yield asyncio.run(beside_largest(server, lone, name, 200 + 100 * i))
