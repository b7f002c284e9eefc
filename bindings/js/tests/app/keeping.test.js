import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Game } from "game-royalur";
import { stored } from "../package/support.js";
import {
  button,
  byKey,
  choose,
  inProfile,
  keptGames,
  launch,
  movesOffered,
  playOn,
  shows,
  startAt,
  turns,
  visit,
  WIDE,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

/** What the first app exported. Each of its games is as that app kept it. */
const BACKUP = readFileSync(new URL("../data/backup-1.json", import.meta.url), "utf8");
const START = { position: "4xx2/8/2l1xx2 l 6 0 7 0", roll: 1 };

const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
const bring = (page, ...files) => page.getByLabel("Import").setInputFiles(files);

async function exported(page) {
  await visit(page, "Progress");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export all").click()]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

test("a reload or a closed tab loses nothing", () =>
  inProfile(browser, WIDE, async (open) => {
    const page = await startAt(open, START);
    await playOn(page, byKey, 5);
    const seen = async (page) => [await movesOffered(page), await turns(page)];
    const before = await seen(page);
    await page.reload();
    assert.deepEqual(await seen(page), before);
    await page.close();
    assert.deepEqual(await seen(await open()), before);
  }));

test("a second tab follows the game, and one that has missed a change does not write over it", () =>
  inProfile(browser, WIDE, async (open, context) => {
    const first = await startAt(open, START);
    const second = await open();
    await playOn(first, byKey, 3);
    await second
      .locator(".log p")
      .nth((await turns(first)).length - 1)
      .waitFor();
    assert.deepEqual(await turns(second), await turns(first));

    // As if it were frozen in the background.
    await context.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
    await second.reload();
    await playOn(first, byKey, 6);
    const kept = await keptGames(first);
    await playOn(second, byKey, 1);
    await shows(second, "went on in another tab");
    assert.deepEqual([await keptGames(second), await turns(second)], [kept, await turns(first)]);
  }));

test("a second tab takes over from one that closes before the opponent has moved", () =>
  inProfile(browser, WIDE, async (open) => {
    const first = await startAt(open, { ...START, pace: "relaxed" });
    const second = await open();
    await byKey(first, "", 1);
    await shows(second, "You rolled 1 and played");
    await first.close();
    await shows(second, /Dark rolled \d (and|but)/);
  }));

for (const [name, refuse] of Object.entries({
  denied: () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  },
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
})) {
  test(`where storage is ${name}, it says so, plays, and exports`, () =>
    inProfile(browser, WIDE, async (open, context) => {
      await context.addInitScript(refuse);
      const page = await open();
      await shows(page, "not keeping your games");
      await choose(page, "Pace", "instant");
      await playOn(page, byKey, 4);
      assert.equal((await exported(page)).games.length, 1);
    }));
}

test("a backup comes in whole and only once, and goes out again", () =>
  inProfile(browser, WIDE, async (open) => {
    const page = await open("#progress");
    const backup = JSON.parse(BACKUP);
    await bring(page, file("backup.json", Buffer.from(`\ufeff${BACKUP}`, "utf16le")));
    await shows(page, `imported ${backup.games.length} games`);
    await bring(page, file("backup.json", BACKUP));
    await shows(page, "imported 0 games");
    assert.deepEqual(await exported(page), backup);
    await button(page, "Continue").click();
    await playOn(page, byKey, 0);
    assert.ok((await turns(page)).length > 4);
  }));

test("a later backup brings a game up to date, and an earlier one does not take it back", () =>
  inProfile(browser, WIDE, async (open) => {
    const page = await open("#progress");
    const [earlier, later] = [JSON.parse(BACKUP), JSON.parse(BACKUP)];
    const game = Game.fromRecord(earlier.games[1].record);
    game.undo();
    earlier.games[1].record = game.toRecord();
    for (const [backup, count] of [
      [earlier, 2],
      [later, 1],
      [earlier, 0],
    ]) {
      await bring(page, file("backup.json", JSON.stringify(backup)));
      await shows(page, `imported ${count} game`);
    }
    assert.deepEqual((await exported(page)).games, later.games);
  }));

test("a damaged backup changes nothing, and does not stop a good file", () =>
  inProfile(browser, WIDE, async (open) => {
    const page = await open("#progress");
    const backup = JSON.parse(BACKUP);
    backup.games.at(-1).record = "nonsense";
    await bring(page, file("bad.json", JSON.stringify(backup)), file("good.ur", stored("two-pieces.ur")));
    await shows(page, /Imported 1 game; cannot read bad.json: game 2: line 1/);
    const { games, profile, puzzles } = await exported(page);
    assert.deepEqual([games.length, profile.waiting, puzzles.tried], [1, [], 0]);
  }));

test("what is stored and cannot be read is left alone", () =>
  inProfile(browser, WIDE, async (open) => {
    const page = await open();
    const odd = { "royalur.game.1": "{", "royalur.game.2": '{"version":2}', "royalur.profile": '{"version":2}' };
    await page.evaluate(
      (odd) => Object.assign(localStorage, odd, { "royalur.latest": "1" }) && sessionStorage.clear(),
      odd,
    );
    await page.reload();
    await visit(page, "Progress");
    await bring(page, file("backup.json", BACKUP));
    await shows(page, "imported");
    await shows(page, "2 games cannot be read");
    assert.deepEqual(
      await page.evaluate((odd) => Object.keys(odd).map((name) => localStorage[name]), odd),
      Object.values(odd),
    );
  }));
