import { GameHandle } from "../generated/core.js";
import { UrError } from "./error.js";
import { Move, type MoveLike, moveText } from "./move.js";
import { type GamePictureOptions, marks } from "./picture.js";
import { Position, type PositionLike, type PositionText } from "./position.js";
import { Residence } from "./residence.js";
import { type Rules, type RulesLike, rulesText } from "./rules.js";
import {
  type Bytes,
  json,
  list,
  number,
  options,
  type Seed,
  type Side,
  seedBytes,
  text,
  textOrBytes,
} from "./values.js";

export interface GameOptions {
  /** The dice follow from it. Without it or `rolls`, one is drawn. */
  seed?: Seed;
  rules?: RulesLike;
  /** Without this or a `position`, the sides of a seeded game throw to see who starts. */
  first?: Side;
  position?: PositionLike;
  /** Given rolls instead of a seed: numbers, or faces such as `"0110"`. */
  rolls?: Iterable<number | string>;
  /** These are played at once. */
  moves?: Iterable<MoveLike>;
  resigned?: Side;
}

export interface Result {
  /** Null for a draw. */
  winner: Side | null;
  how: "home" | "resign" | "ply_cap";
}

/** One ply. */
export interface Turn {
  /** The position before it. */
  position: Position;
  side: Side;
  roll: number;
  faces: string | null;
  /** Null for a lost turn. */
  move: Move | null;
}

/** All that both players can see. Unlike a record it has no seed, so a site may send it out. */
export interface GameState {
  rules: string;
  position: string;
  ply: number;
  side: Side | null;
  roll: number | null;
  faces: string | null;
  squares: Record<string, Side>;
  hand: Record<Side, number>;
  home: Record<Side, number>;
  legal: {
    move: string;
    from: string;
    to: string;
    captures: boolean;
    rosette: boolean;
    home: boolean;
    effects: string;
  }[];
  /** The last move, and the turns that were lost after it. */
  latest: { side: Side; roll: number; move: string | null; text: string }[];
  result: Result | null;
}

/** A game, which rolls its own dice and passes lost turns by itself. */
export class Game {
  readonly #residence: Residence;

  constructor(given: GameOptions = {}) {
    this.#residence = new Residence(given instanceof GameHandle ? given : begun(given));
  }

  static #of(handle: GameHandle): Game {
    return new Game(handle as unknown as GameOptions);
  }

  /** Replays a saved game: a record, or RoyalUr.net's JSON. */
  static fromRecord(record: string | Bytes): Game {
    return Game.#of(GameHandle.read(textOrBytes(record, "a record")));
  }

  /** @internal */
  get handle(): GameHandle {
    return this.#residence.handle;
  }

  get rules(): Rules {
    return this.position.rules;
  }

  /** Whether given or drawn; null if the rolls are given. */
  get seed(): Uint8Array | null {
    return this.handle.seed() ?? null;
  }

  get position(): Position {
    return Position.of(JSON.parse(this.handle.position()));
  }

  /** The position before the first turn. */
  get start(): Position {
    return Position.of(JSON.parse(this.handle.start()));
  }

  /** The side to move; null once the game is over. */
  get side(): Side | null {
    return (this.handle.side() as Side | undefined) ?? null;
  }

  /** The roll that waits to be played. */
  get roll(): number | null {
    return this.handle.roll() ?? null;
  }

  /** What the dice show: a digit for each, with 1 for marked. */
  get faces(): string | null {
    return this.handle.faces() ?? null;
  }

  /** The moves and lost turns so far. */
  get ply(): number {
    return this.handle.ply();
  }

  get isOver(): boolean {
    return this.handle.isOver();
  }

  get result(): Result | null {
    return this.state().result;
  }

  get legalMoves(): Move[] {
    return this.handle.legalMoves().map(Move.of);
  }

  get turns(): Turn[] {
    const turns: (Omit<Turn, "position" | "move"> & { position: PositionText; move: string | null })[] = JSON.parse(
      this.handle.turns(),
    );
    return turns.map((turn) => ({
      ...turn,
      position: Position.of(turn.position),
      move: turn.move === null ? null : Move.of(turn.move),
    }));
  }

  /** Plays a move and rolls for the next. A refusal changes nothing. */
  play(move: MoveLike): Move {
    return Move.of(this.handle.play(moveText(move)));
  }

  /** Takes back a resignation, or else returns to the last choice, with the same roll. False if there is none. */
  undo(): boolean {
    return this.handle.undo();
  }

  /** Ends the game as a loss for a side, by default the one to move. */
  resign(side?: Side): void {
    this.handle.resign(side === undefined ? side : text(side, "a side"));
  }

  /** Adds a roll to a game whose rolls are given, as when following one on a real board. */
  addRoll(roll: number | string): void {
    this.handle.addRoll(json(roll));
  }

  state(): GameState {
    return JSON.parse(this.handle.state());
  }

  /** An independent game with the same past and the same dice to come. */
  copy(): Game {
    return Game.#of(this.handle.copy());
  }

  toRecord(): string {
    return this.handle.record();
  }

  /** The text of RoyalUr.net's JSON. */
  toJson(): string {
    return this.handle.json();
  }

  /** The board as one `<svg>` element, with the roll and the last move. */
  toSvg(options: GamePictureOptions = {}): string {
    return this.handle.picture(marks(options, "ply", "moving"), false);
  }

  /** The board as lines of text. */
  toDiagram(): string {
    return this.handle.picture(marks({}), true);
  }

  toString(): string {
    return this.toDiagram();
  }

  /** `JSON.stringify` gives its state, which has no seed. To save it, see `toRecord`. */
  toJSON(): GameState {
    return this.state();
  }

  /** @internal What Node's `console.log` shows. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toDiagram();
  }
}

function begun(given: GameOptions): GameHandle {
  options(given, "seed", "rules", "first", "position", "rolls", "moves", "resigned");
  const { seed, rules, position, rolls, moves = [] } = given;
  return GameHandle.begin(
    json({
      ...given,
      ...startOf(position, rules),
      seed: seedBytes(seed),
      rolls: rolls === undefined ? rolls : list(rolls, "rolls"),
      moves: list(moves, "moves"),
    }),
  );
}

/** @internal A position brings its own rules. */
export function startOf(position: PositionLike | undefined, rules: RulesLike | undefined): object {
  const start = position === undefined ? position : new Position(position, rules);
  return { position: start, rules: start?.rules ?? rulesText(rules) };
}

/** @internal A position with a roll, or a game with its own. */
export function decision(subject: PositionLike | Game, roll: number | undefined | null): string {
  if (!(subject instanceof Game)) return json({ position: new Position(subject), roll: steps(roll), ply: 0 });
  if (subject.isOver) throw new UrError("the game is already over", "game_over");
  return json({ position: subject.position, roll: steps(roll ?? subject.roll), ply: subject.ply });
}

function steps(roll: number | undefined | null): number {
  if (roll === undefined || roll === null) throw new UrError("a roll is needed");
  if (!Number.isInteger(number(roll, "a roll"))) throw new UrError(`a roll is a whole number, not ${roll}`);
  return roll;
}
