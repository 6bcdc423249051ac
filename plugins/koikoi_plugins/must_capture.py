"""A player who can capture must play a card that does."""

from koikoi import CardSet, hookimpl


@hookimpl
def koikoi_playable(capturing: CardSet) -> CardSet | None:
    return capturing or None
