// Chromium, and the app in it as a person would meet it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { Game } from "game-royalur";
import { chromium } from "playwright-core";

export const APP = new URL("../../dist/index.html", import.meta.url).href;
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const WIDE = { viewport: { width: 1280, height: 800 } };

export function launch() {
  const found = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? found.find(existsSync) });
}

/** The engine draws its seeds as bytes. The names of kept games are drawn as words, and stay random. */
function fixTheDice() {
  const draw = crypto.getRandomValues.bind(crypto);
  let count = 0;
  crypto.getRandomValues = (array) => (array instanceof Uint8Array ? array.fill(++count) : draw(array));
}

/** Runs `use` in a fresh profile, and fails on any error of a page, or any request beyond the file itself. */
export async function inProfile(browser, options, use) {
  const context = await browser.newContext(options);
  const faults = [];
  context.setDefaultTimeout(30_000);
  await context.addInitScript(fixTheDice);
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) => request.url().startsWith(APP) || /^(blob|data):/.test(request.url()) || faults.push(request.url()),
  );
  const open = async (hash = "") => {
    const page = await context.newPage();
    await page.goto(APP + hash);
    await page.locator("main").waitFor();
    return page;
  };
  try {
    await use(open, context);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const visit = (page, name) => page.locator("nav").getByRole("link", { name }).click();
export const choose = (page, label, value) => page.getByLabel(label, { exact: true }).selectOption(value);
export const shows = (page, text) => page.getByText(text).first().waitFor();
export const turns = (page) => page.locator(".log p").allTextContents();

export async function newGame(page, choices) {
  await button(page, "New game").click();
  for (const [label, value] of Object.entries(choices)) await choose(page, label, value);
  await button(page, "Start").click();
}

/** Waits for the person's turn, and gives the moves; none once the game is over. */
export async function movesOffered(page) {
  await page.locator(".status", { hasText: /Choose a move|won|drawn/ }).waitFor();
  return page.locator(".moves b").allTextContents();
}

/** Makes up to so many moves by `press`, always the last on offer. */
export async function playOn(page, press, count = Number.POSITIVE_INFINITY) {
  for (let made = 0; made < count; made++) {
    const moves = await movesOffered(page);
    if (!moves.length) return;
    const before = await page.locator(".log p").count();
    await press(page, moves.at(-1), moves.length);
    await page.locator(".log p").nth(before).waitFor({ state: "attached" });
  }
  await movesOffered(page);
}

async function centre(page, move, end) {
  const box = await page.evaluate(
    ([move, end]) => document.querySelectorAll(`[data-move="${move}"] > rect`)[end].getBoundingClientRect().toJSON(),
    [move, end],
  );
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export const byTouch = async (page, move) => page.touchscreen.tap(...(await centre(page, move, 0)));
export const byMouse = async (page, move) => page.mouse.click(...(await centre(page, move, 1)));
export const byKey = (page, _, number) => page.keyboard.press(String(number));

/** Fails on any fault that axe finds, and if the page is wider than its window. */
export async function isAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
  assert.deepEqual(faults, [], page.url().slice(APP.length, APP.length + 40));
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width);
}

export function keptGames(page) {
  const stored = () => Object.entries(localStorage).filter(([name]) => name.startsWith("royalur.game."));
  return page.evaluate(stored).then((entries) => entries.map(([, text]) => JSON.parse(text)));
}

/** Opens the app on a kept game that waits at this position with this roll. */
export async function startAt(open, { position, roll, opponent = "easy", pace = "instant" }) {
  const games = Array.from({ length: 50 }, (_, seed) => new Game({ seed, position }));
  const record = games.find((game) => game.ply === 0 && game.roll === roll).toRecord();
  const kept = JSON.stringify({ version: 1, record, started: 0, side: "light", opponent });
  const page = await open();
  await page.evaluate(
    (items) => {
      for (const storage of [localStorage, sessionStorage]) storage.clear();
      Object.assign(localStorage, items);
    },
    { "royalur.game.1": kept, "royalur.latest": "1", "royalur.setting.pace": pace },
  );
  await page.reload();
  await movesOffered(page);
  return page;
}
