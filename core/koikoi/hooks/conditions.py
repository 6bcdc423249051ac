"""A hook's `when`: a formula that the kernel tests, so that it need not call the hook."""

import reprlib
from collections.abc import Callable
from dataclasses import replace

from koikoi.hooks import specs
from koikoi.hooks.loading import Plugin
from koikoi.hooks.options import Options
from koikoi.hooks.validation import parameters_of
from koikoi.kernel.config import Formula
from koikoi.kernel.state import State
from koikoi.rules import formula
from koikoi.rules.cards import cards_in
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.programs import steps_of
from koikoi.rules.rulebook import Rulebook
from koikoi.util.errors import NotationError, PluginError
from koikoi.util.messages import as_text, code, listed, msg, paragraph, verbatim
from koikoi.util.text import quote

# A `when` reads only what its hook can. For these names, that takes one of some arguments.
_ARGUMENTS_BEHIND = {
    "hand": {"table", "playable"},
    "taken": {"table"},
    "card": {"card"},
    "has_winner": {"winner", "result"},
}


def condition_of(plugin: Plugin, name: str) -> str | bool:
    """A hook's `when` under the plugin's options. Raises PluginError."""
    hook = plugin.hooks[name]
    when = hook.when
    if callable(when):
        if not _takes_options(when):
            raise _wrong(hook, msg("a function there must take {name} alone", name=code("options")))
        when = replace(hook, function=when)(Options(plugin.options)) or False
    if not isinstance(when, str | int) or when == "":
        problem = msg("it must be a formula, True or False, not {value}", value=_shown(when))
        raise _wrong(hook, problem)
    return when if isinstance(when, str) else bool(when)


def _takes_options(function: Callable[..., object]) -> bool:
    try:
        return parameters_of(function) == ["options"]
    except (TypeError, ValueError):  # built in, with no signature to read
        return False


def compiled_condition(hook: PluginCode, condition: str | bool, book: Rulebook) -> Formula | None:
    """None if the hook is always called. Raises PluginError."""
    rule = f"plugins.{hook.plugin}"
    if not isinstance(condition, str):
        return None if condition else Formula(rule)
    try:
        program = formula.parse(condition, of_hook=True)
        for step in program:
            _check_step(step, hook, book)
        return Formula(rule, steps=steps_of(program, book))
    except formula.FormulaError as error:
        sentence = msg("{problem}. {hint}", problem=as_text(error), hint=error.hint)
        raise _wrong(hook, sentence) from None
    except NotationError as error:
        raise _wrong(hook, as_text(error)) from None


def _check_step(step: formula.Instruction, hook: PluginCode, book: Rulebook) -> None:
    given = parameters_of(getattr(specs, hook.role))
    for name in step.name.split(", ") if step.reads == formula.SAME_MONTH else [step.reads]:
        lacks_argument = name in _ARGUMENTS_BEHIND and _ARGUMENTS_BEHIND[name].isdisjoint(given)
        # Counting the yaku at another moment could change how the either-or card is read.
        if lacks_argument or step.op in formula.NOT_INSIDE_YAKU:
            raise NotationError(msg("{name} is not available here", name=code(name)))
    if step.op in formula.PILES.values() and book.sets.find(step.name) is None:
        hint = book.sets.hint(step.name)
        raise NotationError(
            msg("{name} is not a card or a set. {hint}", name=quote(step.name), hint=hint)
        )


def wrongly_skipped(
    hook: PluginCode, condition: str | bool, answer: object, state: State, seat: int
) -> PluginError:
    """The error for a hook that did something where its `when` is false."""
    if isinstance(condition, str):
        problem = msg(
            "returned {value} where its when, {formula}, is false, so studies and bots would skip "
            "that rule. Widen the when, or return None there.",
            value=_shown(answer),
            formula=code(condition),
        )
    else:
        problem = msg(
            "returned {value}, though its when is false under these options, so that rule would "
            "never apply. Widen the when, or return None there.",
            value=_shown(answer),
        )
    return hook.fault(paragraph(problem, _position(state, seat)))


def _position(state: State, seat: int) -> str:
    piles = {
        "hand": 0 if state.is_refereed else state.hands[seat],  # a real match keeps its secrets
        "played": state.last_played,
        "turned": state.last_turned,
        "on_field": state.field,
        "captured": state.captured[state.config.side_of[seat]],
    }
    cards = [f"{name}: [{' '.join(map(str, cards_in(m)))}]" for name, m in piles.items() if m]
    return msg(
        "That was for seat {seat}, in turn {turn} of round {round}, with {cards}.",
        seat=seat,
        turn=state.turns,
        round=state.round,
        cards=listed(map(code, cards)),
    )


def _shown(value: object) -> str:
    shortener = reprlib.Repr()
    shortener.maxother = 80
    return verbatim(shortener.repr(value))


def _wrong(hook: PluginCode, problem: str) -> PluginError:
    return hook.fault(msg("has a wrong when: {problem}", problem=problem))
