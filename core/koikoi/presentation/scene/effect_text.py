"""What a plugin's rule did, in words."""

from collections.abc import Sequence

from koikoi.presentation.words.phrases import labelled
from koikoi.rules import effects
from koikoi.rules.cards import set_of
from koikoi.rules.events import Event
from koikoi.rules.variant import Variant
from koikoi.util.messages import all_of, msg


def effect_told(variant: Variant, names: Sequence[str], event: Event) -> str:
    """An `effect` event, without its rule or full stop. A counter that is not shown has none."""
    effect, cards = event.effect, all_of(event.cards)
    who = "" if event.seat is None else names[event.seat]
    source = "" if event.source is None else names[event.source]
    match effect:
        case effects.Capture() if source:
            return msg("{who} took {cards} from {source}", who=who, cards=cards, source=source)
        case effects.Capture():
            return msg("{who} took {cards}", who=who, cards=cards)
        case effects.ToHand():
            return _to_hand(who, cards or msg("a card", context="one that stays hidden"), source)
        case effects.ToField():
            return msg("{who} laid {cards} on the field", who=who, cards=cards)
        case effects.Draw(to="hand"):
            return msg("{who} drew {n} card", "{who} drew {n} cards", who=who, n=effect.count)
        case effects.Draw(to="pile"):
            return msg("{who} took {cards} from the stock", who=who, cards=cards)
        case effects.Draw():
            return msg("the stock added {cards} to the field", cards=cards)
        case effects.Flip():
            return msg("{who} had one more card to turn", who=who)
        case effects.Show(to=int(to)):
            return msg("{who} showed {cards} only to {to}", who=who, cards=cards, to=names[to])
        case effects.Show():
            return msg("{who} showed {cards}", who=who, cards=cards)
        case effects.Add() | effects.Reset() | effects.AddCards() | effects.RemoveCards():
            row = variant.counters[effect.counter]
            change = _change(row.title, effect)
            return "" if not row.shown else labelled(who, change) if who else change
        case effects.Pay():
            return _paid(names, effect)
        case effects.NextTurn():
            return msg("the next turn went to {who}", who=who)
        case effects.Redeal():
            return msg("the cards were thrown in")
        case effects.GivePass() if effect.count > 0:
            return msg("{who} gained {n} pass", "{who} gained {n} passes", who=who, n=effect.count)
        case effects.GivePass():
            return msg("{who} lost {n} pass", "{who} lost {n} passes", who=who, n=-effect.count)
    return msg("the round was given to {who}", who=who) if who else msg("the round was ended")


def _to_hand(who: str, cards: str, source: str) -> str:
    if source:
        return msg(
            "{who} took {cards} from {source} into the hand", who=who, cards=cards, source=source
        )
    return msg("{who} took {cards} into the hand", who=who, cards=cards)


def _change(
    counter: str, effect: effects.Add | effects.Reset | effects.AddCards | effects.RemoveCards
) -> str:
    if isinstance(effect, effects.Add):
        return msg("{counter} {amount:+}", counter=counter, amount=effect.amount)
    if isinstance(effect, effects.Reset):
        return msg("{counter} became {value}", counter=counter, value=effect.value)
    cards = all_of(set_of(effect.cards))
    if isinstance(effect, effects.AddCards):
        return msg("{counter} gained {cards}", counter=counter, cards=cards)
    return msg("{counter} lost {cards}", counter=counter, cards=cards)


def _paid(names: Sequence[str], effect: effects.Pay) -> str:
    n = effect.amount
    who, to = ("" if seat is None else names[seat] for seat in (effect.by, effect.to))
    if effect.by is None:
        return msg("{who} gained {n:,} point", "{who} gained {n:,} points", who=to, n=n)
    if effect.to is None:
        return msg("{who} paid {n:,} point", "{who} paid {n:,} points", who=who, n=n)
    return msg(
        "{who} paid {n:,} point to {to}", "{who} paid {n:,} points to {to}", who=who, to=to, n=n
    )
