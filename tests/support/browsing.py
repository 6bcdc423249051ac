"""Headless Chromium, for tests and for the README's picture."""

import contextlib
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
# Tests click faster than any person, and the pages would take that for double taps. So the clock
# that stamps events runs a thousand times too fast, except within `at_once`, where it stands still.
_EVENT_CLOCK = """{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  const origin = performance.timeOrigin;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() { return (window.isClockStopped ? 0 : 1000 * (origin + get.call(this))) - origin; },
  });
}"""


def chromium_path():
    return os.environ.get("KOIKOI_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=_OFFLINE)


def new_page(browser, size=LAPTOP, **options):
    """A page with cookies and storage of its own. A phone's size brings a touch screen."""
    width, height = size
    settings = {"reduced_motion": "reduce", "has_touch": width < 500, "is_mobile": width < 500}
    context = browser.new_context(viewport={"width": width, "height": height}, **settings | options)
    context.add_init_script(_EVENT_CLOCK)
    return context.new_page()


@contextlib.contextmanager
def at_once(page):
    """The taps made within follow each other as fast as those of a double tap."""
    page.evaluate("window.isClockStopped = true")
    yield
    page.evaluate("window.isClockStopped = false")


def middle_of(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(control, between=lambda: None):
    """Two presses on the spot where a control is. As on an iPhone, each is a first click."""
    page, spot = control.page, middle_of(control)
    with at_once(page):
        page.mouse.click(*spot)
        between()
        page.mouse.click(*spot)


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
