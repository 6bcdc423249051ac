"""The table in Chromium, used as a person would."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import koikoi
from support import MEDDLER, played
from support.browsing import LAPTOP, LARGE_PHONE, PHONE, serious_faults
from support.clicking import answer, moment, open_table, play_match, sticking_out
from support.newcomer import first_move
from support.serving import FIRST_SEAT_DEALS, Seat, laid_table, moves_saved, save_of, saved_table

MARKUP = "<img src=x onerror=alert(1)>"


def first_turn(visit, server, *arguments, **options):
    """A page at its first turn, the table's place, and the deal."""
    place = laid_table(overrides=FIRST_SEAT_DEALS)
    page = open_table(visit, server, place, *arguments, **options)
    assert moment(page) == "play"
    return page, place, koikoi.load_record(save_of(place)).deals[0]


def with_one_match(deal):
    """A card in the first hand, and the only one of its month on the field."""
    pairs = [(card, [c for c in deal.field if c.month == card.month]) for card in deal.hands[0]]
    return next((card, mates[0]) for card, mates in pairs if len(mates) == 1)


def cards_in(page, place):
    return page.eval_on_selector_all(place, "all => all.map(one => one.dataset.card)")


def test_a_newcomer_makes_a_first_move_in_two_clicks(server, visit):
    page = visit(server.address)
    card = first_move(page)
    assert f"play {card}" in moves_saved(page.url)
    assert server.secret not in page.url


@pytest.mark.slow
def test_the_form_seats_the_chosen_rules_and_players(server, visit, write):
    write("family.yaml", "name: Family\nextends: standard\nrounds: 3\n")
    page = visit(server.address, PHONE)
    page.get_by_label("Rules", exact=True).select_option("./family.yaml")
    page.get_by_text("House rules to add").tap()
    page.get_by_label("Find a rule").fill("bomb")
    page.locator(".ticks label:visible").tap()
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Player 3", exact=True).select_option("friend")
    page.get_by_label("Name of player 3").fill(" 花子 ")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Deal the cards").tap()
    expect(page.get_by_label("Link for 花子", exact=True)).to_be_visible()
    record = koikoi.load_record(save_of(page.url))
    assert (record.players, record.seats) == (
        ("human", "hard", "花子"),
        ("human", "hard", "human"),
    )
    assert (record.variant.rounds, list(record.variant.plugins)) == (3, ["bombs"])

    page.get_by_label("Who plays 花子").select_option("easy")
    page.get_by_role("button", name="Give the seat").tap()
    expect(page.locator(".player", has_text="花子").get_by_text("Bot")).to_be_visible()
    page.goto(server.origin)
    expect(page.get_by_label("Name of player 3")).to_have_value(" 花子 ")
    expect(page.get_by_label("Rules", exact=True)).to_have_value("./family.yaml")
    expect(page.get_by_text("House rules added: 1")).to_be_visible()


@pytest.mark.parametrize(
    ("size", "scheme", "variant", "mods", "seed", "wanted"),
    [
        (PHONE, "light", "standard", [], 3, {"take", "asked"}),
        (PHONE, "dark", "seven-hand", ["four-players"], 2, set()),
        (LARGE_PHONE, "dark", "ten-hand", ["bombs"], 4, {"offered"}),
        (LARGE_PHONE, "light", "standard", ["teams"], 2, {"take"}),
        (LAPTOP, "light", "standard", ["three-players"], 2, set()),
        (LAPTOP, "dark", "seven-hand", [], 6, set()),
    ],
)
@pytest.mark.slow
def test_a_whole_match_fits_the_screen(server, visit, size, scheme, variant, mods, seed, wanted):
    bots = ["random"] * (koikoi.load_variant(variant, mods=mods).players - 1)
    rounds = 3 if "asked" in wanted else 2
    place = laid_table(["human", *bots], variant, seed, mods=mods, overrides={"rounds": rounds})
    page, kinds = open_table(visit, server, place, size, color_scheme=scheme), set()

    def look(kind):
        assert sticking_out(page) == []
        kinds.add(kind)

    play_match(page, look)
    assert kinds >= wanted | {"play", "ended", "over"}
    totals = koikoi.load_record(save_of(place)).totals
    expect(page.locator("#sides > :last-child .total")).to_have_text(f"Total {totals[0]}")


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (LAPTOP, "light")])
@pytest.mark.slow
def test_axe_finds_nothing_serious(server, visit, size, scheme):
    place = laid_table(["human", "random"], seed=3, overrides={"rounds": 3})
    page, looked = open_table(visit, server, place, size, color_scheme=scheme), set()

    def look(kind):
        assert kind in looked or serious_faults(page) == [], kind
        looked.add(kind)

    play_match(page, look)
    assert looked == {"play", "take", "asked", "ended", "over"}
    for name in ("Yaku", "Scores", "Invite", "Help"):
        if size == PHONE:
            page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name=name, exact=True).click()
        assert serious_faults(page) == [], name
        page.get_by_role("button", name="Close").click()
    for path, ready in ((f"{place}/replay", ".held-card"), ("/", "#games li"), ("/none", "h1")):
        page.goto(server.origin + path)
        page.wait_for_selector(ready)
        assert serious_faults(page) == [], path


