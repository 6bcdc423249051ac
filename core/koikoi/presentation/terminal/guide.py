"""The output of the `help`, `cards`, `yaku` and `hint` commands at the terminal's prompt."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from koikoi.presentation.scene.hints import Hint
from koikoi.presentation.scene.names import COMMA, move_words
from koikoi.presentation.scene.parts import Progress, Scene, figure_of
from koikoi.presentation.terminal.card_text import coloured, month_label, place_of, with_kind
from koikoi.presentation.terminal.screen import Screen
from koikoi.presentation.words.guide import how_to_play
from koikoi.presentation.words.phrases import labelled
from koikoi.presentation.words.scoring import RowWords
from koikoi.rules.card_names import card_name
from koikoi.rules.moves import Move
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant
from koikoi.util.messages import all_of, any_of, joined, listed, msg, paragraph, tagged

_MOST_MISSING = 3  # a yaku's missing cards are listed only up to this many
# What is typed for each command, and what it does
COMMANDS = {
    "hint": (msg("hint", context="a command"), msg("what the search bot would do, and why")),
    "undo": (msg("undo", context="a command"), msg("take back your last move, against bots")),
    "yaku": (
        msg("yaku", context="a command"),
        msg("what each yaku needs and pays, and how near everyone is"),
    ),
    "cards": (msg("cards", context="a command"), msg("the deck, by month")),
    "rules": (msg("rules", context="a command"), msg("this variant's rules")),
    "table": (msg("table", context="a command"), msg("show the table again, in full")),
    "help": (msg("help", context="a command"), ""),
    "quit": (msg("quit", context="a command"), msg("leave; the game is saved")),
}


def help_lines(variant: Variant, screen: Screen) -> list[Text]:
    lines = [line for words in how_to_play(variant) for line in screen.lines(screen.text(words))]
    examples = listed(map(card_name, ("crane", "pine-ribbon")))
    choosing = "1, 2, ...", msg("choose by number, or by a card's name: {cards}", cards=examples)
    for word, does in (choosing, *(row for row in COMMANDS.values() if row[1])):
        lines += screen.hanging(screen.padded(joined(("  ", word)), 13, "bold"), does)
    return lines


def deck_lines(variant: Variant, screen: Screen) -> list[Text]:
    eleventh = variant.eleventh_month
    deck = sorted(variant.deck, key=lambda card: place_of(card, eleventh, screen.lang))
    months = {
        month_label(month, eleventh): [coloured(with_kind(card), screen) for card in cards]
        for month, cards in groupby(deck, lambda card: card.month)
    }
    width = max(screen.text(label).cell_len for label in months) + 2
    return [
        line
        for label, cards in months.items()
        for line in screen.flow(screen.padded(label, width, "cyan"), cards, COMMA)
    ]


def yaku_lines(scene: Scene, variant: Variant, screen: Screen) -> list[Text]:
    """Each yaku that someone can still make: its points, its cards, and each side's progress."""
    words, lines = RowWords(variant), []
    sides = sorted(scene.sides, key=lambda side_view: scene.seat not in side_view.seats)
    progress = [{one.id: one for one in side_view.yaku} for side_view in sides]
    cannot = msg("cannot", context="make a yaku any more")
    for yaku in variant.yaku.values():
        if not any(yaku.id in own for own in progress):
            continue
        standings = listed(
            figure_of(side_view.name, own[yaku.id].standing if yaku.id in own else cannot)
            for side_view, own in zip(sides, progress, strict=True)
        )
        title = msg("{yaku} ({points})", yaku=title_of(yaku), points=words.worth(yaku))
        aim = labelled(tagged(title, style="bold"), words.aim(yaku))
        parts = [coloured(aim, screen), screen.text(standings, "cyan")]
        if (own := progress[0].get(yaku.id)) and (advice := _advice(own)):
            parts.append(screen.text(msg("({remark})", remark=advice)))
        lines += screen.flow("", parts, " ", indent=2)
    return lines or [screen.text(msg("No yaku can be made any more."))]


def _advice(own: Progress) -> str:
    if own.held_back or not (own.have and 0 < len(own.missing) <= _MOST_MISSING):
        return own.held_back
    needs_all = len(own.missing) == own.needed - own.have
    return msg("you lack {cards}", cards=(all_of if needs_all else any_of)(own.missing))


def hint_lines(hint: Hint, numbered: Sequence[Move], call: str, screen: Screen) -> list[Text]:
    """The bot's move and its reason, and then every move by the points that it expects."""
    best = msg("Hint: {move}.", move=move_words(hint.options[0].move, call))
    lines = screen.lines(screen.text(paragraph(best, hint.reason)))
    # For stop or koi-koi, show the change in the total, so that it matches the prompt's number.
    is_call = hint.options[0].move.kind in ("stop", "koikoi")
    # Translators: The first two words head columns of figures, of which each is 6 cells wide.
    heading = msg("points  match chance  (points: your expected gain over an opponent)")
    if is_call:
        heading = msg("points  match chance  (points: what your total gains)")
    lines += screen.lines(screen.text(heading, "dim"))
    for option in sorted(hint.options, key=lambda option: -option.expected_points):
        points = option.own_gain if is_call else option.expected_points
        figures = f"{points:+z6.1f}  {option.match_chance:4.0%}  "
        number = f"{numbered.index(option.move) + 1}) "
        lines += screen.hanging(figures, joined((number, move_words(option.move, call))))
    return lines
