"""Picks real cards for terms such as `10 chaff`, making as few unintended yaku as possible."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_

from koikoi.rules.cards import BIT_OF, KINDS, Card, cards_in, distinct_cards, mask_of
from koikoi.rules.rows import DealCheck, Yaku, title_of
from koikoi.rules.sets import Need
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.calculator.pile_parser import Count, Term
from koikoi.util.errors import NotationError
from koikoi.util.messages import msg
from koikoi.util.text import quote

# Given a pile's mask, lists the ids of the yaku or deal checks that it makes
Matcher = Callable[[int], Iterable[str]]


@dataclass(frozen=True)
class _Requirement:
    """The weights of a pile's cards must add up to `number`. `weights` is keyed by card bit."""

    typed: str
    weights: Mapping[int, int]
    number: int

    def lack(self, cards: int) -> int:
        return self.number - sum(weight for bit, weight in self.weights.items() if bit & cards)

    @property
    def members(self) -> int:
        return sum(self.weights)


class TypedPile:
    """A pile that a user typed. `cards` starts as the named cards, and `fill` adds the rest."""

    def __init__(
        self, variant: Variant, terms: Sequence[Term], month: int, matcher: Matcher
    ) -> None:
        self._variant, self._month = variant, month
        self.deck = rulebook(variant).config.deck
        self._made = cache(lambda cards: frozenset(matcher(cards)))
        self.named = [term for term in terms if isinstance(term, Card)]
        self.counts = [term for term in terms if isinstance(term, Count)]
        self.yaku = [term for term in terms if isinstance(term, Yaku)]
        self.cards = mask_of(self.named)
        self.guessed = 0  # the cards that were chosen where others would have done
        self._choices: list[int] = []  # what each guess was chosen from
        rows: list[Yaku | DealCheck] = [*variant.yaku.values(), *variant.deal_checks.values()]
        self._needs = {row.id: [Need.read(clause) for clause in row.needs] for row in rows}
        self._asked = {yaku.id for yaku in self.yaku}
        self._meant = self._asked | {
            row for row, needs in self._needs.items() if needs and all(map(self._is_typed, needs))
        }
        self.wants = [want for yaku in self.yaku for want in self._requirements_of(yaku)]
        self._totals = self._counted_requirements()
        self.wants += self._totals
        self._odd = self._odd_cards()

    @property
    def certain(self) -> int:
        return self.cards & ~self.guessed

    def unavoidable(self) -> list[str]:
        """The yaku or deal checks that the guessed cards make, although nobody asked for them."""
        return sorted(self._made(self.cards) - self._made(self.certain) - self._meant)

    def telling_guesses(self) -> int:
        """The guessed cards that matter: another valid choice could have made different yaku."""
        telling = 0
        for choices in self._choices:
            guessed, others = choices & self.guessed, choices & ~self.cards
            swaps = (self.cards ^ out ^ new for out in _bits(guessed) for new in _bits(others))
            made = self._made(self.cards)
            if (
                self._made(self.cards | others) - made - self._meant
                or made - self._made(self.cards & ~guessed) - self._meant
                or any(self._fits(cards) and self._made(cards) != made for cards in swaps)
            ):
                telling |= guessed
        return telling

    def told_apart(self, counted_sets: Collection[int], singled_out: int) -> int:
        """The guessed cards that a formula or a plugin can distinguish from other valid choices."""
        telling = 0
        for choices in self._choices:
            if choices & singled_out or any(
                0 < choices & cards < choices for cards in counted_sets
            ):
                telling |= choices & self.guessed
        return telling

    def meet(self, want: _Requirement, free: int) -> None:
        """Add the free cards that make the least, until a requirement is met."""
        before, choices = self.cards, want.members & free
        if want.lack(before | choices) > 0:
            raise NotationError(
                msg(
                    "{typed} cannot be: there can be only {n} such card here",
                    "{typed} cannot be: there can be only {n} such cards here",
                    typed=quote(want.typed),
                    n=want.number - want.lack(before | choices),
                )
            )
        while want.lack(self.cards) > 0:
            self.cards = min((self.cards | b for b in _bits(choices & ~self.cards)), key=self._cost)
        if self.cards != before and choices & ~self.cards:
            self.guessed |= self.cards & ~before
            self._choices.append(choices)

    def meet_groups(self, free: int) -> None:
        """Add the cards of a yaku that asks for several of one month."""
        book = rulebook(self._variant)
        for yaku in self.yaku:
            pattern = book.config.yaku[book.yaku_ids.index(yaku.id)].pattern
            added = pattern.cards_to_group(self.cards, free & ~self.cards)
            self.cards, self.guessed = self.cards | added, self.guessed | added
            if added:
                self._choices.append(free)

    def improve(self, free: int) -> None:
        """Swap guessed cards for free ones, for as long as that makes fewer unintended yaku."""
        free &= reduce(or_, self._choices, 0)
        while True:
            swaps = (out | new for out in _bits(self.guessed) for new in _bits(free & ~self.cards))
            fitting = (swap for swap in swaps if self._fits(self.cards ^ swap))
            swap = min(fitting, key=lambda swap: self._cost(self.cards ^ swap), default=0)
            if self._cost(self.cards ^ swap) >= self._cost(self.cards):
                return
            self.cards, self.guessed, free = self.cards ^ swap, self.guessed ^ swap, free ^ swap

    def check_totals(self) -> None:
        """A count is of the whole pile, so the rest of what was typed may not exceed it."""
        for want in self._totals:
            if want.lack(self.cards) < 0:
                raise NotationError(
                    # Translators: The example must be one that counts.py can read.
                    msg(
                        "{typed} counts the whole pile, and the rest already comes to {n}. "
                        "For cards besides those, write 'more', as in '2 more animals'.",
                        typed=quote(want.typed),
                        n=want.number - want.lack(self.cards),
                    )
                )

    def _fits(self, cards: int) -> bool:
        return all(want.lack(self.cards) <= want.lack(cards) <= 0 for want in self.wants)

    def _cost(self, cards: int) -> tuple[int, int, int]:
        made = self._made(cards)
        return len(self._asked - made), len(made - self._meant), (cards & self._odd).bit_count()

    def _requirements_of(self, yaku: Yaku) -> list[_Requirement]:
        if not (yaku.needs or yaku.months):
            raise NotationError(
                msg("{yaku} asks for no cards in particular: name yours", yaku=title_of(yaku))
            )
        return [self._requirement(yaku.id, need) for need in self._needs[yaku.id]]

    def _requirement(self, typed: str, need: Need) -> _Requirement:
        sets = rulebook(self._variant).sets
        weights = {BIT_OF[card]: weight for card, weight in sets.weights(need, self._month).items()}
        return _Requirement(typed, weights, sets.size(need))

    def _is_typed(self, need: Need) -> bool:
        """Whether a clause is of a set that was counted, or is met by the named cards."""
        is_counted = any(need.of == (count.of,) for count in self.counts)
        return is_counted or self._requirement("", need).lack(self.cards) <= 0

    def _counted_requirements(self) -> list[_Requirement]:
        """One requirement for each counted set. Counts of the same set add up."""
        by_set: dict[int, list[Count]] = {}
        for count in sorted(self.counts, key=lambda count: count.cards.bit_count()):
            by_set.setdefault(count.cards, []).append(count)
        wants: list[_Requirement] = []
        for cards, counts in by_set.items():
            number = sum(count.number for count in counts)
            if all(count.is_more for count in counts):
                number += self._least_of(cards, [*self.wants, *wants])
            typed = " ".join(count.typed for count in counts)
            wants.append(_Requirement(typed, dict.fromkeys(_bits(cards), 1), number))
        return wants

    def _least_of(self, cards: int, wants: list[_Requirement]) -> int:
        """How many cards of a set the named cards and the narrower requirements already supply."""
        held = self.cards
        for want in sorted(wants, key=lambda want: len(want.weights)):
            for bit in want.weights if not want.members & ~cards else ():
                if want.lack(held) > 0:
                    held |= bit
        return (held & cards).bit_count()

    def _odd_cards(self) -> int:
        """Cards to avoid: they count twice or as two kinds, or an intended yaku excludes them."""
        sets = rulebook(self._variant).sets
        odd = [card for card in BIT_OF if sum(sets.tags[k].get(card, 0) for k in KINDS) != 1]
        for need in (need for row in self._meant for need in self._needs[row]):
            odd += sets.weights(Need(need.excluded), self._month)
        return sum({BIT_OF[card] for card in odd})


def fill(*piles: TypedPile) -> None:
    """Complete some piles that share one deck. Raises NotationError if that cannot be done."""
    distinct_cards(*(pile.named for pile in piles))

    def free() -> int:
        return piles[0].deck & ~sum(pile.cards for pile in piles)

    # The narrowest go first, so that no guess takes their cards.
    tasks = [(pile, want) for pile in piles for want in pile.wants]
    for pile, want in sorted(tasks, key=lambda task: len(task[1].weights)):
        pile.meet(want, free())
    for pile in piles:
        pile.meet_groups(free())
        pile.improve(free())
        pile.check_totals()


def _bits(cards: int) -> list[int]:
    return [BIT_OF[card.id] for card in cards_in(cards)]
