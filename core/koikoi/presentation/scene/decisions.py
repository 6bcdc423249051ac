"""The decision that a seat is asked for, with its choices in words."""

from collections.abc import Sequence
from typing import assert_never

from koikoi.kernel import captures, codes, declarations, seats
from koikoi.kernel.offers import Question
from koikoi.kernel.state import State
from koikoi.presentation.scene.names import (
    COMMA,
    NOTHING,
    is_koi_koi,
    named,
    remarked,
    stop_word,
    the_others,
)
from koikoi.presentation.scene.parts import Choice, Decision, HandCard, SideView
from koikoi.presentation.scene.payments import cancellation_in_words
from koikoi.presentation.scene.scores import score_of, statement_of
from koikoi.presentation.words.second_names import second_name
from koikoi.rules.card_names import group_name
from koikoi.rules.cards import BIT_OF, card_at, cards_in
from koikoi.rules.moves import DECISIONS, Move, legal_moves
from koikoi.rules.plugin_code import rule_name
from koikoi.rules.result import ledger_of, scoresheet, scoresheets_of
from koikoi.rules.rows import title_of
from koikoi.rules.stopping import after_stopping, gains_between
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.languages import ENGLISH, languages
from koikoi.util.messages import all_of, as_text, by_reader, code, joined, msg, paragraph

_JOKER_NOTE = msg("keep it, draw a card, and play again")
_NEEDS = {
    "higher-total": msg("After a call you need more points to stop."),
    "new-yaku": msg("After a call you need more points and a new yaku to stop."),
    "any-better-yaku": msg("After a call you need a new or better yaku to stop."),
}
_FATES = {
    "forfeit": msg("Without that, your yaku score nothing."),
    "collect": msg("Without that, you score only if nobody stops or calls after you."),
    "all-collect": msg("Without that, you score only if nobody stops."),
    "highest-collects": msg(
        "Without that, you score only if nobody stops and no caller beats you."
    ),
}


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
        note = _JOKER_NOTE if is_choosing and not card.month else ""
        hand.append(HandCard(card, takes, is_forbidden, rule, note))
    return tuple(hand)


def decision_of(
    variant: Variant, whole: State, sides: Sequence[SideView], names: Sequence[str]
) -> Decision | None:
    """What the seat to move is asked. It tells of no card that the seat cannot see.

    `names` has each side's, for the middle of a sentence.
    """
    state = whole.seen_by(whole.seat)
    moves = list(legal_moves(state))
    phase = state.phase
    match phase:
        case codes.PHASE_PLAY | codes.PHASE_OFFER:
            choices = tuple(map(_choice, moves))
            note = _playing_note(state, moves)
            return Decision("play", msg("Play", context="prompt"), note, choices)
        case codes.PHASE_ASK:
            question = state.agenda[0]
            assert isinstance(question, Question)
            note = remarked(question.text, code(question.answers[0].site.plugin))
            choices = tuple(map(_choice, moves))
            return Decision("ask", msg("Answer", context="prompt"), note, choices)
        case codes.PHASE_TAKE:
            choices = tuple(Choice(move, all_of(move.cards) or NOTHING) for move in moves)
            note = msg("The {card} can take:", card=named(card_at(state.pending)))
            barred = _barred(variant, state, moves)
            return Decision("take", msg("Take", context="prompt"), note, choices, forbidden=barred)
        case codes.PHASE_CHOOSE:
            choices = tuple(reading_choice(variant, state, move) for move in moves)
            prompt = msg("Count it as", context="prompt")
            return Decision("choose", prompt, _choosing_note(state), choices)
        case codes.PHASE_CALL:
            return _call(variant, state, after_stopping(whole), sides, names)
        case codes.PHASE_BUSY | codes.PHASE_DEAL | codes.PHASE_OVER:
            return None
    assert_never(phase)


def _choice(move: Move) -> Choice:
    if move.kind == "pass":
        return Choice(move, msg("Pass", context="a move"), msg("play no card"))
    return Choice(move, move.label or as_text(move.cards[0]))


def _barred(variant: Variant, state: State, legal: Sequence[Move]) -> tuple[Choice, ...]:
    usual = [Move("take", cards_in(c)) for c in captures.usual_captures(state, state.pending)]
    who_forbids = rulebook(variant).who_forbids
    return tuple(Choice(move, who_forbids(state, move)) for move in usual if move not in legal)


def _playing_note(state: State, moves: Sequence[Move]) -> str:
    if all(move.kind == "pass" for move in moves):
        return msg("You must pass.")
    if all(move.kind != "play" for move in moves):
        return msg("You cannot play a card now. Choose another move.")
    if not state.picked_up or state.step == codes.STEP_DRAW:  # a joker's draw is no second card
        return ""
    if state.step == codes.STEP_SECOND_CARD:
        card = named(card_at(state.picked_up))
        return msg("You drew the {card}. Play the first of two cards.", card=card)
    return msg("Play a second card.")


