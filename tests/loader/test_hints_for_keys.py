import pytest

from support import refusal


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("players: 5", "2, 3 or 4"),
        ("first_dealer: 1", "first-seat, second-seat"),
        ("deal_order: [dealer, field]", "once each"),
        ("deal_order: [dealer, dealer, field]", "once each"),
        ("payment: tranfser", "Did you mean"),
    ],
)
def test_a_wrong_value_gets_its_keys_own_advice(write, line, words):
    [error] = refusal(write("a.yaml", f"extends: standard\n{line}\n"))
    assert words in error.hint
