// Luck and skill in a game, and progress over many. Figures are win chances from 0 to 1, or differences of two.

import * as core from "../generated/core.js";
import { type Grade, legalMoves, type Reason, type Theme } from "./coach.js";
import { UrError } from "./error.js";
import { Game, type Result } from "./game.js";
import type { Move } from "./move.js";
import { Position } from "./position.js";
import { Rules } from "./rules.js";
import { type TableOption, tablesOf } from "./table.js";
import { camelCased, json, list, options, type Side, text, wrongType } from "./values.js";

export interface TurnReview {
  /** From 1. */
  number: number;
  side: Side;
  position: Position;
  roll: number;
  played: Move | null;
  best: Move | null;
  /** Best first. */
  candidates: { move: Move; moverChance: number }[];
  lightChanceBefore: number;
  lightChanceAfter: number;
  /** What the roll gave the side that rolled. */
  luck: number;
  fortune: "very_unlucky" | "unlucky" | "ordinary" | "lucky" | "very_lucky";
  /** What its move gave away. */
  regret: number;
  /** Null without a choice. */
  grade: Grade | null;
  isMistake: boolean;
  why: string | null;
  reasons: Reason[];
}

export interface SideReview {
  /** 1 for perfect play, and 0 for moving at random. */
  accuracy: number | null;
  luck: number;
  regret: number;
  decisions: number;
  errorRate: number | null;
  bestShare: number | null;
  grades: Record<Grade, number>;
  /** How often each roll from 0 to 4 came. */
  rolls: number[];
  captures: number;
  decisiveTurns: number[];
}

export interface Review {
  rules: Rules;
  winner: Side | null;
  how: Result["how"] | null;
  /** Whether the figures are estimates, not those of perfect play. */
  estimated: boolean;
  /** The game in a few sentences. */
  story: string;
  light: SideReview;
  dark: SideReview;
  lightChanceAtStart: number;
  lightChanceAtEnd: number;
  turns: TurnReview[];
  /** The text of the JSON that every language writes. */
  toJson(): string;
  /** A whole page that needs no other file. */
  toHtml(): string;
  /** The same as one element, for a page of your own. */
  toHtmlFragment(): string;
  toString(): string;
}

export interface Stats {
  games: number;
  wins: number;
  losses: number;
  accuracy: number | null;
  /** Over the last ten games, or the later half. */
  recentAccuracy: number | null;
  earlierAccuracy: number | null;
  mistakes: number;
  themes: Partial<Record<Theme, number>>;
  commonestMistake: Theme | null;
  estimated: boolean;
  history: {
    result: "won" | "lost" | "drawn" | "unfinished";
    accuracy: number | null;
    mistakes: number;
    luck: number;
  }[];
  /** The record, the trend and some advice. */
  sentences: string[];
}

interface TurnFields {
  position: string;
  roll: number;
  played: string | null;
  best: string | null;
  candidates: { move: string; mover_chance: number }[];
}

/** Measures every turn so far. */
export function review(game: Game, given: TableOption & { title?: string } = {}): Review {
  const { table, title } = options(given, "table", "title");
  const forms: Record<"json" | "text" | "html" | "fragment", string> & { mistakes: boolean[] } = JSON.parse(
    core.review(recipeOf(game), title === undefined ? title : text(title, "a title"), tablesOf(table)),
  );
  const fields: { rules: string; light: object; dark: object; turns: TurnFields[] } = JSON.parse(forms.json);
  const turnOf = (turn: TurnFields, index: number): TurnReview => {
    const position = new Position(turn.position, fields.rules);
    const legal = legalMoves(position, turn.roll);
    return {
      ...camelCased<TurnReview>(turn),
      position,
      played: turn.played === null ? null : legal(turn.played),
      best: turn.best === null ? null : legal(turn.best),
      candidates: turn.candidates.map(({ move, mover_chance }) => ({ move: legal(move), moverChance: mover_chance })),
      isMistake: forms.mistakes[index] === true,
    };
  };
  return {
    ...camelCased<Review>(fields),
    rules: new Rules(fields.rules),
    light: camelCased(fields.light),
    dark: camelCased(fields.dark),
    turns: fields.turns.map(turnOf),
    toJson: () => forms.json,
    toHtml: () => forms.html,
    toHtmlFragment: () => forms.fragment,
    toString: () => forms.text,
  };
}

/** Reviews one player's games, oldest first, and adds them up. `side` is its side in all of them, or in each. */
export function stats(games: Iterable<Game>, side: Side | Iterable<Side> = "light", given: TableOption = {}): Stats {
  const recipes = list(games, "games").map(recipeOf);
  const sides = typeof side === "string" ? recipes.map(() => side) : list(side, "sides");
  if (sides.length !== recipes.length) {
    throw new UrError(`there are ${recipes.length} games, but sides for ${sides.length}`);
  }
  const played = json(recipes.map((recipe, index) => [recipe, sides[index]]));
  const withoutOpponents = (key: string, value: unknown): unknown => (key === "opponent" ? undefined : value);
  return camelCased(JSON.parse(core.stats(played, tablesOf(options(given, "table").table)), withoutOpponents));
}

function recipeOf(game: Game): string {
  if (!(game instanceof Game)) throw wrongType("a game", "a Game", game);
  return game.handle.recipe();
}
