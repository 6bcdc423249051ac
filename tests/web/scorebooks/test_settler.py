"""The order and the cost of settling a scorebook's matches, with a stand-in for the workers."""

import asyncio
from types import SimpleNamespace

from koikoi.scorebook.book import KeptMatch, Scorebook, unsettled
from koikoi.web import limits
from koikoi.web.refusals import RefusedError
from koikoi.web.scorebooks import jobs
from koikoi.web.scorebooks.settler import Settler


def book_of(variants):
    matches = [unsettled({"variant": name}, {"number": n}) for n, name in enumerate(variants)]
    return Scorebook("", {}, tuple(matches))


def settled(book, meanwhile=lambda settler: None):
    """The numbers of the matches that a worker was given, in order, and the resulting book."""
    order = []

    async def run(job, stored):
        order.append(stored.document["number"])
        meanwhile(settler)
        if stored.rules["variant"] == "loops":
            raise RefusedError("That took too long.", 504)
        return KeptMatch(stored.rules, f"tally {order[-1]}")

    async def settle():
        await settler.settle_all()

    settler = Settler(SimpleNamespace(rules=SimpleNamespace(run=run)), "club.json", lambda: None)
    settler.load(book, True)
    asyncio.run(settle())
    return order, settler.book


def test_rules_that_time_out_wait_for_the_others_and_are_tried_three_times(monkeypatch):
    monkeypatch.setattr(limits, "RULES_SECONDS", 0)
    order, book = settled(book_of(["fine", "loops", "loops", "fine", "loops", "loops"]))
    assert order == [5, 3, 0, 4, 2]
    assert book.tallies[1].problem.startswith("Other matches under these rules")
    assert (book.tallies[0], book.tallies[3]) == ("tally 0", "tally 3")


def test_a_file_that_changes_meanwhile_is_settled_as_it_now_is():
    versions = [book_of(["old", "new"])]

    def change_once(settler):
        if versions:
            settler.load(versions.pop(), False)

    order, book = settled(book_of(["old", "old", "old"]), change_once)
    assert order == [2, 0, 1]
    assert [(match.rules["variant"], match.tally) for match in book.matches] == [
        ("old", "tally 0"),
        ("new", "tally 1"),
    ]


def test_a_long_scorebook_is_not_searched_again_for_each_match(monkeypatch):
    asked = []
    monkeypatch.setattr(limits, "RULES_SECONDS", 0)
    monkeypatch.setattr(jobs, "key_of", lambda rules: asked.append(rules) or rules["variant"])
    order, _ = settled(book_of(["fine"] * 199 + ["loops"]))
    assert len(order) == 200
    assert len(asked) <= 2 * 200
