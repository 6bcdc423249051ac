"""Resolves names of card sets (cards, flowers and tags) to weighted cards under a variant."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from koikoi.kernel import codes
from koikoi.kernel.patterns import WeightedSet
from koikoi.rules.cards import (
    BIT_OF,
    FLOWER_MASKS,
    JOKER_WEIGHTS,
    KINDS,
    MONTH_CARDS,
    TAG_MASKS,
    card_hint,
    cards_in,
    double_chaff,
    other_names,
)
from koikoi.util.messages import code, listed, msg
from koikoi.util.text import did_you_mean, fold, nearest

ROUND_MONTH = "round-month"
FIXED_SETS = {**BIT_OF, **FLOWER_MASKS, "any": MONTH_CARDS}
# A captured either-or card has an extra mask bit for its reading: undecided, or one of the kinds.
UNDECIDED = 1 << codes.UNDECIDED_BIT
KIND_OF_READING: dict[int, str] = {UNDECIDED << n: kind for n, kind in enumerate(KINDS, 1)}


@dataclass(frozen=True)
class Need:
    """One clause of `needs`. A `count` of None asks for every card of the set."""

    of: tuple[str, ...]
    count: int | None = None
    excluded: tuple[str, ...] = ()
    extra: int = 0

    @classmethod
    def read(cls, clause: str | Mapping[str, Any]) -> "Need":
        """Read a clause as it is written in a validated document."""
        if isinstance(clause, str):
            return cls((clause,))
        of, excluded = (_names(clause.get(key) or ()) for key in ("of", "except"))
        return cls(of, clause["count"], excluded, clause.get("extra") or 0)

    @property
    def months(self) -> range:
        """The months, from 0, to evaluate it in: all twelve if it uses `round-month`, or one."""
        return range(codes.MONTHS if ROUND_MONTH in self.of + self.excluded else 1)


def _names(value: str | Sequence[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


class SetNames:
    """The named card sets of one variant: its cards, flowers and tags.

    A card that is left out of the deck stays in its sets, which can then never be whole.
    """

    def __init__(
        self,
        changes: Mapping[str, Mapping[str, int]],
        either_or: str = "",
        jokers: Sequence[str] = (),
    ) -> None:
        self._any = MONTH_CARDS | sum(BIT_OF[joker] for joker in jokers)
        self._spelling = {name: name for name in (*FIXED_SETS, ROUND_MONTH, *TAG_MASKS)}
        self.tags = {tag: _once_each(mask & MONTH_CARDS) for tag, mask in TAG_MASKS.items()}
        self.tags["chaff"] |= {joker: JOKER_WEIGHTS[joker] for joker in jokers}
        for card, weights in changes.items():
            for written, weight in weights.items():
                tag = self.tags.setdefault(self._spelling.setdefault(fold(written), written), {})
                if weight and BIT_OF[card] & self._any:
                    tag[card] = weight
                else:
                    tag.pop(card, None)
        self._compiled: dict[tuple[object, ...], WeightedSet] = {}
        self._by_name: dict[str, WeightedSet] = {}
        kinds = [kind for kind in KINDS if either_or in self.tags[kind]]
        # The card that counts as only one of its kinds, if it has several
        self.either_or = either_or if len(kinds) > 1 else ""
        self.readings = {
            bit: k for bit, k in KIND_OF_READING.items() if self.either_or and k in kinds
        }

    def find(self, name: str) -> str | None:
        """The id of the set with this name. A variant's own tag wins over a built-in alias."""
        spelling = self._spelling
        return spelling.get(name) or spelling.get(fold(name)) or other_names().get(fold(name))

    def hint(self, name: str) -> str:
        """A hint for the user who gave an unknown set name."""
        if " or " in name:
            clause = code(f"{{count: 1, of: [{name.replace(' or ', ', ')}]}}")
            return msg("For any one of them, write {clause}.", clause=clause)
        if fold(name) in ("red", "red-ribbon", "red-ribbons"):
            return msg("The red ribbons are poetry (those with writing) and grass (those without).")
        if double_chaff(name):
            return card_hint(name)
        count, _, rest = name.partition(" ")
        if count.isdecimal() and (meant := self.find(rest)):
            clause = code(f"{{count: {count}, of: {meant}}}")
            return msg("To ask for a number of cards, write {clause}.", clause=clause)
        if close := self.closest(name):
            return did_you_mean(close)
        tags = listed(map(code, self.tags))
        return msg("Use a card (crane), a flower (pine), or a tag: {tags}.", tags=tags)

    def closest(self, name: str) -> str | None:
        """The id of the set of which an unknown name is probably a misspelling."""
        simple = (other for other in other_names() if "-" not in other)
        close = nearest(name, self._spelling.values()) or nearest(name, simple)
        return close and (self.find(close) or close)

    def weights(self, need: Need, month: int) -> dict[str, int]:
        """How much each card counts toward a clause. `month` counts from 0."""
        weights: dict[str, int] = {}
        for name in need.of:
            for card, weight in self._members(name, month).items():
                weights[card] = max(weights.get(card, 0), 1 if need.count is None else weight)
        for name in need.excluded:
            for card in self._members(name, month):
                weights.pop(card, None)
        return weights

    def bit_weights(self, need: Need, month: int) -> dict[int, int]:
        """`weights` by the kernel's bits, with one for each reading of the either-or card."""
        weights = {BIT_OF[card]: weight for card, weight in self.weights(need, month).items()}
        for bit, kind in ({UNDECIDED: ""} | self.readings).items() if self.either_or else ():
            lost = set(KINDS) - {kind}
            of, excluded = (tuple(set(names) - lost) for names in (need.of, need.excluded))
            if weight := self.weights(Need(of, need.count, excluded), month).get(self.either_or):
                weights[bit] = weight
        return weights

    def size(self, need: Need) -> int:
        """The count that a clause asks for. A set with no cards is never complete."""
        return max(len(self.weights(need, 0)), 1) if need.count is None else need.count

    def compile(self, need: Need) -> WeightedSet:
        """A clause's weighted cards in the kernel's form, cached."""
        key = (need.of, need.excluded, need.count is None)
        if key not in self._compiled:
            planes = [_planes(self.bit_weights(need, month).items()) for month in need.months]
            self._compiled[key] = WeightedSet(planes * (codes.MONTHS // len(planes)))
        return self._compiled[key]

    def compile_name(self, set_id: str) -> WeightedSet:
        """One named set in the kernel's form, weighted as formulas count it."""
        if set_id not in self._by_name:  # a plugin may ask at every turn
            self._by_name[set_id] = self.compile(Need((set_id,), count=1))
        return self._by_name[set_id]

    def mask(self, set_id: str) -> int:
        """The mask of a set's cards. For `round-month`, that is January's."""
        return sum(BIT_OF[card] for card in self._members(set_id, 0))

    def _members(self, set_id: str, month: int) -> dict[str, int]:
        if set_id in self.tags:
            return self.tags[set_id]
        varying = {ROUND_MONTH: 15 << 4 * month, "any": self._any}
        return _once_each(varying.get(set_id) or FIXED_SETS[set_id])


def _once_each(mask: int) -> dict[str, int]:
    return {card.id: 1 for card in cards_in(mask)}


def _planes(weights: Iterable[tuple[int, int]]) -> list[int]:
    """Split weights into bit planes: mask n has the cards whose weight has bit n set."""
    planes = [0] * codes.WEIGHT_BITS
    for bit, weight in weights:
        for plane in range(weight.bit_length()):
            planes[plane] |= bit * (weight >> plane & 1)
    return planes
