"""Scores piles as they are typed at a real table, and says what was assumed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Any

from koikoi.cards import BIT_OF, KINDS, Card, cards_in
from koikoi.errors import NotationError
from koikoi.kernel import codes
from koikoi.kernel.state import State
from koikoi.reckoning import remarks
from koikoi.reckoning.filling import Judge, TypedPile, fill
from koikoi.reckoning.terms import double_meanings, read_terms
from koikoi.reckoning.unsaid import Given, telling_assumptions
from koikoi.rules.assumptions import assumed_state
from koikoi.rules.result import Scoresheet, result_of, scoresheet
from koikoi.rules.rows import DealCheck, Yaku, title_of
from koikoi.rules.traits import has_stops, values_cards
from koikoi.rules.variant import Variant, rulebook
from koikoi.scene.parts import Score, ScoreLine
from koikoi.scene.progress import piles_of
from koikoi.scene.scores import score_of, settled_score
from koikoi.text import counted, join_words

# The arguments of `Variant.score` that take cards, and where those cards are
OTHER_PILES = {
    "opponent_captured": "among the opponent's captures",
    "field": "on the field",
    "dealt_to_field": "dealt to the field",
}
# The seats, from the scorer's, by how many there are
_SEAT_NAMES = {
    3: ("you", "the next player", "the player before you"),
    4: ("you", "the next player", "the player opposite", "the player before you"),
}


@dataclass(frozen=True)
class Reckoning:
    """A score, and what goes with it.

    `assumed` names the arguments that were not given and could change it, a counter as in
    `counters.sweeps`; `unsaid.assumptions` has words for each. `assumed_cards` goes by pile.
    `payments` has an entry for each seat, from the scorer's, if there are more than two.
    """

    sheet: Scoresheet
    score: Score
    cards: tuple[Card, ...]
    assumed_cards: Mapping[str, tuple[Card, ...]]
    notes: tuple[str, ...]
    deal_check: str | None
    assumed: tuple[str, ...] = ()
    held_back: Mapping[str, str] = field(default_factory=dict)
    may_stop: bool = False
    payments: tuple[int, ...] = ()


def reckon(variant: Variant, typed: str, *, is_hand: bool = False, **given: Any) -> Reckoning:
    """Score typed captures, or a dealt hand. Raises NotationError.

    `given` has arguments of `Variant.score`, with piles as text. None stands for not given.
    """
    table = _Table(variant, typed, is_hand, {k: v for k, v in given.items() if v is not None})
    found = table.as_hand() if is_hand else table.as_captures()
    found = replace(found, notes=(*double_meanings(variant, typed), *found.notes))
    if values_cards(variant) and not is_hand:
        return found  # what the others gain turns on their own cards
    if variant.players == 2 or not found.sheet.score or not (is_hand or found.may_stop):
        return found
    ended = remarks.settled(table.state, table.own.cards if is_hand else 0)
    # A deal check may also match the hands and the field that are not given, and so are empty.
    if ended.scores[0] != found.sheet.score:
        return found
    payments = result_of(rulebook(variant), ended).payments
    notes = (*found.notes, remarks.who_pays(variant, ended, payments))
    return replace(found, notes=notes, payments=payments)


class _Table:
    """The position, with every typed pile made into cards."""

    def __init__(self, variant: Variant, typed: str, is_hand: bool, given: Given) -> None:
        self._variant, self._book = variant, rulebook(variant)
        numbers = {name: value for name, value in given.items() if name not in OTHER_PILES}
        blank = assumed_state(self._book, (), **numbers)

        def yaku(cards: int) -> Iterable[str]:
            sheet = variant.score(cards_in(cards), **numbers)
            return (*sheet.yaku, *sheet.unpaid)

        def luck(cards: int) -> Iterable[str]:
            return remarks.lucky_checks(variant, blank, cards)

        def pile(text: str, judge: Judge) -> TypedPile:
            return TypedPile(variant, read_terms(variant, text, blank.month), blank.month, judge)

        self.own = pile(typed, luck if is_hand else yaku)
        theirs = pile(given.get("opponent_captured", ""), yaku)
        on_field, dealt = (
            pile(given.get(k, ""), lambda _: ()) for k in ("field", "dealt_to_field")
        )
        fill(self.own, theirs, on_field)
        fill(dealt)
        piles = dict(zip(OTHER_PILES, (theirs, on_field, dealt), strict=True))
        self._others = {name: pile for name, pile in piles.items() if name in given}
        self._given: Given = numbers | {name: cards_in(p.cards) for name, p in self._others.items()}
        self._cards = cards_in(self.own.cards)
        self.state, self._is_shared = self._state_for(self._given)
        guesses = {"hand" if is_hand else "captured": self.own} | self._others
        self._guessed = {name: cards_in(p.guessed) for name, p in guesses.items() if p.guessed}

    def _state_for(self, given: Given) -> tuple[State, bool]:
        """Also whether the cards that nobody named were shared among opponents with no pile.

        That is done where such a one would owe nothing, which is hardly ever what is meant.
        """
        state = assumed_state(self._book, self._cards, **given)
        if not any(row.per_payer for row in self._variant.modifiers.values()):
            return state, False
        sheet, piles = scoresheet(self._book, state, 0), state.captured[:]
        unnamed = range(1 + ("opponent_captured" in given), state.tables.sides)
        excused = [side for side in unnamed if not sheet.payers.get(side, sheet).score]
        if not (sheet.points and excused):
            return state, False
        rest = cards_in(state.tables.deck & ~(piles[0] | piles[1] | state.field))
        for card, side in zip(sorted(rest, key=lambda card: card.kind), cycle(excused)):
            piles[side] |= BIT_OF[card.id]
        state.captured = piles
        return state, True

    def as_captures(self) -> Reckoning:
        variant, state = self._variant, self.state
        sheet = scoresheet(self._book, state, 0)
        held_back = remarks.held_back(variant, state)
        notes = [*self._totals(), *self._guesses(), *remarks.held_back_in_words(variant, held_back)]
        bar = remarks.bar_to_stopping(variant, state.copy())
        if bar and (has_stops(variant) or not values_cards(variant)):
            notes.append(f"You may not stop yet: {bar}.")
        has_last_word = sheet.yaku and not bar and state.tables.moment_hooks[codes.BEFORE_SCORING]
        if has_last_word and remarks.settled(state).scores[0] != sheet.score:
            notes.append("A plugin acts once you stop, and may change this score.")
        luck = {}
        if len(self._cards) <= variant.hand_size:
            luck = remarks.lucky_checks(variant, state, self.own.certain)
        if check := next(iter(luck), None):
            words = remarks.luck_in_words(variant, check, luck[check])
            notes.append(f"Dealt as a hand, these cards would be {words}.")

        def answer(given: Given) -> object:
            state, _ = self._state_for(given)
            sheet = scoresheet(self._book, state, 0)
            shares = {payer: share.score for payer, share in sheet.payers.items()}
            cost = remarks.settled(state).yaku_costs[0] if values_cards(variant) else 0
            return (
                sheet.yaku,
                sheet.score,
                shares,
                cost,
                not remarks.bar_to_stopping(variant, state),
            )

        assumed = telling_assumptions(variant, self.own.cards, self._given, answer)
        if self._is_shared:
            notes.append("Assumed that each pile not given has its share of the other cards.")
            assumed = [name for name in assumed if name != "opponent_captured"]
        names = _SEAT_NAMES.get(variant.players, ())
        score = score_of(sheet, variant, names=names)
        if values_cards(variant) and (ended := remarks.settled(state)).scores[0] == sheet.score:
            score = settled_score(sheet, variant, ended, 0, "", names)
        return replace(
            Reckoning(sheet, score, self._cards, self._guessed, (*notes,), check),
            assumed=tuple(assumed),
            held_back=held_back,
            may_stop=bool(sheet.yaku) and not bar,
        )

    def as_hand(self) -> Reckoning:
        variant, size = self._variant, len(self._cards)
        if size > variant.hand_size:
            raise NotationError(f"a hand has {variant.hand_size} cards here, and {size} are given")
        luck = remarks.lucky_checks(variant, self.state, self.own.cards)
        notes = list(self._guesses())
        if size < variant.hand_size:
            notes.append(f"Only {size} of the hand's {variant.hand_size} cards are given.")
        check_id, points = next(iter(luck.items()), (None, 0))
        line = ScoreLine("Not a lucky hand", "", "")
        if check_id:
            check = variant.deal_checks[check_id]
            line = ScoreLine(title_of(check), check.japanese, str(points))
            if check.then != "win":
                words = remarks.luck_in_words(variant, check_id, points)
                line = ScoreLine(words, "", "")

        def answer(given: Given) -> object:
            state = assumed_state(self._book, self._cards, **given)
            return remarks.lucky_checks(variant, state, self.own.cards)

        sheet = Scoresheet({}, points, {}, False, {}, False, points)
        score = Score("", (line,), points)
        assumed = (*telling_assumptions(variant, self.own.cards, self._given, answer),)
        return Reckoning(sheet, score, self._cards, self._guessed, (*notes,), check_id, assumed)

    def _totals(self) -> Iterator[str]:
        """What the typed counts came to, kind by kind."""
        if not (self.own.guessed or any(count.of in KINDS for count in self.own.counts)):
            return
        kinds = []
        for pile in piles_of(self._variant, self.state, 0):
            words = counted(pile.count, pile.kind, "chaff" if pile.kind == "chaff" else "")
            kinds.append(f"{words} ({pile.note})" if pile.note else words)
        if kinds:
            yield f"Counted {join_words(kinds)}."

    def _guesses(self) -> Iterator[str]:
        def listed(cards: int) -> str:
            return join_words(map(str, cards_in(cards)))

        if telling := self.own.telling_guesses():
            yield f"Assumed {listed(telling)}. Other cards may score otherwise: name yours."
        rows: dict[str, Yaku | DealCheck] = {**self._variant.deal_checks, **self._variant.yaku}
        if extra := [title_of(rows[row]) for row in self.own.unavoidable()]:
            yield f"The counts could not be filled without another yaku: here, {join_words(extra)}."
        for name, pile in self._others.items():
            if pile.guessed:
                yield f"Assumed {listed(pile.guessed)} {OTHER_PILES[name]}."
