"""A reader's way through the page in Firefox, which Playwright cannot drive unpatched."""

import os
import shutil

import pytest
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

import nutgraf
from availability import unavailable
from samples import ENGLISH_FILE, ROOT

from .pages import LOG

PATH = os.pathsep.join([str(ROOT / ".tools" / "geckodriver" / "bin"), os.environ["PATH"]])
OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.enabled": False,
}


@pytest.fixture(scope="module")
def firefox():
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    geckodriver = shutil.which("geckodriver", path=PATH)
    if not (binary and geckodriver):
        unavailable("Firefox or geckodriver is not installed; .ci/install-editors installs them")
    options = FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    # The last lets a test read the clipboard without a prompt.
    for name, value in {**OFFLINE, "dom.events.testing.asyncClipboard": True}.items():
        options.set_preference(name, value)
    # Given the driver's path, Selenium downloads nothing.
    with Firefox(options, FirefoxService(geckodriver)) as driver:
        driver.set_window_size(1280, 800)
        yield driver


def find(firefox, selector):
    return firefox.find_element(By.CSS_SELECTOR, selector)


def top_of(firefox, selector):
    script = "return document.querySelector(arguments[0]).getBoundingClientRect().top"
    return firefox.execute_script(script, selector)


def is_in_sight(firefox, selector):
    return 40 < top_of(firefox, selector) < firefox.execute_script("return innerHeight")


def wait_for(firefox, condition):
    WebDriverWait(firefox, 20, poll_frequency=0.1).until(lambda _: condition())


def test_the_summary_is_copied(firefox, write_page):
    firefox.get(write_page(ENGLISH_FILE, "-n", 3))
    find(firefox, "#copy").click()
    wait_for(firefox, lambda: find(firefox, "#copied").text == "Copied")
    copied = firefox.execute_script("return navigator.clipboard.readText()")
    assert copied == nutgraf.summarize(ENGLISH_FILE, sentences=3).text


@pytest.mark.parametrize("source", [LOG, "A start was made.\n\n" * 600 + LOG], ids=["log", "book"])
def test_a_jump_gives_the_reasons_and_outlasts_a_reload(firefox, write_page, source):
    firefox.get(write_page(source, "--query", "s150", "-n", 1, "--compare", "lead"))
    find(firefox, "#picks a").click()
    assert "It matches “s150”." in find(firefox, "#reasons").text
    wait_for(firefox, lambda: "at=" in firefox.current_url)
    firefox.refresh()
    wait_for(firefox, lambda: is_in_sight(firefox, "[aria-current]"))
    assert "s150" in find(firefox, "[aria-current]").text
    find(firefox, "#back").click()
    wait_for(firefox, lambda: is_in_sight(firefox, "#copy"))


def test_the_controls_work_and_leave_the_text_where_it_is(firefox, write_page):
    firefox.get(write_page(LOG, "--query", "harbour", "-n", 2, "--compare", "lead"))
    find(firefox, "#query-words button").click()
    find(firefox, "#previous-occurrence").click()
    find(firefox, "#previous-occurrence").click()
    assert find(firefox, "#occurrence").text == "19 of 20"
    top = top_of(firefox, "mark.current")
    Select(find(firefox, "#ranker")).select_by_visible_text("lead")
    find(firefox, "#length").send_keys(Keys.END)
    assert find(firefox, "#size").text.startswith("100 sentences")
    assert top_of(firefox, "mark.current") == pytest.approx(top, abs=2)


def test_the_keyboard_reaches_the_text(firefox, write_page):
    firefox.get(write_page(ENGLISH_FILE))
    ActionChains(firefox).send_keys(Keys.TAB, Keys.ENTER, Keys.RIGHT).perform()
    assert find(firefox, "#why-title").text == "Sentence 2"
