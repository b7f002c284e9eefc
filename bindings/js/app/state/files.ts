// Games on their way in and out: as files, and as links.

import * as core from "../../generated/core.js";
import { Game } from "../../src/api.js";
import { fromBase64 } from "../engine.js";
import { counted } from "../words.js";
import { checked, isBegun, type KeptGame, keptGames, newId, storeGame } from "./kept.js";
import { address, go, notify } from "./page.js";
import { changeScore, checkedProfile, note, type Profile, profile, recall, type Score, score } from "./profile.js";
import { Sitting } from "./sitting.js";

const BACKUP_FORMAT = "royalur-backup";
/** The core's limit on a saved game, applied before a file or a link can fill the memory. */
const BYTES_MAX = 16 << 20;

interface Backup {
  format: typeof BACKUP_FORMAT;
  version: 1;
  games: KeptGame[];
  profile?: Profile | undefined;
  puzzles: Score;
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function exportAll(): void {
  const games = keptGames()
    .entries.filter(isBegun)
    .map((entry) => entry.kept);
  const backup: Backup = { format: BACKUP_FORMAT, version: 1, games, profile: profile(), puzzles: score() };
  download("royalur-backup.json", `${JSON.stringify(backup, null, 1)}\n`);
}

/** An error that says where `work` failed. */
function at<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${place}: ${error instanceof Error ? error.message : error}`);
  }
}

/** Adds those that are new, brings up to date those that have gone further, and counts both. */
function keepNew(games: KeptGame[]): number {
  const here = new Map(keptGames().entries.map(({ id, kept }) => [id, kept]));
  let count = 0;
  for (const game of games) {
    if ([...here.values()].some(({ record }) => record.startsWith(game.record))) continue;
    const earlier = [...here].find(
      ([, { started, record }]) => started === game.started && game.record.startsWith(record),
    );
    const id = earlier?.[0] ?? newId();
    storeGame(id, game);
    here.set(id, game);
    count++;
  }
  Sitting.current.follow();
  return count;
}

/** All of it is checked before any of it is kept, and it takes nothing away. */
function restore(backup: Partial<Backup>): number {
  if (backup.version !== 1) throw new Error("this backup is from a later release");
  if (!Array.isArray(backup.games)) throw new Error("this backup has no list of games");
  const games = backup.games.map((game, index) => at(`game ${index + 1}`, () => checked(game).kept));
  const { waiting, solved } = at("its profile", () => checkedProfile(JSON.stringify(backup.profile)));
  note(solved, true);
  recall(waiting);
  changeScore((count, name) => Math.max(count, Number(backup.puzzles?.[name]) || 0));
  return keepNew(games);
}

async function read(file: File): Promise<Game | Partial<Backup>> {
  if (file.size > BYTES_MAX) throw new Error(`cannot read ${file.name}: it is larger than ${BYTES_MAX >> 20} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = core.savedText(bytes);
  return at(`cannot read ${file.name}`, () =>
    text.includes(`"${BACKUP_FORMAT}"`) ? JSON.parse(text) : Game.fromRecord(bytes),
  );
}

/** Keeps the games of backups and of saved games. One bad file does not stop the others. */
export async function importFiles(files: File[]): Promise<void> {
  let count = 0;
  const failures: string[] = [];
  for (const file of files) {
    try {
      const content = await read(file);
      count +=
        content instanceof Game
          ? keepNew([{ version: 1, record: content.toRecord(), started: Date.now(), side: "light", opponent: null }])
          : at(`cannot read ${file.name}`, () => restore(content));
    } catch (error) {
      failures.push(error instanceof Error ? error.message : String(error));
    }
  }
  const outcome = `imported ${counted(count, "game")}`;
  if (failures.length) throw new Error([...(count ? [outcome] : []), ...failures].join("; "));
  notify(`You have ${outcome}.`);
}

/** Reviews one saved game, and imports anything else. */
export async function openFiles(files: File[]): Promise<void> {
  const [only] = files.length === 1 ? files : [];
  const content = only && (await read(only));
  if (content instanceof Game) return go(await reviewAddress(content, only?.name));
  go(address("progress"));
  await importFiles(files);
}

export async function reviewAddress(game: Game, title?: string): Promise<string> {
  const packed = new Blob([game.toRecord()]).stream().pipeThrough(new CompressionStream("deflate"));
  const binary = Array.from(new Uint8Array(await new Response(packed).arrayBuffer()), (byte) =>
    String.fromCharCode(byte),
  );
  const inUrl = btoa(binary.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return address("review", { title, game: inUrl });
}

export async function gameInLink(packed: string): Promise<Game> {
  let room = BYTES_MAX;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, stream) {
      room -= part.length;
      if (room < 0) stream.error();
      else stream.enqueue(part);
    },
  });
  try {
    const bytes = fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return Game.fromRecord(await new Response(unpacked).arrayBuffer());
  } catch {
    throw new Error("the game in this link is damaged; perhaps part of the link was cut off");
  }
}
