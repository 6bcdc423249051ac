"""What to call the players, their moves and the cards."""

from collections.abc import Iterable, Sequence

from koikoi.game.record import HUMAN, Record
from koikoi.rules.cards import Card
from koikoi.rules.moves import Move
from koikoi.rules.result import seats_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.text import capitalised, join_words


def seat_names(record: Record, you: int | None) -> tuple[str, ...]:
    """A name for each seat. The only person, if unnamed and in the seat `you`, is `You`."""
    return names_of(record.players, record.seats or [""] * len(record.players), you)


def names_of(labels: Sequence[str], kinds: Sequence[str], you: int | None) -> tuple[str, ...]:
    """`seat_names`, from a record's `players` and `seats`."""
    names = []
    for seat, (label, kind) in enumerate(zip(labels, kinds, strict=True)):
        if label == HUMAN:
            is_you = seat == you and labels.count(HUMAN) == kinds.count(HUMAN) == 1
            names.append("You" if is_you else "Player")
        else:
            # "search won" would read as a verb.
            names.append(f"{capitalised(label)} bot" if label == kind else label)
    return tuple(
        f"{name} {seat}" if names.count(name) > 1 else name for seat, name in enumerate(names, 1)
    )


def side_name(variant: Variant, names: Sequence[str], side: int) -> str:
    """A lone player's name, or both partners'."""
    return join_words(names[seat] for seat in seats_of(rulebook(variant).config, side))


def side_names(variant: Variant, names: Sequence[str]) -> list[str]:
    return [side_name(variant, names, side) for side in range(rulebook(variant).config.sides)]


def the_others(sides: int) -> str:
    return "the others" if sides > 2 else "the other side"


def move_words(move: Move, call: str = "") -> str:
    """A move as people read it: a plugin's by its label, and most others as a record has them.

    `call` is the game's word for playing on.
    """
    if move.kind == "koikoi" and call:
        return call
    if move.kind != "do":
        return str(move)
    return f"{move.label} ({' '.join(map(str, move.cards))})" if move.cards else move.label


def card_title(card: Card) -> str:
    """`card_name`, to stand by itself."""
    return card_name(card).capitalize()


def card_name(card: Card) -> str:
    """A card's name within a sentence. The plain cards of a month share one."""
    return card.id.rstrip("-0123456789").replace("-", " ")


def card_names(cards: Iterable[Card]) -> str:
    return join_words(map(card_name, cards))
