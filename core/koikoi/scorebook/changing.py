"""Changes to a match. Each says what its maker had seen, so that none is made twice."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from koikoi.errors import KoikoiError, NotationError
from koikoi.rules.variant import Variant
from koikoi.scorebook.doubting import check_possible
from koikoi.scorebook.entries import Entry, read_seat
from koikoi.scorebook.settling import ImpossibleError
from koikoi.scorebook.tallying import Tally, tally_of
from koikoi.text import INVISIBLE, fold, printable, quote


class OvertakenError(KoikoiError):
    """Someone else has changed the match since the one who would change it last saw it."""


@dataclass(frozen=True)
class Change:
    """At a place among `count` entries, `old` gives way to `new`. Either may be None.

    `players` are those that its maker saw in the seats.
    """

    players: tuple[str, ...]
    place: int
    count: int
    old: Entry | None
    new: Entry | None


def changed(variant: Variant, tally: Tally, change: Change) -> Tally:
    """The match with an entry added, corrected or removed, and the later ones settled again.

    A later entry that is no longer possible is kept, and its line says why it does not count.
    Raises OvertakenError, or ImpossibleError for the new entry itself.
    """
    check_seen(tally, change)
    entries, place = list(tally.entries), change.place
    entries[place : place + (change.old is not None)] = [change.new] if change.new else []
    if change.new:
        check_possible(variant, tally.players, change.new, tally.result_before(place))
    after = tally_of(variant, tally.players, tally.dealer, entries, tally.date, tally.ended)
    if change.new and after.lines[place].problem:
        raise ImpossibleError(after.lines[place].problem)
    return after


def check_seen(tally: Tally, change: Change) -> None:
    """Raise OvertakenError unless the match is as the maker of a change last saw it."""
    check_players(tally.players, change.players)
    lines, place = tally.lines, change.place
    if tally.ended and change.old is None and place == len(lines):
        raise OvertakenError("This match has been ended. Reopen it to add a round.")
    if change.old is None and place == change.count < len(lines):
        outcome = lines[place].outcome
        told = f" {outcome.headline}" if outcome else ""
        raise OvertakenError(f"Someone else has just entered this round.{told}")
    is_same = change.old is None or tally.entries[place : place + 1] == (change.old,)
    # A correction can be sure of its own entry, whatever has been added after it.
    is_correction = change.old and change.new and len(lines) > change.count
    if not is_same or place > len(lines) or not (len(lines) == change.count or is_correction):
        raise OvertakenError("Someone else has just changed this match. Look at it again first.")


def check_players(players: Sequence[str], seen: Sequence[str]) -> None:
    """Raise OvertakenError unless the seats are as someone last saw them."""
    if tuple(players) != tuple(seen):
        raise OvertakenError("Someone else has just changed the players. Look at them again first.")


def checked_tally(
    variant: Variant,
    players: Sequence[str],
    dealer: int,
    entries: Sequence[Entry],
    date: str,
    ended: bool = False,
) -> Tally:
    """A match between these players. Raises NotationError."""
    if len(players) != variant.players:
        raise NotationError(f"these rules are for {variant.players} players, not {len(players)}")
    return tally_of(variant, tidy_names(players), read_seat(variant, dealer), entries, date, ended)


def tidy_names(players: Sequence[str]) -> list[str]:
    """Names that can be seen and told apart. Raises NotationError."""
    names = [tidy_name(name) for name in players]
    for seat, name in enumerate(names):
        if not re.search(f"[^ {INVISIBLE}]", name):
            raise NotationError(f"player {seat + 1} has no name")
        if fold(name) in map(fold, names[:seat]):
            raise NotationError(f"two players are called {quote(name)}: tell them apart")
    return names


def tidy_name(typed: str) -> str:
    """A name on one line, with no stray spaces."""
    return printable(" ".join(unicodedata.normalize("NFC", typed).split()))
