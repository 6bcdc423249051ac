"""What a request may cost the event loop."""

import pytest

from koikoi.web.payloads import TEXT, fields, validated
from koikoi.web.refusals import RefusedError


class Unwalkable(list):
    def __getitem__(self, place):
        raise AssertionError("its items were looked at")


def test_a_list_that_is_too_long_is_refused_before_its_items_are_looked_at():
    schema = fields(mods={"type": "array", "items": TEXT, "maxItems": 2})
    with pytest.raises(RefusedError, match="the limit for mods is 2"):
        validated({"mods": Unwalkable("abc")}, schema)
    with pytest.raises(RefusedError, match=r"mods\.1 fails"):
        validated({"mods": ["a", 2]}, schema)


def test_an_object_with_a_host_of_keys_is_refused_by_their_number():
    with pytest.raises(RefusedError, match="maxProperties"):
        validated({str(number): 0 for number in range(1000)}, fields())


def test_only_a_file_or_a_draft_may_be_large(server):
    padded = b"{}" + b" " * 40_000
    for path in ("/rules/seatings", "/scorebooks"):
        assert "limit of 32 KiB" in server.owner.post(path, content=padded).json()["refused"]
    assert "malformed" in server.owner.post("/editor/save", content=padded).json()["refused"]
    too_large = server.owner.post("/editor/save", content=b" " * (2 * 2**20 + 1))
    assert "limit of 2 MiB" in too_large.json()["refused"]
