"""The calculation behind `koikoi score`: scores typed piles, and says what was assumed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Any

from koikoi.kernel import codes, either_or, formulas
from koikoi.kernel.patterns import Pattern
from koikoi.presentation.scene.names import remarked
from koikoi.presentation.scene.parts import Score, ScoreLine
from koikoi.presentation.scene.payments import cancellation_in_words, payments_in_words
from koikoi.presentation.scene.progress import piles_of
from koikoi.presentation.scene.scores import score_of, statement_of
from koikoi.presentation.words.second_names import second_name
from koikoi.rules.assumed_state import assumed_state
from koikoi.rules.cards import BIT_OF, KINDS, Card, cards_in
from koikoi.rules.ledger import LedgerEntry
from koikoi.rules.result import Scoresheet, result_of, scoresheet
from koikoi.rules.rows import DealCheck, Yaku, title_of
from koikoi.rules.tracing import Read, Tracer
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import has_stops, values_cards
from koikoi.scorebook.calculator import remarks
from koikoi.scorebook.calculator.missing_facts import Given, assumptions, missing_fact
from koikoi.scorebook.calculator.pile_completion import Matcher, TypedPile, fill
from koikoi.scorebook.calculator.pile_parser import choose_meanings, read_terms
from koikoi.util.errors import NotationError
from koikoi.util.messages import all_of, capitalised, msg

# The arguments of `Variant.score` that take cards, each with a note of the cards guessed there
OTHER_PILES: dict[str, Callable[[str], str]] = {
    "opponent_captured": lambda cards: msg(
        "Assumed {cards} among the opponent's captures.", cards=cards
    ),
    "field": lambda cards: msg("Assumed {cards} on the field.", cards=cards),
    "dealt_to_field": lambda cards: msg("Assumed {cards} dealt to the field.", cards=cards),
}
_YOU = msg("you", context="a player in koikoi score")
_NEXT, _PREVIOUS = msg("the next player"), msg("the player before you")
# The players, from the scorer on, by how many there are
_SEAT_NAMES = {
    2: (_YOU, msg("the opponent", context="a player in koikoi score")),
    3: (_YOU, _NEXT, _PREVIOUS),
    4: (_YOU, _NEXT, msg("the player opposite"), _PREVIOUS),
}
_TEAM_NAMES = msg("your team"), msg("the other team")
_COUNTED: dict[str, Callable[[int], str]] = {
    "bright": lambda n: msg("{n} bright", "{n} brights", n=n),
    "animal": lambda n: msg("{n} animal", "{n} animals", n=n),
    "ribbon": lambda n: msg("{n} ribbon", "{n} ribbons", n=n),
    "chaff": lambda n: msg("{n} chaff", n=n),
}


@dataclass(frozen=True)
class Calculation:
    """A score, with its notes and assumptions.

    `assumed` maps each argument that the rules read, but that was not given, to what was assumed. A
    counter's key is `counters.ID`. `assumed_cards` has the guessed cards of each pile. `payments`
    has a number for each seat, from the scorer's, and `ledger` says who pays them. Both are empty
    if the score says it all, or if they depend on cards that were not given.
    """

    sheet: Scoresheet
    score: Score
    cards: tuple[Card, ...]
    assumed_cards: Mapping[str, tuple[Card, ...]]
    notes: tuple[str, ...]
    deal_check: str | None
    assumed: Mapping[str, str] = field(default_factory=dict)
    held_back: Mapping[str, str] = field(default_factory=dict)
    may_stop: bool = False
    payments: tuple[int, ...] = ()
    ledger: tuple[LedgerEntry, ...] = ()


def calculate(variant: Variant, typed: str, *, is_hand: bool = False, **given: Any) -> Calculation:
    """Score typed captures, or a dealt hand. Raises NotationError.

    `given` has arguments of `assumed_state`, with piles as text, and may have a `last_caller`.
    None stands for not given.
    """
    given = {name: value for name, value in given.items() if value is not None}
    calculator = _Calculator(variant, typed, is_hand, given)
    found = calculator.as_hand() if is_hand else calculator.as_captures()
    found = replace(found, notes=(*calculator.meanings, *found.notes))
    # Where cards have values, the others' payments depend on their own cards.
    is_paid = is_hand or (found.may_stop and not values_cards(variant))
    if found.sheet.score and is_paid:
        found = calculator.with_payments(found, is_hand)
    return calculator.with_assumptions(found)


def _depends_on_month(patterns: Iterable[Pattern], cards: int) -> bool:
    """Whether these cards would match any of the patterns differently in another round."""
    months = range(codes.MONTHS)
    return any(len({pattern.extras(cards, month) for month in months}) > 1 for pattern in patterns)


def _side_names(variant: Variant) -> tuple[str, ...]:
    return _TEAM_NAMES if variant.teams else _SEAT_NAMES[variant.players]


class _Calculator:
    """Turns the typed piles into a traced kernel state, and scores it."""

    def __init__(self, variant: Variant, typed: str, is_hand: bool, given: Given) -> None:
        self._variant, self._book = variant, rulebook(variant)
        numbers = {name: value for name, value in given.items() if name not in OTHER_PILES}
        self._last_caller: int | None = numbers.pop("last_caller", None)
        blank = assumed_state(self._book, (), **numbers)

        def yaku(cards: int) -> Iterable[str]:
            sheet = scoresheet(self._book, assumed_state(self._book, cards_in(cards), **numbers), 0)
            return (*sheet.yaku, *sheet.unpaid)

        def luck(cards: int) -> Iterable[str]:
            return remarks.lucky_checks(variant, blank, cards)

        def pile(text: str, matcher: Matcher) -> TypedPile:
            return TypedPile(variant, read_terms(variant, text, blank.month), blank.month, matcher)

        terms = read_terms(variant, typed, blank.month)
        terms, self.meanings = choose_meanings(variant, typed, terms, may_be_yaku=not is_hand)
        self.own = TypedPile(variant, terms, blank.month, luck if is_hand else yaku)
        theirs = [pile(text, yaku) for text in given.get("opponent_captured", ())]
        on_field, dealt = (
            pile(given.get(k, ""), lambda _: ()) for k in ("field", "dealt_to_field")
        )
        fill(self.own, *theirs, on_field)
        fill(dealt)
        self._cards = cards_in(self.own.cards)
        piles: dict[str, Any] = {
            "opponent_captured": [cards_in(one.cards) for one in theirs],
            "field": cards_in(on_field.cards),
            "dealt_to_field": cards_in(dealt.cards),
        }
        self._given: Given = numbers | {name: piles[name] for name in piles if name in given}
        guessed = [sum(one.guessed for one in theirs), on_field.guessed, dealt.guessed]
        self._guessed_elsewhere = dict(zip(OTHER_PILES, guessed, strict=True))
        guesses = {"hand" if is_hand else "captured": self.own.guessed} | self._guessed_elsewhere
        self._guessed = {name: cards_in(cards) for name, cards in guesses.items() if cards}

        self._tracer = Tracer(self._book, lambda read: not missing_fact(variant, self._given, read))
        self.state = assumed_state(self._book, self._cards, **self._given)
        self._is_shared = self._share_out()
        self.state.tracer = self._tracer
        if "counted_as" not in given:  # again, now that all the piles are there
            self.state.reading = either_or.reading_to_stop_on(self.state, 0)

    def _share_out(self) -> bool:
        """Give the unnamed cards to opponents whose pile was not given, if they would pay nothing.

        An empty pile is hardly ever what the user means. Return whether any cards were given out.
        """
        state = self.state
        if not any(row.per_payer for row in self._variant.modifiers.values()):
            return False
        sheet, piles = scoresheet(self._book, state, 0), state.captured[:]
        unnamed = range(1 + len(self._given.get("opponent_captured", ())), state.config.sides)
        excused = [side for side in unnamed if not sheet.payers.get(side, sheet).score]
        if not (sheet.points and excused):
            return False
        rest = cards_in(state.config.deck & ~(sum(piles) | state.field))
        for card, side in zip(sorted(rest, key=lambda card: card.kind), cycle(excused)):
            piles[side] |= BIT_OF[card.id]
        state.captured = piles
        return True

    def with_payments(self, found: Calculation, is_hand: bool) -> Calculation:
        """Say who pays what, where that is not plain from the score."""
        variant, config = self._variant, self.state.config
        ended = remarks.settled(self.state, self.own.cards if is_hand else 0, self._last_caller)
        # A deal check may also match the hands and the field that are not given, and so are empty.
        if ended.scores[0] != found.sheet.score:
            return found
        result = result_of(self._book, ended)
        is_plain = result.payments[0] == found.sheet.score and len(result.ledger) == 1
        if variant.players == 2 and is_plain:
            return found
        if variant.payment == "caller-pays" and config.sides > 2 and not is_hand:
            self._tracer.reads |= {Read("calls", side) for side in range(1, config.sides)}
            callers = sum(map(bool, self.state.calls[1:]))
            if callers > 1 and self._last_caller is None:
                found = replace(found, assumed={"last_caller": ""})
        told = payments_in_words(variant, _side_names(variant), result.ledger, is_supposed=True)
        notes = [*found.notes, *cancellation_in_words(result.cancelled_by), *map(capitalised, told)]
        if len(result.ledger) > 1 and (gain := result.payments[0]):
            gains, loses = (
                msg("Your total gains {n}.", n=gain),
                msg("Your total loses {n}.", n=-gain),
            )
            notes.append(gains if gain > 0 else loses)
        return replace(found, notes=tuple(notes), payments=result.payments, ledger=result.ledger)

    def with_assumptions(self, found: Calculation) -> Calculation:
        """Add the facts that the rules have read so far, and that were not given."""
        variant, reads, notes = self._variant, self._tracer.reads, list(found.notes)
        names = {*found.assumed, *(missing_fact(variant, self._given, read) for read in reads)}
        if self._is_shared:
            notes.append(msg("Assumed that each pile not given has its share of the other cards."))
            names.discard("opponent_captured")
        if any(read.name in ("rulings", "stock", "hand", "turns") for read in reads):
            notes.append(
                msg(
                    "A plugin's rule looks at the turns, the hands or the stock, which are not "
                    "given. The scorebook asks for what it needs."
                )
            )
        words = assumptions(variant, self._given)
        assumed = {name: words[name] for name in words if name in names}
        return replace(found, notes=tuple(notes), assumed=assumed)

    def as_captures(self) -> Calculation:
        variant, state = self._variant, self.state
        sheet = scoresheet(self._book, state, 0)
        # Progress looks at yaku that are not made too, whose conditions cannot change this score.
        untraced = state.copy()
        untraced.tracer = Tracer(self._book)
        held_back = remarks.held_back(variant, untraced)
        notes = [*self._totals(), *self._guesses(), *remarks.held_back_in_words(variant, held_back)]
        bar = remarks.bar_to_stopping(variant, state.copy())
        if bar and (has_stops(variant) or not values_cards(variant)):
            notes.append(msg("You may not stop yet: {why}.", why=bar))
        has_last_word = sheet.yaku and not bar and state.config.moment_hooks[codes.BEFORE_SCORING]
        if has_last_word and remarks.settled(state).scores[0] != sheet.score:
            notes.append(msg("A plugin acts once you stop, and may change this score."))
        luck = {}
        if len(self._cards) <= variant.hand_size:
            luck = remarks.lucky_checks(variant, untraced, self.own.certain)
        if check := next(iter(luck), None):
            words = remarks.luck_in_words(variant, check, luck[check])
            notes.append(msg("Dealt as a hand, these cards would be {check}.", check=words))

        held = formulas.as_counted(state.config, state, self.own.cards)
        if _depends_on_month((row.pattern for row in state.config.yaku), held):
            self._tracer.reads.add(Read("round"))
        if values_cards(variant) and variant.payment != "bank":  # their yaku cost you
            self._tracer.reads |= {Read("captured", side) for side in range(state.config.sides)}
        names = _side_names(variant)
        score = score_of(sheet, variant, 0, names)
        if values_cards(variant) and (ended := remarks.settled(state)).scores[0] == sheet.score:
            score = statement_of(sheet, variant, result_of(self._book, ended).ledger, 0, names)
        return replace(
            Calculation(sheet, score, self._cards, self._guessed, (*notes,), check),
            held_back=held_back,
            may_stop=bool(sheet.yaku) and not bar,
        )

    def as_hand(self) -> Calculation:
        variant, size = self._variant, len(self._cards)
        if size > variant.hand_size:
            raise NotationError(
                msg(
                    "a hand has {n} cards here, and {given} are given",
                    n=variant.hand_size,
                    given=size,
                )
            )
        luck = remarks.lucky_checks(variant, self.state, self.own.cards)
        notes = list(self._guesses())
        if size < variant.hand_size:
            notes.append(
                msg(
                    "Only {given} of the hand's {n} cards are given.",
                    given=size,
                    n=variant.hand_size,
                )
            )
        check_id, points = next(iter(luck.items()), (None, 0))
        line = ScoreLine(msg("Not a lucky hand"), "", "")
        if check_id:
            check = variant.deal_checks[check_id]
            line = ScoreLine(
                title_of(check), second_name(title_of(check), check.japanese), str(points)
            )
            if check.then != "win":
                words = remarks.luck_in_words(variant, check_id, points)
                line = ScoreLine(words, "", "")

        if _depends_on_month((row.pattern for row in self.state.config.checks), self.own.cards):
            self._tracer.reads.add(Read("round"))
        sheet = Scoresheet({}, points, {}, False, {}, False, points)
        score = Score("", (line,), points)
        return Calculation(sheet, score, self._cards, self._guessed, (*notes,), check_id)

    def _totals(self) -> Iterator[str]:
        """What the typed counts came to, kind by kind."""
        if not (self.own.guessed or any(count.of in KINDS for count in self.own.counts)):
            return
        kinds = []
        for pile in piles_of(self._variant, self.state, 0):
            kinds.append(remarked(_COUNTED[pile.kind](pile.count), pile.note))
        if kinds:
            yield msg("Counted {counts}.", counts=all_of(kinds))

    def _guesses(self) -> Iterator[str]:
        pile = Read("captured", 0)
        looked_for = self._tracer.counted[pile], self._tracer.singled_out[pile]
        if telling := self.own.telling_guesses() | self.own.told_apart(*looked_for):
            yield msg(
                "Assumed {cards}. Other cards may score otherwise: name yours.",
                cards=all_of(cards_in(telling)),
            )
        rows: dict[str, Yaku | DealCheck] = {**self._variant.deal_checks, **self._variant.yaku}
        if extra := [title_of(rows[row]) for row in self.own.unavoidable()]:
            yield msg(
                "The counts could not be filled without another yaku: here, {yaku}.",
                yaku=all_of(extra),
            )
        for name, guessed in self._guessed_elsewhere.items():
            if guessed:
                yield OTHER_PILES[name](all_of(cards_in(guessed)))
