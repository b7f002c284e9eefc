//! Which table or network serves.

use ur_core::{Resolver, Source};

use crate::{
    boundary::{borrow, free, guard, out},
    error::UrStatus,
    game::UrGame,
    job::{UrJob, job_of},
    player::UrPlayer,
    review::UrReview,
    rules::{UrRules, rules_of},
    table::UrTable,
};

/// A table that is named, open or in the cache.
pub const UR_SOURCE_TABLE: i32 = 0;
/// An embedded network, of these rules or of related ones, whose chances are estimates.
pub const UR_SOURCE_NETWORK: i32 = 1;
/// A table that must be solved first; see ur_solve_cost.
pub const UR_SOURCE_SOLVE: i32 = 2;

/// Finds tables and win chances as the `ur` program does. It takes the first that serves: the table that it was made
/// with; that of a `perfect,file=PATH` that it has prepared; the cached one; for a review, a network's estimates,
/// unless the solve is quick; and last a solve, whose table goes into the cache.
pub struct UrResolver(pub(crate) Resolver);

fn code_of(source: Source) -> i32 {
    match source {
        Source::Table => UR_SOURCE_TABLE,
        Source::Network => UR_SOURCE_NETWORK,
        Source::Solve => UR_SOURCE_SOLVE,
        other => unreachable!("{other:?} has no constant"),
    }
}

/// Makes a resolver. Unless `table` is NULL it uses that one and no other; you may free your handle at once.
///
/// # Safety
/// Unless NULL, `table` is a live handle and `resolver` is writable.
/// The caller owns `*resolver` and frees it with `ur_resolver_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_resolver_new(table: *const UrTable, resolver: *mut *mut UrResolver) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `table` is a live handle and `resolver` is writable.
        let (table, resolver) = unsafe { (table.as_ref(), out(resolver, "resolver")?) };
        resolver.put_new(UrResolver(table.map_or_else(Resolver::new, |table| Resolver::with_table(table.0.clone()))))
    })
}

/// Frees a resolver.
///
/// # Safety
/// Unless NULL, `resolver` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_resolver_free(resolver: *mut UrResolver) {
    // SAFETY: unless NULL, `resolver` is a live handle in its last use.
    unsafe { free(resolver) }
}

/// Where ur_resolver_table would get its answer: UR_SOURCE_TABLE or UR_SOURCE_SOLVE.
///
/// # Safety
/// Unless NULL, `resolver` is a live handle and `source` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_resolver_table_source(
    resolver: *const UrResolver,
    rules: UrRules,
    source: *mut i32,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `resolver` is a live handle and `source` is writable.
        let (resolver, source) = unsafe { (borrow(resolver, "resolver")?, out(source, "source")?) };
        source.put(code_of(resolver.0.table_source(rules_of(rules)?)))
    })
}

/// Where ur_resolver_review would get its win chances: one of the UR_SOURCE_ constants, to which later releases may add.
///
/// # Safety
/// Unless NULL, `resolver` is a live handle and `source` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_resolver_chance_source(
    resolver: *const UrResolver,
    rules: UrRules,
    source: *mut i32,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `resolver` is a live handle and `source` is writable.
        let (resolver, source) = unsafe { (borrow(resolver, "resolver")?, out(source, "source")?) };
        source.put(code_of(resolver.0.chance_source(rules_of(rules)?)))
    })
}

/// The solved table for these rules. Progress counts the positions of any solve.
///
/// # Safety
/// Unless NULL, `resolver` is a live handle, `job` is a live handle that no thread is changing, and `table` is
/// writable.
/// The caller owns `*table` and frees it with `ur_table_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_resolver_table(
    resolver: *const UrResolver,
    rules: UrRules,
    job: *const UrJob,
    table: *mut *mut UrTable,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `resolver` and `job` are live handles, and `table` is writable.
        let (resolver, job, table) = unsafe { (borrow(resolver, "resolver")?, job_of(job), out(table, "table")?) };
        table.put_new(UrTable(resolver.0.table(rules_of(rules)?, &job)?))
    })
}

/// Makes a player ready for these rules, handing it the table if it needs one; UR_UNSUPPORTED if it cannot play them.
/// Progress counts the positions of any solve.
///
/// # Safety
/// Unless NULL, `resolver` and `player` are live handles, and `job` is a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_resolver_prepare(
    resolver: *const UrResolver,
    player: *const UrPlayer,
    rules: UrRules,
    job: *const UrJob,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `resolver`, `player` and `job` are live handles.
        let (resolver, player, job) =
            unsafe { (borrow(resolver, "resolver")?, borrow(player, "player")?, job_of(job)) };
        Ok(resolver.0.prepare(&player.0, rules_of(rules)?, &job)?)
    })
}

/// Reviews every turn of a game by the best win chances that it finds. Progress counts the positions of any solve,
/// then turns.
///
/// # Safety
/// Unless NULL, `resolver` is a live handle, `game` and `job` are live handles that no thread is changing, and `review`
/// is writable.
/// The caller owns `*review` and frees it with `ur_review_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_resolver_review(
    resolver: *const UrResolver,
    game: *const UrGame,
    job: *const UrJob,
    review: *mut *mut UrReview,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `resolver`, `game` and `job` are live handles, and `review` is writable.
        let (resolver, game, job, review) =
            unsafe { (borrow(resolver, "resolver")?, borrow(game, "game")?, job_of(job), out(review, "review")?) };
        // The callback of a long solve may change the caller's game.
        let game = game.0.clone();
        review.put_new(UrReview(resolver.0.win_chances(game.rules(), &job)?.review(&game, &job)?))
    })
}
