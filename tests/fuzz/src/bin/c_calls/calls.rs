//! Every function of the C API that takes arguments, with the kind of each: a method of [`Call`].

use royalur::{
    assessment::*,
    batch::{environment::*, search::*, *},
    board::*,
    classic::*,
    coach::*,
    dataset::{batch::*, columns::*, metadata::*, *},
    dice::*,
    draw::*,
    error::*,
    evaluator::*,
    files::*,
    game::*,
    job::*,
    json::*,
    matches::*,
    moves::*,
    network::{training::*, *},
    played_games::*,
    player::*,
    player_info::*,
    policy::*,
    position::*,
    puzzles::*,
    record::*,
    resolver::*,
    review::*,
    rules::*,
    schnapsen::{
        UR_SCHNAPSEN_SEED_BYTES, facts::*, game::*, ladder::*, moves::*, player::*, rules::*, ur_schnapsen_seed_hash,
        view::*,
    },
    solve_cost::*,
    squares::*,
    table::*,
    tournament::*,
};

use crate::{
    arguments::{RECORD, SCHNAPSEN_RECORD, SCHNAPSEN_VIEW},
    call::Call,
    stock::Handle,
};

const POSITION: &str = "3dxx2/8/3lxx2 l 0 0 0 0";
const CAPTION: &str = "<b> & \u{e9}";
const READABLE: &str = "net rgu game saved missing .";
const WRITABLE: &str = "saved missing/saved .";
const PLAYERS: &str = "level:1 skill:3 random,seed=1 beginner,seed=1 level:2 expectimax:3 network:1 network:2,file=net perfect perfect,file=rgu x";
const SCHNAPSEN_PLAYERS: &str = "level:2 level:1 random sampler:1,samples=1,depth=0,budget=20 x";

/// `ur_status_name`, in the form of the other calls.
///
/// # Safety
/// It has no condition.
unsafe fn status_name(status: i32) -> UrStatus {
    // SAFETY: the name is static, and ends in a NUL.
    assert!(!unsafe { std::ffi::CStr::from_ptr(ur_status_name(status)) }.is_empty());
    UrStatus::UrOk
}

macro_rules! call {
    ($function:ident($($kind:ident $(($($detail:expr),*))?),*)) => {
        |mut call: Call| {
            // SAFETY: each kind gives NULL, a live handle, or as much memory as the header asks for.
            let status = unsafe { $function($(call.$kind($($($detail),*)?)),*) };
            call.finish(stringify!($function), status);
        }
    };
}

/// Each type of handle with the functions that free and make it, then the other functions.
macro_rules! api {
    ($($handle:ident, $free:ident, $make:ident $made_from:tt;)* => $($function:ident $arguments:tt;)*) => {
        $(impl Handle for $handle {
            const FREE: unsafe extern "C" fn(*mut Self) = $free;
            const MAKE: fn(Call) = call!($make $made_from);
        })*

        pub const CALLS: &[fn(Call)] = &[$(<$handle>::MAKE,)* $(call!($function $arguments),)*];
    };
}

