"""Who is let in, and what is refused. Every request here goes to the test's own server."""

import json
import re
import stat
from pathlib import Path

import pytest
from starlette.routing import Route, WebSocketRoute
from websockets.exceptions import ConnectionClosed, InvalidStatus

from koikoi.game.store import games_folder
from koikoi.web.app import application
from support import posix_only
from support.serving import FIRST_SEAT_DEALS, Seat, laid_table, moves_saved, save_of


def two_people(server, **options):
    """A table with the owner to move, and the key of the guest's seat."""
    place = laid_table(["human", "human"], overrides=FIRST_SEAT_DEALS, **options)
    owner = Seat(server, place)
    return place, owner, owner.invite(1)


def every_route(place):
    """The method and path of each route that is not the same for everyone. None is a socket."""
    for route in application(None).routes:
        if isinstance(route, Route | WebSocketRoute) and not route.path.startswith("/cards/"):
            path = re.sub(r"{.*?}", place.rpartition("/")[2], route.path)
            yield from ((method, path) for method in sorted(getattr(route, "methods", [None])))


def status_of(server, method, path, key):
    if method:
        return server.guest.request(method, path, params={"key": key} if key else None).status_code
    try:
        server.socket(path, key)
    except InvalidStatus as error:
        return error.response.status_code
    return 101


def test_every_page_and_socket_is_refused_without_a_key_or_with_a_wrong_one(server):
    place = laid_table()
    routes = list(every_route(place))
    assert {("GET", "/"), ("POST", "/tables"), (None, f"{place}/socket")} <= set(routes)
    for key in ("", server.secret[:-1], "0" * 32, "鍵"):
        assert {status_of(server, *route, key) for route in routes} == {403}
    assert "Open the address that koikoi serve printed" in server.guest.get("/").json()["refused"]
    assert status_of(server, None, f"{place}/socket", server.secret) == 101


def test_the_secret_leaves_the_address_bar_for_a_cookie_that_scripts_cannot_read(server):
    answer = server.guest.get(f"/games?start=12&key={server.secret}")
    assert (answer.status_code, answer.headers["location"]) == (303, "/games?start=12")
    assert {"httponly", "samesite=lax"} <= set(answer.headers["set-cookie"].lower().split("; "))
    assert server.guest.get("/").status_code == 200
    elsewhere = server.guest.get(f"{server.origin}//other.invalid/?key={server.secret}")
    assert elsewhere.headers["location"] == "/other.invalid/"


def test_an_invitation_opens_its_own_table_and_nothing_else(server):
    place, _, key = two_people(server)
    for method, path in every_route(laid_table()):
        assert status_of(server, method, path, key) == 403, path
    for path in (place, f"{place}/rules", f"{place}/replay"):
        answer = server.guest.get(path, params={"key": key})
        assert answer.status_code == 200
        assert server.secret not in answer.text
        assert "set-cookie" not in answer.headers
    guest = Seat(server, place, key)
    assert guest.table["scene"]["seat"] == 1
    assert "invitations" not in guest.table


def test_an_invitation_does_not_open_a_table_whose_name_starts_like_its_own(server):
    place, _, key = two_people(server)
    save_of(f"{place}0").write_bytes(save_of(place).read_bytes())
    assert server.owner.get(f"{place}0").status_code == 200
    assert status_of(server, "GET", f"{place}0", key) == 403


def test_a_withdrawn_invitation_is_cut_off_at_once_and_stays_withdrawn(server):
    place, owner, key = two_people(server)
    guest = Seat(server, place, key)
    owner.send("withdraw", seat=1)
    assert guest.until("closed") == "The host has withdrawn this invitation."
    with pytest.raises(ConnectionClosed):
        guest.hear()
    owner.until("table", lambda table: not table["invitations"])
    renewed = owner.invite(1)
    server.kill()
    server.start()
    assert status_of(server, "GET", place, key) == 403
    assert status_of(server, None, f"{place}/socket", key) == 403
    assert Seat(server, place, renewed).table["scene"]["seat"] == 1


