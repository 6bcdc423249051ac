"""Turns what a player types into one of their moves."""

import contextlib
import unicodedata

from koikoi.cli.session.keyboard import is_typed, word_of
from koikoi.presentation.scene.names import move_words
from koikoi.presentation.scene.parts import Choice, Scene
from koikoi.presentation.terminal.card_text import month_label, with_kind
from koikoi.presentation.terminal.guide import COMMANDS
from koikoi.presentation.terminal.story import capture_words
from koikoi.rules.card_names import card_name, group_name, month_name
from koikoi.rules.cards import FLOWERS, Card, find_card, other_names
from koikoi.rules.moves import Move
from koikoi.util.errors import NotationError
from koikoi.util.messages import all_of, any_of, code, msg, paragraph, render
from koikoi.util.text import fold, nearest, quote

_CALL_WORDS = {
    "s": "stop",
    "yameta": "stop",
    "shobu": "stop",
    "勝負": "stop",
    "あがり": "stop",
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


def _choices(scene: Scene) -> tuple[Choice, ...]:
    return scene.decision.choices if scene.decision else ()


def _legal(scene: Scene) -> list[Move]:
    return [choice.move for choice in _choices(scene)]


def read_answer(text: str, scene: Scene, lang: str) -> Move:
    """The move that a number, a card's name or a move in full stands for. Raises NotationError."""
    options, word = options_of(scene), word_of(text)
    advice = msg(
        "Type a number from 1 to {last}, a name, or {help}.",
        last=len(options),
        help=COMMANDS["help"][0],
    )
    if word.isdecimal():
        if len(word) > 3 or not 1 <= int(word) <= len(options):
            problem = msg("There is no choice {text}.", text=quote(text))
            raise NotationError(paragraph(problem, advice))
        fits = [options[int(word) - 1]]
    elif not word:
        raise NotationError(advice)
    else:
        fits = _as_printed(text, scene) or _named(text, options, scene, lang)
        fits = fits or _named(text, list(_forbidden(scene)), scene, lang)
    if len(fits) > 1:
        names = any_of(_name(move, scene) for move in fits)
        raise NotationError(msg("{text} could be {moves}. Which?", text=quote(text), moves=names))
    if not fits:
        close = nearest(word, (render(_name(move, scene), lang) for move in options))
        hint = msg("Did you mean {name}?", name=quote(close)) if close else advice
        problem = msg("{text} is not one of your choices.", text=quote(text))
        raise NotationError(paragraph(problem, hint))
    if fits[0] not in _legal(scene):
        raise NotationError(_refusal(fits[0], scene))
    return fits[0]


def _forbidden(scene: Scene) -> dict[Move, str]:
    """The moves that a house rule has taken away, each with the rule's name."""
    cards = {Move("play", (h.card,)): h.forbidden_by for h in scene.hand if h.is_forbidden}
    return cards | {c.move: c.label for c in (scene.decision.forbidden if scene.decision else ())}


def _refusal(move: Move, scene: Scene) -> str:
    rule, name = code(_forbidden(scene)[move]), _name(move, scene)
    allowed = any_of(_name(legal, scene) for legal in _legal(scene))
    forbids = msg("The house rule {rule} forbids {move} now.", rule=rule, move=name)
    if scene.decision and all(legal.kind != move.kind for legal in _legal(scene)):
        return paragraph(forbids, scene.decision.note)
    return paragraph(
        forbids,
        msg("Play {moves}.", moves=allowed)
        if move.kind == "play"
        else msg("Take {moves}.", moves=allowed),
    )


def _name(move: Move, scene: Scene) -> str:
    """A move without its verb, where its cards or its kind tell it from the rest."""
    if move.kind in ("play", "take") and move.cards:
        return all_of(move.cards)
    return group_name(move.name) if move.kind == "choose" else move_words(move, scene.call)


def _as_printed(text: str, scene: Scene) -> list[Move]:
    """The moves that the table or a hint calls just this, in any language."""
    fits = []
    for choice in _choices(scene):
        move = choice.move
        names = [choice.label, choice.japanese, move_words(move, scene.call)]
        if move.kind == "take":
            names.append(capture_words(choice, scene))
        elif move.kind == "do":
            names += [move.name, str(move).removeprefix("do ")]
        if is_typed(text, *names):
            fits.append(move)
    return fits


def _named(text: str, options: list[Move], scene: Scene, lang: str) -> list[Move]:
    if not options:
        return []
    kind, text = options[0].kind, unicodedata.normalize("NFKC", text)
    for spelling in (_CALL_WORDS.get(fold(text), text), f"{kind} {text}"):
        with contextlib.suppress(NotationError):
            if (move := Move.parse(spelling)) in options:
                return [move]
    word = fold(text).removeprefix(f"{kind}-")
    options = [move for move in options if move.kind == kind]  # a card's name means to play it
    with contextlib.suppress(NotationError):
        card = find_card(word)
        return [move for move in options if card in move.cards]
    months = _months(scene.eleventh_month, lang)
    return [move for move in options if any(_describes(word, c, months) for c in move.cards)]


def _months(eleventh: str, lang: str) -> dict[str, str]:
    """The flower that each month's name stands for at this table."""
    names = {}
    for month, flower in enumerate(FLOWERS, 1):
        for label in (month_name(month, eleventh), month_label(month, eleventh)):
            names[fold(render(label, lang)).partition("-")[0]] = flower
    return names


def _describes(word: str, card: Card, months: dict[str, str]) -> bool:
    """Whether words such as `pine`, `ribbon` or `pine chaff` fit a card."""
    if is_typed(word, card_name(card.id), with_kind(card)):
        return True
    known = {*card.id.split("-"), card.flower, card.kind}
    return all(
        part in known or (months.get(part) or other_names().get(part)) in known
        for part in word.split("-")
    )
