"""The sections of a rule sheet on the score and the match."""

from koikoi.lint.bounds import bounds_of
from koikoi.loader.schema.validation import defaults
from koikoi.presentation.sheets import people
from koikoi.presentation.sheets.in_force import InForce, unless
from koikoi.presentation.words.phrases import sentence
from koikoi.rules.cards import BIT_OF
from koikoi.rules.formula_analysis import span
from koikoi.rules.variant_queries import cards_settle_run_out, pays_cards_with_yaku
from koikoi.util.messages import msg, paragraph


def the_score(rules: InForce) -> list[str]:
    variant, modifiers = rules.variant, rules.modifiers
    counting = _counting(rules)
    steps = [rules.row(row) for row in modifiers if row.times is None]
    steps.append(rules.told(_doubling(rules), "doubling_threshold"))
    steps += [rules.row(row) for row in modifiers if row.times is not None]
    steps = list(filter(None, steps))
    in_order = msg("Then apply each of these in turn.") if len(steps) > 1 else ""
    lines = [paragraph(*counting, in_order), *steps]
    if any(span(row.add, bounds_of(variant))[0] < 0 for row in modifiers if row.add is not None):
        least = msg("A score is never less than 0.")
        lines.append(msg("A score for yaku is never less than 0.") if rules.config.par else least)
    cap = msg("A score is never more than {n}.", n=variant.score_cap) if variant.score_cap else ""
    lines.append(rules.told(cap, "score_cap"))
    if rules.config.prices_payers and variant.payment == "bank":
        lines.append(msg("Where the opponents' shares differ, the highest is the one gained."))
    if pays_cards_with_yaku(variant):
        payment = _payment(rules)
        return [
            *lines,
            payment,
            paragraph(_adding_cards(rules), _card_values(rules)),
            _running_out(rules),
        ]
    return [*lines, _running_out(rules), _card_values(rules)]


def _doubling(rules: InForce) -> str:
    if not (n := rules.variant.doubling_threshold):
        return ""
    if rules.variant.yaku_paid == "best":
        return msg("If that yaku alone is worth {n} or more, double the score.", n=n)
    return msg("If the yaku alone total {n} or more, double the score.", n=n)


def _counting(rules: InForce) -> list[str]:
    variant, words = rules.variant, rules.words
    is_flat = rules.config.payment_hook is None or variant.who_scores == "everyone"
    yaku = msg("their yaku") if is_flat else msg("{winner}'s yaku", winner=words.winner)
    count = msg("Add up {yaku}; one card may serve several.", yaku=yaku)
    if variant.yaku_paid == "best":
        count = msg("Count only the best one of {yaku}.", yaku=yaku)
    scorers = sentence(words["who_scores"]) if is_flat else ""
    all_collect = rules.has_calls and variant.unfinished_call == "all-collect"
    if rules.plays_to_the_end:
        scorers = msg("Play every round to its end. Then each {side} scores.", side=words.side)
    elif (
        scorers
        and variant.who_scores == "winner"
        and (all_collect or cards_settle_run_out(variant))
    ):
        scorers = msg("After a stop, only {winner} scores.", winner=words.winner)
    return [rules.told(scorers, "who_scores"), rules.told(count, "yaku_paid")]


def _payment(rules: InForce) -> str:
    payment = unless(rules.config.payment_hook, rules.words["payment"])
    return rules.told(payment, "payment", "liable_caller")


def _adding_cards(rules: InForce) -> str:
    side, par = rules.words.side, rules.config.par
    adds = msg("Each {side} who scores also adds the value of their captured cards.", side=side)
    if par:
        adds = msg(
            "Each {side} who scores also adds the value of their captured cards, "
            "less a par of {n}.",
            side=side,
            n=par,
        )
    return rules.told(adds, "par", "card_points_paid")


def _card_values(rules: InForce) -> str:
    variant, config = rules.variant, rules.config
    if not config.values_cards:
        return ""
    values = {config.card_values[BIT_OF[card.id].bit_length() - 1] for card in variant.deck}
    has_others = 0 in values - {*variant.card_values.values()}
    worth = msg("Cards are worth: {values}.", values=rules.words["card_values"])
    others = msg("Other cards are worth nothing.") if has_others else ""
    return rules.told(paragraph(worth, others), "card_values")


