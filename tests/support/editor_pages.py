"""Finds the controls of the rule editor's page."""

FAMILY = "# おばあちゃんの家\nExtends:  standard\nrounds: 6  # 半年\n"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def unfold(page, title):
    page.locator("summary", has_text=title).click()
