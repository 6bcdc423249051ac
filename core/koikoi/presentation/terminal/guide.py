"""The output of the `help`, `cards`, `yaku` and `hint` commands at the terminal's prompt."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from koikoi.presentation.scene.hints import Hint
from koikoi.presentation.scene.names import move_words
from koikoi.presentation.scene.parts import Scene
from koikoi.presentation.terminal.card_text import month_label, with_kind
from koikoi.presentation.terminal.screen import Screen
from koikoi.presentation.words.guide import how_to_play
from koikoi.presentation.words.scoring import RowWords
from koikoi.rules.moves import Move
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant
from koikoi.util.text import join_words

_MOST_MISSING = 3  # a yaku's missing cards are listed only up to this many
_COMMANDS = (
    ("1, 2, ...", "choose by number, or by a card's name: crane, pine ribbon"),
    ("hint", "what the search bot would do, and why"),
    ("undo", "take back your last move, against bots"),
    ("yaku", "what each yaku needs and pays, and how near everyone is"),
    ("cards", "the deck, by month"),
    ("rules", "this variant's rules"),
    ("table", "show the table again, in full"),
    ("quit", "leave; the game is saved"),
)


def help_lines(variant: Variant, screen: Screen) -> list[Text]:
    lines = [line for words in how_to_play(variant) for line in screen.lines(screen.text(words))]
    for word, does in _COMMANDS:
        lines += screen.hanging(Text(f"  {word:<11}", "bold"), does)
    return lines


def deck_lines(variant: Variant, screen: Screen) -> list[Text]:
    return [
        line
        for month, cards in groupby(variant.deck, lambda card: card.month)
        for line in screen.flow(
            Text(f"{month_label(month):<19}", "cyan"), map(with_kind, cards), ", "
        )
    ]


def yaku_lines(scene: Scene, variant: Variant, screen: Screen) -> list[Text]:
    """Each yaku that someone can still make: its points, its cards, and each side's progress."""
    words, lines = RowWords(variant), []
    sides = sorted(scene.sides, key=lambda side_view: scene.seat not in side_view.seats)
    progress = [{one.id: one for one in side_view.yaku} for side_view in sides]
    for yaku in variant.yaku.values():
        if not any(yaku.id in own for own in progress):
            continue
        standings = ", ".join(
            f"{side_view.name} {own[yaku.id].standing if yaku.id in own else 'cannot'}"
            for side_view, own in zip(sides, progress, strict=True)
        )
        title = screen.text(f"{title_of(yaku)} ({words.yaku_points(yaku)}): ", "bold")
        parts = [title + screen.text(words.aim(yaku)), screen.text(standings, "cyan")]
        if (own := progress[0].get(yaku.id)) and own.held_back:
            parts.append(screen.text(f"({own.held_back})"))
        elif own and own.have and 0 < len(own.missing) <= _MOST_MISSING:
            link = "and" if len(own.missing) == own.needed - own.have else "or"
            parts.append(screen.text(f"(you lack {join_words(map(str, own.missing), link)})"))
        lines += screen.flow("", parts, " ", indent=2)
    return lines or [Text("No yaku can be made any more.")]


def hint_lines(hint: Hint, numbered: Sequence[Move], call: str, screen: Screen) -> list[Text]:
    """The bot's move and its reason, and then every move by the points that it expects."""
    best = move_words(hint.options[0].move, call)
    lines = screen.lines(screen.text(f"Hint: {best}. {hint.reason}"))
    # For stop or koi-koi, show the change in the total, so that it matches the prompt's number.
    is_call = hint.options[0].move.kind in ("stop", "koikoi")
    meaning = "what your total gains" if is_call else "your expected gain over an opponent"
    lines.append(Text(f"points  match chance  (points: {meaning})", "dim"))
    for option in sorted(hint.options, key=lambda option: -option.expected_points):
        points = option.own_gain if is_call else option.expected_points
        figures = f"{points:+z6.1f}  {option.match_chance:4.0%}  "
        lines += screen.hanging(
            figures, f"{numbered.index(option.move) + 1}) {move_words(option.move, call)}"
        )
    return lines
