//! Every fact that the coach states, checked by walking the board and trying every throw.

use std::collections::BTreeSet;

use ur_core::{
    Decision, Game, Job, Move, Place, Player, Position, Rules, Seed, Side, WinChances,
    coach::{Comparison, Explanation, Fact, Reason, Throws},
};
use ur_testkit::Sampler;

fn route(position: Position, side: Side) -> Vec<Place> {
    let route = position.rules().route();
    (0..=route.home_step()).map(|step| route.place(side, step).unwrap()).collect()
}

fn pieces_at(position: Position, side: Side, place: Place) -> u8 {
    match place {
        Place::Hand => position.hand(side),
        Place::Square(square) => (position.at(square) == Some(side)).into(),
        Place::Home => 0,
    }
}

/// The step at which a side's route has this square.
fn step_to(position: Position, side: Side, place: Place) -> Option<u8> {
    place.square().and(route(position, side).iter().position(|other| *other == place)).map(|step| step as u8)
}

fn behind(position: Position, enemy: Side, place: Place) -> u8 {
    let before = route(position, enemy).into_iter().take(step_to(position, enemy, place).unwrap_or(0).into());
    before.map(|earlier| pieces_at(position, enemy, earlier)).sum()
}

/// The moves of each throw that does not count as 0, and how many throws there are in all.
fn moves_by_throw(position: Position) -> (Vec<Vec<Move>>, u8) {
    let (rules, throws) = (position.rules(), 1 << position.rules().dice());
    let rolls = (0..throws).map(|faces| rules.roll_of(rules.throw(faces))).filter(|roll| roll.steps() > 0);
    (rolls.map(|roll| position.moves(roll).collect()).collect(), throws)
}

fn counts(throws: Throws, position: Position, is_counted: impl Fn(&[Move]) -> bool) -> bool {
    let (moves, out_of) = moves_by_throw(position);
    let count = moves.iter().filter(|moves| is_counted(moves)).count() as u8;
    count > 0 && (throws.count, throws.out_of) == (count, out_of)
}

/// How far the piece that a move sends back had come.
fn steps_taken(position: Position, chosen: Move) -> Option<u8> {
    let victim = position.side().other();
    let is_capture = position.play(chosen).unwrap().hand(victim) > position.hand(victim);
    step_to(position, victim, chosen.to()).filter(|_| is_capture)
}

fn can_capture(throws: Throws, steps: u8, position: Position) -> bool {
    let furthest = |moves: &[Move]| moves.iter().filter_map(|chosen| steps_taken(position, *chosen)).max();
    counts(throws, position, |moves| furthest(moves).is_some())
        && furthest(&moves_by_throw(position).0.concat()) == Some(steps)
}

fn is_true(before: Position, Reason { subject, fact, .. }: Reason) -> bool {
    let (side, enemy, after) = (before.side(), before.side().other(), before.play(subject).unwrap());
    let (from, to, own_route) = (subject.from(), subject.to(), route(before, side));
    let (ours, theirs, passes) = (after.with_side(side), after.with_side(enemy), after.side() == enemy);
    let is_middle = |place: Place| place.to_string() == "d2";
    let is_rosette = |place: Place| place.square().is_some_and(|square| square.is_rosette());
    let is_at_risk =
        |position, place| behind(position, enemy, place) > 0 && !(before.rules().safe_rosettes() && is_rosette(place));
    let from_step = own_route.iter().position(|place| *place == from).unwrap();
    match fact {
        Fact::Wins => after.home(side) == before.rules().pieces(),
        Fact::Captures { steps } => steps_taken(before, subject) == Some(steps),
        Fact::RollsAgain => !passes,
        Fact::Enters => after.hand(side) + 1 == before.hand(side),
        Fact::GoesHome => after.home(side) == before.home(side) + 1,
        Fact::TakesMiddleRosette { enemies_behind } => is_middle(to) && behind(after, enemy, to) == enemies_behind,
        Fact::LeavesMiddleRosette { enemies_behind } => {
            is_middle(from) && behind(before, enemy, from) == enemies_behind
        }
        Fact::LeavesCover { enemies_behind } => {
            step_to(before, enemy, from).is_none()
                && is_at_risk(after, to)
                && behind(after, enemy, to) == enemies_behind
        }
        Fact::Overtakes { enemies } => {
            let jumped = own_route[from_step + 1..].iter().take_while(|place| **place != to);
            let now_behind = jumped.filter(|place| step_to(after, enemy, **place) < step_to(after, enemy, to));
            is_at_risk(after, to) && now_behind.map(|place| pieces_at(after, enemy, *place)).sum::<u8>() == enemies
        }
        Fact::ReachesSafety { steps } => {
            is_at_risk(before, from) && step_to(after, enemy, to).is_none() && usize::from(steps) == from_step
        }
        Fact::SpendsRollOnSafePiece => from_step > 4 && behind(before, enemy, from) == 0,
        Fact::Exposes { throws, steps } => passes && can_capture(throws, steps, theirs),
        Fact::Threatens { throws, steps } => can_capture(throws, steps, ours),
        Fact::NearsRosette { throws } => counts(throws, ours, |moves| moves.iter().any(|it| is_rosette(it.to()))),
        Fact::OpensMiddleRosette { throws } => {
            passes && counts(throws, theirs, |moves| moves.iter().any(|it| is_middle(it.to())))
        }
        Fact::BlocksItself { throws } => counts(throws, ours, <[Move]>::is_empty),
        Fact::BlocksOpponent { throws } => counts(throws, theirs, <[Move]>::is_empty),
        other => panic!("{other:?} has no check"),
    }
}

