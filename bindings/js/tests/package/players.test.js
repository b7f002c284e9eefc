import assert from "node:assert/strict";
import { test } from "node:test";
import { Bot, explain, Game, match, Position, puzzle, puzzles, review, solve, stats, Table } from "game-royalur";
import { played, stored } from "./support.js";

test("expectimax gives the bits of every other platform", () => {
  const [best] = new Bot("expectimax:8").analyse(new Position("2d1xx2/8/2l1xx2 l 6 0 6 0"), 1);
  assert.deepEqual([String(best.move), best.value], ["hand-d1", Math.fround(-0.15874124)]);
});

test("every kind of player plays the move that it ranks first", () => {
  const game = played({ seed: 2, rules: "masters" }, 30);
  for (const name of ["default", "easy", "medium", "hard", "expert", "skill:3", "network:2", "expectimax:3"]) {
    assert.equal(new Bot(name).choose(game), new Bot(name).analyse(game)[0].move, name);
  }
});

test("a random player goes on through its sequence, which only a seed repeats", () => {
  const game = new Game({ position: "4xx2/l1l1l3/4xx2 l 4 0 7 0", rolls: [1] });
  const choices = (bot) => Array.from({ length: 60 }, () => String(bot.choose(game)));
  assert.equal(new Set(choices(new Bot("random,seed=1"))).size, 4);
  assert.deepEqual(choices(new Bot("random,seed=1")), choices(new Bot("random,seed=1")));
  assert.notDeepEqual(choices(new Bot("random")), choices(new Bot("random")));
});

test("perfect solves a small game, takes a table's bytes, and starts no long solve unasked", () => {
  const table = new Table(stored("two-pieces.v1.table"));
  // The checksum that the core's own tests pin.
  assert.equal(Buffer.from(solve("pieces=4").toBytes()).readUInt32LE(32), 3_903_412_896);
  assert.equal(table.winChance(new Position(undefined, "pieces=2")).toFixed(4), "0.5186");
  const [solving, given] = [{}, { table }].map((options) =>
    played({ seed: 1, rules: "pieces=2" }, 999, new Bot("perfect", options)),
  );
  assert.equal(solving.toRecord(), given.toRecord());
  assert.equal(new Table(stored("one-piece.rgu")).rules.pieces, 1);
  assert.throws(() => new Bot("perfect").choose(new Game()), { code: "unsupported", message: /give a table/ });
  assert.throws(() => new Bot("perfect", { table }).choose(new Game()), { code: "unsupported", message: /not finkel/ });
  assert.throws(() => new Table(table.toBytes().fill(9, -9)), { code: "bad_file" });
  table.free();
  assert.throws(() => table.toBytes(), /freed/);
});

test("a match repeats, adds up from shards, and can be adjusted", () => {
  const whole = match("level:2", new Bot("random"), { games: 200, seed: 1 });
  const shards = [0, 50].map((firstPair) => match("level:2", "random", { games: 100, seed: 1, firstPair }));
  assert.ok(whole.ci95Low > 0.5 && whole.adjustedWinRate === null);
  assert.equal(shards[0].wins + shards[1].wins, whole.wins);
  const adjusted = match("perfect", "random", { games: 50, rules: "pieces=2", adjust: true });
  assert.ok(adjusted.meanRegret[0] === 0 && adjusted.adjustedWinRate > 0.5);
});

test("an explanation has reasons, and a seed's puzzles have one clear answer", () => {
  const { moves, best, estimated } = explain("4xx2/3l4/2l1xx2 l 5 0 7 0", 2);
  const leaving = moves.find(({ move }) => move.origin === "d2");
  assert.equal(leaving.reasons[0].text, "gives up the middle rosette while 7 enemies are behind it");
  assert.ok(estimated && best === moves[0].move && leaving.regret > 0);
  const found = puzzles(2, { seed: 1, theme: "capture" });
  for (const { position, roll, best, margin, theme, solutions, hint } of found) {
    assert.deepEqual([margin >= 0.03, theme, solutions, hint], [true, "capture", [best], "It is about captures."]);
    assert.equal(puzzle(position, roll).best, best);
  }
  assert.equal(JSON.stringify(puzzles(2, { seed: 1, theme: "capture" })), JSON.stringify(found));
});

test("a review's luck and regret add up to the result, and progress counts its mistakes", () => {
  const game = played({ seed: 3 });
  const found = review(game, { title: "<script>" });
  const { light, dark, turns } = found;
  const end = found.lightChanceAtStart + light.luck - dark.luck - light.regret + dark.regret;
  assert.ok(Math.abs(end - Number(game.result.winner === "light")) < 1e-9);
  assert.deepEqual(
    turns.map((turn) => turn.played),
    game.turns.map((turn) => turn.move),
  );
  assert.match(found.toHtml(), /<title>&lt;script&gt;/);
  const mistakes = turns.filter((turn) => turn.isMistake && turn.side === "dark").length;
  const progress = stats([game, game], "dark");
  assert.deepEqual([progress.games, progress.mistakes, mistakes > 0], [2, 2 * mistakes, true]);
  assert.equal(review(played({ seed: 3, rules: "pieces=2" })).estimated, false);
});
