"""Visitors who speak Streamlit's websocket protocol directly, on loopback.

A class of browsers would take the cores that are being measured. So times run from a request to
the server's answer.
"""

import asyncio
import json
import random
import time
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from core import Recipe
from core.data import editing
from core.learning.losses import LOSSES
from core.learning.strategies import STRATEGIES
from core.project.links import pack_points

from .harness import Server


@dataclass
class Answer:
    picture: float = 0  # Seconds until the stage's scene.
    whole: float = 0
    told_place: bool = False  # In the queue for long work.


class Visitor:
    """Has data of its own, marked with its name, and checks every picture for that mark."""

    def __init__(self, socket: ClientConnection, number: int) -> None:
        self.socket, self.name = socket, f"visitor {number}"
        self.dice = random.Random(number)
        data = editing.rename_class(Recipe(seed=number).make(), 0, self.name)
        self.link = urlencode({"points": pack_points(data), "validation_fraction": 0.2})
        self.chosen = {"strategy": "joint", "loss": "softmax"}
        self.requests = 0
        self.last: dict[str, Any] = {}  # The shell's last answer.
        self.component = self.fragment = ""
        self.faults, self.waiting = 0, False

    async def arrive(self, page: str = "", query: str = "") -> Answer:
        return await self.rerun(f"{self.link}&{query}", page)

    async def change_a_setting(self) -> float:
        name, entries = self.dice.choice([("strategy", set(STRATEGIES)), ("loss", set(LOSSES))])
        value = self.chosen[name] = self.dice.choice(sorted(entries - {self.chosen[name]}))
        return await self.choose(name, value)

    async def choose(self, name: str, value: str) -> float:
        action = {"seq": self.requests + 1, "kind": "control", "name": name, "value": value}
        answer = await self._exchange(self._request([action]))
        self.faults += self.last["confirmed"].get(self.name) != action["seq"]
        return answer.whole

    async def rerun(self, query: str = "", page: str = "") -> Answer:
        request = BackMsg()
        request.rerun_script.query_string, request.rerun_script.page_name = query, page
        return await self._exchange(request)

    def _request(self, actions: list[dict[str, Any]]) -> BackMsg:
        """As player/web/sync/connection.js makes it, in a trigger of the shell's fragment."""
        self.requests += 1
        place = {"session": self.last["session"], "seen": self.last["revision"]}
        value = {"tab": self.name, "number": self.requests, **place, "actions": actions}
        if self.name not in self.last["confirmed"]:
            value["hello"] = {"address": "/", "seq": 0, "records": {}, "datasets": {}}
        request = BackMsg()
        request.rerun_script.fragment_id = self.fragment
        # Streamlit passes over a trigger that comes without its component's own state.
        request.rerun_script.widget_states.widgets.add(id=self.component, json_value="{}")
        request.rerun_script.widget_states.widgets.add(
            id=f"$$STREAMLIT_INTERNAL_KEY_{self.component}__events",
            json_trigger_value=json.dumps([{"event": "request", "value": value}]),
        )
        return request

    async def _exchange(self, request: BackMsg) -> Answer:
        names: list[str] = []
        answer, start = Answer(), time.perf_counter()
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(False), 300))
            answer.whole = time.perf_counter() - start
            if message.WhichOneof("type") == "script_finished":
                if names or self.faults or not self.waiting:
                    self.faults += names != [self.name]
                    return answer
                await self.socket.send(self._request([]).SerializeToString())  # Long work goes on.
            element = message.delta.new_element
            self.faults += element.HasField("exception")
            answer.told_place |= "ahead of you" in element.progress.text
            component, scene = element.bidi_component, element.bidi_component.bytes
            if component.component_name == "boundary_lab_shell":
                end = 4 + int.from_bytes(scene[:4], "little")
                self.last, scene = json.loads(scene[4:end]), scene[end:]
                self.waiting = bool(self.last["changed"].get("progress", self.waiting))
                self.component, self.fragment = component.id, message.delta.fragment_id
            if scene:
                answer.picture = answer.whole
                names.append(_first_class(scene))


def _first_class(packed: bytes) -> str:
    scene = zlib.decompress(packed)
    header = json.loads(scene[8 : 8 + int.from_bytes(scene[:8], "little")])
    return str(header["classes"][0]["name"]) if header["panels"][0]["model"] else ""


@asynccontextmanager
async def visit(server: Server, number: int) -> AsyncIterator[Visitor]:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    # Like a browser, it never pings, and so never gives up on a busy server.
    async with connect(address, max_size=None, proxy=None, ping_interval=None) as socket:
        yield Visitor(socket, number)


async def attend(
    server: Server, number: int, seconds: float, pause: tuple[float, float]
) -> tuple[list[float], int]:
    """The times of a visitor's changes, and how many answers were wrong."""
    end, times = time.monotonic() + seconds, []
    async with visit(server, number) as visitor:
        await visitor.arrive()
        while time.monotonic() < end:
            await asyncio.sleep(visitor.dice.uniform(*pause))
            times.append(await visitor.change_a_setting())
        return times, visitor.faults


async def alone(server: Server, first: int, visits: int = 12) -> list[float]:
    """Short visits, so that next to no change finds its run in the cache."""
    numbers = range(first, first + visits)
    return [t for n in numbers for t in (await attend(server, n, 1, (0.2, 0.4)))[0]]
