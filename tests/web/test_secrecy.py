"""What a page is sent never depends on a card that its seat cannot see."""

import json
import os
import random
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

import koikoi
from koikoi.rules.card_names import card_name
from koikoi.rules.cards import find_card
from koikoi.testing import deal as laid_deal
from koikoi.testing import variant_with
from koikoi.util.messages import as_text, capitalised, code, msg, render, translated
from koikoi.web.readers import json_for
from koikoi.web.tables import faults, history_jobs, play_jobs
from koikoi.web.tables.views import Viewer
from support import MEDDLER, with_meddler
from support.house import write_house
from support.secrecy import shown_cards
from support.serving import Seat, laid_table, save_of, saved_table


def all_sent_to(record, seat):
    """The bytes of every job's answer to a seat's page, or with None a spectator's."""
    path = save_of(saved_table(record))
    os.utime(path, ns=(0, 0))
    viewer = Viewer(frozenset([seat]) - {None}, deal=len(record.deals) - 1)
    showing = play_jobs.look(path, [viewer])
    hint = play_jobs.hint(path, showing.version, seat) if showing.mover == seat else None
    live = [showing.version, showing.views[viewer], hint]
    replay = partial(history_jobs.replay, path, viewer.seats, (seat or 0) + 1, viewer.deal)
    return [(json_for(live, lang), replay(lang)) for lang in ("en", "ko")]


@pytest.mark.parametrize("mods", [[], ["teams"], ["three-players", "bombs"], ["draw-first"], None])
@pytest.mark.sweep
def test_worlds_that_differ_only_in_hidden_cards_are_sent_the_same_bytes(mods, monkeypatch):
    monkeypatch.setenv("KOIKOI_PLUGIN_PATH", str(MEDDLER))
    variant = with_meddler() if mods is None else koikoi.load_variant(mods=mods)
    rng, compared = random.Random(0), 0
    for seed in range(6):
        match = koikoi.Match(variant, seed)
        for _ in range(2 * seed + 1):
            match.apply(rng.choice(match.legal_moves))
        record = replace(match.record(), seats=("human",) * variant.players)
        seat = rng.choice([*range(variant.players), None])
        unseen = set().union(
            *(match.view(n).unseen for n in range(variant.players) if seat in (n, None))
        )
        hidden = sorted(unseen.difference(*shown_cards(match)), key=str)
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        *earlier, deal = record.deals
        hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in deal.hands)
        deal = replace(deal, hands=hands, stock=tuple(swap.get(card, card) for card in deal.stock))
        other = replace(record, deals=(*earlier, deal))
        try:
            is_same_game = koikoi.Match.resume(other).results == match.results
        except koikoi.RecordError:  # the shuffle made a lucky hand, or took away a plugin's move
            continue
        if is_same_game:
            assert all_sent_to(other, seat) == all_sent_to(record, seat)
            compared += 1
    assert compared >= 3


def test_a_signal_changes_no_byte_that_is_sent_to_a_third_seat_or_a_spectator(monkeypatch):
    plugin = write_house("def koikoi_after_deal(table): return Show(table.hand & ['crane'], to=2)")
    monkeypatch.setenv("KOIKOI_PLUGIN_PATH", str(Path(plugin).resolve()))
    variant = variant_with(plugin, mods=["teams"])
    dealt = replace(
        laid_deal(variant, hands=["crane", "", "", "boar"]).record(), seats=("human",) * 4
    )
    [deal] = dealt.deals
    swap = {"crane": find_card("boar"), "boar": find_card("crane")}
    hands = tuple(tuple(swap.get(card.id, card) for card in hand) for hand in deal.hands)
    other = replace(dealt, deals=(replace(deal, hands=hands),))
    for seat in (1, None):
        assert all_sent_to(other, seat) == all_sent_to(dealt, seat)
    assert all("only to" in sent for sent in all_sent_to(dealt, 2)[0])


def test_the_record_is_given_only_once_the_match_is_over(server):
    place = laid_table(overrides={"rounds": 1})
    seat = Seat(server, place)
    key = seat.invite(None)
    for answer in (
        server.owner.get(f"{place}/record"),
        server.guest.get(f"{place}/record?key={key}"),
    ):
        assert (answer.status_code, "deals" in answer.text) == (403, False)
    seat.play_out()
    answer = server.guest.get(f"{place}/record?key={key}")
    assert answer.content == save_of(place).read_bytes()
    assert answer.headers["content-disposition"].startswith("attachment")


@pytest.mark.slow
def test_a_replay_shows_another_seats_hand_only_once_the_match_is_over(server):
    place = laid_table(overrides={"rounds": 1})

    def seat_shown():
        return server.owner.get(f"{place}/frames?seat=1").json()["frames"][0]["scene"]["seat"]

    assert seat_shown() == 0
    Seat(server, place).play_out()
    assert seat_shown() == 1


@pytest.mark.slow
def test_a_damaged_save_is_refused_by_place_with_no_card_named_and_left_as_it_is(server):
    place = laid_table(["human", "human"], overrides={"first_dealer": "second-seat"})
    key = Seat(server, place).invite(1)
    document = json.loads(save_of(place).read_bytes())
    document["deals"][0]["moves"] = ["stop"]
    save_of(place).write_text(damaged := json.dumps(document))
    to_owner = server.socket(f"{place}/socket").until("closed")
    to_guest = server.socket(f"{place}/socket", key).until("closed")
    assert "deal 1, move 1" in to_owner
    assert ".json" not in to_guest
    hand = document["deals"][0]["hands"][1]
    for words in (to_owner, to_guest, server.owner.get(f"{place}/frames").text):
        assert not [card for card in hand if card in words]
    for lang in ("ja", "ko", "zh"):
        told = server.socket(f"{place}/socket?lang={lang}").until("closed")
        assert "deal 1" not in told
        names = [*hand, *(render(card_name(card), lang) for card in hand)]
        assert not [name for name in names if name in told]
    assert all(card in server.errors for card in hand)
    assert save_of(place).read_text() == damaged


@pytest.mark.parametrize("lang", ["en", "ja", "ko", "zh"])
def test_a_fault_names_no_card_in_any_language(lang):
    cards = [find_card(name) for name in ("rain-man", "pine-chaff-1", "sake-cup")]
    names = [text for card in cards for text in (card.id, render(card_name(card.id), lang))]
    for problem in (
        msg("{cards}", cards=cards),
        capitalised(card_name("sake-cup")),
        code("play rain-man"),
        translated({"en": "no sake-cup", "ja": "sake-cupがない"}),
        "手札のpine-chaff-1が",
    ):
        error = koikoi.PluginError("house", problem)
        assert any(name in render(as_text(error), lang).lower() for name in names)
        told = render(faults.redacted(error, None).words, lang)
        assert "house" in told
        assert not [name for name in names if name in told.lower()]


def test_people_at_one_screen_are_sent_a_hand_only_when_they_ask_for_it(server):
    table = Seat(server, laid_table(["human", "human"], overrides={"first_dealer": "first-seat"}))
    assert (table.table["handover"], table.table["scene"]["hand"]) == (0, [])
    table.send("sit", seat=0)
    assert len(table.until("table")["scene"]["hand"]) == 8
    while table.moves:
        table.move()
    assert (table.table["handover"], table.table["scene"]["hand"]) == (1, [])
