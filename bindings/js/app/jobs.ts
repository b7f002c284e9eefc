// What the worker can be asked. Results travel as JSON, in which a move is its wire form.

import * as core from "../generated/core.js";
import * as ur from "../src/api.js";
import { tablesOf } from "../src/table.js";

/** A position and a roll, as a profile keeps them. */
export interface Decision {
  rules: string;
  position: string;
  roll: number;
}

export function decisionAt({ position, roll }: { position: ur.Position; roll: number }): Decision {
  return { rules: position.rules.shortForm, position: position.text, roll };
}

/** The costliest first. */
function mistakes(review: ur.Review, side: ur.Side): { decision: Decision; played: ur.Move | null }[] {
  const turns = review.turns.filter((turn) => turn.isMistake && turn.side === side);
  return turns.sort((a, b) => b.regret - a.regret).map((turn) => ({ decision: decisionAt(turn), played: turn.played }));
}

export const jobs = {
  choose: (record: string, opponent: string) => new ur.Bot(opponent).choose(ur.Game.fromRecord(record)),

  explain: ({ position, rules, roll }: Decision) => ur.explain(new ur.Position(position, rules), roll),

  analyse(text: string, rules: string) {
    const position = new ur.Position(text, rules);
    const possible = position.rules.rollChances.flatMap((odds, roll) => (odds ? [{ roll, odds }] : []));
    return {
      chance: core.winChance(JSON.stringify(position), tablesOf(undefined)),
      rolls: possible.map(({ roll, odds }) => ({ odds, ...ur.explain(position, roll) })),
    };
  },

  review(record: string, title: string) {
    const review = ur.review(ur.Game.fromRecord(record), { title });
    const bySide = { light: mistakes(review, "light"), dark: mistakes(review, "dark") };
    return { html: review.toHtmlFragment(), turns: review.turns.map(decisionAt), mistakes: bySide };
  },

  mistakes: (record: string, side: ur.Side) => mistakes(ur.review(ur.Game.fromRecord(record)), side),

  puzzle: ({ position, rules, roll }: Decision) => ur.puzzle(new ur.Position(position, rules), roll),

  puzzles: (count: number, options: ur.PuzzleOptions) => ur.puzzles(count, options).map(decisionAt),

  stats: (records: string[], sides: ur.Side[]) => ur.stats(records.map(ur.Game.fromRecord), sides),
};

export type Jobs = typeof jobs;

export type Plain<T> = T extends { toJSON(): infer Json }
  ? Json
  : T extends object
    ? { [Key in keyof T]: Plain<T[Key]> }
    : T;

export interface Request {
  id: number;
  job: keyof Jobs;
  values: unknown[];
}

export type Reply = { id: number; json: string } | { id: number; failure: string };
