"""Changes that take more than one value: a yaku or an example from cards, and the seats."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any

from koikoi.editor.changes import changed, own_value
from koikoi.editor.comments import SWITCHED_OFF
from koikoi.editor.draft import Draft
from koikoi.editor.rewrite import EditError, Route
from koikoi.editor.values import plain
from koikoi.loader.layers.merged_row import TABLES
from koikoi.loader.layers.sources import bundled, by_game, own_lines
from koikoi.loader.seat_mods import seating_mods
from koikoi.rules.card_names import card_name
from koikoi.rules.cards import find_card, is_card_name
from koikoi.rules.texts import as_written
from koikoi.util.messages import joined, msg, tagged
from koikoi.util.text import fold

_CARDS_IN_A_NAME = 4
# For each table whose rows are not made from cards, what a new row may start as, with its label
STARTERS: dict[str, dict[str, tuple[str, dict[str, Any]]]] = {
    "modifiers": {
        "double": (msg("Double the score"), {"times": 2}),
        "add": (msg("Add points"), {"add": 1}),
        "take": (msg("Take points away"), {"add": -1}),
    },
    "deal_checks": {
        "win": (
            msg("A hand that wins at once"),
            {"in": "hand", "months": [3, 3], "then": "win", "points": 6},
        ),
        "pay": (
            msg("A hand that is paid for, and play goes on"),
            {"in": "hand", "months": [3], "then": "pay", "points": 2},
        ),
        "redeal": (
            msg("A field that is dealt again"),
            {"in": "field", "months": [3], "then": "redeal"},
        ),
    },
}


def with_row(draft: Draft, table: str, row: dict[str, Any], stem: str = "") -> Draft:
    """The draft with one more row, under an id made from `stem`, or else from its name."""
    stem, taken = fold(stem or row["name"]), draft.values.at((table,))
    ids = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return changed(draft, (table, next(one for one in ids if one not in taken)), row)


def with_starter(draft: Draft, table: str, starter: str, name: str) -> Draft:
    """The draft with one of the `STARTERS`, which is numbered if it is given no name."""
    _, row = STARTERS[table][starter]
    if name := name.strip():
        return with_row(draft, table, {"name": name, **row})
    names = (msg("House rule {n}", n=n) for n in count(1))
    name = next(one for one in names if draft.values.at((table, fold(str(one)))) is None)
    return with_row(draft, table, {"name": as_written(name), **row}, str(name))


def with_condition(draft: Draft, route: Route, formula: str) -> Draft:
    """The draft with one more among a row's labelled conditions, labelled with a number."""
    taken = draft.values.at(route)
    labels = (f"condition-{n}" for n in count(len(taken) + 1))
    return changed(draft, (*route, next(one for one in labels if one not in taken)), formula)


def with_yaku(
    draft: Draft, name: str, cards: Sequence[str], points: int, any_of: int | None = None
) -> Draft:
    """The draft with a yaku for all of some cards, or for `any_of` that many of them."""
    ids = _ids(cards)
    if any_of is not None and not 1 <= any_of <= len(ids):
        raise EditError(
            msg(
                "{n} card cannot make any {some} of them.",
                "{n} cards cannot make any {some} of them.",
                n=len(ids),
                some=any_of,
            )
        )
    any_of = None if any_of == len(ids) else any_of
    needs = [{"count": any_of, "of": ids}] if any_of else ids
    row = {"name": name.strip(), "needs": needs, "points": points}
    if row["name"]:
        return with_row(draft, "yaku", row)
    for slot, known in yaku_to_offer(draft).items():
        if not any_of and {*known["needs"]} == {*ids}:
            return with_row(draft, "yaku", row | {"name": known["name"]}, slot)
    # Nobody chose its name, so it is written in every language.
    name = _name_for(ids, any_of)
    return with_row(draft, "yaku", row | {"name": as_written(name)}, str(name))


def with_example(draft: Draft, cards: Sequence[str], score: int) -> Draft:
    """The draft with an example: these cards should score so much."""
    place = len(draft.values.at(("examples",)) or ())
    return changed(draft, ("examples", place), {"captured": _ids(cards), "score": score})


