"""What a page does in an old browser, without one of its scripts, and without its server."""

import pytest
from playwright.sync_api import expect

from support import browsing
from support.clicking import moment, open_table
from support.serving import laid_table

pytestmark = pytest.mark.slow

LACKING = """
const supports = CSS.supports;
CSS.supports = (text) => !text.includes("%s") && supports(text);
"""
NO_LOOKBEHIND = """
window.RegExp = new Proxy(RegExp, {construct(target, parts) {
  if (String(parts[0]).includes("(?<!")) throw new SyntaxError("invalid group specifier name");
  return new target(...parts);
}});
"""


@pytest.fixture
def page(browser):
    """Unlike one from `visit`, it may have script errors."""
    page = browsing.new_page(browser, browsing.PHONE)
    yield page
    page.context.close()


@pytest.mark.parametrize(
    "ageing",
    [NO_LOOKBEHIND, LACKING % ":has", LACKING % "subgrid"],
    ids=["Safari 16.3", "Firefox 120", "Chrome 116"],
)
def test_an_old_browser_is_told_what_is_needed(page, server, ageing):
    page.add_init_script(ageing)
    for place in ("/", "/editor", "/scorebooks", laid_table()):
        page.goto(f"{server.origin}{place}?key={server.secret}")
        notice = page.get_by_role("alert").filter(has_text="too old")
        expect(notice).to_contain_text("Safari 16.4, Firefox 121")
        expect(notice).to_be_in_viewport(ratio=1)
        expect(page.get_by_text("has met an error")).to_be_hidden()


@pytest.mark.parametrize("lost", ["**/dom.js", "**/deck.json"])
def test_a_page_that_lacks_one_of_its_parts_says_so(page, server, lost):
    page.route(lost, lambda route: route.abort())
    page.goto(f"{server.origin}{laid_table()}?key={server.secret}")
    notice = page.get_by_role("alert").filter(has_text="reload the page")
    expect(notice).to_be_in_viewport(ratio=1)
    notice.get_by_role("button", name="Close").tap()
    expect(notice).to_be_hidden()


@pytest.mark.parametrize("has_proxy", [False, True])
def test_no_socket_is_tried_until_the_server_is_back(visit, server, has_proxy):
    """Firefox punishes each socket that fails with a longer wait before the next."""
    page, sockets = open_table(visit, server, place := laid_table()), []
    moment(page)
    page.on("websocket", lambda socket: sockets.append(socket))
    if has_proxy:
        page.route(f"**{place}", lambda route: route.fulfill(status=502))
    server.kill()
    for _ in range(3):
        page.wait_for_event("request", lambda request: request.method == "HEAD")
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    assert sockets == []
    page.unroute_all()
    server.start()
    expect(page.get_by_role("alert")).to_be_empty()
    assert len(sockets) == 1
