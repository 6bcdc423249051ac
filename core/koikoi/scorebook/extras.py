"""The payments of a round that the kernel does not make: sales, fees and side payments.

Payers and receivers are the scorebook's sides, so people who sat out are among them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from koikoi.kernel import codes, shortfall
from koikoi.kernel.state import State
from koikoi.presentation.scene.payments import paid_in_words
from koikoi.rules.cards import mask_of
from koikoi.rules.ledger import forgiven_reason, times
from koikoi.rules.result import Result
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.entries import Entry, Sale
from koikoi.scorebook.lineup import Lineup, in_turn
from koikoi.scorebook.settlement import ImpossibleError
from koikoi.util.messages import listed, msg


class Payment(NamedTuple):
    """None stands for the bank. `why` reads on from the amount, as a ledger entry's text does.

    One that `is_refund` gives back what is forgiven of a net loss, and not of a single payment.
    """

    payer: int | None
    receiver: int | None
    amount: int
    why: str = ""
    is_refund: bool = False

    def in_words(self, sides: Sequence[str]) -> str:
        who, to = (None if side is None else sides[side] for side in (self.payer, self.receiver))
        payment = paid_in_words(who, to, msg("{n}", context="points paid", n=self.amount))
        return msg("{Payment} {reason}.", payment=payment, reason=self.why)


def changes_by(payments: Iterable[Payment], sides: int) -> list[int]:
    """What some payments do to each side's total."""
    changes = [0] * sides
    for payment in payments:
        for side, sign in ((payment.payer, -1), (payment.receiver, 1)):
            if side is not None:
                changes[side] += sign * payment.amount
    return changes


@dataclass(frozen=True)
class PricedSale:
    """A sale's `lines`, each a reason and its points, and the round's `factor`."""

    seller: int
    lines: tuple[tuple[str, int], ...]
    factor: int

    @property
    def amount(self) -> int:
        """What each payer pays."""
        return sum(points for _, points in self.lines) * self.factor

    @property
    def steps(self) -> list[str]:
        """How its cards come to its price. A typed price needs no explaining."""
        return [
            # Translators: A line of a sale, such as "2 for Crane".
            msg("{n} for {why}", context="a sale", n=points, why=why)
            for why, points in self.lines
            if why
        ]

    @property
    def why(self) -> str:
        why = msg("for the sale")
        if self.steps:
            why = msg("for the sale ({steps})", steps=listed(self.steps))
        return _multiplied(why, self.factor)


def _multiplied(why: str, factor: int) -> str:
    if factor == 1:
        return why
    # Translators: The factor is the round's multiplier, such as "x2".
    return msg("{reason}, at {factor}", reason=why, factor=times(factor))


def sellers(variant: Variant, lineup: Lineup) -> list[int]:
    """Those who may sell."""
    return [] if variant.sitting_out.sales_paid_by == "nobody" else lineup.having("forced")


def check_sale(variant: Variant, lineup: Lineup, sale: Sale, who: str) -> None:
    """Raise ImpossibleError unless the rules allow a sale."""
    if variant.sitting_out.sales_paid_by == "nobody":
        raise ImpossibleError(msg("under these rules nobody sells"))
    if lineup.is_replay:
        raise ImpossibleError(msg("the same players play again, with no new sale"))
    if lineup.roles[sale.seller] != "forced":
        raise ImpossibleError(msg("{who} was not forced out, and so cannot sell", who=who))
    if sale.cards and rulebook(variant).price_sale is None:
        raise ImpossibleError(msg("these rules put no price on cards: enter the sale in points"))
    if len(sale.cards) > variant.hand_size:
        raise ImpossibleError(
            msg("only {n} cards were dealt there to be shown", n=variant.hand_size)
        )


