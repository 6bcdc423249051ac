"""What the entry form says of each person's part in a round, and what it offers a seller."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from koikoi.presentation.scene.names import remarked
from koikoi.rules.cards import Card
from koikoi.rules.ledger import times
from koikoi.rules.variant import rulebook
from koikoi.scorebook import extras
from koikoi.scorebook.extras import PricedSale
from koikoi.scorebook.lineup import Role
from koikoi.scorebook.round import Round
from koikoi.scorebook.tally import ENTRY_ERRORS
from koikoi.util.messages import all_of, msg, paragraph

_LABELS: dict[Role, str] = {
    "plays": msg("Plays", context="someone's part in a round"),
    "dropped": msg("Dropped out", context="someone's part in a round"),
    "forced": msg("Forced out", context="someone's part in a round"),
    "blank": msg("Held the blank card", context="someone's part in a round"),
    "away": msg("Away", context="someone's part in a round"),
    "idle": msg("Sits out", context="someone's part in a round"),
}


@dataclass(frozen=True)
class Person:
    player: int
    name: str
    role: Role
    label: str


@dataclass(frozen=True)
class SaleOffer:
    """The `cards` that may be tapped, if the rules price any. `lines` and `summary` are so far."""

    seller: int
    label: str
    help: str
    cards: tuple[Card, ...]
    lines: tuple[str, ...]
    summary: str


def people_in(round: Round) -> Iterator[Person]:
    """Everyone's part, unless they all play."""
    lineup, fees = round.lineup, {}
    with contextlib.suppress(*ENTRY_ERRORS):  # the draft reports these
        fees = extras.fees_of(round.variant, lineup, round.factor)
    for player, name in enumerate(() if lineup.everyone_plays else round.before.players):
        label = _LABELS[role := lineup.roles[player]]
        if player in fees:
            label = msg("Dropped out, and pays the winner {n}", n=fees[player])
        yield Person(player, name, role, label)


def sale_offers(round: Round) -> Iterator[SaleOffer]:
    variant, sold = round.variant, {}
    with contextlib.suppress(*ENTRY_ERRORS):  # the draft reports these
        sold = {sale.seller: sale for sale in round.sales}
    cards = tuple(variant.deck) if rulebook(variant).price_sale else ()
    words: str = msg("Enter the points that each payer gives.")
    if cards:
        words = msg("Tap the cards that were shown, or enter the points that each payer gives.")
    if variant.sitting_out.multiplied and rulebook(variant).config.modifies_everything:
        words = paragraph(words, msg("Leave out the round's multiplier, which is applied for you."))
    for seller in extras.sellers(variant, round.lineup):
        label, sale = msg("{Who} sells", who=round.before.players[seller]), sold.get(seller)
        steps, summary = (sale.steps, _summary(round, sale)) if sale else ([], "")
        yield SaleOffer(seller, label, words, cards, tuple(steps), summary)


def _summary(round: Round, sale: PricedSale) -> str:
    amount = remarked(str(sale.amount), times(sale.factor) if sale.factor != 1 else "")
    if payers := extras.payers_at_once(round.variant, round.lineup):
        names = all_of(round.before.players[payer] for payer in payers)
        return msg("{amount} each from {who}", amount=amount, who=names)
    return msg("{amount} from each loser", amount=amount)
