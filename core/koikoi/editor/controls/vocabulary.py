"""What the builder offers: the sentences of a condition, and the things that an amount counts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from koikoi.editor.controls.parts import Choice, Place
from koikoi.editor.formula_parts import PILES, Clause, Count, Relation
from koikoi.kernel import codes
from koikoi.rules import formula
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import values_cards
from koikoi.util.messages import msg
from koikoi.util.text import fold

# The order of a sentence's parts, which each language arranges in `clauses.js`
Layout = Literal["bare", "held", "lying", "times", "number", "yaku", "named"]

_NUMBERS: tuple[Relation, ...] = (">=", "<=", "==", "!=", "between")
_RIVALS: tuple[Relation, ...] = ("more", "fewer")
_FIRST_CARD, _FIRST_SET = "rain-man", "bright"  # for a condition, and for "so much for each"
_OF_YAKU = [
    name
    for name, op in (formula.VARIABLES | formula.LOOKUPS).items()
    if op in formula.NOT_INSIDE_YAKU
]
_OF_PLAY = ("captured", "opponent_captured", "on_field", "cards_left", "card_points")
_OF_CALLS = ("calls", "opponent_calls", "all_calls")
# What a place cannot read, or what would always be the same there
_WITHHELD: dict[Place, tuple[str, ...]] = {
    "modifier": (),
    "yaku": (*_OF_YAKU, "stopped"),
    "turn": ("stopped",),
    "deal": (*_OF_YAKU, *_OF_PLAY, *_OF_CALLS, "stopped"),
}


@dataclass(frozen=True)
class Term:
    """One entry of a menu, which stands for a count.

    Its names are picked from the deck if it `takes_cards`, or else from any `choices`.
    """

    of: str
    label: str
    choices: list[Choice] = field(default_factory=list)
    # The rest is for a term of a condition, whose label is what is said of `who`.
    who: str = ""
    layout: Layout = "bare"
    relations: tuple[Relation, ...] = ("some",)
    # The first number that it is compared with, and the range of those that make sense
    number: int = 1
    minimum: int = 0
    maximum: int = codes.MAX_VALUE

    @property
    def takes_cards(self) -> bool:
        return self.of in PILES

    @property
    def names(self) -> tuple[str, ...]:
        """What it starts with, so that it is valid as soon as it is chosen."""
        if self.takes_cards:
            # A term with no layout is a thing to count, and not part of a condition.
            return (_FIRST_SET if self.layout == "bare" else _FIRST_CARD,)
        return tuple(one.value for one in self.choices[:1])

    @property
    def places(self) -> list[Place]:
        return [place for place, withheld in _WITHHELD.items() if self.of not in withheld]

    def clause(self) -> Clause:
        return Clause(Count(self.of, self.names), self.relations[0], self.number)


class Vocabulary:
    """The terms for one variant. Those that would mean nothing under its rules are left out."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._yaku = [Choice(fold(row.id), title_of(row)) for row in variant.yaku.values()]
        shown = [row for row in rulebook(variant).counters.rows if row.shown]
        self._counters = {
            per: [Choice(row.id, row.title) for row in shown if row.per == per]
            for per in ("side", "table")
        }
        self.sentences = self._useful(
            [*self._yours(), *self._opponents(), *self._fields(), *self._rounds()]
        )
        self.things = self._useful(self._things())

    def _useful(self, terms: Iterable[Term]) -> list[Term]:
        idle = {
            "card_points": not values_cards(self._variant),
            "is_last_round": not self._variant.rounds,
        }
        return [
            term
            for term in terms
            if (term.names or term.of not in formula.LOOKUPS) and not idle.get(term.of)
        ]

    def _yours(self) -> Iterator[Term]:
        call, yaku = self._variant.call, self._yaku
        # Translators: The messages in the context "builder" fill menus that stand side by side, and
        # read as a sentence: who, what is said of them, how many, and which cards.
        who = msg("You", context="builder")
        terms = [
            _cards("captured", msg("have captured", context="builder"), "held", _RIVALS),
            _none("captured", msg("have not captured", context="builder"), "held"),
            _calls("calls", msg("have called {call}", context="builder", call=call), _RIVALS),
            _none("calls", msg("have not called {call}", context="builder", call=call)),
            Term("is_dealer", msg("are the dealer", context="builder")),
            _none("is_dealer", msg("are not the dealer", context="builder")),
            Term("yaku", msg("have the yaku", context="builder"), yaku, layout="yaku"),
            _none("yaku", msg("do not have the yaku", context="builder"), "yaku", yaku),
            _named("yaku", msg("have a value for", context="builder"), yaku),
            _number("points", msg("have a yaku total of", context="builder"), 7, _RIVALS),
            _number("card_points", msg("have card points of", context="builder"), 100),
            _total("total", msg("have a match total of", context="builder"), _RIVALS),
            _number("lead", msg("are ahead in the match by", context="builder"), 10),
            _number("deficit", msg("are behind in the match by", context="builder"), 10),
            _number("wins_in_a_row", msg("have a winning streak of", context="builder"), 1),
            _number("cards_left", msg("have a hand of", context="builder: so many cards"), 2),
            _counter("counter", msg("have a count of", context="builder"), self._counters["side"]),
        ]
        return (replace(term, who=who) for term in terms)

    def _opponents(self) -> Iterator[Term]:
        call, counters = self._variant.call, self._counters["side"]
        who = msg("Your opponent", context="builder")
        if self._variant.players > 2:
            who = msg("The opposition", context="builder")
        terms = [
            _cards("opponent_captured", msg("has captured", context="builder"), "held"),
            _none("opponent_captured", msg("has not captured", context="builder"), "held"),
            _calls("opponent_calls", msg("has called {call}", context="builder", call=call)),
            _none("opponent_calls", msg("has not called {call}", context="builder", call=call)),
            Term("opponent_points", msg("has a yaku", context="builder")),
            _none("opponent_points", msg("has no yaku", context="builder")),
            _number("opponent_points", msg("has a yaku total of", context="builder"), 5),
            _total("opponent_total", msg("has a match total of", context="builder")),
            _counter("opponent_counter", msg("has a count of", context="builder"), counters),
        ]
        return (replace(term, who=who) for term in terms)

    def _fields(self) -> Iterator[Term]:
        fields = {
            "on_field": msg("The field", context="builder"),
            "dealt_to_field": msg("The field as dealt", context="builder"),
        }
        has = msg("has", context="builder: the field")
        lacks = msg("does not have", context="builder: the field")
        for of, who in fields.items():
            yield replace(_cards(of, has, "lying"), who=who)
            yield replace(_none(of, lacks, "lying"), who=who)

    def _rounds(self) -> Iterator[Term]:
        call, counters = self._variant.call, self._counters["table"]
        who = msg("This round", context="builder")
        month = _number("month", msg("is of month", context="builder"), 1)
        terms = [
            Term("is_last_round", msg("is the last", context="builder")),
            _none("is_last_round", msg("is not the last", context="builder")),
            replace(_number("round", msg("has the number", context="builder"), 2), minimum=1),
            replace(
                month,
                relations=("==", "!=", ">=", "<=", "between"),
                minimum=1,
                maximum=codes.MONTHS,
            ),
            _calls("all_calls", msg("has had a call of {call}", context="builder", call=call)),
            _none("all_calls", msg("has had no call of {call}", context="builder", call=call)),
            Term("stopped", msg("ended with a stop", context="builder")),
            _none("stopped", msg("ended with no stop", context="builder")),
            _counter("counter", msg("has a count of", context="builder"), counters),
        ]
        return (replace(term, who=who) for term in terms)

    def _things(self) -> list[Term]:
        own = self._counters["side"]
        # Translators: These follow "2 for each". Cards, a yaku or a counter may come after one.
        return [
            Term("calls", msg("call of yours", context="for each")),
            Term("opponent_calls", msg("call by an opponent", context="for each")),
            Term("all_calls", msg("call by anyone", context="for each")),
            Term("captured", msg("card that you have of", context="for each")),
            Term("opponent_captured", msg("card that an opponent has of", context="for each")),
            Term("on_field", msg("card on the field of", context="for each")),
            Term("dealt_to_field", msg("card dealt to the field of", context="for each")),
            Term("cards_left", msg("card left in your hand", context="for each")),
            Term("wins_in_a_row", msg("win of your winning streak", context="for each")),
            Term("round", msg("round so far, with this one", context="for each")),
            Term("month", msg("month up to the round's", context="for each")),
            Term("points", msg("point of your yaku total", context="for each")),
            Term("opponent_points", msg("point of an opponent's yaku total", context="for each")),
            Term("card_points", msg("one of your card points", context="for each")),
            Term("yaku", msg("point of the yaku", context="for each"), self._yaku),
            Term(
                "counter",
                msg("one in the count of", context="for each"),
                own + self._counters["table"],
            ),
            Term("opponent_counter", msg("one in an opponent's count of", context="for each"), own),
        ]


def _cards(of: str, label: str, layout: Layout, others: tuple[Relation, ...] = ()) -> Term:
    return Term(of, label, layout=layout, relations=("some", "all", *_NUMBERS, *others), number=2)


def _calls(of: str, label: str, others: tuple[Relation, ...] = ()) -> Term:
    return Term(of, label, layout="times", relations=("some", *_NUMBERS, *others), number=2)


def _none(of: str, label: str, layout: Layout = "bare", choices: Iterable[Choice] = ()) -> Term:
    return Term(of, label, list(choices), layout=layout, relations=("none",))


def _number(of: str, label: str, number: int, others: tuple[Relation, ...] = ()) -> Term:
    return Term(of, label, layout="number", relations=(*_NUMBERS, *others), number=number)


def _total(of: str, label: str, others: tuple[Relation, ...] = ()) -> Term:
    return replace(_number(of, label, 30, others), minimum=-codes.MAX_VALUE)


def _named(of: str, label: str, choices: list[Choice]) -> Term:
    return Term(of, label, choices, layout="named", relations=_NUMBERS)


def _counter(of: str, label: str, choices: list[Choice]) -> Term:
    return replace(_named(of, label, choices), minimum=-codes.MAX_VALUE)
