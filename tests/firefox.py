"""A headless Firefox for one person, by Marionette, as Playwright drives only its own build of Firefox."""

import shutil
import subprocess
from contextlib import contextmanager

from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

from tests.server import free_port

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
DESKTOP, PHONE = {"width": 1360, "height": 945}, {"width": 500, "height": 825}  # no window is narrower
_NOT_YET = (
    errors.NoSuchElementException,
    errors.StaleElementException,
    errors.ElementNotInteractableException,
    errors.ElementClickInterceptedException,
)
_SCRIPT_ERRORS = """
    return Services.console.getMessageArray()
        .filter((said) => said instanceof Ci.nsIScriptError && !(said.flags & (said.warningFlag | said.infoFlag)))
        .filter((said) => said.sourceName.startsWith(arguments[0]))
        .map((said) => said.errorMessage);
"""


class Firefox:
    """Each step waits until the page has what it needs. Clicks and keys are the browser's own events."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def _until(self, check, what):
        try:
            return Wait(self.driver, timeout=30, ignored_exceptions=_NOT_YET).until(lambda _: check())
        except errors.TimeoutException:
            shown = self.driver.execute_script("return document.body.innerText")
            raise AssertionError(f"{what} The page reads:\n{shown}") from None

    def _find(self, selector, text):
        for element in self.driver.find_elements(By.CSS_SELECTOR, selector):
            if element.is_displayed() and text in " ".join(element.get_property("textContent").split()):
                return element
        raise errors.NoSuchElementException(selector)

    def sees(self, selector, text=""):
        return self._until(lambda: self._find(selector, text), f"No {selector} shows “{text}”.")

    def count(self, selector):
        return len(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def sees_count(self, selector, count):
        self._until(lambda: self.count(selector) == count, f"The page never had {count} of {selector}.")

    def settle(self):
        self.sees_count(".htmx-request, [aria-busy]", 0)

    def go(self, path):
        self.driver.navigate(path if path.startswith("http") else self.url + path)

    def click(self, selector, text=""):
        self._until(lambda: self._find(selector, text).click() is None, f"Cannot click {selector} “{text}”.")

    def type(self, selector, keys):
        self.sees(selector).send_keys(keys)

    def live(self):
        self.sees_count("#feed[data-state=live]", 1)
        self.settle()

    @property
    def scrolls_sideways(self):
        return self.driver.execute_script(
            "const page = document.documentElement; return page.scrollWidth > page.clientWidth"
        )

    @property
    def script_errors(self):
        """Uncaught errors, and breaches of the content security policy."""
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(_SCRIPT_ERRORS, script_args=[self.url])


@contextmanager
def launch(url, profile, *, phone=False):
    port = free_port()
    profile.mkdir()
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [PROGRAM, "--headless", "--marionette", "--remote-allow-system-access", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            driver = Marionette(port=port)
            driver.start_session({"unhandledPromptBehavior": "accept"})
            driver.set_window_rect(**(PHONE if phone else DESKTOP))
            yield Firefox(driver, url)
            driver.delete_session()
        finally:
            process.terminate()
