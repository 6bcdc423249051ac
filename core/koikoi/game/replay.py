"""Replays a record, checking every card, move and payment against its rules.

A rule may have been corrected since the record was saved. A deal that the current rules play
differently counts as it was saved, and is noted as a `Difference`. Only a damaged record is
refused.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Sized
from dataclasses import replace

from koikoi.game.places import at, deal_place, move_place, pile_name
from koikoi.game.record import Deal, Difference, Record
from koikoi.game.referee import Referee
from koikoi.game.view import View
from koikoi.game.winners import likely_outcome
from koikoi.kernel import codes
from koikoi.rules.events import Event
from koikoi.rules.moves import Move, moves_of
from koikoi.rules.result import by_seat
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import ArgumentError, IllegalMoveError, PluginError, RecordError, RuleError
from koikoi.util.messages import any_of, clauses, code, msg

_NOT_OVER = msg("there are totals, and by the rules the match is not over")


def replay(record: Record) -> Iterator[tuple[View, Move]]:
    """Each decision of a record: what the player could see, and what they did."""
    if not isinstance(record, Record):
        raise ArgumentError(f"{record!r} is not a Record: call koikoi.load_record first")
    for referee, move in steps(record):
        if move is not None:
            yield referee.view(referee.state.seat), move


def replay_to_end(record: Record, cuts: Sequence[Event] = ()) -> Referee:
    """Replay a whole record and return the referee. Raises RecordError at the first problem.

    `cuts` are the events of the cut for first dealer, which a record does not store.
    """
    *_, (referee, _) = steps(record, cuts=cuts)
    return referee


def with_differences(record: Record) -> Record:
    """The record with its `differences` filled in. Raises RecordError."""
    return replace(record, differences=tuple(replay_to_end(record).differences.values()))


def check_no_differences(record: Record) -> None:
    """Raise RecordError if a loaded record has any `differences`."""
    for difference in record.differences:
        raise RecordError(difference.problem)


def rescored(record: Record) -> Record:
    """The record with the current rules' points for each deal whose moves are still legal.

    The match may then no longer be over. Raises RecordError if it would have ended sooner.
    """
    referee = replay_to_end(record)
    # New points change the totals that later deals' rules may read, so one deal goes at a time.
    while due := [found for found in referee.differences.values() if found.due is not None]:
        deals = list(record.deals)
        deals[due[0].deal] = replace(deals[due[0].deal], payments=due[0].due)
        record = replace(record, deals=tuple(deals))
        try:
            *_, (referee, _) = steps(record, is_cut_short=True)
        except RecordError as error:
            problem = msg(
                "it cannot be scored again: with today's points, {problem}", problem=error
            )
            raise RecordError(problem) from error
    totals = by_seat(referee.book.config, referee.state.totals) if referee.is_over else None
    return with_differences(replace(record, totals=totals))


def before_last_move(record: Record, seat: int) -> Record | None:
    """The record up to a seat's latest decision, or None if it has had none."""
    last = None
    for referee, move in steps(record):
        if move is not None and referee.state.seat == seat:
            last = len(referee.moves) - 1, len(referee.moves[-1])
    return None if last is None else before_move(record, *last)


def before_move(record: Record, deal: int, index: int) -> Record:
    """The record up to `record.deals[deal].moves[index]`, with that move still to be made."""
    last = replace(record.deals[deal], moves=record.deals[deal].moves[:index], payments=None)
    return replace(record, deals=(*record.deals[:deal], last), totals=None)


def steps(
    record: Record, is_cut_short: bool = False, cuts: Sequence[Event] = ()
) -> Iterator[tuple[Referee, Move | None]]:
    """Replay a record, yielding (referee, move) with the same referee each time.

    It yields before each move is applied, and with None for the move after each deal and at the
    end. With `is_cut_short`, the record may stop anywhere.
    """
    _check_one_per_seat("players", record.players, record.variant)
    _check_one_per_seat("seats", record.seats, record.variant)
    referee = Referee(record.variant, _first_dealer(record))
    referee.events.extend(cuts)
    for index, deal in enumerate(record.deals):
        is_last = index + 1 == len(record.deals)
        try:
            _check_cards(deal, record.variant)
            _check_points(deal, record.variant)
        except RecordError as error:
            raise RecordError(at(deal_place(index), error)) from None
        _check_turn_to_deal(deal, referee, index)
        try:
            referee.deal_given(deal)
            for move in deal.moves:
                if move in moves_of(referee.state):
                    yield referee, move
                referee.apply(move)
            if is_cut_short and is_last and deal.payments is None:
                return
            _check_ending(deal, referee, is_last)
        except (RecordError, IllegalMoveError, RuleError, PluginError) as error:
            _keep_deal(record, index, referee, error)
        else:
            _note_points(deal, referee, index)
        if is_last and not is_cut_short:
            _check_end_of_match(record, referee)
        yield referee, None
    if not (is_cut_short or record.deals) and record.totals is not None:
        raise RecordError(at(_after_deals(record), _NOT_OVER))
    yield referee, None


