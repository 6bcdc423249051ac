"""How a deal ended, in words."""

from collections.abc import Sequence
from typing import assert_never

from koikoi.kernel import codes, deal_checks, seats
from koikoi.kernel.state import State
from koikoi.presentation.scene.effect_text import payments_told
from koikoi.presentation.scene.names import card_names, side_name
from koikoi.presentation.scene.parts import Outcome
from koikoi.presentation.scene.scores import settled_score
from koikoi.presentation.words.scoring import RowWords, sentence
from koikoi.rules.cards import cards_in
from koikoi.rules.effects import EndRound, Redeal
from koikoi.rules.events import Event
from koikoi.rules.result import Result
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.text import counted, join_words


def shown_at_end(state: State, seat: int) -> int:
    """The cards that a seat shows, if a deal check ended the deal."""
    by_check = state.ending in (codes.END_LUCKY, codes.END_REDEAL)
    # A round that was played with real cards has no hands for a check to look at.
    return deal_checks.telling_cards(state, seat) if by_check and any(state.dealt_hands) else 0


def outcome_of(
    variant: Variant, names: Sequence[str], state: State, events: Sequence[Event]
) -> Outcome:
    """`state` and `events` are those of a deal that is over."""
    [ending] = [event for event in events if event.kind == "result"]
    result, config = ending.result, state.config
    first = 0 if result.winner is None else config.side_of[result.winner]
    sides = [(first + turn) % config.sides for turn in range(config.sides)]
    scores = [
        settled_score(sheet, variant, state, side, side_name(variant, names, side), names)
        for side in sides
        if (sheet := ending.scoresheets[side])
    ]
    chose_to_stop = any(event.kind == "stop" for event in events)
    decrees = [event for event in events if isinstance(event.effect, EndRound | Redeal)]
    if decrees:
        headline = _by_decree(names, result, decrees[-1].rule)
    else:
        headline = _headline(variant, names, state, result, chose_to_stop)
    notes = _notes(variant, names, state, result)
    notes[-1:-1] = payments_told(variant, names, events)  # before the totals
    return Outcome(result, headline, tuple(notes), tuple(scores), _verdict(variant, names, state))


def _headline(
    variant: Variant, names: Sequence[str], state: State, result: Result, chose_to_stop: bool
) -> str:
    who = "" if result.winner is None else names[result.winner]
    match result.ending:
        case "stop":
            team = " for the team" if variant.teams else ""
            if chose_to_stop:
                return f"{who} stopped and won round {result.round}{team}."
            if any(state.dealt_hands) and not seats.turns_left(state):
                return f"{who} won round {result.round}{team}, with no turn left to play on."
            return f"{who} won round {result.round}{team}, as the rules allowed no {variant.call}."
        case "lucky" | "redeal":
            return _by_check(variant, who, result)
        case "exhausted":
            ran_out = "The stock" if variant.play_until == "stock-empty" else "The hands"
            return f"{ran_out} ran out{_exhausted(variant, names, state, result)}."
        case "plugin":
            raise AssertionError("a round that a plugin ends has its effect")
    assert_never(result.ending)


def _by_decree(names: Sequence[str], result: Result, rule: str) -> str:
    if result.void:
        return f"The cards are dealt again, by the rule {rule}."
    if result.winner is None:
        return f"Round {result.round} is drawn, by the rule {rule}."
    points = counted(result.score, "point")
    return f"{names[result.winner]} won round {result.round} and {points}, by the rule {rule}."


def _by_check(variant: Variant, who: str, result: Result) -> str:
    check = variant.deal_checks[result.deal_check or ""]
    if result.winner is not None:
        return f"A lucky deal: {who} won {counted(result.score, 'point')} with {title_of(check)}."
    cause = title_of(check)
    if check.then == "win":
        several = "Both teams were" if variant.teams else "More than one player was"
        cause = f"{'Both players were' if variant.players == 2 else several} lucky"
    return f"{cause}: {'the cards are dealt again' if result.void else 'the round is drawn'}."


def _exhausted(variant: Variant, names: Sequence[str], state: State, result: Result) -> str:
    if result.winner is None:
        return f": the round is {'dealt again' if result.void else 'drawn'}"
    who, side = names[result.winner], state.config.side_of[result.winner]
    if state.loser != codes.NOBODY:
        stake = counted(state.passed_up[state.config.side_of[state.loser]], "point")
        return f": {names[state.loser]} never improved on a call, and lost the {stake} passed up"
    if state.scorers[side] == codes.NOBODY:
        return f", and {who} won {counted(result.score, 'point')} as the dealer"
    if state.calls[side] and variant.unfinished_call == "highest-collects":
        return f", and {who} collected as the caller with the most points"
    if variant.unfinished_call == "collect" and state.called_in[side] == max(state.called_in) > 0:
        return f", and {who} collected as the last to call"
    return f", and {join_words(names[seat] for seat in result.winners)} scored the most"


def _notes(variant: Variant, names: Sequence[str], state: State, result: Result) -> list[str]:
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
    if not result.void or any(result.payments):
        changes = [
            f"{side_name(variant, names, side)}: {result.totals[side]}"
            + (f" ({result.payments[side]:+})" if result.payments[side] else "")
            for side in range(state.config.sides)
        ]
        notes.append(f"Totals - {', '.join(changes)}.")
    return notes


def _verdict(variant: Variant, names: Sequence[str], state: State) -> str:
    if state.phase != codes.PHASE_OVER:
        return ""
    if state.champion == codes.NOBODY:
        return "The match is drawn."
    rules = join_words(rulebook(variant).name_winner, "or")
    is_behind = state.totals[state.champion] < max(state.totals[: state.config.sides])
    how = f", by the rule {rules}" if rules and is_behind else ""
    return f"{side_name(variant, names, state.champion)} won the match{how}."
