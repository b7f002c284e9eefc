import * as core from "../generated/core.js";
import { Bot, type BotLike } from "./bot.js";
import { UrError } from "./error.js";
import { startOf } from "./game.js";
import type { PositionLike } from "./position.js";
import type { RulesLike } from "./rules.js";
import { type Table, tablesOf } from "./table.js";
import { json, options, type Seed, seedBytes } from "./values.js";

export interface MatchOptions {
  /** 1,000 unless given. An odd number is rounded up. */
  games?: number;
  seed?: Seed;
  rules?: RulesLike;
  /** Where every game begins. */
  position?: PositionLike;
  /** Has a solved table measure every choice, to take the luck of the dice out of the score. */
  adjust?: boolean;
  /** That table, unless it is a bot's own or the game is small. */
  table?: Table;
  /** Begins further along the seed's sequence, as for another worker's share. */
  firstPair?: number;
}

/** The score of `a` against `b`. Rates are from 0 to 1, a draw counting half, with their 95 % intervals. */
export interface MatchResult {
  a: string;
  b: string;
  seed: Uint8Array;
  games: number;
  wins: number;
  losses: number;
  draws: number;
  winRate: number;
  ci95Low: number;
  ci95High: number;
  adjustedWinRate: number | null;
  adjustedCi95Low: number | null;
  adjustedCi95High: number | null;
  /** For each bot, the win chance that it gave away at an average choice. */
  meanRegret: [number, number] | null;
}

/** Plays games in pairs that share their dice and swap seats. */
export function match(a: BotLike, b: BotLike, given: MatchOptions = {}): MatchResult {
  options(given, "games", "seed", "rules", "position", "adjust", "table", "firstPair");
  const { games = 1000, seed, rules, position, table, ...others } = given;
  if (table && !given.adjust) throw new UrError("a table is used only with adjust");
  const [first, second] = [asBot(a), asBot(b)];
  const shared = table ?? first.table ?? second.table;
  const terms = json({ ...others, ...startOf(position, rules), games, seed: seedBytes(seed) });
  const [ofFirst, ofSecond] = [tablesOf(first.table ?? shared), tablesOf(second.table ?? shared)];
  const score = JSON.parse(core.playMatch(first.name, ofFirst, second.name, ofSecond, tablesOf(shared), terms));
  return { a: first.name, b: second.name, ...score, seed: Uint8Array.from(score.seed) };
}

function asBot(bot: BotLike): Bot {
  return bot instanceof Bot ? bot : new Bot(bot);
}
