"""Adds, corrects and removes a match's entries, and detects edits that conflict or repeat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from koikoi.rules.variant import Variant
from koikoi.scorebook.as_saved import SavedDeal
from koikoi.scorebook.draft import check_complete
from koikoi.scorebook.entries import MOST_PEOPLE, Entry, read_player, tidy_name
from koikoi.scorebook.lineup import check_seats, with_newcomers
from koikoi.scorebook.plausibility import check_possible
from koikoi.scorebook.round import Round
from koikoi.scorebook.settlement import ImpossibleError, carried_counters
from koikoi.scorebook.tally import (
    ENTRY_ERRORS,
    Heading,
    Line,
    Tally,
    problem_in,
    settled_so_far,
    tally_of,
)
from koikoi.scorebook.terms import NO_TERMS, Terms, balance_of
from koikoi.util.errors import KoikoiError, NotationError
from koikoi.util.messages import msg, paragraph
from koikoi.util.text import INVISIBLE, fold, quote


class ConflictError(KoikoiError):
    """An edit conflict: someone else has changed the match since this user last saw it."""


@dataclass(frozen=True)
class Change:
    """Replace the entry `old` at index `place` with `new`. None for either adds or removes one.

    `count` and `players` are the number of entries and the names that the user saw, to detect
    conflicts.
    """

    players: tuple[str, ...]
    place: int
    count: int
    old: Entry | None
    new: Entry | None


def changed(variant: Variant, tally: Tally, change: Change) -> Tally:
    """The match with an entry added, corrected or removed, and the later ones settled again.

    `tally` must have been settled with this `variant`. A later entry that is no longer possible is
    kept, and its line says why it does not count. Raises ConflictError, or ImpossibleError for
    the new entry itself.
    """
    check_seen(tally, change)
    place, new = change.place, [change.new] if change.new else []
    if change.new:
        _check_new(variant, tally, place, change.new)
    first_later = place + (change.old is not None)
    later = (
        _to_settle_again(_with_priced_counters(variant, tally, n))
        for n in range(first_later, len(tally.lines))
    )
    after = _settled_again(variant, tally, [*tally.deals[:place], *new, *later])
    if change.new and after.lines[place].problem:
        raise ImpossibleError(after.lines[place].problem)
    return after


def _check_new(variant: Variant, tally: Tally, place: int, entry: Entry) -> None:
    """Raise ImpossibleError for what is refused in a new entry, and not checked in a saved one."""
    before, _ = settled_so_far(variant, tally.heading, tally.deals[:place])
    try:
        check_seats(variant, tally.players, entry)
        check_possible(round := Round(before, entry))
        check_complete(round)
    except ENTRY_ERRORS as error:
        raise ImpossibleError(problem_in(error)) from None


def with_heading(
    variant: Variant, tally: Tally, players: Sequence[str], dealer: int, ended: bool
) -> Tally:
    """The match with new names, more players or another first dealer, or ended or reopened."""
    if len(players) != len(tally.players):
        tally = _with_players(variant, tally, players)
    if dealer == tally.dealer:
        details = tally.date, ended, tally.saved_winners, tally.terms
        return checked_tally(variant, players, dealer, tally.deals, *details)
    heading = replace(tally, players=tuple(players), dealer=dealer, ended=ended)
    return _settled_again(variant, heading, list(map(_to_settle_again, tally.lines)))


def _with_players(variant: Variant, tally: Tally, players: Sequence[str]) -> Tally:
    """The match with people added at the end, who were away until now, or taken from there."""
    before, now = len(tally.players), len(players)
    if now < before and tally.lines:
        raise NotationError(
            msg("nobody can be taken out of a match that has rounds: mark them as away")
        )
    if any(line.unread for line in tally.lines):
        raise NotationError(msg("correct the rounds that cannot be read before adding a player"))
    deals = [
        replace(
            deal,
            entry=with_newcomers(variant, deal.entry, before, now),
            points=deal.points and (*deal.points, *[0] * (now - before)),
        )
        for deal in tally.deals
    ]
    terms = replace(
        tally.terms, handicaps=tuple(one for one in tally.terms.handicaps if one[0] < now)
    )
    details = tally.date, tally.ended, tally.saved_winners, terms
    return checked_tally(variant, players, min(tally.dealer, now - 1), deals, *details)


def with_terms(variant: Variant, tally: Tally, terms: Terms) -> Tally:
    """The match on new terms. `variant` differs from the rules so far in its balance at most."""
    if (terms.handicaps, balance_of(variant)) == (tally.terms.handicaps, tally.balance):
        return replace(tally, terms=terms)
    deals = list(map(_to_settle_again, tally.lines))
    return _settled_again(variant, replace(tally, terms=terms), deals)


def rescored(variant: Variant, tally: Tally) -> Tally:
    """The match scored by the current rules. A deal that they refuse keeps its saved points."""

    def is_refused(line: Line) -> bool:
        found = line.difference
        return found is not None and found.points is None and not found.is_unreached

    deals = [
        _to_settle_again(line) if is_refused(line) else SavedDeal(line.entry, unread=line.unread)
        for line in tally.lines
    ]
    return _settled_again(variant, tally, deals)


def _with_priced_counters(variant: Variant, tally: Tally, place: int) -> Line:
    """A line whose fixed score, if it has one, records the lasting counters that it assumed.

    The players worked that score out, perhaps from a stake. If a correction changes the stake, only
    they can say what the score becomes.
    """
    line, entry = tally.lines[place], tally.entries[place]
    is_fixed = entry.ending == "plugin" and entry.score is not None
    if not is_fixed or entry.priced_with or line.difference or not line.outcome:
        return line
    before, _ = settled_so_far(variant, tally.heading, tally.deals[:place])
    then = tuple(sorted(carried_counters(variant, Round(before, entry).opened()).items()))
    return replace(line, entry=replace(entry, priced_with=then))


def _to_settle_again(line: Line) -> SavedDeal:
    """Prepare a deal to be settled again, because an earlier one has changed.

    If its points followed from the rules, the change may alter them, as by raising the stake. If
    they did not, scoring it again would bring in today's rules unasked, so it keeps them.
    """
    if line.difference:
        return replace(line.deal, is_suspended=not line.difference.is_unreached)
    return SavedDeal(line.entry) if line.outcome else line.deal


def _settled_again(variant: Variant, tally: Tally, deals: Sequence[Entry | SavedDeal]) -> Tally:
    details = tally.date, tally.ended, None, tally.terms
    after = checked_tally(variant, tally.players, tally.dealer, deals, *details)
    return replace(
        after, saved_winners=after.winners if after.is_over and not after.ended else None
    )


def is_made(tally: Tally, change: Change) -> bool:
    """Whether the change has already been made, as when a save is retried after a lost reply."""
    entries, place = tally.entries, change.place
    if tally.players != change.players or change.old == change.new:
        return False
    if change.new is None:
        nearby = entries[max(place - 1, 0) : place + 1]
        return len(entries) == change.count - 1 and change.old not in nearby
    has_room = len(entries) >= change.count + (change.old is None)
    return has_room and entries[place : place + 1] == (change.new,)


def check_seen(tally: Tally, change: Change) -> None:
    """Raise ConflictError unless the match is as the change's author last saw it."""
    check_players(tally.players, change.players)
    lines, place = tally.lines, change.place
    if tally.ended and change.old is None and place == len(lines):
        raise ConflictError(msg("This match has been ended. Reopen it to add a round."))
    if tally.other_verdict and change.old is None and place == len(lines):
        raise ConflictError(msg("This match was saved as over. Score it again to add a round."))
    if change.old is None and place == change.count < len(lines):
        outcome = lines[place].outcome
        told = outcome.headline if outcome else ""
        raise ConflictError(paragraph(msg("Someone else has just entered this round."), told))
    is_same = change.old is None or tally.entries[place : place + 1] == (change.old,)
    # A correction is safe if its own entry is unchanged, even if more were added after it.
    is_correction = change.old and change.new and len(lines) > change.count
    if not is_same or place > len(lines) or not (len(lines) == change.count or is_correction):
        raise ConflictError(
            msg("Someone else has just changed this match. Look at it again first.")
        )


