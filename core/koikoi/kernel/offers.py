"""What plugins put before a seat, or leave to be done. It is plain data, kept in a state."""

from typing import NamedTuple

from koikoi.util.errors import PluginError


class Site(NamedTuple):
    """The line of a plugin's hook that asked for something."""

    plugin: str
    hook: str
    file: str
    line: int

    def error(self, problem: str) -> PluginError:
        return PluginError(self.plugin, f"{self.hook} {problem}", self.file, self.line)


class Offer(NamedTuple):
    """A new move, or an answer to a question. One that `is_free` does not stand for a card."""

    site: Site
    name: str
    cards: int
    label: str
    is_free: bool
    is_required: bool
    is_secret: bool


class Question(NamedTuple):
    """`places` tells where the answers' cards lay when it was asked: see `effects.places_of`."""

    seat: int
    text: str
    answers: tuple[Offer, ...]
    places: tuple[int, ...]


class FollowUp(NamedTuple):
    """A move that a plugin makes for itself, with no decision."""

    seat: int
    offer: Offer


class Remainder(NamedTuple):
    """The rest of a moment: a hook of the plugins from `plugin` on, and its arguments."""

    seat: int
    hook: str
    plugin: str
    arguments: tuple[object, ...]


class ExtraFlip(NamedTuple):
    """The stock's top card is to meet the field."""


class ExtraPlay(NamedTuple):
    """The mover is to play a card, if they still hold it."""

    card: int


# What must be seen to before a turn goes on
PendingAction = Question | FollowUp | Remainder | ExtraFlip | ExtraPlay