api! {
    UrDataset, ur_dataset_free, ur_dataset_new(tiny_rules, games, seed, length, made);
    UrEnvironment, ur_environment_free,
        ur_environment_new(rules, int, each(|call| call.lend([7]).cast_const()), each(|_| 1), count, made);
    UrExplanation, ur_explanation_free, ur_resolver_explain(handle, choice, int, handle, made);
    UrGame, ur_game_free, ur_game_new(rules, seed, length, made);
    UrJob, ur_job_free, ur_job_new(made);
    UrMatch, ur_match_free, ur_match_new(tiny_rules, games, seed, length, made);
    UrNetwork, ur_network_free, ur_network_open(word(READABLE), made);
    UrPicture, ur_picture_free, ur_picture_new(position, made);
    UrPlayedGames, ur_played_games_free, ur_match_play_and_keep(handle, handle, handle, handle, out, made);
    UrPlayer, ur_player_free, ur_player_new(word(PLAYERS), made);
    UrPuzzle, ur_puzzle_free, ur_puzzle_new(handle, choice, int, handle, made);
    UrPuzzles, ur_puzzles_free,
        ur_puzzles_new(handle, tiny_rules, seed, length, text(""), text(""), handle, made);
    UrRecord, ur_record_free, ur_record_parse(text(RECORD), made);
    UrReportCard, ur_report_card_free, ur_report_card_new(handle, handle, games, seed, length, handle, made);
    UrResolver, ur_resolver_free, ur_resolver_new(handle, made);
    UrReview, ur_review_free, ur_review_new(handle, handle, handle, made);
    UrRowBatch, ur_row_batch_free,
        ur_row_batch_new(positions, each(Call::chosen), each(Call::real), small_bytes, count, made);
    UrRows, ur_rows_free, ur_rows_new(handle, handle, made);
    UrStandings, ur_standings_free, ur_match_tournament(handle, players, length, handle, made);
    UrTable, ur_table_free, ur_table_solve(tiny_rules, handle, made);
    UrTeacher, ur_teacher_free, ur_teacher_new_perfect(handle, made);
    UrSchnapsenGame, ur_schnapsen_game_free, ur_schnapsen_game_new(int, flags, seed, length, int, made);
    UrSchnapsenPlayer, ur_schnapsen_player_free, ur_schnapsen_player_new(word(SCHNAPSEN_PLAYERS), made);
    UrSchnapsenView, ur_schnapsen_view_free, ur_schnapsen_game_view(handle, int, made);
    =>
    ur_batch_sample(rules, seed, length, count, rows(1), rows(1));
    ur_batch_to_boards(positions, count, rows(1));
    ur_batch_from_boards(rules, each(Call::value), count, rows(1));
    ur_batch_rules(positions, count, rows(1));
    ur_batch_sides(positions, count, rows(1));
    ur_batch_winners(positions, count, rows(1));
    ur_batch_action_masks(positions, small_bytes, count, rows(UR_ACTIONS));
    ur_batch_moves(rules, positions, small_bytes, small_bytes, count, rows(1));
    ur_batch_successors(positions, small_bytes, count, rows(UR_ACTIONS));
    ur_batch_steps(positions, count, rows(2 * UR_STEPS));
    ur_batch_observations(positions, small_bytes, count, rows(UR_OBSERVATION));
    ur_batch_planes(positions, count, rows(UR_PLANES * 3 * 8));
    ur_batch_action_values(handle, positions, small_bytes, count, handle, rows(1));
    ur_batch_stages(positions, count, rows(1));
    ur_batch_passed(positions, count, rows(1));
    ur_batch_play(rules, positions, small_bytes, each(Call::int), count, rows(1));
    ur_batch_values(handle, positions, count, handle, rows(1));
    ur_batch_roll_out(handle, handle, positions, count, games, seed, length, handle, rows(1));
    ur_environment_reset(handle, handle, handle);
    ur_environment_reset_at(handle, positions, count);
    ur_environment_step(handle, each(|call| i64::from(call.int() ^ 1)), count, handle, handle);
    ur_environment_encode(handle, count, rows(UR_OBSERVATION), rows(UR_ACTIONS), rows(1));
    ur_environment_observe(handle, count, rows(1), rows(1), rows(1), rows(1));
    ur_environment_state(handle, count, rows(UR_ENVIRONMENT_STATE_WORDS));
    ur_environment_restore(handle, count, states);
    ur_board_parse(text(POSITION), out);
    ur_board_format(board, buffer, length, size);
    ur_board_key(board, out);
    ur_board_holds(board, int, out);
    ur_board_outcome(board, rules, out);
    ur_board_moves(board, rules, int, buffer, length, size);
    ur_board_apply(board, rules, chosen);
    ur_board_lose_turn(board);
    ur_board_walk(board, rules, depth, out);
    ur_classic_rung(rules, int, out);
    ur_classic_evaluate(board, rules, int, value, out);
    ur_classic_greedy(board, rules, int, out);
    ur_classic_search(board, rules, int, search, handle, out);
    ur_dataset_from_positions(tiny_rules, positions, each(Call::int), count, made);
    ur_dataset_set_labeller(handle, handle);
    ur_dataset_set_players(handle, handle, handle);
    ur_dataset_set_forced(handle, int);
    ur_dataset_set_keep_duplicates(handle, int);
    ur_dataset_set_method(handle, int);
    ur_dataset_set_shard(handle, wide, wide);
    ur_dataset_metadata_keys(handle, flags, buffer, length, size);
    ur_dataset_metadata_value(handle, flags, text("seed"), buffer, length, size);
    ur_rows_next(handle, handle, made);
    ur_row_batch_length(handle, out);
    ur_row_batch_moves(handle, rows(1), rows(1), count);
    ur_row_batch_integers(handle, flags, int, buffer, length);
    ur_row_batch_floats(handle, flags, int, buffer, length);
    ur_row_batch_codes(handle, flags, int, buffer, length);
    ur_row_batch_texts(handle, flags, int, buffer, length, buffer, length, size);
    ur_schema_column_count(flags, out);
    ur_schema_column_name(flags, int, buffer, length, size);
    ur_schema_column_kind(flags, int, out);
    ur_schema_column_labels(flags, int, buffer, length, size);
    ur_schema_read_rows(flags, rules, row_fields, count, rows(1), rows(1));
    ur_seed_random(buffer, length, size);
    ur_dice_cast(rules, int, out);
    ur_dice_faces_parse(rules, text("0110"), out);
    ur_dice_faces_format(value, buffer, length, size);
    ur_dice_throw(rules, seed, length, wide, out);
    ur_dice_opening(rules, seed, length, out, out);
    ur_picture_from_board(rules, board, made);
    ur_picture_set_cast(handle, value);
    ur_picture_set_caption(handle, text(CAPTION));
    ur_picture_add_last_move(handle, chosen);
    ur_picture_add_arrow(handle, chosen, int, text(CAPTION));
    ur_picture_text(handle, int, buffer, length, size);
    ur_picture_svg(handle, buffer, length, size);
    ur_error_message(buffer, length, size);
    ur_error_detail(text("why"), buffer, length, size);
    ur_error_reason(buffer, length, size);
    ur_error_advice(buffer, length, size);
    ur_error_detail_number(text("line"), out);
    ur_file_check_writable(word(WRITABLE));
    ur_file_replace(word(WRITABLE), bytes(RECORD), length);
    ur_error_detail_name(index, buffer, length, size);
    status_name(int);
    ur_refusal_code(int, buffer, length, size);
    ur_refusal_message(int, buffer, length, size);
    ur_game_from_position(position, seed, length, made);
    ur_game_new_scripted(position, each(Call::value), count, made);
    ur_game_new_with_rolls(position, each(Call::value), count, made);
    ur_game_from_bytes(bytes(RECORD), length, made);
    ur_game_load(word(READABLE), made);
    ur_game_clone(handle, made);
    ur_game_state(handle, out);
    ur_game_moves(handle, buffer, length, size);
    ur_game_turns(handle, index, buffer, length, size);
    ur_game_opening(handle, buffer, length, size);
    ur_game_seed(handle, buffer, length, size);
    ur_game_given_rolls(handle, buffer, length, size);
    ur_game_play(handle, chosen, out);
    ur_game_play_text(handle, text("hand-d1"), out);
    ur_game_undo(handle, out);
    ur_game_resign(handle, int);
    ur_game_add_roll(handle, value);
    ur_game_withdraw_roll(handle, out);
    ur_game_to_record(handle, buffer, length, size);
    ur_game_save(handle, word(WRITABLE));
    ur_game_save_as(handle, word(WRITABLE), int);
    ur_game_format_of_path(word(WRITABLE), out);
    ur_game_state_json(handle, buffer, length, size);
    ur_picture_from_game(handle, made);
    ur_picture_from_game_at(handle, wide, made);
    ur_picture_set_seen_by(handle, int);
    ur_picture_set_scheme(handle, int);
    ur_picture_add_names(handle);
    ur_picture_add_choice(handle, chosen);
    ur_picture_add_motion(handle);
    ur_game_to_json(handle, buffer, length, size);
    ur_game_dropped_by_json(handle, buffer, length, size);
    ur_job_set_default(handle);
    ur_job_set_threads(handle, int);
    ur_job_set_progress(handle, progress, context);
    ur_match_set_first_pair(handle, wide);
    ur_match_set_start(handle, position);
    ur_played_games_info(handle, index, sized);
    ur_played_games_game(handle, index, made);
    ur_standings_rating(handle, index, sized);
    ur_standings_score(handle, index, index, out);
    ur_report_card_info(handle, sized);
    ur_report_card_place(handle, buffer, length, size);
    ur_report_card_rung(handle, index, sized);
    ur_report_card_tally(handle, index, sized);
    ur_report_card_mistake(handle, index, sized);
    ur_match_adjust(handle, handle);
    ur_match_play(handle, handle, handle, handle, out);
    ur_score_merge(pointer, pointer, out);
    ur_score_ci95(pointer, out, out);
    ur_score_adjusted_ci95(pointer, out, out);
    ur_solve_cost(rules, handle, sized);
    ur_solve_cost_text(rules, handle, buffer, length, size);
    ur_move_parse(text("hand-d1"), out);
    ur_move_parse_loose(text("3: a2-d2x*"), out);
    ur_move_format(chosen, buffer, length, size);
    ur_move_format_display(chosen, buffer, length, size);
    ur_move_format_lost_turn(int, buffer, length, size);
    ur_network_embedded(rules, made);
    ur_network_from_weights(rules, real, weights, length, made);
    ur_network_save(handle, word(WRITABLE));
    ur_network_info(handle, out);
    ur_network_evaluate(handle, positions, count, rows(1));
    ur_network_shape(rules, out);
    ur_network_traits(tiny_rules, buffer, length, size);
    ur_network_features(rules, positions, count, rows(1));
    ur_network_utility_win(rules, out);
    ur_examples_of_moves(positions, each(Call::chosen), each(Call::real), count, int, rows(1), out);
    ur_teacher_new_expectimax(tiny_rules, depth, handle, made);
    ur_teacher_examples(handle, seed, length, real, real, handle, rows(1), count);
    ur_player_new_with_evaluator(evaluator, context, depth, int, real, made);
    ur_player_clone(handle, made);
    ur_player_new_with_policy(text(CAPTION), policy, context, int, depth, index, seed, length, made);
    ur_player_with_name(handle, text(CAPTION), made);
    ur_player_with_random_ties(handle, made);
    ur_player_describe(word(PLAYERS), rules, sized);
    ur_player_check_for_visitor(word(PLAYERS), rules);
    ur_player_file(word(PLAYERS), buffer, length, size);
    ur_resolver_table_source(handle, rules, out);
    ur_resolver_chance_source(handle, rules, out);
    ur_resolver_table(handle, tiny_rules, handle, made);
    ur_resolver_prepare(handle, handle, tiny_rules, handle);
    ur_resolver_review(handle, tiny_game, handle, made);
    ur_player_name(handle, buffer, length, size);
    ur_player_random_state(handle, out);
    ur_player_set_random_state(handle, wide);
    ur_player_choose(handle, handle, handle, out);
    ur_player_analyse(handle, position, int, wide, handle, out);
    ur_player_analyse_game(handle, handle, handle, out);
    ur_player_analyse_many(handle, positions, small_bytes, count, handle, rows(1));
    ur_player_needs_table(handle, rules, out);
    ur_player_use_table(handle, handle);
    ur_position_start(rules, out);
    ur_position_parse(rules, text(POSITION), out);
    ur_position_from_board(rules, board, int, out);
    ur_position_board(position, out);
    ur_position_rules(position, out);
    ur_position_format(position, buffer, length, size);
    ur_position_winner(position, out);
    ur_position_with_side(position, int, out);
    ur_position_mirrored(position, out);
    ur_position_moves(position, int, buffer, length, size);
    ur_position_nearest_roll(position, chosen, out);
    ur_position_play(position, int, chosen, out);
    ur_record_new(record_info, seed, length, made);
    ur_record_add_turn(handle, value);
    ur_record_info(handle, out);
    ur_record_seed(handle, buffer, length, size);
    ur_record_turns(handle, buffer, length, size);
    ur_record_format(handle, buffer, length, size);
    ur_record_replay(handle, made);
    ur_review_set_title(handle, text(CAPTION));
    ur_review_info(handle, out);
    ur_review_play(handle, int, sized);
    ur_review_story(handle, buffer, length, size);
    ur_review_why(handle, index, buffer, length, size);
    ur_stats_format(each(|call| call.handle::<UrReview>().cast_const()), small_bytes, count, int, buffer, length, size);
    ur_explanation_move(handle, index, sized);
    ur_explanation_reason(handle, index, index, sized);
    ur_explanation_words(handle, index, int, buffer, length, size);
    ur_explanation_format(handle, int, buffer, length, size);
    ur_puzzles_next(handle, handle, made);
    ur_puzzle_info(handle, sized);
    ur_puzzle_explanation(handle, made);
    ur_puzzle_json(handle, buffer, length, size);
    ur_review_turns(handle, buffer, length, size);
    ur_review_side(handle, int, out);
    ur_review_format(handle, int, buffer, length, size);
    ur_grade_name(int, buffer, length, size);
    ur_fortune_name(int, buffer, length, size);
    ur_rules_parse(text("masters pieces=2"), out);
    ur_rules_with_field(rules, text("dice"), text("3"), out);
    ur_rules_format(rules, buffer, length, size);
    ur_rules_format_short(rules, buffer, length, size);
    ur_rules_describe(rules, buffer, length, size);
    ur_rules_info(rules, out);
    ur_rules_count_positions(rules, out);
    ur_square_at(int, int, out);
    ur_square_info(int, out);
    ur_place_parse(text("hand"), out);
    ur_place_format(int, buffer, length, size);
    ur_route_parse(text("long"), out);
    ur_route_format(int, buffer, length, size);
    ur_route_place(int, int, int, out);
    ur_route_step(int, int, int, out);
    ur_table_open(word(READABLE), rules, made);
    ur_table_open_cached(tiny_rules, handle, made);
    ur_table_is_cached(rules, out);
    ur_table_cache_path(rules, buffer, length, size);
    ur_table_info(handle, out);
    ur_table_path(handle, buffer, length, size);
    ur_table_save(handle, word(WRITABLE));
    ur_table_save_rgu(handle, word(WRITABLE), handle);
    ur_table_verify(handle, handle, out);
    ur_table_win_chances(handle, positions, count, rows(1));
    ur_schnapsen_seed_hash(seed, length, room(UR_SCHNAPSEN_SEED_BYTES));
    ur_schnapsen_name(int, index, buffer, length, size);
    ur_schnapsen_card_info(int, out);
    ur_schnapsen_card_parse(text("AS"), out);
    ur_schnapsen_variant_field(int, text("hand_size"), buffer, length, size);
    ur_schnapsen_variant_to_win(int, int, out);
    ur_schnapsen_game_new_deal(int, flags, seed, length, int, wide, made);
    ur_schnapsen_game_from_scores(int, flags, seed, length, int, int, int, made);
    ur_schnapsen_game_resign(handle, int);
    ur_schnapsen_game_undo(handle, out);
    ur_schnapsen_view_hint(handle, sized);
    ur_schnapsen_card_beats(int, int, int, out);
    ur_schnapsen_cards_answers(small_bytes, count, int, int, buffer, length, size);
    ur_schnapsen_cards_marriages(small_bytes, count, int, buffer, length, size);
    ur_schnapsen_state_score(pointer, int, out);
    ur_schnapsen_player_check_for_visitor(word(SCHNAPSEN_PLAYERS));
    ur_schnapsen_game_from_record(bytes(SCHNAPSEN_RECORD), length, made);
    ur_schnapsen_game_to_record(handle, buffer, length, size);
    ur_schnapsen_game_clone(handle, made);
    ur_schnapsen_game_deal(handle, wide, made);
    ur_schnapsen_game_state(handle, out);
    ur_schnapsen_game_seed(handle, buffer, length, size);
    ur_schnapsen_game_talon(handle, buffer, length, size);
    ur_schnapsen_game_history(handle, buffer, length, size);
    ur_schnapsen_game_play(handle, value, out);
    ur_schnapsen_game_events(handle, index, buffer, length, size);
    ur_schnapsen_game_event_text(handle, index, buffer, length, size);
    ur_schnapsen_level_advise(situation, small_bytes, count, out);
    ur_schnapsen_level_best_marriage(each(Call::value), count, out);
    ur_schnapsen_move_format(value, buffer, length, size);
    ur_schnapsen_player_clone(handle, made);
    ur_schnapsen_player_name(handle, buffer, length, size);
    ur_schnapsen_player_seed(handle, buffer, length, size);
    ur_schnapsen_player_set_seed(handle, seed, length);
    ur_schnapsen_player_choose(handle, handle, out);
    ur_schnapsen_duel(handle, handle, int, flags, seed, length, games, handle, out);
    ur_schnapsen_score_ci95(pointer, out, out);
    ur_schnapsen_view_to_bytes(handle, buffer, length, size);
    ur_schnapsen_view_from_bytes(bytes(SCHNAPSEN_VIEW), length, made);
    ur_schnapsen_view_state(handle, out);
    ur_schnapsen_view_hand(handle, out);
    ur_schnapsen_view_text(handle, buffer, length, size);
    ur_schnapsen_view_html(handle, buffer, length, size);
    ur_schnapsen_view_parse_move(handle, text("lead AS"), out);
}
