"""What a plugin can make happen. Each is checked here, and none can lose or double a card."""

from koikoi.kernel import bits, codes, formulas
from koikoi.kernel.offers import Question
from koikoi.kernel.state import State


class EffectError(Exception):
    """An effect cannot be applied. `cards` are those at fault, if any are."""

    def __init__(self, problem: str, cards: int = 0) -> None:
        super().__init__(problem)
        self.cards = cards


def in_hands(state: State) -> int:
    """The cards of every hand."""
    cards = 0
    for seat in range(state.tables.seats):
        cards |= state.hands[seat]
    return cards


def put_cards(state: State, cards: int, place: int, seat: int) -> int:
    """Move cards, face up, to the field or to a seat's hand or pile. Return those that moved."""
    side = state.tables.side_of[seat]
    within_reach = state.field | in_hands(state)
    for other in range(state.tables.sides):
        within_reach |= state.captured[other]
    if cards & ~within_reach:
        raise EffectError("is not in a hand, in a pile or on the field", cards & ~within_reach)
    if place == codes.PLACE_HAND:
        cards &= ~state.hands[seat]
    else:
        cards &= ~(state.field if place == codes.PLACE_FIELD else state.captured[side])
    state.field &= ~cards
    for other in range(state.tables.sides):
        state.captured[other] &= ~cards
    for other in range(state.tables.seats):
        leaving = state.hands[other] & cards
        state.hands[other] ^= leaving
        state.played[other] |= leaving
        state.cards_left[other] -= bits.count(leaving)
    _lay(state, cards, place, seat)
    if place == codes.PLACE_HAND:
        state.shown[seat] |= cards
    return cards


def draw_cards(state: State, count: int, place: int, seat: int) -> int:
    """Take as many from the stock as it has. Those that go to a hand are not shown."""
    cards = 0
    while count > 0 and state.stock_top < codes.DECK_SIZE:
        cards |= state.stock[state.stock_top]
        state.stock_top += 1
        count -= 1
    _lay(state, cards, place, seat)
    return cards


def _lay(state: State, cards: int, place: int, seat: int) -> None:
    if place == codes.PLACE_FIELD:
        state.field |= cards
    elif place == codes.PLACE_PILE:
        state.captured[state.tables.side_of[seat]] |= cards
        state.has_captured = state.has_captured or (seat == state.seat and cards != 0)
    else:
        assert place == codes.PLACE_HAND
        state.hands[seat] |= cards
        state.cards_left[seat] += bits.count(cards)
        state.secret_draws[seat] += 1  # what the hand was can no longer be worked back to


def show_cards(state: State, cards: int) -> None:
    """Let everyone see some cards that stay in their hands."""
    if cards & ~in_hands(state):
        raise EffectError("is in nobody's hand", cards & ~in_hands(state))
    for seat in range(state.tables.seats):
        state.shown[seat] |= state.hands[seat] & cards


def set_counter(state: State, place: int, value: int) -> None:
    """`place` is as in `Tables.counter_starts`."""
    if not -codes.MAX_VALUE <= value <= codes.MAX_VALUE:
        raise EffectError(f"takes the counter beyond the limit of ±{codes.MAX_VALUE:,}")
    state.counters = (*state.counters[:place], value, *state.counters[place + 1 :])


def pay(state: State, side: int, amount: int) -> None:
    """Change a total at once. It stands however the deal ends."""
    if not -codes.MAX_VALUE <= state.totals[side] + amount <= codes.MAX_VALUE:
        raise EffectError(f"takes a total beyond the limit of ±{codes.MAX_VALUE:,}")
    state.totals[side] += amount
    state.paid[side] += amount


def give_passes(state: State, seat: int, count: int) -> None:
    """Each pass is a turn to come, in which the seat may only turn the stock."""
    if not 0 <= state.passes[seat] + count <= codes.DECK_SIZE:
        raise EffectError(f"must leave a seat with 0 to {codes.DECK_SIZE} passes")
    state.passes[seat] += count


def end_round(state: State, winner: int, score: int) -> bool:
    """End it once every plugin has had this moment. Return False if one has already done so.

    A `score` under 0 stands for the winner's yaku.
    """
    if state.step == codes.STEP_DECREE:
        return False
    if state.step != codes.STEP_SETTLE:
        state.ending = codes.END_PLUGIN
    state.step, state.questions = codes.STEP_DECREE, ()
    state.winner, state.decreed_score = winner, formulas.within_limit(score, "payment")
    return True


def ask(state: State, question: Question) -> None:
    """Put a question once every plugin has had this moment, unless the round is being ended."""
    if state.step != codes.STEP_DECREE:
        state.questions = (*state.questions, question)


def await_answers(state: State) -> None:
    """After the plugins' hooks: hold the turn's next step back for any questions."""
    if state.questions and state.step != codes.STEP_ASK:
        state.held_step, state.step = state.step, codes.STEP_ASK
