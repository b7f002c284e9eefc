import { type Side, text } from "./values.js";

/** A move, or its wire form such as `hand-d1`. */
export type MoveLike = Move | string;

/** There are a few hundred different moves. */
const known = new Map<string, Move>();

/** A legal move. The same move is always the same object, and `String(move)` is its wire form. */
export class Move {
  /** `hand`, or a square such as `d1`. */
  declare readonly origin: string;
  /** A square, or `home`. */
  declare readonly target: string;
  declare readonly side: Side;
  declare readonly roll: number;
  /** How far along the route it starts; 0 in the hand. */
  declare readonly fromStep: number;
  declare readonly toStep: number;
  declare readonly captures: boolean;
  declare readonly landsOnRosette: boolean;
  /** As a record's reader would like it, such as `3: a1-c2x`. */
  declare readonly display: string;

  private constructor() {}

  /** @internal */
  static of(facts: string): Move {
    let move = known.get(facts);
    if (!move) {
      move = Object.freeze(Object.assign(new Move(), JSON.parse(facts) as object));
      known.set(facts, move);
    }
    return move;
  }

  toString(): string {
    return `${this.origin}-${this.target}`;
  }

  toJSON(): string {
    return this.toString();
  }
}

/** @internal */
export function moveText(move: MoveLike): string {
  return move instanceof Move ? move.toString() : text(move, "a move");
}
