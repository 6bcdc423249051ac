"""Errors and warnings for handicaps, limits, deals that pay, and a match that is too short."""

import pytest

import koikoi
from koikoi.lint.idle_mods import idle_warnings, own_mods
from koikoi.lint.misleading_lines import warn_of_misreadings
from koikoi.loader.loading import load
from koikoi.loader.report import Report
from support import run

THREE = "mods: [three-players]"
PURSES = "payment: transfer\nstarting_points: 10"
ENDLESS = "rounds: off\ntarget_score: 50"
TRIPLE = "{in: hand, months: [3], then: pay, points: 2, group: months}"
FINALE = "extends: standard\nmodifiers:\n  m: {name: M, when: round == 12, times: 2}\n"


def doubling(when, more=""):
    return f"modifiers: {{m: {{name: M, times: 2, when: {when}{more}}}}}"


def beside_triple(months, points, group="months"):
    other = f"{{in: hand, months: {months}, then: pay, points: {points}, group: {group}}}"
    return f"deal_checks:\n  t: {TRIPLE}\n  u: {other}"


@pytest.fixture
def problems(write):
    """What `validate` finds in some lines, short of playing trial games."""

    def found(lines):
        try:
            loaded = load(write("v.yaml", f"extends: standard\n{lines}\n"))
        except koikoi.VariantError as error:
            return error.diagnostics
        warn_of_misreadings(loaded, report := Report())
        idle = idle_warnings(loaded, own_mods(loaded))
        return (*loaded.variant.warnings, *idle, *report.diagnostics)

    return found


@pytest.mark.parametrize(
    ("lines", "code", "words"),
    [
        ("handicaps:\n  third-seat: {start: 1}", "bad-seats", "only 2 players"),
        (
            "mods: [teams]\nhandicaps:\n  fourth-seat: {add: 1}\n  second-seat: {start: 1}",
            "bad-seats",
            "are partners",
        ),
        (
            f"knockout: on\n{PURSES}\nhandicaps: {{first-seat: {{start: -10}}}}",
            "knockout-at-start",
            "first-seat starts at 0",
        ),
        (
            f"target_score: 30\n{PURSES}\nhandicaps: {{second-seat: {{start: 20}}}}",
            "target-reached",
            "second-seat starts at 30",
        ),
        (f"{THREE}\nsitting_out: {{blank_from: 3}}", "bad-seats", "leave a seat empty"),
        ("deal_checks: {four-in-hand: {group: luck}}", "bad-value", "only checks that pay"),
        (doubling("on", ", per_payer: on, applies_to: everything"), "bad-value", "each payer"),
        ("handicaps:\n  Hana: {start: 10}", "unknown-key", "names a seat, not a person"),
        ("handicaps:\n  2: {start: 10}", "unknown-key", "Did you mean 'second-seat'?"),
        ("handicaps:\n  second-seat: 10", "bad-value", "{start: 10} is a head start"),
    ],
)
def test_an_error_is_at_the_line_at_fault(problems, lines, code, words):
    [found] = problems(lines)
    assert (found.severity, found.code, found.line) == ("error", code, lines.count("\n") + 2)
    assert words in f"{found.message} {found.hint}"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("starting_points: 10\nshortfall: forgiven", "nobody loses points"),
        ("payment: transfer\nshortfall: forgiven", "everyone starts with no points"),
        ("payment: transfer\nwinnings_limit: 1", "everyone starts with no points"),
        ("payment: deduct\nwinnings_limit: 1", "nobody gains points"),
        ("payment_cap: 10", "nobody loses points"),
        (f"{THREE}\nliable_caller: first", "payment is bank"),
        ("payment: caller-pays\nliable_caller: first", "the only loser"),
        (f"{THREE}\npayment: caller-pays\nmay_call: off\nliable_caller: only", "nobody may call"),
        ("card_points_paid: when-exhausted", "no card has a value"),
        (
            "card_values: {bright: 9}\ncard_points_paid: when-exhausted\nexhausted: dealer-wins",
            "scores their cards",
        ),
        ("sitting_out:\n  sales_join_score: on", "nobody sells"),
        ("handicaps:\n  first-seat: {times: 1}", "gives no head start"),
        (f"{ENDLESS}\n{doubling('is_last_round')}", "no round is the last"),
        (f"{ENDLESS}\n{doubling('is_last_round or calls')}", "no round is the last"),
        (f"{ENDLESS}\nmods: [last-round-double]", "no round is the last"),
        ("rounds: 1\nmods: [winning-streak]", "wins_in_a_row is always 0"),
        (doubling("not stopped"), "stopped is true whenever"),
        (
            "deal_checks: {four-in-hand: off}\n"
            + doubling("is_dealer", ", applies_to: everything"),
            "only the score for yaku",
        ),
        (f"deal_checks:\n  t: {TRIPLE}", "no other deal check is in the group"),
        (beside_triple([3, 3], 1), "dearer and in the same group"),
        (beside_triple([2, 2, 2], 0), "never worth more than 0"),
        (beside_triple([4], 9), "wins the round first"),
    ],
)
def test_a_rule_that_does_nothing_where_it_stands(problems, lines, words):
    [found] = problems(lines)
    assert (found.severity, found.line) == ("warning", lines.count("\n") + 2)
    assert words in found.message


