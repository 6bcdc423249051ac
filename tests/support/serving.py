"""A real `koikoi serve` on loopback, and clients for it that are no browser."""

import contextlib
import json
import re
import socket
import struct
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from urllib.parse import urlsplit

import httpx
from websockets.sync.client import connect

import koikoi
from koikoi.game.store import games_folder, new_path

PATIENCE = 60  # seconds, after which a test that waits has failed
FIRST_SEAT_DEALS = {"first_dealer": "first-seat"}
_WITH_LIMITS = """
import json, sys
from koikoi.web import limits
vars(limits).update(json.loads(sys.argv.pop(1)))
from koikoi.cli import main
main()
"""


class Server:
    """Serves the current folder. `limits` replaces values of koikoi.web.limits, by name.

    `python` is the command that starts the interpreter.
    """

    def __init__(self, *arguments, limits=None, python=(sys.executable,)):
        self._command = [*python, "-c", _WITH_LIMITS, json.dumps(limits or {}), "serve"]
        self._command += ["--no-browser", *map(str, arguments)]
        self._closing = contextlib.ExitStack()
        self._errors = self._closing.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self.port = 0
        self.start()
        self.guest = self._closing.enter_context(self._client())
        self.owner = self._closing.enter_context(self._client())
        self.owner.get(self.address)

    def _client(self):
        # There is no TLS here, and loading the system's certificates is slow.
        return httpx.Client(base_url=self.origin, timeout=PATIENCE, trust_env=False, verify=False)

    def start(self):
        """Start it, or start it again on the same port."""
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
        )
        printed = re.search(r"http://\S+", self.process.stdout.readline())
        assert printed, self.errors
        self.address = printed[0]  # with the owner's secret
        self.origin, _, self.secret = self.address.partition("/?key=")
        self.port = urlsplit(self.origin).port

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def close(self):
        if self.process.poll() is None:
            self.kill()
        self._closing.close()

    @property
    def errors(self):
        """What it has written to standard error."""
        self._errors.seek(0)
        return self._errors.read().decode()

    def socket(self, path, key=None, **options):
        """A WebSocket, opened with a key or else with the owner's secret."""
        joint = "&" if "?" in path else "?"
        url = f"ws://127.0.0.1:{self.port}{path}{joint}key={self.secret if key is None else key}"
        opening = connect(
            url, proxy=None, open_timeout=PATIENCE, close_timeout=1, max_queue=None, **options
        )
        return Talk(self._closing.enter_context(opening))

    def new_table(self, players=("human", "greedy"), variant="standard", mods=()):
        """Start a game as the front page does, and give its place."""
        seats = [{"kind": kind, "name": ""} for kind in players]
        rules = {"variant": variant, "mods": list(mods)}
        answer = self.owner.post("/tables", json={"rules": rules, "players": seats})
        assert answer.status_code == 201, answer.text
        return answer.json()["go"].partition("#")[0]


def eventually(test):
    """Wait for something that sends no message when it happens."""
    deadline = time.monotonic() + PATIENCE
    while not test():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def connect_and_reset(server):
    """Do as a phone that leaves the Wi-Fi, or a browser that drops a spare connection."""
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def save_of(place):
    return games_folder() / f"{place.rpartition('/')[2]}.json"


def key_in(invitation):
    """The key of an invitation, as the owner was shown it."""
    return invitation["links"][0]["url"].partition("?key=")[2]


class Talk:
    """A socket's messages. `heard` has the text of all that have been read."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []

    def send(self, action, **details):
        self.socket.send(json.dumps({"do": action, **details}))

    def hear(self):
        self.heard.append(self.socket.recv(PATIENCE))
        return json.loads(self.heard[-1])

    def until(self, key, test=lambda value: True):
        """The next value under `key` that passes a test. A refusal that was not awaited fails."""
        while True:
            message = self.hear()
            if key in message and test(message[key]):
                return message[key]
            assert not message.keys() & {"refused", "closed"}, message

    def refusal(self, action, **details):
        self.send(action, **details)
        return self.until("refused")


class Seat(Talk):
    """A socket at a table. `table` is the last state that was read."""

    def __init__(self, server, place, key=None):
        super().__init__(server.socket(f"{place}/socket", key).socket)
        self.until("table")

    def hear(self):
        message = super().hear()
        self.table = message.get("table") or getattr(self, "table", None)
        return message

    @property
    def at(self):
        """What a move, an undo or a hint must say of itself."""
        return {"version": self.table["version"], "seat": self.table["scene"]["seat"]}

    @property
    def moves(self):
        decision = self.table["scene"]["decision"]
        return [choice["move"] for choice in decision["choices"]] if decision else []

    @property
    def is_over(self):
        return bool((self.table["scene"]["outcome"] or {}).get("verdict"))

    def await_turn(self):
        """Read on, past the ends of deals, until there is a move to make or the match is over."""
        while not (self.moves or self.is_over):
            if self.table["scene"]["outcome"]:
                self.next_deal()
            else:
                self.until("table")
        return self

    def next_deal(self):
        self.send("deal", deal=(deal := self.table["deal"] + 1))
        self.until("table", lambda table: table["deal"] == deal)

    def move(self, move=None):
        self.send("move", move=move or self.moves[0], **(at := self.at))
        self.until("table", lambda table: table["version"] != at["version"])

    def play_out(self):
        while not self.await_turn().is_over:
            self.move()

    def invite(self, seat):
        """As the owner, and give the key."""
        self.send("invite", seat=seat)
        table = self.until("table", lambda t: seat in [one["seat"] for one in t["invitations"]])
        return next(key_in(one) for one in table["invitations"] if one["seat"] == seat)


def laid_table(seats=("human", "greedy"), variant="standard", seed=1, names=None, **layering):
    """Save a new match with a known seed in the games folder, and give its place."""
    record = koikoi.Match(koikoi.load_variant(variant, **layering), seed).record()
    return saved_table(replace(record, seats=tuple(seats), players=tuple(names or seats)))


def saved_table(record):
    record.save(path := new_path())
    return f"/tables/{path.stem}"


def moves_saved(place):
    deals = json.loads(save_of(place).read_bytes())["deals"]
    return [move for deal in deals for move in deal["moves"]]