def check_players(players: Sequence[str], seen: Sequence[str]) -> None:
    """Raise ConflictError unless the players are those that the user last saw."""
    if tuple(players) != tuple(seen):
        raise ConflictError(
            msg("Someone else has just changed the players. Look at them again first.")
        )


def checked_tally(
    variant: Variant,
    players: Sequence[str],
    dealer: int,
    entries: Sequence[Entry | SavedDeal],
    date: str,
    ended: bool = False,
    saved_winners: tuple[int, ...] | None = None,
    terms: Terms = NO_TERMS,
) -> Tally:
    """Validate the players and the dealer, and settle the match. Raises NotationError."""
    check_count(variant, len(players))
    heading = Heading(tuple(tidy_names(players)), read_player(len(players), dealer), terms)
    return tally_of(variant, heading, entries, date, ended, saved_winners)


def check_count(variant: Variant, people: int) -> None:
    """Raise NotationError unless so many people can keep a match under some rules."""
    if people < variant.players:
        raise NotationError(
            msg("these rules are for {n} players, not {given}", n=variant.players, given=people)
        )
    if people > MOST_PEOPLE:
        raise NotationError(
            msg("a match has {n} people at most, not {given}", n=MOST_PEOPLE, given=people)
        )
    if people > variant.players and variant.teams:
        raise NotationError(
            msg(
                "partners share one total, so nobody can sit out: these rules are for {n} players",
                n=variant.players,
            )
        )


def tidy_names(players: Sequence[str]) -> list[str]:
    """Tidy the players' names. Raises NotationError if one is blank, or two are the same."""
    names = [tidy_name(name) for name in players]
    for seat, name in enumerate(names):
        if not re.search(f"[^ {INVISIBLE}]", name):
            raise NotationError(msg("player {number} has no name", number=seat + 1))
        if fold(name) in map(fold, names[:seat]):
            raise NotationError(
                msg("two players are called {name}: tell them apart", name=quote(name))
            )
    return names
