"""A loser's pile in brief: a few rough counts, in place of its cards.

That is enough where only `per_payer` modifiers look at the pile, and only compare counts with
numbers. Those numbers cut each count into ranges. Any pile in the same ranges stands in for it.
"""

import ast
from collections.abc import Iterator, Mapping
from itertools import pairwise

from koikoi.kernel import codes, payouts, scoring
from koikoi.kernel.state import State
from koikoi.rules import formula
from koikoi.rules.cards import BIT_OF, cards_in, mask_of
from koikoi.rules.rows import Modifier, conditions_of
from koikoi.rules.sets import KIND_OF_READING
from koikoi.rules.variant import Variant, cached_per_variant, rulebook
from koikoi.rules.variant_queries import formula_steps, has_stops
from koikoi.scorebook.entries import Entry, SideEntry

_COUNT = "opponent_captured"
# By a set's id, the lowest count of the range that a pile's count is in
Ranges = tuple[tuple[str, int], ...]


@cached_per_variant
def cuts_of(variant: Variant) -> Mapping[str, tuple[int, ...]]:
    """Where each range begins, for each set that is counted. Empty if counts will not do."""
    book, steps = rulebook(variant), formula_steps(variant)
    found = [cut for row in variant.modifiers.values() for cut in _cuts_in(variant, row)]
    is_all = len(found) == sum(step.reads in (_COUNT, "opponent_points") for step in steps)
    if not (is_all and has_stops(variant)) or book.config.everyone_scores:
        return {}
    cuts: dict[str, set[int]] = {}
    for name, starts in found:
        cuts.setdefault(name, {0}).update(start for start in starts if start > 0)
    # The count of all the cards comes last, since it is seldom wanted.
    return {name: tuple(sorted(cuts[name])) for name in sorted(cuts, key=lambda n: (n == "any", n))}


def modifiers_counting(variant: Variant, name: str) -> list[Modifier]:
    return [row for row in variant.modifiers.values() if name in dict(_cuts_in(variant, row))]


def _cuts_in(variant: Variant, row: Modifier) -> Iterator[tuple[str, list[int]]]:
    return counts_tested(variant, row, _COUNT) if row.per_payer else iter(())


def counts_tested(variant: Variant, row: Modifier, count: str) -> Iterator[tuple[str, list[int]]]:
    """Each set whose `count` a row's conditions only test against numbers, with its cuts."""
    for text in conditions_of(row):
        for call, starts in _tests(formula.syntax_tree(text)) if isinstance(text, str) else ():
            match call:
                case ast.Call(ast.Name(function), [ast.Constant(str(name))]) if function == count:
                    yield rulebook(variant).sets.find(name) or name, starts


def _tests(condition: ast.expr) -> Iterator[tuple[ast.expr, list[int]]]:
    """Each value that a condition tests, and the numbers from which that test's answer changes."""
    match condition:
        case ast.BoolOp(_, parts):
            yield from (test for part in parts for test in _tests(part))
        case ast.UnaryOp(ast.Not(), part):
            yield from _tests(part)
        case ast.Compare(left, signs, rest):
            values = [left, *rest]
            links = list(zip(signs, pairwise(values), strict=True))
            for value in values:
                cuts = [_cuts(sign, pair, value) for sign, pair in links if value in pair]
                if all(cuts):
                    yield value, [start for starts in cuts for start in starts]
        case _:
            yield condition, [1]


def _cuts(sign: ast.cmpop, pair: tuple[ast.expr, ast.expr], value: ast.expr) -> list[int]:
    """Where one comparison of a value changes its answer. Empty unless that is with a number."""
    is_left = value is pair[0]
    match pair[is_left], sign:
        case ast.Constant(int(number)), ast.Eq() | ast.NotEq():
            return [number, number + 1]
        case ast.Constant(int(number)), _:
            return [number if isinstance(sign, ast.Lt | ast.GtE) == is_left else number + 1]
    return []