@pytest.mark.slow
def test_pointing_shows_a_capture_and_the_cards_then_fly_to_their_pile(server, visit):
    page, place, deal = first_turn(visit, server, reduced_motion="no-preference")
    card, mate = with_one_match(deal)
    held = page.locator(f'.held-card[data-key="{card}"]')
    held.hover()
    assert cards_in(page, ".target") == [mate]
    held.dblclick()
    page.wait_for_function(
        "() => document.getAnimations().some(one => one.effect.target.dataset.card)"
    )
    moment(page)
    assert {card, mate} <= set(cards_in(page, "#sides > :last-child .face"))
    own_plays = [move for move in moves_saved(place) if move.removeprefix("play ") in deal.hands[0]]
    assert own_plays == [f"play {card}"]


@pytest.mark.slow
def test_a_finger_points_first_and_plays_second(server, visit):
    page, place, deal = first_turn(visit, server, PHONE)
    card, mate = with_one_match(deal)
    page.locator(f'.held-card[data-key="{card}"]').tap()
    expect(page.locator("#prompt")).to_contain_text("Tap again to play it")
    assert (cards_in(page, ".target"), moves_saved(place)) == ([mate], [])
    page.locator(".target").tap()
    expect(page.locator(f'#sides [data-card="{card}"]')).to_be_visible()


@pytest.mark.slow
def test_a_match_is_played_with_the_keyboard_alone(server, visit):
    place = laid_table(["human", "random"], seed=3, overrides={"rounds": 2})
    page = open_table(visit, server, place)
    moment(page)
    while not page.locator(".held-card:focus").count():
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".held-card").nth(1)).to_be_focused()
    while (kind := moment(page)) != "over":
        for _ in range(2 if kind == "asked" else 0):
            page.keyboard.press("Tab")
        focused = page.locator("#table button:focus").element_handle()
        page.keyboard.press("Enter")
        page.wait_for_function("control => !control.isConnected", arg=focused)
    expect(page.get_by_role("button", name="Rematch")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("match")


@pytest.mark.slow
def test_hints_undo_labels_and_tips(server, visit):
    page, place, deal = first_turn(visit, server)
    expect(page.locator("#tutorial")).to_contain_text("On your turn, play a card")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#news")).to_contain_text("Why")
    [advised] = cards_in(page, ".advised")
    assert advised in deal.hands[0]
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    answer(page, "play")
    moment(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".held-card")).to_have_count(8)
    assert moves_saved(place) == []
    page.get_by_role("button", name="Labels").click()
    page.get_by_role("button", name="No more tips").click()
    page.reload()
    moment(page)
    expect(page.locator("#tutorial")).to_be_hidden()
    expect(page.locator("#hand .label.kind:visible")).to_have_text([c.kind for c in deal.hands[0]])


@pytest.mark.slow
def test_the_form_says_when_a_shorter_match_never_reaches_a_rule(serve, visit, write):
    write(
        "mine.yaml", "extends: standard\nmodifiers: {end: {name: End, when: round == 12, times: 2}}"
    )
    page = visit(serve().address)
    page.get_by_label("Rules", exact=True).select_option("./mine.yaml")
    page.get_by_text("House rules to add").click()
    warning = page.get_by_text("is_last_round")
    expect(warning).to_have_count(0)
    page.locator(".ticks input[value=half-year]").check()
    expect(warning).to_be_visible()


