"""Sets one value in a draft, writing as little as possible in its text."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from koikoi.editor.comments import REMOVED
from koikoi.editor.draft import Draft
from koikoi.editor.rewrite import (
    EditError,
    Route,
    has_comment,
    rewritten,
    switched_off,
    switched_on,
    value_at,
    with_key,
    with_value,
)
from koikoi.editor.values import COMPUTED, NESTED_KEYS, SWITCHED, unset_row
from koikoi.loader.layers.merged_row import OPPOSITES, TABLES, missing_keys
from koikoi.rules.cards import find_card, is_card_name
from koikoi.rules.variant import FORMULA_KEYS
from koikoi.util.errors import VariantError
from koikoi.util.messages import msg
from koikoi.util.text import fold


def changed(draft: Draft, route: Route, value: Any) -> Draft:
    """The draft with a value set. None takes out the draft's own value, or an item of a list.

    A row or a plugin is switched by True or False. Raises EditError.
    """
    is_switch = route[0] in SWITCHED and len(route) == 2
    if is_switch and value is True and draft.values.is_on(route):
        return draft
    if is_switch and value is False:
        spelt = spelling_in(draft.own, draft.as_written(route))
        if isinstance(value_at(draft.own, spelt), dict):
            draft = draft.having(switched_off(draft.text, spelt))
    route, value = _whole_list(draft, route, value)
    own = _expanded(draft, route)
    route = spelling_in(own, draft.as_written(route))
    if value is None:
        return _with_document(draft, _taken_out(draft, own, route))
    is_amount = len(route) == 3 and route[0] == "modifiers" and route[2] in OPPOSITES
    if is_amount and value is not False:
        own = with_value(own, (*route[:2], OPPOSITES[str(route[-1])]), None)
    own = with_value(own, route, value)
    spelt_out = _with_document(draft, own)
    if is_switch and value is True and (restored := _restored(spelt_out, route)):
        return restored
    # Try shorter texts. Loading each shows whether it means the same, so that the rules of merging
    # need not be repeated here.
    for shorter in _shorter_ways(draft, own, route):
        with suppress(EditError):
            other = _with_document(draft, shorter)
            is_no_worse = _cost(other) <= _cost(spelt_out)
            if is_no_worse and other.values.meaning() == spelt_out.values.meaning():
                return other
    return spelt_out


def _cost(draft: Draft) -> tuple[int, int]:
    """A shorter text must not add errors, nor comment out a line that its author annotated."""
    return len(draft.errors), draft.text.count(REMOVED)


def _restored(draft: Draft, route: Route) -> Draft | None:
    """The draft with the changes that it had made to a row or plugin before switching it off."""
    for text in reversed(switched_on(draft.text, route)):
        with suppress(VariantError):
            other = draft.having(text)
            if len(other.errors) <= len(draft.errors) and other.values.is_on(
                draft.with_id(route[:2])
            ):
                return other
    return None


def own_value(draft: Draft, route: Route) -> Any:
    """What the draft's own text has at a route, or None."""
    return value_at(draft.own, spelling_in(draft.own, draft.as_written(route)))


def spelling_in(own: dict[str, Any], route: Route) -> Route:
    """A route with each key as the document spells it, so far as it has that key."""
    spelt: Route = ()
    for step in route:
        holder = value_at(own, spelt)
        keys = holder if isinstance(holder, dict) and isinstance(step, str) else ()
        if keys and step not in keys:
            slot = _card_slot if spelt == ("cards",) else fold
            step = {slot(key): key for key in keys}.get(slot(str(step)), step)
        spelt += (step,)
    return spelt


def _card_slot(name: str) -> str:
    return find_card(name).id if is_card_name(name) else name


def _whole_list(draft: Draft, route: Route, value: Any) -> tuple[Route, Any]:
    """Lists do not merge, so a change inside one is a change of the whole."""
    depth = next((n for n, step in enumerate(route) if isinstance(step, int)), None)
    if depth is None:
        return route, value
    items = own_value(draft, route[:depth])
    if not isinstance(items, list):
        items = draft.values.at(route[:depth])
    inner = spelling_in({"": items}, ("", *route[depth:]))[1:]
    items = with_value(items, inner, value)
    # A row's list is emptied by `off`, where `[]` may be too short for its schema.
    return route[:depth], items or (False if route[0] in TABLES else items)


