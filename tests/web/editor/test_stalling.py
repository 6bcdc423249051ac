"""A draft that loops, or whose study is heavy, holds up no table."""

import contextlib
import http.client
import json
import socket

import pytest

from support.serving import PATIENCE

pytestmark = pytest.mark.slow

LOOPING = """
    import socket

    def loop(position=None):
        # The test hears of the start of the loop, and of the end of this process.
        alive = socket.create_connection(("127.0.0.1", {port}))
        while alive:
            pass

    @hookimpl
    def koikoi_yaku(options):
        if options["at"] == "loading":
            loop()
        return [Yaku("stuck", needs=["moon"], points=1, when=loop)]
"""
HEAVY = {"file": "a.yaml", "text": "extends: standard\nrounds: 1000\nstop_minimum: 12\n"}


def looping(at):
    return {"file": "a.yaml", "text": f"extends: standard\nplugins: {{house: {{at: {at}}}}}\n"}


@pytest.fixture
def next_loop(plugin):
    """Wait until one more worker is stuck in the plugin, and give a socket that ends with it."""
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        listener.settimeout(PATIENCE)
        plugin(LOOPING.format(port=listener.getsockname()[1]))

        def next_loop():
            alive = stack.enter_context(listener.accept()[0])
            alive.settimeout(PATIENCE)
            return alive

        yield next_loop


def start_study(server, draft):
    return server.socket(server.owner.post("/editor/studies", json=draft).json()["link"])


def play_a_move(server):
    talk = server.socket(f"{server.new_table()}/socket")
    table = talk.until("table", lambda table: table["scene"]["decision"])
    move = table["scene"]["decision"]["choices"][0]["move"]
    talk.send("move", version=table["version"], seat=0, move=move)
    return talk.until("table", lambda now: now["version"] != table["version"])


def test_a_game_starts_and_goes_on_while_every_worker_of_the_editor_loops(serve, next_loop):
    never = 100 * PATIENCE
    limits = {"DRAFT_SECONDS": never, "RULES_SECONDS": never}
    server = serve("--plugin-path", "plugins", limits=limits)
    study = start_study(server, looping("play"))
    studying = next_loop()
    asked = [("view", "loading"), ("play", "loading"), ("play", "play")]
    with contextlib.ExitStack() as stack:
        for action, at in [*asked, ("problems", "play"), ("problems", "play")]:
            unanswered = http.client.HTTPConnection("127.0.0.1", server.port)
            stack.callback(unanswered.close)
            address = f"/editor/{action}?key={server.secret}"
            unanswered.request("POST", address, json.dumps(looping(at)))
            next_loop()

        assert play_a_move(server)["trouble"] is None
        saved = server.owner.post("/editor/save", json=looping("loading") | {"version": None})
        assert saved.json()["conflict"] is None
        study.send("cancel")
        assert "cancelled" in study.until("closed")
        assert studying.recv(1) == b""
    server.kill()


def test_a_loop_is_stopped_and_named_and_the_next_draft_is_served(serve, next_loop):
    server = serve("--plugin-path", "plugins", limits={"DRAFT_SECONDS": 3})
    refused = server.owner.post("/editor/view", json=looping("loading")).json()["refused"]
    assert "over 3 seconds" in refused
    assert "plugin may be stuck" in refused
    assert next_loop().recv(1) == b""
    sound = server.owner.post("/editor/view", json={"file": "a.yaml", "text": "extends: standard"})
    assert sound.json()["problems"] == []


def test_a_game_goes_on_during_a_heavy_study_and_leaving_it_frees_the_worker(server):
    study = start_study(server, HEAVY)
    study.until("of")
    assert play_a_move(server)["trouble"] is None
    study.socket.close()
    assert start_study(server, {"file": "a.yaml", "text": "extends: half-year"}).until("report")


def test_a_study_past_its_time_reports_what_it_has(serve):
    server = serve(limits={"DRAFT_STUDY_SECONDS": 0})
    report = server.owner.get(start_study(server, HEAVY).until("report")).text
    assert "Is it fair?" in report
    assert "10,000 matches" not in report
