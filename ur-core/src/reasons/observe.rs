//! Finding the facts of a move, and measuring how much there is of each.

use super::{Fact, Throws};
use crate::{Move, Place, Position, Side, Square};

const MIDDLE_ROSETTE: Place = Place::Square(Square::named("d2").expect("a square"));

/// How many measures a fact has at most.
pub(super) const MEASURES: usize = 3;

/// A fact, and the measures by which it is weighed. None is negative, and only arithmetic makes them, so that they are
/// the same on every machine.
#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub fact: Fact,
    pub measures: [f64; MEASURES],
}

/// The chance that the opponent's next roll lets it capture after this move; 0 if the move keeps the turn or wins.
pub(crate) fn exposure(position: Position, chosen: Move) -> f64 {
    let after = position.play_unchecked(chosen);
    if after.side() == position.side() || after.is_won() { 0.0 } else { Captures::of(after).throws.chance() }
}

/// All that is true of a legal move.
pub(super) fn observe(position: Position, chosen: Move) -> Vec<Observation> {
    let mut found = Vec::new();
    let mut note = |fact, given: &[f64]| {
        let measures = std::array::from_fn(|index| given.get(index).copied().unwrap_or(0.0));
        found.push(Observation { fact, measures });
    };
    let after = position.play_unchecked(chosen);
    if after.is_won() {
        note(Fact::Wins, &[]);
    } else {
        of_the_piece(position, chosen, after, &mut note);
        of_the_next_rolls(position.side(), after, &mut note);
    }
    found
}

fn of_the_piece(before: Position, chosen: Move, after: Position, note: &mut impl FnMut(Fact, &[f64])) {
    let (side, route) = (before.side(), before.rules().route());
    let (from, to, roll) = (chosen.from(), chosen.to(), f64::from(chosen.roll().steps()));
    let (chasers_before, chasers) = (enemies_behind(before, side, from), enemies_behind(after, side, to));
    let (was_at_risk, is_at_risk) =
        (chasers_before > 0 && !is_protected(before, from), chasers > 0 && !is_protected(after, to));
    let (from_step, to_step) = (f64::from(chosen.from_step()), f64::from(chosen.to_step()));
    let (hand, enemy_hand) = (f64::from(before.hand(side)), f64::from(before.hand(side.other())));
    let in_cover = steps_of(before, side).filter(|&step| (1..=COVER).contains(&step)).count() as f64;
    let to_come = hand + steps_of(before, side).filter(|&step| step < MIDDLE_STEP).count() as f64;

    if chosen.captures() {
        let steps = route.step(side.other(), to).expect("a captured piece was on its route");
        note(Fact::Captures { steps }, &[1.0, f64::from(steps) * f64::from(steps) / 10.0, enemy_hand]);
    }
    if after.side() == side {
        let next = Captures::of(after);
        note(Fact::RollsAgain, &[1.0, next.expected_steps, hand.min(1.0)]);
    }
    if from == Place::Hand {
        note(Fact::Enters, &[1.0, 1.0 / (1.0 + in_cover), f64::from(pieces_left(before, side.other())).sqrt()]);
    }
    let of_the_middle = |enemies: u8, own: f64| [1.0, enemies.into(), (f64::from(enemies) * own).sqrt()];
    if to == MIDDLE_ROSETTE && chasers > 0 {
        note(Fact::TakesMiddleRosette { enemies_behind: chasers }, &of_the_middle(chasers, to_come - 1.0));
    }
    if from == MIDDLE_ROSETTE && chasers_before > 0 {
        note(Fact::LeavesMiddleRosette { enemies_behind: chasers_before }, &of_the_middle(chasers_before, to_come));
    }
    if chosen.from_step() <= COVER && is_at_risk {
        note(
            Fact::LeavesCover { enemies_behind: chasers },
            &[f64::from(chasers).sqrt(), 1.0 / in_cover.max(1.0), 1.0 / (1.0 + hand)],
        );
    }
    let overtaken = enemies_overtaken(after, chosen);
    if chosen.from_step() > COVER && is_at_risk && overtaken > 0 {
        let share = f64::from(overtaken) / f64::from(chasers);
        note(Fact::Overtakes { enemies: overtaken }, &[overtaken.into(), share * to_step]);
    }
    let is_shared = to.square().is_some_and(|square| route.is_shared(square));
    if was_at_risk && !is_shared {
        let pressure = pressure(before, side, from);
        note(
            Fact::ReachesSafety { steps: chosen.from_step() },
            &[pressure * from_step, f64::from(chasers_before).sqrt()],
        );
    }
    if chosen.from_step() > COVER && chasers_before == 0 {
        note(Fact::SpendsRollOnSafePiece, &[to_come.min(1.0) * roll]);
    }
    if chosen.goes_home() {
        note(Fact::GoesHome, &[1.0 / roll, 1.0 / (1.0 + to_come)]);
    }
}

