"""Three costs at the usual size and at ten times that: python tests/benchmarks/growth.py"""

import json
import tempfile
import time
from pathlib import Path

from measuring import command, finish, median_of, report

import koikoi

# A bonus that depends on the totals makes scores that seldom repeat.
SCATTERED = {
    "extends": "standard",
    "modifiers": {
        "scatter": {"name": "Scatter", "add": "(total + opponent_total + round) % 99991 * 97"}
    },
}


def seconds_for_unused_tags(count):
    """In this process, since start-up would hide the growth."""
    cards = {card.id: {} for card in koikoi.DECK}
    for number in range(count):
        cards[koikoi.DECK[number % len(cards)].id][f"tag-{number}"] = 1
    started = time.process_time()
    found = koikoi.validate({"extends": "standard", "cards": cards})
    seconds = time.process_time() - started
    assert [one.code for one in found] == ["unused-tag"] * count
    return seconds


def seconds_for_saved_match(rounds):
    with tempfile.TemporaryDirectory() as folder:
        flags = ("--players", "greedy,greedy", "--seed", 1, "--set", f"rounds={rounds}")
        run = command("play", *flags, "--save", Path(folder, "game.json"), XDG_DATA_HOME=folder)
    assert run.code == 0
    return run.seconds


def peak_megabytes(matches):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scattered.json")
        path.write_text(json.dumps(SCATTERED))
        run = command("simulate", path, "--matches", matches, "--jobs", 1, "--seed", 1)
    assert run.code == 0
    return run.megabytes


def compare(label, measure, usual, at_most):
    small, large = (median_of(lambda n=size: measure(n)) for size in (usual, 10 * usual))
    report(label.format(usual), small)
    report(f"  {10 * usual:,}", large)
    report("  ten times the size, times the cost", large / small, at_most=at_most)


if __name__ == "__main__":
    compare("CPU seconds to validate {} unused tags", seconds_for_unused_tags, 100, at_most=10)
    compare("Seconds for play --save, {} rounds", seconds_for_saved_match, 12, at_most=10)
    # Start-up hides the growth of a short match, so also up to the limit of rounds.
    compare("Seconds for play --save, {} rounds", seconds_for_saved_match, 100, at_most=10)
    compare("MB for {:,} matches with scattered scores", peak_megabytes, 15_000, at_most=1.15)
    finish()
