import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Bot, Game, type Position, Rules, type Side } from "../../src/api.js";
import { address, go } from "../state/page.js";
import { Sitting } from "../state/sitting.js";
import { capitalised, opponentName } from "../words.js";
import { Button, Dialog, RulesSelect, Select, SIDES } from "./controls.js";

const FRIEND = "friend";
const REMARKS: Partial<Record<string, string>> = { "skill:1": " (a child's level)", "skill:10": " (almost perfect)" };

function opponents(rules: string): Record<string, string> {
  const skills = Array.from({ length: 10 }, (_, index) => `skill:${index + 1}`);
  const canPlay = (name: string): boolean => {
    try {
      return Boolean(Bot.forVisitor(name, rules));
    } catch {
      return false;
    }
  };
  const names = [...skills, ...Bot.difficulties].filter(canPlay);
  const labels = names.map((name) => [name, capitalised(opponentName(name)) + (REMARKS[name] ?? "")]);
  return { [FRIEND]: "A friend, on this screen", ...Object.fromEntries(labels) };
}

/** Asks for the terms of a game, from the start or from a position, and begins it. */
export function NewGame({ position, onClose }: { position?: Position; onClose: () => void }): VNode {
  const { kept, game } = Sitting.current;
  const [wanted, setOpponent] = useState(kept.opponent ?? FRIEND);
  const [rules, setRules] = useState((position ?? game).rules.shortForm);
  const [side, setSide] = useState<string>(position?.side ?? kept.side);
  const [teaches, setTeaches] = useState(false);
  const offered = opponents(rules);
  const opponent = wanted in offered ? wanted : FRIEND;
  const start = (): void => {
    const seating = {
      side: side as Side,
      opponent: opponent === FRIEND ? null : opponent,
      taught: teaches ? [] : undefined,
    };
    Sitting.begin(new Game(position ? { position } : { rules }), seating);
    onClose();
    go(address("play"));
  };
  const { pieces, dice, route } = new Rules(rules);
  return (
    <Dialog title={position ? "Play from this position" : "New game"} onClose={onClose}>
      <Select label="Opponent" value={opponent} options={offered} onChange={setOpponent} />
      <div class="fields">
        {!position && <RulesSelect value={rules} onChange={setRules} />}
        <Select
          label={opponent === FRIEND ? "At the bottom" : "Your side"}
          value={side}
          options={SIDES}
          onChange={setSide}
        />
      </div>
      <p class="faint">
        {pieces} pieces, {dice} dice and the {route} route. The game that you leave is kept, under Progress.
      </p>
      <label class="tick">
        <input type="checkbox" checked={teaches} onChange={() => setTeaches(!teaches)} /> Teach me the rules as I play
      </label>
      <div class="row">
        <Button isMain onPress={start}>
          Start
        </Button>
        <Button onPress={onClose}>Cancel</Button>
      </div>
    </Dialog>
  );
}
