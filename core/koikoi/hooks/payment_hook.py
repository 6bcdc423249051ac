"""Calls `koikoi_payments`, and enters what each plugin makes of a settlement in the ledger."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from koikoi.hooks.direct_calls import Hook
from koikoi.hooks.effect_runner import EffectRun
from koikoi.kernel import codes, ledger
from koikoi.kernel.hook_points import closing_seat
from koikoi.kernel.state import State
from koikoi.rules.effects import Pay
from koikoi.rules.events import new_event
from koikoi.rules.ledger import LedgerEntry
from koikoi.rules.result import Result, by_seat, result_of
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.table import table_of
from koikoi.util.messages import code, msg


def amend_payments(hooks: list[Hook], book: Rulebook, state: State, start: int) -> None:
    """The settlement's entries begin at `start`. What was paid in play comes before, and stands."""
    seat = closing_seat(state)
    table = table_of(book, state, seat)
    for hook in hooks:
        if not hook.is_called(state, seat, 0):
            continue
        result = result_of(book, state)
        if start:  # something was paid in play, which is not the hook's to change
            so_far = by_seat(book.config, state.payments)
            result = replace(result, payments=so_far, ledger=result.ledger[start:])
        answer = hook.ask(table._facts, result, table)
        if answer is None:
            continue
        entries = _entries(hook, state, start, result, answer)
        if tuple(entries) != state.ledger[start:]:
            hook.confirm(state, seat, 0, answer)
        ledger.resettle(state, start, entries)
        if state.is_logging and (now := by_seat(book.config, state.payments)) != result.payments:
            event = new_event("payments", state.round, rule=hook.code.plugin, payments=now)
            state.note_detail(codes.LOG_EVENT, 0, event)


def _entries(
    hook: Hook, state: State, start: int, result: Result, answer: object
) -> list[ledger.Entry]:
    """The whole settlement, as a hook's answer has it."""
    so_far = state.ledger[start:]
    items = [answer] if isinstance(answer, Pay) else answer
    if not isinstance(items, list | tuple) or not all(
        isinstance(i, Pay | LedgerEntry) for i in items
    ):
        numbers = _numbers(hook, answer)
        changes = [numbers[side] - state.payments[side] for side in range(state.config.sides)]
        return [*so_far, *ledger.itemise(state, changes, codes.FOR_PLUGIN, (hook.code.plugin, ""))]
    entries, unused = [], list(result.ledger)
    for item in items:
        if isinstance(item, Pay):
            entries.append(EffectRun(hook, state, 0, item).as_entry())
        elif item in unused:
            unused.remove(item)
            entries.append(so_far[result.ledger.index(item)])
        else:
            raise hook.code.fault(msg("returned a changed or repeated entry: make a Pay for it"))
    if unused:
        state.cancelled_by = hook.code.plugin
    return entries


def _numbers(hook: Hook, answer: object) -> tuple[int, ...]:
    config = hook.book.config
    if isinstance(answer, Mapping) and answer.keys() == set(range(config.seats)):
        answer = [answer[seat] for seat in range(config.seats)]
    if not isinstance(answer, Sequence) or len(answer) != config.seats:
        example = code((1, *[0] * (config.seats - 1)))
        wanted = msg("a number for each seat, such as {example}, or a list of Pay", example=example)
        raise hook.code.wrong(answer, wanted)
    numbers = tuple(map(hook.code.whole_number, answer))
    if numbers != by_seat(config, numbers):
        raise hook.code.wrong(answer, msg("equal numbers for partners: see result.winners"))
    return numbers
