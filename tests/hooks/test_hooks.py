"""What each hook does. A test's name starts with its hook's, so that none can be missed."""

import re
from pathlib import Path

import pytest

import koikoi
from koikoi.hooks import specs
from koikoi.testing import deal
from support import BLUE, ROOT, played, refusal, replayed, run

BRIGHTS = "crane curtain moon"


@pytest.mark.parametrize("hook", specs.HOOK_NAMES)
def test_every_hook_has_a_docstring_a_section_and_a_test(hook):
    assert re.match(r"Called .*Return ", getattr(specs, hook).__doc__, re.DOTALL)
    assert f"\n### {hook}\n" in (ROOT / "docs/hooks.md").read_text("utf-8")
    tests = "".join(file.read_text("utf-8") for file in Path(__file__).parent.glob("test_*.py"))
    assert f"\ndef test_{hook}_" in tests


@pytest.fixture
def rules(plugin):
    return lambda source: koikoi.load_variant(**plugin(source))


def viewing_in_one_turn(variant):
    """Seat 0 takes the moon and the cup, for 5 points."""
    match = deal(
        variant, hand="moon", field="pampas-chaff-1 sake-cup", stock="chrysanthemum-ribbon"
    )
    match.apply("play moon")
    return match


def kinds(match):
    return {move.kind for move in match.legal_moves}


def test_koikoi_options_schema_fills_defaults_and_locates_errors(plugin, write):
    source = """
        @hookimpl
        def koikoi_options_schema():
            size = {"type": "integer", "minimum": 1, "default": 4}
            properties = {"size": size, "side": {"enum": ["left", "right"], "default": "left"}}
            return {"type": "object", "additionalProperties": False, "properties": properties}
    """
    path = plugin(source)["plugin_path"]
    good = write("good.yaml", "extends: standard\nplugins:\n  house: {Side: Right}\n")
    assert koikoi.load_variant(good, plugin_path=path).plugins == {
        "house": {"size": 4, "side": "right"}
    }
    bad = write("bad.yaml", "extends: standard\nplugins:\n  house:\n    size: 0\n    sdie: left\n")
    assert [(e.file, e.line, e.column, e.code) for e in refusal(bad, plugin_path=path)] == [
        ("bad.yaml", 4, 11, "bad-value"),
        ("bad.yaml", 5, 5, "unknown-key"),
    ]


def test_koikoi_yaku_adds_rows_with_functions_for_formulas(rules):
    variant = rules("""
        @hookimpl
        def koikoi_yaku():
            size = lambda p: len(p.captured) + p.calls
            yield Yaku("hoard", points=size, replaces=["blue-ribbons"])
    """)
    assert variant.score(BLUE, calls=2).yaku == {"hoard": 5}


def test_koikoi_modifiers_adds_rows_that_see_the_points(rules):
    variant = rules("""
        @hookimpl
        def koikoi_modifiers():
            bonus = Modifier("bonus", add=lambda p: p.yaku("three-brights") + p.points)
            return [bonus, Modifier("dealer", times=3, when=lambda p: p.is_dealer)]
    """)
    assert variant.score(BRIGHTS).score == 15
    assert variant.score(BRIGHTS, is_dealer=True).score == 45


def test_koikoi_deal_checks_look_at_the_dealt_cards(rules):
    variant = rules("""
        @hookimpl
        def koikoi_deal_checks():
            both = lambda hand: "crane" in hand and "phoenix" in hand
            return [DealCheck("birds", when=both, then="win", points=9)]
    """)
    first = deal(variant, opponent_hand="crane phoenix").results[0]
    assert (first.ending, first.winner, first.score, first.deal_check) == ("lucky", 1, 9, "birds")
    assert deal(variant, hand="crane", opponent_hand="phoenix").results == ()


def test_koikoi_validate_points_at_a_key(plugin, write):
    source = """
        @hookimpl
        def koikoi_validate(variant):
            if variant.rounds == 5:
                return [Problem("five is unlucky", "Play six.", key="rounds")]
            return [Problem("just so you know", severity="warning")]
    """
    arguments = plugin(source)
    [error] = refusal(write("v.yaml", "extends: standard\nrounds: 5\n"), **arguments)
    assert (error.line, error.code, error.hint) == (2, "plugin-problem", "Play six.")
    assert [w.severity for w in koikoi.load_variant(**arguments).warnings] == ["warning"]


def test_koikoi_captures_offers_wider_choices_that_records_keep(plugin):
    arguments = plugin("""
        @hookimpl
        def koikoi_captures(card, captures):
            if card.id == "crane":
                return [*captures, [], ["boar", "deer"]]
    """)
    variant = koikoi.load_variant(**arguments)
    for answer, taken in (("take none", set()), ("take deer boar", {"crane", "boar", "deer"})):
        match = deal(variant, hand="crane", field="pine-ribbon boar deer", stock="moon")
        match.apply("play crane")
        offered = set(map(str, match.legal_moves))
        assert offered == {"take none", "take pine-ribbon", "take boar deer"}
        match.apply(answer)
        assert {card.id for card in match.view(0).captured} == taken
        assert ("crane" in match.view(0).field) == (not taken)
        saved = replayed(match.record().to_document(), plugin_path=["plugins"])
        assert saved == match.record()


