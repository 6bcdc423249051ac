"""Compiles a variant's yaku, modifiers, deal checks and formulas into the kernel's Config."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from koikoi.kernel import codes
from koikoi.kernel.config import CheckRow, Formula, ModifierRow, YakuRow
from koikoi.kernel.facts import Snapshot
from koikoi.kernel.patterns import Clause, Pattern
from koikoi.rules import formula
from koikoi.rules.card_values import card_worth
from koikoi.rules.cards import BIT_OF, KINDS, find_card
from koikoi.rules.deck import fill_deck
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.position import Position, pile_of
from koikoi.rules.programs import steps_of
from koikoi.rules.rows import DealCheck, Modifier, Needs, Value, Yaku, conditions_of
from koikoi.rules.rule_function import RuleFunction
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.sets import UNDECIDED, Need
from koikoi.rules.settings import fill_settings
from koikoi.rules.variant import FORMULA_KEYS, Variant
from koikoi.util.text import fold

_VERDICTS: dict[str, codes.Verdict] = {
    "win": codes.DEAL_WON,
    "redeal": codes.DEAL_REDEAL,
    "draw": codes.DEAL_DRAW,
    "capture": codes.DEAL_PLAY,
    "pay": codes.DEAL_PAY,
}


def fill_config(variant: Variant, book: Rulebook) -> None:
    """Write every rule of `variant` into `book.config`."""
    config = book.config
    fill_settings(variant, config)
    fill_deck(variant, book.sets, config)
    config.counter_starts = book.counters.starts()
    config.lasting_places = book.counters.lasting_places()
    config.keeps_history = config.shows_results = False
    for key in FORMULA_KEYS:
        setattr(config, key, _formula(getattr(variant, key), key, book))
    config.either_or_card = BIT_OF.get(book.sets.either_or, 0)
    config.readings = sum(book.sets.readings)
    config.first_reading = _printed_reading(book) if config.converts else UNDECIDED

    checks, yaku = variant.deal_checks.values(), variant.yaku.values()
    # A check in no group has no rival.
    groups = [fold(check.group) or number for number, check in enumerate(checks)]
    config.checks = tuple(
        _check_row(check, groups.index(group), book)
        for check, group in zip(checks, groups, strict=True)
    )
    config.checks_pay = any(check.then == "pay" for check in checks)
    config.dealer_claims = bool(config.jokers) or any(check.then == "capture" for check in checks)
    ranks = {row_id: rank for rank, row_id in enumerate(sorted(variant.yaku))}
    config.yaku = tuple(_yaku_row(row, ranks[row.id], book) for row in yaku)
    config.set_gates([_gate(_needs(row.needs, book), book) for row in yaku])
    config.modifiers = tuple(_modifier_row(row, book) for row in variant.modifiers.values())
    config.prices_payers = any(row.per_payer for row in config.modifiers)
    config.modifies_everything = any(row.is_common for row in config.modifiers)
    config.never_stops = config.may_stop.is_constant and not config.may_stop.constant
    config.worth = card_worth(yaku, book.sets, config)

    config.captures_hook = config.playable_hook = config.stop_hook = config.call_hook = None
    config.payment_hook = config.dealer_hook = config.match_over_hook = None
    config.champion_hook = config.stack_hook = None
    config.wild_cards = 0
    config.closing_step = codes.STEP_SCORE


def _printed_reading(book: Rulebook) -> int:
    """The either-or card's printed kind, or its highest kind if it cannot count as that."""
    readings = book.sets.readings
    printed = [bit for bit, kind in readings.items() if kind == find_card(book.sets.either_or).kind]
    return next(iter(printed or readings), UNDECIDED)


def _needs(needs: Needs, book: Rulebook) -> list[Need]:
    """Read the clauses. Those that ask for a whole fixed set are merged, to be tested at once."""
    clauses = [Need.read(clause) for clause in needs]
    fixed = [
        need
        for need in clauses
        if need.count is None and len(need.months) == 1 and book.sets.weights(need, 0)
        if not (book.sets.either_or and need.of[0] in KINDS)  # merging would lose its reading
    ]
    gathered = [Need(tuple(need.of[0] for need in fixed))] if fixed else []
    return gathered + [need for need in clauses if need not in fixed]


def _pattern(needs: Needs, months: Sequence[int], book: Rulebook) -> Pattern:
    sets = book.sets
    clauses = (Clause(sets.compile(n), sets.size(n), n.extra) for n in _needs(needs, book))
    return Pattern(tuple(clauses), months)


def _gate(needs: list[Need], book: Rulebook) -> tuple[int, int]:
    """A quick test before a yaku's full one: a mask, and how many of its cards a pile needs."""
    gates = [(0, 0)]
    for need in needs:
        weights = {
            bit: w for month in need.months for bit, w in book.sets.bit_weights(need, month).items()
        }
        heaviest = 9 if len(need.months) > 1 and need.count else max(weights.values(), default=1)
        gates.append((sum(weights), -(-book.sets.size(need) // heaviest)))
    return max(gates, key=lambda gate: gate[1])


def _yaku_row(yaku: Yaku, rank: int, book: Rulebook) -> YakuRow:
    rule = f"yaku.{yaku.id}"
    replaced = [book.yaku_rows[fold(other)] for other in yaku.replaces]
    return YakuRow(
        _pattern(yaku.needs, yaku.months, book),
        tuple(_formula(part, f"{rule}.when", book, True) for part in conditions_of(yaku)),
        _formula(yaku.points, f"{rule}.points", book, True),
        [row for row in replaced if row >= 0],
        rank,
        alone=yaku.alone,
        prompts=yaku.prompts,
        for_each=yaku.for_each,
    )


def _modifier_row(modifier: Modifier, book: Rulebook) -> ModifierRow:
    rule = f"modifiers.{modifier.id}"
    key = "add" if modifier.times is None else "times"
    return ModifierRow(
        tuple(_formula(part, f"{rule}.when", book) for part in conditions_of(modifier)),
        _formula(getattr(modifier, key), f"{rule}.{key}", book),
        key == "times",
        modifier.per_payer and book.config.sides > 2,  # a lone opponent is the payer anyway
        modifier.applies_to == "everything",
    )


def _check_row(check: DealCheck, group: int, book: Rulebook) -> CheckRow:
    code = cast(PluginCode | None, check.when)
    book.calls_python |= code is not None
    return CheckRow(
        f"deal_checks.{check.id}",
        check.in_ == "field",
        _pattern(check.needs, check.months, book),
        partial(_meets_check, code, book) if code else None,
        _VERDICTS[check.then],
        _formula(check.points or 0, f"deal_checks.{check.id}.points", book, True),
        group,
    )


def _meets_check(code: PluginCode, book: Rulebook, facts: Snapshot, cards: int) -> bool:
    return code.whole_number(code(pile_of(cards, Position(book, facts)))) != 0


def _formula(value: Value, rule: str, book: Rulebook, inside_yaku: bool = False) -> Formula:
    if isinstance(value, int):
        return Formula(rule, constant=int(value))
    if isinstance(value, str):
        return Formula(rule, steps=steps_of(formula.parse(value), book))
    book.calls_python = True
    function = RuleFunction(cast(PluginCode, value), book, inside_yaku)
    book.config.keeps_history |= function.wants_history
    return Formula(rule, function=function.answer)
