"""Who may reach a scorebook, and that nothing entered in it is lost."""

import copy
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus

from support.scorebook_pages import Book, stop
from support.serving import key_in

pytestmark = pytest.mark.slow

PAGES = ["", "/rules", "/rounds.csv", "/standings.csv"]


def statuses(server, book, key):
    got = [server.guest.get(book.place + page, params={"key": key}) for page in PAGES]
    return {answer.status_code for answer in [*got, book.add(stop(0), key=key)]}


def test_an_invitation_gives_one_scorebook_until_it_is_withdrawn(server):
    book, other, table = Book(server), Book(server), server.new_table()
    key, guest = book.invite(), server.guest
    assert statuses(server, book, key) == {200}
    for address in ("/", "/scorebooks", "/rules", table, f"{book.place}/file"):
        assert guest.get(address, params={"key": key}).status_code == 403
    assert book.post("invitation", {"is_open": False}, key).status_code == 403
    watching = book.watch(key)
    assert "invitation" not in watching.until("book")

    at_table = server.socket(f"{table}/socket")
    at_table.send("invite", seat=None)
    [spectators] = at_table.until("table", lambda table: table["invitations"])["invitations"]
    book.post("invitation", {"is_open": False})
    assert "withdrawn" in watching.until("closed")
    for wrong in (other.invite(), key_in(spectators), key):
        assert statuses(server, book, wrong) == {403}
        with pytest.raises(InvalidStatus):
            book.watch(wrong)
    assert (len(book.deals), other.deals) == (1, [])


def test_rounds_that_cross_make_one_and_outlive_the_server(server):
    book = Book(server)
    watching = book.watch()
    with ThreadPoolExecutor(4) as threads:
        rounds = [stop(1) | {"cards_left": left} for left in range(4)]
        answers = list(threads.map(lambda deal: book.add(deal, count=0), rounds))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert watching.until("book", lambda book: book["lines"])["standings"][0]["points"] == 5
    again = {"count": 1, "like": 0, "rules": None, "players": ["Chie", "Aiko"], "dealer": 0}
    assert [book.post("matches", again).json() for _ in range(2)] == [{"match": 1}] * 2
    server.kill()
    server.start()
    matches = book.view()["matches"]
    assert [[side["total"] for side in match["sides"]] for match in matches] == [[0, 5], [0, 0]]


def test_a_change_that_is_sent_again_is_recognised_as_saved(server):
    book = Book(server)
    sent = [
        {"place": 0, "count": 0, "old": None, "new": stop(0)},
        {"place": 0, "count": 1, "old": None, "new": {"ending": "exhausted"}},
        {"place": 1, "count": 2, "old": stop(0), "new": stop(1)},
        {"place": 0, "count": 2, "old": {"ending": "exhausted"}, "new": None},
    ]
    for change in sent:
        assert book.post("rounds", book.seen | change).json() == {}
        server.kill()
        server.start()
        assert book.post("rounds", book.seen | change).json() == {"was_saved": True}
    assert [deal["points"] for deal in book.deals] == [[0, 5]]


def test_two_servers_on_one_folder_lose_no_round(server, serve):
    book = Book(server)
    book.start().raise_for_status()
    twin = copy.copy(book)
    twin.server = serve()
    with ThreadPoolExecutor(2) as threads:
        for count in range(10):
            sent = [
                threads.submit(one.add, stop(match), count, match=match)
                for match, one in enumerate([book, twin])
            ]
            assert [answer.result().status_code for answer in sent] == [200, 200]
    for one in (book, twin):
        assert [row["points"] for row in one.view()["standings"]] == [50, 50]


def test_a_round_that_cannot_be_saved_is_refused_and_not_shown(server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux, to limit the size of the server's files")
    book = Book(server)
    watching, before = book.watch(), book.path.read_bytes()
    watching.until("book")
    _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (len(before), most))
    answer = book.add(stop(0))
    assert answer.status_code == 507
    assert "Nothing was changed: cannot save the scorebook" in answer.json()["refused"]
    assert (book.path.read_bytes(), [*book.path.parent.glob("*.tmp")]) == (before, [])
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
    book.add(stop(1)).raise_for_status()
    assert [line["entry"]["winner"] for line in watching.until("book")["lines"]] == [1]


def test_a_file_that_is_edited_is_read_again_and_a_damaged_one_is_left(server):
    book = Book(server)
    key = book.invite()
    book.add(stop(0))
    book.path.write_text(book.path.read_text().replace("Aiko", "Akiko"))
    book.seen["seated"] = ["Akiko", "Ben"]
    book.add(stop(1)).raise_for_status()
    assert json.loads(book.path.read_bytes())["matches"][0]["players"] == ["Akiko", "Ben"]

    book.path.write_text(damaged := book.path.read_text().replace('["crane"', '["crain"'))
    refusal = book.add(stop(0)).json()["refused"]
    assert refusal.startswith(f"{book.path.name}: match 1, deal 1: sides: 'crain' is not a card")
    assert server.socket(f"{book.place}/socket").until("closed") == refusal
    assert "The host can see why" in server.socket(f"{book.place}/socket", key).until("closed")
    assert book.path.read_text() == damaged


def test_bad_requests_and_limits_are_refused_in_words(serve):
    server = serve(limits={"SCOREBOOK_DEALS": 1, "SCOREBOOK_MATCHES": 1})
    book = Book(server, players=["=SUM(A1)", "弁"], name='<i>"\r\nX: y')
    seats = {"players": ["A", "B"], "dealer": 0}
    for answer, words in [
        (book.add({"ending": "won"}), "ending must be one of"),
        (book.add(stop(0, ["crane"])), "has no yaku"),
        (book.add(stop(0) | {"winner": 3}), "the seats go from 0 to 1"),
        (book.add(None), "no round"),
        (book.post("players", seats | book.seen | {"match": 4}), "no such match"),
        (book.post("players", seats | book.seen | {"players": ["A", "a"]}), "two players"),
        (book.start(["A", "x" * 41]), "too long"),
        (book.start(["A", "B"]), "limit of 1 matches"),
        (server.owner.get("/scorebooks/..%2Fgames%2Fx/file"), "no such"),
    ]:
        assert words in answer.json()["refused"]
    book.add(stop(0)).raise_for_status()
    assert "limit of 1 deals" in book.add(stop(0)).json()["refused"]
    sheet = server.owner.get(f"{book.place}/standings.csv")
    assert sheet.content.decode("utf-8-sig").splitlines()[1:] == [
        "'=SUM(A1),0,0,0,1,5",
        "弁,0,0,0,0,0",
    ]
    assert "<i>" not in sheet.headers["content-disposition"] + server.owner.get("/scorebooks").text


def test_a_plugin_that_loops_holds_up_no_other_scorebook(serve, write):
    write(
        "plugins/stuck.py",
        """
        from koikoi import hookimpl

        @hookimpl
        def koikoi_payments():
            while True:
                pass
        """,
    )
    write("stuck.yaml", "extends: standard\nplugins: {stuck: on}\n")
    server = serve("--plugin-path", "plugins", limits={"MOVE_SECONDS": 3})
    stuck, sound = Book(server, "./stuck.yaml"), Book(server)
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(stuck.add, stop(0))
        sound.add(stop(0)).raise_for_status()
        assert "stuck in a loop" in waiting.result().json()["refused"]
    assert (stuck.deals, len(sound.deals)) == ([], 1)
