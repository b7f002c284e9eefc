import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Arrow, Position } from "../../src/api.js";
import { lessons } from "../coaching.js";
import { Board, LOOK, Ranking, Stage } from "../parts/board.js";
import { Button, Dialog, SettingSelect, ShareButton } from "../parts/controls.js";
import { useKeys } from "../parts/hooks.js";
import { NewGame } from "../parts/new-game.js";
import { reviewAddress } from "../state/files.js";
import { address, attempt, go } from "../state/page.js";
import { setting } from "../state/settings.js";
import { Sitting } from "../state/sitting.js";
import { opponentName } from "../words.js";

function picture(sitting: Sitting): string {
  const { game, kept, shown, hint, questioned, turns } = sitting;
  const best = hint?.moves[0]?.move;
  const arrows: Arrow[] = best ? [{ move: best, label: "best" }] : [];
  if (questioned) arrows.push({ move: questioned.move, style: "played" });
  const mayMove = setting("pace") !== "instant" && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  return game.toSvg({
    ...LOOK,
    ...(kept.taught && { steps: kept.side }),
    ply: shown,
    seenBy: kept.side,
    arrows,
    choices: sitting.awaitsPerson ? game.legalMoves : [],
    moving: mayMove && sitting.isFresh && Boolean(turns[shown - 1]?.move),
  });
}

function status(sitting: Sitting): string {
  const { game, shown, turns } = sitting;
  const { side, roll, position } = turns[shown] ?? game;
  if (side === null) {
    const winner = game.result?.winner;
    if (!winner) return "The game is drawn.";
    if (game.result?.how === "resign") return `${sitting.nameOf(winner === "light" ? "dark" : "light")} resigned.`;
    return sitting.nameOf(winner) === "You" ? "You have won!" : `${sitting.nameOf(winner)} has won.`;
  }
  const rolled = `${sitting.nameOf(side)} rolled ${roll}`;
  if (!position.moves(roll ?? 0).length) return `${rolled}, and cannot move.`;
  return sitting.awaitsPerson ? `${rolled}. Choose a move.` : `${rolled}…`;
}

function Tutor({ sitting }: { sitting: Sitting }): VNode | null {
  const [explained, setExplained] = useState<object>();
  const { questioned } = sitting;
  if (!questioned) return null;
  return (
    <div class="card wrong">
      <p>
        <b>Tutor:</b> {questioned.verdict} {explained === questioned && questioned.why}
      </p>
      <div class="row">
        <Button isMain onPress={() => sitting.rethink()}>
          Rethink
        </Button>
        <Button isOff={explained === questioned} onPress={() => setExplained(questioned)}>
          Why?
        </Button>
        <Button onPress={() => sitting.choose(questioned.move)}>Play it</Button>
      </div>
    </div>
  );
}

function Lessons({ sitting }: { sitting: Sitting }): VNode | null {
  const { lessons, kept } = sitting;
  if (!lessons.length) return null;
  return (
    <div class="card lessons">
      <h2>{kept.taught?.length ? "A new rule" : "Welcome! Choose a ringed piece to move it."}</h2>
      {lessons.map(({ code, text }) => (
        <p key={code}>{text}</p>
      ))}
      <Button onPress={() => sitting.endLessons()}>I know the rules</Button>
    </div>
  );
}

function RulesPage({ sitting: { game, kept }, onClose }: { sitting: Sitting; onClose: () => void }): VNode {
  const route = new Position(undefined, game.rules).toSvg({
    ...LOOK,
    steps: kept.side,
    seenBy: kept.side,
    caption: "Your route",
  });
  return (
    <Dialog title={`How to play ${game.rules.shortForm}`} onClose={onClose}>
      <div class="row">
        <Button onPress={onClose}>Close</Button>
      </div>
      <Board svg={route} />
      {lessons(game.rules.text).map(({ code, text }) => (
        <p key={code}>{text}</p>
      ))}
      <p class="faint">
        Keys: a move's number plays it, or choose with ← and → and press Enter. H gives a hint, and U takes back.
      </p>
    </Dialog>
  );
}

function Log({ sitting }: { sitting: Sitting }): VNode {
  const lines = sitting.turns.slice(0, sitting.shown).map(({ side }, ply) => {
    const text = sitting.game.handle.narration(ply, sitting.nameOf(side));
    return (
      <p key={`${ply} ${text}`} class={side}>
        {text}
      </p>
    );
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="log" role="log" aria-label="Turns, latest first" tabIndex={0}>
      {lines.reverse()}
    </div>
  );
}

export function Play(): VNode {
  const sitting = Sitting.current;
  const { game, kept, hint, awaitsPerson } = sitting;
  const [dialog, setDialog] = useState<"new" | "rules">();
  const close = (): void => setDialog(undefined);
  useKeys({ h: () => attempt(() => sitting.showHint()), u: () => sitting.undo() });
  const legal = awaitsPerson ? game.state().legal : [];
  return (
    <div class="columns">
      <div>
        <Stage
          svg={picture(sitting)}
          isThrown={sitting.isFresh && setting("pace") !== "instant"}
          status={status(sitting)}
          moves={legal.map(({ move, effects }) => ({ move, note: effects }))}
          onMove={(move) => sitting.choose(move)}
        />
        <div class="row">
          {game.isOver ? (
            <Button isMain onPress={() => go(address("review", { kept: sitting.id }))}>
              Review
            </Button>
          ) : (
            <Button isOff={!awaitsPerson} onPress={() => sitting.showHint()}>
              Hint
            </Button>
          )}
          <Button isOff={!sitting.canUndo} onPress={() => sitting.undo()}>
            Undo
          </Button>
          <Button onPress={() => setDialog("new")}>New game</Button>
        </div>
      </div>
      <div class="panel">
        <div aria-live="polite">
          <Tutor sitting={sitting} />
          {hint && (
            <div class="card">
              <h2>Your chance to win after each move</h2>
              <Ranking moves={hint.moves} />
            </div>
          )}
          {!hint && !sitting.questioned && <Lessons sitting={sitting} />}
        </div>
        <h2>
          {kept.opponent === null ? "Two players" : `You are ${kept.side}, against ${opponentName(kept.opponent)}`}{" "}
          <span class="faint">· {game.rules.shortForm}</span>
        </h2>
        <Log sitting={sitting} />
        <div class="fields">
          <SettingSelect name="tutor" label="Tutor stops" />
          <SettingSelect name="pace" label="Pace" />
        </div>
        <div class="row">
          <Button onPress={() => setDialog("rules")}>Rules</Button>
          <ShareButton hash={() => reviewAddress(game)} />
          <Button isOff={game.isOver} onPress={() => confirm("Resign this game?") && sitting.resign()}>
            Resign
          </Button>
        </div>
      </div>
      {dialog === "new" && <NewGame onClose={close} />}
      {dialog === "rules" && <RulesPage sitting={sitting} onClose={close} />}
    </div>
  );
}
