"""What a plugin's rule did, in words."""

from collections.abc import Sequence

from koikoi.rules import effects
from koikoi.rules.cards import set_of
from koikoi.rules.events import Event
from koikoi.rules.variant import Variant
from koikoi.util.text import counted, join_words


def effect_told(variant: Variant, names: Sequence[str], event: Event) -> str:
    """An `effect` event, without its rule or full stop. A counter that is not shown has none."""
    effect, cards = event.effect, join_words(map(str, event.cards))
    who = "" if event.seat is None else names[event.seat]
    source = "" if event.source is None else f" from {names[event.source]}"
    match effect:
        case effects.Capture():
            return f"{who} took {cards}{source}"
        case effects.ToHand():
            return f"{who} took {cards or 'a card'}{source} into the hand"
        case effects.ToField():
            return f"{who} laid {cards} on the field"
        case effects.Draw(to="hand"):
            return f"{who} drew {counted(effect.count, 'card')}"
        case effects.Draw(to="pile"):
            return f"{who} took {cards} from the stock"
        case effects.Draw():
            return f"The stock added {cards} to the field"
        case effects.Flip():
            return f"{who} had one more card to turn"
        case effects.Show():
            return f"{who} showed {cards}"
        case effects.Add():
            return _counted(variant, who, effect.counter, f"{effect.amount:+}")
        case effects.Reset():
            return _counted(variant, who, effect.counter, f"became {effect.value}")
        case effects.AddCards() | effects.RemoveCards():
            verb = "gained" if isinstance(effect, effects.AddCards) else "lost"
            named = join_words(map(str, set_of(effect.cards)))
            return _counted(variant, who, effect.counter, f"{verb} {named}")
        case effects.Pay():
            return _paid(names, effect)
        case effects.NextTurn():
            return f"The next turn went to {who}"
        case effects.Redeal():
            return "The cards were thrown in"
        case effects.GivePass():
            passes = counted(abs(effect.count), "pass", "passes")
            return f"{who} {'gained' if effect.count > 0 else 'lost'} {passes}"
    return f"The round was {f'given to {who}' if who else 'ended'}"


def _counted(variant: Variant, who: str, counter: str, change: str) -> str:
    row = variant.counters[counter]
    return f"{f'{who}: ' if who else ''}{row.title} {change}" if row.shown else ""


def _paid(names: Sequence[str], effect: effects.Pay) -> str:
    points = counted(effect.amount, "point")
    if effect.by is not None:
        payee = "" if effect.to is None else f" to {names[effect.to]}"
        return f"{names[effect.by]} paid {points}{payee}"
    assert effect.to is not None
    return f"{names[effect.to]} gained {points}"
