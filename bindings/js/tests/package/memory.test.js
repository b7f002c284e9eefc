import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Bot, Game, Table } from "game-royalur";
import { played, stored } from "./support.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

/** The WebAssembly's memory counts as external. */
async function megabytesLeftBy(work) {
  const external = () => {
    collect();
    return process.memoryUsage().external;
  };
  await work();
  const before = external();
  for (let round = 0; round < 4; round++) await work();
  return (external() - before) / 1e6;
}

test("dropped games and bots leave nothing, even in a loop that never yields", async () => {
  const game = played({ seed: 1 }, 100);
  const work = () => Array.from({ length: 5000 }, () => new Bot("easy").choose(game.copy()));
  assert.ok((await megabytesLeftBy(work)) < 3);
});

test("dropped tables are freed", async () => {
  const bytes = stored("two-pieces-long.v1.table");
  const work = async () => {
    for (let count = 0; count < 1e7 / bytes.length; count++) new Table(bytes);
    collect();
    await setTimeout(50);
  };
  assert.ok((await megabytesLeftBy(work)) < 15);
});

test("a game is the same after thousands of others have had its place", () => {
  const kinds = [
    { seed: "thrown for the start", rules: "masters" },
    { seed: new Uint8Array([0, 255]), first: "dark" },
    { seed: 1, position: "4xx2/2d5/l3xx2 d 6 0 6 0" },
    { rolls: [4, "0110", 0, 1, 2, 3, 3, 2], rules: "blitz" },
  ];
  const make = () => [
    ...kinds.flatMap((options) => [0, 3, 999].map((plies) => played(options, plies))),
    ...kinds.map((options) => new Game({ ...options, resigned: "dark" })),
    Game.fromRecord(stored("two-pieces.v2.json")),
  ];
  const seen = (game) => [game.toRecord(), game.state(), game.undo(), game.state(), game.undo(), game.toRecord()];
  const old = make();
  for (let count = 0; count < 3000; count++) new Game({ seed: count });
  assert.deepEqual(old.map(seen), make().map(seen));
});
