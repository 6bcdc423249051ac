"""A match between two deals, as its people stand. Each round seats some of them in the kernel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from koikoi.kernel import codes, declarations, rounds
from koikoi.kernel.state import State
from koikoi.rules.assumed_state import padded
from koikoi.rules.people import Handicap
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.entries import count_sides
from koikoi.scorebook.lineup import Lineup, has_sitting_out_rules, in_turn
from koikoi.scorebook.terms import Terms, balance_of, handicaps_of


@dataclass(frozen=True)
class Account:
    """What follows a player, or a team, from seat to seat.

    `counters` has its values at `_own_places`. `waited` counts the deals since it last played.
    """

    handicap: Handicap
    total: int
    counters: tuple[int, ...]
    bought_in: int = 0
    wins: int = 0
    streak: int = 0
    waited: int = 0
    has_come: bool = False

    @property
    def standing(self) -> int:
        """What it is ranked by. Buying in again brings nobody nearer to winning."""
        return self.total - self.bought_in


@dataclass(frozen=True)
class Evening:
    """`state` is the kernel's after the `last` deal, and is never changed.

    There is an account for each side, as the scorebook counts them: a team, or else any one person.
    `dealer` is the player who has the deal, `champion` the side that won the match, and `dropped`
    has those who dropped out when there was last a choice.
    """

    variant: Variant
    players: tuple[str, ...]
    state: State
    accounts: tuple[Account, ...]
    dealer: int
    champion: int = codes.NOBODY
    last: Lineup | None = None
    dropped: tuple[int, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.state.phase == codes.PHASE_OVER

    @property
    def order(self) -> tuple[int, ...]:
        return in_turn(len(self.players), self.dealer)

    def side_of(self, player: int) -> int:
        """A side has the number of its first player."""
        return player % len(self.accounts)

    def players_of(self, side: int) -> tuple[int, ...]:
        """NOBODY has none."""
        return tuple(n for n in range(len(self.players)) if self.side_of(n) == side)

    @property
    def contenders(self) -> dict[int, Account]:
        """The accounts by side, without anyone who has been away for every deal."""
        everyone = dict(enumerate(self.accounts))
        return {side: one for side, one in everyone.items() if one.has_come} or everyone

    @property
    def leader(self) -> int:
        """The side that stands highest all by itself, or NOBODY."""
        best = max(account.standing for account in self.contenders.values())
        first, *others = (side for side, one in self.contenders.items() if one.standing == best)
        return codes.NOBODY if others else first

    @property
    def replaying(self) -> tuple[int, ...]:
        """The players whom the rules have play again, after a deal that nobody won."""
        is_due = self.variant.sitting_out.after_draw == "same-players"
        is_unwon = self.state.winner == codes.NOBODY or rounds.is_void(self.state)
        return self.last.playing if self.last and is_due and is_unwon else ()

    @property
    def may_not_drop_out(self) -> tuple[int, ...]:
        return () if self.variant.sitting_out.drop_out_twice else self.dropped

    @property
    def broke(self) -> list[int]:
        """The sides that have lost all of an agreed balance."""
        sides = enumerate(self.accounts) if balance_of(self.variant) else ()
        return [side for side, account in sides if account.total <= 0]

    @property
    def gone(self) -> tuple[int, ...]:
        """Those who have left. Whoever has not been here yet may have just arrived."""
        away = self.last.having("away") if self.last else ()
        return tuple(sorted(player for player in away if self.accounts[player].has_come))

    def suggestion(self) -> tuple[int, ...]:
        """Who is likely to play next.

        Where the rules let people choose, that is whoever played last. Otherwise the dealer plays
        against those who have waited longest.
        """
        if self.last and (self.replaying or rounds.is_void(self.state)):
            return self.last.playing
        first, *others = (player for player in self.order if player not in self.gone)
        if not has_sitting_out_rules(self.variant):
            others.sort(key=lambda player: -self.accounts[self.side_of(player)].waited)
        elif self.last:
            likely = {*self.last.playing, *self.may_not_drop_out}
            others.sort(key=lambda player: player not in likely)
        return tuple(sorted([first, *others][: self.variant.players]))

    def opened(self, playing: Sequence[int] = ()) -> State:
        """The next round, with no cards yet, for some players or else for the likeliest."""
        playing, state = playing or self.suggestion(), self.state.refereed_copy()
        dealer = next(player for player in self.order if player in playing)
        self.seat(state, playing)
        declarations.open_round(state, playing.index(dealer))
        return state

    def seat(self, state: State, playing: Sequence[int]) -> None:
        """Give each of a state's sides the account of whoever sits there."""
        seated = [self.accounts[player] for player in playing[: state.config.sides]]
        state.handicap_add = padded([account.handicap.add for account in seated])
        state.handicap_times = padded([account.handicap.times for account in seated])
        counters = list(state.counters)
        for side, account in enumerate(seated):
            declarations.seat_side(state, side, account.total, account.wins, account.streak)
            for place, value in zip(_own_places(self.variant, side), account.counters, strict=True):
                counters[place] = value
        state.counters = tuple(counters)

    def paid(self, changes: Sequence[int], *, is_bought: bool = False) -> "Evening":
        """The same, with each side's total changed."""
        accounts = (
            replace(one, total=one.total + change, bought_in=one.bought_in + change * is_bought)
            for one, change in zip(self.accounts, changes, strict=True)
        )
        return replace(self, accounts=tuple(accounts))

    def after(self, lineup: Lineup, ended: State, changes: Sequence[int]) -> "Evening":
        """Go on from a deal that has `ended`, and that changes each side's total by so much."""
        playing, accounts = lineup.playing, []
        for side, account in enumerate(self.paid(changes).accounts):
            # A run of wins is of the rounds that a player was in, so sitting out does not end it.
            kept = replace(account, waited=account.waited + 1)
            if side in playing:
                seat = playing.index(side)
                counters = tuple(ended.counters[n] for n in _own_places(self.variant, seat))
                wins, streak = ended.wins[seat], ended.streaks[seat]
                kept = replace(account, counters=counters, wins=wins, streak=streak, waited=0)
            accounts.append(replace(kept, has_come=kept.has_come or lineup.roles[side] != "away"))
        following = replace(
            self,
            state=ended,
            accounts=tuple(accounts),
            dealer=playing[ended.next_dealer],
            champion=ended.champion if ended.phase == codes.PHASE_OVER else codes.NOBODY,
            last=lineup,
            dropped=self.dropped if lineup.is_replay else tuple(lineup.having("dropped")),
        )
        standings = [account.standing for account in accounts]
        if lineup.everyone_plays and standings == list(ended.totals[: len(accounts)]):
            return following
        return following if rounds.is_void(ended) else following._judged(playing)

    def _judged(self, playing: Sequence[int]) -> "Evening":
        """Judge the match's end afresh, since the kernel did not see every total."""
        state, config = self.state.copy(), self.state.config
        self.seat(state, playing)
        is_decided = any(
            (config.knockout and account.total <= 0) or 0 < config.target_score <= account.standing
            for account in self.contenders.values()
        )
        if declarations.judge_again(state, is_decided, self.leader == codes.NOBODY):
            return replace(self, state=state, champion=self.leader)
        named = state.champion
        return replace(
            self, state=state, champion=named if named == codes.NOBODY else playing[named]
        )


def start_of(variant: Variant, players: Sequence[str], dealer: int, terms: Terms) -> Evening:
    """A match before its first deal. Raises NotationError."""
    state = State(rulebook(variant).config)
    rounds.start_match(state, dealer % variant.players)
    counters = tuple(state.counters[place] for place in _own_places(variant, 0))
    accounts = (
        Account(handicap, variant.starting_points + handicap.start, counters)
        for handicap in handicaps_of(variant, terms, count_sides(variant, len(players)))
    )
    return Evening(variant, tuple(players), state, tuple(accounts), dealer)


def _own_places(variant: Variant, side: int) -> list[int]:
    """Where a state keeps the counters of a side that last from one round to the next."""
    counters = rulebook(variant).counters
    rows = [row for row in counters.rows if row.per == "side" and row.lasts == "match"]
    places = [counters.place(row.id, side) for row in rows]
    return places + [counters.cards_place(row.id, side) for row in rows if row.holds == "cards"]
