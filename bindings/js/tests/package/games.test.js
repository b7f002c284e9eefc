import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { Game, Position, Rules, UrError } from "game-royalur";
import { played, stored } from "./support.js";

test("a game passes lost turns, takes back, resigns and copies", () => {
  const game = new Game({ rolls: [4, 0, "0110"] });
  const move = game.play(game.legalMoves[0]);
  assert.deepEqual([String(move), move.landsOnRosette, move.display], ["hand-a1", true, "4: hand-a1*"]);
  assert.deepEqual([game.side, game.roll, game.faces, game.ply], ["dark", 2, "0110", 2]);
  assert.deepEqual(
    game.turns.map((turn) => turn.move),
    [move, null],
  );
  const copy = game.copy();
  game.resign();
  assert.deepEqual([game.result, game.side, copy.result], [{ winner: "light", how: "resign" }, null, null]);
  assert.deepEqual([game.undo(), game.undo(), game.undo(), game.ply], [true, true, false, 0]);
  copy.play("hand-c3");
  copy.addRoll(1);
  assert.equal(copy.legalMoves.join(), "hand-d1,a1-a2");
});

test("a seed is text, a number or bytes, and is drawn if it is missing", () => {
  const records = ["12", 12, 12n, new Uint8Array([49, 50])].map((seed) => played({ seed }).toRecord());
  assert.equal(new Set(records).size, 1);
  assert.notDeepEqual(new Game().seed, new Game().seed);
});

test("games survive their records and RoyalUr.net's JSON under every named rule set", () => {
  for (const [seed, rules] of [...Rules.names, ...Rules.names].entries()) {
    const game = played({ seed, rules }, seed < 3 ? 40 : undefined);
    assert.equal(Game.fromRecord(game.toRecord()).toRecord(), game.toRecord());
    assert.ok(Game.fromRecord(game.toJson()).position.equals(game.position));
  }
});

test("stored games open, also as people save them", () => {
  const record = stored("two-pieces.ur").toString();
  const fromWindows = Buffer.from(`\ufeff${record.replaceAll("\n", "\r\n")}`, "utf16le");
  for (const form of [record, fromWindows, new Uint8Array(fromWindows).buffer]) {
    assert.equal(Game.fromRecord(form).toRecord(), record);
  }
  assert.ok(Game.fromRecord(stored("two-pieces.v2.json")).isOver);
});

test("a position plays, mirrors and is made from its pieces", () => {
  const position = new Position("4xx2/2d5/l3xx2 l 6 0 6 0");
  assert.equal(position.moves(3).join(), "hand-b1,a1-c2");
  assert.equal(String(position.play("a1-c2")), "4xx2/2l5/4xx2 d 6 0 7 0");
  assert.deepEqual(
    [position.pieces, position.hand("dark"), position.home("light")],
    [{ a1: "light", c2: "dark" }, 6, 0],
  );
  assert.ok(Position.fromPieces({ pieces: position.pieces }).equals(position));
  assert.equal(position.mirrored().passed().text, "d3xx2/2l5/4xx2 l 6 0 6 0");
  assert.equal(new Game({ position: new Position(undefined, "blitz") }).rules.pieces, 5);
});

test("a picture obeys each option, and keeps text as text", () => {
  const game = played({ seed: 1 }, 20);
  const [move] = game.legalMoves;
  const options = {
    roll: 4,
    arrows: [move],
    choices: [move],
    caption: "x",
    steps: "dark",
    seenBy: "dark",
    scheme: "auto",
    named: true,
    moving: true,
    ply: 3,
  };
  const pictures = [{}, ...Object.entries(options).map(([name, value]) => ({ [name]: value }))].map((one) =>
    game.toSvg(one),
  );
  assert.equal(new Set(pictures).size, pictures.length);
  assert.doesNotMatch(game.position.toSvg({ caption: "<img>", arrows: [{ move, label: "<img>" }] }), /<img/);
  assert.match(String(game), /to move, roll \d/);
  assert.deepEqual([inspect(game), JSON.parse(JSON.stringify(game))], [String(game), game.state()]);
  assert.throws(() => game.toSvg({ ply: -1 }), /^UrError: ply: .* expected a whole number from 0$/);
});

test("an error has its code and its details, and changes nothing", () => {
  const game = new Game({ rolls: [2] });
  const detail = { from: "hand", to: "a1", roll: 2 };
  assert.throws(() => game.play("hand-a1"), { name: "UrError", code: "wrong_distance", detail });
  assert.equal(game.legalMoves.join(), "hand-c1");
  const refusals = {
    bad_move: () => game.play("north"),
    bad_position: () => new Position("8/8/8"),
    bad_rules: () => new Game({ rules: "chess" }),
    bad_record: () => Game.fromRecord("[rules finkel]\nnonsense"),
    game_over: () => played({ seed: 1 }).play("hand-a1"),
    too_large: () => new Game({ seed: "x".repeat(100_000) }),
    bad_argument: () => new Game({ seed: 1, rolls: [1] }),
  };
  for (const [code, refused] of Object.entries(refusals))
    assert.throws(refused, (error) => error instanceof UrError && error.code === code, code);
});
