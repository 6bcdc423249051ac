"""The hooks that a plugin may implement. Each takes only the arguments that it wants.

Plugins are asked in the order that the variant lists them. Where a hook is given the answer
so far, it returns a new one, or None to leave it; so the later plugin has the last word.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pluggy

from koikoi.cards import Card, CardSet
from koikoi.rules.position import Position
from koikoi.rules.result import Result
from koikoi.rules.rows import DealCheck, Modifier, Yaku
from koikoi.rules.variant import Variant

if TYPE_CHECKING:
    from koikoi.game.events import Event
    from koikoi.game.match import Bot

PROJECT = "koikoi"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)

Options = Mapping[str, Any]


@dataclass(frozen=True)
class Problem:
    """A plugin's objection to a variant. `key` is the dotted key to point at, if any."""

    message: str
    hint: str = ""
    key: str = ""
    severity: Literal["error", "warning"] = "error"


@hookspec
def koikoi_options_schema() -> Mapping[str, Any] | None:
    """Called first when a variant is loaded. Return a JSON Schema for the plugin's options.

    Each plugin's schema checks its own options only, and its defaults fill them in.
    """


@hookspec
def koikoi_yaku(options: Options) -> Iterable[Yaku] | None:
    """Called when a variant is loaded. Return yaku to lie beneath its YAML.

    Every plugin's rows are added. Two plugins may not use one id.
    """


@hookspec
def koikoi_modifiers(options: Options) -> Iterable[Modifier] | None:
    """Called when a variant is loaded. Return modifiers to lie beneath its YAML.

    Every plugin's rows are added. Two plugins may not use one id.
    """


@hookspec
def koikoi_deal_checks(options: Options) -> Iterable[DealCheck] | None:
    """Called when a variant is loaded. Return deal checks to lie beneath its YAML.

    Every plugin's rows are added. Two plugins may not use one id.
    """


@hookspec
def koikoi_validate(options: Options, variant: Variant) -> Iterable[Problem] | None:
    """Called once the variant is built. Return its problems; an error stops it from loading.

    Every plugin's problems are reported.
    """


@hookspec
def koikoi_captures(
    options: Options, position: Position, card: Card, captures: Sequence[CardSet]
) -> Iterable[Iterable[Card | str]] | None:
    """Called when a played or turned card meets the field. Return what it may take.

    Each choice is a group of field cards, and an empty group leaves the card on the field.
    `captures` has the choices so far, from the rules and from earlier plugins.
    """


@hookspec
def koikoi_playable(
    options: Options, position: Position, playable: CardSet, capturing: CardSet
) -> Iterable[Card | str] | None:
    """Called before each turn. Return the cards of `playable` that may be played, at least one.

    `playable` is the hand as earlier plugins left it; `capturing` is those that can capture.
    """


@hookspec
def koikoi_may_stop(options: Options, position: Position, allowed: bool) -> bool | None:
    """Called after a turn, if the player has any points. Return whether they may stop.

    `allowed` is the answer so far, from the rules and from earlier plugins. A player who has
    scored and may not stop calls koi-koi if they can, and otherwise just plays on.
    """


@hookspec
def koikoi_may_call(options: Options, position: Position, allowed: bool) -> bool | None:
    """Called when a player has scored, but for the round's last turn. Return whether they may call.

    `allowed` is the answer so far, from the rules and from earlier plugins.
    """


@hookspec
def koikoi_payments(options: Options, result: Result) -> Sequence[int] | None:
    """Called when a round is won or drawn. Return the change in each seat's total.

    `result.payments` is the answer so far, from the rules and from earlier plugins.
    """


@hookspec
def koikoi_next_dealer(options: Options, result: Result, dealer: int) -> int | None:
    """Called after a round is paid. Return the seat that deals next.

    `dealer` is the answer so far, from the rules and from earlier plugins.
    """


@hookspec
def koikoi_match_over(options: Options, result: Result) -> bool | None:
    """Called after a round, if the rules would play on. Return True to end the match.

    False plays on, and overrules an earlier plugin's True.
    """


@hookspec
def koikoi_event(options: Options, event: Event) -> None:
    """Called for each event of a match being played. Return nothing.

    Every plugin is told. It is not called for a bot's playouts, a replay or a study.
    """


@hookspec
def koikoi_bots() -> Mapping[str, Bot] | None:
    """Called when a player is named `plugin:name`. Return the plugin's bots by name.

    Only that plugin is asked, so names cannot clash.
    """


@hookspec
def koikoi_variants() -> Mapping[str, Path | Mapping[str, Any]] | None:
    """Called when a variant or mod is named `plugin:name`. Return files or documents by name.

    Only that plugin is asked, so names cannot clash.
    """


HOOK_NAMES = tuple(name for name in globals() if name.startswith("koikoi_"))
