"""What the library hands out can be sent to another process."""

import copy
import pickle
import subprocess
import sys

import pytest

import koikoi
from support import ANIMAL_RUN, played


@pytest.mark.parametrize("name", ["rain-and-fog", "matgo", "month-run", "chaff-hand", "hana-awase"])
def test_the_parts_of_a_variant_and_of_a_match(name):
    variant = koikoi.load_variant(name, overrides={"rounds": 1})
    match = played(variant)
    tables = [variant.yaku, variant.modifiers, variant.deal_checks, variant.counters]
    parts = [*tables, *variant.yaku.values(), variant.cards, variant.plugins, variant.card_values]
    parts += [variant.score("crane curtain moon"), match.results, match.events]
    for part in parts:
        assert pickle.loads(pickle.dumps(part)) == copy.deepcopy(part) == part


def test_a_yaku_of_a_one_file_plugin_works_in_another_process(write):
    write("animal_run.py", ANIMAL_RUN)
    keys = {"plugins.animal-run": {"points": 9}}
    yaku = koikoi.load_variant(overrides=keys, plugin_path="animal_run.py").yaku["animal-run"]
    code = """if True:
        import pickle, sys, types, koikoi
        yaku = pickle.load(sys.stdin.buffer)
        position = types.SimpleNamespace(captured=koikoi.CardSet("cuckoo bridge butterflies"))
        print(yaku.points, yaku.when(position))
    """
    result = subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(yaku), capture_output=True, check=True
    )
    assert result.stdout.split() == [b"9", b"True"]
