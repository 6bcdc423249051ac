"""How a deal ended, in words."""

from collections.abc import Sequence
from typing import assert_never

from koikoi.kernel import codes, deal_checks
from koikoi.kernel.state import State
from koikoi.presentation.scene.names import card_names, side_name, side_names
from koikoi.presentation.scene.parts import Outcome
from koikoi.presentation.scene.payments import cancellation_in_words, payments_in_words
from koikoi.presentation.scene.scores import score_of, statement_of
from koikoi.presentation.words.scoring import RowWords, sentence
from koikoi.rules.cards import cards_in
from koikoi.rules.ledger import plugin_reason
from koikoi.rules.result import Result, result_of, scoresheets_of
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.text import join_words


def shown_at_end(state: State, seat: int) -> int:
    """The cards that a seat shows, if a deal check ended the deal."""
    by_check = state.cause == codes.CAUSE_DEAL_CHECK
    # A round that was played with real cards has no hands for a check to look at.
    return deal_checks.telling_cards(state, seat) if by_check and any(state.dealt_hands) else 0


def outcome_of(variant: Variant, names: Sequence[str], state: State) -> Outcome:
    """`state` is that of a deal that is over."""
    result, config = result_of(rulebook(variant), state), state.config
    paid_for = scoresheets_of(rulebook(variant), state)
    first = 0 if result.winner is None else config.side_of[result.winner]
    in_turn = [(first + turn) % config.sides for turn in range(config.sides)]
    sides = side_names(variant, names)
    sheets = {side: sheet for side in in_turn if (sheet := paid_for[side])}
    untold = result.ledger  # the payments that no score's lines show
    if config.values_cards:
        # Yaku and card points may be paid in different ways, so their sum would mean nothing.
        scores = [statement_of(sheets[n], variant, result.ledger, n, sides) for n in sheets]
        untold = tuple(one for one in untold if not {one.payer, one.receiver} & sheets.keys())
    else:
        scores = [score_of(sheets[side], variant, side, sides) for side in sheets]
    notes = (
        *_deal_check_notes(variant, names, state, result),
        *cancellation_in_words(result.cancelled_by),
        *payments_in_words(variant, sides, untold),
        *_totals(sides, result),
    )
    verdict = _verdict(variant, names, state)
    return Outcome(result, headline_of(variant, names, result), notes, tuple(scores), verdict)


def headline_of(variant: Variant, names: Sequence[str], result: Result) -> str:
    """Why the round ended, and why its winner won."""
    who = "" if result.winner is None else names[result.winner]
    won = f"won round {result.round}{' for the team' if variant.teams else ''}"
    if result.rule:  # a plugin may also decide a round once play has ended for another cause
        return _by_plugin(who, result)
    match result.cause:
        case "stopped":
            return f"{who} stopped and {won}."
        case "last-turn":
            return f"{who} {won}, with no turn left to play on."
        case "no-call":
            return f"{who} {won}, as the rules allowed no {variant.call}."
        case "hands-empty":
            return _exhausted("The hands ran out", names, result)
        case "stock-empty":
            return _exhausted("The stock ran out", names, result)
        case "deal-check":
            return _by_check(variant, who, result)
        case "plugin":
            return _by_plugin(who, result)
        case "saved":
            return f"Round {result.round} counts as it was saved."
    assert_never(result.cause)


def _by_plugin(who: str, result: Result) -> str:
    why = plugin_reason(result.rule, result.why)
    if result.void:
        return f"The cards are dealt again, {why}."
    if result.winner is None:
        return f"Round {result.round} is drawn, {why}."
    return f"{who} won round {result.round}, {why}."


def _by_check(variant: Variant, who: str, result: Result) -> str:
    check = variant.deal_checks[result.deal_check or ""]
    if result.winner is not None:
        return f"A lucky deal: {who} won with {title_of(check)}."
    cause = title_of(check)
    if check.then == "win":
        several = "Both teams were" if variant.teams else "More than one player was"
        cause = f"{'Both players were' if variant.players == 2 else several} lucky"
    return f"{cause}: {'the cards are dealt again' if result.void else 'the round is drawn'}."


def _exhausted(ran_out: str, names: Sequence[str], result: Result) -> str:
    if result.void:
        return f"{ran_out}: the round is dealt again."
    if result.winner is None:
        return f"{ran_out}: the round is drawn."
    if result.loser is not None:
        return f"{ran_out}: {names[result.loser]} never improved on a call, and lost the round."
    how = {
        "dealer": "won as the dealer",
        "best-call": "collected as the caller with the most points",
        "last-call": "collected as the last to call",
    }
    if result.won_by in how:
        return f"{ran_out}, and {names[result.winner]} {how[result.won_by]}."
    return f"{ran_out}, and {join_words(names[seat] for seat in result.winners)} scored the most."


def _deal_check_notes(
    variant: Variant, names: Sequence[str], state: State, result: Result
) -> list[str]:
    notes = []
    for seat, name in enumerate(names):
        cards = shown_at_end(state, seat)
        if in_hand := cards & state.dealt_hands[seat]:
            notes.append(f"{name} showed {card_names(cards_in(in_hand))}.")
        if on_field := cards & state.field:
            notes.append(f"The field had {card_names(cards_in(on_field))}.")
    if result.deal_check and result.winner is not None:
        rule = RowWords(variant).deal_check(variant.deal_checks[result.deal_check])
        notes.append(sentence(f"The rule: {rule.removesuffix('.')}"))
    return notes


def _totals(sides: Sequence[str], result: Result) -> list[str]:
    changes = [
        f"{name}: {result.totals[side]}"
        + (f" ({result.payments[side]:+})" if result.payments[side] else "")
        for side, name in enumerate(sides)
    ]
    return [f"Totals - {', '.join(changes)}."] if not result.void or any(result.payments) else []


def _verdict(variant: Variant, names: Sequence[str], state: State) -> str:
    if state.phase != codes.PHASE_OVER:
        return ""
    if state.champion == codes.NOBODY:
        return "The match is drawn."
    rules = join_words(rulebook(variant).name_winner, "or")
    is_behind = state.totals[state.champion] < max(state.totals[: state.config.sides])
    how = f", by the rule {rules}" if rules and is_behind else ""
    return f"{side_name(variant, names, state.champion)} won the match{how}."
