"""Scores one entry: writes its facts into a kernel state, and has the kernel end the round."""

from collections.abc import Sequence
from typing import assert_never

from koikoi.kernel import (
    codes,
    deal_checks,
    declarations,
    effects,
    either_or,
    ledger,
    scoring,
    turns,
)
from koikoi.kernel.offers import Question, Site
from koikoi.kernel.state import State
from koikoi.presentation.words.phrases import labelled
from koikoi.rules.assumed_state import padded, reading_of
from koikoi.rules.cards import mask_of
from koikoi.rules.moves import Move, legal_moves
from koikoi.rules.rows import title_of
from koikoi.rules.tracing import Tracer
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook import brief_piles
from koikoi.scorebook.calculator.remarks import bar_to_stopping
from koikoi.scorebook.entries import Entry
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import msg


class ImpossibleError(KoikoiError):
    """An entry describes a round that these rules do not allow at this point of the match."""


class UnansweredError(ImpossibleError):
    """A plugin asked a question during scoring, and the entry has only `answered` valid answers."""

    def __init__(self, question: str, choices: Sequence[Move], answered: int) -> None:
        super().__init__(question, choices, answered)
        self.question, self.choices, self.answered = question, tuple(choices), answered

    def _as_text(self) -> str:
        # Translators: The question begins with the name of the player who is asked.
        return msg("it needs an answer from {question}", question=self.question)


def rulings_in(entry: Entry) -> dict[tuple[int, str], int]:
    """The players' answers for rules that look at the turns, as a Tracer takes them."""
    return {(side, rule): n for side, one in enumerate(entry.sides) for rule, n in one.rulings}


def lay_out(variant: Variant, state: State, entry: Entry, tracer: Tracer | None = None) -> None:
    """Set a newly opened round to the position where play ended. All cards must be named.

    `tracer` records what the rules read from here on, except when they score past calls.
    """
    book, config = rulebook(variant), state.config
    # A tracer is needed even if none was given, to substitute the entry's rulings for plugins'
    # answers.
    state.tracer = Tracer(book, rulings=rulings_in(entry)) if book.calls_python else None
    now = carried_counters(variant, state)
    for name, then in entry.priced_with:
        if now.get(name, then) != then:
            title = variant.counters[name].title
            raise ImpossibleError(
                msg("its fixed score needs checking, since {counter} has changed", counter=title)
            )
    state.dealt_field = mask_of(entry.dealt_to_field)
    if may_declare(state, entry):
        _declare(variant, state, entry, tracer)
    state.field = mask_of(entry.field)
    state.captured = padded(_piles(variant, state, entry))
    state.hands = padded(list(map(mask_of, entry.hands)))
    mover, turns = state.dealer, 0
    if entry.ending == "deal-check":
        state.field = state.dealt_field
        state.cards_left = padded([variant.hand_size] * config.seats)
    else:
        mover = (state.dealer - 1) % config.seats if entry.winner is None else entry.winner
        turns = _lay_out_hands(variant, state, entry, mover)
    is_used_up = entry.ending == "exhausted" and config.plays_out_stock
    stock = 0 if is_used_up else max(config.deck_size - config.dealt_size - turns, 0)
    state.unlisted_stock = stock if entry.stock is None else entry.stock
    try:
        _apply_changes(variant, state, entry)
    except effects.EffectError as error:
        # Translators: The problem is what a round's entry did, such as passing a limit.
        raise ImpossibleError(msg("it {problem}", context="scorebook", problem=error)) from None
    if entry.ending != "deal-check":
        _read_either_or(variant, state, entry, tracer)
    _make_calls(state, entry)
    # Calls were scored on the final position, so prefer any score that the players gave for them.
    priced = zip(entry.sides, state.passed_up, strict=False)
    state.passed_up = padded([n if one.passed_up is None else one.passed_up for one, n in priced])
    state.seat, state.side, state.turns = mover, config.side_of[mover], turns
    state.held_before = state.captured[state.side]
    state.tracer = tracer or state.tracer


def may_declare(state: State, entry: Entry) -> bool:
    """Whether deal checks that pay have a part in a round."""
    return state.config.checks_pay and entry.ending not in ("deal-check", "counted")


