"""Who plays a round, when there are more people than seats, and why each of the others does not.

An entry gives each fact by player. The kernel knows only seats, which those who play take in order.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from koikoi.rules.cards import distinct_cards
from koikoi.rules.people import SittingOut
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.entries import Entry, SideEntry, in_field
from koikoi.util.errors import NotationError
from koikoi.util.messages import msg

T = TypeVar("T")
# Whoever is "idle" sits out with no rule to say why.
Role = Literal["plays", "dropped", "forced", "blank", "away", "idle"]


@dataclass(frozen=True)
class Lineup:
    """`roles` has each player's role. `order` lists them all, from whoever had the deal.

    In a replay, the rules have the players of the deal before play again, and nobody chooses.
    """

    roles: tuple[Role, ...]
    order: tuple[int, ...]
    is_replay: bool = False

    def having(self, *roles: Role) -> list[int]:
        """The players with one of these roles, in turn."""
        return [player for player in self.order if self.roles[player] in roles]

    @property
    def playing(self) -> tuple[int, ...]:
        """The player in each seat."""
        return tuple(sorted(self.having("plays")))

    @property
    def dealer(self) -> int:
        return self.having("plays")[0]

    @property
    def dealt_in(self) -> int:
        return len(self.roles) - self.roles.count("away")

    @property
    def everyone_plays(self) -> bool:
        return set(self.roles) == {"plays"}


def has_sitting_out_rules(variant: Variant) -> bool:
    return variant.sitting_out != SittingOut()


def in_turn(people: int, first: int) -> tuple[int, ...]:
    return tuple((first + turn) % people for turn in range(people))


def playing_in(variant: Variant, entry: Entry) -> tuple[int, ...]:
    return entry.playing or tuple(range(variant.players))


def lineup_of(
    variant: Variant, entry: Entry, order: tuple[int, ...], replaying: Sequence[int]
) -> Lineup:
    """Whoever is idle dropped out if they were asked before the seats were full.

    `replaying` has the players who are to play again, if any are.
    """
    playing = playing_in(variant, entry)
    is_replay = playing == tuple(replaying)
    roles: dict[int, Role] = dict.fromkeys(entry.away, "away")
    free_seats = len(playing)
    for player in order:
        if player in playing:
            roles[player] = "plays"
            free_seats -= 1
        elif player == entry.blank:
            roles[player] = "blank"
        elif is_replay or not has_sitting_out_rules(variant):
            roles.setdefault(player, "idle")
        else:
            roles.setdefault(player, "dropped" if free_seats else "forced")
    return Lineup(tuple(roles[player] for player in sorted(roles)), order, is_replay)


def by_seat(variant: Variant, entry: Entry) -> Entry:
    """The entry as the kernel needs it, with seats for players. Nothing of the others is left."""
    playing, sides = playing_in(variant, entry), rulebook(variant).config.sides

    def picked(by_player: tuple[T, ...], count: int = len(playing)) -> tuple[T, ...]:
        return by_player and tuple(by_player[player] for player in playing[:count])

    return replace(
        entry,
        winner=None if entry.winner is None else playing.index(entry.winner),
        calls=tuple(map(playing.index, entry.calls)),
        sides=picked(entry.sides, sides),
        hands=picked(entry.hands),
        hand_sizes=picked(entry.hand_sizes),
        dealt_hands=picked(entry.dealt_hands),
    )


def check_seats(variant: Variant, players: Sequence[str], entry: Entry) -> None:
    """Raise NotationError unless each seat has a player, and all the play is theirs."""
    playing = playing_in(variant, entry)
    if (given := len(playing)) != variant.players:
        raise NotationError(
            msg("{n} people play each round, not {given}", n=variant.players, given=given)
        )
    for player in _with_facts(entry):
        if player not in playing:
            raise NotationError(msg("{who} did not play this round", who=players[player]))


def check_people(variant: Variant, players: Sequence[str], entry: Entry) -> None:
    """Raise NotationError if an entry gives someone a part that they cannot have had."""
    check_seats(variant, players, entry)
    playing = playing_in(variant, entry)
    absent = (*entry.away, *[entry.blank] * (entry.blank is not None))
    for player in playing:
        if player in absent:
            raise NotationError(msg("{who} cannot both play and sit out", who=players[player]))
    for number, sale in enumerate(entry.sales):
        who, earlier = players[sale.seller], entry.sales[:number]
        with in_field(f"sales.{sale.seller}"):
            if sale.seller in playing:
                raise NotationError(msg("{who} played this round, and so cannot sell", who=who))
            if any(other.seller == sale.seller for other in earlier):
                raise NotationError(msg("{who} has two sales", who=who))
            distinct_cards(sale.cards, *(other.cards for other in earlier))
    for number, payment in enumerate(entry.side_payments):
        with in_field(f"side_payments.{number}"):
            if (payment.payer - payment.receiver) % len(entry.sides) == 0:
                who = players[payment.payer]
                raise NotationError(msg("a side payment by {who} must go to someone else", who=who))
            if not payment.points:
                raise NotationError(msg("a side payment needs its points"))


def _with_facts(entry: Entry) -> Iterator[int]:
    """The players of whose play the entry tells something."""
    yield from () if entry.winner is None else (entry.winner,)
    yield from entry.calls
    yield from (player for player, side in enumerate(entry.sides) if side != SideEntry())
    for hands in (entry.hands, entry.dealt_hands):
        yield from (player for player, cards in enumerate(hands) if cards)


def with_newcomers(variant: Variant, entry: Entry, before: int, now: int) -> Entry:
    """An entry from before some players joined the match, which has them as away."""
    extra = now - before
    if extra <= 0:
        return entry

    def padded(by_player: tuple[T, ...], blank: T) -> tuple[T, ...]:
        return by_player and (*by_player, *[blank] * extra)

    return replace(
        entry,
        playing=playing_in(variant, entry),
        away=(*entry.away, *range(before, now)),
        sides=padded(entry.sides, SideEntry()),
        hands=padded(entry.hands, ()),
        hand_sizes=padded(entry.hand_sizes, None),
        dealt_hands=padded(entry.dealt_hands, ()),
    )
