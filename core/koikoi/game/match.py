"""The public `Match`, which is played move by move."""

import copy
import hashlib
import operator
import random
import secrets
from collections.abc import Callable, Sequence, Sized
from dataclasses import replace
from typing import Self, TypeAlias

from koikoi.game.deal_loop import deal_on
from koikoi.game.record import Record
from koikoi.game.referee import Referee
from koikoi.game.replay import before_last_move, replay_to_end
from koikoi.game.view import View, public_events, sampler, seen_state
from koikoi.kernel import codes
from koikoi.kernel.playouts.beginner import dice_key
from koikoi.kernel.state import State
from koikoi.rules.events import Event
from koikoi.rules.moves import Move, moves_of
from koikoi.rules.result import Result, by_seat, seats_of
from koikoi.rules.variant import Variant
from koikoi.util.errors import ArgumentError, IllegalMoveError, KoikoiError, NotationError
from koikoi.util.messages import all_of, msg

Bot: TypeAlias = Callable[[View, random.Random], Move]
"""A player: it is given its seat's view and a seeded generator, and returns a legal move."""

SEED_BITS = 48  # few enough for any JSON reader to keep exact


def new_seed() -> int:
    return secrets.randbits(SEED_BITS)


def kernel_seed(seed: int) -> int:
    """Reduce any integer seed to the 64 bits that the kernel takes."""
    return seed % 2**64


class DecisionRandom(random.Random):
    """A decision's generator, with the key of the match's dice for the easy bot.

    A study has no time to seed a generator for each decision, but it can have the same key.
    """

    dice_key = 0


def decision_rng(referee: Referee, seed: int) -> random.Random:
    """A generator seeded by the current decision, so that a resumed match plays the same way."""
    state, moves = referee.state, len(referee.moves[-1])
    decision = f"bot {seed:x} {state.round} {state.void_deals} {moves}"
    # The hash keeps a bot from working back to the seed of the shuffles.
    rng = DecisionRandom(hashlib.sha256(decision.encode()).digest())
    rng.dice_key = dice_key(seed)
    return rng


