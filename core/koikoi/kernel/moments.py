"""Gives plugins their moments in a turn, and puts their moves and questions to the seats."""

from koikoi.kernel import capturing, codes, effects
from koikoi.kernel.offers import Offer
from koikoi.kernel.state import State


def happen(state: State, moment: int) -> None:
    """Call the plugins that act at this moment. The turn's next step is set already."""
    hook = state.tables.moment_hooks[moment]
    if hook is not None:
        hook(state)
        effects.await_answers(state)


def open_turn(state: State) -> None:
    """Start a turn's count of what plugins do, and stop a deal that they keep alive."""
    state.asks, state.offered, state.may_pass = 0, (), False
    state.held_before = state.captured[state.side]
    if state.turns > codes.MAX_TURNS:
        raise state.prolonged_by.error(f"has kept a deal going for {codes.MAX_TURNS} turns")


def offer_moves(state: State) -> None:
    """Narrow the cards that may be played, and add the plugins' moves and any pass."""
    tables = state.tables
    if tables.playable_hook is not None:
        state.choices = capturing.playable(state, state.choices)
    state.offered = () if tables.moves_hook is None else tables.moves_hook(state)
    state.may_pass = state.passes[state.seat] > 0
    for offer in state.offered:
        if offer.is_required:
            state.choices, state.may_pass = 0, False
    if state.offered or state.may_pass:
        state.phase = codes.PHASE_OFFER


def put_question(state: State) -> None:
    """Ask the next question, or with none left go on with the turn."""
    if state.questions:
        question = state.questions[0]
        state.phase, state.offered, state.held_seat = codes.PHASE_ASK, question.answers, state.seat
        state.seat, state.side = question.seat, state.tables.side_of[question.seat]
    else:
        state.step = state.held_step


def answer(state: State, offer: Offer) -> None:
    """The seat that was asked answers. The turn then goes back to whoever had it."""
    state.questions = state.questions[1:]
    state.step = state.held_step
    state.is_answering = True
    make_move(state, offer)
    state.is_answering = False
    state.seat, state.side = state.held_seat, state.tables.side_of[state.held_seat]


def make_move(state: State, offer: Offer) -> None:
    """Have a plugin say what its move does. Everyone sees the move's cards."""
    state.offered, state.may_pass, state.prolonged_by = (), False, offer.site
    state.asks += 1
    if state.asks > codes.MAX_ASKS:
        raise offer.site.error(f"has made an endless chain: {codes.MAX_ASKS} moves in one turn")
    effects.show_cards(state, offer.cards & effects.in_hands(state))
    state.note_detail(codes.LOG_MOVE, state.seat, offer)
    state.tables.make_move_hook(state, offer)
    effects.await_answers(state)
