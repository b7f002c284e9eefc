import { Move, type MoveLike } from "./move.js";
import { json, list, options, type Side } from "./values.js";

/** A move to point out. Without a `style`, the first is `best` and the others are `other`. */
export interface Arrow {
  move: MoveLike;
  /** Up to 12 characters. */
  label?: string;
  style?: "best" | "played" | "other";
}

/** What is marked on a board, and how it looks. */
export interface PictureOptions {
  roll?: number;
  arrows?: Iterable<MoveLike | Arrow>;
  /** Moves to click. Each is ringed, in a group whose `data-move` is its wire form. */
  choices?: Iterable<MoveLike>;
  /** Replaces the words that say whose turn it is. */
  caption?: string;
  /** Numbers the empty squares along this side's route. */
  steps?: Side;
  /** The side whose own row is at the bottom. */
  seenBy?: Side;
  /** The kind of page that it suits. `auto` follows the CSS `color-scheme` around it. */
  scheme?: "light" | "dark" | "auto";
  /** Gives places `data-place` and pieces `data-piece`, and describes the board in words. */
  named?: boolean;
}

export interface GamePictureOptions extends PictureOptions {
  /** The game as it stood after so many plies. */
  ply?: number;
  /** Has the piece of the last move travel its route. */
  moving?: boolean;
}

const OF_ANY_BOARD = ["roll", "arrows", "choices", "caption", "steps", "seenBy", "scheme", "named"] as const;

/** @internal */
export function marks(given: GamePictureOptions, ...alsoKnown: ("ply" | "moving")[]): string {
  const { arrows = [], choices = [], ...others } = options(given, ...OF_ANY_BOARD, ...alsoKnown);
  const arrow = (given: MoveLike | Arrow): Arrow =>
    typeof given === "string" || given instanceof Move ? { move: given } : given;
  return json({ ...others, arrows: list(arrows, "arrows").map(arrow), choices: list(choices, "choices") });
}
