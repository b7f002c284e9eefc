import { readFileSync } from "node:fs";
import { Bot, Game } from "game-royalur";

/** A file that the first release wrote. */
export const stored = (name) => readFileSync(new URL(`../../../../ur-core/tests/stored/${name}`, import.meta.url));

export function played(options, plies = Number.POSITIVE_INFINITY, bot = new Bot("random,seed=1")) {
  const game = new Game(options);
  while (game.roll !== null && game.ply < plies) game.play(bot.choose(game));
  return game;
}
