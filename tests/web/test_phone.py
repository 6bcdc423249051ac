"""The table and the replay keep in sight what a player needs, on a small screen too."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import koikoi
from support import played
from support.browsing import PHONE, double_tap
from support.clicking import answer, moment, open_table, sticking_out
from support.serving import saved_table

pytestmark = pytest.mark.slow
IN_SAFARI = (375, 550)  # what a small iPhone leaves for the page
_PLACES = """all => Object.fromEntries(all.map(one => {
  const { x, y } = one.getBoundingClientRect();
  return [one.dataset.card, [Math.round(x), Math.round(y)]];
}))"""


def table_where(is_wanted, variant="standard", mods=()):
    """A saved game at the first of seat 0's decisions whose scene passes a test, and that scene."""
    rules, bot = koikoi.load_variant(variant, mods=mods), koikoi.load_bot("greedy")
    seats = ("human", *["greedy"] * (rules.players - 1))
    for seed in range(500):
        match = koikoi.Match(rules, seed)
        while not match.results:
            if match.seat == 0 and is_wanted(scene := koikoi.describe(match, 0)):
                return saved_table(replace(match.record(), seats=seats, players=seats)), scene
            match.apply(match.ask(bot))
    raise AssertionError("no such scene")


def is_call_after_captures(scene):
    return scene.decision.kind == "call" and all(side.piles for side in scene.sides)


def chaff_of(scene):
    return max(
        (len(pile.cards) for side in scene.sides for pile in side.piles if pile.kind == "chaff"),
        default=0,
    )


@pytest.mark.parametrize(
    ("variant", "mods", "size"),
    [
        ("standard", [], IN_SAFARI),
        ("go-stop", [], IN_SAFARI),
        ("standard", ["four-players"], IN_SAFARI),
    ],
)
def test_the_opponents_captures_stay_in_sight_at_a_call(server, visit, variant, mods, size):
    place, scene = table_where(is_call_after_captures, variant, mods)
    page = open_table(visit, server, place, size)
    assert moment(page) == "asked"
    expect(page.locator(".piles:visible")).to_have_count(len(scene.sides))
    assert sticking_out(page) == []


@pytest.mark.parametrize(("variant", "mods"), [("standard", ["four-players"]), ("go-stop", [])])
def test_the_news_tells_each_opponents_turn_in_full(server, visit, variant, mods):
    place, scene = table_where(
        lambda scene: scene.decision.kind == "play" and len(scene.log) > 8, variant, mods
    )
    page = open_table(visit, server, place, PHONE)
    moment(page)
    news = page.locator("#news")
    assert re.findall(r"(You|bot \d) played", news.inner_text()) == [
        f"bot {seat}" for seat in range(2, len(scene.players) + 1)
    ]
    assert news.evaluate("news => news.scrollHeight <= news.clientHeight")
    page.locator(".held-card").first.tap()
    assert sticking_out(page) == []
    page.set_viewport_size(dict(zip(("width", "height"), IN_SAFARI, strict=True)))
    page.reload()
    moment(page)
    page.locator(".held-card").first.tap()
    assert sticking_out(page) == []


def test_a_long_pile_of_chaff_shows_half_of_each_card_that_it_fans(server, visit):
    place, scene = table_where(lambda scene: chaff_of(scene) >= 16, "hana-awase")
    page = open_table(visit, server, place, PHONE)
    moment(page)
    shares = page.eval_on_selector_all(
        ".pile:last-child .fanned > *", "all => all.map(one => one.clientWidth / one.scrollWidth)"
    )
    assert min(filter(None, shares)) >= 0.5
    expect(page.get_by_role("group", name=f"chaff {chaff_of(scene)}")).to_be_visible()


def test_a_reload_leaves_the_field_as_it_lay(server, visit):
    place, _ = table_where(lambda scene: True, "hana-awase")
    page = open_table(visit, server, place, PHONE)
    while (kind := moment(page)) != "play" or page.locator(".held-card").count() > 3:
        answer(page, kind, last=True)
    before = page.eval_on_selector_all("#field .face", _PLACES)
    page.reload()
    moment(page)
    assert page.eval_on_selector_all("#field .face", _PLACES) == before


def test_a_replay_keeps_the_arrow_keys_and_its_place_and_jumps_to_a_result(server, visit):
    record = played(koikoi.load_variant(overrides={"rounds": 3}), 4).record()
    page = open_table(visit, server, f"{saved_table(record)}/replay", PHONE)
    rounds = page.get_by_label("Round", exact=True)
    rounds.select_option("Round 2")
    expect(page.locator("#round")).to_contain_text("Round 2")
    page.get_by_label("Whose hand to show").select_option("1")
    expect(page).to_have_url(re.compile("seat=1$"))
    rounds.press("ArrowRight")
    double_tap(page.get_by_role("button", name="Next"))
    expect(page).to_have_url(re.compile("#deal=2&move=3&"))
    before = page.eval_on_selector_all("#field .face, #hand .face", _PLACES)
    page.reload()
    expect(page.locator("#round")).to_contain_text("Round 2")
    assert page.eval_on_selector_all("#field .face, #hand .face", _PLACES) == before
    page.get_by_role("button", name="Result").tap()
    expect(page.locator("#panel")).to_contain_text("Totals")
    expect(page.locator("#round")).to_contain_text("Round 2")
    assert sticking_out(page) == []


def test_the_picker_says_when_the_seating_no_longer_fits(server, visit):
    page = visit(server.address, PHONE)
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Rules", exact=True).select_option("go-stop")
    expect(page.get_by_role("radio")).to_have_count(1)
    expect(page.get_by_role("status")).to_have_count(0)
    page.get_by_label("Rules", exact=True).select_option("mushi")
    expect(page.get_by_role("status")).to_have_text(
        "These rules do not seat 3 players, so the table is now for 2 players."
    )
    expect(page.locator(".segments")).to_have_text("2")