def _choosing_note(state: State) -> str:
    card = named(card_at(state.config.either_or_card))
    if state.config.converts:
        return msg(
            "You may convert the {card} for good, or leave it and be asked again:", card=card
        )
    return msg("The {card} counts as just one kind, for the rest of the round:", card=card)


def reading_choice(variant: Variant, state: State, move: Move) -> Choice:
    chosen = state.copy()
    chosen.reading = legal_moves(state)[move] >> codes.KIND_BITS
    sheet = scoresheet(rulebook(variant), chosen, state.seat)
    made = [
        msg("{yaku} {points}", yaku=title_of(variant.yaku[yaku]), points=points)
        for yaku, points in {**sheet.yaku, **sheet.unpaid}.items()
    ]
    return Choice(move, group_name(move.name), all_of(made) or msg("no yaku yet"))


def _call(
    variant: Variant,
    state: State,
    stopped: State | None,
    sides: Sequence[SideView],
    names: Sequence[str],
) -> Decision:
    book = rulebook(variant)
    sheet = scoresheet(book, state, state.seat)
    risks = [_threat(side_view) for side, side_view in enumerate(sides) if side != state.side]
    risks.append(paragraph(_NEEDS[variant.after_call], _fate(variant, state)))
    gains: tuple[int, ...] = ()
    if stopped is None:
        score = score_of(sheet, variant, state.side, names)
        risks.insert(0, msg("A house rule acts once you stop, and may change this score."))
    else:
        sheet = scoresheets_of(book, stopped)[state.seat] or sheet  # plugins may move cards first
        ledger = ledger_of(book, stopped.ledger[len(state.ledger) :])
        score = statement_of(sheet, variant, ledger, state.side, names)
        gains = gains_between(state, stopped)
        risks[:0] = cancellation_in_words(stopped.cancelled_by)
        if rule := stopped.decree[0]:
            risks.insert(
                0, msg("If you stop, the rule {rule} decides the round.", rule=rule_name(rule))
            )
    stop, call = stop_word(variant.call), variant.call
    second_stop = second_call = ""
    if is_koi_koi(call):
        # Other languages have a word of their own for stopping, which this would only confuse.
        second_stop = by_reader(dict.fromkeys(languages(), "") | {ENGLISH: "やめた"})
        second_call = second_name(call, "こいこい")
    choices = (
        Choice(Move("stop"), stop, _gain(gains[: len(sides)], state.side), second_stop),
        Choice(Move("koikoi"), call, _turns_left(variant, seats.turns_left(state)), second_call),
    )
    question = msg("{Stop} or {call}?", stop=stop, call=call)
    return Decision("call", question, "", choices, score, tuple(risks), payments=gains)


def _turns_left(variant: Variant, turns: int) -> str:
    if variant.teams:
        return msg("play on, {n} team turn left", "play on, {n} team turns left", n=turns)
    return msg("play on, {n} turn left", "play on, {n} turns left", n=turns)


def _gain(gains: Sequence[int], side: int) -> str:
    """What the button for stopping promises."""
    if not gains:
        return msg("end the round")
    if gains[side] > 0:
        return msg("win {n}", n=gains[side])
    if gains[side] < 0:
        return msg("lose {n}", n=-gains[side])
    if sum(gains) < 0:
        return msg("take {n} off {others}", n=-sum(gains), others=the_others(len(gains)))
    return msg("win nothing")


def _threat(side_view: SideView) -> str:
    who, n = side_view.name, len(side_view.seats)
    made = all_of(yaku.title for yaku in side_view.yaku if yaku.value)
    near = joined([yaku for yaku in side_view.yaku if yaku.is_near and not yaku.value][:3], COMMA)
    if made and near:
        return msg(
            "{who} has {made}, and is close to: {near}.",
            "{who} have {made}, and are close to: {near}.",
            who=who,
            made=made,
            near=near,
            n=n,
        )
    if made:
        return msg("{who} has {made}.", "{who} have {made}.", who=who, made=made, n=n)
    if near:
        return msg(
            "{who} is close to: {near}.", "{who} are close to: {near}.", who=who, near=near, n=n
        )
    return msg("{who} is not close to any yaku.", "{who} are not close to any yaku.", who=who, n=n)


def _fate(variant: Variant, state: State) -> str:
    """What comes of adding nothing after a call."""
    if variant.unfinished_call == "lose":
        called = state.copy()
        declarations.call(called, state.seat, False)
        return msg(
            "If you never improve and nobody stops, you lose {n:,} point.",
            "If you never improve and nobody stops, you lose {n:,} points.",
            n=called.passed_up[state.side],
        )
    return "" if variant.who_scores == "everyone" else _FATES[variant.unfinished_call]
