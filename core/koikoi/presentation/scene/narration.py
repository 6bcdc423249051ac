"""Tells the events of a deal in sentences. The past tense suits "you" and a name alike."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from koikoi.presentation.scene.effect_text import effect_told
from koikoi.presentation.scene.names import month_words, pause, the_others
from koikoi.presentation.scene.parts import Sentence
from koikoi.rules.card_names import PAULOWNIA, WILLOW, group_name
from koikoi.rules.cards import Card
from koikoi.rules.events import Event
from koikoi.rules.plugin_code import rule_name
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import all_of, joined, msg

_TURN_KINDS = ("play", "draw", "pick-up", "capture", "miss", "pass", "keep", "stack")
# Translators: It follows each step of a turn but the last, and may give that step's verb an ending.
_THEN = pause(msg("; ", context="between the steps of a turn"))


def sentences(
    variant: Variant, names: Sequence[str], events: Sequence[Event]
) -> Iterator[Sentence]:
    """Each turn's steps make one sentence. How the deal ended is left to its outcome."""
    for (seat, is_turn), group in groupby(events, lambda e: (e.seat, e.kind in _TURN_KINDS)):
        run = list(group)
        if is_turn and seat is not None:
            # Translators: The steps may be stems, of which the last gets its ending here.
            turn = msg("{Who} {steps}.", who=names[seat], steps=joined(_steps(run), _THEN))
            yield Sentence("turn", seat, turn, cards_of(run))
            continue
        for event in run:
            if not (text := _told(variant, names, event)):
                continue
            if event.kind == "cut":
                yield Sentence("cut", seat, text)
            elif event.kind == "koikoi" or event.kind == "choose":
                yield Sentence(event.kind, seat, text, cards_of([event]))
            elif event.rule:
                yield Sentence("rule", seat, _with_rule(text, event), cards_of([event]))
            else:
                yield Sentence(
                    "deal", seat, text, cards_of([event]) if event.kind != "deal" else ()
                )


def cards_of(events: Sequence[Event]) -> tuple[Card, ...]:
    cards = (card for event in events for card in (event.card, *event.cards) if card)
    return tuple(dict.fromkeys(cards))


def _steps(events: Sequence[Event]) -> list[str]:
    """A turn's clauses. A card and what came of it share one, unless something came between."""
    steps: list[str] = []
    loose: set[Card] = set()  # turned, and not yet kept
    for before, event in zip([None, *events], events, strict=False):
        if event.kind == "draw":
            loose.add(event.card)
        elif event.kind == "keep":
            loose -= set(event.cards)
        elif event.kind == "stack" and (
            kept := [card for card in event.cards if not card.month and card not in loose]
        ):
            steps.append(msg("gave {cards} back from the pile", context="step", cards=all_of(kept)))
        if before and (both := _card_and_fate(before, event)):
            steps[-1] = both
        else:
            steps.append(_step(event))
    return steps


def _card_and_fate(first: Event, then: Event) -> str:
    card, cards = first.card, all_of(then.cards)
    if then.card != card and then.cards != (card,):
        return ""
    match first.kind, then.kind:
        case "play", "capture":
            return msg("played {card} and took {cards}", context="step", card=card, cards=cards)
        case "draw", "capture":
            return msg("turned {card} and took {cards}", context="step", card=card, cards=cards)
        case "play", "miss":
            return msg("played {card}, no match", context="step", card=card)
        case "draw", "miss":
            return msg("turned {card}, no match", context="step", card=card)
        case "play", "keep":
            return msg("played {card} and kept it", context="step", card=card)
        case "draw", "keep":
            return msg("turned {card} and kept it", context="step", card=card)
        case "draw", "pick-up":
            return msg("turned {card}, no match, and picked it up", context="step", card=card)
    return ""


def _step(event: Event) -> str:
    card, cards = event.card, all_of(event.cards)
    match event.kind:
        case "play":
            return msg("played {card}", context="step", card=card)
        case "draw":
            return msg("turned {card}", context="step", card=card)
        case "pick-up" if card:
            return msg("picked up {card}", context="step", card=card)
        case "pick-up":
            return msg("drew a card", context="step")
        case "capture":
            return msg("took {cards} with {card}", context="step", card=card, cards=cards)
        case "miss":
            return msg("left {card} on the field", context="step", card=card)
        case "keep":
            return msg("kept {cards}", context="step", cards=cards)
        case "stack":
            return msg("left {cards} on the field as a stack", context="step", cards=cards)
    return msg("spent a pass", context="step")


def _with_rule(deed: str, event: Event) -> str:
    rule = rule_name(event.rule)
    if event.effect and (why := event.effect.why):
        # Translators: The deed is a whole clause, such as "Aki took the moon". Why is a noun.
        return msg("{Deed}, for {why} ({rule}).", deed=deed, why=why, rule=rule)
    return msg("{Deed} ({rule}).", deed=deed, rule=rule)


