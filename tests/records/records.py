"""The Python form of the seeded games that every language must record alike."""

import game_royalur as ur

RULES = ["finkel", "masters", "blitz"]
bots = {"light": ur.Bot("level:1"), "dark": ur.Bot("expectimax:2")}
for number in range(10_000):
    game = ur.Game(seed=f"game {number}", rules=RULES[number % 3])
    while not game.is_over:
        game.play(bots[str(game.side)].choose(game))
    print(game.to_record(), end="")