def _declare(variant: Variant, state: State, entry: Entry, tracer: Tracer | None) -> None:
    """Show the deal checks that pay, as things stood at the deal."""
    config, dealt = state.config, state.copy()
    hands = padded(list(map(mask_of, entry.dealt_hands)))
    dealt.field, dealt.hands = state.dealt_field, hands
    dealt.cards_left = padded([variant.hand_size] * config.seats)
    dealt.unlisted_stock = config.deck_size - config.dealt_size
    dealt.tracer = tracer or state.tracer
    for turn in range(config.seats):
        seat = (state.dealer + turn) % config.seats
        deal_checks.declare(dealt, seat, hands[seat])
    # A hand that was not entered was not shown, even if no cards at all would meet some check.
    state.declared = tuple(
        shown for shown in dealt.declared if hands[shown[0]] or config.checks[shown[1]].on_field
    )


def _piles(variant: Variant, state: State, entry: Entry) -> list[int]:
    """Each side's pile, with a stand-in for any that was given in brief."""
    piles = [mask_of(side.captured) for side in entry.sides]
    if brief := brief_piles.brief_sides(variant, entry):
        possible = brief_piles.possible_piles(variant, state, entry)
        for side in brief:
            answers = brief_piles.answers_of(variant, entry.sides[side])
            if not (fitting := brief_piles.fitting(possible, answers)):
                raise ImpossibleError(msg("the cards that are left make no such pile for a loser"))
            piles[side] = possible[fitting[0]]
    return piles


def carried_counters(variant: Variant, state: State) -> dict[str, tuple[int, ...]]:
    """Each seat's value of the counters that last from one round to the next."""
    place, sides = rulebook(variant).counters.place, state.config.side_of[: variant.players]
    return {
        row.id: tuple(state.counters[place(row.id, side)] for side in sides)
        for row in variant.counters.values()
        if row.lasts == "match"
    }


def _lay_out_hands(variant: Variant, state: State, entry: Entry, mover: int) -> int:
    """Set the size of each hand, and return the number of turns that this implies."""
    seats = range(state.config.seats)
    # The seats after the mover have had one turn fewer.
    places = [(seat - state.dealer) % len(seats) for seat in seats]
    usual = [entry.cards_left + (place > places[mover]) for place in places]
    given = [*entry.hand_sizes] or [None for _ in seats]
    if entry.winner is not None:
        given[entry.winner] = entry.cards_left
    state.cards_left = padded(
        [n if own is None else own for n, own in zip(usual, given, strict=True)]
    )
    return max(variant.hand_size - entry.cards_left - 1, 0) * len(seats) + places[mover] + 1


def settle(variant: Variant, names: Sequence[str], state: State, entry: Entry) -> None:
    """End a round that has been laid out. Raises ImpossibleError."""
    match entry.ending:
        case "stop":
            _check_win(variant, names, state)
            declarations.stop(state)
        case "exhausted":
            declarations.run_out(state)
        case "deal-check":
            _end_by_check(variant, state, entry)
        case "plugin":
            _end_by_plugin(variant, state, entry)
        case "counted":
            _end_as_counted(variant, state, entry)
        case _:
            assert_never(entry.ending)
    answered = 0
    while legal := legal_moves(state):
        if answered == len(entry.answers) or entry.answers[answered] not in legal:
            question = state.agenda[0]
            assert isinstance(question, Question)
            asked = labelled(names[question.seat], question.text)
            raise UnansweredError(asked, [*legal], answered)
        turns.apply(state, legal[entry.answers[answered]])
        answered += 1


def _apply_changes(variant: Variant, state: State, entry: Entry) -> None:
    """Do to the counters and the totals what plugins would have done during play."""
    counters = rulebook(variant).counters
    for side, changes in [(0, entry.counters), *enumerate(one.counters for one in entry.sides)]:
        for name, change in changes:
            place = counters.place(name, side)
            effects.set_counter(state, place, state.counters[place] + change)
    if any(paid := [one.paid for one in entry.sides]):
        rule = _acting_rules(variant), ""
        for payment in ledger.itemise(state, paid, codes.FOR_PLUGIN_IN_PLAY, rule):
            effects.pay(state, payment)


def _acting_rules(variant: Variant) -> str:
    """What the ledger names as the cause. An entry does not say which of the plugins acted."""
    book = rulebook(variant)
    return " / ".join(book.act_in_play or [plugin.name for plugin in book.plugins] or ["paid"])


