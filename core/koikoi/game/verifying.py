"""Plays a record through again, checking every card, move and payment against its rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from koikoi.errors import ArgumentError, IllegalMoveError, PluginError, RecordError, RuleError
from koikoi.game.record import Deal, Record
from koikoi.game.referee import Referee
from koikoi.game.view import View
from koikoi.kernel import codes
from koikoi.rules.events import Event
from koikoi.rules.moves import Move, moves_of
from koikoi.rules.result import by_seat
from koikoi.rules.variant import Variant, rulebook
from koikoi.text import join_words


def replay(record: Record) -> Iterator[tuple[View, Move]]:
    """Each decision of a record: what the player could see, and what they did."""
    if not isinstance(record, Record):
        raise ArgumentError(f"{record!r} is not a Record: call koikoi.load_record first")
    for referee, move in steps(record):
        if move is not None:
            yield referee.view(referee.state.seat), move


def verified(record: Record, cuts: Sequence[Event] = ()) -> Referee:
    """The referee at the end of a record. Raises RecordError at the first fault.

    A record does not hold the `cuts` that came before its first deal.
    """
    *_, (referee, _) = steps(record, cuts=cuts)
    return referee


def before_last_move(record: Record, seat: int) -> Record | None:
    """The record up to a seat's latest decision, or None if it has had none."""
    last = None
    for referee, move in steps(record):
        if move is not None and referee.state.seat == seat:
            last = len(referee.moves) - 1, referee.moves[-1]
    if last is None:
        return None
    number, moves = last
    deal = replace(record.deals[number], moves=moves, payments=None)
    return replace(record, deals=(*record.deals[:number], deal), totals=None)


def verify_start(record: Record) -> None:
    """Check a record that is cut short, perhaps in the middle of a deal."""
    list(steps(record, is_cut_short=True))


def steps(
    record: Record, is_cut_short: bool = False, cuts: Sequence[Event] = ()
) -> Iterator[tuple[Referee, Move | None]]:
    """One referee, just before each move, and with None after each deal and at the end."""
    _check_seats(record)
    referee = Referee(record.variant, _first_dealer(record))
    referee.events.extend(cuts)
    for number, deal in enumerate(record.deals, 1):
        place = f"deal {number}"
        _check_cards(deal, record.variant, place)
        try:
            _check_turn_to_deal(deal, referee)
            referee.deal_given(deal)
            for count, move in enumerate(deal.moves, 1):
                place = f"deal {number}, move {count}"
                if move in moves_of(referee.state):
                    yield referee, move
                referee.apply(move)
            if is_cut_short and deal is record.deals[-1] and deal.payments is None:
                return
            place = f"deal {number}" + (f", after move {len(deal.moves)}" if deal.moves else "")
            _check_ending(deal, referee, is_last=number == len(record.deals))
        except PluginError as error:
            raise RecordError(f"{place}: {error}") from error
        except (RecordError, IllegalMoveError, RuleError) as error:
            raise _disagreement(f"{place}: {error}", referee) from error
        yield referee, None
    if not is_cut_short:
        _check_totals(record, referee)
    yield referee, None


def _disagreement(problem: str, referee: Referee) -> RecordError:
    """A record holds its rules but for its plugins' code, so that is the first thing to suspect."""
    if names := [plugin.name for plugin in referee.book.plugins]:
        suspects = f"The plugin {join_words(names, 'or')}"
        problem += f". {suspects} may have changed, or may not be pure: koikoi validate checks that"
    return RecordError(problem)


def _check_seats(record: Record) -> None:
    seats = record.variant.players
    for key, entries in (("players", record.players), ("seats", record.seats)):
        if entries is not None and len(entries) != seats:
            raise RecordError(f"{key} has {len(entries)} entries, and the rules seat {seats}")


def _first_dealer(record: Record) -> int:
    tables = rulebook(record.variant).tables
    if tables.first_dealer == codes.FIRST_FIXED or not record.deals:
        return tables.fixed_dealer
    if (dealer := record.deals[0].dealer) not in range(tables.seats):
        problem = f"the dealer is given as seat {dealer}, and the last seat is {tables.seats - 1}"
        raise RecordError(f"deal 1: {problem}")
    return dealer


def _check_cards(deal: Deal, variant: Variant, place: str) -> None:
    if len(deal.hands) != variant.players:
        raise RecordError(
            f"{place}: there are {len(deal.hands)} hands, and the rules seat {variant.players}"
        )
    piles = {f"the hand of seat {seat}": hand for seat, hand in enumerate(deal.hands)}
    sizes = dict.fromkeys(piles, variant.hand_size) | {"the field": variant.field_size}
    for name, pile in (piles | {"the field": deal.field}).items():
        if len(pile) != sizes[name]:
            raise RecordError(
                f"{place}: {name} has {len(pile)} cards, and the rules deal {sizes[name]}"
            )
    seen = Counter(card for pile in (*deal.hands, deal.field, deal.stock) for card in pile)
    faults = [f"{card} is there {times} times" for card, times in seen.items() if times > 1]
    faults += [f"{card} is missing" for card in variant.deck if card not in seen]
    faults += [f"{card} is not in it" for card in seen if card not in variant.deck]
    if faults:
        deck = f"the deck of {len(variant.deck)}"
        raise RecordError(f"{place}: the cards are not {deck}: {join_words(faults[:4])}")


def _check_turn_to_deal(deal: Deal, referee: Referee) -> None:
    if referee.is_over:
        raise RecordError("the match was over before this deal")
    if deal.dealer != referee.state.next_dealer:
        due = referee.state.next_dealer
        raise RecordError(
            f"the dealer is given as seat {deal.dealer}, and the rules make it seat {due}"
        )


def _check_ending(deal: Deal, referee: Referee, is_last: bool) -> None:
    has_ended = len(referee.ended) == len(referee.moves)
    paid = referee.ended[-1].result.payments if has_ended else None
    if paid is None:
        if deal.payments is not None or not is_last:
            raise RecordError(f"the moves end here, and seat {referee.state.seat} is still to move")
    elif deal.payments is None:
        if referee.is_over or not is_last:
            raise RecordError(f"points are missing: the rules give {list(paid)}")
    elif deal.payments != paid:
        raise RecordError(f"points are {list(deal.payments)}, and the rules give {list(paid)}")


def _check_totals(record: Record, referee: Referee) -> None:
    place = f"after deal {len(record.deals)}"
    totals = list(by_seat(referee.book.tables, referee.state.totals))
    if record.totals is None:
        if referee.is_over:
            raise _disagreement(
                f"{place}: the match is over, and its totals, {totals}, are missing", referee
            )
    elif not referee.is_over:
        raise _disagreement(
            f"{place}: there are totals, and by the rules the match is not over", referee
        )
    elif list(record.totals) != totals:
        raise RecordError(f"{place}: totals are {list(record.totals)}, and the rules give {totals}")
