"""Checks a new entry: refuses what play cannot produce, and warns of likely mistakes.

The kernel settles any facts that it is given. Saved entries are not checked again, since some
checks rely on sampled deals, which another release may play differently.
"""

from collections.abc import Iterator, Sequence

from koikoi.kernel import formulas, scoring, seats
from koikoi.kernel.state import State
from koikoi.presentation.scene.names import side_name
from koikoi.rules.cards import mask_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import has_stops
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.facts import was_played_out
from koikoi.scorebook.round import Round
from koikoi.scorebook.sampled_behaviour import sample_behaviour
from koikoi.scorebook.settlement import ImpossibleError
from koikoi.util.messages import all_of, msg


def check_possible(round: Round) -> None:
    """Raise ImpossibleError or NotationError for an impossible round."""
    round.check()
    variant, entry = round.variant, round.seated
    for problem in (
        *_of_people(round),
        *_of_turns(variant, round.names, entry),
        *_of_plugins(variant, entry, round.opened()),
    ):
        raise ImpossibleError(problem)


def asks_blank(round: Round) -> bool:
    """Whether so many were dealt in that one of them had the blank card."""
    least, lineup = round.variant.sitting_out.blank_from, round.lineup
    is_dealt = lineup.dealt_in > round.variant.players and not lineup.is_replay
    return is_dealt and least is not None and lineup.dealt_in >= least


def _of_people(round: Round) -> Iterator[str]:
    variant, entry, players = round.variant, round.entry, round.before.players
    for player in round.lineup.having("dropped"):
        if player in round.before.may_not_drop_out:
            yield msg(
                "{who} dropped out last time, and may not do so twice running", who=players[player]
            )
    if asks_blank(round) and entry.blank is None:
        yield msg("it matters who held the blank card")
    if entry.blank is not None and not asks_blank(round):
        yield msg("there is no blank card in this round")
    for player, hand in enumerate(entry.dealt_hands):
        if len(hand) not in (0, variant.hand_size):
            yield msg(
                "{who} was dealt {n} cards: tap them all, or none",
                who=players[player],
                n=variant.hand_size,
            )


def likely_mix_ups(round: Round) -> Iterator[str]:
    """Warnings about the people of a round, as `likely_mistakes` gives them about its play."""
    before, lineup = round.before, round.lineup
    if before.replaying and not lineup.is_replay:
        names = all_of(before.players[player] for player in before.replaying)
        yield msg("By the rules, {who} play again after a round that nobody won.", who=names)
    for side in before.broke:
        if side in lineup.playing:
            yield msg(
                "{Who} has nothing left to pay with, and has not bought in again.",
                who=before.players[side],
            )


