"""Tells the events of a deal in sentences. The past tense suits `You` and a name alike."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import assert_never

from koikoi.presentation.scene.effect_text import effect_told
from koikoi.presentation.scene.names import the_others
from koikoi.presentation.scene.parts import Sentence
from koikoi.rules.cards import MONTH_NAMES, Card
from koikoi.rules.events import Event
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.text import counted, join_words, quote

_TURN_KINDS = ("play", "draw", "pick-up", "capture", "miss", "pass", "keep", "stack")


def sentences(
    variant: Variant, names: Sequence[str], events: Sequence[Event]
) -> Iterator[Sentence]:
    """Each turn's steps make one sentence. How the deal ended is left to its outcome."""
    for (seat, is_turn), group in groupby(events, lambda e: (e.seat, e.kind in _TURN_KINDS)):
        steps = list(group)
        if is_turn and seat is not None:
            clauses = "".join(map(partial(_clause, variant, names), steps, [None, *steps]))
            yield Sentence(
                "turn", seat, f"{names[seat]} {clauses.removeprefix('; ')}.", cards_of(steps)
            )
            continue
        for event in steps:
            if not (text := _clause(variant, names, event, None)):
                continue
            if event.kind == "cut":
                yield Sentence("cut", seat, text)
            elif event.kind == "koikoi" or event.kind == "choose":
                yield Sentence(event.kind, seat, text, cards_of([event]))
            elif event.rule:
                why = f", for {event.effect.why}" if event.effect and event.effect.why else ""
                yield Sentence("rule", seat, f"{text}{why} ({event.rule}).", cards_of([event]))
            else:
                yield Sentence(
                    "deal", seat, text, cards_of([event]) if event.kind != "deal" else ()
                )


def cards_of(events: Sequence[Event]) -> tuple[Card, ...]:
    cards = (card for event in events for card in (event.card, *event.cards) if card)
    return tuple(dict.fromkeys(cards))


def _clause(variant: Variant, names: Sequence[str], event: Event, before: Event | None) -> str:
    """The words for one event: part of a turn's sentence, or a sentence to itself."""
    taken = join_words(map(str, event.cards))
    who = "" if event.seat is None else names[event.seat]
    kind = event.kind
    # Otherwise a choice or another card has come between a card and its capture.
    follows_card = before and before.kind in ("play", "draw") and before.card == event.card
    match kind:
        case "play":
            return f"; played {event.card}"
        case "draw":
            return f"; turned {event.card}"
        case "pick-up":
            return ", no match, and picked it up" if event.card else "; drew a card"
        case "capture":
            return f" and took {taken}" if follows_card else f"; took {taken} with {event.card}"
        case "miss":
            return ", no match" if follows_card else f"; left {event.card} on the field"
        case "keep":
            return " and kept it" if before and event.cards == (before.card,) else f"; kept {taken}"
        case "stack":
            return f"; left {taken} on the field as a stack"
        case "pass":
            return "; spent a pass"
        case "move" if not event.name:
            return f"{who} made a secret choice"
        case "move":
            return f"{who} chose {quote(event.label)}{f', with {taken}' if taken else ''}"
        case "effect":
            return effect_told(variant, names, event)
        case "cut":
            return _cut(variant, names, event)
        case "deal":
            is_extra = variant.rounds and event.round > variant.rounds
            extra = ", an extra round to break the tie" if is_extra else ""
            return f"Round {event.round}{extra}: {who} dealt."
        case "claim":
            return f"{who} took {taken} from the field, as the dealer."
        case "refill":
            return f"The stock made up the field with {taken}." if taken else ""
        case "choose":
            return f"{who} chose to count the {event.card} as {event.name}."
        case "koikoi":
            return _call(variant, who, event)
        case "stop" | "payments" | "result" | "end":
            return ""
    assert_never(kind)


def _cut(variant: Variant, names: Sequence[str], event: Event) -> str:
    cuts = [f"{name} cut {MONTH_NAMES[m - 1]}" for name, m in zip(names, event.months, strict=True)]
    if event.seat is None:
        return f"{join_words(cuts)}: cut again."
    if event.months.count(event.months[event.seat]) > 1:
        return f"{join_words(cuts)}: the higher card, the {event.cards[event.seat].kind}, deals."
    is_later = variant.first_dealer == "later-month"
    if variant.players == 2:
        return f"{join_words(cuts)}: the {'later' if is_later else 'earlier'} month deals."
    return f"{join_words(cuts)}: the {'latest' if is_later else 'earliest'} month deals."


def _call(variant: Variant, who: str, event: Event) -> str:
    assert event.kind == "koikoi"
    sheet = event.scoresheet
    yaku = join_words(title_of(variant.yaku[name]) for name in (*sheet.yaku, *sheet.unpaid))
    called, gains = f"{who} called {variant.call} on {yaku}", event.payments
    if gains and gains[event.seat] > 0:
        return f"{called}, passing up {counted(gains[event.seat], 'point')}."
    sides = rulebook(variant).config.sides
    if (loss := -sum(gains[:sides])) > 0 and not gains[event.seat]:
        return f"{called}, where stopping would have taken {loss} off {the_others(sides)}."
    return f"{called}."
