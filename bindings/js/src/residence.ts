// Which games are inside the WebAssembly.
//
// JavaScript tells of a dropped object only between tasks, so a loop over a million games would fill the memory first.
// Instead only the latest games stay inside. An older one leaves as its recipe, which is ordinary garbage once the game
// is dropped, and is replayed if it is used again.

import { GameHandle } from "../generated/core.js";

const RESIDENTS_MAX = 1024;

/** In the order of their arrival. */
const residents = new Set<Residence>();

export class Residence {
  #game: GameHandle | string;

  constructor(handle: GameHandle) {
    this.#game = this.#admit(handle);
  }

  /** It is good until another game's is asked for. */
  get handle(): GameHandle {
    if (typeof this.#game === "string") this.#game = this.#admit(GameHandle.restore(this.#game));
    return this.#game;
  }

  #admit(handle: GameHandle): GameHandle {
    const [oldest] = residents.size < RESIDENTS_MAX ? [] : residents;
    if (oldest) {
      const leaving = oldest.handle;
      oldest.#game = leaving.recipe();
      leaving.free();
      residents.delete(oldest);
    }
    residents.add(this);
    return handle;
  }
}
