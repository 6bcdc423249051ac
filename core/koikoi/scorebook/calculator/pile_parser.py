"""Parses a pile as people say it at a table: `10 chaff`, `poetry`, `three-brights`, `moon`."""

import contextlib
import re
import unicodedata
from dataclasses import dataclass

from koikoi.rules.card_names import card_name
from koikoi.rules.cards import (
    BIT_OF,
    FLOWER_MASKS,
    JOKERS,
    KINDS,
    TAG_MASKS,
    Card,
    card_hint,
    cards_named,
    double_chaff,
    other_names,
    single_card,
)
from koikoi.rules.row_names import RowNames
from koikoi.rules.rows import Yaku, named, title_of
from koikoi.rules.sets import Need
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.calculator.counts import counts_in, is_unusual_order, spaced_out
from koikoi.util.errors import NotationError
from koikoi.util.languages import languages
from koikoi.util.messages import code, msg, paragraph, render
from koikoi.util.text import fold, nearest, quote

_LONGEST_TERM = 8  # in words
_LONGEST_FLOWER = 20  # in letters
_COMMAS = re.compile("[,、;]")
# Words and marks for "and". Some are also within names, so they are the last thing tried.
_AND = re.compile(r"[・·と和]|(?:과|와|이랑|랑|하고)(?= )")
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
    for part in _COMMAS.split(unicodedata.normalize("NFKC", text)):
        terms += reader.cards(part) or reader.read(part)
    return terms


def choose_meanings(
    variant: Variant, text: str, terms: list[Term], may_be_yaku: bool
) -> tuple[list[Term], list[str]]:
    """Settle each typed word that names both a card and a yaku, with a note of how it was read.

    It is the card, unless it `may_be_yaku` and the rest of the pile suggests that.
    """
    names = _yaku_names(variant)
    notes: list[str] = []
    for word in _COMMAS.sub(" ", unicodedata.normalize("NFKC", text)).split():
        card = single_card(word)
        if not card or card not in terms or fold(word) == card.id:
            continue
        ids = names.matches(word)
        if len(ids) != 1 or fold(word) == ids[0]:
            continue
        row = variant.yaku[ids[0]]
        if may_be_yaku and _suggests_yaku(terms, card):
            terms = [row if term == card else term for term in terms]
            note = msg("Read {word} as the yaku. For the card, type {card}.", word=word, card=card)
        else:
            note = msg(
                "Read {word} as the card {card}. For {yaku}, type {id}.",
                word=word,
                card=card,
                yaku=title_of(row),
                id=code(row.id),
            )
        notes.append(note)
    return terms, notes


def _suggests_yaku(terms: list[Term], card: Card) -> bool:
    """Whether a pile names no other card, or names a yaku and no other card of this kind."""
    others = [term for term in terms if isinstance(term, Card) and term != card]
    names_yaku = any(isinstance(term, Yaku) for term in terms)
    return not others or (names_yaku and all(other.kind != card.kind for other in others))


def _yaku_names(variant: Variant) -> RowNames:
    """The names of the yaku that are on."""
    return RowNames(map(named, variant.yaku.values()))


def _jokers_named(name: str) -> int:
    """The jokers for which some reader is shown this folded name. Two of them share one."""
    return sum(
        BIT_OF[joker.id]
        for joker in JOKERS
        if any(fold(render(card_name(joker.id), lang)) == name for lang in languages())
    )


class _Reader:
    def __init__(self, variant: Variant, month: int) -> None:
        self._sets, self._month = rulebook(variant).sets, month
        self._yaku, self._names = variant.yaku, _yaku_names(variant)

    def cards(self, text: str) -> tuple[Card, ...]:
        """The cards, if a text has nothing else. So `pine crane` is no month beside a card."""
        with contextlib.suppress(NotationError):
            return () if any(map(self._several, text.split())) else cards_named(text)
        return ()

    def read(self, text: str) -> list[Term]:
        """The terms of a text that has no comma. Japanese and Chinese may have no spaces either."""
        try:
            return self._split(text.split())
        except NotationError:
            for loosened in (spaced_out(text), _AND.sub(" ", spaced_out(text))):
                with contextlib.suppress(NotationError):
                    return self._split(loosened.split())
            raise

    def _split(self, words: list[str]) -> list[Term]:
        """Split words into the fewest terms. In a tie, a number goes where its language puts it."""
        # By the number of words read: the cost of the best reading, and its terms
        best: dict[int, tuple[tuple[int, int], list[Term]]] = {0: ((0, 0), [])}
        for start in range(len(words)):
            if start not in best:
                continue
            (size, unusual), before = best[start]
            for end in range(start + 1, min(start + _LONGEST_TERM, len(words)) + 1):
                if term := self._term(typed := " ".join(words[start:end])):
                    cost = (size + 1, unusual + is_unusual_order(typed))
                    if end not in best or cost < best[end][0]:
                        best[end] = (cost, [*before, term])
        if len(words) not in best:
            raise self._refusal(words[max(best) :])
        return best[len(words)][1]

    def _count(self, typed: str) -> Count | None:
        for count in counts_in(typed):
            if found := self._set(count.of):
                return Count(typed, *found, count.number, count.is_more)
        return None

    def _several(self, typed: str) -> Count | None:
        """3광 also names a card and a yaku, but is a count. 1광 and 8광 can only be cards."""
        count = self._count(typed) if typed[0].isdecimal() else None
        is_several = count and count.of in KINDS and 1 < count.number <= count.cards.bit_count()
        return count if is_several else None

    def _term(self, typed: str) -> Term | None:
        if term := self._several(typed) or single_card(typed):
            return term
        if found_id := self._names.find(typed):
            return self._yaku[found_id]
        if found := self._set(typed):
            of, cards = found
            if not of:
                return Count(typed, of, cards, 1, is_more=True)
            return None if of in (*KINDS, "any") else Count(typed, of, cards, cards.bit_count())
        return self._count(typed)

    def _set(self, typed: str) -> tuple[str, int] | None:
        """A set's id and its cards. One month's chaff has no id, nor has any double chaff."""
        name = fold(typed).removesuffix("-cards")
        of = self._sets.find(name) or self._sets.find(name.removesuffix("s"))
        if of in KINDS:
            return of, TAG_MASKS[of]  # as printed, which is how captures are laid out
        if of and of not in BIT_OF:
            return of, sum(BIT_OF[card] for card in self._sets.weights(Need((of,)), self._month))
        if doubles := double_chaff(name) or _jokers_named(name):
            return "", doubles
        if single_card(typed.partition(" ")[0]):
            return None  # 국진 is a flower too, but `국진 피 9장` is the cup and nine chaff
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
            return NotationError(
                msg("{word} must count the cards of a set, as in '5 animals'", word=quote(word))
            )
        if self._set(word):
            # Translators: The example must be one that counts.py can read.
            return NotationError(
                msg(
                    "{word} needs a number before it, as in '3 {set}'",
                    word=quote(word),
                    set=code(word),
                )
            )
        # The misspelt name may have two words.
        if rest and not (self._term(rest[0]) or self._set(rest[0]) or rest[0].isdecimal()):
            word = f"{word} {rest[0]}"
        others = (*self._names.spellings(), *self._sets.tags, *FLOWER_MASKS)
        close = nearest(word, (*BIT_OF, *others))
        problem = msg("{word} is not a card, a set or a yaku of these rules.", word=quote(word))
        if close in others:
            return NotationError(paragraph(problem, msg("Did you mean {name}?", name=quote(close))))
        return NotationError(paragraph(problem, card_hint(word)))