def _told(variant: Variant, names: Sequence[str], event: Event) -> str:
    """The sentence for an event that is no step of a turn. A plugin's lacks its rule."""
    cards = all_of(event.cards)
    who = "" if event.seat is None else names[event.seat]
    kind = event.kind
    match kind:
        case "move" if not event.name:
            return msg("{who} made a secret choice", who=who)
        case "move":
            move = msg("'{text}'", context="a plugin's move", text=event.label)
            if cards:
                return msg("{who} chose {move}, with {cards}", who=who, move=move, cards=cards)
            return msg("{who} chose {move}", who=who, move=move)
        case "effect":
            return effect_told(variant, names, event)
        case "cut":
            return _cut(variant, names, event)
        case "deal" if variant.rounds and event.round > variant.rounds:
            return msg(
                "Round {n}, an extra round to break the tie: {who} dealt.", n=event.round, who=who
            )
        case "deal":
            return msg("Round {n}: {who} dealt.", n=event.round, who=who)
        case "claim":
            return msg("{Who} took {cards} from the field, as the dealer.", who=who, cards=cards)
        case "declare":
            return msg(
                "{Who} showed {cards} for {check}, worth {n}.",
                who=who,
                cards=cards,
                check=event.label,
                n=event.points,
            )
        case "refill":
            return msg("The stock made up the field with {cards}.", cards=cards) if cards else ""
        case "choose":
            return msg(
                "{Who} chose to count the {card} as {kind}.",
                who=who,
                card=event.card,
                kind=group_name(event.name),
            )
        case "koikoi":
            return _call(variant, who, event)
        case "play" | "draw" | "pick-up" | "capture" | "miss" | "pass" | "keep" | "stack":
            return ""
        case "stop" | "payments" | "result" | "end":
            return ""
    assert_never(kind)


def _cut(variant: Variant, names: Sequence[str], event: Event) -> str:
    months = event.months
    each = [
        msg("{who} cut {month}", who=name, month=month_words(month, variant.eleventh_month))
        for name, month in zip(names, months, strict=True)
    ]
    comma = msg(", ", context="between two players' cuts")
    cuts = joined(each, comma, msg(" and ", context="between two players' cuts"))
    if event.seat is None:
        return msg("{Cuts}: cut again.", cuts=cuts)
    if months.count(months[event.seat]) > 1:
        kind = group_name(event.cards[event.seat].kind)
        return msg("{Cuts}: the higher card, the {kind}, deals.", cuts=cuts, kind=kind)
    if months[event.seat] >= WILLOW and {WILLOW, PAULOWNIA} <= set(months):
        # To some readers, the earlier of these two months is the other one.
        if months[event.seat] == WILLOW:
            return msg("{Cuts}: in a cut the willow counts as earlier, and deals.", cuts=cuts)
        return msg("{Cuts}: in a cut the paulownia counts as later, and deals.", cuts=cuts)
    match variant.first_dealer, variant.players:
        case "later-month", 2:
            return msg("{Cuts}: the later month deals.", cuts=cuts)
        case "later-month", _:
            return msg("{Cuts}: the latest month deals.", cuts=cuts)
        case _, 2:
            return msg("{Cuts}: the earlier month deals.", cuts=cuts)
    return msg("{Cuts}: the earliest month deals.", cuts=cuts)


def _call(variant: Variant, who: str, event: Event) -> str:
    assert event.kind == "koikoi"
    sheet, gains, sides = event.scoresheet, event.payments, rulebook(variant).config.sides
    yaku = all_of(title_of(variant.yaku[name]) for name in (*sheet.yaku, *sheet.unpaid))
    facts = {"who": who, "call": variant.call, "yaku": yaku}
    if gains and gains[event.seat] > 0:
        # A declared hand is paid without a stop too, so not all of the gain is passed up.
        if any(check.then == "pay" for check in variant.deal_checks.values()):
            return msg(
                "{Who} called {call} on {yaku}, where stopping would have gained {n}.",
                n=gains[event.seat],
                **facts,
            )
        return msg(
            "{Who} called {call} on {yaku}, passing up {n} point.",
            "{Who} called {call} on {yaku}, passing up {n} points.",
            n=gains[event.seat],
            **facts,
        )
    if (loss := -sum(gains[:sides])) > 0 and not gains[event.seat]:
        return msg(
            "{Who} called {call} on {yaku}, where stopping would have taken {n} off {others}.",
            n=loss,
            others=the_others(sides),
            **facts,
        )
    return msg("{Who} called {call} on {yaku}.", **facts)
