export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function percent(share: number | null | undefined, decimals = 1): string {
  return typeof share === "number" ? `${(100 * share).toFixed(decimals)}%` : "–";
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function opponentName(opponent: string | null): string {
  return opponent === null ? "a friend" : opponent.replace(/^skill:/, "skill ");
}

export function sentenceOf(error: unknown): string {
  return `${capitalised(error instanceof Error ? error.message : String(error))}.`;
}
