"""The sections of a rule sheet on the players and the deal."""

from collections import Counter
from dataclasses import replace

from koikoi.hooks.rule_text import TextTable
from koikoi.lint.bounds import bounds_of
from koikoi.lint.idle_rows import CHECK_ORDER
from koikoi.loader.layers.sources import by_game, own_lines
from koikoi.presentation.sheets.in_force import InForce
from koikoi.presentation.words.card_sets import jokers_in_words
from koikoi.presentation.words.phrases import in_words, sentence, with_full_stop
from koikoi.presentation.words.seating import cards_to_deal
from koikoi.rules.formula_analysis import span
from koikoi.rules.rows import DealCheck, title_of
from koikoi.rules.variant import Variant
from koikoi.util.languages import ENGLISH, languages
from koikoi.util.messages import by_reader, msg, paragraph
from koikoi.util.text import fold

_PAYING_COLUMNS: list[str] = [
    msg("Name", context="a column of a rule sheet"),
    msg("Cards dealt", context="a column of a rule sheet"),
    msg("Points", context="a column of a rule sheet"),
]


def players(rules: InForce) -> list[str]:
    """Nothing for two players, with whom it is all obvious."""
    if rules.words.is_pair:
        return [rules.told("", "players", "teams")]
    number, sides = in_words(rules.variant.players), rules.words["teams"]
    seats = msg("{Number} play, {sides}. Turns go anticlockwise.", number=number, sides=sides)
    lines = [rules.told(seats, "players")]
    if rules.variant.teams:
        shared = msg("A team shares its captures, yaku and total.")
        if rules.has_calls:
            shared = msg("A team shares its captures, yaku, calls and total.")
        partners = (
            msg("Partners sit opposite, and do not show each other their hands."),
            paragraph(shared, msg("The partner whose turn it is decides for both.")),
        )
        lines += [rules.told(line, "teams") for line in partners]
    return lines


def the_deal(rules: InForce, parent: Variant | None) -> list[str]:
    return [
        *_deck(rules, parent),
        _first_dealer(rules),
        _dealing(rules),
        *_checks(rules),
        _paying(rules),
    ]


def _deck(rules: InForce, parent: Variant | None) -> list[str]:
    """The cards to take out and to add. A passage about `jokers` replaces only their play."""
    variant, lines = rules.variant, list[str]()
    left_out = _take_out(rules.words["leave_out"]) if variant.leave_out else ""
    if variant.jokers:
        lines.append(
            msg(
                "Add {jokers}. The dealer keeps any that is dealt to the field, and replaces it "
                "from the stock.",
                jokers=rules.words["jokers"],
            )
        )
    if unused := [joker for joker in _usual_jokers(variant, parent) if joker not in variant.jokers]:
        if variant.jokers:
            lines.append(msg("Leave out the rest: {jokers}.", jokers=jokers_in_words(unused)))
        else:
            lines.append(_take_out(msg("the jokers")))
    return [rules.told(left_out, "leave_out"), *lines]


def _take_out(cards: str) -> str:
    return msg("Take {cards} out of the deck.", cards=cards)


def _usual_jokers(variant: Variant, parent: Variant | None) -> list[str]:
    """The jokers that players will expect: the parent's, and the bundled game's."""
    jokers = list(parent.jokers if parent else ())
    for path in by_game().get(variant.game, {}).values():
        if node := own_lines(path).get("jokers"):
            jokers += [item.value for item in node.items]
    return list(dict.fromkeys(jokers))


def _first_dealer(rules: InForce) -> str:
    words = rules.words
    if not rules.cuts_by_month:
        chosen = msg("In the first round, {outcome}.", outcome=words["first_dealer"])
        return rules.told(chosen, "first_dealer")
    cut, tie = msg("Cut for the first deal: {outcome}.", outcome=words["first_dealer"]), ""
    if rules.variant.tied_cut != "again" or not words.is_pair:
        tie = msg("If that month is cut twice, {outcome}.", outcome=words["tied_cut"])
    told = paragraph(rules.told(cut, "first_dealer"), rules.told(tie, "tied_cut"))
    return told and rules.with_month_order(told)


def _dealing(rules: InForce) -> str:
    how = rules.words["packet_size"]
    if rules.variant.deal_order != ("dealer", "others", "field"):
        how = msg("{packets}: first to {order}", packets=how, order=rules.words["deal_order"])
    # Translators: `deal` is a whole sentence but for its stop, and `how` is "two at a time".
    deal = msg("{deal}, {how}. The rest is the stock.", deal=cards_to_deal(rules.variant), how=how)
    return paragraph(
        rules.told(deal, "hand_size", "team_hand_size", "field_size", "packet_size", "deal_order"),
        msg("Stack any three field cards of one month.") if rules.has_stacks else "",
    )


