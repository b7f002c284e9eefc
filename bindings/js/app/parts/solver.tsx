// One puzzle: the question, and after an answer the reasons.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { type Arrow, Game } from "../../src/api.js";
import { think } from "../engine.js";
import type { Decision } from "../jobs.js";
import { address } from "../state/page.js";
import { capitalised } from "../words.js";
import { LOOK, Ranking, Stage } from "./board.js";
import { Button, Pending } from "./controls.js";
import { useKeys, useOutcome } from "./hooks.js";

interface SolverProps {
  decision: Decision;
  onAnswer: (wasRight: boolean) => void;
  next: string;
  onNext: () => unknown;
  /** What goes at the foot of the panel. */
  children: ComponentChildren;
}

export function Solver({ decision, onAnswer, next, onNext, children }: SolverProps): VNode {
  const found = useOutcome(decision, () => think("puzzle", decision));
  // A move, or nothing for giving up.
  const [answer, setAnswer] = useState<string>();
  const [isHinted, setHinted] = useState(false);
  useKeys({ h: () => setHinted(true), n: onNext });
  const puzzle = found.value;
  if (!puzzle)
    return (
      <Unposed
        board={
          <>
            <Pending of={found} />
            {found.failure && <Button onPress={onNext}>{next}</Button>}
          </>
        }
      >
        {children}
      </Unposed>
    );

  const { position, rules, roll } = decision;
  const game = new Game({ position, rules, rolls: [roll] });
  const side = game.position.side;
  const { moves } = puzzle.explanation;
  const chosen = moves.find((explained) => explained.move === answer);
  const isRight = puzzle.solutions.includes(answer ?? "");
  const give = (move: string): void => {
    setAnswer(move);
    onAnswer(puzzle.solutions.includes(move));
  };
  const legal = answer === undefined ? game.state().legal : [];
  const arrows: Arrow[] = answer === undefined ? [] : [{ move: puzzle.best, label: "best" }];
  if (chosen && chosen.move !== puzzle.best) arrows.push({ move: chosen.move, label: "yours", style: "played" });
  const told = chosen ?? moves[0];
  const verdict = `${chosen ? (isRight ? "Right! " : "No. ") : ""}${told?.verdict}`;

  return (
    <div class="columns">
      <div>
        <Stage
          svg={game.toSvg({ ...LOOK, seenBy: side, arrows, choices: legal.map(({ move }) => move) })}
          moves={legal.map(({ move, effects }) => ({ move, note: effects }))}
          onMove={give}
          status={answer === undefined ? `${capitalised(side)} rolled ${roll}. Which is best?` : verdict}
        />
        <div aria-live="polite">
          {answer === undefined && isHinted && <p class="card">{puzzle.hint}</p>}
          {answer !== undefined && <p class={`card ${isRight ? "right" : "wrong"}`}>{told?.why}</p>}
        </div>
        <div class="row">
          <Button isMain={answer !== undefined} onPress={onNext}>
            {next}
          </Button>
          <Button isOff={answer !== undefined} onPress={() => setHinted(true)}>
            Hint
          </Button>
          <Button isOff={answer !== undefined} onPress={() => give("")}>
            Give up
          </Button>
        </div>
      </div>
      <div class="panel">
        <p class="faint">
          {capitalised(puzzle.difficulty)} · {game.rules.shortForm} ·{" "}
          <a href={address("analyse", { ...decision })}>Analyse it</a>
        </p>
        {answer !== undefined && <Ranking moves={moves} />}
        {children}
      </div>
    </div>
  );
}

/** The same columns without a puzzle. */
export function Unposed({ board, children }: { board: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <div class="columns">
      <div class="vacant">{board}</div>
      <div class="panel">{children}</div>
    </div>
  );
}
