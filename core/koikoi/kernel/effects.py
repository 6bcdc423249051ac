"""What a plugin can make happen. Each is checked here, and none can lose or double a card."""

from koikoi.kernel import bits, codes, formulas, ledger, shortfall
from koikoi.kernel.offers import PendingAction
from koikoi.kernel.state import Signal, State
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import msg


class EffectError(KoikoiError):
    """An effect cannot be applied. `cards` are those at fault, if any are."""

    def __init__(self, problem: str, cards: int = 0) -> None:
        super().__init__(problem)
        self.cards = cards


def in_hands(state: State) -> int:
    """The cards of every hand."""
    cards = 0
    for seat in range(state.config.seats):
        cards |= state.hands[seat]
    return cards


def secret_cards(state: State) -> int:
    """The hand cards that only their holders have seen."""
    cards = 0
    for seat in range(state.config.seats):
        cards |= state.hands[seat] & ~state.shown[seat]
    return cards


def places_of(state: State, cards: int) -> tuple[int, ...]:
    """Those of the cards that lie on the field, in each hand and in each pile."""
    places = [state.field & cards]
    for seat in range(state.config.seats):
        places.append(state.hands[seat] & cards)
        places.append(state.captured[state.config.side_of[seat]] & cards)
    return tuple(places)


def put_cards(state: State, cards: int, place: int, seat: int) -> int:
    """Move cards to the field or to a seat's hand or pile. Return those that moved.

    A secret card stays one from hand to hand, and any other move is made in the open.
    """
    side = state.config.side_of[seat]
    in_the_open = cards & ~secret_cards(state) if place == codes.PLACE_HAND else cards
    within_reach = state.field | in_hands(state)
    for other in range(state.config.sides):
        within_reach |= state.captured[other]
    if cards & ~within_reach:
        # Translators: This follows a card's name.
        problem = msg("is not in a hand, in a pile or on the field")
        raise EffectError(problem, cards & ~within_reach)
    if place == codes.PLACE_HAND:
        cards &= ~state.hands[seat]
    else:
        cards &= ~(state.field if place == codes.PLACE_FIELD else state.captured[side])
    state.field &= ~cards
    for other in range(state.config.sides):
        state.captured[other] &= ~cards
    for other in range(state.config.seats):
        leaving = state.hands[other] & cards
        state.hands[other] ^= leaving
        state.played[other] |= leaving & in_the_open
        if leaving & ~in_the_open:
            state.secret_draws[other] += 1
            _forget_signals(state, other)
        state.cards_left[other] -= bits.count(leaving)
    _lay(state, cards, place, seat)
    if place == codes.PLACE_HAND:
        state.shown[seat] |= cards & in_the_open
    return cards


def draw_cards(state: State, count: int, place: int, seat: int) -> int:
    """Take as many from the stock as it has. Those that go to a hand are not shown."""
    cards = 0
    while count > 0 and state.stock_top < state.config.deck_size:
        cards |= state.stock[state.stock_top]
        state.stock_top += 1
        count -= 1
    _lay(state, cards, place, seat)
    return cards


def _lay(state: State, cards: int, place: int, seat: int) -> None:
    if place == codes.PLACE_FIELD:
        state.field |= cards
    elif place == codes.PLACE_PILE:
        state.captured[state.config.side_of[seat]] |= cards
        state.has_captured = state.has_captured or (seat == state.seat and cards != 0)
    elif cards:
        assert place == codes.PLACE_HAND
        state.hands[seat] |= cards
        state.cards_left[seat] += bits.count(cards)
        state.secret_draws[seat] += 1  # what the hand was can no longer be worked back to


def _forget_signals(state: State, holder: int) -> None:
    """A card has left a hand face down. To see which signalled cards remain would tell which."""
    if state.signals:
        state.signals = tuple(
            [one._replace(cards=0) if one.holder == holder else one for one in state.signals]
        )


