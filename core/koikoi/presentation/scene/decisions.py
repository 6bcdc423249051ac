"""The decision that a seat is asked for, with its choices in words."""

from collections.abc import Sequence
from typing import assert_never

from koikoi.kernel import captures, codes, seats
from koikoi.kernel.offers import Question
from koikoi.kernel.state import State
from koikoi.presentation.scene.names import card_name, the_others
from koikoi.presentation.scene.parts import Choice, Decision, HandCard, SideView
from koikoi.presentation.scene.payments import cancellation_in_words
from koikoi.presentation.scene.scores import score_of, statement_of
from koikoi.presentation.words.settings import in_japanese
from koikoi.rules.cards import BIT_OF, card_at, cards_in
from koikoi.rules.moves import DECISIONS, Move, legal_moves
from koikoi.rules.result import ledger_of, scoresheet, scoresheets_of
from koikoi.rules.rows import title_of
from koikoi.rules.stopping import after_stopping, gains_between
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.text import counted, join_words


def hand_of(variant: Variant, state: State, seat: int) -> tuple[HandCard, ...]:
    """A seat's cards. What each would take is known while it is choosing one."""
    is_choosing = DECISIONS.get(state.phase) == "play" and state.seat == seat
    hand = []
    for card in cards_in(state.hands[seat]):
        bit = BIT_OF[card.id]
        choices = captures.captures(state, seat, bit, True) if is_choosing else (0,)
        takes = () if choices == (0,) else tuple(map(cards_in, choices))
        is_forbidden = is_choosing and not state.choices & bit
        rule = rulebook(variant).who_forbids(state, Move("play", (card,))) if is_forbidden else ""
        note = "keep it, draw a card, and play again" if is_choosing and not card.month else ""
        hand.append(HandCard(card, takes, is_forbidden, rule, note))
    return tuple(hand)


def decision_of(variant: Variant, whole: State, sides: Sequence[SideView]) -> Decision | None:
    """What the seat to move is asked. It tells of no card that the seat cannot see."""
    state = whole.seen_by(whole.seat)
    moves = list(legal_moves(state))
    phase = state.phase
    match phase:
        case codes.PHASE_PLAY | codes.PHASE_OFFER:
            return Decision("play", "Play", _playing_note(state), tuple(map(_choice, moves)))
        case codes.PHASE_ASK:
            question = state.agenda[0]
            assert isinstance(question, Question)
            note = f"{question.text} ({question.answers[0].site.plugin})"
            return Decision("ask", "Answer", note, tuple(map(_choice, moves)))
        case codes.PHASE_TAKE:
            choices = tuple(Choice(m, join_words(map(str, m.cards)) or "nothing") for m in moves)
            note = f"The {card_name(card_at(state.pending))} can take:"
            return Decision("take", "Take", note, choices, forbidden=_barred(variant, state, moves))
        case codes.PHASE_CHOOSE:
            card = card_name(card_at(state.config.either_or_card))
            note = f"The {card} counts as just one kind, for the rest of the round:"
            if state.config.converts:
                note = f"You may convert the {card} for good, or leave it and be asked again:"
            choices = tuple(_reading(variant, state, move) for move in moves)
            return Decision("choose", "Count it as", note, choices)
        case codes.PHASE_CALL:
            return _call(variant, state, after_stopping(whole), sides)
        case codes.PHASE_BUSY | codes.PHASE_DEAL | codes.PHASE_OVER:
            return None
    assert_never(phase)


def _choice(move: Move) -> Choice:
    if move.kind == "pass":
        return Choice(move, "Pass", "play no card")
    return Choice(move, move.label or str(move.cards[0]))


def _barred(variant: Variant, state: State, legal: Sequence[Move]) -> tuple[Choice, ...]:
    usual = [Move("take", cards_in(c)) for c in captures.usual_captures(state, state.pending)]
    who_forbids = rulebook(variant).who_forbids
    return tuple(Choice(move, who_forbids(state, move)) for move in usual if move not in legal)


