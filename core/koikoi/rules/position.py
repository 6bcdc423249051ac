"""What a plugin's rule sees: the same facts as a formula, under the same names.

Cython compiles this with the kernel, since a Python yaku goes through it at every turn.
"""

from __future__ import annotations

from koikoi.kernel import codes, formulas, masks, scoring, seats
from koikoi.kernel.facts import Snapshot
from koikoi.kernel.patterns import WeightedSet
from koikoi.kernel.state import State
from koikoi.rules.cards import Card, Cards, CardSet, set_of
from koikoi.rules.result import seats_of
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.sets import KIND_OF_READING, ROUND_MONTH, SetNames
from koikoi.util.errors import KoikoiError, NotationError
from koikoi.util.messages import msg
from koikoi.util.text import fold, quote


class Pile(CardSet):
    """A set of cards that can also be called, as in a formula: `position.captured("chaff")`."""

    __slots__ = ()

    def __call__(self, name: str) -> int:
        """How many of the named set are here, by weight."""
        position: Position = self._owner
        named = _set_named(position, name)
        return named.count(_as_counted(self), position._facts.month)

    def weights(self, name: str) -> dict[Card, int]:
        """The cards here that are in the named set under these rules, and what each counts."""
        return _weights(self, name)


class Captures(Pile):
    """Captured cards, among which the either-or card counts as only one of its kinds."""

    __slots__ = ()


_EMPTY_PILE = Pile()
_EMPTY_CAPTURES = Captures()


