"""A wrong effect names its plugin, hook and line wherever it is met, and spoils no save."""

import pytest

import koikoi
from koikoi.testing import variant_with
from support import played, replayed, run
from support.house import FILE, blamed, write_house

ON = ("--set", "plugins.house=on", "--plugin-path", FILE)
COUNTER = "def koikoi_counters(): return [Counter('n')]\n"


def after_turn(effect):
    return f"{COUNTER}def koikoi_after_turn(table):\n    return {effect}  # here"


# The source, the hook at fault, and some words of the cause
WRONG = {
    "a card from nowhere": (after_turn("Capture(DECK)"), "after_turn", "is not in a hand"),
    "a shown card in no hand": (after_turn("Show(table.field)"), "after_turn", "nobody's hand"),
    "no card": (after_turn("Capture(None)"), "after_turn", "None"),
    "a misspelt card": (after_turn("Capture('crame')"), "after_turn", "crane"),
    "an unknown counter": (after_turn("Add('m')"), "after_turn", "there is no counter"),
    "a bad seat": (after_turn("Add('n', seat=2)"), "after_turn", "a seat is 0 or 1"),
    "a bad seat to look from": (after_turn("table.of(2)"), "after_turn", "from 0 to 1"),
    "a wrong keyword": (after_turn("Add('n', by=2)"), "after_turn", "'by'"),
    "a fraction": (after_turn("Pay(0.5, to=0)"), "after_turn", "whole number"),
    "a payment to nobody": (after_turn("Pay(1)"), "after_turn", "say who pays"),
    "seats with no names": (after_turn("Pay(1, 0)"), "after_turn", "Pay(1, by=SEAT, to=SEAT)"),
    "no such place": (after_turn("Draw(to='stock')"), "after_turn", "hand, pile or field"),
    "a score for nobody": (after_turn("EndRound(score=3)"), "after_turn", "needs a winner"),
    "no answers": (after_turn("Ask('Well?', [])"), "after_turn", "no answers"),
    "equal answers": (after_turn("Ask('Well?', ['a', 'a'])"), "after_turn", "twice"),
    "a question with no make_move": (
        after_turn("Ask('Well?', ['yes', 'no'])"),
        "after_turn",
        "no koikoi_make_move",
    ),
    "the class": (
        "def koikoi_after_turn():\n    yield EndRound  # here",
        "after_turn",
        "write EndRound(...)",
    ),
    "a list inside a generator": (
        "def koikoi_after_turn():\n    yield [Draw()]  # here",
        "after_turn",
        "a list of Effect",
    ),
    "an endless generator": (
        f"{COUNTER}def koikoi_after_turn():\n    while True:\n        yield Add('n')  # here",
        "after_turn",
        "endless chain",
    ),
    "endless free moves": (
        "def koikoi_moves():\n    return NewMove('tap', free=True, required=True)  # here\n"
        "def koikoi_make_move(): pass",
        "moves",
        "endless chain",
    ),
    "a question that asks again": (
        "def koikoi_after_turn(): return Ask('Sure?', ['yes'])\n"
        "def koikoi_make_move():\n    return Ask('Really?', ['yes'])  # here",
        "make_move",
        "endless chain",
    ),
    "passes for ever": (
        "def koikoi_may_stop(): return False\n"
        "def koikoi_after_turn():\n    return GivePass()  # here",
        "after_turn",
        "kept a deal going",
    ),
    "cards handed back for ever": (
        "def koikoi_may_stop(): return False\n"
        "def koikoi_after_card(card, from_hand):\n"
        "    return ToHand(card) if from_hand else None  # here",
        "after_card",
        "kept a deal going",
    ),
    "a card moved after the round": (
        "def koikoi_after_round():\n    return Draw()  # here",
        "after_round",
        "only Pay and counters' effects",
    ),
    "a move with no make_move": (
        "def koikoi_moves():\n    return NewMove('tap', required=True)  # here",
        "moves",
        "no koikoi_make_move",
    ),
    "a global": (
        f"{COUNTER}turns = 0\n@hookimpl  # here\ndef koikoi_after_turn():\n    global turns\n"
        "    turns += 1\n    return Add('n', turns)",
        "after_turn",
        "is not pure",
    ),
}
each_mistake = pytest.mark.parametrize(("source", "hook", "cause"), WRONG.values(), ids=WRONG)


def check(message, hook, cause):
    assert f"{blamed()}koikoi_{hook} " in message
    assert cause in message


