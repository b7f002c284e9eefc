import * as core from "../generated/core.js";
import { UrError } from "./error.js";
import { Move, type MoveLike, moveText } from "./move.js";
import { marks, type PictureOptions } from "./picture.js";
import { Rules, type RulesLike, rulesText } from "./rules.js";
import { json, number, options, type Side, text } from "./values.js";

export type PositionLike = Position | string;

/** Where pieces are. Those that it leaves out are in their hands. */
export interface Layout {
  pieces?: Readonly<Record<string, Side>>;
  home?: Partial<Record<Side, number>>;
  side?: Side;
}

/** @internal */
export interface PositionText {
  text: string;
  rules: string;
}

interface Facts {
  side: Side;
  winner: Side | null;
  pieces: Record<string, Side>;
  hand: Record<Side, number>;
  home: Record<Side, number>;
}

/** The pieces and the side to move, under a rule set. It never changes; with no text it is the start. */
export class Position {
  /** On one line: rows 3, 2 and 1, the side to move, then light's and dark's hand and home. */
  readonly text: string;
  readonly #rules: string;
  #knownFacts: Facts | undefined;

  constructor(position?: PositionLike, rules?: RulesLike) {
    if (position instanceof Position && rules !== undefined && !position.rules.equals(rules)) {
      throw new UrError(`the position has the rules ${position.rules.shortForm}, not ${new Rules(rules).shortForm}`);
    }
    this.#rules = position instanceof Position ? position.#rules : rulesText(rules);
    const given = position instanceof Position ? position.text : position;
    this.text = core.positionText(given === undefined ? given : text(given, "a position"), this.#rules);
    Object.freeze(this);
  }

  static fromPieces(layout: Layout, rules?: RulesLike): Position {
    const given = json(options(layout, "pieces", "home", "side"));
    return new Position(core.positionFromPieces(given, rulesText(rules)), rules);
  }

  /** @internal */
  static of({ text, rules }: PositionText): Position {
    return new Position(text, rules);
  }

  get #facts(): Facts {
    this.#knownFacts ??= JSON.parse(core.positionFacts(json(this))) as Facts;
    return this.#knownFacts;
  }

  get rules(): Rules {
    return new Rules(this.#rules);
  }

  /** The side to move. */
  get side(): Side {
    return this.#facts.side;
  }

  /** The side with every piece home. */
  get winner(): Side | null {
    return this.#facts.winner;
  }

  /** The occupied squares, each with its piece's side. */
  get pieces(): Record<string, Side> {
    return { ...this.#facts.pieces };
  }

  /** The pieces that a side has yet to enter. */
  hand(side: Side): number {
    return countOf(this.#facts.hand, side);
  }

  /** The pieces that a side has brought home. */
  home(side: Side): number {
    return countOf(this.#facts.home, side);
  }

  /** The legal moves for a roll: from the hand first, then along the route. */
  moves(roll: number): Move[] {
    return core.positionMoves(json(this), number(roll, "a roll")).map(Move.of);
  }

  /** The position after a legal move. Without a roll, any that the move needs will do. */
  play(move: MoveLike, roll?: number): Position {
    const steps = roll === undefined ? roll : number(roll, "a roll");
    return new Position(core.positionPlay(json(this), moveText(move), steps), this.#rules);
  }

  withSide(side: Side): Position {
    return new Position(core.positionWithSide(json(this), text(side, "a side")), this.#rules);
  }

  /** With the other side to move, as after a lost turn. */
  passed(): Position {
    return this.withSide(this.side === "light" ? "dark" : "light");
  }

  /** The same situation with the colours, and rows 1 and 3, swapped. */
  mirrored(): Position {
    return new Position(core.positionMirrored(json(this)), this.#rules);
  }

  equals(other: Position): boolean {
    return other instanceof Position && this.text === other.text && this.rules.equals(other.#rules);
  }

  /** The board as one `<svg>` element. */
  toSvg(options: PictureOptions = {}): string {
    return core.positionPicture(json(this), marks(options), false);
  }

  /** The board as lines of text. */
  toDiagram(): string {
    return core.positionPicture(json(this), marks({}), true);
  }

  toString(): string {
    return this.text;
  }

  toJSON(): { text: string; rules: string } {
    return { text: this.text, rules: this.#rules };
  }
}

function countOf(counts: Record<Side, number>, side: Side): number {
  if (!Object.hasOwn(counts, side)) throw new UrError(`a side is light or dark, not ${json(side)}`);
  return counts[side];
}
