"""Plain data for the moves, questions and pending actions that plugins add to a state."""

from typing import NamedTuple

from koikoi.util.errors import PluginError
from koikoi.util.messages import msg, verbatim


class Site(NamedTuple):
    """The source line in a plugin's hook that returned something, for error messages."""

    plugin: str
    hook: str
    file: str
    line: int

    def error(self, problem: str) -> PluginError:
        # Translators: A plugin's function, and then what it did wrong, such as "is implemented
        # twice" or "returned 3, and must return True". The problem has no subject of its own.
        said = msg("{hook} {problem}", hook=verbatim(self.hook), problem=problem)
        return PluginError(self.plugin, said, self.file, self.line)


class Offer(NamedTuple):
    """A plugin's move, or an answer to its question. If it `is_free`, a card is still to play."""

    site: Site
    name: str
    cards: int
    label: str
    is_free: bool
    is_required: bool
    is_secret: bool


class Question(NamedTuple):
    """A plugin's question. `places` is where the answers' cards were: see `effects.places_of`."""

    seat: int
    text: str
    answers: tuple[Offer, ...]
    places: tuple[int, ...]


class FollowUp(NamedTuple):
    """A plugin's move that is made automatically, without a player's decision."""

    seat: int
    offer: Offer


class Remainder(NamedTuple):
    """The hook calls left at an interrupted hook point: those of `plugin` and later plugins."""

    seat: int
    hook: str
    plugin: str
    arguments: tuple[object, ...]
    card: int  # that the hook is given, if any


class ExtraFlip(NamedTuple):
    """A request to turn the stock's top card and match it against the field."""


class ExtraPlay(NamedTuple):
    """A request that the seat to move play this card, if it is still in their hand."""

    card: int


# An item of `State.agenda`. All of them are handled before the turn continues.
PendingAction = Question | FollowUp | Remainder | ExtraFlip | ExtraPlay
