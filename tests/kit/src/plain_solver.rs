//! The solution by plain value iteration in double precision, for small games.

use std::collections::HashMap;

use ur_core::{Board, Place, Position, Rules, Side};

/// Every position of the rules with light to move, finished ones too, save the one in which both sides have won.
pub fn positions(rules: Rules) -> Vec<Position> {
    let mut boards = vec![Board::new(rules.pieces())];
    for side in Side::ALL {
        for step in 1..=rules.route().home_step() {
            let place = rules.route().place(side, step).expect("a step of the route");
            boards = boards.into_iter().flat_map(|board| with_pieces_on(board, side, place)).collect();
        }
    }
    boards.retain(|board| Side::ALL.iter().any(|side| board.home[*side] < rules.pieces()));
    boards.iter().map(|board| Position::from_board(board, rules).expect("a whole position")).collect()
}

/// The board as it is, and with each number of pieces that can go from the hand to `place`.
fn with_pieces_on(board: Board, side: Side, place: Place) -> impl Iterator<Item = Board> {
    std::iter::successors(Some(board), move |board| {
        let mut board = *board;
        board.hand[side] = board.hand[side].checked_sub(1)?;
        match place.square() {
            Some(square) if board.squares[square.index()].is_some() => return None,
            Some(square) => board.squares[square.index()] = Some(side),
            None => board.home[side] += 1,
        }
        Some(board)
    })
}

/// Each of the [`positions`], with the chance that light wins it, to about 1e-8.
pub fn solve(rules: Rules) -> Vec<(Position, f64)> {
    let positions = positions(rules);
    let numbers: HashMap<_, _> = positions.iter().copied().zip(0usize..).collect();
    // A successor's number, and whether light moves again there.
    let link = |next: Position| match next.side() {
        Side::Light => (numbers[&next], true),
        Side::Dark => (numbers[&next.mirrored()], false),
    };
    let choices = |position: &Position| -> Vec<(f64, Vec<(usize, bool)>)> {
        let after_roll = |(roll, weight)| {
            let mut links: Vec<_> = position.moves(roll).map(|chosen| link(position.play_unchecked(chosen))).collect();
            if links.is_empty() {
                links.push(link(position.passed()));
            }
            (f64::from(weight) / f64::from(rules.throws()), links)
        };
        rules.chances().map(after_roll).collect()
    };
    let unfinished = positions.iter().enumerate().rev().filter(|(_, position)| !position.is_won());
    let equations: Vec<_> = unfinished.map(|(number, position)| (number, choices(position))).collect();
    let mut values: Vec<f64> =
        positions.iter().map(|position| f64::from(position.winner() == Some(Side::Light))).collect();
    loop {
        let mut change: f64 = 0.0;
        for (number, rolls) in &equations {
            let worth = |&(next, again): &(usize, bool)| if again { values[next] } else { 1.0 - values[next] };
            let value: f64 =
                rolls.iter().map(|(chance, links)| chance * links.iter().map(worth).fold(0.0, f64::max)).sum();
            change = change.max((value - values[*number]).abs());
            values[*number] = value;
        }
        if change < 1e-9 {
            return positions.into_iter().zip(values).collect();
        }
    }
}
