// The mistakes that are still to be got right, in the core's format, and the score at puzzles.

import * as core from "../../generated/core.js";
import { UrError } from "../../src/api.js";
import { decisionJson } from "../coaching.js";
import { think } from "../engine.js";
import type { Decision } from "../jobs.js";
import { keptGames } from "./kept.js";
import { shelf } from "./shelf.js";

export interface Profile {
  waiting: Decision[];
  solved: Decision[];
}

export interface Score {
  tried: number;
  right: number;
}

/** With every field. It fails if the core cannot read it. */
export function checkedProfile(text: string | undefined): Profile {
  return JSON.parse(core.profileRecall(text, []));
}

/** Undefined if it is from a later release, which must be left alone. A damaged one is set aside. */
export function profile(): Profile | undefined {
  const text = shelf.get("profile") ?? undefined;
  try {
    return checkedProfile(text);
  } catch (error) {
    if (error instanceof UrError && error.code === "unsupported") return undefined;
    shelf.set("damaged-profile", text ?? null);
    shelf.set("profile", null);
    return checkedProfile(undefined);
  }
}

function change(changed: (text: string) => string): void {
  const now = profile();
  if (now) shelf.set("profile", changed(JSON.stringify(now)));
}

export function note(decisions: Decision[], wasRight: boolean): void {
  change((text) => core.profileNote(text, decisions.map(decisionJson), wasRight));
}

export function recall(mistakes: Decision[]): void {
  change((text) => core.profileRecall(text, mistakes.map(decisionJson)));
}

const searched = new Set<string>();

/** Oldest first, after a search of the games against the engine. */
export async function waitingMistakes(): Promise<Decision[]> {
  const found: Decision[] = [];
  for (const { kept } of keptGames().entries) {
    if (kept.opponent === null || searched.has(kept.record)) continue;
    const mistakes = await think("mistakes", kept.record, kept.side);
    found.push(...mistakes.map(({ decision }) => decision));
    searched.add(kept.record);
  }
  if (found.length) recall(found);
  return profile()?.waiting ?? [];
}

export function score(): Score {
  const count = (name: keyof Score): number => Number(shelf.get(`puzzles.${name}`)) || 0;
  return { tried: count("tried"), right: count("right") };
}

export function changeScore(changed: (count: number, name: keyof Score) => number): void {
  for (const name of ["tried", "right"] as const) shelf.set(`puzzles.${name}`, String(changed(score()[name], name)));
}
