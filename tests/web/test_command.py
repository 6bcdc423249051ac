"""`koikoi serve` itself: ports, addresses, stopping, and what it imports."""

import signal
import socket
import subprocess
import sys
from urllib.parse import unquote
from xml.etree import ElementTree

import psutil
import pytest

import koikoi
from koikoi.presentation.pictures import card_picture
from koikoi.web import limits
from koikoi.web.listener import listen
from support import ROOT, posix_only, run
from support.serving import PATIENCE, Seat, laid_table


def test_it_listens_on_loopback_alone(server):
    connections = psutil.Process(server.process.pid).net_connections()
    assert {one.laddr.ip for one in connections if one.status == "LISTEN"} == {"127.0.0.1"}


def test_a_busy_port_is_told_or_gives_way_to_the_next():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port, "--no-browser")
        assert (result.exit_code, f"port {port} is in use" in result.stderr) == (1, True)
        with listen("127.0.0.1", port, may_move=True) as listener:
            assert listener.getsockname()[1] > port


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["missing"], 2, "does not exist"),
        (["--port", "70000"], 2, "70000"),
        (["--public-url", "koi.example"], 2, "a scheme and a host"),
        (["--public-url", "https://koi.example/games"], 2, "no path"),
        (["--plugin-path", "missing"], 1, "plugin path"),
    ],
)
def test_wrong_arguments_are_told(arguments, code, words):
    result = run("serve", "--no-browser", *arguments)
    assert (result.exit_code, words in result.stderr) == (code, True)


def test_a_damaged_secret_is_told_and_never_lets_everyone_in(write):
    write(".data/koikoi/keys/secret.txt", "\n")
    assert "secret.txt is damaged" in run("serve", "--no-browser", "--port", 0).stderr


@posix_only
@pytest.mark.slow
def test_it_opens_the_address_and_ctrl_c_ends_it_quietly(serve, write, monkeypatch, tmp_path):
    server = serve()
    Seat(server, laid_table())
    workers = psutil.Process(server.process.pid).children()
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(PATIENCE) == 130
    assert (server.errors, [worker for worker in workers if worker.is_running()]) == ("", [])

    (opener := tmp_path / write("opener", '#!/bin/sh\necho "opened $1"\n')).chmod(0o700)
    monkeypatch.setenv("BROWSER", str(opener))
    command = [sys.executable, "-m", "koikoi", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        address = process.stdout.readline().split()[-1]
        opened = next(line for line in process.stdout if line.startswith("opened"))
        process.terminate()
    assert opened.split()[-1] == address
    assert address.endswith(server.secret)


@pytest.mark.slow
def test_an_invitation_has_a_code_only_where_another_device_could_use_it(serve):
    links = []
    for arguments in ([], ["--public-url", "https://Koi.Example:443/"]):
        owner = Seat(serve(*arguments), laid_table())
        owner.invite(None)
        links += owner.table["invitations"][0]["links"]
    assert links[0]["code"] is None
    assert links[1]["url"].startswith("https://koi.example/tables/")
    assert ElementTree.fromstring(unquote(links[1]["code"].partition(",")[2])).tag.endswith("svg")


def test_each_cards_picture_has_every_part_that_it_names():
    for card in koikoi.DECK:
        parts = list(ElementTree.fromstring(card_picture(card)).iter())
        named = {part.get("href") or part.get("clip-path", "")[4:-1] for part in parts} - {""}
        assert f"#card-{card.id}" in named
        assert named <= {f"#{part.get('id')}" for part in parts}


def test_no_other_command_imports_the_server():
    script = """
import sys
from koikoi.cli.root import COMMANDS, group
for name in COMMANDS.keys() - {"serve"}:
    group.get_command(None, name)
assert "koikoi.cli.commands.play" in sys.modules
assert not {"starlette", "uvicorn", "websockets", "koikoi.web"} & sys.modules.keys()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_manual_states_the_limits():
    table = (ROOT / "docs/serving.md").read_text("utf-8").partition("## Limits")[2]
    sizes = {"MESSAGE": "16 KiB", "REQUEST": "32 KiB", "HEADERS": "256 KiB", "UPLOAD": "2 MiB"}
    assert [getattr(limits, name) // 1024 for name in sizes] == [16, 32, 256, 2048]
    for name, value in vars(limits).items():
        if name.isupper():
            for number in value if isinstance(value, tuple) else [value]:
                assert f" {sizes.get(name, f'{number:,g}')} " in table, name
