import type { VNode } from "preact";
import type { PuzzleOptions } from "../../src/api.js";
import { terms } from "../coaching.js";
import { think } from "../engine.js";
import type { Decision } from "../jobs.js";
import { Pending, RulesSelect, Select } from "../parts/controls.js";
import { useOutcome } from "../parts/hooks.js";
import { Solver, Unposed } from "../parts/solver.js";
import { address, go, type Query, route } from "../state/page.js";
import { changeScore, note, score, waitingMistakes } from "../state/profile.js";
import { tabShelf } from "../state/shelf.js";
import { capitalised } from "../words.js";

/** Within a batch, the core takes themes and difficulties in turn. */
const BATCH = 7;
let stock: { kind: string; puzzles: Decision[] } = { kind: "", puzzles: [] };
/** Where the last of the person's own was, so that skipping one leads to another. */
let mistakesSkipped = 0;

async function nextPuzzle({ from, rules, theme, difficulty }: Query): Promise<Decision | undefined> {
  if (from === "mistakes") {
    const waiting = await waitingMistakes();
    return waiting[Math.max(mistakesSkipped, 0) % waiting.length];
  }
  const options = { rules, theme, difficulty } as PuzzleOptions;
  const kind = JSON.stringify(options);
  if (stock.kind !== kind || !stock.puzzles.length) {
    stock = { kind, puzzles: await think("puzzles", theme || difficulty ? 1 : BATCH, options) };
  }
  return stock.puzzles.shift();
}

function Choices({ kind }: { kind: Query }): VNode {
  const { themes, difficulties } = terms();
  const change = (name: string) => (value: string) => go(address("puzzles", { ...kind, [name]: value }), true);
  const any = (labels: string[][]): Record<string, string> => Object.fromEntries([["", "Any"], ...labels]);
  const { right, tried } = score();
  return (
    <>
      <h2>{tried ? `You have got ${right} of ${tried} right` : "Find the best move"}</h2>
      <div class="fields">
        <Select
          label="Puzzles"
          value={kind.from ?? ""}
          options={{ "": "New ones", mistakes: "My mistakes" }}
          onChange={change("from")}
        />
        {kind.from !== "mistakes" && (
          <>
            <RulesSelect value={kind.rules ?? "finkel"} onChange={change("rules")} />
            <Select
              label="About"
              value={kind.theme ?? ""}
              options={any(themes.map(({ code, subject }) => [code, capitalised(subject)]))}
              onChange={change("theme")}
            />
            <Select
              label="Difficulty"
              value={kind.difficulty ?? ""}
              options={any(difficulties.map((code) => [code, capitalised(code)]))}
              onChange={change("difficulty")}
            />
          </>
        )}
      </div>
    </>
  );
}

/** Finds one, and puts it into the address. */
function Search({ kind }: { kind: Query }): VNode {
  const found = useOutcome(kind, async () => {
    const before = location.hash;
    const decision = await nextPuzzle(kind);
    if (decision && location.hash === before && route().screen === "puzzles")
      go(address("puzzles", { ...kind, ...decision }), true);
    return decision ? "found" : "none";
  });
  const none = (
    <p class="card">
      No mistake of yours is waiting. <a href={address("play")}>Play a game</a>, and any that you make will come here
      until you get them right.
    </p>
  );
  return (
    <Unposed board={found.value === "none" ? none : <Pending of={found} />}>
      <Choices kind={kind} />
    </Unposed>
  );
}

export function Puzzles({ query: { position, roll, ...kind } }: { query: Query }): VNode {
  if (position === undefined) return <Search kind={kind} />;
  const decision = { position, rules: kind.rules ?? "finkel", roll: Number(roll) };
  const isOwn = kind.from === "mistakes";
  const onAnswer = (wasRight: boolean): void => {
    // A reload asks again, after the answer has been seen.
    if (tabShelf.get("answered") === position) return;
    tabShelf.set("answered", position);
    changeScore((count, name) => count + Number(wasRight || name === "tried"));
    if (!isOwn) return;
    note([decision], wasRight);
    // It has left its place in the queue, which the next one now has.
    mistakesSkipped--;
  };
  const onNext = (): void => {
    if (isOwn) mistakesSkipped++;
    tabShelf.set("answered", null);
    go(address("puzzles", kind), true);
  };
  return (
    <Solver key={JSON.stringify(decision)} decision={decision} onAnswer={onAnswer} next="Next puzzle" onNext={onNext}>
      <Choices kind={kind} />
    </Solver>
  );
}
