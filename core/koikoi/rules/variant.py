"""A built variant: every rule settled, and nothing left to look up."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from koikoi.cards import Cards, distinct_cards, mask_of
from koikoi.errors import Diagnostic, NotationError
from koikoi.kernel import codes
from koikoi.kernel.state import State
from koikoi.rules.result import Scoresheet, scoresheet
from koikoi.rules.rows import DealCheck, Modifier, Yaku
from koikoi.rules.rulebook import Rulebook

_NOT_RULES = ("name", "description", "source", "warnings", "_document", "_rulebook")


@dataclass(frozen=True, repr=False, eq=False)
class Variant:
    """A set of rules, from `load_variant`. Attributes are the YAML keys; `off` is None."""

    name: str
    description: str
    source: str
    hand_size: int
    field_size: int
    cards: Mapping[str, Mapping[str, int]]
    deal_checks: Mapping[str, DealCheck]
    both_lucky: Literal["redeal", "draw", "dealer", "play"]
    draw: Literal["always", "after-miss"]
    yaku: Mapping[str, Yaku]
    stop_minimum: int | str
    may_call: int | str
    last_card: Literal["stop", "choose"]
    after_call: Literal["higher-total", "new-yaku"]
    doubling_threshold: int | None
    modifiers: Mapping[str, Modifier]
    score_cap: int | None
    exhausted: Literal["replay", "draw", "dealer-wins"]
    dealer_privilege: int
    unfinished_call: Literal["forfeit", "collect"]
    dealer_after_win: Literal["winner", "loser", "alternate"]
    dealer_after_draw: Literal["stays", "passes"]
    rounds: int
    starting_points: int
    payment: Literal["bank", "transfer", "deduct"]
    knockout: bool
    target_score: int | None
    tie: Literal["draw", "extra-round"]
    plugins: Mapping[str, Mapping[str, Any]]
    warnings: tuple[Diagnostic, ...]
    _document: Mapping[str, Any] = field(kw_only=True)
    _rulebook: Rulebook = field(kw_only=True)

    def __post_init__(self) -> None:
        # `dataclasses.replace` would give new attributes over the old rules.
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
    ) -> Scoresheet:
        """What stopping with these cards pays. One string may hold several names, spaced."""
        for name, value, least in (
            ("calls", calls, 0),
            ("opponent_calls", opponent_calls, 0),
            ("round", round, 1),
            ("cards_left", cards_left, 0),
            ("total", total, -codes.MAX_VALUE),
            ("opponent_total", opponent_total, -codes.MAX_VALUE),
        ):
            if not isinstance(value, int) or not least <= value <= codes.MAX_VALUE:
                limits = f"from {least:,} to {codes.MAX_VALUE:,}"
                raise NotationError(f"{name} must be a whole number {limits}")
        piles = distinct_cards(captured, opponent_captured, field) + distinct_cards(dealt_to_field)
        state = State(self._rulebook.tables)
        facts = state.facts(0)
        facts.captured, facts.opponent_captured, facts.field, facts.dealt_to_field = map(
            mask_of, piles
        )
        facts.calls, facts.opponent_calls, facts.cards_left = calls, opponent_calls, cards_left
        facts.total, facts.opponent_total = total, opponent_total
        facts.round, facts.is_dealer = round, is_dealer
        state.assume(facts)
        return scoresheet(self._rulebook, state, 0)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Variant):
            return NotImplemented
        return (self._document, list(self.plugins)) == (other._document, list(other.plugins))

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Variant {self.name!r}: {self.hand_size} cards, {self.rounds} rounds>"


def rulebook(variant: Variant) -> Rulebook:
    """A variant's compiled side. It is no part of the public API."""
    if not isinstance(variant, Variant):
        raise TypeError(f"{variant!r} is not a Variant: call koikoi.load_variant first")
    return variant._rulebook