def _place_reached(deal: Deal, referee: Referee, index: int) -> str:
    """The move that the referee could not make, or the end of the deal if it has made them all."""
    if len(referee.moves) <= index or not deal.moves:
        return deal_place(index)
    if (made := len(referee.moves[index])) < len(deal.moves):
        return move_place(index, made)
    return msg("deal {deal}, after move {move}", deal=index + 1, move=made)


def _after_deals(record: Record) -> str:
    return msg("after deal {deal}", deal=len(record.deals))


def _as_saved(points: Sequence[int]) -> str:
    """Numbers as the record's file has them."""
    return code(list(points))


def _rules_may_have_changed(referee: Referee) -> bool:
    """Whether a correction since the record was saved could have changed which moves are legal.

    A record holds all its rules except its plugins' code and how an either-or card is counted. If
    it has neither, an illegal move means that the file is damaged.
    """
    return bool(referee.book.plugins or referee.book.config.either_or_card)


def _note_difference(
    referee: Referee, index: int, saved: tuple[int, ...] | None, problem: str
) -> None:
    """Record a Difference at a deal, or raise RecordError if no correction could explain it."""
    problem = _with_plugin_hint(problem, referee)
    if not _rules_may_have_changed(referee):
        raise RecordError(problem)
    referee.differences.setdefault(index, Difference(index, saved, None, problem))


def _with_plugin_hint(problem: str, referee: Referee) -> str:
    if not referee.book.plugins:
        return problem
    return msg(
        "{problem}. The plugin {plugins} may have changed, or may not be pure: "
        "koikoi validate checks that",
        problem=problem,
        plugins=any_of(code(plugin.name) for plugin in referee.book.plugins),
    )


def _note_points(deal: Deal, referee: Referee, index: int) -> None:
    if deal.payments is not None and (by_side := referee.state.points_due) is not None:
        due = by_seat(referee.book.config, by_side)
        saved, now = _as_saved(deal.payments), _as_saved(due)
        said = msg("points are {saved}, and the rules give {due}", saved=saved, due=now)
        problem = at(_place_reached(deal, referee, index), said)
        found = Difference(index, deal.payments, due, _with_plugin_hint(problem, referee))
        referee.differences[index] = found


def _keep_deal(record: Record, index: int, referee: Referee, error: Exception) -> None:
    """Count a deal as it was saved, although the current rules refuse it with `error`."""
    deal, later = record.deals[index], record.deals[index + 1 :]
    place, is_dealt = _place_reached(deal, referee, index), len(referee.moves) > index
    if not is_dealt or (deal.payments is None and (later or record.totals is not None)):
        raise RecordError(_with_plugin_hint(at(place, error), referee)) from error
    try:
        _note_difference(referee, index, deal.payments, at(place, error))
        if deal.payments is not None:
            winner, is_void = likely_outcome(referee, deal, later)
            ending = codes.END_EXHAUSTED if winner == codes.NOBODY else codes.END_STOP
            referee.end_as_saved(deal, ending, winner, is_void)
    except (RuleError, PluginError) as failure:
        raise RecordError(at(place, failure)) from failure


def _check_one_per_seat(key: str, entries: Sized | None, variant: Variant) -> None:
    if entries is not None and len(entries) != variant.players:
        problem = msg(
            "{key} has {n} entry, and the rules seat {seats}",
            "{key} has {n} entries, and the rules seat {seats}",
            key=code(key),
            n=len(entries),
            seats=variant.players,
        )
        raise RecordError(problem)


