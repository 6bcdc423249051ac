"""A plugin that loops, dies or prints holds up nothing but its own table."""

import signal
import socket
import time
from pathlib import Path

import psutil
import pytest

from support.serving import PATIENCE, Seat, eventually, laid_table, moves_saved

pytestmark = pytest.mark.slow

MISBEHAVING = """
    import os
    from pathlib import Path

    def misbehave():
        print("a plugin's own words")
        if Path("die").exists():
            os._exit(3)
        if Path("loop").exists():
            Path(f"looping-{os.getpid()}").touch()
            while True:
                pass

    @hookimpl
    def koikoi_event(event):
        if event.kind == "play":
            misbehave()

    @hookimpl
    def koikoi_bots():
        return {"odd": lambda view, rng: misbehave() or view.legal_moves[0]}
"""


@pytest.fixture
def unruly(plugin):
    """The arguments of a table whose first move calls the plugin."""
    rules = plugin(MISBEHAVING)
    return rules | {"overrides": rules["overrides"] | {"first_dealer": "first-seat"}}


def test_other_tables_play_on_while_plugins_and_bots_loop(serve, unruly):
    server = serve("--plugin-path", "plugins", limits={"MOVE_SECONDS": 600, "BOT_SECONDS": 600})
    Path("loop").touch()
    for _ in range(2):  # as many as there are workers at rest
        stuck = Seat(server, laid_table(**unruly))
        stuck.send("move", move=stuck.moves[0], **stuck.at)
    Seat(server, laid_table(["human", "house:odd"], overrides={"first_dealer": "second-seat"}))
    eventually(lambda: len(list(Path().glob("looping-*"))) == 3)
    other = Seat(server, laid_table(overrides={"rounds": 1}))
    other.play_out()
    assert other.is_over
    workers = psutil.Process(server.process.pid).children()
    server.kill()

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(map(has_ended, workers)))


def test_a_move_that_loops_or_dies_is_stopped_and_can_be_made_again(serve, unruly):
    server = serve("--plugin-path", "plugins", limits={"MOVE_SECONDS": 4})
    seat = Seat(server, place := laid_table(**unruly))
    for fault, words in (("loop", "took over 4 seconds"), ("die", "died")):
        Path(fault).touch()
        assert words in seat.refusal("move", move=seat.moves[0], **seat.at)
        Path(fault).unlink()
    assert moves_saved(place) == []
    seat.move()
    assert moves_saved(place)
    assert "a plugin's own words" in server.errors


def test_a_bot_that_fails_holds_up_its_table_until_it_is_tried_again(serve, unruly):
    server = serve("--plugin-path", "plugins")
    assert "house:odd" in [bot["id"] for bot in server.owner.get("/bots").json()]
    Path("die").touch()
    seat = Seat(
        server,
        place := laid_table(["human", "house:odd"], overrides={"first_dealer": "second-seat"}),
    )
    assert "died" in seat.until("table", lambda table: table["trouble"])["trouble"]
    Path("die").unlink()
    seat.send("look")
    assert seat.await_turn().table["trouble"] is None
    assert moves_saved(place)


def test_ctrl_c_twice_ends_a_busy_server_quietly(serve, unruly):
    server = serve("--plugin-path", "plugins")
    Path("loop").touch()
    Seat(server, laid_table(["house:odd", "human"], **unruly))
    eventually(lambda: list(Path().glob("looping-*")))
    workers = psutil.Process(server.process.pid).children()
    with socket.create_connection(("127.0.0.1", server.port)) as upload:
        head = f"POST /games?key={server.secret} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        upload.sendall(f"{head}Content-Length: 9\r\nExpect: 100-continue\r\n\r\n".encode())
        assert b" 100 " in upload.recv(1000)
        server.process.send_signal(signal.SIGINT)
        time.sleep(0.2)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 130
        assert b" 503 " in upload.recv(1000)
    assert set(server.errors.splitlines()) == {"a plugin's own words"}
    eventually(lambda: not any(worker.is_running() for worker in workers))
