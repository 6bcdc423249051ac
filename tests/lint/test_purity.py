"""validate, the conformance kit and play find a plugin that remembers, and name the function."""

import json

import pytest

import koikoi
from koikoi.testing import check_conformance, variant_with
from support import played, run
from support.house import FILE, blamed, write_house

# Each source marks the function to blame.
IMPURE = {
    "a number kept by a watcher": """
        calls = 0
        def koikoi_event(event):
            global calls
            calls += event.kind == "koikoi"
        def koikoi_modifiers():
            return [Modifier("heat", add=lambda position: calls)]  # here
        """,
    "a list that each deal clears": """
        taken = []
        def koikoi_event(event):
            if event.kind == "deal":
                taken.clear()
            taken.extend(event.cards if event.kind == "capture" else ())
        def is_early():
            return len(taken) < 9
        @hookimpl  # here
        def koikoi_may_stop(allowed):
            return allowed and not is_early()
        """,
    "a flag that the first event sets for good": """
        state = {}
        def koikoi_event():
            state["live"] = 1
        @hookimpl  # here
        def koikoi_next_dealer():
            return state.get("live", 0)
        """,
    "a dictionary passed between acting hooks": """
        last = {}
        def koikoi_after_card(card):
            last["month"] = card.month
        @hookimpl  # here
        def koikoi_after_turn(table):
            return Pay(last["month"], to=table.seat)
        """,
    "a mutable default": """
        def count(seen=[]):
            seen.append(1)
            return len(seen)
        @hookimpl  # here
        def koikoi_after_turn():
            return Pay(count() // 40, to=0)
        """,
    "a function's attribute": """
        def tick():
            tick.count += 1
            return tick.count
        tick.count = 0
        @hookimpl  # here
        def koikoi_before_turn():
            return Pay(1, to=0) if tick() == 30 else None
        """,
    "chance": """
        @hookimpl  # here
        def koikoi_after_turn(table):
            if table.field:
                yield Capture(random.choice(list(table.field)))
        """,
}
ACTING = [name for name, source in IMPURE.items() if "_turn" in source]


@pytest.mark.parametrize("source", IMPURE.values(), ids=IMPURE)
def test_validate_names_the_function_and_its_line(source):
    [found] = koikoi.validate(variant_with(write_house(source)))
    assert (found.severity, found.code) == ("error", "trial-failed")
    for words in (blamed(), "is not pure"):
        assert words in found.message


@pytest.mark.parametrize("source", IMPURE.values(), ids=IMPURE)
def test_so_does_the_kit(source):
    with pytest.raises(AssertionError) as caught:
        check_conformance(variant_with(write_house(source)))
    assert blamed() in str(caught.value)
    assert "is not pure" in str(caught.value)


def play():
    game = ("--players", "greedy,greedy", "--seed", 1, "--save", "g.json")
    return run("play", "--set", "plugins.house=on", "--plugin-path", FILE, *game)


@pytest.mark.parametrize("name", ACTING)
def test_play_finds_a_global_before_the_first_move(name):
    write_house(IMPURE[name])
    assert blamed() in play().stderr
    write_house("def koikoi_after_turn(): pass")
    assert koikoi.load_record("g.json", plugin_path=[FILE]).deals[0].moves == ()


def test_play_stops_before_a_rule_acts_on_what_a_watcher_kept():
    source = """
        results = []
        def koikoi_event(event):
            if event.kind == "result":
                results.append(event)
        @hookimpl  # here
        def koikoi_after_turn(table):
            return Pay(len(results), to=table.seat)
        """
    write_house(source)
    assert blamed() in play().stderr
    write_house(source + "# imported afresh\n")
    assert koikoi.load_record("g.json", plugin_path=[FILE]).deals[0].payments is not None


HARMLESS = """
    log, cache = [], {}
    def koikoi_event(event):
        log.append(event)
        print("heard", event.kind)
    @functools.cache
    def worth(month):
        return month % 2
    def koikoi_after_card(table, card):
        if card not in cache:
            cache[card] = worth(card.month)
        return Pay(cache[card], to=table.seat)
    """


def test_a_cache_and_a_log_pass_and_a_watcher_prints_nothing_into_a_report():
    check_conformance(variant_with(write_house(HARMLESS)), matches=2)
    on = ("--set", "plugins.house=on", "--plugin-path", FILE)
    checked = run("validate", "standard", *on, "--strict", "--format", "json")
    assert checked.exit_code == 0
    assert json.loads(checked.stdout)


@pytest.mark.slow
def test_the_trial_before_play_tells_no_watcher():
    write_house(HARMLESS)
    assert play().stdout.count("heard end") == 1


def test_a_record_that_does_not_replay_names_its_plugins():
    record = played(variant_with(write_house("def koikoi_payments(): return (1, 0)"))).record()
    write_house("def koikoi_payments(): return (2, 0)")
    first, *_ = koikoi.load_record(record.to_document(), plugin_path=[FILE]).differences
    assert "plugin house may have changed, or may not be pure" in first.problem


def test_validate_replays_under_rules_that_are_loaded_again():
    source = """
        loads = itertools.count()
        def koikoi_counters():
            return [Counter("drift", start=next(loads))]
        def koikoi_after_turn(table):
            return Pay(table.counter("drift"), to=0)
        """
    [found] = koikoi.validate(variant_with(write_house(source)))
    assert "plugin house may have changed, or may not be pure" in found.message