def check_in_hands(state: State, cards: int) -> None:
    if cards & ~in_hands(state):
        # Translators: This follows a card's name.
        raise EffectError(msg("is in nobody's hand"), cards & ~in_hands(state))


def show_cards(state: State, cards: int) -> None:
    """Let everyone see some cards that stay in their hands."""
    for seat in range(state.config.seats):
        state.shown[seat] |= state.hands[seat] & cards


def signal_cards(state: State, holder: int, to: int, cards: int, event: object) -> None:
    """Let one seat see some cards of a hand.

    The log is public and gets nothing, since even that cards were shown may tell of a hand.
    """
    state.signals = (*state.signals, Signal(holder, to, cards, len(state.log), event))


def set_counter(state: State, place: int, value: int) -> None:
    """`place` is an index into `State.counters`."""
    if not -codes.MAX_VALUE <= value <= codes.MAX_VALUE:
        problem = msg("takes the counter beyond the limit of ±{limit:,}", limit=codes.MAX_VALUE)
        raise EffectError(problem)
    write_counter(state, place, value)


def write_counter(state: State, place: int, value: int) -> None:
    """As `set_counter`, with no limit, for the mask of a counter's cards."""
    counters = list(state.counters)
    counters[place] = value
    state.counters = tuple(counters)


def pay(state: State, payment: ledger.Entry) -> None:
    """Move points at once, between two sides or a side and the bank."""
    ledger.pay_at_once(state, payment)
    if state.forgives and state.config.shortfall == codes.SHORTFALL_AT_ONCE:
        shortfall.forgive_payment(state, payment)
    for side in range(state.config.sides):
        if not -codes.MAX_VALUE <= state.totals[side] <= codes.MAX_VALUE:
            problem = msg("takes a total beyond the limit of ±{limit:,}", limit=codes.MAX_VALUE)
            raise EffectError(problem)


def give_passes(state: State, seat: int, count: int) -> None:
    """Each pass is a turn to come, in which the seat may only turn the stock."""
    if not 0 <= state.passes[seat] + count <= codes.DECK_SIZE:
        raise EffectError(msg("must leave a seat with 0 to {n} passes", n=codes.DECK_SIZE))
    state.passes[seat] += count


def choose_next_mover(state: State, seat: int) -> None:
    """Give a seat the turn after this one."""
    state.next_mover = seat


def end_round(state: State, winner: int, score: int, rule: tuple[str, str]) -> bool:
    """End it once every plugin has had this moment. Return False if one has already done so.

    A `score` under 0 stands for the winner's yaku. `rule` is the plugin, and its reason.
    """
    if state.step == codes.STEP_DECREE:
        return False
    if state.step != codes.STEP_SETTLE:
        state.ending, state.cause, state.stopped = codes.END_PLUGIN, codes.CAUSE_PLUGIN, False
    state.step, state.agenda, state.waiting = codes.STEP_DECREE, (), 0
    state.winner, state.decreed_score = winner, formulas.within_limit(score, "payment")
    state.is_decreed_void, state.decree = False, rule
    return True


def redeal(state: State, rule: tuple[str, str]) -> bool:
    """As `end_round`, but the deal is void."""
    if not end_round(state, codes.NOBODY, 0, rule):
        return False
    state.is_decreed_void = True
    return True


def add_action(state: State, action: PendingAction) -> None:
    """It goes ahead of all that was waiting, so that one matter is finished before the next."""
    if state.step != codes.STEP_DECREE:
        agenda = list(state.agenda)
        agenda.insert(len(agenda) - state.waiting, action)
        state.agenda = tuple(agenda)


def hold_for_agenda(state: State) -> None:
    """After the plugins' hooks: hold the turn's next step back while any action is pending."""
    if state.agenda and state.step != codes.STEP_AGENDA:
        state.held_step, state.step = state.step, codes.STEP_AGENDA
