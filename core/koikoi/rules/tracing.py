"""Records which facts the rules read while the kernel scores a position.

A position that people enter is never complete. If everything that was read is true of the real
round, then so is its score. So the scorebook asks for each fact that was read, and `koikoi score`
names each one that it had to assume.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from koikoi.kernel import codes, masks, seats
from koikoi.kernel.config import Formula, Step
from koikoi.kernel.facts import Snapshot
from koikoi.rules import formula
from koikoi.rules.cards import Card, CardSet, mask_of, set_of
from koikoi.rules.position import Pile
from koikoi.rules.result import Result
from koikoi.rules.rulebook import Rulebook
from koikoi.util.errors import PluginError

FactName = Literal[
    "round",
    "dealer",
    "seat",
    "total",
    "wins_in_a_row",
    "declared",
    "captured",
    "counted_as",
    "calls",
    "cards_left",
    "hand",
    "counters",
    "stock",
    "field",
    "dealt_to_field",
    "turns",
    "rulings",
]
_NAME_OF_OP = {op: name for name, op in (formula.VARIABLES | formula.LOOKUPS).items()}
# For each name that a formula or a Position has, the fact behind it and whose that is
_FACTS: dict[str, tuple[FactName, Literal["table", "seat", "side", "rivals"]]] = {
    "round": ("round", "table"),
    "month": ("round", "table"),
    "is_last_round": ("round", "table"),
    "is_dealer": ("dealer", "table"),
    "seat": ("seat", "table"),
    "wins_in_a_row": ("wins_in_a_row", "side"),
    "declared": ("declared", "seat"),
    "total": ("total", "side"),
    "opponent_total": ("total", "rivals"),
    "captured": ("captured", "side"),
    "card_points": ("captured", "side"),
    "points": ("captured", "side"),
    "yaku": ("captured", "side"),
    "opponent_captured": ("captured", "rivals"),
    "opponent_points": ("captured", "rivals"),
    "counted_as": ("counted_as", "table"),
    "calls": ("calls", "side"),
    "opponent_calls": ("calls", "rivals"),
    "cards_left": ("cards_left", "seat"),
    "hand": ("hand", "seat"),
    "counter": ("counters", "side"),
    "opponent_counter": ("counters", "rivals"),
    "stock": ("stock", "table"),
    "on_field": ("field", "table"),
    "dealt_to_field": ("dealt_to_field", "table"),
    "turns": ("turns", "table"),
}


class Read(NamedTuple):
    """A fact. `whose` is a side, or a seat if it is of a hand. `id` names a counter or a rule.

    `turns` stands for all that only watching the play could tell, such as its history.
    """

    name: FactName
    whose: int | None = None
    id: str = ""


class Tracer:
    """Set it as `State.tracer`, score the state, and then look at `reads`.

    `is_known` picks out the facts that need no asking. A rule function that looks at the turns
    cannot work without them, so `rulings` may give its answers, by side and rule.
    """

    def __init__(
        self,
        book: Rulebook,
        is_known: Callable[[Read], bool] = lambda read: True,
        rulings: Mapping[tuple[int, str], int] | None = None,
    ) -> None:
        self._book, self._is_known, self._rulings = book, is_known, rulings or {}
        self.reads: set[Read] = set()
        self.names: set[str] = set()  # what the rules called the facts that they read
        # By pile: the sets of cards that were counted in it, and the cards that were told apart
        self.counted: defaultdict[Read, set[int]] = defaultdict(set)
        self.singled_out: defaultdict[Read, int] = defaultdict(int)
        # What each function that looked at the turns answered without them
        self.guesses: dict[Read, int] = {}

    def note(self, facts: Snapshot, name: str, counter: str = "") -> list[Read]:
        """A rule has read `name` from the seat of `facts`."""
        reads = self._reads_of(facts, name, counter)
        self.reads.update(reads)
        self.names.add(name)
        return reads

    def _reads_of(self, facts: Snapshot, name: str, counter: str) -> list[Read]:
        if name not in _FACTS:
            return []
        fact, scope = _FACTS[name]
        if fact == "counters":
            row = self._book.counters.row(counter)
            counter, scope = row.id, "table" if row.per == "table" else scope
        sides = range(self._book.config.sides)
        owners: dict[str, Sequence[int | None]] = {
            "table": [None],
            "seat": [facts.seat],
            "side": [facts.side],
            "rivals": [other for other in sides if seats.is_rival(facts, facts.side, other)],
        }
        return [Read(fact, whose, counter) for whose in owners[scope]]

    def note_steps(self, facts: Snapshot, steps: Sequence[Step]) -> None:
        """A formula is about to take the first of its remaining steps.

        If that reads an unknown fact, the formula may go any way from here, so the rest count too.
        """
        if not all(map(self._is_known, self._note_step(facts, steps[0]))):
            for step in steps[1:]:
                self._note_step(facts, step)

    def _note_step(self, facts: Snapshot, step: Step) -> list[Read]:
        counter = ""
        if step.op in formula.OF_COUNTERS:
            counter = self._book.counters.rows[max(step.argument, ~step.argument)].id
        reads = self.note(facts, _NAME_OF_OP.get(step.op, ""), counter)
        if step.cards is not None:
            for read in reads:
                self.counted[read].add(step.cards.members(facts.month))
            if len({step.cards.members(month) for month in range(codes.MONTHS)}) > 1:
                reads += self.note(facts, "month")
        return reads

    def run(self, rule: Formula, facts: Snapshot) -> int:
        """The answer of a plugin's rule function."""
        assert rule.function is not None
        turns = Read("turns")
        were_read, answer = turns in self.reads, 0
        self.reads.discard(turns)
        try:
            rule.function(facts)
            answer = facts.answer
        except PluginError:
            if turns not in self.reads:  # or else it failed for want of them
                raise
        if turns in self.reads:
            ruling = Read("rulings", facts.side, rule.rule)
            self.reads ^= {turns}
            self.reads.add(ruling)
            self.guesses[ruling] = answer
            answer = self._rulings.get((facts.side, rule.rule), answer)
        if were_read:
            self.reads.add(turns)
        return answer

    def traced_pile(self, pile: Pile, facts: Snapshot, name: str) -> Pile:
        """A pile for a plugin, which notes what is looked for in it."""
        return _traced(pile, self, self._reads_of(facts, name, ""))

    def traced_arguments(self, arguments: Iterable[object]) -> tuple[object, ...]:
        """A hook's arguments, with any Result as one that notes what is read from it."""
        return tuple(self._traced_result(a) if isinstance(a, Result) else a for a in arguments)

    def earlier(self, results: Iterable[Result]) -> tuple[Result, ...]:
        """Earlier rounds. Their piles and counters were given only as far as they mattered then."""
        return tuple(self._traced_result(result, Read("turns")) for result in results)

    def _traced_result(self, result: Result, instead: Read | None = None) -> Result:
        sides = self._book.config.side_of
        piles = [
            _traced(pile, self, [instead or Read("captured", sides[seat])])
            for seat, pile in enumerate(result.captured)
        ]

        def note_counter(name: str) -> None:
            is_own = self._book.counters.row(name).per == "side"
            owners = range(self._book.config.sides) if is_own else [None]
            self.reads.update(instead or Read("counters", whose, name) for whose in owners)

        counters = _TracedCounters(result.counters, note_counter)
        return replace(result, captured=tuple(piles), counters=counters)


