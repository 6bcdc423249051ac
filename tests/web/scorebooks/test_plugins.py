"""A scorebook whose plugin changes, goes or fails."""

import json
from pathlib import Path

import pytest

from support.scorebook_pages import BRIGHTS, Book, stop

pytestmark = pytest.mark.slow

TIP = """
    from koikoi import Modifier, hookimpl

    @hookimpl
    def koikoi_modifiers():
        return [Modifier("tip", add={}, when='captured("phoenix") > 0')]
"""
FOUR_BRIGHTS = stop(0, [*BRIGHTS, "phoenix"])  # 8, with any tip, doubled


@pytest.fixture
def book_with(serve, write):
    def book_with(source):
        write("plugins/house.py", source)
        write("ours.yaml", "extends: standard\nplugins: {house: on}\n")
        return Book(serve("--plugin-path", "plugins"), "./ours.yaml")

    return book_with


def restarted(book, **shown):
    book.server.kill()
    book.server.start()
    return book.watch(**shown).until("book")


def saved(book):
    return json.loads(book.path.read_bytes())["matches"]


def test_a_changed_plugin_locks_only_the_matches_whose_points_it_changes(book_with, write):
    book = book_with(TIP.format(1))
    book.add(FOUR_BRIGHTS).raise_for_status()
    book.start()
    book.add(stop(1), match=1).raise_for_status()
    first = saved(book)[0]
    write("plugins/house.py", TIP.format(20))
    view = restarted(book, match=0)
    assert [match["is_locked"] for match in view["matches"]] == [True, False]
    assert [row["points"] for row in view["standings"]] == [18, 5]
    assert "the rules give [56, 0]" in view["lock"]["problem"]
    assert book.add(stop(0)).status_code == 423
    book.add(FOUR_BRIGHTS, match=1).raise_for_status()
    assert saved(book)[0] == first
    book.post("rescore", book.seen).raise_for_status()
    view = restarted(book, match=0)
    assert ([row["points"] for row in view["standings"]], view["warnings"]) == ([112, 5], [])


def test_a_plugin_that_is_edited_is_used_without_a_restart(book_with, write):
    book = book_with(TIP.format(1))
    book.add(FOUR_BRIGHTS).raise_for_status()
    write("plugins/house.py", TIP.format(20))
    book.start()
    book.add(FOUR_BRIGHTS, match=1).raise_for_status()
    assert [match["deals"][0]["points"] for match in saved(book)] == [[18, 0], [56, 0]]


def test_a_plugin_that_has_gone_leaves_the_rest_open_and_may_come_back(book_with, write):
    book = book_with(TIP.format(1))
    key = book.invite()
    book.add(FOUR_BRIGHTS).raise_for_status()
    Path("plugins/house.py").rename("house.txt")
    write("plugins/other.py", TIP.format(0))
    assert "house" in restarted(book)["lock"]["problem"]
    assert book.watch(key).until("book")["lock"] == {
        "deals": [{"points": [18, 0], "totals": [18, 0]}]
    }
    assert "The host can choose others" in book.start(key=key).json()["refused"]
    book.start(variant="standard").raise_for_status()
    book.add(stop(1), match=1, key=key).raise_for_status()
    book.post("rename", {"old": "Aiko", "new": "Akiko"}).raise_for_status()
    assert ",Akiko,,,18,18," in book.server.owner.get(f"{book.place}/rounds.csv").text
    Path("house.txt").rename("plugins/house.py")
    view = restarted(book, match=0)
    assert (view["lock"], view["lines"][0]["summary"]) == (None, "Four Brights")


@pytest.mark.parametrize("deal", [stop(0), {**stop(0), "sides": [{"chaff": 10}, {}]}])
def test_a_guest_is_told_no_path_when_a_plugin_fails(book_with, deal):
    book = book_with("""
        from pathlib import Path
        from koikoi import Yaku, hookimpl

        def is_listed(position):
            return str(position.round) in Path(__file__).with_name("list.txt").read_text()

        @hookimpl
        def koikoi_yaku():
            return [Yaku("listed", needs=[{"count": 1, "of": "any"}], when=is_listed, points=1)]
    """)
    key, listed = book.invite(), Path("plugins/list.txt")
    assert "list.txt" in book.add(deal, part="draft").json()["fault"]
    told = [book.add(deal, key=key, part=part).text for part in ("draft", "rounds")]
    assert all("the plugin house failed" in words for words in told)
    listed.write_text("1")
    book.add(deal).raise_for_status()
    listed.unlink()
    book.post("players", book.seen | {"players": ["Aiko", "Ben"], "dealer": 1}).raise_for_status()
    assert "list.txt" in book.watch().until("book")["lines"][0]["fault"]
    told.append(json.dumps(book.watch(key).until("book")))
    Path("plugins/house.py").write_text("open(__file__ + '.list.txt')")
    told.append(json.dumps(restarted(book, key=key)))
    told.append(book.server.guest.get(f"{book.place}/rules", params={"key": key}).text)
    assert [words for words in told if "house.py" in words or "list.txt" in words] == []


def test_a_scorebook_is_not_settled_again_for_each_request(book_with):
    book = book_with("""
        from koikoi import hookimpl

        @hookimpl
        def koikoi_payments():
            with open("settled.txt", "a") as log:
                log.write(".")
    """)
    book.add(stop(0)).raise_for_status()
    before = Path("settled.txt").read_text()
    for _ in range(3):
        book.server.owner.get(f"{book.place}/rounds.csv").raise_for_status()
    assert Path("settled.txt").read_text() == before
