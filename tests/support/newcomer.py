"""From an installed `koikoi serve` to a first move: python -m support.newcomer PATH-OF-KOIKOI"""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from support import browsing, clicking


def first_move(page):
    """Two clicks from the front page. Gives the card that was played."""
    page.get_by_role("button", name="Deal the cards").click()
    # One deal in a hundred is lucky, and is over before the newcomer has a turn.
    while (kind := clicking.moment(page)) == "ended":
        clicking.answer(page, kind)
    held = page.locator(".held-card").first
    card = held.get_attribute("data-key")
    held.click()
    page.locator("#log", has_text="You played").wait_for()
    return card


def main(koikoi):
    # Nothing is on its PATH but the install itself: no Node, and no compiler.
    command = ["env", f"PATH={Path(koikoi).parent}", koikoi, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright, browsing.launch(playwright) as browser:
                page = browsing.new_page(browser)
                page.goto(server.stdout.readline().split()[-1])
                print("Played", first_move(page))
                drawn = "[...document.images].every(one => one.complete && one.naturalWidth)"
                page.wait_for_function(f"() => {drawn}")
        finally:
            server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
