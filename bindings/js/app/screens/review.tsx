import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Game, type Side } from "../../src/api.js";
import { type Answer, think } from "../engine.js";
import { Button, FileButton, Pending, ShareButton } from "../parts/controls.js";
import { useOutcome } from "../parts/hooks.js";
import { Solver } from "../parts/solver.js";
import { download, gameInLink, openFiles, reviewAddress } from "../state/files.js";
import { type Entry, isBegun, keptGame, keptGames } from "../state/kept.js";
import { address, go, type Query } from "../state/page.js";
import { note } from "../state/profile.js";
import { Sitting } from "../state/sitting.js";
import { counted, opponentName } from "../words.js";

type Reviewed = Answer<"review"> & { game: Game; ownSide: Side | undefined };

/** The one that is asked for, or else the last that was played. */
function keptToReview({ kept }: Query): Entry | undefined {
  if (kept) return keptGame(kept);
  const current = keptGame(Sitting.current.id);
  return current && isBegun(current) ? current : keptGames().entries.findLast(isBegun);
}

async function reviewed(query: Query, entry: Entry | undefined): Promise<Reviewed> {
  const game = query.game ? await gameInLink(query.game) : entry?.game;
  if (!game) throw new Error("that game is not kept in this browser; ask for a link from its Share button");
  const opponent = entry?.kept.opponent;
  const title = opponent
    ? `You (${entry.kept.side}) against ${opponentName(opponent)}`
    : (query.title ?? "Game review");
  return { game, ownSide: opponent ? entry.kept.side : undefined, ...(await think("review", game.toRecord(), title)) };
}

function Opener(): VNode {
  const [text, setText] = useState("");
  return (
    <section class="opener">
      <h2>Review another game</h2>
      <label class="field">
        Paste a record or RoyalUr.net's JSON, or drop a file anywhere on this page
        <textarea
          rows={3}
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <div class="row">
        <Button isOff={!text.trim()} onPress={async () => go(await reviewAddress(Game.fromRecord(text)))}>
          Review it
        </Button>
        <FileButton label="Open a file" onFiles={openFiles} />
      </div>
    </section>
  );
}

function Retry({ review, query, side }: { review: Reviewed; query: Query; side: Side }): VNode {
  const mistakes = review.mistakes[side];
  const index = Number(query.mistake ?? 0);
  const back = address("review", { ...query, retry: undefined, mistake: undefined });
  const decision = mistakes[index];
  if (!decision) return <Findings review={review} query={query} />;
  const isLast = index === mistakes.length - 1;
  return (
    <Solver
      key={index}
      decision={decision}
      onAnswer={(wasRight) => side === review.ownSide && note([decision], wasRight)}
      next={isLast ? "Finish" : "Next"}
      onNext={() => go(isLast ? back : address("review", { ...query, mistake: index + 1 }), true)}
    >
      <h2>
        Mistake {index + 1} of {mistakes.length}
      </h2>
      <p>
        <a href={back}>Back to the review</a>
      </p>
    </Solver>
  );
}

/** The core's own review page, with what only the app can add. */
function Findings({ review, query }: { review: Reviewed; query: Query }): VNode {
  const { game, html, turns, mistakes, ownSide } = review;
  const holder = useRef<HTMLDivElement>(null);
  // Unlike `innerHTML`, this runs the page's script. The core escapes all text in it.
  useLayoutEffect(() => holder.current?.replaceChildren(document.createRange().createContextualFragment(html)), [html]);
  const analyse = (): void => {
    const turn = turns[Number(holder.current?.querySelector<HTMLElement>("[data-at]")?.dataset.at)];
    go(address("analyse", { ...(turn ?? { position: game.position.text, rules: game.rules.shortForm }) }));
  };
  const sides = (["light", "dark"] as const).filter((side) => mistakes[side].length && side === (ownSide ?? side));
  return (
    <>
      <div class="row">
        {sides.map((side) => (
          <Button key={side} isMain onPress={() => go(address("review", { ...query, retry: side }))}>
            Retry {ownSide ? "your" : `${side}'s`} {counted(mistakes[side].length, "mistake")}
          </Button>
        ))}
        <Button onPress={analyse}>Analyse this turn</Button>
      </div>
      <div class="findings" ref={holder} />
      <div class="row">
        <ShareButton hash={() => reviewAddress(game)} />
        <Button onPress={() => download("game.ur", game.toRecord())}>Save record</Button>
        <Button onPress={() => download("game.json", game.toJson())}>Save JSON</Button>
      </div>
    </>
  );
}

function Report({ query, entry }: { query: Query; entry: Entry | undefined }): VNode {
  const found = useOutcome([query.game, query.title, entry?.kept.record], () => reviewed(query, entry));
  const { retry } = query;
  if (!found.value) return <Pending of={found} />;
  if (retry === "light" || retry === "dark") return <Retry review={found.value} query={query} side={retry} />;
  return <Findings review={found.value} query={query} />;
}

export function Review({ query }: { query: Query }): VNode {
  const entry = query.game ? undefined : keptToReview(query);
  return (
    <>
      {entry || query.game || query.kept ? (
        <Report query={query} entry={entry} />
      ) : (
        <p class="card">
          Once you have <a href={address("play")}>played</a>, this shows where the game was won and lost, and how much
          of that was luck.
        </p>
      )}
      {!query.retry && <Opener />}
    </>
  );
}
