// What the whole page shares: its address, its one notice, and the signal to draw it again.

import { sentenceOf } from "../words.js";

export const SCREENS = ["play", "review", "analyse", "puzzles", "progress"] as const;
export type Screen = (typeof SCREENS)[number];
export type Query = Partial<Record<string, string>>;

export const page = { notice: "", redraw(): void {} };

export function notify(notice: string): void {
  page.notice = notice;
  page.redraw();
}

/** Does what a person asked for, and tells them if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify(sentenceOf(error));
  }
}

/** All that a screen shows is in the address after `#`, so it survives a reload and never reaches a server. */
export function route(): { screen: Screen; query: Query } {
  const [, name, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  const screen = SCREENS.find((screen) => screen === name) ?? "play";
  return { screen, query: Object.fromEntries(new URLSearchParams(query)) };
}

export function address(screen: Screen, query: Partial<Record<string, string | number | undefined>> = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value || value === 0 ? [[name, String(value)]] : []));
  return `#${screen}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** Unless it `replaces` this address, the browser's Back returns here. */
export function go(hash: string, replaces = false): void {
  page.notice = "";
  if (replaces) location.replace(new URL(hash, location.href));
  else location.hash = hash;
  page.redraw();
}
