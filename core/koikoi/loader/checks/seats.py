"""Checks that the table can be seated and dealt, and that its match can start and end."""

from koikoi.loader.checks.people import check_people, starts
from koikoi.loader.layers.merge import Merged
from koikoi.loader.nodes import Place
from koikoi.loader.report import Report
from koikoi.loader.seat_mods import seating_mods
from koikoi.rules.cards import DECK, MONTH_CARDS
from koikoi.rules.deck import deck_mask
from koikoi.rules.sets import SetNames
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import code, msg, paragraph

_NUMBERS = {
    # Translators: A bare number of players. The sentence that holds it adds any counter.
    2: msg("two", context="number of players"),
    3: msg("three", context="number of players"),
    4: msg("four", context="number of players"),
}


def check_table(merged: Merged, sets: SetNames, report: Report) -> None:
    """Check the seats, the deal and the start, skipping values that the schema has refused."""
    players = merged.value("players")
    if isinstance(players, int) and players in _NUMBERS:
        _check_seats(players, merged, report)
        _check_deal_fits(players, _month_cards(merged, sets), merged, report)
        check_people(players, merged, report)
    else:
        players = len(SEAT_NAMES)
    for total, seat, place in starts(players, merged):
        if place:
            _check_head_start(total, seat, place, merged, report)
        else:
            _check_match_can_start(total, merged, report)


def _check_seats(players: int, merged: Merged, report: Report) -> None:
    if merged.value("teams") is True and players != 4:
        message = msg(
            "teams needs four players, two against two, and there are {players}",
            players=_NUMBERS[players],
        )
        hint = msg(
            "Use the mod teams, which seats four and fits the deal. Or set {teams}.",
            teams=code("teams: off"),
        )
        report.error("bad-seats", merged.latest_setting("teams", "players"), message, hint)
    if (seat := merged.value("first_dealer")) in SEAT_NAMES[players:]:
        message = msg(
            "{first_dealer} is {seat}, and there are only {players} players",
            first_dealer=code("first_dealer"),
            seat=code(seat),
            players=_NUMBERS[players],
        )
        hint = msg("Choose a seat up to {seat}.", seat=code(SEAT_NAMES[players - 1]))
        report.error("bad-seats", merged.latest_setting("first_dealer", "players"), message, hint)


def _month_cards(merged: Merged, sets: SetNames) -> int:
    """The size of the deck without jokers. A joker is replaced at once, so it adds no turn."""
    left_out = filter(None, (sets.find(node.value) for node in merged.names("leave_out")))
    return (deck_mask(sets, left_out) & MONTH_CARDS).bit_count()


def _check_deal_fits(players: int, deck: int, merged: Merged, report: Report) -> None:
    hand, field = merged.value("hand_size"), merged.value("field_size")
    if not (isinstance(hand, int) and isinstance(field, int) and 0 < hand <= 12 and field <= 16):
        return
    each = 2 * players
    if each * hand + field <= deck:
        return
    message = msg(
        "the deal does not fit: {players} hands of {hand}, {draws} to draw and a field of {field} "
        "make {each} x {hand} + {field} = {needed} cards needed of {deck}",
        players=_NUMBERS[players],
        hand=hand,
        draws=players * hand,
        field=field,
        each=each,
        needed=each * hand + field,
        deck=deck,
    )
    most_hand, most_field = (deck - field) // each, deck - each * hand
    hint: str = msg("Lower {hand_size} to {hand}.", hand_size=code("hand_size"), hand=most_hand)
    if most_field >= 0:
        hint = msg(
            "Lower {hand_size} to {hand}, or {field_size} to {field}.",
            hand_size=code("hand_size"),
            field_size=code("field_size"),
            hand=most_hand,
            field=most_field,
        )
    if deck < each + field:
        hint = msg("Leave fewer cards out.")
    elif deck == len(DECK):
        for mod in (mod for mod, seats in seating_mods().items() if seats == (players, False)):
            hint = paragraph(msg("The mod {mod} has the usual deal.", mod=code(mod)), hint)
    place = merged.latest_setting("hand_size", "field_size", "players", "leave_out")
    report.error("deal-does-not-fit", place, message, hint)


def _check_head_start(total: int, seat: str, place: Place, merged: Merged, report: Report) -> None:
    if merged.value("knockout") is True and total <= 0:
        message = msg(
            "knockout ends the match at 0 points, and with its handicap {seat} starts at {n}",
            seat=code(seat),
            n=total,
        )
        hint = msg(
            "Raise {first} or {second}.", first=code("start"), second=code("starting_points")
        )
        report.error("knockout-at-start", place, message, hint)
    if isinstance(target := merged.value("target_score"), int) and 0 < target <= total:
        message = msg(
            "the target of {target} is reached already: with its handicap {seat} starts at {n}",
            target=target,
            seat=code(seat),
            n=total,
        )
        hint = msg(
            "Set {target_score} above {start}, or lower {starting_points}.",
            target_score=code("target_score"),
            starting_points=code("start"),
            start=total,
        )
        report.error("target-reached", place, message, hint)


def _check_match_can_start(start: int, merged: Merged, report: Report) -> None:
    target = merged.value("target_score")
    if merged.value("knockout") is True and start == 0:
        message = msg("knockout ends the match at 0 points, and the players start with 0")
        hint = msg(
            "Give them points to lose, such as {starting_points} with {payment}.",
            starting_points=code("starting_points: 30"),
            payment=code("payment: transfer"),
        )
        place = merged.latest_setting("knockout", "starting_points")
        report.error("knockout-at-start", place, message, hint)
    if isinstance(target, int) and 0 < target <= start:
        message = msg(
            "the target of {target} is reached already: play starts at {start} points",
            target=target,
            start=start,
        )
        hint = msg(
            "Set {target_score} above {start}, or lower {starting_points}.",
            target_score=code("target_score"),
            starting_points=code("starting_points"),
            start=start,
        )
        place = merged.latest_setting("target_score", "starting_points")
        report.error("target-reached", place, message, hint)


def check_match_can_end(merged: Merged, variant: Variant, report: Report) -> None:
    """This runs after compiling, since a plugin may end the match or move the totals."""
    config = rulebook(variant).config
    can_fall = variant.payment != "bank" or config.payment_hook or config.par
    can_rise = variant.payment != "deduct" or config.payment_hook or config.values_cards
    has_end = (config.knockout and can_fall) or (config.target_score and can_rise)
    if config.rounds or config.plugins_end_match or has_end:
        return
    if config.knockout:
        message = msg(
            "the match can never end: {rounds} is off, "
            "and under {payment} nobody is ever knocked out",
            rounds=code("rounds"),
            payment=code("payment: bank"),
        )
        hint = msg(
            "Set {payment}, or give {rounds} a number.",
            payment=code("payment: transfer"),
            rounds=code("rounds"),
        )
    elif config.target_score:
        message = msg(
            "the match can never end: {rounds} is off, "
            "and under {payment} nobody reaches the target",
            rounds=code("rounds"),
            payment=code("payment: deduct"),
        )
        hint = msg(
            "Set {payment}, or give {rounds} a number.",
            payment=code("payment: bank"),
            rounds=code("rounds"),
        )
    else:
        message = msg(
            "the match can never end: {rounds} is off, and there is no knockout or target",
            rounds=code("rounds"),
        )
        hint = msg(
            "Add one, such as {target_score}, or give {rounds} a number.",
            target_score=code("target_score: 50"),
            rounds=code("rounds"),
        )
    place = merged.latest_setting("rounds", "payment", "knockout", "target_score")
    report.error("endless-match", place, message, hint)