fn of_the_next_rolls(side: Side, after: Position, note: &mut impl FnMut(Fact, &[f64])) {
    let (ours, theirs) = (after.with_side(side), after.with_side(side.other()));
    let (own_turn, their_turn) = (f64::from(after.side() == side), f64::from(after.side() != side));
    let (danger, threat) = (Captures::of(theirs), Captures::of(ours));
    if after.side() != side && danger.throws.count > 0 {
        let Captures { throws, furthest: steps, expected_steps, .. } = danger;
        note(Fact::Exposes { throws, steps }, &[expected_steps, danger.expected_squares / 10.0]);
    }
    if threat.throws.count > 0 {
        let Captures { throws, furthest: steps, expected_steps, .. } = threat;
        note(Fact::Threatens { throws, steps }, &[throws.chance(), expected_steps, threat.expected_squares / 10.0]);
    }
    let reaches_middle = |position| throws_with(position, |chosen| chosen.to() == MIDDLE_ROSETTE);
    let throws = throws_with(ours, Move::lands_on_rosette);
    if throws.count > 0 {
        note(
            Fact::NearsRosette { throws },
            &[throws.chance() * their_turn, throws.chance() * own_turn, reaches_middle(ours).chance()],
        );
    }
    let throws = reaches_middle(theirs);
    if after.side() != side && throws.count > 0 {
        note(Fact::OpensMiddleRosette { throws }, &[throws.chance()]);
    }
    let throws = throws_without_a_move(ours);
    if throws.count > 0 {
        note(Fact::BlocksItself { throws }, &[throws.chance(), throws.chance() * throws.chance()]);
    }
    let throws = throws_without_a_move(theirs);
    if throws.count > 0 {
        note(Fact::BlocksOpponent { throws }, &[throws.chance()]);
    }
}

/// The last step of the squares that each side has to itself at the start of either route.
const COVER: u8 = 4;
const MIDDLE_STEP: u8 = 8;

/// What the side to move could capture with its next roll, taking the furthest piece each time.
#[derive(Clone, Copy)]
struct Captures {
    throws: Throws,
    furthest: u8,
    expected_steps: f64,
    expected_squares: f64,
}

impl Captures {
    fn of(position: Position) -> Self {
        let (rules, victim) = (position.rules(), position.side().other());
        let throws = Throws { count: 0, out_of: rules.throws() };
        let mut all = Self { throws, furthest: 0, expected_steps: 0.0, expected_squares: 0.0 };
        for (roll, count) in rules.chances() {
            let captures = position.moves(roll).filter(|chosen| chosen.captures());
            let Some(steps) = captures.filter_map(|chosen| rules.route().step(victim, chosen.to())).max() else {
                continue;
            };
            all.throws.count += count;
            all.furthest = all.furthest.max(steps);
            let share = f64::from(count) * f64::from(steps) / f64::from(rules.throws());
            all.expected_steps += share;
            all.expected_squares += share * f64::from(steps);
        }
        all
    }
}

fn throws_with(position: Position, is_wanted: impl Fn(Move) -> bool) -> Throws {
    let wanted = position.rules().chances().filter(|(roll, _)| position.moves(*roll).any(&is_wanted));
    Throws { count: wanted.map(|(_, count)| count).sum(), out_of: position.rules().throws() }
}

fn throws_without_a_move(position: Position) -> Throws {
    let blocked = position.rules().chances().filter(|(roll, _)| roll.steps() > 0 && position.moves(*roll).is_empty());
    Throws { count: blocked.map(|(_, count)| count).sum(), out_of: position.rules().throws() }
}

/// The steps of a side's pieces on the board.
pub(super) fn steps_of(position: Position, side: Side) -> impl Iterator<Item = u8> {
    let route = position.rules().route();
    let is_own = move |step: &u8| {
        route.place(side, *step).and_then(Place::square).is_some_and(|square| position.at(square) == Some(side))
    };
    (1..=route.length()).filter(is_own)
}

fn pieces_left(position: Position, side: Side) -> u8 {
    position.rules().pieces() - position.home(side)
}

fn is_protected(position: Position, place: Place) -> bool {
    position.rules().safe_rosettes() && place.square().is_some_and(Square::is_rosette)
}

/// How far each enemy of `side` that has yet to pass a shared square is from it.
fn distances_behind(position: Position, side: Side, place: Place) -> impl Iterator<Item = u8> {
    let (route, enemy) = (position.rules().route(), side.other());
    let target = route.step(enemy, place).filter(|_| place.square().is_some()).unwrap_or(0);
    let steps = steps_of(position, enemy).chain(std::iter::repeat_n(0, position.hand(enemy).into()));
    steps.filter(move |&step| step < target).map(move |step| target - step)
}

fn enemies_behind(position: Position, side: Side, place: Place) -> u8 {
    distances_behind(position, side, place).count() as u8
}

/// The enemies that a move has jumped over, and that are now behind it. On the long route some go the other way.
fn enemies_overtaken(after: Position, chosen: Move) -> u8 {
    let (route, enemy) = (after.rules().route(), chosen.side().other());
    let jumped = (chosen.from_step() + 1..chosen.to_step()).filter_map(|step| route.place(chosen.side(), step));
    let has_enemy = |place: &Place| place.square().is_some_and(|square| after.at(square) == Some(enemy));
    jumped.filter(has_enemy).filter(|&place| route.step(enemy, place) < route.step(enemy, chosen.to())).count() as u8
}

/// How hard a piece there is chased, from 0 to below 1: more by near enemies than by far ones.
fn pressure(position: Position, side: Side, place: Place) -> f64 {
    let escapes = distances_behind(position, side, place).map(|distance| 1.0 - 1.0 / f64::from(distance.max(2)));
    1.0 - escapes.product::<f64>()
}
