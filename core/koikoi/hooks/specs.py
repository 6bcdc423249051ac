"""The hooks that a plugin may implement. Each takes only the arguments that it wants.

Plugins are asked in the order that the variant lists them. Where a hook is given the answer so far,
such as `allowed` or `dealer`, it returns a new one or None to leave it, so the later plugin has the
last word. A hook that acts sees the table as the plugin before left it. Every plugin's rows,
counters and problems are added together, and two plugins may not use one id.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

import pluggy

from koikoi.hooks.options import Options
from koikoi.hooks.sheet_parts import Paragraph, RuleTable
from koikoi.rules.cards import Card, CardSet
from koikoi.rules.combinations import Combination
from koikoi.rules.counters import Counter
from koikoi.rules.effects import Effect, NewMove, Pay
from koikoi.rules.events import Event
from koikoi.rules.history import History
from koikoi.rules.ledger import LedgerEntry
from koikoi.rules.moves import Move
from koikoi.rules.position import Pile, Position
from koikoi.rules.result import Result
from koikoi.rules.rows import DealCheck, Modifier, Yaku
from koikoi.rules.table import Table
from koikoi.rules.variant import Variant
from koikoi.util.messages import Wording, translated

PROJECT = "koikoi"
hookspec = pluggy.HookspecMarker(PROJECT)
Function = TypeVar("Function", bound=Callable[..., object])
When = str | int | Callable[[Options], str | int]


class HookMarker:
    """Marks a function as a hook. With `when`, studies and bots call it only where that is true.

    `when` is a formula, True or False, or a function of the options that returns one of those.
    """

    @overload
    def __call__(self, function: Function, **marks: Any) -> Function: ...

    @overload
    def __call__(self, *, when: When = True, **marks: Any) -> Callable[[Function], Function]: ...

    def __call__(self, function: Any = None, *, when: When = True, **marks: Any) -> Any:
        if function is None:
            return partial(self, when=when, **marks)
        if isinstance(function, str):
            raise TypeError(f"give a condition by name: @hookimpl(when={function!r})")
        pluggy.HookimplMarker(PROJECT)(function, **marks)
        getattr(function, f"{PROJECT}_impl")["when"] = when
        return function


hookimpl = HookMarker()
RuleText = Wording | Paragraph | RuleTable
Effects = Effect | Iterable[Effect] | None


@dataclass(frozen=True)
class Problem:
    """A plugin's objection to a variant. `key` is the dotted key to point at, if any."""

    message: Wording
    hint: Wording = ""
    key: str = ""
    severity: Literal["error", "warning"] = "error"

    def __post_init__(self) -> None:
        for key in ("message", "hint"):
            if isinstance(text := getattr(self, key), Mapping):
                vars(self)[key] = translated(text)


@hookspec
def koikoi_options_schema() -> Mapping[str, Any] | None:
    """Called first when a variant is loaded. Return a JSON Schema for the plugin's options.

    Each plugin's schema checks its own options only, and its defaults fill them in.
    """


@hookspec
def koikoi_yaku(options: Options) -> Iterable[Yaku] | None:
    """Called when a variant is loaded. Return yaku to lie beneath its YAML."""


@hookspec
def koikoi_modifiers(options: Options) -> Iterable[Modifier] | None:
    """Called when a variant is loaded. Return modifiers to lie beneath its YAML."""


@hookspec
def koikoi_deal_checks(options: Options) -> Iterable[DealCheck] | None:
    """Called when a variant is loaded. Return deal checks to lie beneath its YAML."""


@hookspec
def koikoi_counters(options: Options) -> Iterable[Counter] | None:
    """Called when a variant is loaded. Return the counters that the plugin keeps."""


@hookspec
def koikoi_validate(options: Options, variant: Variant) -> Iterable[Problem] | None:
    """Called once the variant is built. Return its problems; an error stops it from loading."""


@hookspec
def koikoi_rule_text(options: Options, variant: Variant) -> RuleText | Iterable[RuleText] | None:
    """Called for a rule sheet. Return its paragraphs and tables, in the place of the docstrings."""


@hookspec
def koikoi_captures(
    options: Options, position: Position, card: Card, captures: Sequence[CardSet], history: History
) -> Iterable[Iterable[Card | str]] | None:
    """Called when a played or turned card meets the field. Return what it may take.

    Each choice is a group of field cards, and an empty group leaves the card on the field.
    `captures` has the choices so far, from the rules and from earlier plugins.
    """


@hookspec
def koikoi_wild_cards(options: Options) -> Iterable[Card | str] | None:
    """Called when a variant is loaded. Return the only cards that `koikoi_captures` cares about.

    That hook is then asked only where one of them meets the field or lies on it.
    """


@hookspec
def koikoi_playable(
    options: Options, position: Position, playable: CardSet, capturing: CardSet, history: History
) -> Iterable[Card | str] | None:
    """Called before each turn. Return the cards of `playable` that may be played.

    That must be at least one, unless the player has a pass or a plugin's move.
    `playable` is the hand as earlier plugins left it; `capturing` is those that can capture.
    """


