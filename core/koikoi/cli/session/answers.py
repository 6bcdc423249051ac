"""Turns what a player types into one of their moves."""

import contextlib

from koikoi.presentation.scene.parts import Scene
from koikoi.rules.cards import Card, find_card, other_names
from koikoi.rules.moves import Move
from koikoi.util.errors import NotationError
from koikoi.util.text import fold, join_words, nearest, quote

_CALL_WORDS = {
    "s": "stop",
    "yameta": "stop",
    "shobu": "stop",
    "勝負": "stop",
    "스톱": "stop",
    "스탑": "stop",
    "고": "koikoi",
    "k": "koikoi",
    "koi": "koikoi",
}


def options_of(scene: Scene) -> list[Move]:
    """What the numbers at a prompt stand for. Every hand card has one, allowed or not."""
    if scene.decision and scene.decision.kind == "play":
        others = [move for move in _legal(scene) if move.kind != "play"]
        return [*(Move("play", (held.card,)) for held in scene.hand), *others]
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
    elif word == fold(scene.call) and Move("koikoi") in options:
        fits = [Move("koikoi")]
    else:
        fits = _labelled(word, options) or _named(text, options)
        fits = fits or _named(text, list(_forbidden(scene)))
    if len(fits) > 1:
        raise NotationError(f"{quote(text)} could be {join_words(map(_name, fits), 'or')}. Which?")
    if not fits:
        close = nearest(word, map(_name, options)) if word else None
        hint = f"Did you mean {quote(close)}?" if close else advice
        raise NotationError(f"{quote(text)} is not one of your choices. {hint}" if word else advice)
    if fits[0] not in _legal(scene):
        allowed = join_words(map(_name, _legal(scene)), "or")
        problem = f"The house rule {_forbidden(scene)[fits[0]]} forbids {_name(fits[0])} now"
        raise NotationError(f"{problem}. {fits[0].kind.capitalize()} {allowed}.")
    return fits[0]


def _forbidden(scene: Scene) -> dict[Move, str]:
    """The moves that a house rule has taken away, each with the rule's name."""
    cards = {Move("play", (h.card,)): h.forbidden_by for h in scene.hand if h.is_forbidden}
    return cards | {c.move: c.label for c in (scene.decision.forbidden if scene.decision else ())}


def _labelled(word: str, options: list[Move]) -> list[Move]:
    """A plugin's moves go by their labels and names too."""
    new = [move for move in options if move.kind == "do"]
    return [move for move in new if word in (fold(move.label), move.name, fold(_name(move)))]


def _name(move: Move) -> str:
    return str(move).partition(" ")[2] or str(move)


def _named(text: str, options: list[Move]) -> list[Move]:
    if not options:
        return []
    kind = options[0].kind
    for spelling in (_CALL_WORDS.get(fold(text), text), f"{kind} {text}"):
        with contextlib.suppress(NotationError):
            if (move := Move.parse(spelling)) in options:
                return [move]
    word = fold(text).removeprefix(f"{kind}-")
    options = [move for move in options if move.kind == kind]  # a card's name means to play it
    with contextlib.suppress(NotationError):
        card = find_card(word)
        return [move for move in options if card in move.cards]
    return [move for move in options if any(_describes(word, card) for card in move.cards)]


def _describes(word: str, card: Card) -> bool:
    """Whether words such as `pine`, `ribbon` or `pine chaff` fit a card."""
    known = {*card.id.split("-"), card.flower, card.kind}
    return all(part in known or other_names().get(part) in known for part in word.split("-"))