@each_mistake
def test_in_a_match(source, hook, cause):
    variant = variant_with(write_house(source))
    with pytest.raises(koikoi.PluginError) as caught:
        played(variant)
    check(str(caught.value), hook, cause)


@each_mistake
@pytest.mark.sweep
def test_in_validate(source, hook, cause):
    [found] = koikoi.validate(variant_with(write_house(source)))
    assert (found.severity, found.code) == ("error", "trial-failed")
    check(found.message, hook, cause)


@each_mistake
@pytest.mark.sweep
def test_in_play_whose_save_resumes_once_the_plugin_is_mended(source, hook, cause):
    write_house(source)
    failed = run("play", *ON, "--players", "greedy,random", "--seed", 1, "--save", "g.json")
    assert failed.exit_code == 1
    check(failed.stderr, hook, cause)
    write_house("def koikoi_after_turn(): pass")
    assert run("play", "--resume", "g.json", "--plugin-path", FILE).exit_code == 0
    assert replayed("g.json", plugin_path=[FILE]).totals is not None


@pytest.mark.parametrize("name", [name for name in WRONG if name != "a global"])
def test_in_a_study(name):
    source, hook, cause = WRONG[name]
    write_house(source)
    failed = run("simulate", "standard", *ON, "--matches", 2, "--jobs", 1)
    assert failed.exit_code == 1
    check(failed.stderr, hook, cause)


@pytest.mark.parametrize("name", ["a card from nowhere", "no answers", "passes for ever"])
def test_in_a_bots_playout(name):
    source, hook, cause = WRONG[name]
    match = koikoi.Match(variant_with(write_house(source)), 1)
    with pytest.raises(koikoi.PluginError) as caught:
        match.ask(koikoi.load_bot("search:20"))
    check(str(caught.value), hook, cause)


def test_a_game_under_way_outlasts_a_bad_edit():
    match = koikoi.Match(variant_with(write_house("def koikoi_after_turn(): pass")), 1)
    for _ in range(5):
        match.apply(match.legal_moves[0])
    match.record().save("g.json")
    resume = ("play", "--resume", "g.json", "--players", "greedy,greedy", "--plugin-path", FILE)
    write_house(after_turn("Capture(DECK) if table.round == 2 else None"))
    check(run(*resume).stderr, "after_turn", "is not in a hand")
    assert replayed("g.json", plugin_path=[FILE]).deals == match.record().deals
    write_house("def koikoi_after_turn(): pass")
    assert run(*resume).exit_code == 0


def test_a_move_that_fails_changes_nothing():
    match = koikoi.Match(variant_with(write_house(after_turn("[Pay(3, to=0), Add('m')]"))), 1)
    with pytest.raises(koikoi.PluginError):  # noqa: PT012 - a turn may take several moves
        while True:
            before = match.record(), match.events, match.totals
            match.apply(match.legal_moves[0])
    assert (match.record(), match.events, match.totals) == before


def test_a_check_that_voids_every_deal_is_blamed_at_its_function():
    source = """
        def koikoi_deal_checks():
            return [DealCheck("fussy", then="redeal", when=lambda cards: True)]  # here
    """
    variant = variant_with(write_house(source))
    with pytest.raises(koikoi.PluginError) as caught:
        koikoi.Match(variant)
    assert (isinstance(caught.value, koikoi.RuleError), caught.value.plugin) == (True, "house")
    [found] = koikoi.validate(variant)
    for message in (str(caught.value), found.message, run("play", *ON).stderr):
        assert f"{blamed()}the deal check fussy (when) made 1,000 deals in a row void" in message


def test_a_match_without_a_limit_in_which_nobody_ever_moves():
    plugin = write_house("def koikoi_after_deal():\n    return EndRound()  # here")
    # Lucky deals would pay, and might reach the target first.
    no_luck = {
        f"deal_checks.{check}": False for check in koikoi.load_variant("standard").deal_checks
    }
    variant = variant_with(plugin, overrides={"rounds": False, "target_score": 50, **no_luck})
    with pytest.raises(koikoi.PluginError) as caught:
        koikoi.Match(variant)
    check(str(caught.value), "after_deal", "before anyone could move")
    [found] = koikoi.validate(variant)
    check(found.message, "after_deal", "before anyone could move")


def test_two_plugins_may_not_share_a_counter():
    write_house(COUNTER, "other.py")
    with pytest.raises(koikoi.VariantError) as caught:
        variant_with(["other.py", write_house(COUNTER)])
    for words in ("house.py:4", "koikoi_counters", "other"):
        assert words in str(caught.value)
