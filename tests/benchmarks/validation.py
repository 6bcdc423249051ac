"""How fast files are validated and refused: python tests/benchmarks/validation.py"""

import itertools
import tempfile
import time
from pathlib import Path

from measuring import command, finish, median_of, report

import koikoi
from support import RULE_SETS
from support.oversized import OVERSIZED, chain_of_layers


def seconds_to_pass(*targets):
    run = command("validate", *targets)
    assert run.code == 0, run.output
    return run.seconds


def seconds_for_yaku(count, folder):
    """In this process, since start-up would hide the growth. A new file defeats any cache."""
    threes = itertools.islice(itertools.combinations(koikoi.DECK, 3), 0, None, 60)
    rows = [
        f"  y{n}: {{needs: [{a}, {b}, {c}], points: 1 + calls, replaces: [y{n - 1}]}}\n"
        for n, (a, b, c) in zip(range(1, count), threes, strict=False)
    ]
    path = folder / f"yaku-{time.time_ns()}.yaml"
    path.write_text("yaku:\n  y0: {needs: [crane, moon], points: 1}\n" + "".join(rows))
    started = time.perf_counter()
    assert koikoi.validate(path) == ()
    return time.perf_counter() - started


def main(folder):
    (many := folder / "many").mkdir()
    for number, parent in zip(range(100), itertools.cycle(RULE_SETS)):
        own = f"birds: {{needs: [warbler, cuckoo, geese], points: {number + 1}}}"
        example = f"{{captured: [warbler, cuckoo, geese], yaku: {{birds: {number + 1}}}}}"
        text = f"extends: {parent}\nmods: [half-year]\nyaku: {{{own}}}\nexamples: [{example}]\n"
        (many / f"{number}.yaml").write_text(text)
    report("one file: seconds", median_of(lambda: seconds_to_pass(many / "0.yaml")), at_most=0.5)
    report("100 files: seconds", median_of(lambda: seconds_to_pass(many)), at_most=5)
    growth = median_of(lambda: seconds_for_yaku(250, folder) / seconds_for_yaku(25, folder))
    report("time for 250 yaku over time for 25", growth, at_most=10)

    paths = {"64 layers": chain_of_layers(folder, 200)}
    for number, (limit, text) in enumerate(OVERSIZED.items()):
        paths[limit] = folder / f"past-{number}.yaml"
        paths[limit].write_text(text())
    refusals = [[command("validate", path) for _ in range(3)] for path in paths.values()]
    assert all("[limit]" in run.output for runs in refusals for run in runs)
    slowest = max(sorted(run.seconds for run in runs)[1] for runs in refusals)
    report(f"the slowest of {len(paths)} files past a limit: seconds", slowest, at_most=2)
    report(
        "  the largest: MB", max(run.megabytes for runs in refusals for run in runs), at_most=200
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
    finish()
