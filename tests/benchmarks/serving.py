"""100 tables on loopback, half against `search`: python tests/benchmarks/serving.py [SECONDS]

A person moves at each table every two seconds. The run stops by itself.
"""

import asyncio
import contextlib
import json
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import psutil
from measuring import finish, report
from websockets.asyncio.client import connect

import koikoi
from support.serving import Server, key_in, save_of

TABLES, PACE = 100, 2.0
IDLE_SECONDS = 10  # in place of the server's two minutes
# A table under these rules counts the matches in the worker that makes its moves.
CENSUS = """
import gc, pathlib, koikoi

@koikoi.hookimpl
def koikoi_event(event):
    matches = sum(type(thing) is koikoi.Match for thing in gc.get_objects())
    pathlib.Path("census.txt").write_text(str(matches))
"""


class Person:
    """A page, which reads all that it is sent and goes on past the end of each deal."""

    def __init__(self, socket, changed):
        self.socket, self.changed, self.table = socket, changed, None
        self.refusals = 0
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for text in self.socket:
            message = json.loads(text)
            self.refusals += "table" not in message
            before, self.table = self.table, message.get("table", self.table)
            outcome = self.table["scene"]["outcome"]
            is_new = not before or (before["deal"], before["scene"]["outcome"]) != (
                self.table["deal"],
                outcome,
            )
            if outcome and is_new and not outcome["verdict"]:
                await self.socket.send(json.dumps({"do": "deal", "deal": self.table["deal"] + 1}))
            async with self.changed:
                self.changed.notify_all()

    @property
    def decision(self):
        return self.table and self.table["scene"]["decision"]


class Table:
    def __init__(self, server, number, variant="standard"):
        self.server, self.rng = server, random.Random(number)
        self.place = server.new_table(["human", "search" if number % 2 else "friend"], variant)
        self.people, self.made, self.waits = [], [], []
        self.changed = asyncio.Condition()

    async def open(self):
        owner = await self._sit(self.server.secret)
        for invitation in owner.table["invitations"]:
            await self._sit(key_in(invitation))

    async def _sit(self, key):
        url = f"ws://127.0.0.1:{self.server.port}{self.place}/socket?key={key}"
        self.people.append(person := Person(await connect(url, proxy=None), self.changed))
        await self._until(lambda: person.table)
        return person

    async def _until(self, test):
        async with asyncio.timeout(30), self.changed:
            return await self.changed.wait_for(test)

    def _mover(self):
        newest = max(int(person.table["version"].split("-")[0]) for person in self.people)
        return next(
            (p for p in self.people if p.decision and p.table["version"].startswith(f"{newest}-")),
            None,
        )

    async def play(self, moves):
        """Gives how long each move took to be answered."""
        due, answers = time.monotonic() + self.rng.uniform(0, PACE), []
        for _ in range(moves):
            await asyncio.sleep(due - time.monotonic())
            due += PACE
            answers.append(await self._move(await self._until(self._mover)))
        return answers

    async def _move(self, person):
        version, seat = person.table["version"], person.table["scene"]["seat"]
        move = self.rng.choice(person.decision["choices"])["move"]
        sent = time.perf_counter()
        await person.socket.send(
            json.dumps({"do": "move", "move": move, "version": version, "seat": seat})
        )
        await self._until(lambda: person.table["version"] != version)
        self.made.append(move)
        return 1000 * (time.perf_counter() - sent)

    def moves_lost(self):
        record = koikoi.load_record(save_of(self.place))
        saved = [
            str(move) for view, move in koikoi.replay(record) if record.seats[view.seat] == "human"
        ]
        return abs(len(saved) - len(self.made)) + sum(map(str.__ne__, saved, self.made))


def megabytes(server):
    """Resident memory of the server and all its workers. Shared pages count once for each."""
    root, total = psutil.Process(server.process.pid), 0
    for process in (root, *root.children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


async def play_all(server, tables, moves):
    playing = asyncio.gather(*(table.play(moves) for table in tables))
    peak = 0
    while not playing.done():
        peak = max(peak, megabytes(server))
        await asyncio.wait([playing], timeout=0.5)
    return [answer for answers in playing.result() for answer in answers], peak


async def matches_held(census):
    await census._move(await census._until(census._mover))
    return int(Path("census.txt").read_text())


async def measure(server, seconds):
    tables = [Table(server, number) for number in range(TABLES)]
    census = Table(server, 0, "./census.yaml")
    for table in (*tables, census):
        await table.open()
    started = time.monotonic()
    answers, peak = await play_all(server, tables, int(seconds / PACE))
    report("People's moves a second", len(answers) / (time.monotonic() - started), at_least=45)
    report("Answered within, ms: median", median(answers))
    report("Answered within, ms: 95%", quantiles(answers, n=20)[-1], at_most=100)
    report("Answered within, ms: slowest", max(answers))
    report("Peak memory of all processes, MB", peak, at_most=300)
    # With the first count as its control, the second can fail. The census has two of its own.
    report("Matches that a worker holds, in play", await matches_held(census), at_least=20)

    await asyncio.sleep(1.5 * IDLE_SECONDS)
    report("Memory once the tables are idle, MB", megabytes(server))
    report("Matches that a worker holds, once idle", await matches_held(census), at_most=2)
    woken = [await table._move(await table._until(table._mover)) for table in tables[::2]]
    report("First move after idling, ms: median", median(woken), at_most=100)
    report("Moves lost", sum(table.moves_lost() for table in tables), at_most=0)
    report("Refusals", sum(p.refusals for table in tables for p in table.people), at_most=0)
    await asyncio.gather(
        *(person.socket.close() for table in (*tables, census) for person in table.people)
    )


def main(seconds=60):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["XDG_DATA_HOME"] = folder
        Path("census.py").write_text(CENSUS)
        Path("census.yaml").write_text("extends: standard\nplugins: {census: on}\n")
        server = Server("--plugin-path", "census.py", limits={"IDLE_SECONDS": IDLE_SECONDS})
        with contextlib.closing(server):
            asyncio.run(measure(server, min(float(seconds), 120)))  # before any match can end
    finish()


if __name__ == "__main__":
    main(*sys.argv[1:])