@hookspec
def koikoi_stack(
    options: Options, table: Table, cards: CardSet, stack: CardSet, history: History
) -> Iterable[Card | str] | None:
    """Called when `capture: after-flip` could leave a stack. Return the cards that stay in it.

    `cards` has the three of the month, and any jokers that were turned. `stack` is the answer so
    far: those, or none in a last turn. Jokers of the mover's pile may be added.
    """


@hookspec
def koikoi_may_stop(
    options: Options, position: Position, allowed: bool, history: History
) -> bool | None:
    """Called after a turn, if the player has any points. Return whether they may stop.

    `allowed` is the answer so far, from the rules and from earlier plugins. A player who has
    scored and may not stop calls koi-koi if they can, and otherwise just plays on.
    """


@hookspec
def koikoi_may_call(
    options: Options, position: Position, allowed: bool, history: History
) -> bool | None:
    """Called when a player scores before the last turn. Return whether they may call."""


@hookspec
def koikoi_payments(
    options: Options, result: Result, table: Table, history: History
) -> Sequence[int] | Mapping[int, int] | Sequence[Pay | LedgerEntry] | None:
    """Called when a round is won or drawn. Return the whole of its settlement.

    That is the change in each seat's total, or else a list of `Pay` and of entries to keep.
    `result.payments` and `result.ledger` are the answer so far, from the rules and earlier plugins.
    """


@hookspec
def koikoi_sale(
    options: Options,
    position: Position,
    hand: Pile,
    people: int,
    combinations: Sequence[Combination],
) -> Iterable[tuple[Wording, int]] | None:
    """Called in a scorebook, for the hand of someone forced out. Return what it sells for.

    That is a reason and a number of points for each line. `people` counts all who were dealt in,
    and `combinations` has the yaku that the hand holds complete, and the checks that would pay it.
    """


@hookspec
def koikoi_next_dealer(
    options: Options, result: Result, dealer: int, history: History
) -> int | None:
    """Called after a round is paid. Return the seat that deals next."""


@hookspec
def koikoi_match_over(options: Options, result: Result, history: History) -> bool | None:
    """Called after a round, if the rules would play on. Return True to end the match.

    False plays on, and overrules an earlier plugin's True.
    """


@hookspec
def koikoi_match_winner(
    options: Options, result: Result, table: Table, history: History
) -> int | None:
    """Called after a round is paid. Return a seat to end the match, as won by that seat.

    That comes before the variant's own endings. Of several plugins, the last to name one decides.
    """


@hookspec
def koikoi_after_deal(options: Options, table: Table, history: History) -> Effects:
    """Called once the deal checks have let play begin. Return what is to happen."""


@hookspec
def koikoi_before_turn(options: Options, table: Table, history: History) -> Effects:
    """Called as each turn begins. Return what is to happen."""


@hookspec
def koikoi_moves(
    options: Options, table: Table, history: History
) -> NewMove | Iterable[NewMove] | None:
    """Called whenever a player is to play a card. Return the new moves that they may make.

    Every plugin's moves are offered. Each is followed by its own plugin's `koikoi_make_move`.
    """


@hookspec
def koikoi_make_move(options: Options, table: Table, move: Move, history: History) -> Effects:
    """Called when a player makes a new move, or answers a question. Return what is to happen.

    Only the plugin that offered or asked is called.
    """


@hookspec
def koikoi_after_card(
    options: Options, table: Table, card: Card, taken: CardSet, from_hand: bool, history: History
) -> Effects:
    """Called when a played or turned card has met the field. Return what is to happen."""


@hookspec
def koikoi_after_joker(options: Options, table: Table, history: History) -> Effects:
    """Called when a joker from the hand is laid down and replaced. Return what is to happen."""


@hookspec
def koikoi_after_turn(options: Options, table: Table, history: History) -> Effects:
    """Called when a turn's cards are down, before yaku count. Return what is to happen."""


@hookspec
def koikoi_before_scoring(
    options: Options, table: Table, winner: int | None, history: History
) -> Effects:
    """Called when `winner` has stopped, or the cards have run out. Return what is to happen."""


@hookspec
def koikoi_after_round(options: Options, table: Table, result: Result, history: History) -> Effects:
    """Called when a round is won or drawn, and paid. Return counters to change, and payments."""


@hookspec
def koikoi_event(options: Options, event: Event) -> None:
    """Called for each event of a match being played. Return nothing.

    Every plugin is told. It is not called for a bot's playouts, a replay or a study.
    """


@hookspec
def koikoi_bots() -> Mapping[str, object] | None:
    """Called when a player is named `plugin:name`. Return that plugin's bots by name."""


@hookspec
def koikoi_variants() -> Mapping[str, Path | Mapping[str, Any]] | None:
    """Called when a variant or mod is named `plugin:name`. Return files or documents by name."""


HOOK_NAMES = tuple(name for name in globals() if name.startswith("koikoi_"))
