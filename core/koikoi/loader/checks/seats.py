"""Checks that the table can be seated and dealt, and that its match can start and end."""

from koikoi.loader.layers.merge import Merged
from koikoi.loader.report import Report
from koikoi.rules.cards import DECK, MONTH_CARDS
from koikoi.rules.deck import deck_mask
from koikoi.rules.sets import SetNames
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant, rulebook

_NUMBERS = {2: "two", 3: "three", 4: "four"}


def check_table(merged: Merged, sets: SetNames, report: Report) -> None:
    """Check the seats, the deal and the start, skipping values that the schema has refused."""
    players = merged.value("players")
    if isinstance(players, int) and players in _NUMBERS:
        _check_seats(players, merged, report)
        _check_deal_fits(players, _month_cards(merged, sets), merged, report)
    _check_match_can_start(merged, report)


def _check_seats(players: int, merged: Merged, report: Report) -> None:
    if merged.value("teams") is True and players != 4:
        message = f"teams needs four players, two against two, and there are {_NUMBERS[players]}"
        hint = "Use the mod teams, which seats four and fits the deal. Or set teams: off."
        report.error("bad-seats", merged.latest_setting("teams", "players"), message, hint)
    if (seat := merged.value("first_dealer")) in SEAT_NAMES[players:]:
        message = f"first_dealer is {seat}, and there are only {_NUMBERS[players]} players"
        hint = f"Choose a seat up to {SEAT_NAMES[players - 1]}."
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
    message = (
        f"the deal does not fit: {_NUMBERS[players]} hands of {hand}, {players * hand} to draw and "
        f"a field of {field} make {each} x {hand} + {field} = {each * hand + field} cards needed "
        f"of {deck}"
    )
    hint = f"Lower hand_size to {(deck - field) // each}"
    hint += f", or field_size to {deck - each * hand}." if each * hand <= deck else "."
    if deck < each + field:
        hint = "Leave fewer cards out."
    elif players > 2 and deck == len(DECK):
        hint = f"The mod {_NUMBERS[players]}-players has the usual deal. {hint}"
    place = merged.latest_setting("hand_size", "field_size", "players", "leave_out")
    report.error("deal-does-not-fit", place, message, hint)


def _check_match_can_start(merged: Merged, report: Report) -> None:
    start, target = merged.value("starting_points"), merged.value("target_score")
    if merged.value("knockout") is True and start == 0:
        message = "knockout ends the match at 0 points, and the players start with 0"
        hint = "Give them points to lose, such as starting_points: 30 with payment: transfer."
        place = merged.latest_setting("knockout", "starting_points")
        report.error("knockout-at-start", place, message, hint)
    if isinstance(start, int) and isinstance(target, int) and 0 < target <= start:
        message = f"the target of {target} is reached already: play starts at {start} points"
        hint = f"Set target_score above {start}, or lower starting_points."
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
        why, mend = "under payment: bank nobody is ever knocked out", "Set payment: transfer"
    elif config.target_score:
        why, mend = "under payment: deduct nobody reaches the target", "Set payment: bank"
    else:
        why, mend = "there is no knockout or target", "Add one, such as target_score: 50"
    message = f"the match can never end: rounds is off, and {why}"
    place = merged.latest_setting("rounds", "payment", "knockout", "target_score")
    report.error("endless-match", place, message, f"{mend}, or give rounds a number.")
