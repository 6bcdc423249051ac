"""The pages in Firefox and WebKit. `.ci/platforms` installs both."""

import contextlib
import json
import re

import pytest

import koikoi
from koikoi.game.store import games_in_folder
from koikoi.scorebook.book import scorebooks_folder
from support.other_browsers import firefox, webkit
from support.serving import Server
from support.tour import take_tour

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # by Selenium's own WebKitGTK
]

START_SCRIPT = """
const [src, done] = arguments;
addEventListener("error", () => done(), true);
document.head.append(Object.assign(document.createElement("script"), {type: "module", src}));
"""


@pytest.fixture(params=[firefox, webkit])
def browser(request, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / ".data"))  # for the browser's profile and caches
    (tmp_path / ".data").mkdir()
    with request.param() as started:
        yield started


@pytest.fixture
def server():
    with contextlib.closing(Server()) as started:
        yield started
        assert started.errors == ""


def test_a_round_is_played_rules_are_saved_and_a_score_is_kept(browser, server):
    take_tour(browser, server.address)
    assert browser.errors == ""

    [game], [book] = games_in_folder(), scorebooks_folder().glob("*.json")
    assert len(koikoi.load_record(game).deals) >= 2
    assert koikoi.load_variant("our-rules.yaml").hand_size == 9
    [deal] = json.loads(book.read_bytes())["matches"][0]["deals"]
    assert deal["points"] == [5, 0]


def test_script_errors_are_shown_on_the_page_and_would_fail_the_tour(browser, server):
    browser.driver.get(server.address)
    # The scorebook's script cannot start on the front page. It fails before the test's first look.
    browser.driver.execute_async_script(START_SCRIPT, "/static/scorebook/new-book.js")
    browser.expect("(?s)This page has met an error.*The page lacks")
    assert "too old" not in browser.text
    browser.press("Close")
    browser.driver.execute_async_script(START_SCRIPT, "/static/missing.js")
    browser.press("Close")
    browser.press("House rules", "link")
    browser.expect("Write down how your table plays")
    assert re.search("(?s)The page lacks.*missing.js", browser.errors)
