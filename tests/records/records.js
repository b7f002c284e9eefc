// The JavaScript form of the seeded games that every language must record alike.

import { Bot, Game } from "../../bindings/js/dist/index.js";

const RULES = ["finkel", "masters", "blitz"];
const bots = { light: new Bot("level:1"), dark: new Bot("expectimax:2") };
for (let number = 0; number < 10_000; number++) {
  const game = new Game({ seed: `game ${number}`, rules: RULES[number % 3] });
  while (!game.isOver) game.play(bots[game.side].choose(game));
  process.stdout.write(game.toRecord());
}
