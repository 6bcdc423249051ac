"""How a deal ended, in words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import assert_never

from koikoi.kernel import codes, deal_checks, payouts
from koikoi.kernel.state import State
from koikoi.presentation.scene.names import (
    COMMA,
    card_names,
    remarked,
    side_name,
    side_names,
)
from koikoi.presentation.scene.parts import Outcome, Score
from koikoi.presentation.scene.payments import cancellation_in_words, is_declared, payments_in_words
from koikoi.presentation.scene.scores import card_score_of, fixed_score_of, score_of, statement_of
from koikoi.presentation.words.phrases import labelled
from koikoi.presentation.words.scoring import RowWords
from koikoi.rules.cards import cards_in
from koikoi.rules.fixed_wins import fixed_win_of
from koikoi.rules.ledger import LedgerEntry, plugin_reason
from koikoi.rules.plugin_code import rule_name
from koikoi.rules.result import Result, result_of, scoresheets_of
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import all_of, any_of, capitalised, joined, msg


def shown_at_end(state: State, seat: int) -> int:
    """The cards that a seat shows, if a deal check ended the deal."""
    by_check = state.cause == codes.CAUSE_DEAL_CHECK
    # A round that was played with real cards has no hands for a check to look at.
    return deal_checks.telling_cards(state, seat) if by_check and any(state.dealt_hands) else 0


def outcome_of(variant: Variant, names: Sequence[str], state: State) -> Outcome:
    """`state` is that of a deal that is over."""
    result, sides = result_of(rulebook(variant), state), side_names(variant, names)
    scores, untold = _scores(variant, sides, state, result)
    notes = (
        *_deal_check_notes(variant, names, state, result),
        *cancellation_in_words(result.cancelled_by),
        *payments_in_words(variant, sides, untold, base_of=partial(_declared_for, variant, state)),
        *totals_in_words(sides, result),
    )
    verdict = _verdict(variant, names, state)
    return Outcome(result, headline_of(variant, names, result), notes, tuple(scores), verdict)


def _scores(
    variant: Variant, sides: Sequence[str], state: State, result: Result
) -> tuple[list[Score], list[LedgerEntry]]:
    """Each score, the winner's first, and the payments that their lines do not show."""
    config, ledger = state.config, list(result.ledger)
    paid_for = scoresheets_of(rulebook(variant), state)
    first = 0 if result.winner is None else config.side_of[result.winner]
    in_turn = [(first + turn) % config.sides for turn in range(config.sides)]
    sheets = {side: sheet for side in in_turn if (sheet := paid_for[side])}
    fixed = fixed_win_of(rulebook(variant), state)
    if fixed and (fixed.added or fixed.multiplied or fixed.handicap):
        # The score has the win's modifiers, so its payments need not name them again.
        untold = [
            one if is_declared(variant, one) else replace(one, modifiers=()) for one in ledger
        ]
        return [fixed_score_of(fixed, variant, result, sides[first])], untold
    if not payouts.pays_cards(state):
        return [score_of(sheets[side], variant, side, sides) for side in sheets], ledger
    if _is_by_cards_alone(variant) and not result.cancelled_by:
        paid = [one for one in ledger if one.reason in ("card-points", "par")]
        scores = [card_score_of(sheets[n], variant, paid, n, sides[n]) for n in sheets]
        return scores, [one for one in ledger if one not in paid]
    # Yaku and card points may be paid in different ways, so their sum would mean nothing.
    scores = [statement_of(sheets[n], variant, ledger, n, sides) for n in sheets]
    return scores, [one for one in ledger if not {one.payer, one.receiver} & sheets.keys()]


def _is_by_cards_alone(variant: Variant) -> bool:
    """Whether a round that pays card points pays no yaku."""
    config = rulebook(variant).config
    return config.cards_need_exhaustion and not config.everyone_scores


def _declared_for(variant: Variant, state: State, entry: LedgerEntry) -> int | None:
    """The points of the declared hand that an entry pays for, if there is just one."""
    checks, side_of = rulebook(variant).check_ids, state.config.side_of
    found = [
        points
        for seat, row, points, _cards in state.declared
        if (entry.reason, entry.rule, entry.scorer) == ("deal-check", checks[row], side_of[seat])
    ]
    return found[0] if len(found) == 1 else None