fn exposure(before: Position, chosen: Move) -> f64 {
    let after = before.play(chosen).unwrap();
    if after.is_won() || after.side() == before.side() {
        return 0.0;
    }
    let (moves, throws) = moves_by_throw(after);
    let capturing = moves.iter().filter(|moves| moves.iter().any(|it| steps_taken(after, *it).is_some()));
    capturing.count() as f64 / f64::from(throws)
}

#[test]
fn every_stated_fact_is_true_under_every_rule_set() {
    let (mut sampler, mut codes) = (Sampler::new(18), BTreeSet::new());
    for rules in Rules::all() {
        let chances = WinChances::estimated(rules).unwrap();
        for position in sampler.game(rules) {
            let decision = Decision::new(position, sampler.roll(rules));
            let explanation = Explanation::of(decision, &chances, &Job::new()).unwrap();
            assert_eq!(explanation.moves.len(), decision.moves().len());
            for explained in &explanation.moves {
                assert_eq!(explained.exposure, exposure(position, explained.candidate), "{position} {explained:?}");
                assert!(
                    explained.reasons.len() <= 3
                        && explained.reasons.iter().all(|it| it.subject == explained.candidate)
                );
                for reason in explained.reasons.iter().chain(explained.comparison.iter().flat_map(|it| &it.reasons)) {
                    assert!(is_true(position, *reason), "{rules}: {position} {reason:?}");
                    codes.insert(reason.fact.code());
                }
                let Some(comparison) = &explained.comparison else { continue };
                for reason in &comparison.reasons {
                    let is_of_the_better = reason.subject == comparison.better;
                    assert_eq!(reason.fact.is_good(), is_of_the_better, "{comparison}");
                    let subject = if is_of_the_better { comparison.worse } else { comparison.better };
                    assert!(reason.against.is_none_or(|fact| {
                        let mut other = *reason;
                        (other.subject, other.fact) = (subject, fact);
                        is_true(position, other)
                    }));
                    assert!(explained.why.contains(&reason.fact.to_string()));
                }
                assert_eq!(comparison.reasons.is_empty(), explained.why.contains("nothing simple"));
            }
        }
    }
    assert_eq!(codes.len(), 17, "only {codes:?} were tried");
}

#[test]
fn nine_mistakes_in_ten_get_a_reason_and_never_one_for_each_move() {
    let (job, chances) = (Job::new(), WinChances::estimated(Rules::FINKEL).unwrap());
    let players: [Player; 3] = ["beginner,seed=3", "easy", "medium"].map(|name| name.parse().unwrap());
    let (mut mistakes, mut explained) = (0, 0);
    for number in 0..90 {
        let mut game = Game::new(Rules::FINKEL, Seed::new(format!("not fitted {number}")).unwrap());
        while let Some(decision) = game.decision() {
            let player = &players[if decision.position.side() == Side::Light { number % 3 } else { number / 3 % 3 }];
            game.play(player.choose(decision, &job).unwrap().unwrap()).unwrap();
        }
        for turn in chances.review(&game, &job).unwrap().turns().iter().filter(|turn| turn.is_mistake()) {
            let comparison = turn.comparison().unwrap();
            let reversed = Comparison::of(turn.position, comparison.worse, comparison.better).unwrap();
            assert!(comparison.reasons.is_empty() || reversed.reasons.is_empty());
            mistakes += 1;
            explained += usize::from(!comparison.reasons.is_empty());
        }
    }
    assert!(mistakes > 1000 && 10 * explained >= 9 * mistakes, "{explained} of {mistakes}");
}

#[test]
fn only_legal_moves_are_compared() {
    let (start, rolls) = (Position::start(Rules::FINKEL), ur_core::Roll::ALL);
    let entry = start.moves(rolls[1]).next().unwrap();
    let later = start.play(entry).unwrap().passed().moves(rolls[2]).last().unwrap();
    assert!(Comparison::of(start, entry, later).is_err() && Comparison::of(start, later, entry).is_err());
}