def test_koikoi_playable_narrows_the_hand(rules):
    variant = rules("""
        @hookimpl
        def koikoi_playable(playable):
            return [card for card in playable if card.kind == "bright"] or None
    """)
    match = deal(variant, hand="crane boar", stock="curtain moon rain-man phoenix")
    assert list(map(str, match.legal_moves)) == ["play crane"]
    with pytest.raises(koikoi.IllegalMoveError):
        match.apply("play boar")


def test_koikoi_may_stop_can_force_a_call(rules):
    match = viewing_in_one_turn(rules("@hookimpl\ndef koikoi_may_stop(): return False"))
    assert (match.seat, match.view(0).calls) == (1, 1)
    assert list(map(str, match.record().deals[0].moves)) == ["play moon"]


def test_koikoi_may_stop_can_allow_a_stop_under_the_minimum(plugin):
    arguments = plugin("@hookimpl\ndef koikoi_may_stop(): return True")
    variant = koikoi.load_variant({"extends": "standard", "stop_minimum": 9}, **arguments)
    assert kinds(viewing_in_one_turn(variant)) == {"stop", "koikoi"}


def test_koikoi_may_call_can_force_a_stop(rules):
    variant = rules(
        "@hookimpl\ndef koikoi_may_call(position): return 'moon' not in position.captured"
    )
    assert viewing_in_one_turn(variant).totals == (5, 0)


def test_koikoi_payments_changes_the_totals(rules):
    variant = rules("""
        @hookimpl
        def koikoi_payments(result):
            return [paid * 10 - 1 for paid in result.payments]
    """)
    match = viewing_in_one_turn(variant)
    match.apply("stop")
    assert (match.results[0].score, match.record().deals[0].payments) == (5, (49, -1))
    assert match.results[0].totals == (49, -1)


def test_koikoi_next_dealer_chooses_the_seat(rules):
    match = played(rules("@hookimpl\ndef koikoi_next_dealer(result): return result.round % 2"))
    later = [result for result in match.results if result.round > 1]
    assert [result.dealer for result in later] == [(result.round - 1) % 2 for result in later]


def test_koikoi_match_over_ends_it_early(rules):
    match = played(rules("@hookimpl\ndef koikoi_match_over(result): return result.round == 4"))
    assert match.results[-1].round == 4


def test_koikoi_match_winner_can_give_the_match_to_whoever_is_behind(rules):
    variant = rules("""
        @hookimpl
        def koikoi_match_winner(result):
            if result.round >= 3 and len(set(result.totals)) == 2:
                return result.totals.index(min(result.totals))
    """)
    match = played(variant)
    assert 3 <= match.round < 12
    assert match.totals[match.winner] < match.totals[1 - match.winner]


@pytest.mark.parametrize(("card", "is_asked"), [("crane", True), ("boar", False)])
def test_koikoi_wild_cards_limit_what_koikoi_captures_is_asked(rules, card, is_asked):
    variant = rules("""
        @hookimpl
        def koikoi_wild_cards(): return ["crane"]

        @hookimpl
        def koikoi_captures(): return [[]]
    """)
    match = deal(variant, hand=[card], field="pine-ribbon clover-ribbon", stock="moon")
    match.apply(f"play {card}")
    assert (card in match.view(0).field) == is_asked


def test_koikoi_event_hears_the_real_game_and_nothing_else(plugin):
    arguments = plugin("""
        @hookimpl
        def koikoi_event(event):
            with open("heard.txt", "a") as log:
                print(event.kind, file=log)
    """)
    variant = koikoi.load_variant("dojo", **arguments)
    match = played(variant, players=("search:20", "greedy"))
    koikoi.validate("dojo", **arguments)
    koikoi.simulate(variant, matches=2, players=("search:2", "random"))
    koikoi.Match.resume(replayed(match.record().to_document(), plugin_path=["plugins"]))
    assert Path("heard.txt").read_text().split() == [event.kind for event in match.events]


def test_koikoi_bots_are_named_after_their_plugin(plugin):
    plugin(
        "@hookimpl\ndef koikoi_bots(): return {'greedy': lambda view, rng: view.legal_moves[-1]}"
    )
    match = koikoi.Match(koikoi.load_variant(), seed=1)
    bot = koikoi.load_bot("house:greedy", plugin_path=["plugins"])
    assert match.ask(bot) == match.legal_moves[-1]
    assert (
        run("play", "--players", "house:greedy,greedy", "--plugin-path", "plugins").exit_code == 0
    )


def test_koikoi_variants_are_files_or_documents(plugin, write):
    write("plugins/short.yaml", "extends: standard\nrounds: 2\n")
    plugin("""
        from pathlib import Path

        @hookimpl
        def koikoi_variants():
            small = {"extends": "standard", "hand_size": 5}
            return {"short": Path(__file__).with_name("short.yaml"), "standard": small}
    """)
    variant = koikoi.load_variant("house:standard", mods=["house:short"], plugin_path=["plugins"])
    assert (variant.hand_size, variant.rounds, variant.plugins) == (5, 2, {})
    assert koikoi.load_variant("standard", plugin_path=["plugins"]).hand_size == 8