def test_nobody_moves_for_another_seat(server):
    place, owner, key = two_people(server)
    guest, spectator = Seat(server, place, key), Seat(server, place, owner.invite(None))
    for intruder in (guest, spectator):
        for action, details in (("move", {"move": owner.moves[0]}), ("hint", {}), ("undo", {})):
            assert intruder.refusal(action, **owner.at, **details) == "That is not your seat."
        assert intruder.refusal("sit", seat=0) == "That is not your seat."
    assert guest.refusal("move", move=owner.moves[0], **guest.at) == "It is not your turn."
    assert guest.refusal("hint", **guest.at) == "It is not your turn."
    assert owner.refusal("sit", seat=1) == "That is not your seat."
    assert moves_saved(place) == []


def test_the_owner_neither_moves_for_a_bot_nor_sees_its_hand(serve, plugin):
    rules = plugin("""
        import time

        @hookimpl
        def koikoi_bots():
            return {"slow": lambda view, rng: time.sleep(600)}
    """)
    place = laid_table(["human", "house:slow"], overrides={"first_dealer": "second-seat"})
    owner = Seat(serve("--plugin-path", *rules["plugin_path"]), place)
    version = owner.table["version"]
    assert owner.refusal("move", seat=1, version=version, move="pass") == "It is not your turn."
    assert owner.refusal("hint", seat=1, version=version) == "It is not your turn."
    owner.send("sit", seat=1)
    assert owner.until("table")["scene"]["seat"] == 0


def test_only_the_host_invites_withdraws_and_seats_bots(server):
    place, _, key = two_people(server)
    guest = Seat(server, place, key)
    for action, details in (("invite", {}), ("withdraw", {}), ("reseat", {"kind": "random"})):
        assert guest.refusal(action, seat=0, **details) == "Only the host can do that."


def test_a_repeated_move_is_made_once(server):
    place = laid_table(overrides=FIRST_SEAT_DEALS)
    tabs = [Seat(server, place), Seat(server, place)]
    at, (first, second, *_) = tabs[0].at, tabs[0].moves
    tabs[0].send("move", move=first, **at)
    assert "moved on" in tabs[0].refusal("move", move=first, **at)
    tabs[0].await_turn()
    assert "moved on" in tabs[1].refusal("move", move=second, **at)
    assert moves_saved(place).count(first) == 1
    assert second not in moves_saved(place)


def test_a_move_from_before_an_undo_is_stale_though_the_table_looks_the_same(server):
    place = laid_table(overrides=FIRST_SEAT_DEALS)
    seat = Seat(server, place)
    at, move, scene = seat.at, seat.moves[0], seat.table["scene"]
    seat.move(move)
    seat.send("undo", **seat.await_turn().at)
    seat.until("table", lambda table: table["scene"] == scene)
    assert "moved on" in seat.refusal("move", move=move, **at)
    assert moves_saved(place) == []


def test_nobody_undoes_against_a_person(server):
    _, owner, _ = two_people(server)
    owner.move()
    assert not owner.table["may_undo"]
    assert "alone against bots" in owner.refusal("undo", **owner.at)


def test_a_foreign_host_is_refused_even_with_the_secret(server):
    names = ("other.invalid", f"other.invalid:{server.port}", "localhost.other.invalid", "[", "")
    for host in (*names, "other.invalid@localhost", "localhost/other.invalid"):
        for path in (f"/?key={server.secret}", "/static/common/base.css"):
            answer = server.guest.get(path, headers={"Host": host})
            assert (answer.status_code, "Host" in answer.text) == (403, True), host
    assert server.owner.get("/", headers={"Host": f"localhost:{server.port}"}).status_code == 200


def test_a_foreign_origin_is_refused_even_with_the_secret(server):
    place, asked = laid_table(), {"rules": {"variant": "standard", "mods": []}, "players": None}
    for origin in (
        "http://other.invalid",
        "null",
        "http://127.0.0.1:1",
        f"{server.origin}.x.invalid",
    ):
        answer = server.owner.post("/tables", json=asked, headers={"Origin": origin})
        assert (answer.status_code, "Origin" in answer.text) == (403, True)
        with pytest.raises(InvalidStatus, match="403"):
            server.socket(f"{place}/socket", origin=origin)
    assert len(list(games_folder().iterdir())) == 1
    assert server.owner.post("/tables", json=asked, headers={"Origin": server.origin}).is_success
    assert "table" in server.socket(f"{place}/socket", origin=server.origin).hear()


