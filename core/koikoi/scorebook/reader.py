"""Loads and validates a scorebook file. An error names the place of the first problem."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from koikoi.game.places import at
from koikoi.game.record_reader import (
    check_release,
    check_shape,
    plugin_warnings,
    read_json,
)
from koikoi.loader.schema.validation import Schema, published
from koikoi.rules.cards import distinct_cards, find_card
from koikoi.rules.result import by_seat
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.as_saved import SavedDeal, UnreadableDeal
from koikoi.scorebook.book import FORMAT, KeptMatch, Rules, Scorebook, unsettled
from koikoi.scorebook.changes import check_count, checked_tally
from koikoi.scorebook.entries import (
    KEYS_OF_PEOPLE,
    Entry,
    count_sides,
    placed,
    read_entry,
    read_player,
    tidy_name,
)
from koikoi.scorebook.lineup import check_people
from koikoi.scorebook.tally import Tally
from koikoi.scorebook.terms import read_terms
from koikoi.util.errors import NotationError, PluginError, RecordError, RuleError
from koikoi.util.messages import as_text, code, listed, msg

Json = Mapping[str, Any]
_RULE_KEYS = ("requires", "plugins", "variant")
_POINT_KEYS = ("points", "suspended_points")


def read_scorebook(path: Path) -> Scorebook:
    """Read a scorebook without building its rules or settling its matches.

    Raises RecordError, which has the file's name but not its folder.
    """
    document = read_json(path, msg("scorebook", context="a kind of file"), path.name)
    schema = published("scorebook")
    with placed(path.name, RecordError):
        check_release(document, FORMAT)
        check_shape(document, schema, _place)
        return Scorebook(
            tidy_name(document.get("name", "")),
            _rules_in(document),
            tuple(_matches(document)),
            {key: value for key, value in document.items() if key not in schema.root["properties"]},
        )


def settled(
    rules: Rules, document: Json, place: str, build: Callable[[Rules], Variant]
) -> KeptMatch:
    """Settle a match that has passed the schema, keeping the points that it was saved with.

    It is `Locked` if a plugin of its rules has gone, or its rules cannot close a round. Raises
    RecordError, starting with `place`, if it is damaged.
    """
    try:
        with placed(place, RecordError):
            variant = build(rules)
            warnings = plugin_warnings(rules, variant)
    except RecordError as error:
        if not rules.get("plugins"):
            raise
        return unsettled(rules, document, as_text(error))
    try:
        return KeptMatch(rules, _tally(variant, document, place), warnings)
    except (PluginError, RuleError) as error:
        return replace(unsettled(rules, document, at(place, error)), warnings=warnings)
    except NotationError as error:
        raise RecordError(as_text(error)) from error


def deals_in(variant: Variant, document: Json, place: str) -> Iterator[SavedDeal]:
    """The deals of a match that fits the schema. Raises NotationError."""
    players = document["players"]
    with placed(place):
        check_count(variant, len(players))
    for count, told in enumerate(document["deals"], 1):
        with placed(_deal_place(place, count)):
            deal = _deal(variant, told, len(players))
            check_people(variant, players, deal.entry)
        yield deal


def entry_from(variant: Variant, document: object, people: int) -> Entry:
    """Validate and read one deal from untrusted data. Raises NotationError."""
    try:
        whole = msg("the round", context="a place in a scorebook")
        check_shape(document, _deal_schema(), lambda path: listed([whole, *map(code, path)]))
    except RecordError as error:
        raise NotationError(as_text(error)) from None
    assert isinstance(document, Mapping)
    return read_entry(variant, document, people)


@cache
def _deal_schema() -> Schema:
    root = published("scorebook").root
    shared = {key: root[key] for key in ("$schema", "definitions")}
    return Schema(shared | root["definitions"]["deal"])


def match_place(number: int) -> str:
    return msg("match {number}", context="a place in a scorebook", number=number)


def _deal_place(match: str, number: int) -> str:
    return msg("{match}, deal {number}", match=match, number=number)


def _place(path: list[str | int]) -> str:
    match path:
        case ["matches", int(match), "deals", int(deal), *rest]:
            keys = [code(step) for step in rest if isinstance(step, str)]
            return listed([_deal_place(match_place(match + 1), deal + 1), *keys])
        case ["matches", int(match), *rest]:
            return listed([match_place(match + 1), *map(code, rest[:1])])
    return code(path[0]) if path else msg("the scorebook")


def _rules_in(document: Mapping[str, Any]) -> Rules:
    return {key: document[key] for key in _RULE_KEYS if key in document}


def _matches(book: Json) -> Iterator[KeptMatch]:
    rules = _rules_in(book)
    for number, document in enumerate(book["matches"], 1):
        if "variant" in document:
            rules = _rules_in(document)
            with placed(match_place(number), RecordError):
                check_release(rules, FORMAT)
        yield unsettled(rules, {key: document[key] for key in document if key not in _RULE_KEYS})


def _tally(variant: Variant, document: Json, place: str) -> Tally:
    deals = list(deals_in(variant, document, place))
    with placed(place):
        heading = variant, document["players"], document["dealer"], deals
        date, ended = document.get("date", ""), document.get("ended", False)
        terms = read_terms(document, document["players"])
        tally = checked_tally(*heading, date, ended, None, terms)
        # If someone deleted a deal's points from the file, ignore the saved winners and judge
        # again.
        counted = zip(deals, tally.lines, strict=True)
        is_edited = any(line.outcome and deal.points is None for deal, line in counted)
        if document.get("winners") is None or is_edited:
            return tally
        winners = tuple(sorted(read_player(len(tally.players), n) for n in document["winners"]))
        return checked_tally(*heading, date, ended, winners, terms)


def _deal(variant: Variant, document: Json, people: int) -> SavedDeal:
    points = document.get("points") or document.get("suspended_points")
    if points is not None:
        points = tuple(map(int, points))
        if len(points) != people:
            raise NotationError(
                msg("points needs {n} numbers, not {given}", n=people, given=len(points))
            )
        if variant.teams and points != by_seat(rulebook(variant).config, points):
            raise NotationError(msg("points must be the same for partners"))
    is_suspended = points is not None and not document.get("points")
    try:
        return SavedDeal(read_entry(variant, document, people), points, is_suspended)
    except NotationError as error:
        if not rulebook(variant).plugins or _is_damaged(variant, document, people):
            raise
        told = {key: value for key, value in document.items() if key not in _POINT_KEYS}
        unread = UnreadableDeal(told, msg("it cannot be read ({problem})", problem=error))
        return SavedDeal(_salvaged(variant, told, people), points, is_suspended, unread)


def _is_damaged(variant: Variant, deal: Json, people: int) -> bool:
    """Whether a deal has a fault that no change to a plugin could have caused."""
    piles = [deal.get("field", []), *(side.get("captured", []) for side in deal.get("sides", []))]
    try:
        distinct_cards(*(map(find_card, pile) for pile in piles))
        for name in (*deal.get("shown", []), *deal.get("dealt_to_field", [])):
            find_card(name)
        for seat in (deal.get("winner") or 0, *deal.get("calls", [])):
            read_player(people, seat)
        read_entry(variant, _of_people(deal), people)
    except NotationError:
        return True
    lacks_winner = deal["ending"] in ("stop", "counted") and deal.get("winner") is None
    return lacks_winner or len(deal.get("sides", [])) not in (0, count_sides(variant, people))


def _of_people(deal: Json) -> dict[str, Any]:
    """A deal with nothing of its play, and so nothing that depends on a plugin."""
    return {"ending": "exhausted"} | {key: deal[key] for key in KEYS_OF_PEOPLE if key in deal}


def _salvaged(variant: Variant, deal: Json, people: int) -> Entry:
    """The parts of a deal that the current rules can read, as a starting point for a correction."""

    def with_known_counters(holder: Json) -> dict[str, Any]:
        counters = holder.get("counters", {}).items()
        return {**holder, "counters": {id: n for id, n in counters if id in variant.counters}}

    sides = list(map(with_known_counters, deal.get("sides", [])))
    with contextlib.suppress(NotationError):
        return read_entry(variant, with_known_counters(deal) | {"sides": sides}, people)
    with contextlib.suppress(NotationError):
        return read_entry(variant, _of_people(deal) | {"sides": sides}, people)
    return read_entry(variant, _of_people(deal), people)
