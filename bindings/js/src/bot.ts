import * as core from "../generated/core.js";
import { UrError } from "./error.js";
import { decision, Game } from "./game.js";
import { Move } from "./move.js";
import type { PositionLike } from "./position.js";
import { type RulesLike, rulesText } from "./rules.js";
import { type Table, type TableOption, tablesOf } from "./table.js";
import { options, text, wrongType } from "./values.js";

export type BotLike = Bot | string;

export interface RankedMove {
  move: Move;
  /** What it is worth to the mover, on the bot's own scale; null if the bot gives no values. */
  value: number | null;
}

/** A player, by name: `easy`, `skill:4`, `level:4`, `expectimax:8`, `network`, `perfect` and so on. */
export class Bot {
  /** In the standard spelling. */
  readonly name: string;
  /** @internal */
  readonly table: Table | undefined;
  readonly #randomState = new BigUint64Array(1);

  /** The default is the strongest that answers at once. `perfect` solves a small game, and for others needs a table. */
  constructor(name = "default", given: TableOption = {}) {
    this.name = core.playerName(text(name, "a bot's name"), this.#randomState);
    this.table = options(given, "table").table;
    if (this.table && this.name !== "perfect") throw new UrError(`a table is for perfect, not ${this.name}`);
    tablesOf(this.table);
  }

  /** The bot that a stranger names. It is refused if it would solve the game, or think longer than `expectimax:8`. */
  static forVisitor(name: string, rules?: RulesLike): Bot {
    core.checkForVisitor(text(name, "a bot's name"), rulesText(rules));
    return new Bot(name);
  }

  /** Names for opponents, weakest first. */
  static get difficulties(): string[] {
    return core.difficulties();
  }

  /** The move that it would play now. It sees the position and the roll, never the seed. */
  choose(game: Game): Move {
    if (!(game instanceof Game)) throw wrongType("what a bot chooses in", "a Game", game);
    return Move.of(core.choose(this.name, this.#randomState, tablesOf(this.table), game.handle));
  }

  /** The moves of a position with a roll, or of a game with its own, best first. */
  analyse(subject: PositionLike | Game, roll?: number): RankedMove[] {
    const ranked: [string, number | null][] = JSON.parse(
      core.analyse(this.name, this.#randomState, tablesOf(this.table), decision(subject, roll)),
    );
    return ranked.map(([move, value]) => ({ move: Move.of(move), value }));
  }

  toString(): string {
    return this.name;
  }
}
