"""Ending and removing matches, renaming, and changes made on a page that is out of date."""

import json
from urllib.parse import unquote

import pytest

from support.scorebook_pages import Book, stop

pytestmark = pytest.mark.slow


def standings_of(book):
    rows = book.view()["standings"]
    return [(row["player"], row["won"], row["points"]) for row in rows]


def test_a_round_from_before_the_players_were_reseated_is_refused(server):
    book = Book(server)
    book.post("players", book.seen | {"players": ["Ben", "Aiko"], "dealer": 0}).raise_for_status()
    for answer in (
        book.add(stop(0)),
        book.add(stop(0), part="draft"),
        book.post("players", book.seen | {"players": ["Aiko", "Chie"], "dealer": 0}),
    ):
        assert answer.status_code == 409
        assert "just changed the players" in answer.json()["refused"]
    book.add(stop(0), seated=["Ben", "Aiko"]).raise_for_status()
    assert standings_of(book) == [("Ben", 0, 5), ("Aiko", 0, 0)]


def test_a_match_is_ended_early_and_reopened(server):
    book = Book(server)
    assert "no rounds" in book.post("end", book.seen | {"ended": True}).json()["refused"]
    book.add(stop(1))
    book.post("end", book.seen | {"ended": True}).raise_for_status()
    server.kill()
    server.start()
    assert standings_of(book)[0] == ("Ben", 1, 5)
    assert book.add(stop(1)).status_code == 409
    book.post("end", book.seen | {"ended": False}).raise_for_status()
    book.add(stop(1)).raise_for_status()
    assert standings_of(book)[0] == ("Ben", 0, 10)


def test_only_an_empty_match_is_removed_and_pages_stay_on_theirs(server):
    book = Book(server)
    assert "one match at least" in book.post("remove", book.seen).json()["refused"]
    book.start(["Chie", "Dan"], "mushi").raise_for_status()
    book.start(["Dan", "Aiko"], like=1).raise_for_status()
    book.start(["Ben", "Dan"]).raise_for_status()
    book.add(stop(0), count=0)
    watching = book.watch(match=2)
    watching.until("book")
    assert "no rounds" in book.post("remove", book.seen).json()["refused"]
    second = {"match": 1, "seated": ["Chie", "Dan"]}
    assert [book.post("remove", second).status_code for _ in range(2)] == [200, 409]
    view = watching.until("book")
    assert (view["match"], view["form"]["title"]) == (1, "mushi")
    saved = json.loads(book.path.read_bytes())["matches"]
    assert [match.get("variant", {}).get("name") for match in saved] == [None, "mushi", "standard"]
    assert "Mushi" in server.owner.get(f"{book.place}/rules?match=1").text


def test_a_player_is_renamed_in_every_match(server):
    book = Book(server)
    book.add(stop(0))
    book.start(["Chie", "aiko"])
    book.add(stop(1), match=1, seated=["Chie", "aiko"]).raise_for_status()
    assert "two players" in book.post("rename", {"old": "Aiko", "new": "chie"}).json()["refused"]
    book.post("rename", {"old": "Aiko", "new": "Akiko"}).raise_for_status()
    assert book.post("rename", {"old": "Aiko", "new": "Ai"}).status_code == 409
    book.post("rename", {"old": "Chie", "new": "Ben"}).raise_for_status()
    assert standings_of(book) == [("Akiko", 0, 10), ("Ben", 0, 0)]


def test_downloads_go_by_the_scorebooks_name(server):
    book = Book(server)
    book.post("name", {"name": " 金曜会 "}).raise_for_status()
    for part, name in [("file", "金曜会.json"), ("rounds.csv", "金曜会 rounds.csv")]:
        header = server.owner.get(f"{book.place}/{part}").headers["content-disposition"]
        assert unquote(header).endswith(f"''{name}")


def test_only_the_host_touches_the_rules(server):
    book = Book(server)
    key = book.invite()
    assert book.start(variant="mushi", key=key).status_code == 403
    assert book.post("rescore", book.seen, key).status_code == 403
    assert book.start(key=key).status_code == 201
