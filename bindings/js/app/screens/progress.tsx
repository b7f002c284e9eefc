import type { VNode } from "preact";
import type { Stats } from "../../src/api.js";
import { think } from "../engine.js";
import { Button, FileButton, Pending } from "../parts/controls.js";
import { useOutcome } from "../parts/hooks.js";
import { exportAll, importFiles } from "../state/files.js";
import { type Entry, isBegun, keptGames, storeGame } from "../state/kept.js";
import { address, go } from "../state/page.js";
import { score } from "../state/profile.js";
import { Sitting } from "../state/sitting.js";
import { capitalised, counted, opponentName, percent } from "../words.js";

const GAMES_CHARTED = 30;

function Chart({ games }: { games: Stats["history"] }): VNode {
  const accuracies = games.map(({ accuracy }) => percent(accuracy, 0));
  return (
    <>
      <h2>
        Accuracy, game by game <span class="faint">· from 0 to 100%, with wins in green</span>
      </h2>
      <div class="chart" role="img" aria-label={`Accuracy in your latest games: ${accuracies.join(", ")}`}>
        {games.map(({ accuracy, result }, index) => (
          <div
            key={index}
            class={result}
            title={accuracies[index]}
            style={{ height: percent(Math.max(accuracy ?? 0, 0.02)) }}
          />
        ))}
      </div>
    </>
  );
}

function Summary({ stats }: { stats: Stats }): VNode {
  const { right, tried } = score();
  const figures = {
    Games: stats.games,
    Won: stats.wins,
    Accuracy: percent(stats.accuracy, 0),
    Puzzles: `${right} / ${tried}`,
  };
  return (
    <>
      <dl class="figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name} class="card">
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {stats.games === 0 ? (
        <p>Your accuracy and your commonest mistakes will show here once you have played the engine.</p>
      ) : (
        <>
          <p>{stats.sentences.join(" ")}</p>
          <div class="row">
            <a class="button main" href={address("puzzles", { from: "mistakes" })}>
              Retry my mistakes
            </a>
            {stats.commonestMistake && (
              <a class="button" href={address("puzzles", { theme: stats.commonestMistake })}>
                Practise that kind
              </a>
            )}
          </div>
          {stats.games > 1 && <Chart games={stats.history.slice(-GAMES_CHARTED)} />}
        </>
      )}
    </>
  );
}

function KeptRow({ entry, accuracy }: { entry: Entry; accuracy: number | null | undefined }): VNode {
  const { id, kept, game } = entry;
  const winner = game.result?.winner;
  const won = kept.opponent === null ? `${capitalised(winner ?? "")} won` : winner === kept.side ? "Won" : "Lost";
  const ending = winner ? won : game.isOver ? "Drawn" : "Unfinished";
  const title = kept.opponent === null ? ending : `${ending} against ${opponentName(kept.opponent)}`;
  const date = new Date(kept.started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const resume = (): void => {
    Sitting.resume(entry);
    go(address("play"));
  };
  const remove = (): void => {
    if (!confirm(`Delete this game for good? ${title}, ${date}`)) return;
    storeGame(id, null);
    if (id === Sitting.current.id) Sitting.open();
  };
  const facts = [
    date,
    game.rules.shortForm,
    ...(typeof accuracy === "number" ? [`accuracy ${percent(accuracy, 0)}`] : []),
  ];
  return (
    <li>
      <div>
        <b>{title}</b>
        <div class="faint">{facts.join(" · ")}</div>
      </div>
      <div class="row">
        {!game.isOver && game.seed && <Button onPress={resume}>Continue</Button>}
        <a class="button" href={address("review", { kept: id })}>
          Review
        </a>
        <Button label={`Delete: ${title}, ${date}`} onPress={remove}>
          Delete
        </Button>
      </div>
    </li>
  );
}

export function Progress(): VNode {
  const { entries, unreadable } = keptGames();
  const begun = entries.filter(isBegun);
  const own = begun.filter(({ kept }) => kept.opponent !== null);
  const [records, sides] = [own.map(({ kept }) => kept.record), own.map(({ kept }) => kept.side)];
  const found = useOutcome([records, sides], () => think("stats", records, sides));
  return (
    <div class="columns even">
      <div class="panel">{found.value ? <Summary stats={found.value} /> : <Pending of={found} />}</div>
      <div class="panel">
        <h2>Your games</h2>
        <p class="faint">They are kept in this browser alone. Export them for a backup, or to take them to another.</p>
        <div class="row">
          <Button onPress={exportAll}>Export all</Button>
          <FileButton label="Import" onFiles={importFiles} />
        </div>
        {unreadable > 0 && (
          <p class="card wrong">{counted(unreadable, "game")} cannot be read, and will be left alone.</p>
        )}
        <ul class="games">
          {begun.toReversed().map((entry) => (
            <KeptRow key={entry.id} entry={entry} accuracy={found.value?.history[own.indexOf(entry)]?.accuracy} />
          ))}
        </ul>
      </div>
    </div>
  );
}
