import re

import pytest
from playwright.sync_api import expect

from support.browsing import LAPTOP
from support.editor_pages import FAMILY


@pytest.fixture
def editor(visit, server, write):
    """Open family.yaml, once its controls are there."""

    def editor(text=FAMILY, size=LAPTOP, **options):
        write("family.yaml", text)
        address = f"{server.origin}/editor/draft?file=family.yaml&key={server.secret}"
        page = visit(address, size, **options)
        expect(page.locator("#health")).to_have_attribute("data-state", re.compile("."))
        return page

    return editor
