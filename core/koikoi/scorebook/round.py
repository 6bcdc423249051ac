"""One entry of a match: seats its players, has the kernel end it, and makes every other payment."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, groupby
from typing import NamedTuple

from koikoi.kernel import codes, ledger, payouts
from koikoi.kernel.state import State
from koikoi.presentation.scene.names import side_names
from koikoi.presentation.scene.outcomes import outcome_of, totals_in_words
from koikoi.presentation.scene.parts import Outcome
from koikoi.rules.result import Result
from koikoi.scorebook import extras
from koikoi.scorebook.as_saved import SavedDeal, ended_as_saved, outcome_as_saved, won_by_play
from koikoi.scorebook.entries import Entry, in_field
from koikoi.scorebook.evening import Evening
from koikoi.scorebook.extras import Payment, PricedSale, changes_by
from koikoi.scorebook.lineup import by_seat, check_people, has_sitting_out_rules, lineup_of
from koikoi.scorebook.piles import with_cards_named
from koikoi.scorebook.settlement import ImpossibleError, counted_shares, lay_out, settle
from koikoi.util.messages import all_of, msg

# Payments in the order that they fall due. Those in one list fall due together.
Dues = list[list[Payment]]


class Settled(NamedTuple):
    """A round that is over. Only `ended`, the kernel's state, goes by seat and not by player.

    `payments` has all that were made, and `extras` tells of those that were no part of the play.
    """

    outcome: Outcome
    payments: tuple[Payment, ...]
    extras: tuple[str, ...]
    ended: State
    evening: Evening


class Round:
    """`entry` must pass `check_seats`. `seated` is it by seat, and `names` has who sits where.

    `before` is the match as the round begins, once its players have bought in.
    """

    def __init__(self, evening: Evening, entry: Entry) -> None:
        self.variant, self.entry = evening.variant, entry
        bought = [Payment(None, evening.side_of(one.player), one.points) for one in entry.buy_ins]
        self.before = evening.paid(changes_by(bought, len(evening.accounts)), is_bought=True)
        self.lineup = lineup_of(self.variant, entry, evening.order, evening.replaying)
        self.names = [evening.players[player] for player in self.lineup.playing]
        self.seated = by_seat(self.variant, entry)
        self._sides = side_titles(evening)

    def opened(self) -> State:
        return self.before.opened(self.lineup.playing)

    @cached_property
    def named(self) -> Entry:
        """`seated`, with real cards for its shorthand. Raises NotationError."""
        return with_cards_named(self.variant, self.opened(), self.seated)

    def laid(self) -> State:
        """The position where play ended."""
        lay_out(self.variant, state := self.opened(), self.named)
        return state

    @property
    def has_sales_or_fees(self) -> bool:
        return bool(self.entry.sales or extras.fees_of(self.variant, self.lineup, 1))

    @property
    def needs_factor(self) -> bool:
        """Whether the round's multiplier bears on a sale or a fee."""
        return self.variant.sitting_out.multiplied and self.has_sales_or_fees

    @cached_property
    def factor(self) -> int:
        if not self.needs_factor:
            return 1
        laid = self.laid()
        return payouts.common_factor(laid, laid.dealer)

    @cached_property
    def sales(self) -> list[PricedSale]:
        return [
            extras.priced(self.variant, self.lineup, self.laid(), sale, self.factor)
            for sale in self.entry.sales
        ]

    def check(self) -> None:
        """Raise ImpossibleError or NotationError if the rules forbid the people's parts in it."""
        variant, lineup, players = self.variant, self.lineup, self.before.players
        check_people(variant, players, self.entry)
        must_deal = has_sitting_out_rules(variant) and variant.sitting_out.dealer_plays
        if must_deal and lineup.roles[dealer := self.before.dealer] in ("dropped", "idle"):
            raise ImpossibleError(msg("{who} has the deal, and must play", who=players[dealer]))
        for sale in self.entry.sales:
            with in_field(f"sales.{sale.seller}"):
                extras.check_sale(variant, lineup, sale, players[sale.seller])

    def settled(self) -> Settled:
        """Settle it by the rules. Raises any of `tally.ENTRY_ERRORS`."""
        self.check()
        variant, lineup, count = self.variant, self.lineup, len(self._sides)
        # The kernel sees only the play. If more is paid, debts are forgiven here instead.
        is_forgiven_here = bool(
            self.entry.ending == "counted" or self.has_sales_or_fees or self.entry.side_payments
        )
        first: list[Payment] = []
        for sale in extras.for_sales(self.sales, extras.payers_at_once(variant, lineup)):
            first += [sale, *self._forgiven_at_once(first, [sale])]
        state = self.before.paid(changes_by(first, count)).opened(lineup.playing)
        state.forgives = state.config.forgives and not is_forgiven_here
        lay_out(variant, state, self.named)
        settle(variant, self.names, state, self.named)
        outcome, dues = self._played(state)
        play: list[Payment] = []
        last: list[Payment] = []
        for due in dues:
            if is_forgiven_here:
                last += self._forgiven_at_once([*first, *play, *last], due)
            play += due
        for payment in (
            *extras.after_play(variant, lineup, outcome.result, self.sales, self.factor),
            *extras.side_payments(self.entry),
        ):
            last += [payment, *self._forgiven_at_once([*first, *play, *last], [payment])]
        if is_forgiven_here:
            last += self._forgiven([], [*first, *play, *last], is_whole_round=True)
        return self._closed(state, outcome, play, [*first, *last])

    def as_saved(self, deal: SavedDeal, today: Settled | None) -> Settled:
        """Settle it on its saved points. `today` is what the rules give, if they allow it.

        Raises PluginError or RuleError if the rules cannot close a round at all.
        """
        assert deal.points is not None
        playing, state = self.lineup.playing, self.opened()
        seated = replace(deal, entry=self.seated, points=tuple(deal.points[n] for n in playing))
        aside = list(extras.side_payments(self.entry))
        changes = changes_by(aside, len(self._sides))
        points = [deal.points[side] - change for side, change in enumerate(changes)]
        won = won_by_play(self.variant, self.lineup, self.entry, points)
        ended = ended_as_saved(self.variant, self.names, state, seated, won, today and today.ended)
        outcome = outcome_as_saved(self.variant, self.names, ended)
        if self.lineup.everyone_plays and not aside:
            return self._closed(ended, outcome, [*chain(*self._in_ledger(outcome.result))], [])
        why = msg("as it was saved", context="the reason of a payment")
        saved = _itemised(ended, points, why)
        outcome = replace(outcome, notes=tuple(one.in_words(self._sides) for one in saved))
        return self._closed(ended, outcome, saved, aside)

    def _played(self, ended: State) -> tuple[Outcome, Dues]:
        """The kernel's outcome, by seat, and what it paid, by player."""
        outcome = outcome_of(self.variant, self.names, ended)
        result, entry = outcome.result, self.entry
        if entry.ending != "counted":
            return outcome, self._in_ledger(result)
        assert result.winner is not None
        why = msg("for the score that was counted")
        shares = counted_shares(self.variant, self.seated)
        score = [Payment(self._player(a), self._player(b), n, why) for a, b, n in shares if n]
        in_play = msg("during play", context="the reason of a payment")
        paid = _itemised(ended, [side.paid for side in entry.sides], in_play)
        headline = msg(
            "{who} won round {round}.", who=self.names[result.winner], round=result.round
        )
        told = [one.in_words(self._sides) for one in (*score, *paid)]
        notes = (*told, *self._totals_by_seat(result))
        return replace(outcome, headline=headline, notes=notes), [*([one] for one in paid), score]

    def _player(self, seat: int | None) -> int | None:
        return None if seat is None else self.lineup.playing[seat]

    def _in_ledger(self, result: Result) -> Dues:
        dues: Dues = []
        for in_play, entries in groupby(result.ledger, lambda one: one.in_play):
            payments = [
                Payment(
                    self._player(one.payer),
                    self._player(one.receiver),
                    one.amount,
                    is_refund=one.reason == "forgiven" and not in_play,
                )
                for one in entries
            ]
            dues += [[one] for one in payments] if in_play else [payments]
        return dues

    def _totals_by_seat(self, result: Result) -> list[str]:
        return totals_in_words(side_names(self.variant, self.names), result)

    def _forgiven(
        self, earlier: Sequence[Payment], due: Sequence[Payment], *, is_whole_round: bool
    ) -> list[Payment]:
        count = len(self._sides)
        held = [account.total for account in self.before.paid(changes_by(earlier, count)).accounts]
        return extras.forgiven(self.variant, held, due, self.lineup.dealer, is_whole_round)

    def _forgiven_at_once(
        self, earlier: Sequence[Payment], due: Sequence[Payment]
    ) -> list[Payment]:
        """What is forgiven of some payments as they fall due, before the round is netted."""
        if self.variant.shortfall != "forgiven-at-once":
            return []
        return self._forgiven(earlier, due, is_whole_round=False)

    def _closed(
        self, ended: State, outcome: Outcome, play: Sequence[Payment], others: Sequence[Payment]
    ) -> Settled:
        """Go on from the kernel's `outcome`, with the payments of its `play` and all the others."""
        changes = changes_by([*play, *others], len(self._sides))
        if max(map(abs, changes)) > 2 * codes.MAX_VALUE or any(
            abs(account.total) > codes.MAX_VALUE for account in self.before.paid(changes).accounts
        ):
            raise ImpossibleError(msg("a total would be over {limit:,}", limit=codes.MAX_VALUE))
        evening = self.before.after(self.lineup, ended, changes)
        told: list[str] = [
            msg("{Who} bought in for {n}.", who=evening.players[one.player], n=one.points)
            for one in self.entry.buy_ins
        ]
        told += [payment.in_words(self._sides) for payment in others]
        if told or not self.lineup.everyone_plays or evening.state is not ended:
            result = self._by_player(outcome.result, evening, changes)
            partial = self._totals_by_seat(outcome.result)
            notes = [*(note for note in outcome.notes if note not in partial), *told]
            notes += totals_in_words(self._sides, result)
            verdict = verdict_on(evening, evening.champion) if evening.is_over else ""
            outcome = replace(outcome, result=result, notes=tuple(notes), verdict=verdict)
        return Settled(outcome, (*play, *others), tuple(told), ended, evening)

    def _by_player(self, result: Result, evening: Evening, changes: Sequence[int]) -> Result:
        """A result with a place for each person. What only seats have is left out."""
        playing, sides = (
            self.lineup.playing,
            list(map(evening.side_of, range(len(evening.players)))),
        )
        return replace(
            result,
            dealer=playing[result.dealer],
            winner=self._player(result.winner),
            winners=tuple(playing[seat] for seat in result.winners),
            loser=self._player(result.loser),
            payments=tuple(changes[side] for side in sides),
            totals=tuple(evening.accounts[side].total for side in sides),
            wins=tuple(evening.accounts[side].wins for side in sides),
            scores=(),
            captured=(),
            counters={},
            ledger=(),
        )


def _itemised(state: State, changes: Sequence[int], why: str) -> list[Payment]:
    """Payments that make some changes, where nobody has said who paid whom."""
    return [
        Payment(extras.party(payer), extras.party(receiver), amount, why)
        for payer, receiver, amount, *_ in ledger.itemise(state, [*changes], codes.FOR_SAVED, None)
    ]


def side_titles(evening: Evening) -> list[str]:
    """Each side's name: a person's, or both partners'."""
    sides = [evening.players_of(side) for side in range(len(evening.accounts))]
    names = [[evening.players[player] for player in side] for side in sides]
    return [all_of(partners) if partners[1:] else partners[0] for partners in names]


def verdict_on(evening: Evening, champion: int) -> str:
    if champion == codes.NOBODY:
        return msg("The match is drawn.")
    return msg("{Who} won the match.", who=side_titles(evening)[champion])