def headline_of(variant: Variant, names: Sequence[str], result: Result) -> str:
    """Why the round ended, and why its winner won."""
    who = "" if result.winner is None else names[result.winner]
    won = msg("round {n}", context="what is won", n=result.round)
    if variant.teams:
        won = msg("round {n} for the team", context="what is won", n=result.round)
    if result.rule:  # a plugin may also decide a round once play has ended for another cause
        return _by_plugin(who, result)
    match result.cause:
        case "stopped":
            return msg("{Who} stopped and won {round}.", who=who, round=won)
        case "last-turn":
            return msg("{Who} won {round}, with no turn left to play on.", who=who, round=won)
        case "no-call":
            return msg(
                "{Who} won {round}, as the rules allowed no {call}.",
                who=who,
                round=won,
                call=variant.call,
            )
        case "hands-empty":
            # Translators: This and the next begin a sentence, as its {cause}, and may be stems.
            return _exhausted(variant, msg("The hands ran out"), names, result)
        case "stock-empty":
            return _exhausted(variant, msg("The stock ran out"), names, result)
        case "deal-check":
            return _by_check(variant, who, result)
        case "plugin":
            return _by_plugin(who, result)
        case "saved":
            return msg("Round {n} counts as it was saved.", n=result.round)
    assert_never(result.cause)


def _by_plugin(who: str, result: Result) -> str:
    why = plugin_reason(result.rule, result.why)
    if result.void:
        return msg("The cards are dealt again, {reason}.", reason=why)
    if result.winner is None:
        return msg("Round {n} is drawn, {reason}.", n=result.round, reason=why)
    return msg("{Who} won round {n}, {reason}.", who=who, n=result.round, reason=why)


def _by_check(variant: Variant, who: str, result: Result) -> str:
    check = variant.deal_checks[result.deal_check or ""]
    if result.winner is not None:
        return msg("A lucky deal: {who} won with {check}.", who=who, check=title_of(check))
    if check.then != "win":
        cause = title_of(check)
    elif variant.players == 2:
        # Translators: This and the next two stand where the name of a deal check would.
        cause = msg("Both players were lucky")
    elif variant.teams:
        cause = msg("Both teams were lucky")
    else:
        cause = msg("More than one player was lucky")
    if result.void:
        return msg("{check}: the cards are dealt again.", check=cause)
    return msg("{check}: the round is drawn.", check=cause)


def _exhausted(variant: Variant, cause: str, names: Sequence[str], result: Result) -> str:
    if result.void:
        return msg("{cause}: the round is dealt again.", cause=cause)
    if result.winner is None:
        return msg("{cause}: the round is drawn.", cause=cause)
    if result.loser is not None:
        who = names[result.loser]
        return msg(
            "{cause}: {who} never improved on a call, and lost the round.", cause=cause, who=who
        )
    who = names[result.winner]
    match result.won_by:
        case "dealer":
            return msg("{cause}, and {who} won as the dealer.", cause=cause, who=who)
        case "best-call":
            return msg(
                "{cause}, and {who} collected as the caller with the most points.",
                cause=cause,
                who=who,
            )
        case "first-call":
            return msg(
                "{cause}: every caller collected, and {who} won as the first to call.",
                cause=cause,
                who=who,
            )
        case "last-call":
            return msg("{cause}, and {who} collected as the last to call.", cause=cause, who=who)
    who = all_of(names[seat] for seat in result.winners)
    if _is_by_cards_alone(variant):
        return msg("{cause}, and {who} won on card points.", cause=cause, who=who)
    return msg("{cause}, and {who} scored the most.", cause=cause, who=who)


def _deal_check_notes(
    variant: Variant, names: Sequence[str], state: State, result: Result
) -> list[str]:
    notes: list[str] = []
    for seat, name in enumerate(names):
        cards = shown_at_end(state, seat)
        if in_hand := cards & state.dealt_hands[seat]:
            notes.append(
                msg("{Who} showed {cards}.", who=name, cards=card_names(cards_in(in_hand)))
            )
        if on_field := cards & state.field:
            notes.append(msg("The field had {cards}.", cards=card_names(cards_in(on_field))))
    if result.deal_check and result.winner is not None:
        rule = RowWords(variant).deal_check(variant.deal_checks[result.deal_check])
        notes.append(msg("The rule: {rule}.", rule=rule))
    return notes


def totals_in_words(sides: Sequence[str], result: Result) -> list[str]:
    if result.void and not any(result.payments):
        return []
    totals = [
        labelled(capitalised(name), remarked(str(total), f"{paid:+}" if paid else ""))
        for name, total, paid in zip(sides, result.totals, result.payments, strict=False)
    ]
    return [msg("Totals - {totals}.", totals=joined(totals, COMMA))]


def _verdict(variant: Variant, names: Sequence[str], state: State) -> str:
    if state.phase != codes.PHASE_OVER:
        return ""
    if state.champion == codes.NOBODY:
        return msg("The match is drawn.")
    who, rules = side_name(variant, names, state.champion), rulebook(variant).name_winner
    if rules and state.totals[state.champion] < max(state.totals[: state.config.sides]):
        rule = any_of(map(rule_name, rules))
        return msg("{Who} won the match, by the rule {rule}.", who=who, rule=rule)
    return msg("{Who} won the match.", who=who)