def _read_either_or(variant: Variant, state: State, entry: Entry, tracer: Tracer | None) -> None:
    if entry.counted_as:
        state.reading = reading_of(rulebook(variant), entry.counted_as)
        return
    if entry.winner is None or not state.config.either_or_card:
        return
    final = state.copy()
    _make_calls(final, entry)
    final.tracer = tracer or state.tracer
    state.reading = either_or.reading_to_stop_on(final, entry.winner)


def _make_calls(state: State, entry: Entry) -> None:
    for seat in entry.calls:
        declarations.call(state, seat, entry.sides[state.config.side_of[seat]].improved)


def _check_win(variant: Variant, names: Sequence[str], state: State) -> None:
    if not scoring.count_yaku(state, state.seat):
        raise ImpossibleError(msg("{who} has no yaku to stop with", who=names[state.seat]))
    # Skip the check if a plugin decides it from the history of turns, which an entry lacks.
    is_blind = state.config.keeps_history and state.config.stop_hook is not None
    if not is_blind and (bar := bar_to_stopping(variant, state, state.seat)):
        raise ImpossibleError(msg("{who} may not stop: {why}", who=names[state.seat], why=bar))


def _end_by_check(variant: Variant, state: State, entry: Entry) -> None:
    check = variant.deal_checks[entry.deal_check]
    number = rulebook(variant).check_ids.index(entry.deal_check)
    winner = codes.NOBODY if entry.winner is None else entry.winner
    if check.then == "win" and check.in_ == "field":
        winner = state.dealer
    extras = 0
    if pays_by_cards(variant, entry):
        row = state.config.checks[number]
        points = deal_checks.points_for(state, row, mask_of(entry.shown), winner)
        if points < 0:
            raise ImpossibleError(msg("the cards shown do not make {check}", check=title_of(check)))
        extras = points - deal_checks.base_points(state, row, winner)
    declarations.end_by_check(state, number, winner, extras)


def pays_by_cards(variant: Variant, entry: Entry) -> bool:
    """Whether the deal check of an entry is won, and is worth more for more cards."""
    book, check = rulebook(variant), variant.deal_checks[entry.deal_check]
    clauses = book.config.checks[book.check_ids.index(entry.deal_check)].pattern.clauses
    is_won = check.then == "win" and (entry.winner is not None or check.in_ == "field")
    return is_won and any(clause.extra for clause in clauses)


def counted_shares(variant: Variant, entry: Entry) -> list[tuple[int | None, int | None, int]]:
    """The payer, receiver and amount of each share of a counted score. None is the bank."""
    assert entry.winner is not None
    own = rulebook(variant).config.side_of[entry.winner]
    owed: dict[int | None, int | None] = {None: entry.score}
    if variant.payment != "bank":
        losers = ((side, one) for side, one in enumerate(entry.sides) if side != own)
        owed = {side: entry.score if one.owes is None else one.owes for side, one in losers}
    receiver = None if variant.payment == "deduct" else own
    shares = []
    for payer, amount in owed.items():
        if amount is None:
            raise ImpossibleError(msg("it needs a score"))
        shares.append((payer, receiver, amount) if amount >= 0 else (receiver, payer, -amount))
    return shares


def _end_as_counted(variant: Variant, state: State, entry: Entry) -> None:
    """The kernel ends it as it does a saved deal, whose points no rule may change."""
    assert entry.winner is not None
    points = [side.paid for side in entry.sides]
    for payer, receiver, amount in counted_shares(variant, entry):
        points = [n + amount * ((at == receiver) - (at == payer)) for at, n in enumerate(points)]
    state.saved_points = state.saved_points or tuple(points)
    declarations.end_as_saved(state, codes.END_STOP, entry.winner)


def _end_by_plugin(variant: Variant, state: State, entry: Entry) -> None:
    rule = _acting_rules(variant)
    state.prolonged_by = Site(rule, "a rule", "", 0)
    if entry.void:
        effects.redeal(state, (rule, ""))
    else:
        winner = codes.NOBODY if entry.winner is None else entry.winner
        effects.end_round(state, winner, -1 if entry.score is None else entry.score, (rule, ""))
    declarations.go_on(state)
