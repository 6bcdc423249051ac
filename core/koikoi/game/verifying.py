"""Plays a record through again, checking every card, move and payment against its rules."""

from collections import Counter
from collections.abc import Iterator

from koikoi.cards import DECK
from koikoi.errors import IllegalMoveError, PluginError, RecordError, RuleError
from koikoi.game.moves import Move, legal_moves
from koikoi.game.record import Deal, Record
from koikoi.game.referee import Referee
from koikoi.game.view import View
from koikoi.rules.variant import Variant
from koikoi.text import join_words


def replay(record: Record) -> Iterator[tuple[View, Move]]:
    """Each decision of a record: what the player could see, and what they did."""
    if not isinstance(record, Record):
        raise TypeError(f"{record!r} is not a Record: call koikoi.load_record first")
    for referee, move in steps(record):
        if move is not None:
            yield referee.view(referee.state.seat), move


def verified(record: Record) -> Referee:
    """The referee at the end of a record. Raises RecordError at the first fault."""
    *_, (referee, _) = steps(record)
    return referee


def verify_start(record: Record) -> None:
    """Check a record that is cut short, perhaps in the middle of a deal."""
    list(steps(record, is_cut_short=True))


def steps(record: Record, is_cut_short: bool = False) -> Iterator[tuple[Referee, Move | None]]:
    """One referee, just before each move, and with None after each deal and at the end."""
    referee = Referee(record.variant, record.deals[0].dealer if record.deals else 0)
    for number, deal in enumerate(record.deals, 1):
        place = f"deal {number}"
        try:
            _check_cards(deal, record.variant)
            _check_turn_to_deal(deal, referee)
            referee.deal_given(deal)
            for count, move in enumerate(deal.moves, 1):
                place = f"deal {number}, move {count}"
                if move in legal_moves(referee.state):
                    yield referee, move
                referee.apply(move)
            if is_cut_short and deal is record.deals[-1] and deal.payments is None:
                return
            place = f"deal {number}" + (f", after move {len(deal.moves)}" if deal.moves else "")
            _check_ending(deal, referee, is_last=number == len(record.deals))
        except (RecordError, IllegalMoveError, RuleError, PluginError) as error:
            raise RecordError(f"{place}: {error}") from error
        yield referee, None
    if not is_cut_short:
        _check_totals(record, referee)
    yield referee, None


def _check_cards(deal: Deal, variant: Variant) -> None:
    piles = {f"the hand of seat {seat}": hand for seat, hand in enumerate(deal.hands)}
    sizes = dict.fromkeys(piles, variant.hand_size) | {"the field": variant.field_size}
    for name, pile in (piles | {"the field": deal.field}).items():
        if len(pile) != sizes[name]:
            raise RecordError(f"{name} has {len(pile)} cards, and the rules deal {sizes[name]}")
    seen = Counter(card for pile in (*deal.hands, deal.field, deal.stock) for card in pile)
    faults = [f"{card} is there {times} times" for card, times in seen.items() if times > 1]
    faults += [f"{card} is missing" for card in DECK if card not in seen]
    if faults:
        raise RecordError(f"the cards are not the deck of 48: {join_words(faults[:4])}")


def _check_turn_to_deal(deal: Deal, referee: Referee) -> None:
    if referee.is_over:
        raise RecordError("the match was over before this deal")
    if deal.dealer != referee.state.next_dealer:
        due = referee.state.next_dealer
        raise RecordError(
            f"the dealer is given as seat {deal.dealer}, and the rules make it seat {due}"
        )


def _check_ending(deal: Deal, referee: Referee, is_last: bool) -> None:
    paid = referee.deals[-1].payments
    if paid is None:
        if deal.payments is not None or not is_last:
            raise RecordError(f"the moves end here, and seat {referee.state.seat} is still to move")
    elif deal.payments is None:
        if referee.is_over or not is_last:
            raise RecordError(f"points are missing: the rules give {list(paid)}")
    elif deal.payments != paid:
        raise RecordError(f"points are {list(deal.payments)}, and the rules give {list(paid)}")


def _check_totals(record: Record, referee: Referee) -> None:
    place, totals = f"after deal {len(record.deals)}", list(referee.state.totals)
    if record.totals is None:
        if referee.is_over:
            raise RecordError(f"{place}: the match is over, and its totals, {totals}, are missing")
    elif not referee.is_over:
        raise RecordError(f"{place}: there are totals, and by the rules the match is not over")
    elif list(record.totals) != totals:
        raise RecordError(f"{place}: totals are {list(record.totals)}, and the rules give {totals}")