def _playing_note(state: State) -> str:
    if not state.picked_up:
        return ""
    if state.step == codes.STEP_SECOND_CARD:
        return f"You drew the {card_name(card_at(state.picked_up))}. Play the first of two cards."
    return "Play a second card."


def _reading(variant: Variant, state: State, move: Move) -> Choice:
    chosen = state.copy()
    chosen.reading = legal_moves(state)[move] >> codes.KIND_BITS
    sheet = scoresheet(rulebook(variant), chosen, state.seat)
    made = [f"{title_of(variant.yaku[y])} {n}" for y, n in {**sheet.yaku, **sheet.unpaid}.items()]
    return Choice(move, move.name, join_words(made) or "no yaku yet")


def _call(
    variant: Variant, state: State, stopped: State | None, sides: Sequence[SideView]
) -> Decision:
    book, names = rulebook(variant), [side_view.name for side_view in sides]
    sheet = scoresheet(book, state, state.seat)
    risks = [_threat(side_view) for side, side_view in enumerate(sides) if side != state.side]
    risks.append(_stake(variant, sheet.score))
    gains: tuple[int, ...] = ()
    if stopped is None:
        score = score_of(sheet, variant, state.side, names)
        risks.insert(0, "A house rule acts once you stop, and may change this score.")
    else:
        sheet = scoresheets_of(book, stopped)[state.seat] or sheet  # plugins may move cards first
        ledger = ledger_of(book, stopped.ledger[len(state.ledger) :])
        score = statement_of(sheet, variant, ledger, state.side, names)
        gains = gains_between(state, stopped)
        risks[:0] = cancellation_in_words(stopped.cancelled_by)
        if rule := stopped.decree[0]:
            risks.insert(0, f"If you stop, the rule {rule} decides the round.")
    left = counted(seats.turns_left(state), "team turn" if variant.teams else "turn")
    stop, call = in_japanese(variant, "call", "やめた"), in_japanese(variant, "call", "こいこい")
    choices = (
        Choice(Move("stop"), "stop", _gain(gains[: len(sides)], state.side), stop),
        Choice(Move("koikoi"), variant.call, f"play on, {left} left", call),
    )
    question = f"Stop or {variant.call}?"
    return Decision("call", question, "", choices, score, tuple(risks), payments=gains)


def _gain(gains: Sequence[int], side: int) -> str:
    """What the button for stopping promises."""
    if not gains:
        return "end the round"
    if gains[side]:
        return f"{'win' if gains[side] > 0 else 'lose'} {abs(gains[side])}"
    return f"take {-sum(gains)} off {the_others(len(gains))}" if sum(gains) < 0 else "win nothing"


def _threat(side_view: SideView) -> str:
    has, is_ = ("have", "are") if len(side_view.seats) > 1 else ("has", "is")
    made = join_words(yaku.title for yaku in side_view.yaku if yaku.value)
    near = ", ".join([str(yaku) for yaku in side_view.yaku if yaku.is_near and not yaku.value][:3])
    if made:
        return f"{side_view.name} {has} {made}{f', and {is_} close to: {near}' if near else ''}."
    return f"{side_view.name} {is_} {f'close to: {near}' if near else 'not close to any yaku'}."


def _stake(variant: Variant, score: int) -> str:
    """What a caller must add, and what comes of adding nothing."""
    need = {
        "higher-total": "more points",
        "new-yaku": "more points and a new yaku",
        "any-better-yaku": "a new or better yaku",
    }[variant.after_call]
    lead = f"After a call you need {need} to stop."
    if variant.unfinished_call == "lose":
        return f"{lead} If you never improve and nobody stops, you lose {counted(score, 'point')}."
    if variant.who_scores == "everyone":
        return lead
    fate = {
        "forfeit": "your yaku score nothing",
        "collect": "you score only if nobody stops or calls after you",
        "highest-collects": "you score only if nobody stops and no caller beats you",
    }[variant.unfinished_call]
    return f"{lead} Without that, {fate}."
