//! What must hold of anything that a reader accepts.

use ur_core::{Decision, Evaluator, Game, Job, Player, Position, Record, Roll, Scale, solver::Table};
use ur_testkit::Sampler;

/// A job on the calling thread, which keeps coverage repeatable.
pub fn job() -> Job<'static> {
    Job::new().with_threads(1)
}

/// The player ranks exactly the legal moves, with finite values.
pub fn ranks_legal_moves(player: &Player, position: Position, roll: Roll) {
    let ranked = player.analyse(Decision::new(position, roll), &job()).unwrap().moves;
    assert_eq!(ranked.len(), position.moves(roll).len());
    assert!(position.moves(roll).all(|legal| ranked.iter().any(|one| one.candidate == legal)));
    assert!(ranked.iter().filter_map(|one| one.value).all(|value| value.number().is_finite()));
}

/// The game comes back from its record and, where that can hold it, from JSON; and it can go on.
pub fn game_survives_saving(game: &Game) {
    let record = game.to_record();
    let strict: Record = record.to_string().parse().unwrap();
    assert_eq!(strict.to_string(), record.to_string());
    assert_eq!(strict.replay().unwrap().to_record(), record);

    if let Ok(json) = game.to_json() {
        let back = Game::from_bytes(json.as_bytes()).unwrap();
        assert_eq!((back.position(), back.ply(), back.outcome()), (game.position(), game.ply(), game.outcome()));
        assert_eq!(back.to_json().unwrap(), json);
    }

    if let Some(chosen) = game.legal_moves().next() {
        let mut onward = game.clone();
        onward.play(chosen).unwrap();
        assert!(onward.undo());
        assert_eq!(&onward, game);
    }
}

/// The table gives a chance throughout a game, the same singly as in a batch.
pub fn table_answers(table: &Table) {
    assert!((0.0..=1.0).contains(&table.first_mover_wins()));
    assert_eq!(table.scale(table.rules()).unwrap(), Scale::WinChance);
    let positions = Sampler::new(0).game(table.rules());
    let mut values = vec![0.0; positions.len()];
    table.evaluate(&positions, &mut values).unwrap();
    for (position, value) in positions.into_iter().zip(values) {
        assert!((0.0..=1.0).contains(&value));
        assert!((table.win_chance(position).unwrap() - f64::from(value)).abs() < 1e-6);
    }
}
