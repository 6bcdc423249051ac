"""A variant's rules in sentences, made from the built variant so that they cannot drift."""

from dataclasses import dataclass

from koikoi.analysis.diff import tags_of
from koikoi.analysis.sample_hands import sample_hand
from koikoi.analysis.stacks import can_deal_a_stack
from koikoi.cards import BIT_OF, DECK, TAG_MASKS, Card
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.text import counted, join_words
from koikoi.words.options import OptionWords
from koikoi.words.rows import RowWords, sentence, tags_in_words

_BOTH_LUCKY = {
    "redeal": "deal again",
    "draw": "the round is drawn",
    "dealer": "the dealer wins, with the dealer's own points",
    "play": "play the round as though neither were",
}
# Each rule as it stands, and as what a plugin's rule takes the place of
_PAYMENT = {
    "bank": ("The winner adds the score to their total.", "the score, to the winner"),
    "transfer": ("The loser pays the score to the winner.", "the score, from loser to winner"),
    "deduct": (
        "The loser takes the score off their total, and the winner gains nothing.",
        "the score, off the loser's total",
    ),
}
_NEXT_DEALER = {
    "winner": ("The winner of a round deals the next.", "the winner"),
    "loser": ("The loser of a round deals the next.", "the loser"),
    "alternate": ("After a round is won, the deal passes to the other player.", "the other player"),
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
    words, has_stacks = RowWords(variant), can_deal_a_stack(variant)
    sections = {
        "The deal": _deal(variant, words, has_stacks),
        "A turn": _turn(variant, has_stacks),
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


def _unless(hook: object, rule: str) -> str:
    """A rule as a sentence, which gives way to a plugin if one has that hook."""
    return sentence(rule if hook is None else f"unless a house rule below says otherwise, {rule}")


def _deal(variant: Variant, words: RowWords, has_stacks: bool) -> list[str]:
    lines = [
        "Cut for the first deal: the earlier month deals.",
        f"Deal {counted(variant.hand_size, 'card')} to each player and "
        f"{variant.field_size or 'none'} face up to the field, two at a time. "
        "The rest is the stock.",
    ]
    if has_stacks:
        lines[-1] += " Stack any three field cards of one month."
    checks = sorted(variant.deal_checks.values(), key=lambda check: check.then == "win")
    lines += [f"{title_of(check)}: {words.deal_check(check)}." for check in checks]
    if sum(check.then == "win" for check in checks) > 1:
        lines.append("Only a player's best lucky deal is paid.")
    if any(check.then == "win" and check.in_ == "hand" for check in checks):
        lines.append(f"If both players are lucky, {_BOTH_LUCKY[variant.both_lucky]}.")
    return lines


def _turn(variant: Variant, has_stacks: bool) -> list[str]:
    tables = rulebook(variant).tables
    play = "Play a card from your hand"
    if tables.playable_hook is not None:
        play += " that the house rules below allow"
    when = "Then" if variant.draw == "always" else "Only if it captured nothing,"
    capture = "each card captures a field card of its month: choose one of two"
    if has_stacks:
        capture += ", and take a stack of three whole"
    stays = "With no match" if tables.captures_hook is None else "If it captures nothing"
    return [
        f"The dealer starts. {play}. {when} turn the top card of the stock.",
        f"{_unless(tables.captures_hook, capture)} {stays}, it stays on the field.",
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
    tables = rulebook(variant).tables
    hook = tables.stop_hook or tables.call_hook
    if variant.may_call:
        choice = "stop and win the round, or call koi-koi and play on"
        lines = [_unless(hook, f"if {enough} after your turn, {choice}")]
    else:
        won = _unless(hook, f"if {enough} after your turn, you win the round")
        lines = [f"{won} {_unless(tables.call_hook, 'nobody may call koi-koi')}"]
    if isinstance(least, str):
        lines.append(f"The minimum is {words.formulas.amount(least)}.")
    if isinstance(variant.may_call, str):
        condition = words.formulas.condition(variant.may_call)
        lines.append(_unless(tables.call_hook, f"you may call only if {condition}"))
    if _has_calls(variant):
        also = ", with a yaku that you did not have" if variant.after_call == "new-yaku" else ""
        again = f"after a call, you need a higher yaku total before you can stop{also}"
        last = (
            "with your last card"
            if variant.last_card == "stop"
            else "on the round's very last turn"
        )
        lines += [
            _unless(tables.stop_hook, again),
            _unless(hook, f"if you score {last}, you must stop"),
        ]
    return lines


def _has_calls(variant: Variant) -> bool:
    return bool(variant.may_call) or rulebook(variant).tables.call_hook is not None


def _scoring(variant: Variant, words: RowWords) -> list[str]:
    lines = ["Only the winner scores. Add up their yaku; one card may serve several."]
    if rulebook(variant).tables.payment_hook is not None:
        lines = ["Add up the winner's yaku; one card may serve several."]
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
    if variant.unfinished_call == "collect" and _has_calls(variant):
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
    tables = rulebook(variant).tables
    payment, usual = _PAYMENT[variant.payment]
    if tables.payment_hook is not None:
        payment = f"A house rule below decides what a round pays, which would otherwise be {usual}."
    most = "" if tables.match_over_hook is None else "up to "
    lines = [
        f"Play {most}{counted(variant.rounds or 0, 'round')}{start}. {payment}",
        _dealer(variant),
    ]
    ends = []
    if variant.knockout:
        ends.append("falls to 0 or less")
    if variant.target_score:
        ends.append(f"reaches {variant.target_score}")
    if ends:
        lines.append(f"The match ends early if a total {join_words(ends, 'or')}.")
    if tables.match_over_hook is not None:
        lines.append("A house rule below can end the match sooner.")
    tie = "are a draw" if variant.tie == "draw" else "after the last round bring another"
    return [*lines, f"The higher total wins. Equal totals {tie}."]


def _dealer(variant: Variant) -> str:
    words, usual = _NEXT_DEALER[variant.dealer_after_win]
    if (hook := rulebook(variant).tables.dealer_hook) is not None:
        words = f"A house rule below decides who deals next, which would otherwise be {usual}."
    if "draw" in (variant.exhausted, variant.both_lucky):
        words += " " + _unless(hook, f"after a drawn round, the deal {variant.dealer_after_draw}")
    return words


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
    for name in variant.plugins:
        summary = rulebook(variant).summaries[name] or "See the plugin's own description."
        options = map(sentence, OptionWords(variant, name).in_force())
        lines.append(" ".join([f"{name}: {summary}", *options]))
    return lines
