"""`requires` lets an older release ask for an upgrade, instead of listing unknown keys."""

import pytest

import koikoi
from support import played, refusal, standard


def test_what_is_written_requires_the_release_that_wrote_it():
    record = played(standard(rounds=1)).record().to_document()
    release = ".".join(koikoi.__version__.split(".")[:2])
    assert record["requires"] == record["variant"]["requires"] == release


def test_a_variant_for_a_later_release_is_told_so_and_not_of_its_keys(write):
    [error] = refusal(write("v.yaml", "extends: standard\nrequires: '9.2'\njokers: 2\n"))
    assert (error.line, "needs koikoi 9.2" in error.message) == (2, True)


def test_a_record_for_a_later_release_is_told_so():
    record = played(standard(rounds=1)).record().to_document()
    record["deals"][0]["jokers"] = 2
    with pytest.raises(koikoi.RecordError, match=r"needs koikoi 9\.2"):
        koikoi.load_record(record | {"requires": "9.2"})
