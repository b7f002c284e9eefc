// The game that is being played in this tab.

import { type ExplainedMove, type Explanation, Game, type Side, type Turn } from "../../src/api.js";
import { type Lesson, lessons, terms } from "../coaching.js";
import { think } from "../engine.js";
import { type Decision, decisionAt, type Plain } from "../jobs.js";
import { capitalised } from "../words.js";
import { type Entry, isBegun, type KeptGame, keptGame, keptGames, newId, storedGame, storeGame } from "./kept.js";
import { attempt, notify, page } from "./page.js";
import { note } from "./profile.js";
import { setting } from "./settings.js";
import { shelf, tabShelf } from "./shelf.js";

const MILLISECONDS_A_TURN = { relaxed: 1300, quick: 650, instant: 0 };
/** How long a tab that follows a game leaves the opponent's move to the tab that plays it. */
const MILLISECONDS_OF_DEFERENCE = 3000;

export type Seating = Pick<KeptGame, "side" | "opponent" | "taught">;

export class Sitting {
  readonly id: string;
  kept: KeptGame;
  readonly game: Game;
  turns: Turn[];
  /** The plies that have been shown. The game may be ahead by lost turns. */
  shown: number;
  /** Whether the last of those has only just been shown. */
  isFresh = false;
  hint: Plain<Explanation> | undefined;
  /** The move that the tutor has stopped. */
  questioned: Plain<ExplainedMove> | undefined;
  /** What this tab last read or wrote, by which it knows of another's changes. */
  #stored: string | null;
  /** Counts changes, so that an answer to an older question is dropped. */
  #moment = 0;

  private constructor({ id, kept, game }: Entry, shown = game.ply) {
    [this.id, this.kept, this.game, this.turns, this.shown] = [id, kept, game.copy(), game.turns, shown];
    this.#stored = storedGame(id);
  }

  static current: Sitting;

