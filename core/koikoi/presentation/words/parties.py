"""The players whom a formula speaks of, as the arguments of its phrases."""

from dataclasses import dataclass

from koikoi.rules.variant import Variant
from koikoi.util.messages import msg


@dataclass(frozen=True)
class Party:
    who: str
    whose: str
    pile: str


YOU = Party(
    msg("you", context="whom a rule is about"),
    msg("your", context="whom a rule is about"),
    msg("your pile"),
)
_YOUR_TEAM = Party(
    msg("your team", context="whom a rule is about"),
    msg("your team's", context="whom a rule is about"),
    msg("your team's pile"),
)
_OPPONENT = Party(
    msg("your opponent", context="whom a rule is about"),
    msg("your opponent's", context="whom a rule is about"),
    msg("your opponent's pile"),
)
_OTHER_TEAM = Party(
    msg("the other team", context="whom a rule is about"),
    msg("the other team's", context="whom a rule is about"),
    msg("the other team's pile"),
)
_PAYER = Party(
    msg("that opponent", context="whom a rule is about"),
    msg("that opponent's", context="whom a rule is about"),
    msg("that opponent's pile"),
)
SEVERAL = Party(
    msg("your opponents together", context="whom a rule is about"),
    msg("all your opponents'", context="whom a rule is about"),
    msg("your opponents' combined pile"),
)


def parties_of(variant: Variant, of_payer: bool) -> tuple[Party, Party]:
    """The side being scored, and its "opponent". With `of_payer`, that is one of several."""
    if variant.teams:
        return _YOUR_TEAM, _OTHER_TEAM
    if variant.players > 2:
        return YOU, _PAYER if of_payer else SEVERAL
    return YOU, _OPPONENT
