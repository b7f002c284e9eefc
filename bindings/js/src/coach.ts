// Why a move is good or bad, and puzzles.

import * as core from "../generated/core.js";
import { decision, type Game } from "./game.js";
import type { Move } from "./move.js";
import { Position, type PositionLike } from "./position.js";
import { type RulesLike, rulesText } from "./rules.js";
import { type TableOption, tablesOf } from "./table.js";
import { json, options, type Seed, seedBytes } from "./values.js";

export type Grade = "best" | "good" | "doubtful" | "bad" | "very_bad";
export type Theme = "development" | "middle_rosette" | "capture" | "threat" | "extra_roll" | "safety" | "race";
export type Difficulty = "easy" | "medium" | "hard";

/** A fact about a move. */
export interface Reason {
  code: string;
  /** Words that follow the move's name. */
  text: string;
  good: boolean;
}

export interface ExplainedMove {
  move: Move;
  /** The mover's win chance after it, from 0 to 1. */
  chance: number;
  /** What it gives away of that, against the best move. */
  regret: number;
  grade: Grade;
  /** The chance that the opponent's next roll lets it capture. */
  exposure: number;
  reasons: Reason[];
  /** Why the best move beats it, or the best the next. */
  why: string;
  /** What a tutor says of it, without naming the best move. */
  verdict: string;
  /** A sentence to show beside it in a list. */
  comment: string;
}

export interface Explanation {
  position: Position;
  roll: number;
  /** Best first; empty if the turn is lost. */
  moves: ExplainedMove[];
  best: Move | null;
  /** Whether the figures are estimates, not those of perfect play. */
  estimated: boolean;
}

export interface Puzzle {
  position: Position;
  roll: number;
  theme: Theme | "other";
  difficulty: Difficulty;
  /** A sentence that does not give the answer away. */
  hint: string;
  best: Move;
  /** The moves that are no mistake. */
  solutions: Move[];
  /** The best move's win chance minus the second best's. */
  margin: number;
  explanation: Explanation;
}

export interface PuzzleOptions extends TableOption {
  seed?: Seed;
  rules?: RulesLike;
  theme?: Theme;
  difficulty?: Difficulty;
}

interface ExplanationFields {
  rules: string;
  position: string;
  roll: number;
  estimated: boolean;
  moves: (Omit<ExplainedMove, "move"> & { move: string })[];
}

type PuzzleFields = ExplanationFields &
  Pick<Puzzle, "theme" | "difficulty" | "hint" | "margin"> & { solutions: string[] };

/** Says why each move is good or bad, in a position with a roll or a game with its own. */
export function explain(subject: PositionLike | Game, roll?: number, given: TableOption = {}): Explanation {
  return explanationOf(JSON.parse(core.explain(decision(subject, roll), tablesOf(options(given, "table").table))));
}

/** Makes a puzzle of any decision with two or more moves, such as a mistake that a review has found. */
export function puzzle(subject: PositionLike | Game, roll?: number, given: TableOption = {}): Puzzle {
  return puzzleOf(JSON.parse(core.puzzle(decision(subject, roll), tablesOf(options(given, "table").table))));
}

/** Generates puzzles, each with light to move and one move that is best by 3 points or more. */
export function puzzles(count = 5, given: PuzzleOptions = {}): Puzzle[] {
  const { seed, rules, table, ...kind } = options(given, "seed", "rules", "theme", "difficulty", "table");
  const wishes = json({ ...kind, count, seed: seedBytes(seed), rules: rulesText(rules) });
  return JSON.parse(core.puzzles(wishes, tablesOf(table))).map(puzzleOf);
}

/** @internal Finds the legal moves of a decision by their wire forms. */
export function legalMoves(position: Position, roll: number): (name: string) => Move {
  const legal = position.moves(roll);
  return (name) => legal.find((move) => String(move) === name) as Move;
}

function explanationOf({ rules, position: text, roll, estimated, moves: named }: ExplanationFields): Explanation {
  const position = new Position(text, rules);
  const legal = legalMoves(position, roll);
  const moves = named.map((explained) => ({ ...explained, move: legal(explained.move) }));
  return { position, roll, moves, best: moves[0]?.move ?? null, estimated };
}

function puzzleOf({ theme, difficulty, hint, margin, solutions, ...fields }: PuzzleFields): Puzzle {
  const explanation = explanationOf(fields);
  const { position, roll, best } = explanation;
  const legal = legalMoves(position, roll);
  return {
    position,
    roll,
    theme,
    difficulty,
    hint,
    best: best as Move,
    solutions: solutions.map(legal),
    margin,
    explanation,
  };
}
