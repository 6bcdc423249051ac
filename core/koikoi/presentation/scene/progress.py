"""Describes a side's captured piles, and its progress toward each yaku."""

from koikoi.kernel import formulas, scoring
from koikoi.kernel.patterns import Pattern
from koikoi.kernel.playouts.policies import free_cards, hopeful_cards
from koikoi.kernel.state import State
from koikoi.presentation.scene.names import named, remarked
from koikoi.presentation.scene.parts import KindPile, Progress
from koikoi.presentation.words.formulas import FormulaWords
from koikoi.presentation.words.second_names import second_name
from koikoi.rules.card_names import card_name, group_name
from koikoi.rules.cards import BIT_OF, KINDS, TAG_MASKS, Card, card_at, cards_in
from koikoi.rules.result import counted_as
from koikoi.rules.rows import conditions_of, title_of
from koikoi.rules.sets import UNDECIDED
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import any_of, joined, listed, msg


def progress_of(variant: Variant, state: State, seat: int) -> tuple[Progress, ...]:
    """The yaku that a seat's side has or can still make: those made first, then the nearest."""
    state, config = state.copy(), state.config
    side = config.side_of[seat]
    scoring.count_yaku(state, seat)
    values = dict(state.holdings[side].counted())
    table = list(variant.yaku.values())
    replaced = {other for row in values for other in table[row].replaces}
    held, free = hopeful_cards(state, side), free_cards(state)
    counted = formulas.as_counted(config, state, state.captured[side])
    found = []
    for number, yaku in enumerate(table):
        pattern = config.yaku[number].pattern
        is_spoilt = pattern.shortfall(held, free, state.month) < 0
        if is_spoilt or yaku.id in replaced or 0 in conditions_of(yaku):
            continue
        lacking = _cards_lacking(pattern, held, free, state.month)
        needed = max(_cards_lacking(pattern, 0, config.deck, state.month), lacking)
        value = values.get(number, 0)
        why = "" if value or lacking or not needed else _held_back(variant, state, seat, number)
        have = needed - lacking
        standing = _standing(have, needed, value)
        # The either-or card is not among those held while it counts as its other kind.
        if not value and counted != held:
            lacking_now = _cards_lacking(pattern, counted, free, state.month)
            if lacking_now > lacking:
                have = max(needed - lacking_now, 0)
                card = card_name(card_at(config.either_or_card).id)
                standing = joined((f"{have}/{needed}", card), " + ")
        found.append(
            Progress(
                id=yaku.id,
                title=title_of(yaku),
                japanese=second_name(title_of(yaku), yaku.japanese),
                have=have,
                needed=needed,
                value=value,
                missing=cards_in(_helpful_cards(pattern, held, free, state.month)),
                held_back=why,
                standing=standing,
            )
        )
    return tuple(sorted(found, key=_distance))


def _distance(yaku: Progress) -> tuple[bool, bool, int, float, int, str]:
    """The sort key for nearness. Beyond one missing card, 8 of 10 is nearer than 1 of 3."""
    lacking, share = yaku.needed - yaku.have, yaku.have / (yaku.needed or 1)
    return not yaku.value, not yaku.have, min(lacking, 2), -share, yaku.needed, yaku.title


def _standing(have: int, needed: int, value: int) -> str:
    if value:
        return f"= {value}"
    if not needed:
        return msg("not made", context="a yaku")
    return remarked(f"{have}/{needed}", msg("not counting") if have >= needed else "")


def _cards_lacking(pattern: Pattern, held: int, free: int, month: int) -> int:
    """How far `held` is from a pattern: in weight for one clause, or in cards for several."""

    def lack(cards: int) -> int:
        return sum(max(c.count - c.cards.count(cards, month), 0) for c in pattern.clauses)

    for_groups = pattern.cards_to_group(held, free)
    held, added = held | for_groups, for_groups.bit_count()
    if len(pattern.clauses) == 1:
        return added + lack(held)
    while lack(held) and (spare := cards_in(_helpful_cards(pattern, held, free, month) & ~held)):
        held = min((held | BIT_OF[card.id] for card in spare), key=lack)
        added += 1
    return added


def _helpful_cards(pattern: Pattern, held: int, free: int, month: int) -> int:
    cards = pattern.cards_to_group(held, free)
    for clause in pattern.clauses:
        if clause.cards.count(held, month) < clause.count:
            cards |= clause.cards.members(month) & free
    return cards


def _held_back(variant: Variant, state: State, seat: int, number: int) -> str:
    """Why a yaku does not score although the side has its cards."""
    config, yaku = state.config, list(variant.yaku.values())[number]
    row, side = config.yaku[number], config.side_of[seat]
    counted = formulas.as_counted(config, state, state.captured[side])
    if row.pattern.extras(counted, state.month) < 0:
        card = card_at(config.either_or_card)
        if state.reading == UNDECIDED:
            return msg("it is not yet chosen what the {card} counts as", card=named(card))
        kind = group_name(counted_as(state, side)[card.id])
        return msg("the {card} counts as {kind}", card=named(card), kind=kind)
    conditions = zip(conditions_of(yaku), row.conditions, strict=True)
    if unmet := [text for text, test in conditions if not scoring.value_of(test, state, seat)]:
        condition = FormulaWords(variant).condition(*unmet)
        return msg("it counts only if {condition}", condition=condition)
    if scoring.value_of(row.points, state, seat) + row.pattern.extras(counted, state.month) <= 0:
        return msg("it is worth nothing as things stand")
    if not yaku.alone:
        return msg("it counts only beside a yaku that may stand alone")
    betters = [title_of(other) for other in variant.yaku.values() if yaku.id in other.replaces]
    return msg("it is replaced by {yaku}", yaku=any_of(betters))


def piles_of(variant: Variant, state: State, side: int) -> tuple[KindPile, ...]:
    """A side's captures grouped by printed kind, with each kind's count under the rules."""
    sets, captured = rulebook(variant).sets, state.captured[side]
    is_settled = bool(counted_as(state, side))
    piles = []
    for kind in KINDS:
        members, printed = sets.compile_name(kind), captured & TAG_MASKS[kind]
        count = 0
        notes: dict[Card, str] = {}
        for card in cards_in(captured):
            bit, name = BIT_OF[card.id], card_name(card.id)
            as_counted = formulas.as_counted(state.config, state, bit) if is_settled else bit
            weight = members.count(as_counted, state.month)
            count += weight
            if weight and not bit & printed:
                notes[card] = msg("with {card}", context="a pile", card=_worth(name, weight))
            elif not weight and bit & printed:
                notes[card] = msg("without {card}", context="a pile", card=name)
            elif weight not in (0, 1):
                notes[card] = _worth(name, weight)
        if printed or count:
            note = listed(notes.values())
            piles.append(KindPile(kind, cards_in(printed), count, note, tuple(notes)))
    return tuple(piles)


def _worth(card: str, weight: int) -> str:
    # Translators: A card that counts as n cards.
    return card if weight == 1 else msg("{card} as {n}", card=card, n=weight)
