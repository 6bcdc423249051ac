"""A variant as the kernel reads it. Built once by `koikoi.rules`, and never changed in play."""

from collections.abc import Callable, Sequence
from typing import Any

from koikoi.kernel import bits, codes
from koikoi.kernel.bits import zeros
from koikoi.kernel.facts import Facts


class WeightedSet:
    """Cards that each count 1 to 9. It may differ from month to month."""

    def __init__(self, planes_by_month: Sequence[Sequence[int]]) -> None:
        # Plane n of a month holds the cards whose weight has bit n set.
        self.planes = [plane for planes in planes_by_month for plane in planes]
        self.weighted = any([any(planes[1:]) for planes in planes_by_month])  # noqa: C419

    def count(self, cards: int, month: int) -> int:
        """Add up the weights of `cards`. Months count from 0."""
        first = month * codes.WEIGHT_BITS
        total = bits.count(cards & self.planes[first])
        if self.weighted:
            for plane in range(1, codes.WEIGHT_BITS):
                total += bits.count(cards & self.planes[first + plane]) << plane
        return total


class Step:
    """One instruction of a postfix program. `target` is where a jump lands."""

    def __init__(
        self, op: int, argument: int = 0, target: int = 0, cards: WeightedSet | None = None
    ) -> None:
        self.op = op
        self.argument = argument
        self.target = target
        self.cards = cards


class Formula:
    """A constant, a postfix program, or a plugin's function, which writes its answer in Facts."""

    def __init__(
        self,
        rule: str,
        constant: int = 0,
        steps: tuple[Step, ...] | None = None,
        function: Callable[[Facts], None] | None = None,
    ) -> None:
        self.rule = rule
        self.constant = constant
        self.steps = steps
        self.function = function
        # For each seat, the last answer that rested on the captured cards alone
        self.known: list[Facts | None] = [None, None]
        self.is_constant = steps is None and function is None
        self.reads_opponent = codes.OP_OPPONENT_POINTS in [step.op for step in steps or ()]


class Clause:
    """At least `count` of some cards, and `extra` points for each one more."""

    def __init__(self, cards: WeightedSet, count: int, extra: int) -> None:
        self.cards = cards
        self.count = count
        self.extra = extra


class YakuRow:
    """One yaku. `replaces` lists row numbers."""

    def __init__(
        self,
        clauses: tuple[Clause, ...],
        conditions: tuple[Formula, ...],
        points: Formula,
        replaces: Sequence[int],
        alone: bool,
    ) -> None:
        self.clauses = clauses
        self.conditions = conditions
        self.points = points
        self.alone = alone
        self.replaces_any = bool(replaces)
        self.replaces = zeros(codes.YAKU_WORDS)
        for row in replaces:
            self.replaces[row >> 6] |= bits.bit(row & 63)


class ModifierRow:
    """One modifier: it adds its amount to the score, or multiplies the score by it."""

    def __init__(self, conditions: tuple[Formula, ...], amount: Formula, multiplies: bool) -> None:
        self.conditions = conditions
        self.amount = amount
        self.multiplies = multiplies


class CheckRow:
    """One deal check. `condition` is a plugin's function of the dealt cards."""

    def __init__(
        self,
        rule: str,
        on_field: bool,
        months: Sequence[int],
        clauses: tuple[Clause, ...],
        condition: Callable[[int], bool] | None,
        redeals: bool,
        points: int,
    ) -> None:
        self.rule = rule
        self.on_field = on_field
        # Entry n is how many months must have more than n cards.
        self.months_needed = zeros(codes.MONTH_SIZE)
        for size in set(months):
            self.months_needed[size - 1] = len([other for other in months if other >= size])
        self.largest_group = max(months, default=0)
        self.clauses = clauses
        self.condition = condition
        self.redeals = redeals
        self.points = points


class Tables:
    """Every rule of a variant. A threshold, cap or target of 0 is off."""

    # Dealing
    hand_size: int
    dealt_size: int
    deal_order: list[int]
    checks: tuple[CheckRow, ...]
    both_lucky: int
    # The turn
    always_draw: bool
    stop_minimum: Formula
    may_call: Formula
    last_card_stops: bool
    needs_new_yaku: bool
    # Scoring
    yaku: tuple[YakuRow, ...]
    modifiers: tuple[ModifierRow, ...]
    doubling_threshold: int
    score_cap: int
    # Between rounds
    exhausted: int
    dealer_privilege: int
    caller_collects: bool
    dealer_after_win: int
    draw_passes_deal: bool
    payment: int
    rounds: int
    starting_points: int
    knockout: bool
    target_score: int
    tie_plays_on: bool
    # What each card is worth to the greedy player, month by month
    worth: list[int]
    # Plugins' rules, or None. See `koikoi.hooks.play` for what each is given.
    captures_hook: Any
    playable_hook: Any
    stop_hook: Any
    call_hook: Any
    payment_hook: Any
    dealer_hook: Any
    match_over_hook: Any

    def set_gates(self, gates: Sequence[tuple[int, int]]) -> None:
        """Give each yaku a cheap test that most hands fail: at least so many of some cards.

        A gate is a counter just wide enough for its cards, which starts so that its top bit comes
        on as the gate is passed. A dozen or so share a word, and one addition moves them all.
        """
        starts, tops = zeros(codes.GATE_WORDS), zeros(codes.GATE_WORDS)
        # What each of the 16 sets of each month's cards adds to each word
        steps = [zeros(codes.MONTHS * 16) for _ in starts]
        rows = [zeros(64) for _ in starts]
        word = place = 0
        for number, (cards, wanted) in enumerate(gates):
            least = min(wanted, bits.count(cards) + 1)
            top = (max(least, bits.count(cards) - least + 1) - 1).bit_length()
            if place + top >= 64:
                word, place = word + 1, 0
            starts[word] += bits.bit(place + top) - least * bits.bit(place)
            tops[word] += bits.bit(place + top)
            rows[word][place + top] = number
            for entry in range(codes.MONTHS * 16):
                month, taken = divmod(entry, 16)
                steps[word][entry] += bits.count(cards >> 4 * month & taken) * bits.bit(place)
            place += top + 1
        self.gate_words = word + 1
        self.gate_starts, self.gate_tops = starts, tops
        self.gate_steps, self.gate_rows = steps, rows
