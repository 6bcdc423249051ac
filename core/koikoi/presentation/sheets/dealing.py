"""The sections of a rule sheet on the players and the deal."""

from koikoi.lint.idle_rows import CHECK_ORDER
from koikoi.loader.layers.sources import by_game, own_lines
from koikoi.presentation.sheets.in_force import InForce
from koikoi.presentation.words.card_sets import jokers_in_words
from koikoi.presentation.words.phrases import in_words
from koikoi.presentation.words.seating import cards_to_deal
from koikoi.rules.variant import Variant
from koikoi.util.messages import msg, paragraph


def players(rules: InForce) -> list[str]:
    """Nothing for two players, with whom it is all obvious."""
    if rules.words.is_pair:
        return []
    number, sides = in_words(rules.variant.players), rules.words["teams"]
    lines: list[str] = [
        msg("{Number} play, {sides}. Turns go anticlockwise.", number=number, sides=sides)
    ]
    if rules.variant.teams:
        shared = msg("A team shares its captures, yaku and total.")
        if rules.has_calls:
            shared = msg("A team shares its captures, yaku, calls and total.")
        lines += [
            msg("Partners sit opposite, and do not show each other their hands."),
            paragraph(shared, msg("The partner whose turn it is decides for both.")),
        ]
    return lines


def the_deal(rules: InForce, parent: Variant | None) -> list[str]:
    return [*_deck(rules, parent), _first_dealer(rules), _dealing(rules), *_checks(rules)]


def _deck(rules: InForce, parent: Variant | None) -> list[str]:
    variant, lines = rules.variant, []
    if variant.leave_out:
        lines.append(_take_out(rules.words["leave_out"]))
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
    return lines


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
        return msg("In the first round, {outcome}.", outcome=words["first_dealer"])
    told = [msg("Cut for the first deal: {outcome}.", outcome=words["first_dealer"])]
    if rules.variant.tied_cut != "again" or not words.is_pair:
        told.append(msg("If that month is cut twice, {outcome}.", outcome=words["tied_cut"]))
    return rules.with_month_order(paragraph(*told))


def _dealing(rules: InForce) -> str:
    how = rules.words["packet_size"]
    if rules.variant.deal_order != ("dealer", "others", "field"):
        how = msg("{packets}: first to {order}", packets=how, order=rules.words["deal_order"])
    return paragraph(
        # Translators: `deal` is a whole sentence but for its stop, and `how` is "two at a time".
        msg("{deal}, {how}. The rest is the stock.", deal=cards_to_deal(rules.variant), how=how),
        msg("Stack any three field cards of one month.") if rules.has_stacks else "",
    )


def _checks(rules: InForce) -> list[str]:
    variant, words, verdicts = rules.variant, rules.words, rules.verdicts
    lines = [rules.row(c) for c in sorted(rules.checks, key=lambda c: CHECK_ORDER.index(c.then))]
    if len(set(verdicts)) > 1 and {"capture", "draw"} & set(verdicts):
        lines.append(msg("Where more than one of these applies, the one listed first comes first."))
    if verdicts.count("win") > 1 or (variant.teams and "win" in verdicts):
        lines.append(msg("Only a {side}'s best lucky deal is paid.", side=words.side))
    if rules.has_lucky_hands:
        outcome = words["both_lucky"]
        if variant.teams:
            lines.append(msg("If both teams are lucky, {outcome}.", outcome=outcome))
        elif words.is_pair:
            lines.append(msg("If both players are lucky, {outcome}.", outcome=outcome))
        else:
            lines.append(msg("If two or more players are lucky, {outcome}.", outcome=outcome))
    redeals = "redeal" in verdicts or rules.both_lucky_brings("redeal")
    if redeals and variant.dealer_after_redeal != "stays":
        lines.append(msg("On such a redeal, {outcome}.", outcome=words["dealer_after_redeal"]))
    return lines
