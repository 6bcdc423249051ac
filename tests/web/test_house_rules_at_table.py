"""Handicaps, the turn's sound and a forced pass, at the browser's table."""

import pytest
from playwright.sync_api import expect

import koikoi
from koikoi.web import rule_sets
from koikoi.web.refusals import RefusedError
from koikoi.web.tables import history_jobs, new_game_jobs
from support.browsing import PHONE, serious_faults
from support.clicking import answer, moment, open_table, sticking_out
from support.house import write_house
from support.serving import FIRST_SEAT_DEALS, laid_table, moves_saved, save_of

HEAD_START = {"start": 10, "add": 0, "times": 2}
FORCED_PASS = """
def koikoi_after_deal(table): return GivePass(1)
def koikoi_playable(position): return [] if position.passes else None
"""
COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes += 1; start.call(this, when); };
"""
NO_AUDIO = "window.AudioContext = class { constructor() { throw new Error('blocked'); } }"


def begun(handicaps, variant="standard", mods=()):
    players = [{"kind": "human", "name": "", "handicap": one} for one in handicaps]
    return new_game_jobs.begin(rule_sets.build, {"variant": variant, "mods": [*mods]}, players)


def test_a_handicap_from_the_form_is_kept_by_the_save_the_list_and_a_rematch(write):
    write("short.yaml", "name: Short\nextends: standard\nrounds: 2\n")
    path = begun([None, HEAD_START], "./short.yaml")
    match, bot = koikoi.Match.resume(koikoi.load_record(path)), koikoi.load_bot("greedy")
    assert (match.variant.name, match.variant.starting_totals) == ("Short", (0, 10))
    while not any(not result.void for result in match.results):
        match.apply(match.ask(bot))
    match.record().save(path)
    assert history_jobs.games(0)["games"][0]["totals"] == list(match.totals)
    match.play_out(bot)
    match.record().save(path)
    again = koikoi.load_record(new_game_jobs.rematch(path))
    assert dict(again.variant.handicaps) == {"second-seat": koikoi.Handicap(10, 0, 2)}


def test_a_team_has_one_handicap_and_the_forms_replaces_the_files(write):
    write("kind.yaml", "extends: standard\nhandicaps: {first-seat: {start: 3}}\n")
    path = begun([None, None, HEAD_START, None], "./kind.yaml", ["teams"])
    assert koikoi.load_record(path).variant.starting_totals == (10, 0, 10, 0)
    with pytest.raises(RefusedError, match="Partners share a handicap"):
        begun([HEAD_START, None, HEAD_START, None], mods=["teams"])


def test_a_handicap_that_the_rules_cannot_have_is_refused(server):
    player = {"kind": "human", "name": ""}
    for times in (0, 1.5):
        players = [player, player | {"handicap": HEAD_START | {"times": times}}]
        asked = {"rules": {"variant": "standard", "mods": []}, "players": players}
        refusal = server.owner.post("/tables", json=asked, headers={"Origin": server.origin})
        assert (refusal.is_client_error, "times" in refusal.json()["refused"]) == (True, True)


@pytest.mark.slow
def test_the_form_gives_a_named_player_a_handicap_by_taps(server, visit):
    page = visit(server.address, PHONE)
    page.get_by_label("Player 2", exact=True).select_option("human")
    page.get_by_label("Name of player 2").fill("<b>芽衣")
    expect(page.get_by_role("spinbutton")).to_have_count(0)
    page.get_by_text("Give a handicap").tap()
    page.get_by_role("checkbox", name="<b>芽衣").tap()
    for button in ("Head start: more", "Head start: more", "Each win multiplied by: more"):
        page.get_by_role("button", name=button).tap()
    assert serious_faults(page) == []
    page.get_by_role("button", name="Deal the cards").tap()
    side = page.locator(".side", has_text="Handicap")
    expect(side.locator(".name")).to_have_text("<b>芽衣")
    side.tap()
    expect(page.get_by_text("Handicap: start +10, wins x2")).to_be_visible()
    assert koikoi.load_record(save_of(page.url)).variant.starting_totals == (0, 10)


def play_a_turn(page):
    """Answer until the bot has moved, and a card is asked for again."""
    answer(page, moment(page))
    while (kind := moment(page)) != "play":
        answer(page, kind, last=True)


@pytest.mark.slow
def test_a_turn_chimes_until_that_is_switched_off_and_blocked_audio_is_no_error(server, visit):
    page = open_table(visit, server, laid_table(overrides=FIRST_SEAT_DEALS))
    page.add_init_script(COUNT_NOTES)
    page.reload()
    play_a_turn(page)
    assert page.evaluate("notes") == 2
    page.get_by_role("button", name="Sound").click()
    page.reload()
    play_a_turn(page)
    assert page.evaluate("notes") == 0
    page.add_init_script(NO_AUDIO)
    page.reload()
    page.get_by_role("button", name="Sound", pressed=False).click()
    play_a_turn(page)
    expect(page.get_by_role("button", name="Sound", pressed=True)).to_be_visible()


@pytest.mark.slow
def test_a_forced_pass_is_a_button_and_no_card_is_asked_for(serve, visit, tmp_path):
    plugins = {"plugins.house": "on"} | FIRST_SEAT_DEALS
    place = laid_table(overrides=plugins, plugin_path=[write_house(FORCED_PASS)])
    page = open_table(visit, serve("--plugin-path", tmp_path / "house.py"), place, PHONE)
    expect(page.locator("#prompt")).to_contain_text("You must pass.")
    expect(page.locator(".held-card[aria-disabled=false]")).to_have_count(0)
    assert sticking_out(page) == []
    answer(page, "offered")
    assert moves_saved(place)[0] == "pass"


def test_the_list_of_rules_offers_hachi_hachi():
    assert "hachi-hachi" in [offer["id"] for offer in rule_sets.on_offer()["variants"]]
