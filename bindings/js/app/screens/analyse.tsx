import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Move, Position, type Side } from "../../src/api.js";
import { type Answer, think } from "../engine.js";
import { LOOK, Ranking, Stage } from "../parts/board.js";
import { Button, Pending, RulesSelect, Select, ShareButton, SIDES } from "../parts/controls.js";
import { Editor, layoutOf } from "../parts/editor.js";
import { useOutcome } from "../parts/hooks.js";
import { NewGame } from "../parts/new-game.js";
import { address, attempt, go, type Query } from "../state/page.js";
import { capitalised, percent, sentenceOf } from "../words.js";

const PASS = { move: "pass", note: "no move" };

function addressOf(position: Position, roll?: number): string {
  return address("analyse", { position: position.text, rules: position.rules.shortForm, roll });
}

/** The same pieces if they fit, and otherwise the start. */
function under(rules: string, position: Position): Position {
  try {
    return Position.fromPieces(layoutOf(position), rules);
  } catch {
    return new Position(undefined, rules);
  }
}

function Rolls({
  position,
  analysis,
  shown,
}: {
  position: Position;
  analysis: Answer<"analyse">;
  shown?: number | undefined;
}): VNode {
  return (
    <>
      <h2>
        {capitalised(position.side)} wins {percent(analysis.chance)} before the roll
      </h2>
      <meter aria-label={`${position.side}'s chance to win`} value={analysis.chance} />
      {analysis.rolls.map(({ roll, odds, moves }) => (
        <section key={roll} class={`card roll ${roll === shown ? "shown" : ""}`}>
          <h3>
            Roll {roll} <span class="faint">· {percent(odds, 0)} of throws</span>
          </h3>
          {moves.length ? <Ranking moves={moves} /> : <p class="faint">No move.</p>}
        </section>
      ))}
      {analysis.rolls[0]?.estimated && <p class="faint">The chances are a network's estimates of perfect play.</p>}
    </>
  );
}

function Study({ position, wantedRoll }: { position: Position; wantedRoll: number }): VNode {
  const [isEditing, setEditing] = useState(false);
  const [asksForGame, setAsksForGame] = useState(false);
  const { text, rules, winner } = position;
  const found = useOutcome(position, async () => (winner ? undefined : think("analyse", text, rules.text)));
  const likeliest = rules.rollChances.indexOf(Math.max(...rules.rollChances));
  const roll = rules.rollChances[wantedRoll] ? wantedRoll : likeliest;
  const moves = found.value?.rolls.find((explanation) => explanation.roll === roll)?.moves ?? [];
  const show = (next: Position, replaces = false): void => go(addressOf(next, roll), replaces);
  const arrows = moves.map(({ move, chance }) => ({ move, label: percent(chance) }));
  const legal = winner ? [] : position.moves(roll);
  const mustPass = !winner && !legal.length;
  const chanceOf = (move: Move): string => arrows.find((arrow) => arrow.move === String(move))?.label ?? "";
  const enter = (event: SubmitEvent): void => {
    event.preventDefault();
    attempt(() => show(new Position(String(new FormData(event.target as HTMLFormElement).get("text")).trim(), rules)));
  };
  return (
    <div class="columns">
      <div class="sticky">
        {isEditing ? (
          <>
            <Editor position={position} onChange={(next) => show(next, true)} />
            <p class="faint">
              Choose a square to change its piece. Choose a home or a hand to move a piece there from the other.
            </p>
          </>
        ) : (
          <Stage
            svg={position.toSvg({ ...LOOK, ...(!winner && { roll }), arrows, choices: legal })}
            status={winner ? "" : "Play on from here; Back returns."}
            moves={mustPass ? [PASS] : legal.map((move) => ({ move: String(move), note: chanceOf(move) }))}
            onMove={(move) => show(move === PASS.move ? position.passed() : position.play(move, roll))}
          />
        )}
        <fieldset class="row rolls" aria-label="The roll to show">
          <span>Roll</span>
          {rules.rollChances.map(
            (odds, steps) =>
              odds > 0 && (
                <button
                  key={steps}
                  type="button"
                  aria-pressed={steps === roll}
                  onClick={() => go(addressOf(position, steps), true)}
                >
                  {steps}
                </button>
              ),
          )}
        </fieldset>
        <div class="row">
          <Button isMain={isEditing} onPress={() => setEditing(!isEditing)}>
            {isEditing ? "Done" : "Edit"}
          </Button>
          <Button onPress={() => show(new Position(undefined, rules))}>Clear</Button>
          <ShareButton hash={() => addressOf(position, roll)} />
          <Button isOff={winner !== null} onPress={() => setAsksForGame(true)}>
            Play
          </Button>
        </div>
        {isEditing && (
          <form class="fields" onSubmit={enter}>
            <Select
              label="To move"
              value={position.side}
              options={SIDES}
              onChange={(side) => show(position.withSide(side as Side))}
            />
            <RulesSelect value={rules.shortForm} onChange={(name) => show(under(name, position))} />
            <label class="field wide">
              Position (Enter shows it)
              <input
                key={text}
                name="text"
                defaultValue={text}
                spellcheck={false}
                autocapitalize="off"
                autocomplete="off"
              />
            </label>
          </form>
        )}
      </div>
      <div class="panel">
        {winner && <h2>{capitalised(winner)} has won</h2>}
        {!winner &&
          (found.value ? <Rolls position={position} analysis={found.value} shown={roll} /> : <Pending of={found} />)}
      </div>
      {asksForGame && <NewGame position={position} onClose={() => setAsksForGame(false)} />}
    </div>
  );
}

export function Analyse({ query }: { query: Query }): VNode {
  try {
    return <Study position={new Position(query.position, query.rules)} wantedRoll={Number(query.roll)} />;
  } catch (error) {
    return (
      <p class="card wrong" role="alert">
        This link has no position that can be played. {sentenceOf(error)}{" "}
        <a href={address("analyse")}>Begin from the start.</a>
      </p>
    );
  }
}