def priced(variant: Variant, lineup: Lineup, laid: State, sale: Sale, factor: int) -> PricedSale:
    """Raises an error of the plugin that prices it."""
    price_sale = rulebook(variant).price_sale
    if not (sale.cards and price_sale):
        return PricedSale(sale.seller, (("", sale.points),), factor)
    lines = price_sale(laid, mask_of(sale.cards), lineup.dealt_in)
    return PricedSale(sale.seller, tuple(line for line in lines if line[1]), factor)


def payers_at_once(variant: Variant, lineup: Lineup) -> list[int]:
    """Who pays for a sale before play begins."""
    rule, playing = variant.sitting_out.sales_paid_by, lineup.having("plays")
    return {"all-players": playing, "non-dealers": playing[1:]}.get(rule, [])


def for_sales(sales: Iterable[PricedSale], payers: Sequence[int]) -> list[Payment]:
    return [
        Payment(payer, sale.seller, sale.amount, sale.why)
        for sale in sales
        for payer in payers
        if sale.amount
    ]


def fees_of(variant: Variant, lineup: Lineup, factor: int) -> dict[int, int]:
    """What each player who dropped out owes the round's winner."""
    rules, dropped = variant.sitting_out, lineup.having("dropped")
    fees = [(rules.drop_out_fee + n * rules.drop_out_step) * factor for n in range(len(dropped))]
    return {player: fee for player, fee in zip(dropped, fees, strict=True) if fee}


def after_play(
    variant: Variant, lineup: Lineup, result: Result, sales: Sequence[PricedSale], factor: int
) -> Iterator[Payment]:
    """What falls due once a round has a winner. `result` is the kernel's, by seat."""
    if result.winner is None or result.void:
        return
    rules, playing = variant.sitting_out, lineup.playing
    if rules.sales_paid_by == "losers":
        losers = [n for n in lineup.having("plays") if playing.index(n) not in result.winners]
        yield from for_sales(sales, losers)
    if rules.sales_join_score and (sold := sum(sale.amount for sale in sales)):
        yield from _joined_to_score(variant, playing, result, sold)
    why = _multiplied(msg("for dropping out"), factor)
    for player, fee in fees_of(variant, lineup, factor).items():
        yield Payment(player, playing[result.winner], fee, why)


def _joined_to_score(
    variant: Variant, playing: Sequence[int], result: Result, sold: int
) -> Iterator[Payment]:
    """The sales once more with each share of the winner's score, times that loser's own factors."""
    reason = result.won_by if result.won_by in ("deal-check", "plugin") else None
    for share in result.ledger:
        if share.scorer == result.winner and share.reason in ("yaku", reason):
            rows = [(variant.modifiers[name], amount) for name, amount in share.modifiers]
            factor = prod(n for row, n in rows if row.per_payer and row.times is not None)
            payer, receiver = (
                n if n is None else playing[n] for n in (share.payer, share.receiver)
            )
            why = _multiplied(msg("for the sales, which join the score"), factor)
            yield Payment(payer, receiver, sold * factor, why)


def side_payments(entry: Entry) -> Iterator[Payment]:
    sides = len(entry.sides)
    for one in entry.side_payments:
        why = msg("as a side payment")
        if one.note:
            why = msg("as a side payment ({note})", note=one.note)
        yield Payment(one.payer % sides, one.receiver % sides, one.points, why)


def forgiven(
    variant: Variant, held: Sequence[int], due: Sequence[Payment], dealer: int, is_whole_round: bool
) -> list[Payment]:
    """What goes back to those who would lose more than they `held`, or more than a limit."""
    book = rulebook(variant)
    if not book.config.forgives:
        return []
    order, changes = list(in_turn(len(held), dealer)), changes_by(due, len(held))
    refunds = shortfall.refunds(book.config, list(held), changes, order, is_whole_round)
    return [
        Payment(party(unpaid), party(let_off), amount, forgiven_reason(book), len(due) > 1)
        for unpaid, let_off, amount in refunds
    ]


def party(side: int) -> int | None:
    return None if side == codes.BANK else side
