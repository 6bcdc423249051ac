"""A variant as the kernel reads it. Built once by `koikoi.rules`, and never changed in play."""

from collections.abc import Callable, Sequence
from typing import Any

from koikoi.kernel import bits, codes
from koikoi.kernel.bits import zeros
from koikoi.kernel.facts import Snapshot
from koikoi.kernel.patterns import Pattern, WeightedSet


class Step:
    """One instruction of a postfix program. `target` is where a jump lands.

    A step that reads a value can do the work of the steps after it. With a `comparison` it
    compares the value to `bound`. With a `target` it pushes nothing, and jumps if the value is 0.
    """

    def __init__(
        self, op: int, argument: int = 0, target: int = 0, cards: WeightedSet | None = None
    ) -> None:
        self.op = op
        self.argument = argument
        self.target = target
        self.cards = cards
        self.comparison = self.bound = 0
        # Set by its Formula: its index, and the steps that come next without a jump and with one
        self.place = 0
        self.following: Step | None = None
        self.landing: Step | None = None


def _step_at(steps: tuple[Step, ...], place: int) -> Step | None:
    """The step to take at a place, past any plain jumps. None ends the program."""
    while place < len(steps) and steps[place].op == codes.OP_JUMP:
        place = steps[place].target
    return steps[place] if place < len(steps) else None


class Formula:
    """A constant, a postfix program, or a plugin's function, which sets `Snapshot.answer`."""

    def __init__(
        self,
        rule: str,
        constant: int = 0,
        steps: tuple[Step, ...] | None = None,
        function: Callable[[Snapshot], None] | None = None,
    ) -> None:
        self.rule = rule
        self.constant = constant
        self.steps = steps
        self.first = steps[0] if steps else None
        for place, step in enumerate(steps or ()):
            assert steps is not None
            step.place, step.following = place, _step_at(steps, place + 1)
            step.landing = _step_at(steps, step.target) if step.target else step.following
        self.function = function
        # A cache, by side: the function's last answer that read nothing but the captured cards
        self.known: list[Snapshot | None] = [None] * codes.MAX_SEATS
        self.is_constant = steps is None and function is None
        self.reads_opponent = codes.OP_OPPONENT_POINTS in [step.op for step in steps or ()]


class YakuRow:
    """One yaku. `replaces` lists row numbers. Of two that pay alike, the lower `rank` is best."""

    def __init__(
        self,
        pattern: Pattern,
        conditions: tuple[Formula, ...],
        points: Formula,
        replaces: Sequence[int],
        rank: int,
        *,
        alone: bool,
        prompts: bool,
        for_each: bool,
    ) -> None:
        self.pattern = pattern
        self.conditions = conditions
        self.points = points
        self.rank = rank
        self.alone = alone
        self.prompts = prompts
        self.for_each = for_each
        self.replaces_any = bool(replaces)
        self.replaces = zeros(codes.YAKU_WORDS)
        for row in replaces:
            self.replaces[row >> 6] |= bits.bit(row & 63)


class ModifierRow:
    """One modifier: it adds its amount to the score, or multiplies the score by it.

    One that `is_common` applies to everything, and not just to yaku.
    """

    def __init__(
        self,
        conditions: tuple[Formula, ...],
        amount: Formula,
        multiplies: bool,
        per_payer: bool,
        is_common: bool,
    ) -> None:
        self.is_common = is_common
        self.per_payer = per_payer
        self.conditions = conditions
        self.amount = amount
        self.multiplies = multiplies


class CheckRow:
    """One deal check. `condition` is a plugin's function of a position and its dealt cards.

    With the verdict DEAL_PLAY, the dealer captures the cards that meet it. Checks that pay are
    rivals if they have the same `group`.
    """

    def __init__(
        self,
        rule: str,
        on_field: bool,
        pattern: Pattern,
        condition: Callable[[Snapshot, int], bool] | None,
        verdict: codes.Verdict,
        points: Formula,
        group: int,
    ) -> None:
        self.group = group
        self.rule = rule
        self.on_field = on_field
        self.pattern = pattern
        self.condition = condition
        self.verdict = verdict
        self.points = points


