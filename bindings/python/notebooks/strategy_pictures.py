"""Draws the pictures of docs/strategy.md, and prints the figures that the page quotes."""

import argparse
from pathlib import Path

import pandas as pd

import game_royalur as ur


def draw(study: ur.plots.Study, expectimax: ur.plots.Study, folder: Path) -> None:
    pictures = {
        "from": ur.plots.moves_from(study, "roll"),
        "to": ur.plots.moves_to(study, "stage"),
        "worth": ur.plots.square_worth(study, "roll"),
        "worth-stage": ur.plots.square_worth(study, "stage"),
        "tactics": ur.plots.tactics(study),
        "openings": ur.plots.openings(study),
        "regrets": ur.plots.regrets(expectimax, "stage"),
        "disagreements": ur.plots.disagreements(expectimax, 4),
    }
    for name, picture in pictures.items():
        picture.savefig(folder / f"strategy-{name}.png", metadata={"Software": None})
    print(study, pd.concat([expectimax.agreement(), expectimax.agreement("stage")]), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--rules", default="finkel")
    options = parser.parse_args()

    def study(labeller: str) -> ur.plots.Study:
        rows = ur.dataset(
            options.games,
            seed=1,
            rules=options.rules,
            player=labeller,
            light="perfect",
            dark="perfect",
            raw=True,
            stream=True,
        )
        return ur.plots.Study(rows)

    draw(study("perfect"), study("expectimax:8"), options.folder)


if __name__ == "__main__":
    main()