def _first_dealer(record: Record) -> int:
    config = rulebook(record.variant).config
    if config.first_dealer == codes.FIRST_FIXED or not record.deals:
        return config.fixed_dealer
    if (dealer := record.deals[0].dealer) not in range(config.seats):
        problem = msg(
            "the dealer is given as seat {seat}, and the last seat is {last}",
            seat=dealer,
            last=config.seats - 1,
        )
        raise RecordError(at(deal_place(0), problem))
    return dealer


def _check_cards(deal: Deal, variant: Variant) -> None:
    seats = variant.players
    if len(deal.hands) != seats:
        problem = msg(
            "there is {n} hand, and the rules seat {seats}",
            "there are {n} hands, and the rules seat {seats}",
            n=len(deal.hands),
            seats=seats,
        )
        raise RecordError(problem)
    for place, pile in enumerate((*deal.hands, deal.field)):
        if len(pile) != (size := variant.hand_size if place < seats else variant.field_size):
            problem = msg(
                "{pile} has {n} card, and the rules deal {size}",
                "{pile} has {n} cards, and the rules deal {size}",
                pile=pile_name(place, seats),
                n=len(pile),
                size=size,
            )
            raise RecordError(problem)
    deck = variant.deck
    seen = Counter(card for pile in (*deal.hands, deal.field, deal.stock) for card in pile)
    faults = [msg("{card} is there {n} times", card=card, n=n) for card, n in seen.items() if n > 1]
    faults += [msg("{card} is missing", card=card) for card in deck if card not in seen]
    # Translators: "It" is the deck.
    faults += [msg("{card} is not in it", card=card) for card in seen if card not in deck]
    if faults:
        shown = clauses(faults[:4])
        raise RecordError(
            msg("the cards are not the deck of {n}: {faults}", n=len(deck), faults=shown)
        )


def _check_points(deal: Deal, variant: Variant) -> None:
    points = deal.payments
    if points is None:
        return
    _check_one_per_seat("points", points, variant)
    if points != by_seat(rulebook(variant).config, points):
        saved = _as_saved(points)
        raise RecordError(msg("points are {saved}, and partners' must be equal", saved=saved))
    if max(map(abs, points)) > 2 * codes.MAX_VALUE:
        raise RecordError(msg("points are beyond the limit of ±{limit:,}", limit=codes.MAX_VALUE))


def _check_turn_to_deal(deal: Deal, referee: Referee, index: int) -> None:
    due = referee.state.next_dealer
    if referee.is_over:
        said = msg("the match was over before this deal")
    elif deal.dealer != due:
        said = msg(
            "the dealer is given as seat {seat}, and the rules make it seat {due}",
            seat=deal.dealer,
            due=due,
        )
    else:
        return
    problem = at(deal_place(index), said)
    if not index or deal.dealer not in range(referee.variant.players):
        raise RecordError(problem)
    if index - 1 not in referee.differences:  # or else that deal may have had another winner
        _note_difference(referee, index - 1, referee.ended[-1].result.payments, problem)
    referee.go_on_as_saved(deal.dealer)


def _check_ending(deal: Deal, referee: Referee, is_last: bool) -> None:
    if len(referee.ended) < len(referee.moves):
        if deal.payments is not None or not is_last:
            seat = referee.state.seat
            raise RecordError(
                msg("the moves end here, and seat {seat} is still to move", seat=seat)
            )
    elif deal.payments is None and (referee.is_over or not is_last):
        paid = _as_saved(referee.ended[-1].result.payments)
        raise RecordError(msg("points are missing: the rules give {due}", due=paid))


def _check_end_of_match(record: Record, referee: Referee) -> None:
    place, last = _after_deals(record), record.deals[-1]
    index = len(record.deals) - 1
    totals = by_seat(referee.book.config, referee.state.totals)
    due = _as_saved(totals)
    if record.totals is None:
        if referee.is_over and index not in referee.differences:
            problem = msg("the match is over, and its totals, {due}, are missing", due=due)
            _note_difference(referee, index, last.payments, at(place, problem))
        return
    if last.payments is None:
        raise RecordError(at(place, _NOT_OVER))
    if not referee.is_over:
        _note_difference(referee, index, last.payments, at(place, _NOT_OVER))
        referee.go_on_as_saved(codes.NOBODY)
    if tuple(record.totals) != totals:
        check_no_differences(replace(record, differences=(*referee.differences.values(),)))
        saved = _as_saved(record.totals)
        problem = msg("totals are {saved}, and the rules give {due}", saved=saved, due=due)
        raise RecordError(at(place, problem))
