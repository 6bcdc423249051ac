import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import koikoi
from koikoi.game import store
from support import played, replayed, standard


def test_a_saved_match_may_grow_shorter():
    variant, file = standard(rounds=2), store.SaveFile(Path("g.json"))
    for record in (played(variant).record(), koikoi.Match(variant, 0).record()):
        file.save(record)
        assert replayed("g.json") == record
        assert not file.is_changed_outside


def test_a_change_from_outside_is_seen_and_left_alone(write):
    record, file = played(standard(rounds=1)).record(), store.SaveFile(Path("g.json"))
    file.save(record)
    write("g.json", "theirs")
    assert file.is_changed_outside
    file.move_to_games_folder()
    file.save(record)
    assert Path("g.json").read_text() == "theirs"
    assert (store.latest_game(), store.latest_unfinished_game()) == (file.path, None)


def test_a_failure_is_kept_until_a_save_works():
    record, file = played(standard(rounds=1)).record(), store.SaveFile(Path("later/g.json"))
    file.save(record)
    assert "cannot save the game" in str(file.failure)
    Path("later").mkdir()
    file.save(record)
    assert file.failure is None


def test_saves_that_can_wait_take_a_tenth_of_the_time_however_dear_they_grow(monkeypatch):
    clock = SimpleNamespace(now=0.0, saving=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(store, "time", clock)
    file = store.SaveFile(Path("g.json"))

    def save(path):
        clock.saving += move / 1e6
        clock.now += move / 1e6

    for move in range(20_000):  # noqa: B007 - a save costs more with each
        clock.now += 0.001
        if file.is_due:
            file.save(SimpleNamespace(save=save))
    assert 0.09 < clock.saving / clock.now < 0.12


def test_a_record_holds_no_raw_control_code_and_reads_back_the_same():
    name = "花\u202e見\x9b31m\x7f\u2028"
    record = replace(played(standard(rounds=1)).record(), players=(name, "b"))
    record.save("g.json")
    text = Path("g.json").read_text("utf-8")
    assert "花" in text
    assert text.replace("\n", "").isprintable()
    assert json.loads(text) == record.to_document()