def brief_sides(variant: Variant, entry: Entry) -> list[int]:
    """The losers whose piles are given in brief."""
    if not (
        entry.brief and entry.ending == "stop" and entry.winner is not None and cuts_of(variant)
    ):
        return []
    own = rulebook(variant).config.side_of[entry.winner]
    sides = enumerate(entry.sides)
    return [n for n, one in sides if n != own and not (one.captured or one.chaff or one.rest)]


def possible_piles(variant: Variant, state: State, entry: Entry) -> dict[Ranges, int]:
    """A pile for each mix of ranges that the cards in no other place can make, the lowest first."""
    book, cuts = rulebook(variant), cuts_of(variant)
    taken = mask_of(card for side in entry.sides for card in side.captured)
    sets = [(book.sets.compile_name(name), cuts[name][-1]) for name in cuts]
    by_counts = {(0,) * len(sets): 0}
    for card in cards_in(book.config.deck & ~taken & ~book.config.either_or_card):
        for pile in [pile | BIT_OF[card.id] for pile in by_counts.values()]:
            counts = tuple(min(cards.count(pile, state.month), top) for cards, top in sets)
            by_counts.setdefault(counts, pile)
    piles: dict[Ranges, int] = {}
    for counts, pile in sorted(by_counts.items()):
        ranges = tuple(
            (name, range_of(cuts[name], n)) for name, n in zip(cuts, counts, strict=True)
        )
        piles.setdefault(ranges, pile)
    return piles


def range_of(cuts: tuple[int, ...], count: int) -> int:
    return max(start for start in cuts if start <= count)


def answers_of(variant: Variant, side: SideEntry) -> dict[str, int]:
    """The ranges that were given. Unless told otherwise, a loser has captured something."""
    cuts = cuts_of(variant)
    usual = {"any": 1} if cuts.get("any") == (0, 1) else {}
    return usual | {name: range_of(cuts[name], n) for name, n in side.holds if name in cuts}


def counts_that_matter(
    variant: Variant, laid: State, entry: Entry, side: int
) -> Iterator[tuple[str, list[int], int | None]]:
    """Each set whose count could change a loser's share, its possible ranges, and its answer.

    The answer is None only if the share cannot be told without it.
    """
    piles, answers = possible_piles(variant, laid, entry), answers_of(variant, entry.sides[side])
    effects = {ranges: _effect(laid, entry, side, pile) for ranges, pile in piles.items()}
    names = list(cuts_of(variant))
    for name in names[::-1]:
        others = [other for other in names if other != name]
        told = {(*(dict(ranges)[other] for other in others),): n for ranges, n in effects.items()}
        if all(
            told[*(dict(ranges)[other] for other in others)] == n for ranges, n in effects.items()
        ):
            names = others
    open_mixes = fitting(piles, answers)
    is_told = len({effects[ranges] for ranges in open_mixes}) == 1
    # Whoever has any of the other sets has captured something, so that is asked only after them.
    is_empty = all(answers.get(name) == 0 for name in names if name != "any")
    if cuts_of(variant).get("any") == (0, 1) and answers["any"] and not is_empty:
        names = [name for name in names if name != "any"]
    for name in names:
        implied = dict(open_mixes[0])[name] if is_told else None
        starts = sorted({dict(ranges)[name] for ranges in piles} | {answers.get(name, 0)})
        yield name, starts, answers.get(name, implied)


def _effect(laid: State, entry: Entry, side: int, pile: int) -> tuple[object, ...]:
    """The modifiers that apply to a loser with some pile, for each way to count the winner's."""
    state, config = laid.copy(), laid.config
    state.captured = [pile if n == side else cards for n, cards in enumerate(laid.captured)]
    readings = [laid.reading]
    if laid.captured[laid.side] & config.either_or_card and not entry.counted_as:
        readings = [bit for bit in KIND_OF_READING if bit & config.readings]
    applied: list[tuple[int, int]] = []
    for state.reading in readings:
        state.reading_is_final = True
        scoring.count_yaku(state, state.seat)
        payouts.share_of(state, state.seat, side, applied)
        applied.append((codes.NOBODY, 0))
    return tuple(applied)


def fitting(piles: Mapping[Ranges, int], answers: Mapping[str, int]) -> list[Ranges]:
    return [ranges for ranges in piles if answers.items() <= set(ranges)]
