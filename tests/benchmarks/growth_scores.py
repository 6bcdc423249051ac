"""A study's peak memory, when nearly every win has a score of its own."""

import json
import tempfile
from pathlib import Path

from measuring import command, finish, report

# A bonus that depends on the totals makes scores that seldom repeat.
SCATTERED = {
    "extends": "standard",
    "modifiers": {
        "scatter": {"name": "Scatter", "add": "(total + opponent_total + round) % 99991 * 97"}
    },
}


def peak_megabytes(matches):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scattered.json")
        path.write_text(json.dumps(SCATTERED))
        run = command("simulate", path, "--matches", matches, "--jobs", 1, "--seed", 1)
    assert run.code == 0
    return run.megabytes


def measure_scattered_scores():
    small, large = peak_megabytes(15_000), peak_megabytes(150_000)
    report("Megabytes for 15,000 matches with scattered scores", small)
    report("Megabytes for 150,000", large)
    report("Ten times the matches, times the memory", large / small, at_most=1.15)


if __name__ == "__main__":
    measure_scattered_scores()
    finish()
