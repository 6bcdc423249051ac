import contextlib

import pytest

from support import browsing, needed
from support.page_words import PageWords
from support.pseudo import PSEUDO
from support.serving import PATIENCE, Server


@pytest.fixture
def serve():
    """Start servers, with arguments. None may have printed a traceback by the end."""
    with contextlib.ExitStack() as stack:
        started = []

        def serve(*arguments, **options):
            started.append(stack.enter_context(contextlib.closing(Server(*arguments, **options))))
            return started[-1]

        yield serve
        for server in started:
            assert "Traceback" not in server.errors, server.errors


@pytest.fixture
def server(serve):
    """One that starts no worker that its test will not need."""
    return serve(limits={"READY_FOR_MOVES": 0, "READY_FOR_BOTS": 0})


# For a module at a time: Playwright keeps an event loop running, which other tests must not meet.
@pytest.fixture(scope="module")
def playwright():
    needed(browsing.chromium_path(), "Chromium, on PATH or named by KOIKOI_CHROMIUM")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    with browsing.launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def page_words(tmp_path):
    return PageWords(tmp_path)


@pytest.fixture
def visit(browser, page_words):
    """Open an address as a new person. Script errors, and anything the CSP stops, fail the test.

    With no `locale`, the person reads the pseudo-language, and unmarked English fails it too.
    """
    pages, faults = [], []

    def visit(address, size=browsing.LAPTOP, within=browser, locale=PSEUDO, **options):
        pages.append(page := browsing.new_page(within, size, locale=locale, **options))
        page_words.watch(page.context)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page.on(
            "request",
            lambda sent: (
                "//127.0.0.1:" in sent.url
                or sent.url.startswith(("data:", "blob:"))
                or faults.append(sent.url)
            ),
        )
        page.goto(address)
        return page

    yield visit
    for page in pages:
        if page.context.browser.is_connected():
            page.context.close()
    assert faults == []
    unmarked = [f"{words} in {text!r}" for text, words in page_words.unmarked().items()]
    assert not unmarked, "\n".join(["English that no catalogue gave:", *unmarked])
