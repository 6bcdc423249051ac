"""Writes docs/browser.png: a real `koikoi serve` in Chromium, on a laptop and on a phone."""

import base64
import contextlib
import os
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(DOCS.parent / "tests"))

from support import browsing, clicking  # noqa: E402
from support.serving import Server, laid_table  # noqa: E402

SEED, TURNS = 21, 2
SIDE_BY_SIDE = """
<body style="margin: 0; display: flex; gap: 24px; align-items: center; padding: 8px">
<style>img {{ height: 720px; border: 6px solid #3a332e; border-radius: 14px }}</style>
<img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}">
"""


def is_worth_showing(page):
    """Whether the round is under way, and a card can capture."""
    is_under_way = page.locator(".held-card").count() <= 8 - TURNS
    return is_under_way and page.locator(".held-card.matches").count()


def screenshots(browser, server):
    address = f"{server.origin}{laid_table(['human', 'hard'], seed=SEED)}?key={server.secret}"
    for size, scheme in ((browsing.LAPTOP, "light"), (browsing.LARGE_PHONE, "dark")):
        page = browsing.new_page(browser, size, color_scheme=scheme)
        page.goto(address)
        page.get_by_role("button", name="No more tips").click()
        while (kind := clicking.moment(page)) != "play" or not is_worth_showing(page):
            clicking.answer(page, kind)
        if size == browsing.LAPTOP:
            page.locator(".held-card.matches").first.hover()
        yield base64.b64encode(page.screenshot()).decode()


def main():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["XDG_DATA_HOME"] = folder
        with contextlib.closing(Server()) as server, sync_playwright() as playwright:
            browser = browsing.launch(playwright)
            page = browsing.new_page(browser, (1678, 748))
            page.set_content(SIDE_BY_SIDE.format(*screenshots(browser, server)))
            page.screenshot(path=DOCS / "browser.png", omit_background=True)


if __name__ == "__main__":
    main()
