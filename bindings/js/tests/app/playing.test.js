import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Game } from "game-royalur";
import {
  button,
  byKey,
  byMouse,
  byTouch,
  choose,
  inProfile,
  isAccessible,
  keptGames,
  launch,
  movesOffered,
  newGame,
  PHONE,
  playOn,
  shows,
  startAt,
  turns,
  visit,
  WIDE,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

const SITTINGS = [
  ["finkel by touch on a phone", PHONE, byTouch, { Opponent: "skill:5", Rules: "finkel" }],
  [
    "masters as dark by mouse, in the dark",
    { ...WIDE, colorScheme: "dark" },
    byMouse,
    { Opponent: "expert", Rules: "masters", "Your side": "dark" },
  ],
  ["blitz against a friend by keys", { ...PHONE, colorScheme: "dark" }, byKey, { Opponent: "friend", Rules: "blitz" }],
];

for (const [name, device, press, terms] of SITTINGS) {
  test(`a whole game of ${name}, and then every screen, is accessible`, () =>
    inProfile(browser, device, async (open) => {
      const page = await open();
      await isAccessible(page);
      await choose(page, "Pace", "instant");
      await newGame(page, terms);
      await page.evaluate(() => scrollTo(0, 0));
      await playOn(page, press);
      const [kept, ...others] = await keptGames(page);
      const game = Game.fromRecord(kept.record);
      assert.deepEqual(
        [game.result.how, game.rules.text, (await turns(page)).length, others],
        ["home", terms.Rules, game.ply, []],
      );
      assert.ok(await button(page, "Undo").isDisabled());
      await isAccessible(page);

      const screens = [
        [() => button(page, "Review").click(), "The costliest moves"],
        [
          () =>
            button(page, /^Retry/)
              .first()
              .click(),
          "Which is best?",
        ],
        [() => button(page, "Give up").click(), "is the best move"],
        [() => page.getByText("Analyse it").click(), "before the roll"],
        [() => button(page, "Edit").click(), "Enter shows it"],
        [() => button(page, "Play").click(), "Play from this position"],
        [
          () =>
            button(page, "Cancel")
              .click()
              .then(() => visit(page, "Progress")),
          "Accuracy",
        ],
      ];
      for (const [act, text] of screens) {
        await act();
        await shows(page, text);
        await isAccessible(page);
      }
    }));
}

test("the first game teaches each rule once", () =>
  inProfile(browser, WIDE, async (open) => {
    const page = await open();
    await choose(page, "Pace", "instant");
    const taught = [];
    await playOn(page, async (page, move) => {
      taught.push(...(await page.locator(".lessons p").allTextContents()));
      await byMouse(page, move);
    });
    assert.equal(new Set(taught).size, taught.length);
    for (const rule of [/first side with all/, /marked dice/, /another roll/, /back to its hand/])
      assert.match(taught.join(), rule);
  }));

test("the tutor stops a bad move, which comes back as a puzzle until it is got right", () =>
  inProfile(browser, WIDE, async (open) => {
    const page = await startAt(open, { position: "4xx2/3l4/2l1xx2 l 5 0 7 0", roll: 2 });
    await choose(page, "Tutor stops", "doubtful");
    await button(page, /d2-f2/).click();
    await button(page, "Why?").click();
    await shows(page, "gives up the middle rosette");
    await isAccessible(page);
    await button(page, "Rethink").click();
    await page.locator(".moves:focus").waitFor();
    assert.deepEqual(await turns(page), []);
    await page.keyboard.press("h");
    const best = await page.locator(".ranking b").first().textContent();
    await button(page, /d2-f2/).click();
    await button(page, "Play it").click();
    await playOn(page, byKey, 0);
    assert.match((await turns(page)).at(-1), /You rolled 2 and played d2-f2/);
    await button(page, "Undo").click();
    assert.deepEqual([await turns(page), (await movesOffered(page)).at(-1)], [[], "d2-f2"]);

    await visit(page, "Puzzles");
    await choose(page, "Puzzles", "mistakes");
    for (const [move, verdict] of [
      ["d2-f2", "No."],
      [best, "Right!"],
    ]) {
      await page.locator(".status", { hasText: "Which is best?" }).waitFor();
      await button(page, new RegExp(move)).click();
      await page.locator(".status", { hasText: verdict }).waitFor();
      await button(page, "Next puzzle").click();
    }
    await shows(page, "No mistake of yours is waiting");
    await shows(page, "1 of 2 right");
  }));

test("pieces travel unless motion is to be reduced, and the keyboard keeps its place", async () => {
  for (const [reducedMotion, moving] of [
    ["no-preference", 1],
    ["reduce", 0],
  ]) {
    await inProfile(browser, { ...WIDE, reducedMotion }, async (open) => {
      const page = await startAt(open, { position: "4xx2/8/2l1xx2 l 6 0 7 0", roll: 2, opponent: null, pace: "quick" });
      await page.keyboard.press("ArrowLeft");
      await page.locator('[data-move="c1-a1"].ur-previewed').waitFor();
      await page.keyboard.press("Enter");
      await shows(page, "played c1-a1");
      assert.equal(await page.locator("animateMotion").count(), moving);
      await movesOffered(page);
      await page.keyboard.press("Tab");
      assert.equal(await page.locator(".moves button:focus").count(), 1);
    });
  }
});

test("a double click plays one move, and a resignation is confirmed and can be taken back", () =>
  inProfile(browser, WIDE, async (open) => {
    const page = await startAt(open, { position: "4xx2/8/4xx2 l 7 0 7 0", roll: 4, opponent: null, pace: "quick" });
    await page.locator(".moves button").dblclick({ delay: 50 });
    assert.equal((await turns(page)).filter((turn) => turn.includes("played")).length, 1);
    await movesOffered(page);
    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "Resign").click();
    await shows(page, "resigned.");
    await button(page, "Undo").click();
    assert.ok((await movesOffered(page)).length > 0);
  }));
