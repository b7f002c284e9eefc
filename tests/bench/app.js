// How soon the app can be played after it is opened from disk, and the longest that it then keeps a person waiting.

import {
  button,
  byMouse,
  choose,
  inProfile,
  launch,
  movesOffered,
  newGame,
  playOn,
  shows,
  visit,
  WIDE,
} from "../../bindings/js/tests/app/support.js";

const browser = await launch();
const times = [];
for (let run = 0; run < 9; run++) {
  await inProfile(browser, WIDE, async (open) => {
    const page = await open();
    await movesOffered(page);
    times.push(await page.evaluate(() => performance.now()));
  });
}
times.sort((a, b) => a - b);
console.log(
  `Ready to play in ${times[4].toFixed(0)} ms at the median of 9 fresh profiles, and ${times[8].toFixed(0)} ms at most`,
);

await inProfile(browser, WIDE, async (open) => {
  const page = await open();
  await page.evaluate(() => {
    window.longest = 0;
    const note = (tasks) => {
      window.longest = Math.max(window.longest, ...tasks.getEntries().map((task) => task.duration));
    };
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  await choose(page, "Pace", "instant");
  await newGame(page, { Opponent: "expert" });
  await playOn(page, byMouse);
  await button(page, "Review").click();
  await shows(page, "The costliest moves");
  await visit(page, "Puzzles");
  await shows(page, "Which is best?");
  const longest = await page.evaluate(() => window.longest);
  console.log(
    `The page's longest task in a game, its review and a puzzle: ${longest ? `${longest} ms` : "under 50 ms"}`,
  );
});
await browser.close();
