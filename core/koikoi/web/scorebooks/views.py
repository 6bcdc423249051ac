"""The JSON that a scorebook's page is sent. static/scorebook/types.js has its types.

A message from a plugin or the loader may name the host's files, so only the owner is sent one.
"""

from dataclasses import replace
from typing import Any

from koikoi.presentation.scene.parts import as_plain
from koikoi.scorebook.book import KeptMatch, Scorebook
from koikoi.scorebook.draft import Draft
from koikoi.scorebook.entries import entry_document
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.money import Price, money_for
from koikoi.scorebook.settling_up import settle_ups
from koikoi.scorebook.standings import common_price, standings
from koikoi.scorebook.tally import Line, SideTotal, Tally
from koikoi.scorebook.terms import NO_TERMS
from koikoi.util.messages import msg


def book_view(book: Scorebook) -> dict[str, Any]:
    """What every page shows, whichever match it is on."""
    price = common_price(book.tallies)
    return {
        "name": book.name,
        "standings": [
            vars(standing) | {"money": price.signed(standing.money) if price else ""}
            for standing in standings(book.tallies)
        ],
        "matches": list(map(_heading, book.matches)),
    }


def match_view(book: Scorebook, place: int, is_owner: bool) -> dict[str, Any]:
    """What a page shows of the match that it is on."""
    view: dict[str, Any] = {"lines": [], "lock": None, "settle_ups": []}
    if not book.matches:
        return view
    match = book.matches[place]
    view["settle_ups"] = as_plain(tuple(settle_ups(book.tallies, place)))
    if isinstance(tally := match.tally, Locked):
        deals = [{"points": points, "totals": totals} for points, totals in tally.deals()]
        view["lock"] = {"deals": deals} | ({"problem": tally.problem} if is_owner else {})
    else:
        view["lines"] = [_line_view(line, tally.terms.price, is_owner) for line in tally.lines]
    return view | {"deals": match.deals, "warnings": match.warnings if is_owner else ()}


def draft_view(draft: Draft) -> Any:
    """A page shows the problem by itself, so it is sent as a sentence."""
    problem = draft.problem and msg("{Problem}.", problem=draft.problem)
    return as_plain(replace(draft, problem=problem))


def _heading(match: KeptMatch) -> dict[str, Any]:
    tally = match.tally
    state = {"is_pending": match.is_pending, "is_locked": False, "differs": False}
    if isinstance(tally, Locked):
        return {**_tally_view(_as_saved(tally)), **state, "is_locked": not match.is_pending}
    differs = bool(tally.other_verdict) or any(line.difference for line in tally.lines)
    return {**_tally_view(tally), **state, "differs": differs}


def _tally_view(tally: Tally) -> dict[str, Any]:
    view: dict[str, Any] = as_plain(replace(tally, lines=(), terms=NO_TERMS))
    price, blank = tally.terms.price, {"price": "", "settle": "fewest", "handicaps": []}
    view["terms"] = blank | tally.terms.to_document() | {"balance": view.pop("balance")}
    view["price"] = msg("{price} a point", price=price.written(price.amount)) if price else ""
    for side in view["sides"]:
        side["money"] = money_for(price, side["gain"])
    return view


def _as_saved(match: Locked) -> Tally:
    deals, winners = list(match.deals()), match.saved_winners
    totals = deals[-1][1] if deals else match.starting_totals
    sides = tuple(
        SideTotal(name, (n,), totals[n], (), sum(points[n] for points, _ in deals))
        for n, name in enumerate(match.players)
    )
    end = winners is not None, winners or (), False, ""
    start = match.starting_points
    return Tally(match.players, 0, match.date, (), sides, start, None, *end, terms=match.terms)


def _line_view(line: Line, price: Price | None, is_owner: bool) -> dict[str, Any]:
    """The score sheets are left out, as a page asks for a draft when it shows one."""
    outcome = line.outcome and replace(
        line.outcome, result=replace(line.outcome.result, captured=()), scores=()
    )
    fault = line.fault if is_owner else ""
    shown = replace(line, outcome=outcome, unread=None, fault=fault, payments=())
    money = [money_for(price, n) for n in outcome.result.payments] if outcome and price else []
    return {**as_plain(shown), "entry": entry_document(line.entry), "money": money}
