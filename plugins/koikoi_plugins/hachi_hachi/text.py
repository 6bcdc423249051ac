"""Hachi-hachi's rules in words. Its yaku have descriptions of their own."""

from collections.abc import Iterator

from koikoi import Options, Paragraph, RuleTable, Variant, msg
from koikoi_plugins.hachi_hachi.tokens import counters


def rule_text(options: Options, variant: Variant) -> Iterator[str | Paragraph | RuleTable]:
    kan = options["kan"]
    yield msg("Players count in kan, of {n} points each. This sheet gives the points.", n=kan)
    yield Paragraph(_multiplier(options), replaces="modifiers.multiplier")
    yield Paragraph("", replaces=[f"counters.{counter.id}" for counter in counters(options)])
    if variant.unfinished_call == "all-collect" and "half" in variant.modifiers:
        after_sage = msg(
            "After a stop or a cancel, nobody else's captured yaku are paid. If the hands run out "
            "after a sage, each caller collects half of their yaku from both opponents, and the "
            "first caller wins the round. In none of these are card points paid."
        )
        yield Paragraph(after_sage, replaces="unfinished_call")
    if variant.card_points_paid == "when-exhausted" and isinstance(variant.par, int):
        played_out = msg(
            "If the hands run out with no captured yaku, look for a special case, below. With "
            "none, each player gains the value of their captured cards less {par}, and the most "
            "card points wins.",
            par=variant.par,
        )
        yield Paragraph(played_out, replaces="exhausted")
    yield msg(
        "Sage is this game's koi-koi. If you have called it, you may cancel at the start of a "
        "later turn. You then win the round, and each opponent pays you half of your yaku."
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
        "Bonus: each opponent pays you {n} if you showed a hand yaku of chaff other than One "
        "Bright, and reach 89 card points. Both bonuses are paid even if someone stops, and each "
        "opponent pays their own share of bonuses and hand yaku.",
        n=kan,
    )
    yield msg(
        "With more than three people, a hand that is forced out sells for half of its hand yaku, "
        "half of any other yaku that it holds complete, and 3 points for each bright, poetry "
        "ribbon or blue ribbon that is in neither. Those who sit out have no part in anything else "
        "but the fees. With the blank card, deal no field: its holder's other cards are the field."
    )


def _multiplier(options: Options) -> str:
    if not options["carry_tokens"]:
        return msg(
            "Multiplier: each crane, curtain or moon that is dealt to the field doubles every "
            "payment of the round, and each rain man or phoenix multiplies it by 4."
        )
    return msg(
        "Multiplier: each crane, curtain or moon that is dealt to the field makes a x2 token, and "
        "each rain man or phoenix a x4 token. Spend the highest token that was carried from "
        "earlier rounds, even if a new one is higher. If none was carried, spend the highest new "
        "one, or play at x1. Carry the rest, until the match ends. The token multiplies every "
        "payment of the round: yaku, card points, bonuses, special cases, fees and sales."
    )