class Config:
    """Every rule of a variant. A threshold, cap, target or limit of 0 is off."""

    # Seats
    seats: int
    sides: int
    side_of: list[int]
    next_seat: list[int]
    # The first dealer. Under a tied cut, the card with the lower entry in `cut_ranks` wins.
    first_dealer: codes.FirstDealer
    fixed_dealer: int
    cut_ranks: list[int]
    # Dealing
    deck: int
    jokers: int
    deck_size: int
    new_deck: list[int]
    hand_size: int
    dealt_size: int
    deal_order: list[int]
    checks: tuple[CheckRow, ...]
    dealer_claims: bool
    checks_pay: bool
    both_lucky: codes.Verdict
    # The turn
    draw: codes.Draw
    captures_late: bool
    plays_out_stock: bool
    either_or_card: int
    readings: int  # a bit for each of that card's kinds
    first_reading: int
    takes_best_reading: bool
    converts: bool
    stop_minimum: Formula
    may_stop: Formula
    never_stops: bool  # whether `may_stop` is plainly off
    may_call: Formula
    last_card_stops: bool
    after_call: codes.AfterCall
    # Scoring
    yaku: tuple[YakuRow, ...]
    pays_best_yaku: bool
    modifiers: tuple[ModifierRow, ...]
    prices_payers: bool  # whether any modifier is `per_payer`
    modifies_everything: bool  # whether any modifier `is_common`
    handicap_add: list[int]  # by side
    handicap_times: list[int]
    doubling_threshold: int
    score_cap: int
    values_cards: bool
    cards_need_exhaustion: bool  # whether they are paid only when the cards run out
    card_values: list[int]
    par: int
    # Settling a round
    everyone_scores: bool
    exhausted: codes.Exhausted
    dealer_privilege: int
    unfinished_call: codes.UnfinishedCall
    payment: codes.Payment
    liable_caller: codes.LiableCaller
    shortfall: codes.Shortfall
    winnings_limit: int
    payment_cap: int
    forgives: bool  # whether any of those three can let a loser off
    # Between rounds
    dealer_after_win: codes.NextDealer
    draw_passes_deal: bool
    redeal_passes_deal: bool
    rounds: int
    extra_rounds: int
    limit_draws: bool
    starting_totals: list[int]  # by side
    knockout: bool
    target_score: int
    # What each card is worth to the greedy player, month by month
    worth: list[int]
    # Plugins' rules, or None. See `koikoi.hooks.rule_hooks` for what each is given.
    captures_hook: Any
    wild_cards: int  # that hook is asked only where one of these is played, or lies on the field
    playable_hook: Any
    stack_hook: Any
    stop_hook: Any
    call_hook: Any
    payment_hook: Any
    dealer_hook: Any
    match_over_hook: Any
    champion_hook: Any
    plugins_end_match: bool
    # Plugins that act. See `koikoi.hooks.action_hooks`.
    moment_hooks: tuple[Any, ...]
    # By hook point: each hook's `when`, of which one must hold, or none if some hook has none
    hook_conditions: tuple[tuple[Formula, ...], ...]
    card_hook: Any
    moves_hook: Any
    make_move_hook: Any
    remainder_hook: Any
    result_hook: Any
    # Each counter has MAX_SEATS places, by side. One for the whole table uses its first.
    counter_starts: tuple[int, ...]
    lasting_places: frozenset[int]  # the places that a new deal does not reset
    # Summaries of the hooks, so that a game without plugins tests one flag at each hook point
    keeps_history: bool
    shows_results: bool  # whether a hook is given a Result, so that even playouts need a ledger
    plugins_act: bool
    plugins_offer: bool
    watched_cards: int  # with one of these played or on the field, captures skip the fast path
    closing_step: codes.TurnStep  # the step that follows a turn's captures

    def set_gates(self, gates: Sequence[tuple[int, int]]) -> None:
        """Give each yaku a cheap test that most piles fail: at least so many of some cards.

        A gate is a counter just wide enough for its cards, which starts so that its top bit comes
        on as the gate is passed. A dozen or so share a word, and one addition moves them all.
        """
        starts, tops = zeros(codes.GATE_WORDS), zeros(codes.GATE_WORDS)
        # By word, then by month and subset of its four cards: what capturing those adds
        steps = [zeros(codes.GATE_STEPS) for _ in starts]
        rows = [zeros(codes.MASK_BITS) for _ in starts]
        word = place = 0
        for number, (cards, wanted) in enumerate(gates):
            least = min(wanted, bits.count(cards) + 1)
            top = (max(least, bits.count(cards) - least + 1) - 1).bit_length()
            if place + top >= codes.MASK_BITS:
                word, place = word + 1, 0
            starts[word] += bits.bit(place + top) - least * bits.bit(place)
            tops[word] += bits.bit(place + top)
            rows[word][place + top] = number
            for entry in range(codes.GATE_STEPS):
                month, taken = divmod(entry, 16)
                steps[word][entry] += bits.count(cards >> 4 * month & taken) * bits.bit(place)
            place += top + 1
        self.gate_words = word + 1
        self.gate_starts, self.gate_tops = starts, tops
        self.gate_steps, self.gate_rows = steps, rows
