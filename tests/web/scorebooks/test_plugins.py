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
    def book_with(source, **limits):
        write("plugins/house.py", source)
        write("ours.yaml", "extends: standard\nplugins: {house: on}\n")
        return Book(serve("--plugin-path", "plugins", limits=limits), "./ours.yaml")

    return book_with


def restarted(book, **shown):
    book.server.kill()
    book.server.start()
    return book.view(**shown)


def saved(book):
    return json.loads(book.path.read_bytes())["matches"]


def points_of(book):
    return [[deal["points"] for deal in match["deals"]] for match in saved(book)]


def test_saved_points_stay_when_a_plugin_changes_and_when_it_is_put_back(book_with, write):
    book = book_with(TIP.format(1))
    book.add(FOUR_BRIGHTS).raise_for_status()
    write("plugins/house.py", TIP.format(20))
    draft = book.add(FOUR_BRIGHTS, part="draft").json()
    assert draft["outcome"]["result"]["totals"] == [18 + 56, 0]
    book.add(FOUR_BRIGHTS).raise_for_status()
    book.post("rename", {"old": "Ben", "new": "Benji"}).raise_for_status()
    book.seen["seated"] = ["Aiko", "Benji"]
    book.post("players", book.seen | {"players": ["Aiko", "Benji"], "dealer": 1}).raise_for_status()
    assert points_of(book) == [[[18, 0], [56, 0]]]

    write("plugins/house.py", TIP.format(1))
    for view in (book.view(), restarted(book)):
        differences = [
            line["difference"] and line["difference"]["points"] for line in view["lines"]
        ]
        assert (differences, view["standings"][0]["points"]) == ([None, [18, 0]], 74)
    assert ",Aiko,1,1,56,74," in book.server.owner.get(f"{book.place}/rounds.csv").text
    book.post("rescore", book.seen).raise_for_status()
    assert points_of(book) == [[[18, 0], [18, 0]]]


LOOPS_ON_THE_PHOENIX = """
    from koikoi import Modifier, hookimpl

    def never_answers(position):
        while "phoenix" in position.captured:
            pass
        return False

    @hookimpl
    def koikoi_modifiers():
        return [Modifier("tip", add=1, when=never_answers)]
"""


def test_a_plugin_that_loops_locks_only_its_own_match(book_with, write):
    book = book_with(TIP.format(1), MOVE_SECONDS=5, RULES_SECONDS=5)
    book.add(stop(1)).raise_for_status()
    book.start().raise_for_status()
    book.add(FOUR_BRIGHTS, match=1).raise_for_status()
    write("plugins/house.py", LOOPS_ON_THE_PHOENIX)
    view = restarted(book)
    assert [match["is_locked"] for match in view["matches"]] == [False, True]
    assert "stuck in a loop" in view["lock"]["problem"]
    assert book.add(stop(0), match=1).status_code == 423
    book.add(stop(1), count=1).raise_for_status()
    assert points_of(book) == [[[0, 5], [0, 5]], [[18, 0]]]
    write("plugins/house.py", TIP.format(1))
    assert book.view()["lock"] is None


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
    assert book.view(key)["lock"] == {"deals": [{"points": [18, 0], "totals": [18, 0]}]}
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
    assert all("the plugin house failed" in words.lower() for words in told)
    listed.write_text("1")
    book.add(deal).raise_for_status()
    listed.unlink()
    restarted(book)
    book.post("players", book.seen | {"players": ["Aiko", "Ben"], "dealer": 1}).raise_for_status()
    assert "list.txt" in book.view()["lines"][0]["fault"]
    told.append(json.dumps(book.view(key)))
    Path("plugins/house.py").write_text("open(__file__ + '.list.txt')")
    told.append(json.dumps(restarted(book, key=key)))
    told.append(book.server.guest.get(f"{book.place}/rules", params={"key": key}).text)
    assert [words for words in told if "house.py" in words or "list.txt" in words] == []


LOGS_EACH_DEAL = """
    from koikoi import hookimpl

    @hookimpl
    def koikoi_payments():
        with open("settled.txt", "a") as log:
            log.write(".")
"""


def test_a_scorebook_is_not_settled_again_for_each_request(book_with):
    book = book_with(LOGS_EACH_DEAL)
    book.add(stop(0)).raise_for_status()
    before = Path("settled.txt").read_text()
    for _ in range(3):
        book.server.owner.get(f"{book.place}/rounds.csv").raise_for_status()
    assert Path("settled.txt").read_text() == before


def test_a_round_is_entered_in_a_full_book_without_settling_the_other_matches(book_with):
    book = book_with(LOGS_EACH_DEAL)
    document = json.loads(book.path.read_bytes())
    [empty] = document["matches"]
    whole = empty | {"deals": [stop(0) | {"points": [5, 0]}] * 12}
    book.path.write_text(json.dumps(document | {"matches": [*[whole] * 333, empty]}))
    book.add(stop(1), match=333).raise_for_status()
    assert len(Path("settled.txt").read_text()) < 12
    rows = book.view()["standings"]
    assert [(row["won"], row["points"]) for row in rows] == [(333, 333 * 60), (0, 5)]


def test_a_match_that_is_too_long_for_one_job_opens(book_with):
    slow = LOGS_EACH_DEAL + "        __import__('time').sleep(0.02)\n"
    book = book_with(slow, MOVE_SECONDS=8, RULES_SECONDS=8)
    document = json.loads(book.path.read_bytes())
    document["variant"]["rounds"] = 500
    document["matches"][0]["deals"] = [stop(0) | {"points": [5, 0]}] * 450
    book.path.write_text(json.dumps(document))
    assert book.view()["matches"][0]["upcoming"]["title"].startswith("Round 451 of 500")
