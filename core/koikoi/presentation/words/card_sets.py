"""Words cards and sets of them, and what a row's `needs` and `months` ask for, as noun phrases."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from koikoi.presentation.words.phrases import NOTHING, in_words
from koikoi.rules.card_names import card_name, group_name
from koikoi.rules.cards import BIT_OF, DECK, FLOWER_MASKS, KINDS, TAG_MASKS, Card
from koikoi.rules.rows import Needs
from koikoi.rules.sets import ROUND_MONTH, Need, SetNames
from koikoi.util.messages import all_of, any_of, joined, msg

_MANY = 2
_PRINTED_AS = {frozenset(card.id for card in DECK if card.kind == kind): kind for kind in KINDS}
# Translators: Unlike the "and" of a list, this must not seem to bind one card to an "or" beside it.
_AS_WELL_AS = msg(" and ", context="between the groups of cards that a yaku needs")


def set_noun(name: str, n: int = _MANY) -> str:
    """What `n` cards of a set are called, without the number."""
    if name in BIT_OF:
        if name[-1].isdigit():
            card, number = card_name(name), name[-1]
            return msg(
                "{card} {number}", context="one of some like cards", card=card, number=number
            )
        return card_name(name)
    match name:
        case "bright":
            return msg("bright", "brights", context="cards of a set", n=n)
        case "animal":
            return msg("animal", "animals", context="cards of a set", n=n)
        case "ribbon":
            return msg("ribbon", "ribbons", context="cards of a set", n=n)
        case "chaff":
            return group_name(name)
        case "any":
            return msg("card", "cards", context="cards of a set", n=n)
    if name == ROUND_MONTH:
        return msg("card of the round's month", "cards of the round's month", n=n)
    if name in TAG_MASKS:
        return msg("{sort} ribbon", "{sort} ribbons", sort=group_name(name), n=n)
    if name in FLOWER_MASKS:
        return msg("{flower} card", "{flower} cards", flower=group_name(name), n=n)
    return msg("{tag} card", "{tag} cards", tag=group_name(name), n=n)


def the(noun: str) -> str:
    return msg("the {cards}", context="a card, or all the cards of a set", cards=noun)


def whole_set(name: str) -> str:
    """A card or a set, as in `the crane` or `the pine cards`."""
    return the(set_noun(name))


def some_cards(chosen: Sequence[str], deck: Iterable[Card]) -> str:
    """Cards of a deck by name. Like cards go together if all of them are among the chosen."""
    names = []
    for card_id in chosen:
        name = card_name(card_id)
        alike = [card.id for card in deck if card_name(card.id) == name]
        if not set(alike) <= set(chosen):
            names.append(whole_set(card_id))
        else:
            names.append(msg("each {card}", card=name) if len(alike) > 1 else the(name))
    return all_of(dict.fromkeys(names))


def jokers_in_words(jokers: Iterable[str]) -> str:
    counts = Counter(map(card_name, jokers))
    return all_of(msg("{n} {joker}", "{n} {joker}s", n=n, joker=name) for name, n in counts.items())


def tags_in_words(tags: Mapping[str, int]) -> str:
    """What a card counts as."""
    weighted = (
        group_name(tag)
        if weight == 1
        else msg("{n} {kind}", context="what one card counts as", n=weight, kind=group_name(tag))
        for tag, weight in tags.items()
    )
    return all_of(weighted) or NOTHING


def cards_asked(months: Sequence[int], needs: Needs, sets: SetNames) -> str:
    """The cards that `months` and `needs` ask for, and what further ones add."""
    clauses = [Need.read(clause) for clause in needs]
    named = {card for need in clauses if need.count is None for card in sets.weights(need, 0)}
    monthly = any(len(need.months) > 1 for need in clauses)
    asked = [_months(months)] if months else []
    for need in clauses:
        already = 0 if monthly else sum(w for c, w in sets.weights(need, 0).items() if c in named)
        if need.count is None:
            asked.append(_every(need.of[0], sets.size(need)))
        # A count that the named cards already meet is there only for `extra`.
        elif already < need.count:
            asked.append(_except(_some(need.of, need.count - already, already > 0), need))
    if len(asked) > 1 and (months or any(need.count for need in clauses if not need.extra)):
        told: str = joined(asked, _AS_WELL_AS)
    else:
        told = all_of(asked) or msg("no particular cards")
    for need in clauses:
        if need.extra:
            told = msg(
                "{cards}; {n} more point for each further {card}",
                "{cards}; {n} more points for each further {card}",
                cards=told,
                n=need.extra,
                card=_except(_printed(need.of, 1) or any_of(set_noun(s, 1) for s in need.of), need),
            )
    return told


def _every(name: str, size: int) -> str:
    if name in BIT_OF:
        return whole_set(name)
    if size <= 2:
        return msg("every {card}", card=set_noun(name, 1))
    return msg("all {number} {cards}", number=in_words(size), cards=set_noun(name))


def _some(names: Sequence[str], n: int, is_more: bool) -> str:
    noun = _printed(names, n)
    if noun or (len(names) == 1 and names[0] not in BIT_OF):
        cards = noun or set_noun(names[0], n)
        if is_more:
            # Translators: They are needed beside other cards of the same set, named just before.
            return msg("{n} more {cards}", n=n, cards=cards)
        return msg("{n} {cards}", context="a number of cards of one set", n=n, cards=cards)
    if is_more:
        return msg("{n} more of {cards}", n=n, cards=all_of(map(whole_set, names)))
    if n > 1:
        return msg("any {n} of {cards}", n=n, cards=all_of(map(whole_set, names)))
    each = [whole_set(name) if name in BIT_OF else _some([name], 1, False) for name in names]
    return msg("either {cards}", cards=any_of(each)) if len(each) > 1 else each[0]


def _printed(names: Collection[str], n: int) -> str:
    """The noun for a list of exactly the cards that are printed as one kind, or else ""."""
    if kind := _PRINTED_AS.get(frozenset(names)):
        return msg("card printed as {kind}", "cards printed as {kind}", kind=group_name(kind), n=n)
    return ""


def _except(cards: str, need: Need) -> str:
    if not need.excluded:
        return cards
    excluded = all_of(map(whole_set, need.excluded))
    return msg("{cards}, not counting {excluded}", cards=cards, excluded=excluded)


def _months(sizes: Sequence[int]) -> str:
    if len(sizes) == 1:
        return msg("{number} of a month", number=in_words(sizes[0]))
    groups = [_groups(*pair) for pair in sorted(Counter(sizes).items(), reverse=True)]
    return msg("{groups} of different months", groups=all_of(groups))


def _groups(size: int, n: int) -> str:
    many = in_words(n)
    if size == 1:
        return msg("{many} single card", "{many} single cards", many=many, n=n)
    if size == 2:
        return msg("{many} pair", "{many} pairs", many=many, n=n)
    if size == 3:
        return msg("{many} triple", "{many} triples", many=many, n=n)
    return msg("{many} set of four", "{many} sets of four", many=many, n=n)
