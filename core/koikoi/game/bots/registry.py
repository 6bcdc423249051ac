"""Finds a bot by its name."""

import random
from collections.abc import Iterable
from dataclasses import replace

from koikoi.game.bots.search import MAX_PLAYOUTS, SearchBot
from koikoi.game.bots.simple import easy_bot, greedy_bot, normal_bot, random_bot
from koikoi.game.match import Bot
from koikoi.game.view import View
from koikoi.hooks.discovery import Catalogue, StrPath
from koikoi.hooks.loading import supplied
from koikoi.rules.moves import Move
from koikoi.util.errors import NotationError
from koikoi.util.messages import msg, verbatim
from koikoi.util.text import fold, quote, suggest

BUILT_IN: dict[str, Bot] = {
    "random": random_bot,
    "greedy": greedy_bot,
    "search": SearchBot(),
    "easy": easy_bot,
    "normal": normal_bot,
    "hard": SearchBot(is_interactive=True),
}
# The levels that menus offer, strongest first
LEVELS = {
    "hard": msg("thinks ahead", context="how a bot plays"),
    "normal": msg("plays soundly", context="how a bot plays"),
    "easy": msg("a beginner", context="how a bot plays"),
}


def load_bot(name: str, *, plugin_path: Iterable[StrPath] = ()) -> Bot:
    """`easy`, `normal`, `hard`, `random`, `greedy`, `search`, `search:N` or `plugin:name`."""
    family, colon, detail = fold(name).partition(":")
    if not colon and family in BUILT_IN:
        return BUILT_IN[family]
    if family == "search":
        if not (detail.isdecimal() and len(detail) < 10 and 0 < int(detail) <= MAX_PLAYOUTS):
            most, given = MAX_PLAYOUTS, quote(detail)
            raise NotationError(
                msg("search:N takes 1 to {most:,} playouts, not {value}", most=most, value=given)
            )
        return SearchBot(int(detail))
    if colon and family not in BUILT_IN:
        return _plugin_bot(name, Catalogue(plugin_path))
    choices = msg("Bots are easy, normal, hard, random, greedy, search, search:N and plugin:name.")
    hint = choices if family == "human" else suggest(name, [*BUILT_IN, "human"], choices)
    raise NotationError(msg("there is no bot {name}. {hint}", name=quote(name), hint=hint))


def _plugin_bot(name: str, catalogue: Catalogue) -> Bot:
    plugin, function = supplied(name, "koikoi_bots", catalogue)
    hook = plugin.hooks["koikoi_bots"]
    if not callable(function):
        raise hook.wrong(function, msg("bots: functions of a view and a generator"))
    code = replace(hook, role=msg("the bot {name}", name=verbatim(name)), function=function)

    def checked(view: View, rng: random.Random) -> Move:
        answer = code(view, rng)
        for move in view.legal_moves:
            if answer in (move, str(move)):
                return move
        raise code.wrong(answer, msg("one of view.legal_moves"))

    return checked
