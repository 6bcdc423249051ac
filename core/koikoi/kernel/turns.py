"""The turn: play a card, turn the stock, then stop or call koi-koi."""

from koikoi.kernel import bits, codes, rounds, scoring
from koikoi.kernel.state import Holding, State

# No set of cards has this mask.
UNDECIDED = 1 << 48


def move_count(state: State) -> int:
    """How many moves the seat to move has."""
    if state.phase == codes.PHASE_CALL:
        return 2
    if state.wide_choices is not None:
        return len(state.wide_choices)
    return bits.count(state.choices)


def move_at(state: State, number: int) -> int:
    """One legal move: a card to play, the cards to take, MOVE_STOP or MOVE_KOIKOI."""
    if state.phase == codes.PHASE_CALL:
        return number
    if state.wide_choices is not None:
        return state.wide_choices[number]
    return bits.nth(state.choices, number)


def apply(state: State, move: int) -> None:
    """Make a legal move, and go on to the next decision or the end of the deal."""
    seat = state.seat
    state.choices = 0
    if state.phase == codes.PHASE_PLAY:
        state.hands[seat] ^= move
        state.cards_left[seat] -= 1
        state.has_drawn = False
        if state.log is not None:
            state.log.append((codes.LOG_PLAY, seat, move, 0))
        _lay_cards(state, move, False, 0)
    elif state.phase == codes.PHASE_TAKE:
        card = state.pending
        state.pending = 0
        state.wide_choices = None
        _lay_cards(state, card, True, move)
    elif move == codes.MOVE_STOP:
        state.offers += 1
        rounds.win_by_yaku(state, codes.END_STOP, seat)
    else:
        state.offers += 1
        _call_koikoi(state)


def begin_turn(state: State, seat: int) -> None:
    """Ask `seat` for a hand card."""
    state.seat = seat
    state.phase = codes.PHASE_PLAY
    state.choices = state.hands[seat]
    if state.tables.playable_hook is not None:
        state.choices = playable(state, state.hands[seat])


def playable(state: State, hand: int) -> int:
    """The cards of `hand` that the plugins let the seat to move play."""
    capturing = 0
    rest = hand
    while rest:
        card = bits.lowest(rest)
        rest ^= card
        if any(captures(state, state.seat, card, True)):
            capturing |= card
    allowed: int = state.tables.playable_hook(state.facts(state.seat), hand, capturing)
    return allowed


def captures(state: State, seat: int, card: int, still_in_hand: bool) -> tuple[int, ...]:
    """Each set of field cards that `card` may take. An empty set leaves it on the field."""
    matches = state.field & bits.same_month(card)
    choices: tuple[int, ...] = (matches,)
    if bits.count(matches) == 2:
        choices = (bits.lowest(matches), matches ^ bits.lowest(matches))
    if state.tables.captures_hook is None:
        return choices
    # A look ahead must show the plugin the position that playing the card would.
    state.cards_left[seat] -= still_in_hand
    facts = state.facts(seat)
    state.cards_left[seat] += still_in_hand
    offered: tuple[int, ...] = state.tables.captures_hook(facts, card, choices)
    return offered


def _lay_cards(state: State, card: int, is_chosen: bool, taken: int) -> None:
    """Meet the field with a card, and then with the stock's if that is still to come.

    If the player has chosen what the first card takes, that is `taken`.
    """
    tables = state.tables
    while True:
        if not is_chosen:
            taken = state.field & bits.same_month(card)
            if (taken and bits.count(taken) == 2) or tables.captures_hook is not None:
                taken = _offer_choice(state, card, taken)
                if taken == UNDECIDED:
                    return
        if taken:
            state.field ^= taken
            state.captured[state.seat] |= taken | card
        else:
            state.field |= card
        if state.log is not None:
            state.log.append(
                (codes.LOG_CAPTURE if taken else codes.LOG_MISS, state.seat, card, taken)
            )
        if state.has_drawn or not (tables.always_draw or taken == 0):
            if scoring.count_yaku(state, state.seat):
                _stop_or_call(state)
            else:
                _pass_turn(state)
            return
        state.has_drawn = True
        card, is_chosen = state.stock[state.stock_top], False
        state.stock_top += 1
        if state.log is not None:
            state.log.append((codes.LOG_DRAW, state.seat, card, 0))


def _offer_choice(state: State, card: int, matches: int) -> int:
    """Wait for a choice of capture and return UNDECIDED, or return the only one."""
    if state.tables.captures_hook is None:
        state.choices = matches
    else:
        choices = captures(state, state.seat, card, False)
        if len(choices) == 1:
            return choices[0]
        state.wide_choices = choices
    state.phase = codes.PHASE_TAKE
    state.pending = card
    return UNDECIDED


def _stop_or_call(state: State) -> None:
    """End the turn of a player who has points."""
    seat = state.seat
    scored = _has_scored(state, state.holdings[seat])
    may_stop = scored
    if state.tables.stop_hook is not None:
        may_stop = state.tables.stop_hook(state.facts(seat), scored)
    may_call = (scored or may_stop) and _may_call(state)
    if may_stop and may_call:
        state.phase = codes.PHASE_CALL
    elif may_stop:
        rounds.win_by_yaku(state, codes.END_STOP, seat)
    elif may_call:
        state.offers += 1
        _call_koikoi(state)
    else:
        _pass_turn(state)


def _has_scored(state: State, holding: Holding) -> bool:
    if holding.points <= holding.mark:
        return False
    if holding.points < scoring.value_of(state.tables.stop_minimum, state, state.seat):
        return False
    if not (state.tables.needs_new_yaku and state.calls[state.seat]):
        return True
    for slot in range(holding.size):
        row = holding.rows[slot]
        if holding.values[slot] and not holding.marked_rows[row >> 6] & bits.bit(row & 63):
            return True
    return False


def _may_call(state: State) -> bool:
    tables = state.tables
    seat = state.seat
    if not (state.cards_left[0] or state.cards_left[1]):
        return False
    allowed = state.cards_left[seat] > 0 or not tables.last_card_stops
    allowed = allowed and scoring.value_of(tables.may_call, state, seat) != 0
    if tables.call_hook is not None:
        allowed = tables.call_hook(state.facts(seat), allowed)
    return allowed


def _call_koikoi(state: State) -> None:
    seat = state.seat
    holding = state.holdings[seat]
    if state.log is not None:
        state.log.append((codes.LOG_KOIKOI, seat, 0, 0))
    state.calls[seat] += 1
    state.last_caller = seat
    # The mark includes whatever this very call adds to a yaku.
    holding.mark = scoring.count_yaku(state, seat)
    for word in range(codes.YAKU_WORDS):
        holding.marked_rows[word] = 0
    for slot in range(holding.size):
        if holding.values[slot]:
            row = holding.rows[slot]
            holding.marked_rows[row >> 6] |= bits.bit(row & 63)
    _pass_turn(state)


def _pass_turn(state: State) -> None:
    if state.cards_left[1 - state.seat]:
        begin_turn(state, 1 - state.seat)
    else:
        rounds.hands_ran_out(state)
