"""A match between two separate browsers, with everything that each receives checked for cards."""

import json
import re
import time

import pytest
from playwright.sync_api import Error, expect

import koikoi
from support import ROOT, browsing
from support.clicking import answer, moment, open_table
from support.serving import PATIENCE, laid_table, moves_saved, save_of

ANY_CARD = re.compile(rf"(?<![\w-])({'|'.join(card.id for card in koikoi.DECK)})(?![\w-])")
SEED = 271828182845
ICON = 'href="/cards/moon.svg"'  # on every page, whatever the deal


class Tap:
    """All that a page is sent, from a reload on."""

    def __init__(self, page):
        self.messages, self.responses, self._unread = [], [], []
        self._page = page
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.setCacheDisabled", {"cacheDisabled": True})
        page.on("websocket", lambda socket: socket.on("framereceived", self._note))
        page.on("response", lambda response: self._unread.append(response))
        page.reload()

    def _note(self, text):
        self.messages.append(text)

    def read(self):
        """Bodies are gone once the page is left."""
        while self._unread:
            response = self._unread.pop()
            try:
                body = b"" if response.request.method == "HEAD" else response.body()
            except Error:
                # A picture or a script may arrive just as the page is left. Those are the same
                # for everyone, so asking again gives what was sent.
                assert re.search("/(cards|static)/", response.url), response.url
                body = self._page.request.get(response.url).body()
            self.responses.append((response.url, response.all_headers(), body))


def may_be_seen(record, seat):
    """By deal and number of moves: the seat's own hand, and what has been laid face up."""
    seen = {}
    for number, deal in enumerate(record.deals):
        for count in range(len(deal.moves) + 1):
            played = [move.cards[0] for move in deal.moves[:count] if move.kind == "play"]
            # A card is turned for each one played, but not while that one has a choice to make.
            is_choosing = (
                count and deal.moves[count - 1].kind == "play" and has_choice(record, number, count)
            )
            turned = deal.stock[: len(played) - is_choosing]
            seen[number, count] = {*deal.hands[seat], *deal.field, *played, *turned}
    return seen


def has_choice(record, number, count):
    """Whether the card played as this move of a deal found two of its month on the field."""
    earlier = sum(len(deal.moves) for deal in record.deals[:number])
    view, move = list(koikoi.replay(record))[earlier + count - 1]
    return sum(card.month == move.cards[0].month for card in view.field) == 2


def check_all_that_was_sent(tap, record, seat):
    seen, checked = may_be_seen(record, seat), set()
    for text in tap.messages:
        table = json.loads(text)["table"]
        deal, moves = table["deal"], int(table["version"].partition("-")[0])
        moves -= sum(len(earlier.moves) for earlier in record.deals[:deal])
        point = deal, min(moves, len(record.deals[deal].moves))
        assert set(ANY_CARD.findall(text)) <= seen[point], (point, text)
        assert str(SEED) not in text
        checked.add(point)
    assert len(checked) > len(seen) / 2
    for url, headers, body in tap.responses:
        path = "/" + url.split("/", 3)[3]
        assert str(SEED) not in f"{headers}{body}"
        if path.startswith("/static/"):
            assert body == (ROOT / "core/koikoi/web" / path[1:]).read_bytes()
        elif not path.startswith("/cards/"):  # the whole deck, fetched before any deal is known
            assert ANY_CARD.findall(body.decode().replace(ICON, "")) == []
    assert sum("/cards/" in url for url, _, _ in tap.responses) >= 48


@pytest.mark.slow
def test_two_browsers_play_a_match_through_a_reload_and_a_killed_server(server, visit, playwright):
    place = laid_table(["human", "human"], seed=SEED, names=["Aki", "Ben"], overrides={"rounds": 2})
    host = open_table(visit, server, place)
    host.get_by_role("button", name="Invite").click()
    host.get_by_label("Who plays Ben").select_option("friend")
    host.get_by_role("button", name="Give the seat").click()
    link = host.get_by_label("Link for Ben", exact=True).input_value()
    expect(host.get_by_role("dialog")).to_contain_text("Not here yet")
    with browsing.launch(playwright) as second_browser:
        guest = visit(link, browsing.PHONE, within=second_browser)
        expect(host.get_by_role("heading", name="Ben Here")).to_be_visible()
        pages = [host, guest]
        taps = list(map(Tap, pages))
        over, turns, deadline = set(), 0, time.monotonic() + PATIENCE
        while len(over) < 2:
            assert time.monotonic() < deadline, "neither page asks for anything"
            for page, tap in zip(pages, taps, strict=True):
                tap.read()
                if (kind := moment(page, wait=False)) == "over":
                    over.add(page)
                elif kind:
                    turns += 1
                    if turns in (3, 4):
                        reload(page)
                    if turns == 7:
                        kill_and_start(server, place, pages)
                    answer(page, kind)
                    deadline = time.monotonic() + PATIENCE
        assert turns > 7
        record = koikoi.load_record(save_of(place))
        for seat, (page, tap) in enumerate(zip(pages, taps, strict=True)):
            own = page.get_by_role("region", name=record.players[seat]).locator(".total")
            expect(own).to_have_text(f"Total {record.totals[seat]}")
            check_all_that_was_sent(tap, record, seat)

        guest.get_by_role("button", name="Rematch").tap()
        host.get_by_role("button", name="Join the rematch").click()
        for page in pages:
            page.wait_for_url(lambda url: place not in url)
        assert guest.url.startswith(f"{host.url}?key=")
        assert len(list(save_of(place).parent.iterdir())) == 2


def cards_on(page):
    return sorted(page.eval_on_selector_all("[data-card]", "all => all.map(e => e.dataset.card)"))


def reload(page):
    before = moment(page), cards_on(page)
    page.reload()
    assert (moment(page), cards_on(page)) == before


def kill_and_start(server, place, pages):
    moves = moves_saved(place)
    server.kill()
    for page in pages:
        expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    server.start()
    for page in pages:
        expect(page.get_by_role("alert")).to_be_empty()
        expect(page.locator(".badge", has_text="Away")).to_have_count(0)
    assert moves_saved(place) == moves
