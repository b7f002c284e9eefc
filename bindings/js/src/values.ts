// Values on their way to the WebAssembly and back. It checks all that it is sent as JSON, and this file the rest.

/** Text is its UTF-8, and a whole number its decimal text. */
export type Seed = string | number | bigint | Uint8Array;
export type Bytes = Uint8Array | ArrayBuffer;
export type Side = "light" | "dark";

const encoder = new TextEncoder();

/** @internal */
export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  const found = typeof value === "object" && value ? (value.constructor?.name ?? "an object") : String(value);
  return new TypeError(`${name} must be ${wanted}, not ${typeof value === "string" ? "text" : found}`);
}

/** @internal */
export function text(value: unknown, name: string): string {
  if (typeof value !== "string") throw wrongType(name, "text", value);
  return value;
}

/** @internal */
export function number(value: unknown, name: string): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  return value;
}

/** @internal */
export function list<T>(value: Iterable<T>, name: string): T[] {
  if (typeof value !== "object" || !value?.[Symbol.iterator]) throw wrongType(name, "a list", value);
  return [...value];
}

/** @internal */
export function bytes(value: unknown, name: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw wrongType(name, "bytes", value);
}

/** @internal */
export function textOrBytes(value: unknown, name: string): Uint8Array {
  if (typeof value === "string") return encoder.encode(value);
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return bytes(value, name);
  throw wrongType(name, "text or bytes", value);
}

/** @internal */
export function seedBytes(seed: Seed | undefined): number[] | undefined {
  if (seed === undefined || seed === null) return undefined;
  const isWhole = typeof seed === "bigint" || Number.isSafeInteger(seed);
  if (typeof seed === "number" && !isWhole) throw wrongType("a seed", "text, bytes or a whole number", seed);
  return [...textOrBytes(isWhole ? String(seed) : seed, "a seed")];
}

/** @internal Options, of which one that is not `known` is refused. */
export function options<T extends object>(given: T, ...known: (keyof T & string)[]): T {
  if (Object.prototype.toString.call(given) !== "[object Object]") throw wrongType("options", "an object", given);
  const unknown = Object.keys(given).find((name) => !known.includes(name as keyof T & string));
  if (unknown) throw new TypeError(`there is no option "${unknown}"; there are ${known.join(", ")}`);
  return given;
}

/** @internal JSON, in which what JSON would drop or make null is text instead, so that it is refused. */
export function json(value: unknown): string {
  const isLost = (item: unknown): boolean =>
    ["function", "symbol", "bigint"].includes(typeof item) || (typeof item === "number" && !Number.isFinite(item));
  return JSON.stringify(value ?? null, (_, item) => (isLost(item) ? String(item) : item));
}

/** @internal The core's keys in JavaScript's manner. Nested ones stay, since they may be codes. */
export function camelCased<T>(fields: object): T {
  const camel = (key: string): string => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [camel(key), value])) as T;
}
