"""A class of thirty on one server, on loopback, for three minutes.

Visitors speak Streamlit's websocket protocol directly: thirty browsers would take the cores that
are being measured. So times run from the change to the end of the server's answer.
"""

import asyncio
import json
import random
import time
import zlib
from collections.abc import Iterator
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from core import Recipe
from core.data import editing
from core.project.links import pack_points

from .harness import Server
from .result import Result

VISITORS = 30
SECONDS = 180
PAUSE = (3, 7)
# As much as the limits allow, in long NumPy calls and in short ones.
LARGEST_JOBS = {
    "most points": "data.size=30000&data.classes=10&strategy=all_pairs&steps=930",
    "most steps": "data.classes=10&strategy=one_vs_all&batch_size=1&steps=100000",
}


class Visitor:
    """Has data of its own, marked with its name, and checks every picture for that mark."""

    def __init__(self, socket: ClientConnection, number: int) -> None:
        self.socket, self.name = socket, f"visitor {number}"
        self.dice = random.Random(number)
        self.menus: dict[str, Any] = {}
        self.chosen = {"Strategy": "Joint weight matrix", "Loss": "Softmax"}
        self.faults = 0

    async def arrive(self) -> None:
        data = Recipe(seed=self.dice.randrange(10**6)).make()
        await self.rerun(
            urlencode({"points": pack_points(editing.rename_class(data, 0, self.name))})
        )

    async def change_a_setting(self) -> float:
        label = self.dice.choice(list(self.chosen))
        others = [option for option in self.menus[label].options if option != self.chosen[label]]
        self.chosen[label] = self.dice.choice(others)
        return await self.rerun()

    async def rerun(self, query: str = "") -> float:
        request = BackMsg()
        request.rerun_script.query_string = query
        for label, option in self.chosen.items():
            if label in self.menus:
                states = request.rerun_script.widget_states.widgets
                states.add(id=self.menus[label].id, string_value=option)
        names: list[str] = []
        start = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(False), 300))
            if message.WhichOneof("type") == "script_finished":
                self.faults += names != [self.name]
                return time.perf_counter() - start
            element = message.delta.new_element
            self.faults += element.HasField("exception")
            if element.HasField("selectbox"):
                self.menus[element.selectbox.label] = element.selectbox
            if element.bidi_component.bytes:
                scene = zlib.decompress(element.bidi_component.bytes)
                header = json.loads(scene[8 : 8 + int.from_bytes(scene[:8], "little")])
                names.append(header["classes"][0]["name"] if header["panels"][0]["model"] else "")


def socket_to(server: Server) -> connect:
    return connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", max_size=None, proxy=None)


async def attend(
    server: Server, number: int, seconds: float, pause: tuple[float, float]
) -> tuple[list[float], int]:
    """The times of a visitor's changes, and how many answers were wrong."""
    end, times = time.monotonic() + seconds, []
    async with socket_to(server) as socket:
        visitor = Visitor(socket, number)
        await visitor.arrive()
        while time.monotonic() < end:
            await asyncio.sleep(visitor.dice.uniform(*pause))
            times.append(await visitor.change_a_setting())
        return times, visitor.faults


async def alone(server: Server, first: int) -> list[float]:
    """Short visits, so that next to no change finds its run in the cache."""
    return [
        t for n in range(first, first + 12) for t in (await attend(server, n, 1, (0.2, 0.4)))[0]
    ]


async def lecture(server: Server, lone: float) -> list[Result]:
    process, memory = psutil.Process(server.process.pid), []

    async def watch_memory() -> None:
        for _ in range(SECONDS):
            memory.append(process.memory_info().rss / 1e6)
            await asyncio.sleep(1)

    cpu = sum(process.cpu_times()[:2])
    visits = asyncio.gather(*(attend(server, n, SECONDS, PAUSE) for n in range(VISITORS)))
    await watch_memory()
    times = [t for own, _ in await visits for t in own]
    faults = sum(count for _, count in visits.result())
    busy = (sum(process.cpu_times()[:2]) - cpu) / SECONDS
    slow = quantiles(times, n=20)[-1]

    by_minute = ", ".join(f"{memory[second]:.0f}" for second in range(59, SECONDS, 60))
    against = f"against a lone visitor's median of {1000 * lone:.0f} ms"
    return [
        Result(
            "Class of 30: errors, or another's data",
            faults,
            "",
            f"{len(times):,} changes",
            at_most=0,
        ),
        Result(
            "Class of 30: 95th percentile of a change",
            slow / lone,
            "x",
            f"{1000 * slow:.0f} ms {against}; {busy:.2f} cores busy",
            at_most=4,
        ),
        Result(
            "Class of 30: peak memory",
            max(memory),
            " MB",
            f"{by_minute} MB after each minute",
            at_most=1000,
        ),
    ]


async def beside_largest(server: Server, lone: float, name: str, first: int) -> Result:
    async def hog() -> None:
        for seed in range(20):
            async with socket_to(server) as socket:
                if await Visitor(socket, -1).rerun(f"{LARGEST_JOBS[name]}&seed={seed}") < 1:
                    raise RuntimeError("The largest job was refused.")

    task = asyncio.create_task(hog())
    await asyncio.sleep(1)
    beside = median(await alone(server, first))
    if task.done():
        task.result()
    task.cancel()
    detail = f"median {1000 * beside:.0f} ms against {1000 * lone:.0f} ms alone"
    return Result(f"A change beside the largest job ({name})", beside / lone, "x", detail)


def measure() -> Iterator[Result]:
    with Server() as server:
        asyncio.run(attend(server, 99, 1, (0.1, 0.2)))
        lone = median(asyncio.run(alone(server, 100)))
        yield from asyncio.run(lecture(server, lone))
        for i, name in enumerate(LARGEST_JOBS):
            yield asyncio.run(beside_largest(server, lone, name, 200 + 100 * i))
