"""A variant's rules in sentences, made from the built variant so that they cannot drift."""

from dataclasses import dataclass

from koikoi.analysis.diff import tags_of
from koikoi.analysis.sample_hands import sample_hand
from koikoi.cards import BIT_OF, DECK, TAG_MASKS, Card
from koikoi.render.row_words import RowWords, options_in_words, sentence, tags_in_words
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.text import counted, join_words

_BOTH_LUCKY = {
    "redeal": "deal again",
    "draw": "the round is drawn",
    "dealer": "the dealer wins, with the dealer's own points",
    "play": "play the round as though neither were",
}
_PAYMENT = {
    "bank": "The winner adds the score to their total.",
    "transfer": "The loser pays the score to the winner.",
    "deduct": "The loser takes the score off their total, and the winner gains nothing.",
}
_NEXT_DEALER = {
    "winner": "The winner of a round deals the next.",
    "loser": "The loser of a round deals the next.",
    "alternate": "After a round is won, the deal passes to the other player.",
}


@dataclass(frozen=True)
class YakuEntry:
    """One yaku as the sheet shows it."""

    title: str
    japanese: str
    points: str
    rule: str
    example: tuple[Card, ...]


@dataclass(frozen=True)
class RuleSheet:
    """The text of a rule sheet, ready for any format."""

    title: str
    description: str
    source: str
    sections: dict[str, list[str]]
    yaku: list[YakuEntry]


def rule_sheet(variant: Variant) -> RuleSheet:
    words = RowWords(variant)
    sections = {
        "The deal": _deal(variant, words),
        "A turn": _turn(variant),
        "Stop or koi-koi": _calling(variant, words),
        "The score": _scoring(variant, words),
        "The match": _match(variant),
        "Special cards": _special_cards(variant),
        "House rules from plugins": _plugins(variant),
    }
    yaku = [
        YakuEntry(
            title_of(row),
            row.japanese,
            words.yaku_points(row),
            words.yaku(row),
            sample_hand(row, variant),
        )
        for row in variant.yaku.values()
    ]
    told = [entry.rule for entry in yaku] + [line for part in sections.values() for line in part]
    if any("round's month" in line for line in told):
        sections["The match"].append("The round's month is January in round 1, and so on in turn.")
    filled = {title: lines for title, lines in sections.items() if lines}
    return RuleSheet(variant.name, variant.description, variant.source, filled, yaku)


def _deal(variant: Variant, words: RowWords) -> list[str]:
    lines = [
        "Cut for the first deal: the earlier month deals.",
        f"Deal {counted(variant.hand_size, 'card')} to each player and "
        f"{variant.field_size or 'none'} face up to the field, two at a time. "
        "The rest is the stock. Stack any three field cards of one month.",
    ]
    checks = sorted(variant.deal_checks.values(), key=lambda check: check.then == "win")
    lines += [f"{title_of(check)}: {words.deal_check(check)}." for check in checks]
    if sum(check.then == "win" for check in checks) > 1:
        lines.append("Only a player's best lucky deal is paid.")
    if any(check.then == "win" and check.in_ == "hand" for check in checks):
        lines.append(f"If both players are lucky, {_BOTH_LUCKY[variant.both_lucky]}.")
    return lines


def _turn(variant: Variant) -> list[str]:
    when = "Then" if variant.draw == "always" else "Only if it captured nothing,"
    return [
        f"The dealer starts. Play a card from your hand. {when} turn the top card of the stock.",
        "Each card captures a field card of its month: choose one of two, and take a stack of "
        "three whole. With no match, it stays on the field.",
    ]


def _calling(variant: Variant, words: RowWords) -> list[str]:
    least = variant.stop_minimum
    enough = "you have a yaku"
    if isinstance(least, str) or least > 1:
        enough = (
            "your yaku reach the minimum"
            if isinstance(least, str)
            else f"your yaku come to {least} or more"
        )
    minimum = [f"The minimum is {words.formulas.amount(least)}."] * isinstance(least, str)
    if not variant.may_call:
        return [
            f"If {enough} after your turn, you win the round. Nobody may call koi-koi.",
            *minimum,
        ]
    lines = [
        f"If {enough} after your turn, stop and win the round, or call koi-koi and play on.",
        *minimum,
    ]
    if isinstance(variant.may_call, str):
        lines.append(f"You may call only if {words.formulas.condition(variant.may_call)}.")
    also = ", with a yaku that you did not have" if variant.after_call == "new-yaku" else ""
    lines.append(f"After a call, you need a higher yaku total before you can stop{also}.")
    last = "with your last card" if variant.last_card == "stop" else "on the round's very last turn"
    return [*lines, f"If you score {last}, you must stop."]


def _scoring(variant: Variant, words: RowWords) -> list[str]:
    lines = ["Only the winner scores. Add up their yaku; one card may serve several."]
    modifiers = [
        (row.times is not None, f"{title_of(row)}: {words.modifier(row)}.")
        for row in variant.modifiers.values()
    ]
    lines += [line for multiplies, line in modifiers if not multiplies]
    if variant.doubling_threshold:
        lines.append(
            f"If the yaku alone total {variant.doubling_threshold} or more, double the score."
        )
    lines += [line for multiplies, line in modifiers if multiplies]
    if any(
        isinstance(row.add, str) or (isinstance(row.add, int) and row.add < 0)
        for row in variant.modifiers.values()
    ):
        lines.append("A score is never less than 0.")
    if variant.score_cap:
        lines.append(f"A score is never more than {variant.score_cap}.")
    outcome = {
        "replay": "nobody scores, and the same dealer deals that round again",
        "draw": "the round is drawn",
        "dealer-wins": f"the dealer wins exactly {counted(variant.dealer_privilege, 'point')}",
    }[variant.exhausted]
    if variant.unfinished_call == "collect":
        outcome = (
            f"the last player who called wins as though they had stopped. Failing that, {outcome}"
        )
    return [*lines, f"If the hands run out, {outcome}."]


def _match(variant: Variant) -> list[str]:
    start = (
        f", starting with {counted(variant.starting_points, 'point')} each"
        if variant.starting_points
        else ""
    )
    lines = [f"Play {counted(variant.rounds, 'round')}{start}. {_PAYMENT[variant.payment]}"]
    dealer = _NEXT_DEALER[variant.dealer_after_win]
    if "draw" in (variant.exhausted, variant.both_lucky):
        dealer += f" After a drawn round, the deal {variant.dealer_after_draw}."
    lines.append(dealer)
    ends = ["falls to 0 or less"] * variant.knockout + [f"reaches {variant.target_score}"] * bool(
        variant.target_score
    )
    if ends:
        lines.append(f"The match ends early if a total {join_words(ends, 'or')}.")
    tie = "are a draw" if variant.tie == "draw" else "after the last round bring another"
    return [*lines, f"The higher total wins. Equal totals {tie}."]


def _special_cards(variant: Variant) -> list[str]:
    lines = []
    for card in DECK:
        printed = {tag: 1 for tag, cards in TAG_MASKS.items() if cards & BIT_OF[card.id]}
        if (tags := tags_of(card.id, variant)) != printed:
            lines.append(
                sentence(f"count the {card.id.replace('-', ' ')} as {tags_in_words(tags)}")
            )
    return lines


def _plugins(variant: Variant) -> list[str]:
    lines = []
    for name, options in variant.plugins.items():
        settings = f" ({options_in_words(options)})" if options else ""
        summary = rulebook(variant).summaries[name] or "See the plugin's own description."
        lines.append(f"{name}{settings}: {summary}")
    return lines
