// The core's picture, made to answer to the pointer and the keyboard.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ExplainedMove, PictureOptions } from "../../src/api.js";
import type { Plain } from "../jobs.js";
import { attempt } from "../state/page.js";
import { setting } from "../state/settings.js";
import { percent } from "../words.js";
import { useKeys } from "./hooks.js";

export const LOOK: PictureOptions = { scheme: "auto", named: true };

/** The second click of a double one would play whatever move has just taken the first one's place. */
function isMeant({ detail }: MouseEvent): boolean {
  return detail < 2 || setting("pace") === "instant";
}

interface BoardProps {
  svg: string;
  /** Whether the dice have just been thrown. */
  isThrown?: boolean;
  previewed?: string;
  onMove?: (move: string) => unknown;
}

export function Board({ svg, isThrown, previewed, onMove }: BoardProps): VNode {
  const board = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    for (const choice of board.current?.querySelectorAll<SVGElement>("[data-move]") ?? []) {
      const move = choice.dataset.move ?? "";
      choice.classList.toggle("ur-previewed", move === previewed);
      choice.onclick = (event) => isMeant(event) && attempt(() => onMove?.(move));
    }
  });
  // The core escapes all text in its pictures.
  return (
    <div ref={board} class={`ur-live-board ${isThrown ? "ur-thrown" : ""}`} dangerouslySetInnerHTML={{ __html: svg }} />
  );
}

interface StageProps extends Omit<BoardProps, "previewed"> {
  moves: { move: string; note: string }[];
  /** What is asked of the person, or is going on. */
  status: ComponentChildren;
}

/** A board, with a button and a key for each move. */
export function Stage({ moves, status, ...board }: StageProps): VNode {
  const [previewed, setPreviewed] = useState("");
  const list = useRef<HTMLFieldSetElement>(null);
  const buttons = (): HTMLButtonElement[] => [...(list.current?.querySelectorAll("button") ?? [])];

  const play = (move: string): void => {
    // The button may stay for the next roll, and should not then look chosen.
    list.current?.focus({ preventScroll: true });
    setPreviewed("");
    attempt(() => board.onMove?.(move));
  };
  const step = (by: number): void => {
    const all = buttons();
    const at = all.indexOf(document.activeElement as HTMLButtonElement);
    all.at(at < 0 && by < 0 ? -1 : (at + by) % all.length)?.focus();
  };
  const numbered = Object.fromEntries(moves.map(({ move }, index) => [index + 1, () => play(move)]));
  useKeys({ ...numbered, ArrowLeft: () => step(-1), ArrowRight: () => step(1) });

  return (
    <>
      <Board {...board} previewed={previewed} />
      <p class="status" role="status">
        {status}
      </p>
      <fieldset class="moves" ref={list} tabIndex={-1} aria-label="Your moves">
        {moves.map(({ move, note }, index) => (
          <button
            key={move}
            type="button"
            onClick={(event) => isMeant(event) && play(move)}
            onFocus={() => setPreviewed(move)}
            onBlur={() => setPreviewed("")}
            onPointerMove={({ pointerType }) => pointerType === "mouse" && setPreviewed(move)}
            onPointerLeave={() => setPreviewed("")}
          >
            <kbd>{index + 1}</kbd> <b>{move}</b> <small>{note}</small>
          </button>
        ))}
      </fieldset>
    </>
  );
}

/** Moves with their chances and reasons, best first. */
export function Ranking({ moves }: { moves: Plain<ExplainedMove>[] }): VNode {
  return (
    <ol class="ranking">
      {moves.map(({ move, chance, grade, comment }) => (
        <li key={move}>
          <b>{move}</b> <span class={`grade ${grade}`}>{moves.length > 1 && grade.replace("_", " ")}</span>{" "}
          <span class="chance">{percent(chance)}</span>
          <p>{comment}</p>
        </li>
      ))}
    </ol>
  );
}
