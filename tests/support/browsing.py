"""Headless Chromium, for tests and for the README's picture."""

import os
import shutil

from support import ROOT, needed

PHONE, LARGE_PHONE, LAPTOP = (360, 740), (390, 844), (1280, 720)
_AXE = ROOT / ".ci/js/node_modules/axe-core/axe.min.js"
_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Left to itself, Chromium calls its makers.
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
]


def chromium_path():
    return os.environ.get("KOIKOI_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=_OFFLINE)


def new_page(browser, size=LAPTOP, **options):
    """A page with cookies and storage of its own. A phone's size brings a touch screen."""
    width, height = size
    settings = {"reduced_motion": "reduce", "has_touch": width < 500, "is_mobile": width < 500}
    context = browser.new_context(viewport={"width": width, "height": height}, **settings | options)
    return context.new_page()


def serious_faults(page):
    """What axe-core finds serious or critical on the page as it stands."""
    needed(_AXE.exists(), "axe-core: run .ci/pages, which needs Node")
    page.evaluate(_AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({iframes: false})")["violations"]
    return [
        (fault["id"], node["html"], node["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
