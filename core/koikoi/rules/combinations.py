"""What a hand is worth without being played, for a plugin that prices its sale."""

from dataclasses import dataclass

from koikoi.kernel import codes, deal_checks, payouts, scoring
from koikoi.kernel.state import State
from koikoi.rules.cards import CardSet, card_set
from koikoi.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Combination:
    """A yaku or a deal check, with its points and the cards that make it."""

    id: str
    name: str
    points: int
    cards: CardSet


def combinations_in(book: Rulebook, state: State, hand: int) -> tuple[Combination, ...]:
    """The checks that would pay for a hand, and then the yaku that it would make as a pile."""
    config, trial = book.config, state.copy()
    seat = config.next_seat[state.dealer]  # the dealer would be paid for the field too
    side = config.side_of[seat]
    trial.captured = [hand * (other == side) for other in range(codes.MAX_SEATS)]
    trial.tracer, trial.reading, earlier = None, config.first_reading, len(state.declared)
    deal_checks.declare(trial, seat, hand)
    found = [
        Combination(book.check_ids[row], book.check_titles[row], points, card_set(cards))
        for _, row, points, cards in trial.declared[earlier:]
    ]
    scoring.count_yaku(trial, seat)
    for row, points in payouts.paid_yaku(trial, trial.holdings[side]):
        cards = card_set(config.yaku[row].pattern.telling_cards(hand, trial.month))
        found.append(Combination(book.yaku_ids[row], book.yaku_titles[row], points, cards))
    return tuple(found)
