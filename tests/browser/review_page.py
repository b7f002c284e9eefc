"""Steps through a review in headless Chromium. $UR names the program."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

GAME = Path(__file__).with_name("game.ur")
TITLE = "<img src=x onerror=alert(1)> & $x$.ur"
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1200,1200",
]


def start_browser(profile):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    for flag in [*FLAGS, *as_root, f"--user-data-dir={profile}"]:
        options.add_argument(flag)
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def find(within, selector):
    return within.find_element(By.CSS_SELECTOR, selector)


def step_of(review):
    return int(review.get_attribute("data-at"))


class ReviewPage(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.page = folder / "review.html"
        command = [os.environ["UR"], "review", shutil.copy(GAME, folder / TITLE), "--json", "--html", cls.page]
        cls.turns = json.loads(subprocess.check_output(command))["turns"]
        cls.errors = [turn for turn in cls.turns if turn["regret"] >= 0.015]
        cls.browser = cls.enterClassContext(start_browser(folder / "profile"))

    def setUp(self):
        self.browser.get(self.page.as_uri())
        self.review = find(self.browser, ".ur-review")

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def test_a_link_shows_its_turn_with_the_reason(self):
        for turn in self.errors[:2]:
            self.browser.get(f"{self.page.as_uri()}#turn-{turn['number']}")
            self.browser.refresh()
            self.review = find(self.browser, ".ur-review")
            self.assert_shows(turn)
            self.assertIn(turn["why"], find(self.review, ".ur-detail").text)
            self.assertTrue(find(self.review, ".ur-link").get_attribute("href").endswith(f"#turn-{turn['number']}"))

    def test_each_of_the_costliest_moves_has_its_reason(self):
        costliest = sorted(self.errors, key=lambda turn: -turn["regret"])[:5]
        reasons = self.review.find_elements(By.CSS_SELECTOR, "tr.ur-why")
        self.assertEqual([row.text.strip() for row in reasons], [turn["why"] for turn in costliest])

    def assert_shows(self, turn):
        self.assertIn(turn["position"], find(self.review, ".ur-board title").get_attribute("textContent"))
        self.assertIn(f"Turn {turn['number']}.", find(self.review, ".ur-detail").text)
        self.assertEqual(find(self.review, ".ur-scroll [aria-current] td").text, str(turn["number"]))

    def test_it_loads_nothing_else_and_its_title_stays_text(self):
        self.assertEqual(self.browser.execute_script("return performance.getEntriesByType('resource')"), [])
        self.assertEqual((self.browser.title, find(self.review, ".ur-title").text), (TITLE, TITLE))

    def test_keys_step_and_stop_at_the_ends(self):
        self.press(Keys.LEFT, Keys.RIGHT, Keys.RIGHT)
        self.assert_shows(self.turns[2])
        self.press(Keys.END, Keys.RIGHT)
        self.assertIn("won after", find(self.review, ".ur-detail").text)
        self.press(Keys.LEFT)
        self.assert_shows(self.turns[-1])
        self.press("p")
        self.assert_shows(self.errors[-1])
        self.press(Keys.HOME)
        self.assert_shows(self.turns[0])

    def test_an_error_shows_the_played_and_the_best_move(self):
        find(self.review, "[data-go=next-error]").click()
        self.assert_shows(self.errors[0])
        self.assertLessEqual({"played", "best"}, set(find(self.review, ".ur-board").text.split()))
        self.assertIn(self.errors[0]["played"], find(self.review, ".ur-is-played").text)
        self.assertIn(self.errors[0]["best"], find(self.review, ".ur-is-best").text)

    def test_rows_marks_and_the_graph_lead_to_their_turns(self):
        row = find(self.review, ".ur-findings [data-step]")
        row.click()
        self.assert_shows(self.turns[int(find(row, "td").text) - 1])
        self.review.find_elements(By.CSS_SELECTOR, ".ur-mark")[-1].click()
        self.assert_shows(self.errors[-1])
        ActionChains(self.browser).move_to_element_with_offset(find(self.review, ".ur-graph"), 0, -65).click().perform()
        self.assertAlmostEqual(step_of(self.review) + 1, len(self.turns) / 2, delta=1)

    def test_two_added_to_another_page_do_not_interfere(self):
        fragment = self.page.read_text().split('<body class="ur-review-page">')[1].split("</body>")[0]
        self.browser.get("about:blank")
        add = "document.body.append(document.createRange().createContextualFragment(arguments[0]))"
        for markup in [fragment, fragment, "<table><tr><td class='outside'>text</table>"]:
            self.browser.execute_script(add, markup)
        first, second = self.browser.find_elements(By.CSS_SELECTOR, ".ur-review")
        self.press(Keys.RIGHT)
        find(first, "[data-go=next]").click()
        find(second, "[data-go=last]").click()
        self.press(Keys.LEFT, Keys.LEFT)
        self.assertEqual((step_of(first), step_of(second)), (1, len(self.turns) - 2))
        self.assertEqual(find(self.browser, ".outside").value_of_css_property("padding-left"), "1px")

    def test_it_follows_the_system_theme_unless_a_notebook_has_its_own(self):
        def is_dark(scheme):
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            return int(self.review.value_of_css_property("background-color").split(",")[1]) < 128

        self.assertEqual([is_dark("dark"), is_dark("light")], [True, False])
        self.browser.execute_script("document.body.dataset.jpThemeLight = 'false'")
        self.assertTrue(is_dark("light"))

    def test_it_fits_a_phone(self):
        phone = {"width": 375, "height": 700, "deviceScaleFactor": 1, "mobile": True}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 375)