  static #sitDown(sitting: Sitting, delay = 0): void {
    if (Sitting.current) Sitting.current.#moment++;
    Sitting.current = sitting;
    tabShelf.set("current", sitting.id);
    sitting.#goOn(delay);
  }

  static resume(entry: Entry): void {
    Sitting.#sitDown(new Sitting(entry));
  }

  static begin(game: Game, seating: Seating): void {
    const left = Sitting.current && keptGame(Sitting.current.id);
    if (left && !isBegun(left)) storeGame(left.id, null);
    const kept: KeptGame = { version: 1, record: game.toRecord(), started: Date.now(), ...seating };
    const sitting = new Sitting({ id: newId(), kept, game }, 0);
    sitting.isFresh = true;
    sitting.#save();
    Sitting.#sitDown(sitting);
  }

  /** This tab's game, or else the last that was played in any, or else a first one. */
  static open(): void {
    const entry = keptGame(tabShelf.get("current") ?? "") ?? keptGame(shelf.get("latest") ?? "");
    const taught = keptGames().entries.length ? undefined : [];
    if (entry?.game.seed) Sitting.resume(entry);
    else Sitting.begin(new Game({ first: "light" }), { side: "light", opponent: "skill:2", taught });
  }

  /** Catches up with what another tab, or an import, has made of this game. False if nothing has changed it. */
  follow(): boolean {
    const entry = storedGame(this.id) !== this.#stored && keptGame(this.id);
    if (entry) Sitting.#sitDown(new Sitting(entry), MILLISECONDS_OF_DEFERENCE);
    return Boolean(entry);
  }

  isPerson(side: Side | null): boolean {
    return side !== null && (this.kept.opponent === null || side === this.kept.side);
  }

  /** `You`, `Light` or `Dark`. */
  nameOf(side: Side): string {
    return this.kept.opponent !== null && side === this.kept.side ? "You" : capitalised(side);
  }

  get awaitsPerson(): boolean {
    return this.shown === this.game.ply && this.isPerson(this.game.side);
  }

  get #decision(): Decision {
    return decisionAt({ position: this.game.position, roll: this.game.roll ?? 0 });
  }

  get #lastOwnPly(): number {
    return this.turns.findLastIndex((turn) => turn.move && this.isPerson(turn.side));
  }

  /** A game that was played to its end stays as it is. */
  get canUndo(): boolean {
    return this.game.isOver ? this.game.result?.how === "resign" : this.#lastOwnPly >= 0;
  }

  /** The rules that have come up since the person last moved, and are new to them. */
  get lessons(): Lesson[] {
    const { taught } = this.kept;
    if (!taught) return [];
    const lost = this.turns.slice(this.#lastOwnPly + 1, this.shown + 1).filter((turn) => !turn.move);
    const met = [...lost.map(decisionAt), ...(this.awaitsPerson ? [this.#decision] : [])];
    const codes = met.flatMap((decision) => lessons(decision.rules, decision)).map((lesson) => lesson.code);
    return lessons(this.game.rules.text).filter(({ code }) => codes.includes(code) && !taught.includes(code));
  }

  endLessons(): void {
    this.kept = { ...this.kept, taught: undefined };
    this.#save();
  }

  /** The person's move, unless the tutor stops it. */
  async choose(move: string): Promise<void> {
    if (!this.awaitsPerson) return;
    const stopsAt = setting("tutor");
    if (stopsAt === "off" || move === this.questioned?.move) return this.#playOwn(move);
    const explanation = await this.#explanation();
    const chosen = explanation?.moves.find((explained) => explained.move === move);
    if (!chosen) return;
    const { grades } = terms();
    if (grades.indexOf(chosen.grade) < grades.indexOf(stopsAt)) return this.#playOwn(move);
    note([this.#decision], false);
    this.#advise(undefined, chosen);
  }

  async showHint(): Promise<void> {
    const explanation = this.awaitsPerson && (await this.#explanation());
    if (explanation) this.#advise(explanation, undefined);
  }

  rethink(): void {
    this.#advise(undefined, undefined);
  }

  /** Returns to a person's last choice. */
  undo(): void {
    if (!this.canUndo) return;
    if (this.game.isOver) this.game.undo();
    else for (const ply = this.#lastOwnPly; this.game.ply > ply; ) this.game.undo();
    this.#changed(this.game.ply, false);
  }

  resign(): void {
    this.game.resign(this.kept.opponent === null ? undefined : this.kept.side);
    this.#changed(this.game.ply, false);
  }

  async #explanation(): Promise<Plain<Explanation> | undefined> {
    const moment = this.#moment;
    const explanation = await think("explain", this.#decision);
    return moment === this.#moment ? explanation : undefined;
  }

  #advise(hint: Sitting["hint"], questioned: Sitting["questioned"]): void {
    [this.hint, this.questioned, this.isFresh] = [hint, questioned, false];
    page.redraw();
  }

  #playOwn(move: string): void {
    this.kept = { ...this.kept, taught: this.kept.taught?.concat(this.lessons.map((lesson) => lesson.code)) };
    this.#play(move);
  }

  #play(move: string): void {
    this.game.play(move);
    this.#changed(this.shown + 1, true);
  }

  #changed(shown: number, isFresh: boolean): void {
    [this.shown, this.isFresh, this.turns] = [shown, isFresh, this.game.turns];
    this.hint = this.questioned = undefined;
    if (this.#save()) this.#goOn();
  }

  /** False if another tab has changed the game first, whose change then stands. */
  #save(): boolean {
    if (this.follow()) {
      notify("This game went on in another tab. Here is where it stands now.");
      return false;
    }
    this.kept = { ...this.kept, record: this.game.toRecord() };
    storeGame(this.id, this.kept);
    this.#stored = storedGame(this.id);
    shelf.set("latest", this.id);
    // The Review tab is to lead to this game again.
    tabShelf.set("review", null);
    return true;
  }

  /** Shows the next lost turn, or has the opponent move. */
  #goOn(delay = 0): void {
    const moment = ++this.#moment;
    page.redraw();
    const { game, kept, shown } = this;
    if (this.awaitsPerson || (game.isOver && shown === game.ply)) return;
    attempt(async () => {
      const pause = new Promise((resolve) => setTimeout(resolve, delay + MILLISECONDS_A_TURN[setting("pace")]));
      const move = shown === game.ply && kept.opponent !== null && (await think("choose", kept.record, kept.opponent));
      await pause;
      if (moment !== this.#moment) return;
      if (move) return this.#play(move);
      [this.shown, this.isFresh] = [shown + 1, true];
      this.#goOn();
    });
  }
}
