"""Hachi-hachi's rules in words. Its yaku have descriptions of their own."""

from collections.abc import Iterator

from koikoi import Options, Paragraph, RuleTable, Variant, msg
from koikoi_plugins.hachi_hachi.tokens import counters


def rule_text(options: Options, variant: Variant) -> Iterator[str | Paragraph | RuleTable]:
    kan = options["kan"]
    yield msg("Players count in kan, of {n} points each. This sheet gives the points.", n=kan)
    yield Paragraph(_multiplier(options), replaces="modifiers.multiplier")
    yield Paragraph("", replaces=[f"counters.{counter.id}" for counter in counters(options)])
    if variant.card_points_paid == "when-exhausted" and isinstance(variant.par, int):
        played_out = msg(
            "If nobody has a yaku by then, look for a special case, below. With none, each player "
            "gains the value of their captured cards less {par}, and the most card points wins.",
            par=variant.par,
        )
        yield Paragraph(played_out, replaces="exhausted")
    yield msg(
        "If you have called sage, you may cancel at the start of a later turn. You then win the "
        "round, and each opponent pays you half of your yaku."
    )
    yield RuleTable(
        msg(
            "Special cases. If the hands run out with no captured yaku, the first of these that "
            "applies wins the round. Card points, hand yaku and bonuses are then not paid."
        ),
        [msg("When", context="a special case"), msg("Each opponent pays")],
        [
            [msg("Everyone has 88 card points"), msg("{n} to the dealer", n=10 * kan)],
            [
                msg("You have 168 card points or more"),
                msg("{n}, and {extra} for each point more", n=10 * kan, extra=kan),
            ],
            [
                msg("You have 16 chaff or more, counting every willow as chaff"),
                msg("{n}, and {extra} for each card more", n=12 * kan, extra=2 * kan),
            ],
        ],
    )
    yield msg(
        "Bonus: each opponent pays you {n}, once, if you showed a triple and capture all four "
        "cards of its month. A hand with four of a month earns none.",
        n=kan,
    )
    yield msg(
        "Bonus: each opponent pays you {n} if you showed All Chaff, One Animal, One Ribbon, or "
        "Ribbons and Chaff, and reach 89 card points.",
        n=kan,
    )
    yield msg(
        "With more than three people, a hand that is forced out sells for half of its hand yaku, "
        "half of any other yaku that it holds complete, and 3 points for each bright, poetry "
        "ribbon or blue ribbon that is in neither."
    )


def _multiplier(options: Options) -> str:
    if not options["carry_tokens"]:
        return msg(
            "Multiplier: each crane, curtain or moon that is dealt to the field doubles every "
            "payment of the round, and each rain man or phoenix multiplies it by 4."
        )
    return msg(
        "Multiplier: each crane, curtain or moon that is dealt to the field makes a x2 token, and "
        "each rain man or phoenix a x4 token. A round spends one, which multiplies its every "
        "payment: the highest that was carried from earlier rounds, or else the highest new one. "
        "With none it is x1. The other tokens are carried, until the match ends."
    )
