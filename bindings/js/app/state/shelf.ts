// The browser's storage. What it refuses is held in memory, for as long as the page is open.

import { page } from "./page.js";

const PREFIX = "royalur.";

class Shelf {
  readonly #open: () => Storage;
  readonly #unsaved = new Map<string, string | null>();

  constructor(open: () => Storage) {
    this.#open = open;
  }

  get isRefused(): boolean {
    return this.#unsaved.size > 0;
  }

  #ask<T>(question: (storage: Storage) => T, otherwise: T): T {
    try {
      return question(this.#open());
    } catch {
      return otherwise;
    }
  }

  get(name: string): string | null {
    const unsaved = this.#unsaved.get(name);
    return unsaved === undefined ? this.#ask((storage) => storage.getItem(PREFIX + name), null) : unsaved;
  }

  /** Null removes it. */
  set(name: string, value: string | null): void {
    this.#unsaved.set(name, value);
    this.#ask((storage) => {
      if (value === null) storage.removeItem(PREFIX + name);
      else storage.setItem(PREFIX + name, value);
      return this.#unsaved.delete(name);
    }, false);
    page.redraw();
  }

  /** The rest of each name that begins so. */
  namesAfter(start: string): string[] {
    const names = [...this.#ask(Object.keys, []), ...[...this.#unsaved.keys()].map((name) => PREFIX + name)];
    const wanted = names.filter((name) => name.startsWith(PREFIX + start)).map((name) => name.slice(PREFIX.length));
    return [...new Set(wanted)].filter((name) => this.get(name) !== null).map((name) => name.slice(start.length));
  }
}

/** Every tab shares it, so each thing has a name of its own and is read again before it is changed. */
export const shelf = new Shelf(() => localStorage);
export const tabShelf = new Shelf(() => sessionStorage);
