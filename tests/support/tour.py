"""A short tour of the pages, from any front page's address. It knows only what a person sees."""

# Whatever the table may ask of its player in a round of the standard rules
_MOVES = [r".*: takes .*", r"Take .*", r"Stop\b.*"]


def take_tour(browser, address):
    for visit in (_play_a_round, _edit_and_save_rules, _keep_score):
        browser.driver.get(address)
        visit(browser)


def _play_a_round(browser):
    browser.until(lambda: browser.find("Name of player 1", "textbox"))
    browser.press("Deal the cards")
    # A lucky hand ends a round before anyone has moved, and so does not count.
    while "You played" not in browser.text or not browser.find("Next deal"):
        names = [*_MOVES, "Next deal"]
        name = browser.until(lambda names=names: next(filter(browser.find, names), None))
        if name != "Next deal" or "You played" not in browser.text:
            browser.press(name)
    browser.press("Next deal")
    browser.until(lambda: browser.find("|".join([*_MOVES, "Next deal"])))


def _edit_and_save_rules(browser):
    browser.press("House rules", "link")
    browser.press("standard", "link")
    browser.press("Cards in each hand: more")
    browser.expect("hand_size: 9")
    browser.press("Save")
    browser.press("Save the file")
    browser.expect(r"\bSaved\b")
    browser.press("House rules", "link")
    browser.expect("Your rules")


def _keep_score(browser):
    browser.press("Scorebook", "link")
    browser.type("Name of player 1", "Aiko")
    browser.type("Name of player 2", "Ben")
    browser.press("Start the first match")
    browser.press("Aiko")
    for card in ("Crane", "Curtain", "Moon"):
        browser.press(rf"{card}\b.*")
    browser.press("Save the round")
    browser.until(lambda: browser.find("Ben"))
    browser.driver.refresh()
    browser.expect("Three Brights")
