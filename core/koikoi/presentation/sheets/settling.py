"""The sections of a rule sheet on the score and the match."""

from koikoi.lint.bounds import bounds_of
from koikoi.loader.schema.validation import defaults
from koikoi.presentation.sheets.in_force import InForce, unless
from koikoi.presentation.words.phrases import sentence
from koikoi.rules.cards import BIT_OF
from koikoi.rules.formula_analysis import span
from koikoi.util.messages import msg, paragraph


def the_score(rules: InForce) -> list[str]:
    variant, modifiers = rules.variant, rules.modifiers
    steps = [rules.row(row) for row in modifiers if row.times is None]
    if n := variant.doubling_threshold:
        if variant.yaku_paid == "best":
            steps.append(msg("If that yaku alone is worth {n} or more, double the score.", n=n))
        else:
            steps.append(msg("If the yaku alone total {n} or more, double the score.", n=n))
    steps += [rules.row(row) for row in modifiers if row.times is not None]
    in_order = msg("Then apply each of these in turn.") if len(steps) > 1 else ""
    lines = [paragraph(*_counting(rules), in_order), *steps]
    if any(span(row.add, bounds_of(variant))[0] < 0 for row in modifiers if row.add is not None):
        lines.append(msg("A score is never less than 0."))
    if variant.score_cap:
        lines.append(msg("A score is never more than {n}.", n=variant.score_cap))
    if rules.config.prices_payers and variant.payment == "bank":
        lines.append(msg("Where the opponents' shares differ, the highest is the one gained."))
    return [*lines, *_card_points(rules), _running_out(rules)]


def _counting(rules: InForce) -> list[str]:
    variant, words = rules.variant, rules.words
    is_flat = rules.config.payment_hook is None or variant.who_scores == "everyone"
    yaku = msg("their yaku") if is_flat else msg("{winner}'s yaku", winner=words.winner)
    count = msg("Add up {yaku}; one card may serve several.", yaku=yaku)
    if variant.yaku_paid == "best":
        count = msg("Count only the best one of {yaku}.", yaku=yaku)
    if rules.plays_to_the_end:
        return [
            msg("Play every round to its end. Then each {side} scores.", side=words.side),
            count,
        ]
    return [sentence(words["who_scores"]), count] if is_flat else [count]


def _card_points(rules: InForce) -> list[str]:
    variant, words, config = rules.variant, rules.words, rules.config
    if not config.values_cards:
        return []
    values = {config.card_values[BIT_OF[card.id].bit_length() - 1] for card in variant.deck}
    has_others = 0 in values - {*variant.card_values.values()}
    adds = msg(
        "Each {side} who scores also adds the value of their captured cards.", side=words.side
    )
    if config.par:
        adds = msg(
            "Each {side} who scores also adds the value of their captured cards, "
            "less a par of {n}.",
            side=words.side,
            n=config.par,
        )
    worth = msg("Cards are worth: {values}.", values=words["card_values"])
    others = msg("Other cards are worth nothing.") if has_others else ""
    return [unless(config.payment_hook, words["payment"]), paragraph(adds, worth, others)]


def _running_out(rules: InForce) -> str:
    variant, words = rules.variant, rules.words
    if rules.config.values_cards and rules.config.everyone_scores:
        return paragraph(
            "" if rules.plays_to_the_end else msg("If nobody stops, everyone scores."),
            msg("The {side} who gains the most wins the round.", side=words.side),
        )
    outcomes, all_score = [], variant.who_scores == "everyone"
    if rules.has_calls and variant.unfinished_call != "forfeit":
        outcomes.append(words["unfinished_call"])
        if variant.unfinished_call == "lose" and all_score:
            outcomes[0] = msg(
                "{outcome}, on top of their own; that caller alone scores nothing",
                outcome=outcomes[0],
            )
    if all_score:
        outcomes.append(msg("those with yaku score them, and the best score wins"))
    else:
        outcomes.append(words["exhausted"])
    first, *rest = outcomes
    told = [msg("If the hands run out, {outcome}.", outcome=first)]
    if variant.play_until != "hands-empty":
        told = [msg("If the hands and the stock run out, {outcome}.", outcome=first)]
    told += [msg("Failing that, {outcome}.", outcome=outcome) for outcome in rest]
    if all_score:
        told.append(msg("If nobody has a yaku, {outcome}.", outcome=words["exhausted"]))
    return paragraph(*told)


def the_match(rules: InForce) -> list[str]:
    lines = [_rounds(rules), _next_dealer(rules), *_match_end(rules)]
    if rules.uses_round_month():
        month = msg("The round's month is January in round 1, and so on in turn.")
        lines.append(rules.with_month_order(month))
    return lines