def changed_as_meant(draft: Draft, route: Route, value: Any) -> Draft:
    """Set one value, and make the related changes that a person would expect with it."""
    if route == ("players",) and type(value) is int:
        return _with_players(draft, value)
    before, listed = draft, own_value(draft, route)
    if isinstance(value, list) and isinstance(listed, list):
        # Add first and remove afterwards, or a new item would take over an old one's comment.
        added = [item for item in value if item not in listed]
        if added and value == [*(item for item in listed if item in value), *added]:
            draft = changed(draft, route, [*listed, *added])
    draft = changed(draft, route, value)
    if route[::2] == ("deal_checks", "then") and value is not None:
        return _with_prize_following(draft, route[:2])
    return _with_rows_following(before, draft) if route[0] in ("mods", "extends") else draft


def _with_prize_following(draft: Draft, check: Route) -> Draft:
    """A deal check has points if it wins or pays, and otherwise has none."""
    row = draft.values.at(check)
    has_prize = row["then"] in ("win", "pay")
    if has_prize == (row["points"] is not False):
        return draft
    return changed(draft, (*check, "points"), 1 if has_prize else False)


def _with_rows_following(before: Draft, draft: Draft) -> Draft:
    """Switch the draft's changes to a row off and on as a mod or parent switches the row.

    A change to a row that is off would be an error.
    """
    for route in sorted(before.inherited.off ^ draft.inherited.off):
        own = own_value(draft, route)
        if route[0] in TABLES and isinstance(own, dict) and route in draft.values.off:
            draft = changed(draft, route, False)
        elif own is None and draft.values.is_on(route) and SWITCHED_OFF in draft.text:
            draft = changed(changed(draft, route, False), route, True)
    return draft


def _with_players(draft: Draft, players: int) -> Draft:
    """Set the number of players, through a bundled mod where one exists to fit the deal."""
    listed = draft.values.at(("mods",)) or []
    mods = [mod for mod in listed if fold(str(mod)) not in seating_mods()]
    if changed(draft, ("mods",), mods).inherited.at(("players",)) != players:
        # It takes the place of the one that it replaces, so that the line and its comment stay.
        place = next((n for n, one in enumerate(listed) if one not in mods), len(mods))
        mods[place:place] = [
            mod for mod, seats in seating_mods().items() if seats == (players, False)
        ]
    return changed(changed(draft, ("mods",), mods), ("players",), players)


@cache
def known_yaku() -> dict[str, dict[str, Any]]:
    """The first game's yaku that are just some cards at a price, by id, to start a new one from.

    The other games' prices are on other scales.
    """
    found: dict[str, dict[str, Any]] = {}
    variants, *_ = by_game().values()
    for path in (*variants.values(), *bundled("mods").values()):
        own = own_lines(path)
        rows = own["yaku"].children if "yaku" in own else {}
        for slot, node in rows.items():
            row = plain(node)
            is_plain = node.children.keys() - {"japanese"} == {"name", "needs", "points"}
            if is_plain and all(is_card_name(str(need)) for need in row["needs"]):
                found.setdefault(slot, row)
    return found


def yaku_to_offer(draft: Draft) -> dict[str, dict[str, Any]]:
    """Those of `known_yaku` that a draft lacks, with their cards as ids."""
    return {
        slot: row | {"needs": _ids(row["needs"])}
        for slot, row in known_yaku().items()
        if draft.values.at(("yaku", slot)) is None
    }


def _name_for(ids: Sequence[str], any_of: int | None) -> str:
    """A default name for a yaku, made from its cards."""
    names = [tagged(card_name(card), english=card.title()) for card in ids]
    if len(ids) <= _CARDS_IN_A_NAME:
        cards: str = joined(names, msg("-", context="between the cards in a yaku's name"))
    else:
        cards = msg("{card} and {n} More", context="a yaku's name", card=names[0], n=len(ids) - 1)
    if any_of:
        return msg("Any {n} of {cards}", context="a yaku's name", n=any_of, cards=cards)
    return cards


def _ids(cards: Sequence[str]) -> list[str]:
    if not cards:
        raise EditError(msg("Pick at least one card."))
    return list(dict.fromkeys(find_card(card).id for card in cards))
