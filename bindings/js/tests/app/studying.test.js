import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { explain } from "game-royalur";
import { stored } from "../package/support.js";
import { button, choose, inProfile, isAccessible, launch, shows, visit, WIDE } from "./support.js";

const browser = await launch();
after(() => browser.close());

const RECORD = readFileSync(new URL("../../../../tests/browser/game.ur", import.meta.url), "utf8");
const MARKUP = '<img src=x onerror="console.error(1)">';

async function sharedHash(page) {
  await button(page, "Share").click();
  return new URL(await page.getByLabel("Link", { exact: true }).inputValue()).hash;
}

test("a board is edited by pointer and keys, and its link shows every roll to someone else", async () => {
  let hash;
  await inProfile(browser, WIDE, async (open) => {
    const page = await open("#analyse");
    await button(page, "Edit").click();
    await button(page, "d2: empty").click();
    await button(page, "a3: empty").click();
    await button(page, "light's home: 0").click();
    await button(page, "e2: empty").press("Enter");
    await button(page, "e2: light").waitFor();
    await page.keyboard.press("Enter");
    await button(page, "e2: dark").waitFor();
    await button(page, "dark's hand: 5").click();
    await shows(page, "Dark has no piece at home");
    hash = await sharedHash(page);
  });
  await inProfile(browser, WIDE, async (open) => {
    const page = await open(hash);
    await shows(page, "before the roll");
    const moves = [0, 1, 2, 3, 4].flatMap((roll) => explain("d3xx2/3ld3/4xx2 l 5 1 5 0", roll).moves);
    assert.deepEqual(
      await page.locator(".ranking p").allTextContents(),
      moves.map(({ comment }) => comment),
    );
  });
});

test("a pasted or dropped game is reviewed, steps through its turns, and travels as a link", async () => {
  let hash;
  let story;
  await inProfile(browser, WIDE, async (open) => {
    const page = await open("#review");
    await page.locator("textarea").fill(RECORD);
    await button(page, "Review it").click();
    story = await page.locator(".ur-story").textContent();
    await button(page, "Next turn (right arrow)").click();
    await page.locator(".ur-detail", { hasText: "Turn 2." }).waitFor();
    await button(page, "Analyse this turn").click();
    await shows(page, "before the roll");
    await page.goBack();
    await page.locator(".ur-detail", { hasText: "Turn 2." }).waitFor();
    assert.match(await page.locator(".ur-detail a").getAttribute("href"), /^#review\?game=.*&turn=2$/);
    await visit(page, "Progress");
    await visit(page, "Review");
    assert.equal(await page.locator(".ur-story").textContent(), story);
    hash = await sharedHash(page);
    await button(page, "Close").click();

    await page.evaluate(
      ([text, name]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [stored("two-pieces.v2.json").toString(), MARKUP],
    );
    await page.locator(".ur-title", { hasText: MARKUP }).waitFor();
    await page.reload();
    await shows(page, "under perfect play");
  });
  await inProfile(browser, WIDE, async (open) => {
    assert.equal(await (await open(hash)).locator(".ur-story").textContent(), story);
    await shows(await open(hash.slice(0, -40)), "The game in this link is damaged");
  });
});

test("a bad link or text gets a message, in which its markup stays text", () =>
  inProfile(browser, WIDE, async (open) => {
    const bad = encodeURIComponent(MARKUP);
    const page = await open();
    for (const query of [
      `analyse?position=${bad}`,
      `analyse?rules=${bad}`,
      `review?kept=${bad}`,
      `review?game=${bad}`,
      `puzzles?theme=${bad}`,
      `puzzles?position=${bad}&roll=1`,
    ]) {
      await visit(page, "Play");
      await page.evaluate((hash) => location.assign(hash), `#${query}`);
      assert.match(await page.locator(".wrong").textContent(), /^[A-Z'].{20,}\./, query);
    }
    await button(page, "Next puzzle").click();
    await shows(page, "Which is best?");
    await page.evaluate(() => location.assign("#review"));
    await page.locator("textarea").fill(MARKUP);
    await button(page, "Review it").click();
    await page.locator(".notice", { hasText: "Line 1" }).waitFor();
    assert.equal(await page.locator("img").count(), 0);
    await isAccessible(page);
  }));

test("a puzzle of a chosen kind outlasts a reload, hints, and is counted", () =>
  inProfile(browser, WIDE, async (open) => {
    const page = await open("#puzzles?theme=safety&rules=blitz");
    const board = await page.locator(".ur-live-board title").textContent();
    await page.reload();
    assert.equal(await page.locator(".ur-live-board title").textContent(), board);
    await button(page, "Hint").click();
    await shows(page, "It is about safety.");
    await choose(page, "Colours", "dark");
    await isAccessible(page);
    await button(page, "Give up").click();
    await page.reload();
    await button(page, "Give up").click();
    await shows(page, "is the best move");
    await shows(page, "0 of 1 right");
  }));

test("an analysis is played through by keys, past a lost turn", () =>
  inProfile(browser, WIDE, async (open) => {
    const page = await open("#analyse?roll=0");
    await page.keyboard.press("1");
    await shows(page, /Dark wins .* before the roll/);
    await button(page, "3").press("Enter");
    await button(page, /hand-b3/).press("Enter");
    await shows(page, /Light wins .* before the roll/);
    assert.match(await page.locator(".ur-live-board title").textContent(), /the rest on b3/);
  }));