def _checks(rules: InForce) -> list[str]:
    variant, words = rules.variant, rules.words
    checks = [check for check in rules.checks if check.then != "pay"]
    verdicts = [check.then for check in checks]
    lines = [rules.row(c) for c in sorted(checks, key=lambda c: CHECK_ORDER.index(c.then))]
    if len(set(verdicts)) > 1 and {"capture", "draw"} & set(verdicts):
        lines.append(msg("Where more than one of these applies, the one listed first comes first."))
    if verdicts.count("win") > 1 or (variant.teams and "win" in verdicts):
        lines.append(msg("Only a {side}'s best lucky deal is paid.", side=words.side))
    if rules.has_lucky_hands:
        outcome = words["both_lucky"]
        if variant.teams:
            several = msg("If both teams are lucky, {outcome}.", outcome=outcome)
        elif words.is_pair:
            several = msg("If both players are lucky, {outcome}.", outcome=outcome)
        else:
            several = msg("If two or more players are lucky, {outcome}.", outcome=outcome)
        lines.append(rules.told(several, "both_lucky"))
    redeals = "redeal" in verdicts or rules.both_lucky_brings("redeal")
    if redeals and variant.dealer_after_redeal != "stays":
        dealer = msg("On such a redeal, {outcome}.", outcome=words["dealer_after_redeal"])
        lines.append(rules.told(dealer, "dealer_after_redeal"))
    return lines


def _paying(rules: InForce) -> str:
    """How the deals in `paying_tables` are paid."""
    if "pay" not in rules.verdicts:
        return ""
    others = rules.words.others
    payment = {
        "bank": msg("add its points to your total"),
        "deduct": msg("its points come off the total of {others}", others=others),
    }.get(rules.variant.payment, msg("{others} pays you its points", others=others))
    groups = _paying_groups(rules)
    in_hand = all(check.in_ == "hand" for group in groups for check in group)
    told = paragraph(
        msg(
            "Some deals pay, as listed below. If you have one, show it and play on. At the end of "
            "the round, whoever wins it, {payment}.",
            payment=payment,
        ),
        msg("These hand yaku are apart from the yaku that you capture.") if in_hand else "",
        msg("What you have in different lists adds up.") if len(groups) > 1 else "",
    )
    return rules.told(told, "deal_checks")


def _paying_groups(rules: InForce) -> list[list[DealCheck]]:
    """The checks that pay, by group. Those that have no rival go together, as if of no group."""
    paying = [check for check in rules.checks if check.then == "pay"]
    paying.sort(key=lambda check: span(check.points, bounds_of(rules.variant)))
    sizes = Counter(fold(check.group) for check in paying)
    groups: dict[str, list[DealCheck]] = {}
    for check in paying:
        has_rival = check.group and sizes[fold(check.group)] > 1
        own = check if has_rival else replace(check, group="")
        groups.setdefault(fold(own.group), []).append(own)
    return list(groups.values())


def paying_tables(rules: InForce) -> list[TextTable]:
    """The deal checks that pay, in a table for each group."""
    tables = []
    for checks in _paying_groups(rules):
        title: str = msg("Deals that pay")
        if group := checks[0].group:
            title = _group_title(group)
        elif len(checks) > 1:
            title = msg("Deals that pay: each one that you have counts")
        rows = [
            [
                title_of(check),
                rules.told(_dealt(check, rules), f"deal_checks.{check.id}"),
                rules.rows.prize(check),
            ]
            for check in checks
        ]
        tables.append(TextTable(title, _PAYING_COLUMNS, rows))
    return tables


def _group_title(group: str) -> str:
    """A group's name in plain letters is an id, which is noise to readers of a translation."""
    named = msg("Deals that pay ({group}): only your best one counts", group=group)
    plain = msg("Deals that pay: only your best one in this list counts")
    return by_reader(
        {lang: plain if group.isascii() and lang != ENGLISH else named for lang in languages()}
    )


def _dealt(check: DealCheck, rules: InForce) -> str:
    if check.description:
        return check.description
    if check.in_ == "hand" and not check.when:
        return sentence(rules.rows.cards_for(check))
    test = rules.rows.dealt(check)
    if check.in_ == "field":
        return with_full_stop(msg("For the dealer, if {condition}", condition=test))
    return sentence(msg("if {condition}", condition=test))
