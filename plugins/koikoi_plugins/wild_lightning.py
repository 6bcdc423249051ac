"""The lightning, played or turned, captures any one card on the field."""

from collections.abc import Sequence

from koikoi import Card, CardSet, Options, Position, Schema, hookimpl, msg


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(
        needs_pampas=Schema.switch(msg("It is wild only if pampas was dealt to the field."))
    )


@hookimpl
def koikoi_wild_cards() -> list[str]:
    return ["lightning"]


@hookimpl(when='card("lightning")')
def koikoi_captures(
    options: Options, position: Position, card: Card, captures: Sequence[CardSet]
) -> list[CardSet] | None:
    if card.id != "lightning":
        return None
    if options["needs_pampas"] and not position.dealt_to_field("pampas"):
        return None
    # The usual captures already cover the willows, and take a stack of them whole.
    usual = [cards for cards in captures if cards]
    others = [CardSet([other]) for other in position.field if other.month != card.month]
    return usual + others or None
