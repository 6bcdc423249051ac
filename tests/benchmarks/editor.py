"""How soon the rule editor answers a keystroke or a click: python tests/benchmarks/editor.py"""

import contextlib
import itertools
import os
import tempfile
from pathlib import Path
from statistics import median

from measuring import finish, report
from playwright.sync_api import sync_playwright

import koikoi
from support import ROOT, browsing
from support.serving import Server

CHANGES, TARGET = 20, 300
# From a change to the frame that shows it on the sheet, and to the end of the slow checks
TIMED = """async (byClick) => {
  const frame = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
  const byId = (id) => document.getElementById(id);
  const [text, sheet, health] = ["text", "sheet", "health"].map(byId);
  const [before, started] = [sheet.textContent, performance.now()];
  if (byClick) document.querySelector('[aria-label="Rounds in a match: more"]').click();
  else {
    text.value = text.value.replace(/rounds: (\\d+)/, (_, n) => `rounds: ${Number(n) + 1}`);
    text.dispatchEvent(new Event("input"));
  }
  while (sheet.textContent === before) await frame();
  const shown = performance.now() - started;
  while (health.dataset.state === "checking") await frame();
  return [shown, performance.now() - started];
}"""


def drafts():
    threes = itertools.islice(itertools.combinations(koikoi.DECK, 3), 0, 6000, 60)
    rows = [
        f"  y{n}: {{needs: [{a}, {b}, {c}], points: 1}}\n" for n, (a, b, c) in enumerate(threes)
    ]
    return {
        "a short file": "extends: nintendo\nrounds: 6\nyaku: {moon-viewing: off}\n",
        "standard, written out": (ROOT / "variants/standard.yaml").read_text("utf-8"),
        "two acting plugins": "extends: standard\nrounds: 6\nmods: [bombs, sweep-bonus]\n",
        "100 more yaku": "extends: standard\nrounds: 6\nyaku:\n" + "".join(rows),
    }


def main(server, browser):
    for number, (label, text) in enumerate(drafts().items()):
        Path(f"{number}.yaml").write_text(text, "utf-8")
        page = browsing.new_page(browser)
        page.goto(f"{server.origin}/editor/draft?file={number}.yaml&key={server.secret}")
        page.locator("#sheet article").first.wait_for()
        for how in ("typed", "clicked"):
            times = [page.evaluate(TIMED, how == "clicked") for _ in range(CHANGES)]
            shown, checked = zip(*times, strict=True)
            report(f"{label}, {how}: ms", median(shown), at_most=TARGET)
            report(f"  the slowest of {CHANGES}", max(shown))
            if "plugins" in label:
                report("  until the trial games are over", median(checked))
        page.context.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["XDG_DATA_HOME"] = str(Path(scratch, ".data"))
        with contextlib.closing(Server()) as served, sync_playwright() as driver:
            main(served, browsing.launch(driver))
    finish()
