"""The calculation behind `koikoi score`: scores typed piles, and says what was assumed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Any

from koikoi.kernel import codes, either_or, formulas, payouts
from koikoi.kernel.patterns import Pattern
from koikoi.kernel.state import State
from koikoi.presentation.scene.names import remarked
from koikoi.presentation.scene.parts import Score, ScoreLine
from koikoi.presentation.scene.payments import cancellation_in_words, payments_in_words
from koikoi.presentation.scene.progress import piles_of
from koikoi.presentation.scene.scores import (
    fixed_score_of,
    row_line,
    score_of,
    statement_of,
    steps_of,
)
from koikoi.rules.assumed_state import assumed_state
from koikoi.rules.cards import BIT_OF, KINDS, Card, cards_in
from koikoi.rules.fixed_wins import fixed_win_of
from koikoi.rules.ledger import LedgerEntry
from koikoi.rules.result import Scoresheet, result_of, scoresheet, scoresheets_of
from koikoi.rules.rows import DealCheck, Yaku, title_of
from koikoi.rules.tracing import Read, Tracer
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import handicaps_wins, has_stops, pays_cards_with_yaku
from koikoi.scorebook.calculator import endings, remarks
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
_POINTS = msg("Points", context="the sum of the yaku")
_NOTHING = Scoresheet({}, 0, {}, False, {}, False, 0)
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
    has a number for each seat, and `ledger` says who pays them. Both are empty if the score says
    it all, or if they depend on cards that were not given. `declared` has the points of each deal
    check that a hand is paid for.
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
    declared: Mapping[str, int] = field(default_factory=dict)


def calculate(variant: Variant, typed: str, *, is_hand: bool = False, **given: Any) -> Calculation:
    """Score typed captures, or a dealt hand. Raises NotationError.

    `given` has arguments of `assumed_state`, with piles as text, and may have a `last_caller`.
    None stands for not given.
    """
    given = {name: value for name, value in given.items() if value is not None}
    calculator = _Calculator(variant, typed, is_hand, given)
    found = calculator.as_hand() if is_hand else calculator.as_captures()
    found = replace(found, notes=(*calculator.meanings, *found.notes))
    return calculator.with_assumptions(found)


def _depends_on_month(patterns: Iterable[Pattern], cards: int) -> bool:
    """Whether these cards would match any of the patterns differently in another round."""
    months = range(codes.MONTHS)
    return any(len({pattern.extras(cards, month) for month in months}) > 1 for pattern in patterns)


def _side_names(variant: Variant, own: int) -> list[str]:
    names = _TEAM_NAMES if variant.teams else _SEAT_NAMES[variant.players]
    return [names[side - own] for side in range(len(names))]


class _Calculator:
    """Turns the typed piles into a traced kernel state, and scores it."""

    def __init__(self, variant: Variant, typed: str, is_hand: bool, given: Given) -> None:
        self._variant, self._book = variant, rulebook(variant)
        numbers = {name: value for name, value in given.items() if name not in OTHER_PILES}
        last_caller = numbers.pop("last_caller", None)
        if is_hand:
            numbers.setdefault("cards_left", variant.hand_size)
        blank = assumed_state(self._book, (), **numbers)
        self._seat, self._side, sides = blank.seat, blank.side, blank.config.sides
        self._rivals = [(self._side + place) % sides for place in range(1, sides)]
        self._names = _side_names(variant, self._side)
        self._last_caller = last_caller and self._rivals[last_caller - 1]

        def yaku(cards: int) -> Iterable[str]:
            state = assumed_state(self._book, cards_in(cards), **numbers)
            sheet = scoresheet(self._book, state, self._seat)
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
        self.state = assumed_state(self._book, () if is_hand else self._cards, **self._given)
        self._is_shared = self._share_out()
        self.state.tracer = self._tracer
        if "counted_as" not in given:  # again, now that all the piles are there
            self.state.reading = either_or.reading_to_stop_on(self.state, self._seat)

    def _share_out(self) -> bool:
        """Give the unnamed cards to opponents whose pile was not given, if they would pay nothing.

        An empty pile is hardly ever what the user means. Return whether any cards were given out.
        """
        state = self.state
        if not any(row.per_payer for row in self._variant.modifiers.values()):
            return False
        sheet, piles = scoresheet(self._book, state, self._seat), state.captured[:]
        unnamed = self._rivals[len(self._given.get("opponent_captured", ())) :]
        excused = [side for side in unnamed if not sheet.payers.get(side, sheet).score]
        if not (sheet.points and excused):
            return False
        rest = cards_in(state.config.deck & ~(sum(piles) | state.field))
        for card, side in zip(sorted(rest, key=lambda card: card.kind), cycle(excused)):
            piles[side] |= BIT_OF[card.id]
        state.captured = piles
        return True

    def _with_payments(self, found: Calculation, ended: State) -> Calculation:
        """Say who pays what in a round that has ended so, where the score leaves that unsaid."""
        variant = self._variant
        found = replace(found, assumed={**found.assumed, **self._forgive(ended)})
        result = result_of(self._book, ended)
        gain = result.payments[self._seat]
        entries = [entry for entry in result.ledger if entry.reason != "handicap"]
        if variant.players == 2 and gain == found.sheet.score and len(entries) == 1:
            return found
        told = payments_in_words(variant, self._names, result.ledger, is_supposed=True)
        notes = [*found.notes, *cancellation_in_words(result.cancelled_by), *map(capitalised, told)]
        if len(result.ledger) > 1 and gain:
            gains, loses = (
                msg("Your total gains {n}.", n=gain),
                msg("Your total loses {n}.", n=-gain),
            )
            notes.append(gains if gain > 0 else loses)
        return replace(found, notes=tuple(notes), payments=result.payments, ledger=result.ledger)

    def _forgive(self, ended: State) -> dict[str, str]:
        """Apply any limits on payments, and return what that had to assume about the totals."""
        variant, payments = self._variant, ended.payments
        is_short = variant.shortfall != "owed"
        assumed: dict[str, str] = {}
        unknown = []
        if not self._given.get("opponent_total"):
            unknown += self._rivals
            if is_short and any(payments[side] < 0 for side in self._rivals):
                assumed["opponent_total"] = msg("every opponent can pay in full")
        if "total" not in self._given:
            unknown.append(self._side)
            gain = payments[self._side]
            if (gain > 0 and variant.winnings_limit) or (gain < 0 and is_short):
                assumed["total"] = msg("your match total limits no payment")
        if ended.config.forgives:
            endings.forgive(ended, unknown)
        return assumed

    def _with_stop_paid(self, found: Calculation) -> Calculation:
        ended = endings.stopped(self.state, self._last_caller)
        if ended.scores[self._side] != found.sheet.score:
            return found
        if self._variant.payment == "caller-pays" and len(self._rivals) > 1:
            self._tracer.reads |= {Read("calls", side) for side in self._rivals}
            callers = sum(bool(self.state.calls[side]) for side in self._rivals)
            goes_by_order = self._variant.liable_caller != "only"
            if callers > 1 and goes_by_order and self._last_caller is None:
                found = replace(found, assumed={"last_caller": ""})
        return self._with_payments(found, ended)

    def with_assumptions(self, found: Calculation) -> Calculation:
        """Add the facts that the rules have read so far, and that were not given."""
        variant, reads, notes = self._variant, self._tracer.reads, list(found.notes)
        if handicaps_wins(variant) and found.sheet.score and not found.declared:
            reads.add(Read("seat"))
        names = {missing_fact(variant, self._given, read) for read in reads}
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
        words |= {name: own for name, own in found.assumed.items() if own and name not in names}
        assumed = {name: words[name] for name in words if name in names or name in found.assumed}
        return replace(found, notes=tuple(notes), assumed=assumed)

    def as_captures(self) -> Calculation:
        variant, state, seat = self._variant, self.state, self._seat
        sheet, adds_cards = scoresheet(self._book, state, seat), pays_cards_with_yaku(variant)
        # Progress looks at yaku that are not made too, whose conditions cannot change this score.
        untraced = state.copy()
        untraced.tracer = Tracer(self._book)
        held_back = remarks.held_back(variant, untraced, seat)
        notes = [*self._totals(), *self._guesses(), *remarks.held_back_in_words(variant, held_back)]
        bar = remarks.bar_to_stopping(variant, state.copy(), seat)
        if bar and (has_stops(variant) or not adds_cards):
            notes.append(msg("You may not stop yet: {why}.", why=bar))
        has_last_word = sheet.yaku and not bar and state.config.moment_hooks[codes.BEFORE_SCORING]
        if has_last_word and endings.stopped(state).scores[self._side] != sheet.score:
            notes.append(msg("A plugin acts once you stop, and may change this score."))
        luck = {}
        if len(self._cards) <= variant.hand_size:
            luck = remarks.lucky_checks(variant, untraced, self.own.certain)
        if check := next((id for id in luck if variant.deal_checks[id].in_ == "hand"), None):
            words = remarks.luck_in_words(variant, check, luck[check])
            notes.append(msg("Dealt as a hand, these cards would be {check}.", check=words))

        held = formulas.as_counted(state.config, state, self.own.cards)
        if _depends_on_month((row.pattern for row in state.config.yaku), held):
            self._tracer.reads.add(Read("round"))
        if adds_cards and variant.payment != "bank":  # their yaku cost you
            self._tracer.reads |= {Read("captured", side) for side in self._rivals}
        score = score_of(sheet, variant, self._side, self._names)
        found = replace(
            Calculation(sheet, score, self._cards, self._guessed, (*notes,), check),
            held_back=held_back,
            may_stop=bool(sheet.yaku) and not bar,
        )
        if adds_cards:  # the others' payments then depend on their own cards
            ended = endings.stopped(state)
            is_as_scored = ended.scores[self._side] == sheet.score
            return self._as_statement(found, ended) if is_as_scored else found
        if found.may_stop and sheet.score:
            found = self._with_stop_paid(found)
        return self._with_card_points(found) if state.config.cards_need_exhaustion else found

    def _as_statement(self, found: Calculation, ended: State) -> Calculation:
        """Carry the score's lines on to the change in the player's total."""
        assumed = self._forgive(ended)
        ledger = result_of(self._book, ended).ledger
        score = statement_of(found.sheet, self._variant, ledger, self._side, self._names)
        return replace(found, score=score, assumed=assumed)

    def _with_card_points(self, found: Calculation) -> Calculation:
        """Where cards count only if they run out, a pile that cannot stop is scored as if so."""
        if found.may_stop:
            points = formulas.card_points(self.state.config, self.state.captured[self._side])
            note = msg("Card points count only if the cards run out. These have {n}.", n=points)
            return replace(found, notes=(*found.notes, note))
        ended = endings.ran_out(self.state)
        if handicaps_wins(self._variant):  # which only the best pile gets
            self._tracer.reads |= {Read("captured", side) for side in self._rivals}
        notes = (*found.notes, msg("Scored as a round in which the cards ran out."))
        if ended.winner == self._seat and (fixed := fixed_win_of(self._book, ended)):
            return self._as_fixed_win(replace(found, notes=notes), fixed, ended)
        if sheet := scoresheets_of(self._book, ended)[self._seat]:
            return self._as_statement(replace(found, sheet=sheet, notes=notes), ended)
        return self._with_payments(replace(found, notes=notes), ended)

    def _as_fixed_win(self, found: Calculation, sheet: Scoresheet, ended: State) -> Calculation:
        score = fixed_score_of(sheet, self._variant, result_of(self._book, ended), "")
        found = replace(found, sheet=sheet, score=score)
        return self._with_payments(found, ended) if sheet.score else found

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
        if _depends_on_month((row.pattern for row in self.state.config.checks), self.own.cards):
            self._tracer.reads.add(Read("round"))
        if any((row.in_, row.then) == ("field", "pay") for row in variant.deal_checks.values()):
            self._tracer.reads |= {Read("dealer"), Read("dealt_to_field")}
        check_id, points = next(iter(luck.items()), (None, 0))
        label: str = msg("Not a lucky hand")
        if check_id:
            label = remarks.luck_in_words(variant, check_id, points)
        score = Score("", (ScoreLine(label, "", ""),), 0)
        found = Calculation(_NOTHING, score, self._cards, self._guessed, (*notes,), check_id)
        match check_id and variant.deal_checks[check_id].then:
            case "win":
                row = self._book.check_ids.index(check_id)
                ended = endings.won_by_check(self.state, self.own.cards, row, points)
                return self._as_fixed_win(found, fixed_win_of(self._book, ended) or _NOTHING, ended)
            case "pay":
                return self._as_declared(replace(found, declared=luck))
        return found

    def _as_declared(self, found: Calculation) -> Calculation:
        """The deal checks that a hand is paid for, with whatever multiplies them."""
        variant, state = self._variant, self.state
        state.declared = remarks.declared(variant, state, self.own.cards)
        points, factors = sum(found.declared.values()), payouts.common_factors(state, self._seat)
        multiplied = dict(sorted((self._book.modifier_ids[row], n) for row, n in factors))
        score = payouts.multiplied(points, factors, "deal_checks")
        sheet = replace(_NOTHING, points=points, multiplied=multiplied, score=score)
        lines = [row_line(variant.deal_checks[id], str(n)) for id, n in found.declared.items()]
        if multiplied and len(lines) > 1:
            lines.append(ScoreLine(_POINTS, "", str(points)))
        notes = (*found.notes, msg("Play goes on, and this is paid at the end of the round."))
        shown = Score("", (*lines, *steps_of(sheet, variant)), score)
        found = replace(found, sheet=sheet, score=shown, notes=notes)
        return self._with_payments(found, endings.paid_for_checks(state))

    def _totals(self) -> Iterator[str]:
        """What the typed counts came to, kind by kind."""
        if not (self.own.guessed or any(count.of in KINDS for count in self.own.counts)):
            return
        kinds = []
        for pile in piles_of(self._variant, self.state, self._side):
            kinds.append(remarked(_COUNTED[pile.kind](pile.count), pile.note))
        if kinds:
            yield msg("Counted {counts}.", counts=all_of(kinds))

    def _guesses(self) -> Iterator[str]:
        pile = Read("captured", self._side)
        looked_for = self._tracer.counted[pile], self._tracer.singled_out[pile]
        if telling := self.own.telling_guesses() | self.own.told_apart(*looked_for):
            yield msg(
                "Assumed {cards}. Other cards may score otherwise: name yours.",
                cards=all_of(cards_in(telling)),
            )
        rows: dict[str, Yaku | DealCheck] = {**self._variant.deal_checks, **self._variant.yaku}
        # A hand is typed for the checks that pay, so they are no surprise.
        paying = {row.id for row in self._variant.deal_checks.values() if row.then == "pay"}
        if extra := [title_of(rows[row]) for row in self.own.unavoidable() if row not in paying]:
            yield msg(
                "The counts could not be filled without another yaku: here, {yaku}.",
                yaku=all_of(extra),
            )
        for name, guessed in self._guessed_elsewhere.items():
            if guessed:
                yield OTHER_PILES[name](all_of(cards_in(guessed)))
