"""What a player can look up at a prompt: how to play, the cards, the yaku, and a hint."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from koikoi.bots.search import Option
from koikoi.cards import DECK
from koikoi.game.moves import Move
from koikoi.game.view import View
from koikoi.render.card_text import month_label, with_kind
from koikoi.render.progress import progress_of
from koikoi.render.row_words import RowWords
from koikoi.render.screen import Screen
from koikoi.rules.rows import title_of

_HOW_TO_PLAY = (
    "The deck has 12 months, each with a flower and four cards. From the rarest, the kinds of "
    "card are brights, animals, ribbons (some marked poetry, blue or grass) and chaff.",
    "Play a card from your hand. It captures a card of its month from the field, or else stays "
    "there. Then the top card of the stock, the face-down pile, does the same.",
    "Only sets of captured cards score. They are called yaku: 'Three Brights 2/3' means that two "
    "of the three cards are in, and '= 5' that it is made. With a yaku, stop and score it, or "
    "call koi-koi to play on for more, at the risk that your opponent scores first.",
)
_COMMANDS = (
    ("1, 2, ...", "choose by number, or by a card's name: crane, pine ribbon"),
    ("hint", "what the search bot would do, and the points it expects"),
    ("yaku", "what each yaku needs and pays, and how near you both are"),
    ("cards", "the 48 cards, by month"),
    ("rules", "this variant's rules"),
    ("table", "show the table again"),
    ("quit", "leave; the game is saved"),
)


def help_lines(screen: Screen) -> list[Text]:
    lines = [line for words in _HOW_TO_PLAY for line in screen.lines(screen.text(words))]
    for word, does in _COMMANDS:
        lines += screen.hanging(Text(f"  {word:<11}", "bold"), does)
    return lines


def deck_lines(screen: Screen) -> list[Text]:
    return [
        line
        for month, cards in groupby(DECK, lambda card: card.month)
        for line in screen.flow(
            Text(f"{month_label(month, 2):<17}", "cyan"), map(with_kind, cards), ", "
        )
    ]


def yaku_lines(view: View, names: Sequence[str], screen: Screen) -> list[Text]:
    """Each yaku that someone can still make: its points, its cards, and both players' progress."""
    words, lines = RowWords(view.variant), []
    seats = (view.seat, 1 - view.seat)
    progress = [{one.id: one for one in progress_of(view, seat)} for seat in seats]
    for yaku in view.variant.yaku.values():
        if not any(yaku.id in own for own in progress):
            continue
        standings = ", ".join(
            f"{names[seat]} {own[yaku.id].standing if yaku.id in own else 'cannot'}"
            for seat, own in zip(seats, progress, strict=True)
        )
        title = screen.text(f"{title_of(yaku)} ({words.yaku_points(yaku)}): ", "bold")
        needs = screen.text(f"{words.needs(yaku.needs)}.")
        lines += screen.flow("", [title + needs, screen.text(standings, "cyan")], " ", indent=2)
    return lines or [Text("No yaku can be made any more.")]


def hint_lines(ranked: Sequence[Option], numbered: Sequence[Move], screen: Screen) -> list[Text]:
    """The bot's move, and then every move by the points that it expects."""
    lead = f"Hint: {ranked[0].move}. Points are your expected gain over the opponent this round."
    lines = [*screen.lines(screen.text(lead)), Text("points  match chance", "dim")]
    for option in sorted(ranked, key=lambda option: -option.expected_points):
        figures = f"{option.expected_points:+z6.1f}  {option.match_chance:4.0%}  "
        lines += screen.hanging(figures, f"{numbered.index(option.move) + 1}) {option.move}")
    return lines