def test_malformed_and_oversized_messages_are_refused_and_play_goes_on(server):
    place = laid_table(overrides=FIRST_SEAT_DEALS)
    seat = Seat(server, place)
    good = {"do": "move", "move": seat.moves[0], **seat.at}
    malformed = [
        *("", "{", "[]", "7", "null", "{}", '{"do": "burn"}', '{"do": ["move"]}', b"\xff\xfe\x00"),
        "[" * 8000,
        json.dumps({"do": "move"}),
        *(json.dumps(good | {"seat": seat}) for seat in ("0", 0.0, -1, True, None)),
        json.dumps(good | {"more": 1}),
    ]
    for message in malformed:
        seat.socket.send(message)
        assert "malformed" in seat.until("refused"), message
    seat.socket.send(json.dumps(good) + " " * 16 * 1024)
    assert seat.until("refused") == "That message is over the limit of 16 KiB."
    for move in ("dance", "play \ud800", "stop", "play crane crane", "do"):
        assert "cannot be made" in seat.refusal("move", move=move, **seat.at)
    assert moves_saved(place) == []
    seat.move()
    assert moves_saved(place)[0] == good["move"]


def test_a_vast_message_ends_its_socket_alone(server):
    place = laid_table(overrides=FIRST_SEAT_DEALS)
    loud, other = Seat(server, place), Seat(server, place)
    with pytest.raises(ConnectionClosed):  # noqa: PT012 - the close may come during the send
        loud.socket.send(" " * (2 * 2**20 + 1))
        loud.until("refused")
    other.move()
    assert moves_saved(place)


def test_malformed_and_oversized_requests_are_refused(server):
    rules = {"variant": "standard", "mods": []}
    person, bot = {"kind": "human", "name": ""}, {"kind": "greedy", "name": ""}
    cases = [
        ({"content": b"{"}, 400, "not JSON"),
        ({"json": {"rules": rules}}, 400, "malformed"),
        ({"content": b" " * (32 * 2**10 + 1)}, 413, "limit of 32 KiB"),
        ({"json": {"rules": rules, "players": [person]}}, 400, "seat 2, not 1"),
        ({"json": {"rules": rules, "players": [person | {"name": "x" * 41}, bot]}}, 400, "is 40"),
        ({"json": {"rules": rules, "players": [person, bot | {"kind": "x"}]}}, 422, "no bot 'x'"),
    ]
    for sent, status, words in cases:
        answer = server.owner.post("/tables", **sent)
        assert (answer.status_code, words in answer.json()["refused"]) == (status, True), words
    for path in ("/tables/nothing", "/tables/%00", "/tables/..%2Flatest", "/static/../app.py"):
        assert server.owner.get(path).status_code == 404
    assert not list(games_folder().glob("*"))


def test_rates_and_numbers_have_limits_that_are_told(serve):
    limits = {"OPEN_TABLES": 1, "SOCKETS_OF_AN_INVITATION": 1}
    server = serve(limits=limits | {"MESSAGE_RATE": [0, 2], "REQUEST_RATE": [0, 6]})
    place, owner, key = two_people(server)
    assert "limit of 1 open tables" in server.socket(f"{laid_table()}/socket").until("closed")
    Seat(server, place, key)
    assert "limit of 1 open pages" in server.socket(f"{place}/socket", key).until("closed")
    owner.send("look")
    assert "too many requests" in owner.refusal("look")
    # The guest's two sockets were requests too. The owner's allowance is another.
    assert [status_of(server, "GET", place, key) for _ in range(5)] == [200] * 4 + [429]
    assert server.owner.get(place).status_code == 200


def test_every_answer_has_a_strict_policy(server):
    place = laid_table()
    answers = [server.owner.get(path) for path in ("/", place, f"{place}/rules", "/nothing")]
    for answer in (*answers, server.guest.get("/"), server.guest.get("/cards/crane.svg")):
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert not re.search(r"unsafe|\*|http", policy)
        assert answer.headers["x-content-type-options"] == "nosniff"


@posix_only
def test_keys_are_kept_where_only_their_owner_can_read_them(server):
    [secret] = Path(".data").rglob("secret.txt")
    assert secret.read_text() == server.secret
    assert stat.S_IMODE(secret.parent.stat().st_mode) == 0o700


def test_a_wrong_method_is_told_the_right_ones(server):
    answer = server.owner.put("/games")
    assert (answer.status_code, answer.headers["allow"]) == (405, "GET, HEAD, POST")
