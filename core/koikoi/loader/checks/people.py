"""Checks the handicaps and `sitting_out` against the seats, and each side's starting total."""

from koikoi.loader.layers.merge import Merged
from koikoi.loader.nodes import Node, Place
from koikoi.loader.report import Report
from koikoi.rules.people import Handicap
from koikoi.rules.settings import SEAT_NAMES
from koikoi.util.messages import code, msg


def check_people(players: int, merged: Merged, report: Report) -> None:
    """Values that the schema has refused are skipped."""
    handicaps = _handicaps(merged)
    for seat, node in handicaps.items():
        number = SEAT_NAMES.index(seat)
        if number >= players:
            message = msg(
                "{seat} has a handicap, and there are only {n} players", seat=code(seat), n=players
            )
            hint = msg(
                "Choose a seat up to {last}, or take the handicap away with {line}.",
                last=code(SEAT_NAMES[players - 1]),
                line=code(f"{seat}: off"),
            )
            report.error("bad-seats", node.at_key, message, hint)
        elif _has_teams(merged) and number >= 2 and (first := SEAT_NAMES[number - 2]) in handicaps:
            message = msg(
                "{first} and {second} are partners, and both have a handicap",
                first=code(first),
                second=code(seat),
            )
            hint = msg("A team has one total, and one handicap. Give it to either partner.")
            place = merged.latest(node.at_key, handicaps[first].at_key)
            report.error("bad-seats", place, message, hint)
    idle = merged.settings.get("sitting_out")
    if idle and type((blank := idle.child("blank_from")).value) is int and blank.value <= players:
        message = msg(
            "the blank card would leave a seat empty: it is dealt from {people} people on, "
            "and {n} must play",
            people=blank.value,
            n=players,
        )
        hint = msg("Set {key} above {n}.", key=code("blank_from"), n=players)
        report.error("bad-seats", blank.place, message, hint)


def starts(players: int, merged: Merged) -> list[tuple[int, str, Place | None]]:
    """Each side's starting total, with the seat and the place of any head start that is in it."""
    usual, sides = merged.value("starting_points"), 2 if _has_teams(merged) else players
    if type(usual) is not int:
        return []
    totals: list[tuple[int, str, Place | None]] = [(usual, "", None)] * sides
    for seat, node in _handicaps(merged).items():
        start, number = node.child("start"), SEAT_NAMES.index(seat)
        if type(start.value) is int and start.value and number < players:
            totals[number % sides] = usual + start.value, seat, start.place
    return list(dict.fromkeys(totals))


def _has_teams(merged: Merged) -> bool:
    return merged.value("teams") is True and merged.value("players") == len(SEAT_NAMES)


def _handicaps(merged: Merged) -> dict[str, Node]:
    """Those that give anything, by seat."""
    given = merged.settings["handicaps"].children if "handicaps" in merged.settings else {}
    return {seat: node for seat, node in given.items() if gives_anything(node)}


def gives_anything(handicap: Node) -> bool:
    """Whether a handicap has a value that is neither off nor the default."""
    return any(
        node.value is not False and node.value != getattr(Handicap(), key)
        for key, node in handicap.children.items()
    )
