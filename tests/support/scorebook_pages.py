"""A scorebook on a real server, and a person at its page."""

import json
import re

from koikoi.scorebook.book import scorebooks_folder
from support.browsing import PHONE
from support.scorekeeper import NAMES
from support.serving import key_in

BRIGHTS = ["crane", "curtain", "moon"]  # 5
POETRY = ["pine-ribbon", "plum-ribbon", "cherry-ribbon"]


def stop(winner, cards=BRIGHTS, sides=2):
    piles = [{"captured": cards} if side == winner % sides else {} for side in range(sides)]
    return {"ending": "stop", "winner": winner, "sides": piles}


class Book:
    """Started as its page would start it."""

    def __init__(
        self, server, variant="standard", mods=(), players=NAMES[:2], name="Friday club", **more
    ):
        rules = {"variant": variant, "mods": list(mods)}
        asked = {"name": name, "rules": rules, "players": list(players), "dealer": 0}
        answer = server.owner.post("/scorebooks", json=asked | more)
        assert answer.status_code == 201, answer.text
        self.server, self.place = server, answer.json()["go"]
        self.seen = {"match": 0, "seated": list(players)}
        self.path = scorebooks_folder() / f"{self.place.rpartition('/')[2]}.json"

    @property
    def deals(self):
        """Those of the last match, as they are saved."""
        return json.loads(self.path.read_bytes())["matches"][-1]["deals"]

    def address(self, key=None):
        return f"{self.server.origin}{self.place}?key={key or self.server.secret}"

    def post(self, part, document, key=None):
        client, query = (self.server.guest, {"key": key}) if key else (self.server.owner, {})
        return client.post(f"{self.place}/{part}", json=document, params=query)

    def add(self, deal, count=None, key=None, part="rounds", **seen):
        count = len(self.deals) if count is None else count
        change = {"place": count, "count": count, "old": None, "new": deal}
        return self.post(part, self.seen | change | seen, key)

    def start(self, players=NAMES[:2], variant=None, key=None, like=0):
        """Another match, which a `variant` gives other rules."""
        count = len(json.loads(self.path.read_bytes())["matches"])
        rules = variant and {"variant": variant, "mods": []}
        asked = {"count": count, "like": like, "rules": rules, "players": players, "dealer": 0}
        return self.post("matches", asked, key)

    def watch(self, key=None, match=None):
        talk = self.server.socket(f"{self.place}/socket", key)
        talk.send("show", match=match)
        return talk

    def view(self, key=None, match=None):
        """What a page is shown, once every match has been added up."""

        def is_whole(view):
            return not any(match["is_pending"] for match in view["matches"])

        return self.watch(key, match).until("book", is_whole)

    def invite(self):
        self.post("invitation", {"is_open": True}).raise_for_status()
        return key_in(self.watch().until("book")["invitation"])


class Person:
    """Taps by the names that a screen reader would give, and counts the taps."""

    def __init__(self, page):
        self.page, self.taps = page, 0
        self.dialog = page.get_by_role("dialog")

    def tap(self, *names, role="button"):
        for name in names:
            self.page.get_by_role(role, name=name, exact=isinstance(name, str)).click()
            self.taps += 1

    def tap_cards(self, cards):
        for card in cards:
            self.dialog.locator(f'[data-card="{card}"]').click()
            self.taps += 1

    def save(self, words="Save the round"):
        self.tap(words)
        self.dialog.wait_for(state="detached")

    def finish(self, words="Save the round"):
        """Go past the questions that are left, and save."""
        while self.settled().locator('[data-key="save"]').inner_text() == "More to answer ↓":
            self.tap("More to answer ↓")
        self.save(words)

    def settled(self):
        """The dialog, once the server has answered the latest tap."""
        return self.dialog.and_(self.page.locator('[aria-busy="false"]'))

    def tap_in(self, group, cards):
        for card in cards:
            self.dialog.get_by_role("group", name=group).locator(f'[data-card="{card}"]').click()
            self.taps += 1

    def type(self, name, number):
        self.dialog.get_by_role("spinbutton", name=name).fill(str(number))

    def holds(self, who, answer):
        """Say roughly how many of some cards a loser has."""
        group = self.settled().get_by_role("radiogroup", name=re.compile(who))
        group.get_by_role("radio", name=answer, exact=True).click()
        self.taps += 1

    def enter(self, winner, cards=BRIGHTS):
        self.page.get_by_role("button", name=winner, exact=True).wait_for()
        self.tap(winner)
        self.tap_cards(cards)
        self.save()

    def expect_totals(self, *totals):
        from playwright.sync_api import expect

        expect(self.page.locator(".total")).to_have_text([str(n).replace("-", "−") for n in totals])


def at(book, visit, size=PHONE, key=None, **options):
    """Someone who has just opened a scorebook's page."""
    person = Person(visit(book.address(key), size, **options))
    person.page.locator(".total").first.wait_for()
    return person