def most_turns(variant: Variant) -> int:
    """How many turns one seat can have in a deal."""
    book = rulebook(variant)
    if not (book.config.plays_out_stock or book.act_in_play):
        return variant.hand_size
    stock = book.config.deck_size - book.config.dealt_size
    return max(variant.hand_size, -(-stock // variant.players))


def _of_turns(variant: Variant, players: Sequence[str], entry: Entry) -> Iterator[str]:
    if not has_stops(variant) and (entry.calls or entry.ending == "stop"):
        yield msg("under these rules nobody stops or calls")
    # A plugin may move cards into a hand.
    is_plain = not rulebook(variant).act_in_play
    if is_plain and entry.cards_left >= variant.hand_size:
        yield msg(
            "a hand has {n} card at most after its first turn",
            "a hand has {n} cards at most after its first turn",
            n=variant.hand_size - 1,
        )
    for seat, name in enumerate(players):
        most = most_turns(variant)
        if seat == entry.winner and entry.ending == "stop":
            most -= 1 + entry.cards_left * is_plain
        if (calls := entry.calls.count(seat)) > most:
            yield msg(
                "{who} had turns for {n} call at most, and not for {calls}",
                "{who} had turns for {n} calls at most, and not for {calls}",
                who=name,
                n=most,
                calls=calls,
            )
    if len(entry.dealt_to_field) > variant.field_size:
        yield msg("only {n} cards are dealt to the field", n=variant.field_size)
    if entry.deal_check:
        is_hand = variant.deal_checks[entry.deal_check].in_ == "hand"
        size = variant.hand_size if is_hand else variant.field_size
        if len(entry.shown) > size:
            yield msg("only {n} cards were dealt there to be shown", n=size)
        if is_hand and mask_of(entry.shown) & mask_of(entry.dealt_to_field):
            yield msg("a card cannot have been dealt both to a hand and to the field")


def _of_plugins(variant: Variant, entry: Entry, opened: State) -> Iterator[str]:
    if any(side.paid for side in entry.sides) and not rulebook(variant).calls_python:
        yield msg("under these rules nothing is paid during play")
    for side, changes in [(0, entry.counters), *enumerate(one.counters for one in entry.sides)]:
        for name, change in changes:
            row = variant.counters[name]
            before = opened.counters[rulebook(variant).counters.place(name, side)]
            if not rulebook(variant).act_in_play:
                yield msg(
                    "under these rules {counter} does not change during play", counter=row.title
                )
            elif row.least is not None and before + change < row.least:
                yield msg(
                    "the count of {counter} cannot be under {least}",
                    counter=row.title,
                    least=row.least,
                )


def likely_mistakes(
    variant: Variant, players: Sequence[str], laid: State, entry: Entry
) -> Iterator[str]:
    """Warnings about an entry that is possible but suspicious. `laid` is from `lay_out`."""
    sampled, config = sample_behaviour(variant), laid.config
    yield from _missing_cards(variant, players, entry)
    yield from _unearned_calls(variant, players, laid, entry)
    if entry.ending == "exhausted" and config.cards_need_exhaustion and has_stops(variant):
        yield from _unclaimed_yaku(variant, players, laid)
    for seat, hand in enumerate(entry.dealt_hands):
        if hand and all(shown[0] != seat for shown in laid.declared):
            yield msg("The hand that was entered for {who} pays nothing.", who=players[seat])
    if sampled.pays_between_players and (net := sum(side.paid for side in entry.sides)):
        yield msg(
            "The points of play add up to {net:+}, not to 0. Enter who paid, and who was paid.",
            net=net,
        )
    for name, change in (*entry.counters, *(one for side in entry.sides for one in side.counters)):
        row = variant.counters[name]
        if change > sampled.rises.get(name, change) * most_turns(variant):
            yield msg(
                "{n} is far more than {counter} comes to in a round.", n=change, counter=row.title
            )
        elif change < 0 and name in sampled.rises and row.lasts == "deal":
            yield msg("{counter} seldom or never goes down.", counter=row.title)
    is_counted = not has_stops(variant) or config.cards_need_exhaustion
    if entry.ending == "exhausted" and sampled.captures_all and is_counted:
        missing = config.deck & ~seats.all_captured(config, laid) & ~laid.field
        if points := formulas.card_points(config, missing):
            yield msg(
                "Cards worth {n} point are in nobody's pile.",
                "Cards worth {n} points are in nobody's pile.",
                n=points,
            )


def _unclaimed_yaku(variant: Variant, players: Sequence[str], laid: State) -> Iterator[str]:
    state = laid.copy()
    for side in range(state.config.sides):
        if scoring.count_yaku(state, side) and not state.calls[side]:
            who = side_name(variant, players, side)
            yield msg("{Who} has a yaku, and so should have stopped or called.", who=who)


def _missing_cards(variant: Variant, players: Sequence[str], entry: Entry) -> Iterator[str]:
    if was_played_out(variant, entry):
        empty = [side for side, one in enumerate(entry.sides) if not one.captured]
        if names := all_of(side_name(variant, players, side) for side in empty):
            yield msg("No card has been entered for {who}.", who=names)
    if entry.ending == "plugin" and entry.winner is not None and entry.score is None:
        own = entry.sides[rulebook(variant).config.side_of[entry.winner]]
        if not own.captured:
            yield msg("{who} has neither a fixed score nor any cards.", who=players[entry.winner])


def _unearned_calls(
    variant: Variant, players: Sequence[str], laid: State, entry: Entry
) -> Iterator[str]:
    """Warn of too many calls for the points: each call or stop needs more than the last."""
    config = laid.config
    if entry.ending != "stop" or config.stop_hook or variant.after_call == "any-better-yaku":
        return
    state, calls = laid.copy(), laid.calls[laid.side]
    least = max(variant.stop_minimum, 1) if isinstance(variant.stop_minimum, int) else 1
    scoring.count_yaku(state, state.seat)
    if calls and 0 < (points := state.holdings[state.side].prompting_points) < least + calls:
        yield msg(
            "To stop after {n} call takes {least} points or more, and {who} has {points}.",
            "To stop after {n} calls takes {least} points or more, and {who} has {points}.",
            n=calls,
            least=least + calls,
            who=side_name(variant, players, state.side),
            points=points,
        )