@pytest.mark.slow
def test_a_name_can_be_typed_while_the_rules_are_still_being_built(server, visit):
    page, held = visit(server.address), []
    name = page.get_by_label("Name of player 1")
    name.wait_for()
    page.route("**/rules/seatings", lambda route: held.append(route))
    with page.expect_request("**/rules/seatings"):
        page.get_by_label("Rules", exact=True).select_option("go-stop")
    name.press_sequentially("Ai")
    held[0].continue_()
    page.get_by_label("Name of player 3").wait_for()
    page.keyboard.type("ko")
    expect(name).to_have_value("Aiko")


@pytest.mark.slow
def test_a_second_tab_follows_the_first(server, visit):
    page, _, _ = first_turn(visit, server)
    tab = page.context.new_page()
    tab.goto(page.url)
    moment(tab)
    answer(page, "play")
    expect(tab.locator(".held-card")).to_have_count(7)


@pytest.mark.slow
def test_a_lucky_hand_is_shown_and_waits(server, visit):
    variant = koikoi.load_variant()
    matches = (koikoi.Match(variant, seed) for seed in range(2000))
    match = next(m for m in matches if m.results and m.results[0].winner == 1)
    hand = match.record().deals[0].hands[1]
    four = [card for card in hand if sum(card.month == other.month for other in hand) == 4]
    page = open_table(
        visit, server, saved_table(replace(match.record(), seats=("human", "greedy"))), PHONE
    )
    expect(page.locator("#panel h2")).to_contain_text("A lucky deal")
    shown = page.eval_on_selector_all("#panel .spread img", "all => all.map(one => one.src)")
    assert shown == [f"{server.origin}/cards/{card}.svg" for card in four]
    answer(page, "ended")
    expect(page.locator("#round")).to_contain_text("Round 2")


@pytest.mark.slow
def test_a_plugins_questions_and_moves_are_answered_at_one_screen(serve, visit, page_words):
    # It is only in English, and a move with no label is shown by its name, with a capital.
    page_words.excused |= {source := MEDDLER.read_text("utf-8"), source.title()}
    overrides = {"plugins.meddler": True, "rounds": 1}
    place = laid_table(["human", "human"], overrides=overrides, plugin_path=[MEDDLER])
    page, kinds = open_table(visit, serve("--plugin-path", MEDDLER), place, PHONE), set()

    def look(kind):
        kinds.add(kind)
        assert sticking_out(page) == []
        assert kind != "handover" or not page.locator(".held-card").count()

    play_match(page, look)
    assert {"handover", "offered", "asked"} <= kinds
    assert any(move.startswith("do ") for move in moves_saved(place))


@pytest.mark.slow
def test_names_stay_text(server, visit):
    rules = {"name": MARKUP, "yaku.chaff.name": MARKUP, "rounds": 1}
    place = laid_table(names=[MARKUP, "</script>{{7*7}}"], overrides=rules)
    page = open_table(visit, server, place)
    play_match(page, lambda kind: expect(page.locator("img[src=x]")).to_have_count(0))
    expect(page.locator("#sides .name")).to_have_text(["</script>{{7*7}}", MARKUP])
    for path in (f"{place}/replay", f"{place}/rules", "/"):
        page.goto(server.origin + path)
        expect(page.locator("body")).to_contain_text(MARKUP)
        expect(page.locator("img[src=x]")).to_have_count(0)


@pytest.mark.slow
def test_a_guest_whose_link_is_withdrawn_is_told(server, visit):
    owner = Seat(server, place := laid_table())
    page = visit(f"{server.origin}{place}?key={owner.invite(None)}", PHONE)
    expect(page.locator("#field .face").first).to_be_visible()
    expect(page.locator(".held-card")).to_have_count(0)
    owner.send("withdraw", seat=None)
    expect(page.locator("#panel")).to_contain_text("withdrawn")
    page.reload()
    expect(page.locator("main")).to_contain_text("This link does not work")


@pytest.mark.slow
def test_a_game_is_opened_from_a_file_replayed_and_downloaded(server, visit):
    record = played(koikoi.load_variant(overrides={"rounds": 2}), 4).record()
    record.save("old game.json")
    page = visit(server.address)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a file").click()
    chooser.value.set_files("old game.json")
    assert moment(page) == "over"
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert json.loads(download.value.path().read_bytes()) == record.to_document()
    page.get_by_role("link", name="Replay").click()
    for deal in record.deals:
        expect(page.locator("#log li")).to_have_count(1)
        assert sorted(cards_in(page, "#field .face")) == sorted(map(str, deal.field))
        for _ in deal.moves:
            page.get_by_role("button", name="Next").click()
        expect(page.locator("#panel")).to_be_visible()
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
