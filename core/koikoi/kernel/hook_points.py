"""Calls plugins at each hook point of a turn, and offers their moves and questions to seats."""

from koikoi.kernel import captures, codes, effects, formulas
from koikoi.kernel.offers import FollowUp, Offer, PendingAction, Question, Remainder
from koikoi.kernel.state import State
from koikoi.util.errors import RuleError
from koikoi.util.messages import msg


def happen(state: State, moment: int) -> None:
    """Call the plugins that act at this hook point. The caller has set the turn's next step."""
    hook = state.config.moment_hooks[moment]
    if hook is not None and _is_due(state, moment, 0):
        hook(state)
        effects.hold_for_agenda(state)


def after_card(state: State, card: int, taken: int) -> None:
    """Call the plugins that act when a card has met the field. There must be some."""
    if _is_due(state, codes.AFTER_CARD, card):
        state.config.card_hook(state, card, taken)
        effects.hold_for_agenda(state)


def closing_seat(state: State) -> int:
    """Whose table a hook is given as a round ends: the winner's, or else the dealer's."""
    return state.dealer if state.winner == codes.NOBODY else state.winner


def _is_due(state: State, point: int, card: int) -> bool:
    """False if every hook's `when` says that it has nothing to do. A real match checks that."""
    conditions = state.config.hook_conditions[point]
    if not conditions or state.is_refereed or state.agenda:  # a hook may have to wait for that
        return True
    is_closing = point in (codes.BEFORE_SCORING, codes.AFTER_ROUND)
    seat = closing_seat(state) if is_closing else state.seat
    for condition in conditions:  # noqa: SIM110 - a generator would allocate
        if formulas.holds_for_hook(condition, state, seat, card):
            return True
    return False


def open_turn(state: State) -> None:
    """Reset the turn's count of plugins' moves. Raise if plugins keep the deal from ending."""
    state.new_moves, state.is_yet_to_play = 0, True
    state.held_before = state.captured[state.side]
    if state.turns > codes.MAX_TURNS:
        problem = msg("has kept a deal going for {n} turns", n=codes.MAX_TURNS)
        raise state.prolonged_by.error(problem)


def offer_moves(state: State) -> None:
    """Narrow the cards that may be played, and add the plugins' moves and any pass."""
    config = state.config
    if config.playable_hook is not None and state.choices:
        state.choices = captures.playable(state, state.choices)
    is_asked = config.moves_hook is not None and _is_due(state, codes.BEFORE_MOVE, 0)
    state.offered = config.moves_hook(state) if is_asked else ()
    state.may_pass = state.passes[state.seat] > 0 or not state.cards_left[state.seat]
    for offer in state.offered:
        if offer.is_required:
            state.choices, state.may_pass = 0, False
    if state.offered or (state.may_pass and state.cards_left[state.seat]):
        state.phase = codes.PHASE_OFFER
    elif state.cards_left[state.seat] and not state.choices:
        raise RuleError("plugins", msg("left no card to play"))


def run_next_action(state: State) -> PendingAction | None:
    """Run the agenda's first action. Return it, so that `turns` can play or flip its card."""
    if not state.agenda:  # only in a sampled state, from which secret actions were removed
        state.step, state.waiting = state.held_step, 0
        return None
    action = state.agenda[0]
    if isinstance(action, Question):
        state.offered = _answers_left(state, action)
        if state.offered:
            state.phase, state.held_seat = codes.PHASE_ASK, state.seat
            state.seat, state.side = action.seat, state.config.side_of[action.seat]
            return None
    _pop_action(state)
    if isinstance(action, FollowUp):
        _call_make_move(state, action.offer, action.seat)
    elif isinstance(action, Remainder):
        state.config.remainder_hook(state, action)
    return action


def _answers_left(state: State, question: Question) -> tuple[Offer, ...]:
    """The answers whose cards have not moved since the question was asked."""
    named = moved = 0
    for offer in question.answers:
        named |= offer.cards
    for then, now in zip(question.places, effects.places_of(state, named), strict=True):
        moved |= then ^ now
    return tuple([offer for offer in question.answers if not offer.cards & moved])


def _pop_action(state: State) -> None:
    state.agenda = state.agenda[1:]
    state.step, state.waiting = state.held_step, len(state.agenda)


def make_move(state: State, offer: Offer, is_answer: bool) -> None:
    """Make a plugin's move, or answer its question and give the turn back to the mover."""
    seat = state.seat
    state.offered = ()
    if is_answer:
        state.seat, state.side = state.held_seat, state.config.side_of[state.held_seat]
        _pop_action(state)
    else:
        state.has_captured = False
        if offer.is_free:
            state.after_free_move, state.step = state.step, codes.STEP_CARD_AGAIN
    if offer.is_secret:
        state.note_detail(codes.LOG_MOVE, seat, offer._replace(name="", cards=0, label=""))
    else:
        effects.show_cards(state, offer.cards & effects.in_hands(state))
        state.note_detail(codes.LOG_MOVE, seat, offer)
    _call_make_move(state, offer, seat)
    if not (is_answer or offer.is_free):
        state.is_yet_to_play = False
    effects.hold_for_agenda(state)


def _call_make_move(state: State, offer: Offer, seat: int) -> None:
    state.prolonged_by = offer.site
    state.new_moves += 1
    if state.new_moves > codes.MAX_NEW_MOVES:
        problem = msg("has made an endless chain: {n} moves in one turn", n=codes.MAX_NEW_MOVES)
        raise offer.site.error(problem)
    state.config.make_move_hook(state, offer, seat)
