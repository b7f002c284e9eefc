import * as core from "../generated/core.js";
import { text } from "./values.js";

export type RulesLike = Rules | string;

/** A rule set: `finkel`, `masters` or `blitz`, with any changes, as in `masters pieces=3`. */
export class Rules {
  /** The standard spelling. */
  declare readonly text: string;
  /** The shortest spelling, for people. */
  declare readonly shortForm: string;
  declare readonly route: "short" | "long";
  declare readonly dice: number;
  /** What a throw without a mark counts as: 0 or 4. */
  declare readonly zeroRolls: number;
  declare readonly safeRosettes: boolean;
  declare readonly pieces: number;
  declare readonly capturesGrantRolls: boolean;
  /** The chance of each roll from 0 to 4. */
  declare readonly rollChances: readonly number[];

  constructor(rules: RulesLike = "finkel") {
    Object.freeze(Object.assign(this, JSON.parse(core.rulesFacts(rulesText(rules)))));
  }

  /** The rule sets that have names. */
  static get names(): string[] {
    return core.ruleNames();
  }

  equals(other: RulesLike): boolean {
    return this.text === new Rules(other).text;
  }

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

/** @internal */
export function rulesText(rules: RulesLike = "finkel"): string {
  return rules instanceof Rules ? rules.text : text(rules, "the rules");
}
