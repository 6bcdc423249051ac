"""Names the parts of a record, for the errors that point at them. Indexes count from 0."""

from koikoi.util.messages import code, listed, msg, verbatim


def at(place: object, problem: str | Exception) -> str:
    """A problem after its place, which is a file or one of the names below."""
    return msg("{place}: {problem}", place=verbatim(place), problem=problem)


def deal_place(deal: int, *keys: object) -> str:
    return listed([msg("deal {deal}", deal=deal + 1), *map(code, keys)])


def move_place(deal: int, move: int) -> str:
    return msg("deal {deal}, move {move}", deal=deal + 1, move=move + 1)


def pile_name(place: int, seats: int) -> str:
    """One of the piles that are dealt: each seat's hand, and then the field."""
    return msg("the hand of seat {seat}", seat=place) if place < seats else msg("the field")
