"""The job that says which seatings the picker offers."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from koikoi.config.loading import load
from koikoi.web import rule_sets


def on_offer(choice: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The rules' own seating, and those others that can be dealt and that the game is played with.

    seatings.json lists the seating mods of each game that is not played with all of them.
    """
    ways = rule_sets.seatings(choice)
    game = load(choice["variant"], filter(None, [ways[0]["mod"], *choice["mods"]])).variant.game
    by_game = json.loads(files("koikoi.web").joinpath("static/common/seatings.json").read_bytes())
    if game not in by_game:
        return ways
    return [way for way in ways if way["mod"] in ("", *by_game[game])] or ways