def _running_out(rules: InForce) -> str:
    """What happens if nobody stops: first for a call, and failing that for the rest."""
    variant, words = rules.variant, rules.words
    all_score, after_call = variant.who_scores == "everyone", ""
    if rules.has_calls and variant.unfinished_call != "forfeit":
        outcome = words["unfinished_call"]
        if variant.unfinished_call == "lose" and all_score:
            outcome = msg(
                "{outcome}, on top of their own; that caller alone scores nothing", outcome=outcome
            )
        after_call = _if_run_out(outcome, rules)

    def otherwise(outcome: str) -> str:
        if after_call:
            return msg("Failing that, {outcome}.", outcome=outcome)
        return _if_run_out(outcome, rules)

    keys = ["exhausted", "dealer_privilege"]
    most_wins = msg("The {side} who gains the most wins the round.", side=words.side)
    if rules.config.cards_need_exhaustion:
        keys += ["par", "card_points_paid"]
        rest = [otherwise(_cards_alone(rules)), most_wins]
    elif cards_settle_run_out(variant) and after_call:
        rest = [otherwise(msg("everyone scores")), most_wins]
    elif cards_settle_run_out(variant):
        rest = [
            "" if rules.plays_to_the_end else msg("If nobody stops, everyone scores."),
            most_wins,
        ]
    elif all_score:
        rest = [
            otherwise(msg("those with yaku score them, and the best score wins")),
            msg("If nobody has a yaku, {outcome}.", outcome=words["exhausted"]),
        ]
    else:
        rest = [otherwise(words["exhausted"])]
    return paragraph(rules.told(after_call, "unfinished_call"), rules.told(paragraph(*rest), *keys))


def _if_run_out(outcome: str, rules: InForce) -> str:
    if rules.variant.play_until == "hands-empty":
        return msg("If the hands run out, {outcome}.", outcome=outcome)
    return msg("If the hands and the stock run out, {outcome}.", outcome=outcome)


def _cards_alone(rules: InForce) -> str:
    """What is paid where card points count only once the cards have run out."""
    side, par = rules.words.side, rules.config.par
    cards = msg("the value of their captured cards")
    if par:
        cards = msg("the value of their captured cards, less a par of {n}", n=par)
    if rules.variant.who_scores == "everyone":
        return msg("each {side} scores their yaku, and also gains {cards}", side=side, cards=cards)
    return msg("no yaku is paid, and each {side} gains {cards}", side=side, cards=cards)


def the_match(rules: InForce) -> list[str]:
    lines = [_rounds(rules), *people.handicaps(rules), *people.debts(rules)]
    lines += [_next_dealer(rules), *_match_end(rules)]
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
    length = rules.told(sentence(play), "rounds", "starting_points")
    # With card points, the payment is told with the score.
    return length if pays_cards_with_yaku(variant) else paragraph(length, _payment(rules))


def _next_dealer(rules: InForce) -> str:
    variant, words, hook = rules.variant, rules.words, rules.config.dealer_hook
    by_cards = cards_settle_run_out(variant)
    endings = rules.verdicts if by_cards else (variant.exhausted, *rules.verdicts)
    outcome, drawn = words["dealer_after_draw"], ""
    if "draw" in endings or rules.both_lucky_brings("draw"):
        drawn = unless(hook, msg("after a drawn round, {outcome}", outcome=outcome))
    elif rules.config.plugins_act and not by_cards:
        drawn = unless(hook, msg("should a house rule draw a round, {outcome}", outcome=outcome))
    won = rules.told(paragraph(*_dealer_after_a_win(rules)), "dealer_after_win")
    return paragraph(won, rules.told(drawn, "dealer_after_draw"))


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
    if variant.who_scores == "everyone" or cards_settle_run_out(variant):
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
        ends = msg("The match ends when {condition}.", condition=reached)
        if variant.rounds:
            ends = msg("The match ends early if {condition}.", condition=reached)
        lines.append(rules.told(ends, "knockout", "target_score"))
    has_an_end = variant.rounds or reached
    if config.champion_hook is not None and not has_an_end:
        return [msg("A house rule below says when the match ends, and who wins it.")]
    if config.plugins_end_match and has_an_end:
        lines.append(msg("A house rule below can end the match sooner."))
    elif config.plugins_end_match:
        lines.append(msg("A house rule below can end the match."))
    if not (variant.rounds and variant.after_last_round == "draw"):
        wins = rules.told(sentence(words.best_total_wins), "after_last_round")
        return [*lines, paragraph(wins, rules.told(_tie(rules), "tie", "extra_rounds"))]
    outcome = words["after_last_round"]
    if not lines:
        last = msg("After the last round, {outcome}.", outcome=outcome)
        return [rules.told(last, "after_last_round")]
    wins = msg("Then {outcome}.", outcome=words.best_total_wins)
    last = msg("If the last round passes without that, {outcome}.", outcome=outcome)
    return [
        *lines,
        paragraph(wins, rules.told(_tie(rules), "tie", "extra_rounds")),
        rules.told(last, "after_last_round"),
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
