"""Parses a pile as people say it at a table: `10 chaff`, `poetry`, `three-brights`, `moon`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from koikoi.rules.cards import (
    BIT_OF,
    FLOWER_MASKS,
    KINDS,
    TAG_MASKS,
    Card,
    card_hint,
    cards_named,
    double_chaff,
    find_card,
    is_card_name,
    other_names,
)
from koikoi.rules.rows import Yaku, title_of
from koikoi.rules.sets import Need
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import NotationError
from koikoi.util.text import fold, nearest, quote

_LONGEST_TERM = 8  # in words
_LONGEST_FLOWER = 20  # in letters
_NUMBER = r"(?P<number>\d{1,3})"
_COUNT_FIRST = re.compile(
    rf"(?P<plus>\+ ?)?{_NUMBER}(?: ?[x×*] ?|[枚장]の? ?|[ -])?"
    r"(?P<more>(?:more|other) )?(?P<set>\D.*)"
)
_COUNT_LAST = re.compile(rf"(?P<set>.*?\D) ?(?:[x×*:=] ?)?{_NUMBER}[枚장]?")
_LINK = re.compile("(?:[のに-]|no-)*")


@dataclass(frozen=True)
class Count:
    """`number` cards from the mask `cards`: in all, or if `is_more`, besides the other terms.

    `of` is the set's id, if it has one.
    """

    typed: str
    of: str
    cards: int
    number: int
    is_more: bool = False


Term = Card | Count | Yaku


def read_terms(variant: Variant, text: str, month: int) -> list[Term]:
    """Parse a text into terms. `month` counts from 0. Raises NotationError."""
    reader = _Reader(variant, month)
    terms: list[Term] = []
    for part in re.split("[,、]", unicodedata.normalize("NFKC", text)):
        try:
            terms += cards_named(part)  # so `pine crane` is one card, and not a month and a card
        except NotationError:
            terms += reader.split(part.split())
    return terms


def double_meanings(variant: Variant, text: str) -> Iterator[str]:
    """A note for each typed word that names a yaku, and was read as the card of that name."""
    words = set(map(fold, re.split(r"[\s,、]+", text)))
    for row in variant.yaku.values():
        name = row.japanese
        if name and fold(name) in words and is_card_name(name):
            card = find_card(name)
            yield f"Read {name} as the card {card}. For {title_of(row)}, type {row.id}."


class _Reader:
    def __init__(self, variant: Variant, month: int) -> None:
        self._sets, self._month = rulebook(variant).sets, month
        rows = variant.yaku.values()
        self._yaku = {fold(name): row for row in rows for name in (row.japanese, title_of(row))}
        self._yaku |= {fold(row.id): row for row in rows}

    def split(self, words: list[str]) -> list[Term]:
        """Split words into the fewest terms. In a tie, a number goes with the word after it."""
        # By the number of words read: the cost of the best reading, and its terms
        best: dict[int, tuple[tuple[int, int], list[Term]]] = {0: ((0, 0), [])}
        for start in range(len(words)):
            if start not in best:
                continue
            (size, trailing), before = best[start]
            for end in range(start + 1, min(start + _LONGEST_TERM, len(words)) + 1):
                if term := self._term(" ".join(words[start:end])):
                    cost = (size + 1, trailing + words[end - 1].isdecimal())
                    if end not in best or cost < best[end][0]:
                        best[end] = (cost, [*before, term])
        if len(words) not in best:
            raise self._refusal(words[max(best) :])
        return best[len(words)][1]

    def _term(self, typed: str) -> Term | None:
        if is_card_name(typed):
            return find_card(typed)
        if yaku := self._yaku.get(fold(typed)):
            return yaku
        if found := self._set(typed):
            of, cards = found
            if not of:
                return Count(typed, of, cards, 1, is_more=True)
            return None if of in (*KINDS, "any") else Count(typed, of, cards, cards.bit_count())
        for pattern in (_COUNT_FIRST, _COUNT_LAST):
            parts = pattern.fullmatch(typed.casefold())
            # `pine-chaff-3` is a mistyped card, not a count.
            if parts and not parts["set"].endswith("-") and (found := self._set(parts["set"])):
                is_more = any(map(parts.groupdict().get, ("plus", "more")))
                return Count(typed, *found, int(parts["number"]), is_more)
        return None

    def _set(self, typed: str) -> tuple[str, int] | None:
        """A set's id and its cards. One month's chaff has no id, nor has any double chaff."""
        name = fold(typed).removesuffix("-cards")
        of = self._sets.find(name) or self._sets.find(name.removesuffix("s"))
        if of in KINDS:
            return of, TAG_MASKS[of]  # as printed, which is how captures are laid out
        if of and of not in BIT_OF:
            return of, sum(BIT_OF[card] for card in self._sets.weights(Need((of,)), self._month))
        if doubles := double_chaff(name):
            return "", doubles
        for end in range(1, min(len(name), _LONGEST_FLOWER + 1)):
            flower = FLOWER_MASKS.get(other_names().get(name[:end], ""))
            if flower and other_names().get(_LINK.sub("", name[end:], count=1)) == "chaff":
                return "", flower & TAG_MASKS["chaff"]
        return None

    def _refusal(self, words: list[str]) -> NotationError:
        word, *rest = words
        if word.isdecimal():
            if rest and not (self._term(rest[0]) or self._set(rest[0])):
                return self._refusal(rest)
            return NotationError(f"{quote(word)} must count the cards of a set, as in '5 animals'")
        if self._set(word):
            return NotationError(f"{quote(word)} needs a number before it, as in '3 {word}'")
        # The misspelt name may have two words.
        if rest and not (self._term(rest[0]) or self._set(rest[0]) or rest[0].isdecimal()):
            word = f"{word} {rest[0]}"
        others = (*self._yaku, *self._sets.tags, *FLOWER_MASKS)
        close = nearest(word, (*BIT_OF, *others))
        hint = f"Did you mean {quote(close)}?" if close in others else card_hint(word)
        return NotationError(f"{quote(word)} is not a card, a set or a yaku of these rules. {hint}")