class _TracedCounters(Mapping[str, tuple[int, ...]]):
    def __init__(self, values: Mapping[str, tuple[int, ...]], note: Callable[[str], None]) -> None:
        self._values, self._note = values, note

    def __getitem__(self, name: str) -> tuple[int, ...]:
        values = self._values[name]
        self._note(name)
        return values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class _TracedPile(Pile):
    """A pile that records its uses. Any use not overridden here counts as reading every card."""

    __slots__ = ("_pile", "_reads", "_tracer")

    _pile: Any
    _reads: Sequence[Read]
    _tracer: Tracer

    def _look(self, counted: int = 0, singled_out: int = 0) -> Any:
        for read in self._reads:
            self._tracer.reads.add(read)
            self._tracer.counted[read].add(counted)
            self._tracer.singled_out[read] |= singled_out
        return self._pile

    def _members(self, name: str) -> int:
        return mask_of(self._owner.deck.weights(name))

    def __getattribute__(self, name: str) -> Any:
        if name == "_mask":  # which every operator of a CardSet goes through
            self._look(singled_out=-1)
        return super().__getattribute__(name)

    def __iter__(self) -> Iterator[Card]:
        return iter(CardSet(self._look(singled_out=-1)))

    def by_month(self, at_least: int = 1) -> list[CardSet]:
        return list(self._look(singled_out=-1).by_month(at_least))

    def __len__(self) -> int:
        return len(self._look(counted=-1))

    def __contains__(self, card: object) -> bool:
        named = set_of([card])._mask if isinstance(card, Card | str) else 0
        return card in self._look(singled_out=named)

    def __and__(self, other: Iterable[Any]) -> CardSet:
        cards = set_of(other)
        return CardSet(self._look(singled_out=cards._mask) & cards)

    def __call__(self, name: str) -> int:
        return int(self._look(counted=self._members(name))(name))

    def weights(self, name: str) -> dict[Card, int]:
        return dict(self._look(singled_out=self._members(name)).weights(name))


def _traced(pile: CardSet, tracer: Tracer, reads: Sequence[Read]) -> Pile:
    traced: _TracedPile = masks.holding(_TracedPile.__new__(_TracedPile), pile._mask, pile._owner)
    traced._pile, traced._tracer, traced._reads, traced._is_traced = pile, tracer, reads, True
    return traced
