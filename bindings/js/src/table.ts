import { Tables } from "../generated/core.js";
import { UrError } from "./error.js";
import { Position, type PositionLike } from "./position.js";
import { Rules, type RulesLike, rulesText } from "./rules.js";
import { type Bytes, bytes, json, wrongType } from "./values.js";

export interface TableOption {
  /** Without one, a small game is solved, and a large one is judged by estimates. */
  table?: Table;
}

/** Every position's chance of winning under perfect play, for one rule set. */
export class Table {
  readonly rules: Rules;
  readonly positions: number;
  /** The chance that the side that starts wins. */
  readonly firstMoverWins: number;
  #tables: Tables | undefined;

  /** From the content of a table file, such as `ur solve` writes, or of an `.rgu` file. */
  constructor(content: Bytes) {
    this.#tables = content instanceof Tables ? content : Tables.read(bytes(content, "a table"));
    const facts: { rules: string; positions: number; firstMoverWins: number } = JSON.parse(this.#tables.facts());
    this.rules = new Rules(facts.rules);
    this.positions = facts.positions;
    this.firstMoverWins = facts.firstMoverWins;
  }

  /** @internal */
  get tables(): Tables {
    if (!this.#tables) throw new UrError("the table has been freed");
    return this.#tables;
  }

  /** The chance that the side to move wins, before it rolls. */
  winChance(position: PositionLike): number {
    return this.tables.winChance(json(position instanceof Position ? position : new Position(position, this.rules)));
  }

  /** The content of its file. */
  toBytes(): Uint8Array {
    return this.tables.bytes();
  }

  /** Frees its memory now, rather than some time after it is dropped. */
  free(): void {
    this.#tables?.free();
    this.#tables = undefined;
  }
}

/** Solves a game, however long that takes. */
export function solve(rules: RulesLike = "finkel"): Table {
  return new Table(Tables.solve(rulesText(rules)) as unknown as Bytes);
}

let usual: Tables | undefined;

/** @internal */
export function tablesOf(table: Table | undefined): Tables {
  if (table instanceof Table) return table.tables;
  if (table !== undefined) throw wrongType("table", "a Table", table);
  usual ??= Tables.usual();
  return usual;
}
