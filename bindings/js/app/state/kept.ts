// Kept games. Each is stored under a name of its own, so that tabs with different games never meet.

import { Bot, Game, type Side } from "../../src/api.js";
import { shelf } from "./shelf.js";

export interface KeptGame {
  version: 1;
  record: string;
  /** In milliseconds since 1970. */
  started: number;
  /** The person's, or the one at the bottom. */
  side: Side;
  /** Null for two people. */
  opponent: string | null;
  /** In a game that teaches the rules, the lessons so far. */
  taught?: string[] | undefined;
}

export interface Entry {
  id: string;
  kept: KeptGame;
  game: Game;
}

/** By stored text. Replaying is too slow to do for every game whenever the page is drawn. */
let opened = new Map<string, Omit<Entry, "id"> | undefined>();

/** Fails unless it is whole, and can be played. */
export function checked(value: unknown): Omit<Entry, "id"> {
  const { version, record, started, side, opponent, taught }: Partial<KeptGame> = Object(value);
  if (version !== 1) throw new Error("it is damaged, or from a later release");
  const isWhole =
    typeof record === "string" &&
    typeof started === "number" &&
    (side === "light" || side === "dark") &&
    (opponent === null || typeof opponent === "string") &&
    (taught === undefined || Array.isArray(taught));
  if (!isWhole) throw new Error("it is damaged");
  const game = Game.fromRecord(record);
  if (opponent !== null) Bot.forVisitor(opponent, game.rules);
  return { kept: { version, record, started, side, opponent, taught }, game };
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

export function storedGame(id: string): string | null {
  return shelf.get(`game.${id}`);
}

export function storeGame(id: string, kept: KeptGame | null): void {
  shelf.set(`game.${id}`, kept && JSON.stringify(kept));
}

/** Undefined if it is missing or cannot be read. Its `game` is shared, so play on a copy. */
export function keptGame(id: string): Entry | undefined {
  const text = storedGame(id);
  if (text === null) return undefined;
  if (!opened.has(text)) {
    try {
      opened.set(text, checked(JSON.parse(text)));
    } catch {
      opened.set(text, undefined);
    }
  }
  const found = opened.get(text);
  return found && { id, ...found };
}

/** Oldest first. Those that cannot be read are counted, and left as they are. */
export function keptGames(): { entries: Entry[]; unreadable: number } {
  const ids = shelf.namesAfter("game.");
  const entries = ids.flatMap((id) => keptGame(id) ?? []).sort((a, b) => a.kept.started - b.kept.started);
  const current = new Set(ids.map(storedGame));
  opened = new Map([...opened].filter(([text]) => current.has(text)));
  return { entries, unreadable: ids.length - entries.length };
}

/** Whether a person has done anything in it. */
export function isBegun({ kept, game }: Omit<Entry, "id">): boolean {
  return game.isOver || game.turns.some((turn) => turn.move && (kept.opponent === null || turn.side === kept.side));
}
