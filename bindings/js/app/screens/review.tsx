import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Game, type Side } from "../../src/api.js";
import { type Answer, think } from "../engine.js";
import { Button, FileButton, Pending, ShareButton } from "../parts/controls.js";
import { useOutcome } from "../parts/hooks.js";
import { ReviewPage } from "../parts/review-page.js";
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

function Opener({ isOpen }: { isOpen: boolean }): VNode {
  const [text, setText] = useState("");
  return (
    <details class="opener" open={isOpen}>
      <summary>Review another game</summary>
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
    </details>
  );
}

function Retry({ review, query, side }: { review: Reviewed; query: Query; side: Side }): VNode {
  const mistakes = review.mistakes[side];
  const index = Number(query.mistake ?? 0);
  const back = address("review", { ...query, retry: undefined, mistake: undefined });
  const { decision, played } = mistakes[index] ?? {};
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
        In the game, {played} was played. <a href={back}>Back to the review</a>
      </p>
    </Solver>
  );
}

function Findings({ review, query }: { review: Reviewed; query: Query }): VNode {
  const { game, html, turns, mistakes, ownSide } = review;
  const analyse = (turn: number): void => {
    const decision = turns[turn - 1] ?? { position: game.position.text, rules: game.rules.shortForm };
    go(address("analyse", { ...decision }));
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
      </div>
      <ReviewPage html={html} onAnalyse={analyse} />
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
  const hasGame = Boolean(entry || query.game || query.kept);
  return (
    <>
      {!query.retry && <Opener key={query.game} isOpen={!hasGame} />}
      {hasGame ? (
        <Report query={query} entry={entry} />
      ) : (
        <p class="card">
          Once you have <a href={address("play")}>played</a>, this shows where the game was won and lost, and how much
          of that was luck.
        </p>
      )}
    </>
  );
}
