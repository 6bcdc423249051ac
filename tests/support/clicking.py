"""Plays at the browser's table as a person does: by what is on the page, with mouse or finger."""

from playwright.sync_api import Error

# Each kind of moment at which the page waits for its player, and the controls that answer it
MOMENTS = {
    "over": '#panel a[href*="/replay"]',
    "ended": "#panel .primary",
    "asked": "#panel .choice",
    "take": "#field .taker",
    "handover": "#prompt .primary",
    "offered": "#prompt .choice",
    "play": ".held-card[aria-disabled=false]",
}
_READY = "#table[aria-busy=false]"
_STICKING_OUT = """() => {
  const parts = ".face, .back, .total, .bar > *, #prompt, #tutorial, #panel, .panel-buttons > *";
  const outside = [...document.querySelectorAll(parts)].filter((part) => {
    const box = part.getBoundingClientRect();
    const frame = (part.closest("#mat, .side") ?? document.body).getBoundingClientRect();
    return box.width && (box.left < frame.left - 1 || box.right > frame.right + 1
      || box.top < frame.top - 1 || box.bottom > frame.bottom + 1);
  });
  const { scrollWidth, scrollHeight } = document.documentElement;
  const scrolls = scrollWidth > innerWidth || scrollHeight > innerHeight;
  return [...outside.map((part) => part.outerHTML.slice(0, 80)), ...(scrolls ? ["scrolls"] : [])];
}"""


def open_table(visit, server, place, *arguments, **options):
    return visit(f"{server.origin}{place}?key={server.secret}", *arguments, **options)


def moment(page, wait=True):
    """What the page is asking for, once it asks. Without `wait`, None if it asks nothing now."""
    anything = page.locator(", ".join(f"{_READY} {control}" for control in MOMENTS.values()))
    if wait:
        anything.first.wait_for()
    elif not anything.count():
        return None
    return next((name for name, control in MOMENTS.items() if page.locator(control).count()), None)


def answer(page, kind, last=False):
    """Use the first control of a moment, or the last, and wait until the table has changed."""
    controls = page.locator(MOMENTS[kind])
    if kind == "play" and page.locator(".held-card.matches[aria-disabled=false]").count():
        controls = page.locator(".held-card.matches[aria-disabled=false]")
    control = (controls.last if last else controls.first).element_handle()
    # A finger's first tap only points, and a press that comes as fast as a double click is none.
    for _ in range(5):
        try:
            control.click() if page.viewport_size["width"] > 500 else control.tap()
        except Error:
            if control.evaluate("control => control.isConnected"):
                raise
            return  # the page was drawn again under the finger, and will ask again
        if control.evaluate("control => !control.closest('#table[aria-busy=false]')"):
            break
    page.wait_for_function("control => !control.isConnected", arg=control)


def play_match(page, look=lambda kind: None):
    """To the end. `look` is told of each moment before it is answered."""
    while (kind := moment(page)) != "over":
        look(kind)
        answer(page, kind)
    look(kind)


def sticking_out(page):
    """The parts of the table that do not fit their places or the screen."""
    return page.evaluate(_STICKING_OUT)
