"""Debian's Firefox and WebKit, driven by Selenium, since Playwright needs its own builds."""

import contextlib
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

from support import needed
from support.browsing import LAPTOP
from support.serving import PATIENCE

# Left to itself, Firefox calls its makers. geckodriver switches off only part of that.
_FIREFOX_OFFLINE = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "toolkit.telemetry.enabled": False,
}
_ROLES = {
    "button": "button",
    "link": "a[href]",
    "radio": "label:has(input[type=radio])",
    "textbox": "input, textarea",
}
# WebDriver can ask for one element's name at a time, which would take seconds on a page of cards.
_FIND = """
const [selector, pattern] = arguments;
const words = (element) => element.getAttribute("aria-label") ?? element.innerText;
const name = (element) => (words(element) || element.labels?.[0]?.innerText || "").trim();
const within = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
return [...within.querySelectorAll(selector)].find((element) =>
  element.getClientRects().length
  && !element.closest(":disabled, [aria-disabled=true], [aria-busy=true], [inert]")
  && new RegExp(`^(?:${pattern})$`, "s").test(name(element)));
"""
# WebDriver would scroll a control only to the edge, where a fixed bar may cover it.
_AIM = """
const [control] = arguments;
control.scrollIntoView({block: "center"});
sessionStorage.press = "missed";
control.addEventListener("click", () => { sessionStorage.press = "hit"; }, {once: true});
"""
# WebKit's driver neither reports script errors nor runs a script ahead of a page's own. So this
# starts to listen at the first look at each page, and takes earlier errors from the page's notice.
_WATCH = """
if (!document.documentElement.dataset.watched) {
  document.documentElement.dataset.watched = "yes";
  const note = (error) => { sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`; };
  const notice = document.getElementById("script-error");
  if (notice && !notice.hidden) note(notice.innerText);
  addEventListener("error", (event) => {
    if (event.message || event.target.tagName === "SCRIPT") note(event.message ?? event.target.src);
  }, true);
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
}
"""
# The pages take a quick second press in one place for a double tap.
_SECONDS_BETWEEN_PRESSES = 0.7


class Browser:
    """Finds controls by their role and name, as a person does. Names are regular expressions."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(*LAPTOP)

    def _run(self, script, *arguments):
        return self.driver.execute_script(_WATCH + script, *arguments)

    @property
    def text(self):
        return self._run("return document.body?.innerText ?? ''")

    @property
    def errors(self):
        """The script errors of every page so far, a line each."""
        return self._run("return sessionStorage.errors ?? ''")

    def until(self, test):
        """Try something until it gives a result. The page may be drawn again at any moment."""
        from selenium.common import exceptions

        passing = (
            exceptions.StaleElementReferenceException,
            exceptions.ElementClickInterceptedException,
            exceptions.ElementNotInteractableException,
            exceptions.JavascriptException,
            exceptions.NoSuchFrameException,
        )
        deadline, failure = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            try:
                if result := test():
                    return result
            except passing as error:
                failure = error
            time.sleep(0.05)
        raise AssertionError(f"{self.errors}The page says:\n{self.text}") from failure

    def find(self, name, role="button"):
        """The first such control that can be used now, or None."""
        return self._run(_FIND, _ROLES[role], name)

    def press(self, name, role="button"):
        """Click it, and again if the page moved it or drew it afresh under the pointer."""

        def press():
            if not (control := self.find(name, role)):
                return False
            self._run(_AIM, control)
            control.click()
            time.sleep(_SECONDS_BETWEEN_PRESSES)
            return self.until(lambda: self._run("return sessionStorage.press")) == "hit"

        self.until(press)

    def type(self, name, text):
        self.until(lambda: self.find(name, "textbox")).send_keys(text)

    def expect(self, words):
        self.until(lambda: re.search(words, self.text))


@contextlib.contextmanager
def firefox():
    program = needed(shutil.which("firefox-esr"), "Firefox: run .ci/platforms")
    geckodriver = needed(shutil.which("geckodriver"), "geckodriver: run .ci/platforms")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    for name, value in _FIREFOX_OFFLINE.items():
        options.set_preference(name, value)
    # Given a driver's path, Selenium does not start its manager, which would go online.
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
        yield Browser(driver)


@contextlib.contextmanager
def webkit():
    """WebKitGTK has Safari's engine, with no telemetry or updates of its own."""
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    program = needed(shutil.which("WebKitWebDriver") and found, "WebKit: run .ci/platforms")
    from selenium import webdriver

    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    with _screen() as display:
        environment = os.environ | {"DISPLAY": display, "NO_AT_BRIDGE": "1"}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield Browser(driver)


@contextlib.contextmanager
def _screen():
    command = [needed(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()