class Position:
    """The table as it stands for one player. Read-only, and never changed afterwards.

    Captures, calls and totals are those of the player's side. The `opponent_` names cover all
    the other sides together, and `others` gives each apart.
    """

    __slots__ = ("_config", "_facts", "_inside_yaku", "_rules")

    def __init__(self, rules: Rulebook, facts: Snapshot) -> None:
        self._place(rules, facts, False)

    def _place(self, rules: Rulebook, facts: Snapshot, inside_yaku: bool) -> None:
        self._rules, self._config = rules, rules.config
        self._facts, self._inside_yaku = facts, inside_yaku

    @property
    def seat(self) -> int:
        """The player's seat, from 0."""
        return read(self, "seat").seat

    @property
    def captured(self) -> Pile:
        """The player's captured cards."""
        facts = self._facts
        return traced(captures_of(facts.captured[facts.side], self), facts, "captured")

    @property
    def opponent_captured(self) -> Pile:
        """All the opponents' captured cards."""
        facts = read(self, "opponent_captured")
        cards = seats.rival_cards(self._config, facts, facts.side)
        return traced(captures_of(cards, self), facts, "opponent_captured")

    @property
    def field(self) -> Pile:
        """The cards on the field now."""
        facts = read(self, "on_field")
        return traced(pile_of(facts.field, self), facts, "on_field")

    @property
    def on_field(self) -> Pile:
        """`field`, under the name that formulas use."""
        return self.field

    @property
    def dealt_to_field(self) -> Pile:
        """The cards that were on the field after the deal."""
        facts = read(self, "dealt_to_field")
        return traced(pile_of(facts.dealt_field, self), facts, "dealt_to_field")

    @property
    def deck(self) -> Pile:
        """Every card that these rules play with."""
        return pile_of(self._config.deck, self)

    @property
    def either_or_card(self) -> Card | None:
        """The card that counts as only one of its kinds, if these rules have one."""
        card: Card | None = masks.first_card(self._config.either_or_card)
        return card

    @property
    def stock(self) -> int:
        """How many cards the stock has."""
        facts = read(self, "stock")
        return self._config.deck_size - facts.stock_top + facts.unlisted_stock

    @property
    def played(self) -> Card | None:
        """The card that the mover has played in this turn, if any. It is never a joker."""
        card: Card | None = masks.first_card(read(self, "turns").last_played)
        return card

    @property
    def turned(self) -> Card | None:
        """The card that the mover has turned in this turn, if any. It is never a joker."""
        card: Card | None = masks.first_card(read(self, "turns").last_turned)
        return card

    @property
    def counted_as(self) -> str | None:
        """The kind that the either-or card counts as, whoever has it, once that is settled."""
        facts = self._facts
        if facts.tracer is not None:
            facts.tracer.note(facts, "counted_as")
        return KIND_OF_READING.get(facts.reading)

    @property
    def card_points(self) -> int:
        """The values of the player's captured cards, added up."""
        facts = self._facts
        if facts.tracer is not None:
            facts.tracer.note(facts, "card_points")
        return formulas.card_points(self._config, facts.captured[facts.side])

    def value_of(self, cards: Card | Cards) -> int:
        """The value of a card under `card_values`, or of several added up."""
        return formulas.card_points(self._config, set_of(cards)._mask)

    @property
    def calls(self) -> int:
        """The player's koi-koi calls in this round."""
        return read(self, "calls").calls[self._facts.side]

    @property
    def opponent_calls(self) -> int:
        """The opponents' koi-koi calls in this round, added up."""
        return seats.rival_calls(self._config, read(self, "opponent_calls"), self._facts.side)

    @property
    def cards_left(self) -> int:
        """How many cards the player has in hand."""
        return read(self, "cards_left").cards_left[self._facts.seat]

    @property
    def passes(self) -> int:
        """How many passes the player holds."""
        return read(self, "turns").passes[self._facts.seat]

    @property
    def declared(self) -> dict[str, Pile]:
        """The cards that the player showed for each deal check that pays, by its id."""
        facts, ids = read(self, "declared"), self._rules.check_ids
        shown = [one for one in facts.declared if one[0] == facts.seat]
        return {ids[check]: pile_of(cards, self) for _, check, _, cards in shown}

    @property
    def total(self) -> int:
        """The player's match total, without this round's score."""
        return read(self, "total").totals[self._facts.side]

    @property
    def opponent_total(self) -> int:
        """The highest of the opponents' match totals, without this round's score."""
        return seats.rival_total(self._config, read(self, "opponent_total"), self._facts.side)

    @property
    def round(self) -> int:
        """The round's number, from 1."""
        return read(self, "round").round

    @property
    def rounds(self) -> int:
        """How many rounds make the match, or 0 if there is no limit."""
        return self._config.rounds

    @property
    def is_last_round(self) -> bool:
        """Whether this is the last of the rounds, or one that a tie has added."""
        return formulas.is_last_round(self._config, read(self, "is_last_round"))

    @property
    def wins_in_a_row(self) -> int:
        """The rounds that the player has won running, before this one."""
        return read(self, "wins_in_a_row").streaks[self._facts.side]

    @property
    def stopped(self) -> bool:
        """False only as a round is scored that nobody stopped."""
        return read(self, "stopped").stopped

    @property
    def month(self) -> int:
        """The round's month, from 1 to 12."""
        return read(self, "month").month + 1

    @property
    def is_dealer(self) -> bool:
        """Whether the player dealt."""
        return read(self, "is_dealer").dealer == self._facts.seat

    @property
    def others(self) -> tuple[Side, ...]:
        """Each of the other sides, in the order that they move next."""
        sides = self._config.sides
        facts = read(self, "others")
        later = [(facts.side + turn) % sides for turn in range(1, sides)]
        return tuple([Side(self, one) for one in later if seats.is_rival(facts, facts.side, one)])

    def counter(self, id: str) -> int:
        """A plugin's counter: the side's own, or the table's."""
        return _counter(self._rules, read(self, "counter", id), id, True)

    def opponent_counter(self, id: str) -> int:
        """The opponents' counters, added up."""
        return _counter(self._rules, read(self, "opponent_counter", id), id, False)

    def counter_cards(self, id: str) -> Pile:
        """The cards in a counter that holds cards: the side's own, or the table's."""
        facts = read(self, "turns")  # as with history, only watching the play could tell which
        counters = self._rules.counters
        return pile_of(facts.counters[counters.cards_place(id, facts.side)], self)

    @property
    def points(self) -> int:
        """The sum of the player's yaku. Not available inside a yaku."""
        return sum(self._counted().values())

    @property
    def opponent_points(self) -> int:
        """The highest of the opponents' sums of yaku. Not available inside a yaku."""
        return max([other.points for other in self.others])

    def yaku(self, id: str) -> int:
        """One yaku's value, by id or name, or 0 if it does not count. Not available in a yaku."""
        names = self._rules.yaku_names
        found = names.find(id)
        if found is None:
            hint = names.hint(id)
            raise NotationError(msg("there is no yaku {id}. {hint}", id=quote(id), hint=hint))
        return self._counted().get(self._rules.yaku_rows[fold(found)], 0)

    def _counted(self) -> dict[int, int]:
        if self._inside_yaku:
            problem = msg("points, opponent_points and yaku() are not available in a yaku")
            raise NotationError(problem)
        state = State(self._config)
        state.assume(read(self, "points"))
        state.payer = codes.NOBODY
        scoring.count_yaku(state, state.seat)
        return dict(state.holdings[state.side].counted())

    def __copy__(self) -> Position:
        return self

    def __deepcopy__(self, memo: object) -> Position:
        return self

    def __reduce__(self) -> str | tuple[object, ...]:
        raise KoikoiError("a Position cannot be pickled: pass on the values that you need from it")

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} round {self.round}, captured {list(map(str, self.captured))}>"
        )


