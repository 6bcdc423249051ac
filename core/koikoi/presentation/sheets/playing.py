"""The sections of a rule sheet on a turn, and on stopping and calling."""

from koikoi.presentation.sheets.in_force import InForce, unless
from koikoi.presentation.words.phrases import sentence
from koikoi.rules.rows import title_of
from koikoi.rules.variant import FORMULA_KEYS
from koikoi.util.messages import all_of, msg, paragraph


def a_turn(rules: InForce) -> list[str]:
    variant = rules.variant
    lines = [rules.told(_playing(rules), "draw")]
    if variant.capture == "at-once":
        lines.append(rules.told(_capturing(rules), "capture"))
    else:
        waiting = msg(
            "Capture only once both cards are down. If they are of one month, they take each "
            "other, or the other two. But with just one more of it on the field, all three "
            "stay there as a stack; in your last turn, the played card takes that one instead."
        )
        lines += [_capturing(rules), rules.told(waiting, "capture")]
    if variant.jokers:
        played = msg("If you play a joker, keep it, draw a card and play again.")
        turned = msg("If you turn one, turn again and keep it.")
        if variant.capture == "after-flip":
            turned = msg(
                "If you turn one, turn again and keep it, unless the turn leaves a stack: "
                "then it lies with that."
            )
        lines.append(rules.told(paragraph(played, turned), "jokers"))
    if rules.config.moves_hook is not None:
        lines.append(msg("A house rule below may offer you another move."))
    if variant.play_until == "stock-empty":
        longer = msg(
            "Once the hands are empty, play on until the stock is empty too: on your turn, "
            "only turn its top card, which captures or stays on the field."
        )
        lines.append(rules.told(longer, "play_until"))
    if "capture" in rules.verdicts:
        lines.append(msg("If the stock runs out before the hands do, play on without it."))
    return lines


def _playing(rules: InForce) -> str:
    is_free, draw = rules.config.playable_hook is None, sentence(rules.words["draw"])
    if rules.variant.draw == "first":
        steps = draw, "" if is_free else msg("Play only cards that the house rules below allow.")
    elif is_free:
        steps = msg("Play a card from your hand."), draw
    else:
        steps = msg("Play a card from your hand that the house rules below allow."), draw
    return paragraph(msg("The dealer starts."), *steps)


def _capturing(rules: InForce) -> str:
    hook = rules.config.captures_hook
    capture = msg("each card captures a field card of its month: choose one of two")
    if rules.has_stacks:
        capture = msg(
            "each card captures a field card of its month: choose one of two, "
            "and take a stack of three whole"
        )
    if rules.variant.draw == "miss-to-hand":
        stays = msg("A card from the hand that captures nothing stays on the field.")
    elif hook is None:
        stays = msg("With no match, it stays on the field.")
    else:
        stays = msg("If it captures nothing, it stays on the field.")
    return paragraph(unless(hook, capture), stays)


def calling(rules: InForce) -> list[str]:
    variant, words, config, call = rules.variant, rules.words, rules.config, rules.variant.call
    if not rules.has_stops and config.values_cards:
        return []  # a game of card points need not mention stopping
    if not rules.has_stops:
        line = msg("Nobody stops or calls {call}: every round is played to its end.", call=call)
        return [rules.told(variant.descriptions.get("may_stop", line), "may_stop")]
    hook = config.stop_hook or config.call_hook
    quiet = all_of(title_of(yaku) for yaku in variant.yaku.values() if not yaku.prompts)
    outcome, no_calls = msg("you win the round"), ""
    if variant.may_call and rules.has_calls:
        outcome = msg("stop and win the round, or call {call} and play on", call=call)
    elif "may_call" not in variant.descriptions:
        no_calls = unless(config.call_hook, msg("nobody may call {call}", call=call))
    enough = _enough(rules, quiet)
    scored = msg("if {condition} after your turn, {outcome}", condition=enough, outcome=outcome)
    # A key that is a formula has a sentence of its own, and any other is told in this one.
    formulas = _formula_keys(rules)
    plain = [key for key in FORMULA_KEYS if key not in formulas]
    lines = [rules.told(paragraph(unless(hook, scored), no_calls), *plain)]
    lines += [rules.told(line, key) for key, line in formulas.items()]
    if rules.has_calls:
        gain = words["after_call"]
        again = msg("to stop after calling {call}, you need {gain}", call=call, gain=gain)
        if quiet:
            again = msg("{rule}, not counting {yaku}", rule=again, yaku=quiet)
        # Translators: `when` names a turn, such as "with your last card".
        last = msg("if you score {when}, you must stop", when=words["last_card"])
        lines.append(rules.told(unless(config.stop_hook, again), "after_call"))
        lines.append(rules.told(unless(hook, last), "last_card"))
        if not words.has_two_sides:
            several = msg("Several players may have called {call}.", call=call)
            lines.append(paragraph(several, msg("The first to stop ends the round.")))
    return lines


def _enough(rules: InForce, quiet: str) -> str:
    least = rules.variant.stop_minimum
    if isinstance(least, int) and least <= 1:
        if quiet:
            return msg("you have a yaku other than {yaku}", context="condition", yaku=quiet)
        return msg("you have a yaku", context="condition")
    yaku = msg("your yaku other than {yaku}", yaku=quiet) if quiet else msg("your yaku")
    if isinstance(least, str) or "stop_minimum" in rules.variant.descriptions:
        return msg("{yaku} reach the minimum", context="condition", yaku=yaku)
    return msg("{yaku} come to {n} or more", context="condition", yaku=yaku, n=least)


def formula_sentences(rules: InForce) -> dict[str, str]:
    """koikoi's own sentence for each top-level key that takes a formula."""
    variant, config, formulas = rules.variant, rules.config, rules.rows.formulas
    stop = msg(
        "you may do so only if {condition}; until then, just play on",
        condition=formulas.condition(variant.may_stop),
    )
    call = msg("you may call only if {condition}", condition=formulas.condition(variant.may_call))
    return {
        "may_stop": unless(config.stop_hook, stop),
        "stop_minimum": msg("The minimum is {amount}.", amount=rules.words["stop_minimum"]),
        "may_call": unless(config.call_hook, call),
    }


def _formula_keys(rules: InForce) -> dict[str, str]:
    variant = rules.variant
    return {
        key: variant.descriptions.get(key, line)
        for key, line in formula_sentences(rules).items()
        if key in variant.descriptions
        or (isinstance(getattr(variant, key), str) and (key != "may_call" or rules.has_calls))
    }
