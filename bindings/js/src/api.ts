// The package's public names.

export { Bot, type BotLike, type RankedMove } from "./bot.js";
export type { Difficulty, ExplainedMove, Explanation, Grade, Puzzle, PuzzleOptions, Reason, Theme } from "./coach.js";
export { explain, puzzle, puzzles } from "./coach.js";
export { UrError } from "./error.js";
export { Game, type GameOptions, type GameState, type Result, type Turn } from "./game.js";
export { type MatchOptions, type MatchResult, match } from "./match.js";
export { Move, type MoveLike } from "./move.js";
export type { Arrow, GamePictureOptions, PictureOptions } from "./picture.js";
export { type Layout, Position, type PositionLike } from "./position.js";
export { type Review, review, type SideReview, type Stats, stats, type TurnReview } from "./review.js";
export { Rules, type RulesLike } from "./rules.js";
export { solve, Table, type TableOption } from "./table.js";
export type { Bytes, Seed, Side } from "./values.js";