class Match:
    """A match from the cut to the last round. Deals follow one another by themselves.

    The same variant, seed and moves always give the same match.
    """

    _is_imagined = False
    _starts_midway = False

    def __init__(self, variant: Variant, seed: int | None = None) -> None:
        if seed is not None and not hasattr(seed, "__index__"):
            raise ArgumentError(f"a seed is a whole number, not {seed!r}")
        seed = new_seed() if seed is None else operator.index(seed)
        referee = Referee.after_cut(variant, kernel_seed(seed))
        self._begin(referee, Record(variant, (), seed=seed), notified=0)

    @classmethod
    def resume(cls, record: Record) -> Self:
        """Continue from a record's last move. Raises RecordError if the record is invalid."""
        if not isinstance(record, Record):
            raise ArgumentError(f"{record!r} is not a Record: call koikoi.load_record first")
        if record.seed is None:
            record = replace(record, seed=new_seed())
        if not record.deals:
            match = cls(record.variant, record.seed)
            match._heading = record
            return match
        referee = replay_to_end(record)
        return cls.__new__(cls)._begin(referee, record, notified=len(referee.events))

    @classmethod
    def imagine(cls, view: View, rng: random.Random) -> Self:
        """A match for a bot to try moves in: the view's position, with random hidden cards."""
        if not (isinstance(view, View) and hasattr(rng, "getrandbits")):
            raise ArgumentError("imagine takes a View, such as match.view(), and a random.Random")
        if seen_state(view).phase >= codes.PHASE_DEAL:
            raise IllegalMoveError("there is nothing to imagine: the deal is over")
        referee = Referee(view.variant, 0)
        world = State(referee.book.config)
        sampler(view, rng.getrandbits(64)).fill(world)
        referee.open_deal(world)
        referee.events[:] = public_events(view)
        referee.ask_again()
        match = cls.__new__(cls)
        match._is_imagined = match._starts_midway = True
        heading = Record(view.variant, (), seed=rng.getrandbits(SEED_BITS))
        return match._begin(referee, heading, notified=0)

    def _begin(self, referee: Referee, heading: Record, notified: int) -> Self:
        """Deal if need be. The event hooks have already seen the first `notified` events."""
        self._referee = referee
        self._heading = heading
        self._deal_on()
        self._notify_watchers(referee.events[notified:])
        return self

    @property
    def variant(self) -> Variant:
        """The rules being played."""
        return self._referee.variant

    @property
    def seed(self) -> int:
        """The seed of the shuffles and of the bots' generators."""
        return self._heading.seed or 0

    @property
    def is_over(self) -> bool:
        """Whether the last round has ended."""
        return self._referee.is_over

    @property
    def round(self) -> int:
        """The round being played, from 1."""
        return self._referee.state.round

    @property
    def seat(self) -> int:
        """The seat to move, or the last that moved once the match is over."""
        return self._referee.state.seat

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat to move. Empty only when the match is over."""
        return moves_of(self._referee.state)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's match total."""
        return by_seat(self._referee.book.config, self._referee.state.totals)

    @property
    def winner(self) -> int | None:
        """The seat that won the match, or a team's lower. None until then, and if it is drawn."""
        return min(self.winners, default=None)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the match: one, a team's two, or none."""
        return seats_of(self._referee.book.config, self._referee.state.champion)

    @property
    def events(self) -> tuple[Event, ...]:
        """Every public event of the match so far."""
        return tuple(self._referee.events)

    @property
    def results(self) -> tuple[Result, ...]:
        """How each deal ended, void ones too."""
        return tuple(ended.result for ended in self._referee.ended)

    def view(self, seat: int | None = None) -> View:
        """What a seat may know; by default, the seat to move."""
        return self._referee.view(self.seat if seat is None else checked_seat(self.variant, seat))

    def apply(self, move: Move | str) -> tuple[Event, ...]:
        """Make a move, and return the events that it leads to.

        Raises NotationError or IllegalMoveError, and then nothing has changed.
        """
        if isinstance(move, str):
            move = Move.parse(move)
        elif not isinstance(move, Move):
            raise NotationError(f"{move!r} is not a Move, nor the text of one")
        events = self._referee.apply_and_deal(move, self._deal_on)
        if self._referee.book.watchers:
            self._notify_watchers(events)
        return events

    def ask(self, bot: Bot) -> Move:
        """The move that a bot would make now. It is not applied."""
        if self.is_over:
            raise IllegalMoveError(msg("the match is over"))
        if not callable(bot):
            raise ArgumentError(f"{bot!r} is not a Bot: get one with koikoi.load_bot")
        return bots_move(bot(self.view(), next_rng(self)))

    def play_out(self, bots: Bot | Sequence[Bot]) -> None:
        """Let a bot for each seat, or one bot in them all, finish the match."""
        seats = self.variant.players
        seated = [bots] * seats if callable(bots) else bots
        if not isinstance(seated, Sized) or len(seated) != seats or not all(map(callable, seated)):
            advice = "get one with koikoi.load_bot"
            raise ArgumentError(f"play_out takes a Bot for each of the {seats} seats: {advice}")
        while not self.is_over:
            self.apply(self.ask(seated[self.seat]))

    def undo(self, seat: int) -> None:
        """Take back a seat's latest move and all later ones. The shuffles stay the same.

        Raises IllegalMoveError if the seat has made no move.
        """
        earlier = before_last_move(self.record(), checked_seat(self.variant, seat))
        if earlier is None:
            raise IllegalMoveError(f"seat {seat} has made no move to take back")
        cuts = [event for event in self._referee.events if event.kind == "cut"]
        self._referee = replay_to_end(earlier, cuts)

    def record(self) -> Record:
        """The match so far, to save or replay."""
        if self._starts_midway:
            sort = "an imagined" if self._is_imagined else "this"
            raise KoikoiError(f"{sort} match has no record: it starts in the middle")
        totals, deals = self.totals if self.is_over else None, self._referee.deals()
        # A difference with no saved points was in an unfinished deal. That deal has since been
        # rewound to its last legal move, so the difference is gone.
        differences = tuple(d for d in self._referee.differences.values() if d.saved is not None)
        return replace(self._heading, deals=deals, totals=totals, differences=differences)

    def _deal_on(self) -> None:
        deal_on(self._referee, kernel_seed(self.seed))

    def _notify_watchers(self, events: Sequence[Event]) -> None:
        if not self._is_imagined:
            for event in events:
                for watcher in self._referee.book.watchers:
                    watcher(event)

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        twin.__dict__ = self.__dict__ | {"_referee": copy.copy(self._referee)}
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return copy.copy(self)

    def __reduce__(self) -> tuple[Callable[[Record], Self], tuple[Record]]:
        return self.resume, (self.record(),)

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"round {self.round}, seat {self.seat} to move"
        return f"<Match of {self.variant.name!r}: {stage}, totals {self.totals}>"


def next_rng(match: Match) -> random.Random:
    """The random generator that a bot would get for the current decision."""
    return decision_rng(match._referee, match.seed)


def referee_of(match: Match) -> Referee:
    """The referee of a match, for koikoi's own packages."""
    return match._referee


def record_header(match: Match) -> Record:
    """The match's record without its deals. Unlike `Match.record`, it takes constant time."""
    return match._heading


def retrace(match: Match, move: Move) -> None:
    """Apply a move that another process has already made, without calling the event hooks."""
    match._referee.apply(move)
    match._deal_on()


def joined_midway(referee: Referee) -> Match:
    """A match that starts from a round in progress, as `deal_layout` sets one up."""
    match = Match.__new__(Match)
    match._starts_midway = True
    return match._begin(referee, Record(referee.variant, (), seed=0), notified=len(referee.events))


def checked_seat(variant: Variant, seat: int) -> int:
    """Return the seat, or raise ArgumentError if the variant has no such seat."""
    if seat not in range(variant.players):
        seats = str(all_of(range(variant.players)))
        raise ArgumentError(f"the seats are {seats}, not {seat!r}")
    return seat


def bots_move(answer: object) -> Move:
    """Convert a bot's return value to a Move. Raises ArgumentError or NotationError."""
    if not isinstance(answer, Move | str):
        raise ArgumentError(f"a bot returned {answer!r}: it must return one of view.legal_moves")
    return Move.parse(answer) if isinstance(answer, str) else answer
