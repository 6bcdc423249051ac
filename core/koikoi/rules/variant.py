"""The public `Variant`: a complete, immutable set of rules."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property, wraps
from typing import Any, Literal, TypeVar

from koikoi.kernel.state import State
from koikoi.rules.assumed_state import assumed_state
from koikoi.rules.cards import Cards
from koikoi.rules.counters import Counter
from koikoi.rules.people import Handicap, SittingOut
from koikoi.rules.position import Pile, Position
from koikoi.rules.result import Scoresheet, by_seat, scoresheet
from koikoi.rules.rows import DealCheck, Modifier, Yaku
from koikoi.rules.rulebook import Rulebook
from koikoi.util.errors import ArgumentError, Diagnostic

T = TypeVar("T")
# The top-level keys that take a formula
FORMULA_KEYS = ("stop_minimum", "may_stop", "may_call")
_NOT_RULES = ("name", "description", "source", "warnings", "_document", "_rulebook")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Variant:
    """A set of rules, from `load_variant`. Attributes are the YAML keys; `off` is None.

    `descriptions` has the author's own words for any key that takes a formula, and `counters`
    has those of the plugins.
    """

    name: str
    description: str
    source: str
    notes: tuple[str, ...]
    game: str
    call: str
    eleventh_month: Literal["willow", "paulownia"]
    players: int
    teams: bool
    first_dealer: str
    tied_cut: Literal["again", "higher-card"]
    leave_out: tuple[str, ...]
    jokers: tuple[str, ...]
    hand_size: int
    team_hand_size: int | None
    field_size: int
    packet_size: int
    deal_order: tuple[Literal["dealer", "others", "field"], ...]
    cards: Mapping[str, Mapping[str, int]]
    either_or_card: str | None
    either_or_choice: Literal["owner", "best", "convert"]
    deal_checks: Mapping[str, DealCheck]
    both_lucky: Literal["redeal", "draw", "dealer", "play"]
    draw: Literal["always", "after-miss", "first", "miss-to-hand"]
    capture: Literal["at-once", "after-flip"]
    play_until: Literal["hands-empty", "stock-empty"]
    yaku: Mapping[str, Yaku]
    stop_minimum: int | str
    may_stop: int | str
    may_call: int | str
    descriptions: Mapping[str, str]
    last_card: Literal["stop", "choose"]
    after_call: Literal["higher-total", "new-yaku", "any-better-yaku"]
    who_scores: Literal["winner", "everyone"]
    yaku_paid: Literal["all", "best"]
    doubling_threshold: int | None
    modifiers: Mapping[str, Modifier]
    score_cap: int | None
    card_values: Mapping[str, int]
    par: int | Literal["even-share"] | None
    card_points_paid: Literal["always", "when-exhausted"]
    exhausted: Literal["replay", "draw", "dealer-wins"]
    dealer_privilege: int
    unfinished_call: Literal["forfeit", "collect", "highest-collects", "all-collect", "lose"]
    dealer_after_win: Literal["winner", "loser", "alternate"]
    dealer_after_draw: Literal["stays", "passes"]
    dealer_after_redeal: Literal["stays", "passes"]
    rounds: int | None
    starting_points: int
    payment: Literal["bank", "transfer", "deduct", "caller-pays"]
    liable_caller: Literal["latest", "first", "only", "last-unimproved"]
    handicaps: Mapping[str, Handicap]
    shortfall: Literal["owed", "forgiven", "forgiven-at-once"]
    winnings_limit: int | None
    payment_cap: int | None
    sitting_out: SittingOut
    knockout: bool
    target_score: int | None
    after_last_round: Literal["highest-wins", "draw"]
    tie: Literal["draw", "extra-round"]
    extra_rounds: int
    counters: Mapping[str, Counter]
    plugins: Mapping[str, Mapping[str, Any]]
    warnings: tuple[Diagnostic, ...]
    _document: Mapping[str, Any]
    _rulebook: Rulebook

    def __post_init__(self) -> None:
        # Refuse `dataclasses.replace`, which would change the attributes but not the compiled
        # rules.
        rules = [getattr(self, spec.name) for spec in fields(self) if spec.name not in _NOT_RULES]
        if self._rulebook.built_from not in ([], rules):
            raise TypeError("to change a Variant, call load_variant(variant, overrides={...})")
        self._rulebook.built_from = rules

    def __reduce__(self) -> tuple[Callable[[], "Variant"], tuple[()], dict[str, object]]:
        assert self._rulebook.rebuild is not None
        notes = {key: getattr(self, key) for key in _NOT_RULES if not key.startswith("_")}
        return self._rulebook.rebuild, (), notes

    def __copy__(self) -> "Variant":
        return self

    def __deepcopy__(self, memo: object) -> "Variant":
        return self

    @cached_property
    def deck(self) -> Pile:
        """The cards that are played with."""
        return Position(self._rulebook, State(self._rulebook.config).facts(0)).deck

    @property
    def starting_totals(self) -> tuple[int, ...]:
        """Each seat's total at the start, with any handicap."""
        return by_seat(self._rulebook.config, self._rulebook.config.starting_totals)

    def to_document(self) -> dict[str, Any]:
        """The rules as plain data with no `extends` or `mods`, which loads to the same rules."""
        return copy.deepcopy(dict(self._document))

    def score(
        self,
        captured: Cards,
        *,
        opponent_captured: Cards = (),
        field: Cards = (),
        dealt_to_field: Cards = (),
        calls: int = 0,
        opponent_calls: int = 0,
        round: int = 1,
        is_dealer: bool = False,
        cards_left: int = 0,
        total: int = 0,
        opponent_total: int = 0,
        seat: int = 0,
        wins_in_a_row: int = 0,
        counted_as: str | None = None,
        counters: Mapping[str, int] | None = None,
        opponent_counters: Mapping[str, int] | None = None,
    ) -> Scoresheet:
        """What stopping with these cards pays. One string may hold several names, spaced.

        `seat`, from 0, decides any handicap. `counted_as` is the kind chosen for an either-or card:
        by default, that which pays more.
        """
        state = assumed_state(
            self._rulebook,
            captured,
            opponent_captured=[opponent_captured],
            field=field,
            dealt_to_field=dealt_to_field,
            calls=calls,
            opponent_calls=[opponent_calls],
            round=round,
            is_dealer=is_dealer,
            cards_left=cards_left,
            total=total,
            opponent_total=[opponent_total],
            seat=seat,
            wins_in_a_row=wins_in_a_row,
            counted_as=counted_as,
            counters=counters,
            opponent_counters=[opponent_counters or {}],
        )
        return scoresheet(self._rulebook, state, seat)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Variant):
            return NotImplemented
        # Mappings are equal in any order, but a name with no English goes by its first language.
        ours, theirs = ((one._document, list(one.plugins), one.name) for one in (self, other))
        return ours == theirs

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        rounds = self.rounds or "unlimited"
        return f"<Variant {self.name!r}: {self.hand_size} cards, {rounds} rounds>"


def cached_per_variant(work: Callable[[Variant], T]) -> Callable[[Variant], T]:
    """Cache a function's result on the Variant object.

    `functools.cache` would be wrong, because two equal variants can have different plugin code.
    """

    @wraps(work)
    def kept(variant: Variant) -> T:
        if work not in (found := variant._rulebook.found):
            found[work] = work(variant)
        result: T = found[work]
        return result

    return kept


def rulebook(variant: Variant) -> Rulebook:
    """A variant's compiled form, for koikoi's own packages. It is not in the public API."""
    if not isinstance(variant, Variant):
        raise ArgumentError(f"{variant!r} is not a Variant: call koikoi.load_variant first")
    return variant._rulebook
