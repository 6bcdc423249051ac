"""Gives each control that takes a formula its choices, and the rule sheet's sentence."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from koikoi.editor.controls.parts import Builder, Control, Place
from koikoi.editor.controls.vocabulary import Term, Vocabulary
from koikoi.editor.formula_parts import PILES, Amount, Clause, Condition, Count, counts_in
from koikoi.editor.formula_reading import read_amount, read_condition
from koikoi.editor.rewrite import Route
from koikoi.editor.values import COMPUTED
from koikoi.presentation.sheets.in_force import InForce
from koikoi.presentation.sheets.playing import formula_sentences
from koikoi.presentation.words.phrases import labelled, sentence
from koikoi.presentation.words.scoring import RowWords
from koikoi.rules.sets import Need, SetNames
from koikoi.rules.variant import Variant
from koikoi.util.messages import msg
from koikoi.util.text import fold

_PLACES: dict[object, Place] = {"yaku": "yaku", "modifiers": "modifier", "deal_checks": "deal"}
# The amount to which "so much for each" adds at first, where that is not the present number
_NEUTRAL: dict[object, int] = {"add": 0, "times": 1}


def first_clause(route: Route) -> Clause:
    """What a new condition says. It makes sense at that place under any usual rules."""
    match route[0]:
        case "may_call":
            return Clause(Count("calls"), "none")
        case "deal_checks":
            return Clause(Count("is_dealer"), "some")
    return Term("captured", "", layout="held").clause()


class Builders:
    """`variant` is the draft's own, and None while that makes no game."""

    def __init__(self, vocabulary: Vocabulary, sets: SetNames, variant: Variant | None) -> None:
        self._vocabulary, self._sets, self._variant = vocabulary, sets, variant

    def fit(self, controls: Iterable[Control], made: Mapping[Route, Condition | Amount]) -> None:
        """`made` has choices to show as they are, though others might write the same formula."""
        for control in controls:
            if control.holds_formulas:
                control.builder = self._builder(control, made.get(control.route))

    def _builder(self, control: Control, made: Condition | Amount | None) -> Builder:
        route, value = control.route, control.value
        place = _PLACES.get(route[0], "turn")
        numbers = (one for one in (value, control.inherited) if type(one) is int)
        builder = Builder(place, first_clause(route), _NEUTRAL.get(route[-1], next(numbers, 1)))
        if not isinstance(value, str) or value == COMPUTED:
            return builder
        read = read_condition if control.kind == "condition" else read_amount
        parts = made or read(value, self._sets)
        if parts and self._is_offered(parts, place):
            builder = replace(builder, parts=parts, note=self._note(parts))
        return replace(builder, sentence=self._sentence(route))

    def _is_offered(self, parts: Condition | Amount, place: Place) -> bool:
        if isinstance(parts, Amount):
            if parts.condition:
                return self._is_offered(parts.condition, place)
            things = (one for one in self._vocabulary.things if place in one.places)
            return any(parts.count and one.of == parts.count.of for one in things)
        offered = {
            (one.of, relation)
            for one in self._vocabulary.sentences
            if place in one.places
            for relation in one.relations
        }
        return all((clause.count.of, clause.relation) in offered for clause in parts.clauses)

    def _note(self, parts: Condition | Amount) -> str:
        for count in counts_in(parts):
            names = count.names if count.of in PILES else ()
            cards = [card for name in names for card in self._sets.weights(Need((name,)), 0)]
            if len(cards) > len(set(cards)):
                return msg("A card that is in two of these sets is counted twice.")
        return ""

    def _sentence(self, route: Route) -> str:
        if self._variant is None:
            return ""
        key = str(route[0])
        if key in _PLACES:
            rows = getattr(self._variant, key).values()
            if not (row := next((one for one in rows if fold(one.id) == route[1]), None)):
                return ""
            words, is_replaced = sentence(RowWords(self._variant).rule(row)), bool(row.description)
        else:
            words, is_replaced = self._key_sentences[key], key in self._variant.descriptions
        if is_replaced:
            return labelled(msg("Your own words stand on the rule sheet in place of this"), words)
        return labelled(msg("On the rule sheet"), words)

    @cached_property
    def _key_sentences(self) -> dict[str, str]:
        assert self._variant
        return formula_sentences(InForce(self._variant))
