"""What to ask of a round that is being entered, in words."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from koikoi.cards import Card, card_at, cards_in, mask_of
from koikoi.kernel import codes
from koikoi.kernel.state import State
from koikoi.rules.variant import Variant, rulebook
from koikoi.scene.describing import counts_of
from koikoi.scene.names import card_title, side_name
from koikoi.scorebook.doubting import least_count, may_pay_in_play, most_turns
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.facts import (
    Fact,
    FactKey,
    cards_read,
    telling_facts,
    value_of,
    was_played_out,
)
from koikoi.scorebook.habits import habits_of
from koikoi.scorebook.settling import lay_out, pays_by_cards
from koikoi.scorebook.tallying import REFUSALS
from koikoi.text import capitalised, join_words

_LABELS: dict[FactKey, str] = {
    "captured": "Captured cards",
    "shown": "Cards shown",
    "field": "Left on the field",
    "dealt_to_field": "Dealt to the field",
    "improved": "Gained points after the last call",
    "passed_up": "Score passed up at the last call",
    "cards_left": "Cards still in hand",
    "paid": "Points won or lost during play",
    "score": "A fixed score, in place of yaku",
}


@dataclass(frozen=True)
class Question:
    """A fact to ask for. `key`, `whose` and `id` are as in `Fact`.

    A number shows `base` until it is changed, and stays from `least` to `most`. `cards` or `kinds`
    are what there is to choose from. With `needs_names`, it matters which the pile's plain chaff
    are. One that `is_pile` shares the piles' tray, and one that `is_rare` is folded away.
    """

    key: FactKey
    whose: int | None
    id: str
    label: str
    who: str
    help: str = ""
    base: int = 0
    least: int = 0
    most: int = codes.MAX_VALUE
    cards: tuple[Card, ...] = ()
    kinds: tuple[str, ...] = ()
    needs_names: bool = False
    is_pile: bool = False
    is_rare: bool = False


def questions_of(
    variant: Variant, players: Sequence[str], state: State, entry: Entry, named: Entry
) -> list[Question]:
    """`state` is the round as it was opened, and `named` the entry with all its cards named."""
    facts = [*_sure_facts(variant, state, entry), *telling_facts(variant, players, state, named)]
    if entry.ending != "deal-check" and (
        may_pay_in_play(variant) or any(s.paid for s in entry.sides)
    ):
        facts += [Fact("paid", side) for side in range(state.tables.sides)]
    return [_question(variant, players, state, named, fact) for fact in dict.fromkeys(facts)]


def calls_in_words(variant: Variant) -> str:
    return f"{capitalised(variant.call)} calls"


def _sure_facts(variant: Variant, state: State, entry: Entry) -> Iterator[Fact]:
    if entry.ending == "deal-check":
        if pays_by_cards(variant, entry):
            yield Fact("shown")
    elif was_played_out(variant, entry):
        yield from (Fact("captured", side) for side in range(state.tables.sides))
        if any(side.rest for side in entry.sides) and not habits_of(variant).captures_all:
            yield Fact("field")
    elif entry.winner is not None:
        if entry.ending == "plugin":
            yield Fact("score")
        if entry.score is None or entry.sides[state.tables.side_of[entry.winner]].captured:
            yield Fact("captured", state.tables.side_of[entry.winner])


def _question(
    variant: Variant, players: Sequence[str], state: State, entry: Entry, fact: Fact
) -> Question:
    book, deck = rulebook(variant), tuple(variant.deck)
    who = "" if fact.whose is None else side_name(variant, players, fact.whose)
    asked = Question(*fact, _LABELS.get(fact.key, ""), who)
    match fact.key:
        case "captured" | "shown":
            return replace(asked, cards=deck, is_pile=fact.key == "captured")
        case "field" if was_played_out(variant, entry):
            return replace(asked, label="Left over", cards=deck, is_pile=True)
        case "field" | "dealt_to_field":
            offered = cards_read(variant, fact.key) | mask_of(value_of(entry, fact))
            return replace(asked, cards=cards_in(offered))
        case "calls":
            who, most = players[fact.whose or 0], most_turns(variant)
            return replace(asked, label=calls_in_words(variant), who=who, most=most)
        case "passed_up":
            words = "What stopping then would have paid. Change it if it was not this."
            return replace(asked, help=words, base=_passed_up(variant, state, entry, fact))
        case "cards_left":
            return replace(asked, who=players[entry.winner or 0], most=len(deck))
        case "counted_as":
            label = f"The {card_title(card_at(state.tables.either_or_card)).lower()} counts as"
            return replace(asked, label=label, kinds=(*book.sets.readings.values(),))
        case "counters":
            row, least = variant.counters[fact.id], least_count(variant, fact.id)
            is_usual = value_of(entry, fact) or fact.id in habits_of(variant).changed_in_play
            return replace(
                asked,
                label=row.title,
                help=row.description,
                base=state.counters[book.counters.place(fact.id, fact.whose or 0)],
                least=-codes.MAX_VALUE if least is None else least,
                is_rare=not is_usual and row.lasts == "match",
            )
        case "paid":
            is_usual = any(side.paid for side in entry.sides) or habits_of(variant).pays_in_play
            words = "Such as a bonus that was paid at once. Whoever paid has a minus."
            return replace(asked, help=words, least=-codes.MAX_VALUE, is_rare=not is_usual)
        case "score":
            counts = join_words(map(str, counts_of(variant, state, None)))
            now = f" This round has {counts}." if counts else ""
            words = "Enter it as the rule sheet gives it, with any multiplier."
            return replace(asked, help=words + now)
        case "improved":
            return asked


def _passed_up(variant: Variant, state: State, entry: Entry, fact: Fact) -> int:
    laid = state.copy()
    with contextlib.suppress(*REFUSALS):  # which the draft tells of
        lay_out(variant, laid, entry)
    return laid.passed_up[fact.whose or 0]
