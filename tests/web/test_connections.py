"""Connections that are dropped, many or large. tests/platforms drops some under Wine too."""

import contextlib
import errno
import socket
import sys

import pytest

from koikoi.util.errors import KoikoiError
from koikoi.web.listener import listen
from support import posix_only
from support.serving import PATIENCE, Seat, connect_and_reset, laid_table


def with_open_files(soft, hard):
    limit = f'ulimit -Sn {soft} && ulimit -Hn {hard} && exec "$@"'
    return ["sh", "-c", limit, "sh", sys.executable]


@contextlib.contextmanager
def idle_connections(server, count):
    with contextlib.ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        yield [stack.enter_context(socket.create_connection(address)) for _ in range(count)]


@posix_only
def test_connections_that_are_reset_at_once_are_passed_over(server):
    for _ in range(50):
        connect_and_reset(server)
    assert (server.owner.get("/").status_code, server.errors) == (200, "")


@posix_only
def test_it_is_not_held_to_the_systems_default_of_open_files(serve):
    server = serve(python=with_open_files(64, 1024))
    with idle_connections(server, 100):
        assert server.guest.get("/cards/deck.json").status_code == 200
        Seat(server, laid_table())


@posix_only
def test_it_accepts_again_after_it_has_run_out_of_open_files(serve):
    server = serve(python=with_open_files(64, 64))
    with idle_connections(server, 100) as connections:
        last = connections.pop()
        last.sendall(b"HEAD /static/common/base.css HTTP/1.1\r\nHost: localhost\r\n\r\n")
        for connection in connections:
            connection.close()
        last.settimeout(PATIENCE)
        assert last.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("count", [3, 60])
def test_pages_and_sockets_open_among_other_programs_cookies(server, count):
    headers = {"Cookie": "; ".join(f"other{n}={'x' * 4000}" for n in range(count))}
    place = laid_table()
    assert server.guest.get("/cards/deck.json", headers=headers).status_code == 200
    assert server.socket(f"{place}/socket", additional_headers=headers).until("table")


def test_a_port_that_windows_has_reserved_gives_way_to_the_next(monkeypatch):
    def create_server(address, **options):
        if address[1] == 8787:
            raise PermissionError(errno.EACCES, "Access is forbidden")
        return address

    monkeypatch.setattr(socket, "create_server", create_server)
    assert listen("127.0.0.1", 8787, may_move=True) == ("127.0.0.1", 8788)
    with pytest.raises(KoikoiError, match="port 8787: permission denied"):
        listen("127.0.0.1", 8787, may_move=False)