def _rounds(rules: InForce) -> str:
    variant, config, points = rules.variant, rules.config, rules.words["starting_points"]
    if not variant.rounds:
        play = msg("Play with no limit of rounds")
    elif config.plugins_end_match:
        play = msg("Play up to {n:,} round", "Play up to {n:,} rounds", n=variant.rounds)
    else:
        play = msg("Play {n:,} round", "Play {n:,} rounds", n=variant.rounds)
    if variant.starting_points and variant.teams:
        play = msg("{play}, starting with {points} a team", play=play, points=points)
    elif variant.starting_points:
        play = msg("{play}, starting with {points} each", play=play, points=points)
    if config.values_cards:  # the payment is told with the score
        return sentence(play)
    return paragraph(sentence(play), unless(config.payment_hook, rules.words["payment"]))


def _next_dealer(rules: InForce) -> str:
    variant, words, hook = rules.variant, rules.words, rules.config.dealer_hook
    endings = rules.verdicts if rules.plays_to_the_end else (variant.exhausted, *rules.verdicts)
    outcome, drawn = words["dealer_after_draw"], ""
    if "draw" in endings or rules.both_lucky_brings("draw"):
        drawn = unless(hook, msg("after a drawn round, {outcome}", outcome=outcome))
    elif rules.config.plugins_act and not rules.plays_to_the_end:
        drawn = unless(hook, msg("should a house rule draw a round, {outcome}", outcome=outcome))
    return paragraph(*_dealer_after_a_win(rules), drawn)


def _dealer_after_a_win(rules: InForce) -> list[str]:
    variant, words, dealer = rules.variant, rules.words, rules.words["dealer_after_win"]
    if rules.config.dealer_hook is not None:
        return [
            msg(
                "A house rule below decides who deals next, which would otherwise be {player}.",
                player=dealer,
            )
        ]
    if variant.dealer_after_win == "alternate":
        return [msg("After a round is won, {outcome}.", outcome=words.deal_passes)]
    told: list[str] = [msg("{Player} deals the next round.", player=dealer)]
    if variant.who_scores == "everyone":
        told.append(msg("Where top scores are equal, go by the first in turn from the dealer."))
    if variant.unfinished_call == "lose" and rules.has_calls and not words.is_pair:
        if variant.dealer_after_win == "winner":
            told.append(msg("When a caller loses for not improving, the player after them deals."))
        else:
            told.append(msg("When a caller loses for not improving, that caller deals."))
    return told


def _match_end(rules: InForce) -> list[str]:
    variant, words, config = rules.variant, rules.words, rules.config
    lines: list[str] = []
    if reached := _ending_total(rules):
        if variant.rounds:
            lines.append(msg("The match ends early if {condition}.", condition=reached))
        else:
            lines.append(msg("The match ends when {condition}.", condition=reached))
    has_an_end = variant.rounds or reached
    if config.champion_hook is not None and not has_an_end:
        return [msg("A house rule below says when the match ends, and who wins it.")]
    if config.plugins_end_match and has_an_end:
        lines.append(msg("A house rule below can end the match sooner."))
    elif config.plugins_end_match:
        lines.append(msg("A house rule below can end the match."))
    if not (variant.rounds and variant.after_last_round == "draw"):
        return [*lines, paragraph(sentence(words.best_total_wins), _tie(rules))]
    outcome = words["after_last_round"]
    if not lines:
        return [msg("After the last round, {outcome}.", outcome=outcome)]
    return [
        *lines,
        paragraph(msg("Then {outcome}.", outcome=words.best_total_wins), _tie(rules)),
        msg("If the last round passes without that, {outcome}.", outcome=outcome),
    ]


def _ending_total(rules: InForce) -> str:
    knockout, n = rules.variant.knockout, rules.variant.target_score
    if knockout and n:
        return msg("a total falls to 0 or less or reaches {n}", context="condition", n=n)
    if n:
        return msg("a total reaches {n}", context="condition", n=n)
    return msg("a total falls to 0 or less", context="condition") if knockout else ""


def _tie(rules: InForce) -> str:
    variant = rules.variant
    tie = msg("Equal totals") if rules.words.has_two_sides else msg("Equal highest totals")
    if not variant.rounds or variant.tie == "draw" or variant.after_last_round == "draw":
        return msg("{tie} are a draw.", tie=tie)
    if variant.extra_rounds == defaults()["extra_rounds"]:
        return msg("{tie} after the last round bring another.", tie=tie)
    return msg(
        "{tie} after the last round bring another, for {limit}, and then are a draw.",
        tie=tie,
        limit=rules.words["extra_rounds"],
    )
