"""Turns a parsed formula into the kernel's steps, with the names in it looked up."""

from collections.abc import Sequence

from koikoi.kernel import codes
from koikoi.kernel.config import Step
from koikoi.rules import formula
from koikoi.rules.rulebook import Rulebook
from koikoi.util.text import fold

_EVERY_OUTCOME = codes.LESS | codes.EQUAL | codes.GREATER


def steps_of(program: Sequence[formula.Instruction], book: Rulebook) -> tuple[Step, ...]:
    """A test such as `calls > 2 and` becomes one step, since a hook's runs in every turn."""
    landings = {one.target for one in program if one.op != codes.OP_COMPARE}
    steps: list[Step] = []
    places = {}
    for number, instruction in enumerate(program):
        places[number] = len(steps)
        steps.append(_step(instruction, book))
        if instruction.op == codes.OP_COMPARE and landings.isdisjoint([number - 1, number]):
            _merge_comparison(steps)
        elif instruction.op == codes.OP_JUMP_UNLESS and number not in landings:
            _merge_jump(steps)
    places[len(program)] = len(steps)
    for step in steps:
        step.target = places[step.target]
    return tuple(steps)


def _step(step: formula.Instruction, book: Rulebook) -> Step:
    if step.op == codes.OP_YAKU:
        return Step(step.op, book.yaku_rows[fold(step.name)])
    if step.op in formula.OF_COUNTERS:
        return Step(step.op, book.counters.code(step.name))
    if step.op in formula.PILES.values():
        return Step(step.op, cards=book.sets.compile_name(book.sets.find(step.name) or step.name))
    return Step(step.op, step.argument, step.target)


def _merge_comparison(steps: list[Step]) -> None:
    left, right, comparing = steps[-3:]
    if not (_pushes(left) and _pushes(right)) or right.op != codes.OP_NUMBER or right.comparison:
        return
    if not left.comparison:
        left.comparison, left.bound = comparing.argument, right.argument
        del steps[-2:]
    elif (comparing.argument, right.argument) == (codes.EQUAL, 0):  # which is how `not` is parsed
        left.comparison ^= _EVERY_OUTCOME
        del steps[-2:]


def _merge_jump(steps: list[Step]) -> None:
    if _pushes(tested := steps[-2]):
        tested.target = steps.pop().target


def _pushes(step: Step) -> bool:
    return step.op < codes.OP_JUMP and not step.target
