// The core's words and terms that the app needs, and the package does not offer.

import * as core from "../generated/core.js";
import type { Difficulty, Grade, Theme } from "../src/api.js";
import type { Decision } from "./jobs.js";

export interface Lesson {
  code: string;
  text: string;
}

export function decisionJson({ rules, position, roll }: Decision): string {
  return JSON.stringify({ position: { text: position, rules }, roll, ply: 0 });
}

/** All of the rules, or those that bear on a decision. */
export function lessons(rules: string, decision?: Decision): Lesson[] {
  return JSON.parse(core.lessons(rules, decision && decisionJson(decision)));
}

export function terms(): { grades: Grade[]; difficulties: Difficulty[]; themes: { code: Theme; subject: string }[] } {
  return JSON.parse(core.coachTerms());
}
