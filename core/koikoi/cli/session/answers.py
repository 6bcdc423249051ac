"""Turns what a player types into one of their moves."""

import contextlib

from koikoi.cards import Card, find_card, other_names
from koikoi.errors import NotationError
from koikoi.game.moves import Move
from koikoi.scene.parts import Scene
from koikoi.text import fold, join_words, nearest, quote

_CALL_WORDS = {
    "s": "stop",
    "yameta": "stop",
    "shobu": "stop",
    "勝負": "stop",
    "k": "koikoi",
    "koi": "koikoi",
}


def options_of(scene: Scene) -> list[Move]:
    """What the numbers at a prompt stand for. Every hand card has one, allowed or not."""
    if scene.decision and scene.decision.kind == "play":
        return [Move("play", (held.card,)) for held in scene.hand]
    return _legal(scene)


def _legal(scene: Scene) -> list[Move]:
    return [choice.move for choice in scene.decision.choices] if scene.decision else []


def read_answer(text: str, scene: Scene) -> Move:
    """The move that a number, a card's name or a move in full stands for. Raises NotationError."""
    options, word = options_of(scene), fold(text).strip(".)")
    advice = f"Type a number from 1 to {len(options)}, a name, or help."
    if word.isdecimal():
        if len(word) > 3 or not 1 <= int(word) <= len(options):
            raise NotationError(f"There is no choice {quote(text)}. {advice}")
        fits = [options[int(word) - 1]]
    else:
        fits = _named(text, options)
    if len(fits) > 1:
        raise NotationError(f"{quote(text)} could be {join_words(map(_name, fits), 'or')}. Which?")
    if not fits:
        close = nearest(word, map(_name, options)) if word else None
        hint = f"Did you mean {quote(close)}?" if close else advice
        raise NotationError(f"{quote(text)} is not one of your choices. {hint}" if word else advice)
    if fits[0] not in _legal(scene):
        allowed = join_words(map(_name, _legal(scene)), "or")
        raise NotationError(f"A house rule forbids {_name(fits[0])} now. Play {allowed}.")
    return fits[0]


def _name(move: Move) -> str:
    return str(move).partition(" ")[2] or str(move)


def _named(text: str, options: list[Move]) -> list[Move]:
    kind = options[0].kind
    for spelling in (_CALL_WORDS.get(fold(text), text), f"{kind} {text}"):
        with contextlib.suppress(NotationError):
            if (move := Move.parse(spelling)) in options:
                return [move]
    word = fold(text).removeprefix(f"{kind}-")
    with contextlib.suppress(NotationError):
        card = find_card(word)
        return [move for move in options if card in move.cards]
    return [move for move in options if any(_describes(word, card) for card in move.cards)]


def _describes(word: str, card: Card) -> bool:
    """Whether words such as `pine`, `ribbon` or `pine chaff` fit a card."""
    known = {*card.id.split("-"), card.flower, card.kind}
    return all(part in known or other_names().get(part) in known for part in word.split("-"))
