"""What the page asks on behalf of a plugin that looks beyond the piles."""

import pytest

from support.scorebook_pages import BRIGHTS, Book, at

pytestmark = pytest.mark.slow

CURIOUS = '''
    from koikoi import Modifier, hookimpl

    def is_flying_start(position, history):
        """Your first card captured."""
        return history.events[1].kind == "capture"

    def pines(position):
        return sum(card.flower == "pine" for card in position.captured)

    @hookimpl
    def koikoi_modifiers():
        return [
            Modifier("flying-start", name="Flying start", when=is_flying_start, times=2),
            Modifier("haste", name="Haste", add=lambda position: position.stock // 10),
            Modifier("pines", name="Pines", add=pines),
        ]

    @hookimpl
    def koikoi_payments(result, table):
        return [paid - table.of(n).hand("bright") for n, paid in enumerate(result.payments)]
'''


def test_rulings_hands_the_stock_and_each_chaff_are_entered(serve, visit, write):
    write("plugins/house.py", CURIOUS)
    write("ours.yaml", "extends: draw-on-miss\nplugins: {house: on}\n")
    book = Book(serve("--plugin-path", "plugins"), "./ours.yaml")
    person = at(book, visit)
    dialog = person.dialog

    def tap(tray, *cards):
        for card in cards:
            dialog.get_by_role("group", name=tray).locator(f'[data-card="{card}"]').click()

    person.tap("Aiko")
    tap("Captured cards: Aiko", *BRIGHTS)
    person.tap("Plain chaff: 1 more")
    dialog.get_by_text("It matters which chaff Aiko captured").first.wait_for()
    person.tap("Show the chaff cards")
    tap("Captured cards: Aiko", "pine-chaff-2")
    tap("The cards in the hand: Ben", "phoenix")
    dialog.get_by_role("spinbutton", name="Cards left in the stock").fill("21")
    dialog.get_by_role("group", name="Flying start applies: Aiko").get_by_role(
        "radio", name="Yes"
    ).check()
    person.save()
    # Three Brights, 2 for the stock and 2 for pines, all doubled. Ben loses 1 for the phoenix.
    person.expect_totals((5 + 2 + 2) * 2, -1)
    assert book.deals[0]["hands"] == [[], ["phoenix"]]