def _expanded(draft: Draft, route: Route) -> dict[str, Any]:
    """The draft's own document, with a mapping for any `on` or `off` that lies on the route."""
    own = draft.own
    for depth in range(1, len(route)):
        spelt = spelling_in(own, draft.as_written(route[:depth]))
        written = value_at(own, spelt)
        if written is not None and not isinstance(written, dict):
            own = with_value(own, spelt, _as_mapping(draft, route[:depth], written))
    return own


def _as_mapping(draft: Draft, route: Route, written: Any) -> dict[str, Any]:
    now, below = draft.values.at(route), draft.inherited.at(route)
    if route[0] in FORMULA_KEYS:
        return {"formula": written}
    if route[0] in NESTED_KEYS:
        return _differences(now, below)
    if route == ("cards",):
        return {card: False for card in now if now[card] != below[card]}
    if route[0] == "cards" and len(route) == 2:
        return {tag: now.get(tag, False) for tag in below | now if below.get(tag) != now.get(tag)}
    if route[0] in SWITCHED and len(route) == 1:
        return {slot: False for slot in below if draft.inherited.is_on((*route, slot))}
    if route[0] in TABLES and len(route) == 2 and route in draft.inherited.off:
        # Only a complete row may change one that a lower layer switched off. Its description is
        # left out, since it is about the values that are being changed.
        unset = unset_row(str(route[0]))
        return {
            key: value
            for key, value in (now | {"description": None}).items()
            if value not in (None, COMPUTED) and (value != unset[key] or key in ("in", "then"))
        }
    return {}


def _differences(now: dict[str, Any], below: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _differences(value, below[key]) if isinstance(value, dict) else value
        for key, value in now.items()
        if value != below[key]
    }


def _shorter_ways(draft: Draft, own: dict[str, Any], route: Route) -> Iterator[dict[str, Any]]:
    yield _pruned(own, route)
    is_in_row = route[0] in SWITCHED and len(route) > 2
    if is_in_row and not (
        draft.inherited.is_on(draft.with_id(route[:2])) or has_comment(draft.text, route[:2])
    ):
        yield with_value(own, route[:2], True)


def _taken_out(draft: Draft, own: dict[str, Any], route: Route) -> dict[str, Any]:
    """The document without a value. A row or plugin that the draft switched on stays on."""
    row = draft.with_id(route[:2])
    if route[0] not in SWITCHED or len(route) < 3 or draft.inherited.is_on(row):
        return _pruned(own, route)
    if route[0] in TABLES and row in draft.inherited.off and len(route) == 3:
        return changed(draft, (*row, route[2]), draft.inherited.at((*row, route[2]))).own
    own = _pruned(own, route)
    return own if value_at(own, route[:2]) else with_value(own, route[:2], True)


def _pruned(own: dict[str, Any], route: Route) -> dict[str, Any]:
    """Without a value, and without any mapping that this leaves empty."""
    own = with_value(own, route, None)
    is_emptied = len(route) > 1 and not value_at(own, route[:-1])
    return _pruned(own, route[:-1]) if is_emptied else own


def _is_formula_alone(value: Any) -> bool:
    return isinstance(value, dict) and list(value) == ["formula"]


def _with_document(draft: Draft, own: dict[str, Any]) -> Draft:
    """The draft with its text edited to hold the document `own`."""
    for key in FORMULA_KEYS:
        value, before = own.get(key), draft.own.get(key)
        # A formula alone is written in the short way, unless its author chose the long one.
        if _is_formula_alone(value) and not _is_formula_alone(before):
            own = own | {key: own[key]["formula"]}
    try:
        return _with_same_rows(draft, draft.having(rewritten(draft.text, draft.own, own)))
    except VariantError as error:
        problem = error.diagnostics[0].message
        words = msg("That would leave the text unreadable: {problem}.", problem=problem)
        raise EditError(words) from error


def _with_same_rows(before: Draft, draft: Draft) -> Draft:
    """Put the id for a name whose entry has become a whole row, and would so be a new one."""
    for (table, slot), key in before.layers[-1].row_keys.items():
        entry = draft.layers[-1].table(table).get(fold(key))
        if entry and not missing_keys(table, entry.children):
            draft = draft.having(with_key(draft.text, (table, key), slot))
    return draft
