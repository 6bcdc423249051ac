"""Starts a table from a route: a worker deals, and friends get their invitations."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from koikoi.game.invitations import place_of
from koikoi.rules.variant import Variant
from koikoi.web.site import Site, link_to
from koikoi.web.tables import new_game_jobs


async def start_table(
    site: Site,
    build: Callable[[Any], Variant],
    source: Any,
    players: Sequence[Mapping[str, Any]] | None = None,
) -> str:
    """Start a match under `build(source)`, which a worker calls, and give its address."""
    place = place_of(await site.rules.run(new_game_jobs.begin, build, source, players))
    friends = [
        seat for seat, one in enumerate(players or ()) if one["kind"] == new_game_jobs.FRIEND
    ]
    for seat in friends:
        site.keys.invite(place, seat)
    return link_to(place) + ("#seats" if friends else "")