@pytest.mark.parametrize(
    "lines",
    [
        "handicaps: {third-seat: off}",
        "knockout: on\npayment: deduct\nhandicaps: {first-seat: &a {start: 9}, second-seat: *a}",
        "payment: transfer\nshortfall: forgiven\nhandicaps: {first-seat: {start: 9}}",
        "starting_points: 10\nshortfall: forgiven\nsitting_out: {drop_out_fee: 1}",
        f"{PURSES}\nshortfall: forgiven\nwinnings_limit: 1\npayment_cap: 9",
        f"handicaps: {{first-seat: {{start: -5}}}}\n{doubling('total < 0')}",
        "score_cap: 500\nhandicaps: {first-seat: {times: 100}}",
        f"unfinished_call: collect\n{doubling('not stopped')}",
        doubling("not stopped and cards_left == 8", ", applies_to: everything"),  # a lucky hand
        doubling("wins_in_a_row == 11"),
        f"rounds: 6\n{doubling('is_last_round or rounds == 12')}",
        f"rounds: 6\ntie: extra-round\n{doubling('round > 6')}",
        doubling("round <= 12 and calls"),
        beside_triple([3, 3], 6),
        f"both_lucky: play\n{beside_triple([4], 9)}",
    ],
)
def test_a_live_rule_is_not_called_idle(problems, lines):
    assert problems(lines) == ()


@pytest.mark.parametrize(
    "lines",
    [
        doubling("round == 12"),
        doubling("month == 12 or calls"),
        f"tie: extra-round\n{doubling('round >= 12')}",
        "may_call: round != 12",
        "deal_checks: {four-in-hand: {points: 12 if round == 12 else 6}}",
    ],
)
def test_a_test_for_a_longer_match_names_is_last_round(problems, lines):
    [found] = problems(f"rounds: 6\n{lines}")
    assert (found.line, "is_last_round" in found.hint) == (lines.count("\n") + 3, True)


def test_a_child_that_only_shortens_the_match_is_told_where_the_rule_is(write):
    write("club.yaml", FINALE)
    [found] = koikoi.load_variant(write("v.yaml", "extends: club.yaml\nrounds: 6\n")).warnings
    assert (found.file, found.line, found.code) == ("v.yaml", 2, "no-effect")
    assert "is_last_round" in found.hint
    assert "club.yaml:3" in found.hint


@pytest.mark.parametrize("flags", [("--set", "rounds=3"), ("--mod", "half-year")])
def test_any_command_warns_of_a_rule_that_its_flags_cut_off(write, flags):
    write("club.yaml", FINALE)
    assert run("diff", "standard", "club.yaml").stderr == ""
    assert run("diff", "standard", "club.yaml", *flags).stderr.count("is_last_round") == 1