class Side:
    """One of the other sides, as a position shows it: a lone player, or a team."""

    __slots__ = ("_position", "_side")

    def __init__(self, position: Position, side: int) -> None:
        self._position = position
        self._side = side

    @property
    def seats(self) -> tuple[int, ...]:
        """Its seats."""
        return seats_of(self._position._config, self._side)

    @property
    def captured(self) -> Pile:
        """Its captured cards."""
        return self._own().captured

    @property
    def calls(self) -> int:
        """Its koi-koi calls in this round."""
        return self._own().calls

    @property
    def cards_left(self) -> int:
        """How many cards its players have in hand."""
        return sum([self._from_seat(seat).cards_left for seat in self.seats])

    @property
    def total(self) -> int:
        """Its match total, without this round's score."""
        return self._own().total

    @property
    def is_dealer(self) -> bool:
        """Whether one of its players dealt."""
        return read(self._position, "is_dealer").dealer in self.seats

    @property
    def points(self) -> int:
        """The sum of its yaku. Not available inside a yaku."""
        return self._own().points

    def counter(self, id: str) -> int:
        """Its value of a plugin's counter."""
        return self._own().counter(id)

    def counter_cards(self, id: str) -> Pile:
        """Its cards in a counter that holds cards."""
        return self._own().counter_cards(id)

    def _own(self) -> Position:
        position = self._position
        return self._from_seat(seats.first_seat(position._config, position._facts, self._side))

    def _from_seat(self, seat: int) -> Position:
        own = Position(self._position._rules, self._position._facts.from_seat(seat, self._side))
        own._inside_yaku = self._position._inside_yaku
        return own

    def __repr__(self) -> str:
        return f"<Side of seats {self.seats}, captured {list(map(str, self.captured))}>"


def read(position: Position, name: str, id: str = "") -> Snapshot:
    """The facts, noting that `name` was read, so the rule's answer is not cached."""
    facts = position._facts
    facts.read_beyond_captured = True
    if facts.tracer is not None:
        facts.tracer.note(facts, name, id)
    return facts


def traced(pile: Pile, facts: Snapshot, name: str) -> Pile:
    """The pile, or under a tracer a copy that records which cards a rule looks for in it."""
    if facts.tracer is not None:
        pile = facts.tracer.traced_pile(pile, facts, name)
    return pile


def _counter(rules: Rulebook, facts: Snapshot, name: str, is_own: bool) -> int:
    counters = rules.counters
    number = counters.code(name)
    return formulas.counter_value(rules.config, facts, facts.counters, number, facts.side, is_own)


def _set_named(position: Position, name: str) -> WeightedSet:
    known = position._rules.named_sets
    if name in known:
        return known[name]
    sets: SetNames = position._rules.sets
    if (set_id := sets.find(name)) is None:
        raise NotationError(
            msg("{name} is not a card or a set. {hint}", name=quote(name), hint=sets.hint(name))
        )
    if set_id == ROUND_MONTH:
        read(position, "month")
        return sets.compile_name(set_id)
    return known.setdefault(name, sets.compile_name(set_id))


def _as_counted(pile: Pile) -> int:
    """A pile's mask, with a captured either-or card under its reading."""
    position: Position = pile._owner
    if not isinstance(pile, Captures):
        return pile._mask
    return formulas.as_counted(position._config, position._facts, pile._mask)


def _weights(pile: Pile, name: str) -> dict[Card, int]:
    position: Position = pile._owner
    named, counted = _set_named(position, name), _as_counted(pile)
    weights = {}
    rest = pile._mask & (named.members(position._facts.month) | position._config.either_or_card)
    while rest:
        card = rest & ~(rest - 1)
        rest ^= card
        # The either-or card is the only one that counts through a bit other than its own.
        weight = named.count(card & counted or counted & ~pile._mask, position._facts.month)
        if weight:
            weights[masks.first_card(card)] = weight
    return weights


def captures_of(mask: int, position: Position) -> Pile:
    """Captured cards, counted by the position's rules."""
    pile: Pile = masks.holding(_EMPTY_CAPTURES, mask, position)
    return pile


def pile_of(mask: int, position: Position) -> Pile:
    """The cards of a mask, counted by the position's rules."""
    pile: Pile = masks.holding(_EMPTY_PILE, mask, position)
    return pile
