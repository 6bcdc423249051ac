"""A real `koikoi serve` on loopback, and clients for it that are no browser."""

import contextlib
import json
import re
import subprocess
import sys
import tempfile
from urllib.parse import urlsplit

import httpx
from websockets.sync.client import connect

from koikoi.game.store import games_folder

PATIENCE = 60  # seconds, after which a test that waits has failed
_WITH_LIMITS = """
import json, sys
from koikoi.web import limits
vars(limits).update(json.loads(sys.argv.pop(1)))
from koikoi.cli import main
main()
"""


class Server:
    """Serves the current folder. `limits` replaces values of koikoi.web.limits, by name."""

    def __init__(self, *arguments, limits=None):
        self._command = [sys.executable, "-c", _WITH_LIMITS, json.dumps(limits or {}), "serve"]
        self._command += ["--no-browser", *map(str, arguments)]
        self._closing = contextlib.ExitStack()
        self._errors = self._closing.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self.port = 0
        self.start()
        self.guest = self._closing.enter_context(self._client())
        self.owner = self._closing.enter_context(self._client())
        self.owner.get(self.address)

    def _client(self):
        return httpx.Client(base_url=self.origin, timeout=PATIENCE, trust_env=False)

    def start(self):
        """Start it, or start it again on the same port."""
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._errors, text=True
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
