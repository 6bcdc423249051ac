"""What to call the players, their moves, the cards and the months."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from koikoi.game.record import HUMAN, Record
from koikoi.loader.schema.validation import defaults
from koikoi.rules.card_names import WILLOW, card_name, group_name, month_name
from koikoi.rules.cards import FLOWERS, Card
from koikoi.rules.moves import Move
from koikoi.rules.result import seats_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import all_of, capitalised, code, msg, tagged

_YOU_WITHIN = msg("you", context="the reader, as a player's name")
YOU = capitalised(_YOU_WITHIN)
_PLAYER = msg("Player", context="the name of a person who gave none")
# "search won" would read as a verb.
_BOTS = {
    "easy": msg("Easy bot"),
    "normal": msg("Normal bot"),
    "hard": msg("Hard bot"),
    "random": msg("Random bot"),
    "greedy": msg("Greedy bot"),
    "search": msg("Search bot"),
}
NOTHING = msg("nothing", context="no card is taken")


def seat_names(record: Record, you: int | None) -> tuple[str, ...]:
    """A name for each seat. The only person, if unnamed and in the seat `you`, is `YOU`."""
    return names_of(record.players, record.seats or [""] * len(record.players), you)


def names_of(labels: Sequence[str], kinds: Sequence[str], you: int | None) -> tuple[str, ...]:
    """`seat_names`, from a record's `players` and `seats`."""
    names = []
    for seat, (label, kind) in enumerate(zip(labels, kinds, strict=True)):
        if label == HUMAN:
            is_you = seat == you and labels.count(HUMAN) == kinds.count(HUMAN) == 1
            names.append(YOU if is_you else _PLAYER)
        else:
            names.append(bot_name(label) if label == kind else label)
    return tuple(
        msg("{name} {seat}", context="one of some players with the same name", name=name, seat=seat)
        if names.count(name) > 1
        else name
        for seat, name in enumerate(names, 1)
    )


def bot_name(kind: str) -> str:
    return _BOTS.get(kind) or msg("{kind} bot", kind=code(kind[:1].upper() + kind[1:]))


def within_sentences(names: Sequence[str]) -> list[str]:
    """The names for the middle of a sentence. A person who is named "You" keeps the capital."""
    return [_YOU_WITHIN if name is YOU else name for name in names]


def side_name(variant: Variant, names: Sequence[str], side: int) -> str:
    """A lone player's name, or both partners'."""
    partners = [names[seat] for seat in seats_of(rulebook(variant).config, side)]
    return all_of(partners) if partners[1:] else partners[0]


def side_names(variant: Variant, names: Sequence[str]) -> list[str]:
    return [side_name(variant, names, side) for side in range(rulebook(variant).config.sides)]


def the_others(sides: int) -> str:
    return msg("the others") if sides > 2 else msg("the other side")


def is_koi_koi(call: str) -> bool:
    """Whether a game's word for playing on is the default."""
    return bool(call == defaults()["call"])


def stop_word(call: str) -> str:
    """The word for stopping that goes with a game's word for playing on."""
    if is_koi_koi(call):
        return msg("stop", context="the choice beside koi-koi")
    return msg("stop", context="the choice beside another call, such as Go")


def move_words(move: Move, call: str = "") -> str:
    """A move as people read it. `call` is the game's word for playing on."""
    cards = all_of(move.cards)
    match move.kind:
        case "play":
            return msg("play {card}", context="a move", card=cards)
        case "take" if move.cards:
            return msg("take {cards}", context="a move", cards=cards)
        case "take":
            return msg("take none", context="a move")
        case "choose":
            return msg("choose {kind}", context="a move", kind=group_name(move.name))
        case "pass":
            return msg("pass", context="a move")
        case "stop":
            return stop_word(call)
        case "koikoi":
            return call or code(move)
        case "do":
            return remarked(move.label, cards)
    assert_never(move.kind)


def remarked(text: str, remark: str) -> str:
    """A text with a remark in brackets, if there is one."""
    if not remark:
        return text
    return msg("{text} ({remark})", context="a remark in brackets", text=text, remark=remark)


def pause(separator: str) -> str:
    """A separator after which a narrow screen should break the line, if it must break it."""
    return tagged(separator, pause="")


COMMA = pause(msg(", ", context="between the items of a list"))
SEMICOLON = pause(msg("; ", context="between items that may have commas"))


def month_words(month: int, eleventh: str) -> str:
    """A month's name. Readers differ over the last two, so those have their flowers too."""
    flower = group_name(FLOWERS[month - 1]) if month >= WILLOW else ""
    return remarked(month_name(month, eleventh), flower)


def card_title(card: Card) -> str:
    """A card's name, to stand by itself."""
    return capitalised(card_name(card.id))


def named(card: Card) -> str:
    """A card in prose, where English has no id. The plain cards of a month share one name."""
    return tagged(card_name(card.id), card=card.id)


def card_names(cards: Iterable[Card]) -> str:
    return all_of(map(named, cards))
