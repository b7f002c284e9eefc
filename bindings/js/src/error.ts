/** Anything that the engine refuses. */
export class UrError extends Error {
  override readonly name = "UrError";

  constructor(
    message: string,
    /** A fixed name to match on, such as `wrong_distance` or `bad_position`. */
    readonly code = "bad_argument",
    /** The particulars, such as the `line` of a record. */
    readonly detail: Readonly<Record<string, string | number>> = {},
    /** The message without its place and its advice. */
    readonly reason = message,
  ) {
    super(message);
  }
}

/** @internal The WebAssembly calls this. */
export function engineError(message: string, code: string, reason: string, detail: string): UrError {
  return new UrError(message, code, JSON.parse(detail), reason);
}
