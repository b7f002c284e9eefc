import assert from "node:assert/strict";
import { test } from "node:test";
import * as ur from "game-royalur";

const { Bot, Game, Position } = ur;
const game = () => new Game({ seed: 1, rules: "pieces=2", position: "4xx2/8/3lxx2 l 1 0 2 0" });
const position = game().position;
const NONSENSE = [
  -1,
  1.5,
  Number.NaN,
  2 ** 70,
  "nonsense",
  { nonsense: 1 },
  [["x"]],
  () => 1,
  Symbol("x"),
  new Date(0),
];
const CALLS = [
  (value) => new Game(value),
  ...["rules", "first", "position", "rolls", "moves", "resigned"].map((name) => (value) => new Game({ [name]: value })),
  ...["play", "resign", "addRoll", "toSvg"].map((name) => (value) => game()[name](value)),
  ...["moves", "play", "withSide", "hand", "toSvg"].map((name) => (value) => position[name](value)),
  ...["roll", "arrows", "choices", "steps", "seenBy", "scheme", "named", "ply"].map(
    (name) => (value) => game().toSvg({ [name]: value }),
  ),
  ...["games", "rules", "position", "adjust", "table", "firstPair"].map(
    (name) => (value) => ur.match("easy", "easy", { [name]: value }),
  ),
  ...["rules", "theme", "difficulty", "table"].map((name) => (value) => ur.puzzles(1, { [name]: value })),
  ...[Position, Bot, ur.Rules, ur.Table].map((Kind) => (value) => new Kind(value)),
  ...[Game.fromRecord, Position.fromPieces, Bot.forVisitor, ur.review, ur.stats, ur.solve, ur.puzzles, ur.explain],
  (value) => new Bot("perfect", value),
  (value) => new Bot().choose(value),
  (value) => new Bot().analyse(position, value),
  (value) => ur.match(value, "easy"),
  (value) => ur.review(game(), value),
  (value) => ur.stats([game()], value),
];

test("nonsense in any argument or option is refused with a sentence, and the engine lives on", () => {
  for (const [index, call] of CALLS.entries()) {
    for (const value of NONSENSE) {
      const isRefusal = (error) => error instanceof ur.UrError || / must be |no option/.test(error.message);
      assert.throws(() => call(value), isRefusal, `call ${index}, ${call}, with ${String(value)}`);
    }
  }
  assert.equal(new Bot("hard").analyse(position, 2).length, 2);
});

test("a player's file is refused, since there are none", () => {
  assert.throws(() => new Bot("perfect,file=finkel.table"), { code: "unsupported" });
});
