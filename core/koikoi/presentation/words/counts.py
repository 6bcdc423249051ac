"""Words the things that a formula counts: cards in a pile, calls, rounds, totals and counters.

`formulas.py` joins these phrases by the formula's own shape, and says how a clause is formed.
"""

import ast

from koikoi.kernel import codes
from koikoi.presentation.words.card_sets import set_noun, whole_set
from koikoi.presentation.words.parties import SEVERAL, YOU, Party, parties_of
from koikoi.presentation.words.phrases import in_points
from koikoi.rules import formula
from koikoi.rules.cards import BIT_OF
from koikoi.rules.formula_analysis import YES_OR_NO
from koikoi.rules.rows import title_of
from koikoi.rules.sets import ROUND_MONTH, Need
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import all_of, any_of, code, msg
from koikoi.util.text import fold

_PILES = ("captured", "opponent_captured", "on_field", "dealt_to_field")
_YOUR_HAND = msg("your hand", context="where cards lie")
# Formulas that players think of as one number
_ALL_CALLS = ("calls + opponent_calls", "opponent_calls + calls")
_LEAD, _DEFICIT = "total - opponent_total", "opponent_total - total"


class CountWords:
    """Words counts for the player being scored. With `of_payer`, "opponent" is one payer."""

    def __init__(self, variant: Variant, of_payer: bool) -> None:
        self.variant = variant
        self._own, self._other = parties_of(variant, of_payer)

    def is_a_test(self, node: ast.expr) -> bool:
        """Whether a name or a lookup is only ever true or false."""
        function, name = _term(node)
        return function in YES_OR_NO or (function in _PILES and self._set(name) in BIT_OF)

    def variable(self, name: str) -> str:
        party = self._party(name)
        match name.removeprefix("opponent_"):
            case "round":
                return msg("the round's number")
            case "rounds":
                return msg("the number of rounds in the match")
            case "wins_in_a_row":
                return msg("the number of rounds that {who} won running before this", who=party.who)
            case "month":
                return msg("the round's month")
            case "cards_left":
                return msg("the number of cards in your hand")
            case "calls":
                call = self.variant.call
                return msg("the number of times {who} called {call}", who=party.who, call=call)
            case "total" if party is SEVERAL:
                return msg("the highest match total of any opponent")
            case "total":
                return msg("{whose} match total", whose=party.whose)
            case "points" if party is SEVERAL:
                return msg("the highest yaku total of any opponent")
            case "points":
                return msg("{whose} yaku total", whose=party.whose)
            case "card_points":
                return msg("{whose} card points", whose=party.whose)
        return str(formula.TRUTHS[name])

    def lookup(self, function: str, name: str) -> str:
        """Empty for a single card, which is there or not, and is never counted."""
        if function == "yaku":
            return msg("the value of {yaku}", yaku=self._yaku(name))
        if function not in _PILES:
            counter = rulebook(self.variant).counters.row(name)
            if counter.per == "table":
                return msg("the table's {counter}", counter=counter.title)
            whose = self._party(function).whose
            return msg("{whose} count of {counter}", whose=whose, counter=counter.title)
        if self._set(name) in BIT_OF:
            return ""
        cards = set_noun(self._set(name))
        if function == "on_field":
            return msg("the number of {cards} on the field", cards=cards)
        if function == "dealt_to_field":
            return msg("the number of {cards} dealt to the field", cards=cards)
        return msg("the number of {cards} in {pile}", cards=cards, pile=self._place(function))

    def combined(self, node: ast.expr) -> str:
        """A sum or a difference that players think of as one number. Empty for any other."""
        if not isinstance(node, ast.BinOp):
            return ""
        if several := self._several(node):
            cards = all_of(map(whole_set, several[1]))
            return msg("the number that {place} has of {cards}", cards=cards, place=several[0])
        if (text := _term(node)[0]) in _ALL_CALLS:
            return msg("the number of times that anyone called {call}", call=self.variant.call)
        if text == _LEAD:
            return msg("{whose} lead in the match", whose=self._own.whose)
        if text == _DEFICIT:
            return msg("{whose} deficit in the match", whose=self._own.whose)
        return ""

    def each(self, node: ast.expr) -> str:
        """Each of the things that a node counts, to follow "for". Empty if they have no name."""
        function, name = _term(node)
        call, who = self.variant.call, self._party(function).who
        if several := self._several(node):
            cards = all_of(map(whole_set, several[1]))
            return msg("each of {cards} that {place} has", cards=cards, place=several[0])
        if function in _PILES and self._set(name) not in BIT_OF:
            card = set_noun(self._set(name), 1)
            if function == "on_field":
                return msg("each {card} on the field", card=card)
            if function == "dealt_to_field":
                return msg("each {card} dealt to the field", card=card)
            return msg("each {card} in {pile}", card=card, pile=self._place(function))
        if function == "cards_left":
            return msg("each {card} in {pile}", card=set_noun("any", 1), pile=_YOUR_HAND)
        if function in ("calls", "opponent_calls"):
            return msg("each time that {who} called {call}", who=who, call=call)
        if function in _ALL_CALLS:
            return msg("each time that anyone called {call}", call=call)
        if function == "wins_in_a_row":
            return msg("each round that {who} won running before this", who=who)
        return ""

    def within(self, node: ast.expr, low: int, high: int | None) -> str:
        """That a count is within bounds, as a player would put it, or else nothing."""
        function, name = _term(node)
        if words := self._among(node, low, high) or self._in_the_match(function, low, high):
            return words
        if (low, high) in ((0, 0), (1, None)):
            return self._truth(function, name, holds=low == 1)
        n = low if high is None else high
        if n < max(low, 1):
            return ""
        if function == "cards_left" or (function in _PILES and self._set(name) not in BIT_OF):
            return msg(
                "{place} has {quantity} {cards}",
                context="condition",
                place=self._place(function),
                quantity=_quantity(low, high, msg("{n}", context="a number of cards", n=n)),
                cards=set_noun(self._set(name or "any"), n),
            )
        if function in ("calls", "opponent_calls"):
            return msg(
                "{who} called {call} {quantity}",
                context="condition",
                who=self._party(function).who,
                call=self.variant.call,
                quantity=_quantity(low, high, msg("{n} time", "{n} times", n=n)),
            )
        if function in _ALL_CALLS:
            return msg(
                "{call} has been called {quantity}",
                context="condition",
                call=self.variant.call,
                quantity=_quantity(low, high, msg("{n} time", "{n} times", n=n)),
            )
        if function == "wins_in_a_row":
            return msg(
                "{who} won {quantity} running before this",
                context="condition",
                who=self._own.who,
                quantity=_quantity(low, high, msg("{n} round", "{n} rounds", n=n)),
            )
        return ""

    def rivalry(self, left: ast.expr, op: type, right: ast.expr) -> str:
        """That your pile has more or fewer of a set than your opponent's, or else nothing."""
        (own, name), (other, same) = _term(left), _term(right)
        if (own, other, name) != ("captured", "opponent_captured", same) or self._set(
            name
        ) in BIT_OF:
            return ""
        pile, rival, cards = self._own.pile, self._other.pile, set_noun(self._set(name))
        more = msg(
            "{pile} has more {cards} than {other}",
            context="condition",
            pile=pile,
            cards=cards,
            other=rival,
        )
        fewer = msg(
            "{pile} has fewer {cards} than {other}",
            context="condition",
            pile=pile,
            cards=cards,
            other=rival,
        )
        return more if op is ast.Gt else fewer if op is ast.Lt else ""

    def _among(self, node: ast.expr, low: int, high: int | None) -> str:
        """The same for a count of several cards or sets in one pile."""
        if not (several := self._several(node)):
            return ""
        (place, names), n = several, low if high is None else high
        cards, are_single = [*map(whole_set, names)], all(name in BIT_OF for name in names)
        if (low, high) == (0, 0):
            return msg("{place} has none of {cards}", context="condition", place=place, cards=cards)
        if are_single and (low == len(names) == n or (low, high) == (1, None)):
            card = any_of(cards) if low == 1 else all_of(cards)
            return msg("{place} has {card}", context="condition", place=place, card=card)
        if n < max(low, 1):
            return ""
        return msg(
            "{place} has {quantity} of {cards}",
            context="condition",
            place=place,
            quantity=_quantity(low, high, msg("{n}", context="a number of cards", n=n)),
            cards=cards,
        )

    def _in_the_match(self, function: str, low: int, high: int | None) -> str:
        """The same for the round, the month and the lead."""
        who = self._own.who
        if function == "month" and low == high:
            return msg("the round's month is {n}", context="condition", n=low)
        if function == "round" and low == high:
            return msg("it is round {n}", context="condition", n=low)
        if function == "round" and high is None:
            return msg("it is round {n} or later", context="condition", n=low)
        if function == "round" and low == 0:
            return msg("it is round {n} or earlier", context="condition", n=high)
        # A lead may be under 0, so only a lower bound is what it seems.
        if function not in (_LEAD, _DEFICIT) or high is not None or low < 1:
            return ""
        points = in_points(low)
        if function == _LEAD:
            return msg(
                "{who} led by at least {points} in the match",
                context="condition",
                who=who,
                points=points,
            )
        return msg(
            "{who} trailed by at least {points} in the match",
            context="condition",
            who=who,
            points=points,
        )

    def _truth(self, function: str, name: str, holds: bool) -> str:
        """That a count is above zero, or is zero. Empty if it has no words of its own."""
        if function in (*_PILES, "cards_left"):
            return self._has_cards(function, self._set(name or "any"), holds)
        party, call = self._party(function), self.variant.call
        match function:
            case "yaku":
                yes = msg("you have {yaku}", context="condition", yaku=self._yaku(name))
                no = msg("you lack {yaku}", context="condition", yaku=self._yaku(name))
            case "is_dealer":
                yes = msg("you dealt", context="condition")
                no = msg("you did not deal", context="condition")
            case "is_last_round":
                yes = msg("it is the last round", context="condition")
                no = msg("it is not the last round", context="condition")
            case "stopped":
                yes = msg("the round ends with a stop", context="condition")
                no = msg("the round ends with no stop", context="condition")
            case "wins_in_a_row":
                yes = msg("{who} won the round before", context="condition", who=party.who)
                no = msg("{who} did not win the round before", context="condition", who=party.who)
            case _ if function in _ALL_CALLS:
                yes = msg("{call} has been called", context="condition", call=call)
                no = msg("nobody has called {call}", context="condition", call=call)
            case "calls" if party is YOU:
                yes = msg("you have called {call}", context="condition", call=call)
                no = msg("you have not called {call}", context="condition", call=call)
            case "opponent_calls" if party is SEVERAL:
                yes = msg("any opponent has called {call}", context="condition", call=call)
                no = msg("no opponent has called {call}", context="condition", call=call)
            case "calls" | "opponent_calls":
                yes = msg("{who} has called {call}", context="condition", who=party.who, call=call)
                no = msg(
                    "{who} has not called {call}", context="condition", who=party.who, call=call
                )
            case "opponent_points" if party is SEVERAL:
                yes = msg("any opponent has a yaku", context="condition")
                no = msg("no opponent has a yaku", context="condition")
            case "opponent_points":
                yes = msg("{who} has a yaku", context="condition", who=party.who)
                no = msg("{who} has no yaku", context="condition", who=party.who)
            case _:
                return ""
        return yes if holds else no

    def _has_cards(self, function: str, set_id: str, holds: bool) -> str:
        place = self._place(function)
        if set_id not in BIT_OF:
            cards = set_noun(set_id)
            yes = msg("{place} has any {cards}", context="condition", place=place, cards=cards)
            no = msg("{place} has no {cards}", context="condition", place=place, cards=cards)
        elif function == "captured":
            yes = msg("you have captured {card}", context="condition", card=whole_set(set_id))
            no = msg("you have not captured {card}", context="condition", card=whole_set(set_id))
        else:
            card = whole_set(set_id)
            yes = msg("{place} has {card}", context="condition", place=place, card=card)
            no = msg("{place} lacks {card}", context="condition", place=place, card=card)
        return yes if holds else no

    def _several(self, node: ast.expr) -> tuple[str, list[str]] | None:
        """For a sum of counts in one pile, that place and the sets. No card is in two of them."""
        terms = [_term(part) for part in _added(node)]
        function = terms[0][0]
        if len(terms) == 1 or function not in _PILES or any(f != function for f, _ in terms):
            return None
        sets, names = rulebook(self.variant).sets, [self._set(name) for _, name in terms]
        months = range(codes.MONTHS if ROUND_MONTH in names else 1)
        for month in months:
            cards = [card for n in names for card in sets.weights(Need((n,), count=1), month)]
            if len(cards) != len(set(cards)):
                return None
        return self._place(function), names

    def _party(self, name: str) -> Party:
        return self._other if name.startswith("opponent_") else self._own

    def _place(self, function: str) -> str:
        if function == "on_field":
            return msg("the field", context="where cards lie")
        if function == "dealt_to_field":
            return msg("the field as dealt", context="where cards lie")
        return _YOUR_HAND if function == "cards_left" else self._party(function).pile

    def _set(self, name: str) -> str:
        return rulebook(self.variant).sets.find(name) or name

    def _yaku(self, name: str) -> str:
        rows = self.variant.yaku.values()
        return next((title_of(row) for row in rows if fold(row.id) == fold(name)), code(name))


def _term(node: ast.expr) -> tuple[str, str]:
    """A lookup's function and its argument, or else the node's text and ""."""
    match node:
        case ast.Call(func=ast.Name(id=function), args=[ast.Constant(value=str(name))]):
            return function.lower(), name
    return ast.unparse(node).lower(), ""


def _added(node: ast.expr) -> list[ast.expr]:
    """The terms of a sum."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return [*_added(node.left), node.right]
    return [node]


def _quantity(low: int, high: int | None, bound: str) -> str:
    """`bound` is the last number that is given, with its unit."""
    if high is None:
        return msg("at least {quantity}", quantity=bound)
    if low == high:
        return msg("exactly {quantity}", quantity=bound)
    if low == 0:
        return msg("at most {quantity}", quantity=bound)
    return msg("{low} to {quantity}", low=low, quantity=bound)
