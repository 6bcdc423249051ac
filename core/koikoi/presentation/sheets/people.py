"""The parts of a rule sheet about people: handicaps, debts, and more people than seats."""

from dataclasses import asdict

from koikoi.presentation.sheets.in_force import InForce
from koikoi.presentation.words.people import handicap_in_words, handicap_of, sitting_out_in_words
from koikoi.presentation.words.phrases import in_points, labelled, sentence, with_full_stop
from koikoi.rules.people import SittingOut
from koikoi.rules.variant_queries import handicaps_wins
from koikoi.util.messages import msg, paragraph


def handicaps(rules: InForce) -> list[str]:
    variant = rules.variant
    lines = [
        with_full_stop(labelled(handicap_of(seat, variant), handicap_in_words(handicap)))
        for seat, handicap in variant.handicaps.items()
    ]
    if handicaps_wins(variant):
        has_others = rules.config.values_cards or "pay" in rules.verdicts
        lines.append(
            paragraph(
                msg("A handicap applies to every kind of win, after the other steps of the score."),
                msg("It lifts no score above {n}.", n=variant.score_cap)
                if variant.score_cap
                else "",
                msg("Card points and deals that pay are not changed by it.") if has_others else "",
            )
        )
    return [rules.told(line, "handicaps") for line in lines or [""]]


def debts(rules: InForce) -> list[str]:
    """What a loser is let off, by `shortfall` and the two limits."""
    variant, side = rules.variant, rules.words.side
    limits = {
        "shortfall": {
            "owed": "",
            "forgiven": msg(
                "Nobody pays more than their total. Add up all of a round's payments first, and "
                "then forgive whatever a loser cannot pay."
            ),
            "forgiven-at-once": msg(
                "Nobody pays more than their total. At each payment, forgive whatever the payer "
                "cannot pay."
            ),
        }[variant.shortfall],
        "winnings_limit": variant.winnings_limit
        and msg("From each loser, win at most {limit}.", limit=rules.words["winnings_limit"]),
        "payment_cap": variant.payment_cap
        and msg(
            "No {side} loses more than {points} in a round.",
            side=side,
            points=in_points(variant.payment_cap),
        ),
    }
    felt = {key: "" if key in rules.idle_keys else line or "" for key, line in limits.items()}
    lines = [rules.told(line, key) for key, line in felt.items()]
    if any(felt.values()) and not rules.words.has_two_sides:
        lines.append(
            msg(
                "No loser makes up for another. If several players gain, pay them in turn from "
                "the dealer."
            )
        )
    return lines


def sitting_out(rules: InForce) -> list[str]:
    """Nothing unless the rules differ from simply taking turns, and then only what differs."""
    given, usual = asdict(rules.variant.sitting_out), asdict(SittingOut())
    words = sitting_out_in_words(rules.variant.sitting_out)
    unusual = [
        key
        for key in words
        if given[key] != usual[key] and f"sitting_out.{key}" not in rules.idle_keys
    ]
    choosing = paragraph(
        msg(
            "Deal a hand to everyone. In turn, each stays or drops out, until the seats are "
            "filled. Anyone who has not been asked by then is forced out."
        ),
        msg("Nobody may drop out if that would leave a seat empty."),
        sentence(words["dealer_plays"]),
    )
    lines = [choosing, *(sentence(words[key]) for key in unusual if key != "dealer_plays")]
    return [rules.told(line if unusual else "", "sitting_out") for line in lines]
