"""The bundled mods that seat another number of players."""

from functools import cache

from koikoi.loader.layers.sources import bundled, own_lines


@cache
def seating_mods() -> dict[str, tuple[int, bool]]:
    """Each such mod's number of players, and whether they play in teams, fewest players first."""
    mods = {name: own_lines(path) for name, path in bundled("mods").items()}
    seats = {n: (k["players"].plain(), "teams" in k) for n, k in mods.items() if "players" in k}
    return dict(sorted(seats.items(), key=lambda item: item[1]))
