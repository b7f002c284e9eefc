//! Moves, the classic evaluation and the classic search, square by square on the editable board.

use ur_core::{
    Board, MoveName, Place, Roll, Rules, Side, Square,
    classic::{WIN, Weights},
};

/// The steps of `side`'s pieces that can still move: the hand once, then its squares along the route.
fn origins(board: &Board, side: Side, rules: Rules) -> impl Iterator<Item = u8> {
    (0..=rules.route().length()).filter(move |step| match rules.route().place(side, *step) {
        Some(Place::Square(square)) => board.squares[square.index()] == Some(side),
        _ => board.hand[side] > 0,
    })
}

fn is_protected(square: Square, rules: Rules) -> bool {
    rules.safe_rosettes() && square.is_rosette()
}

/// The legal moves, found by trying each piece.
pub fn moves(board: &Board, roll: Roll, rules: Rules) -> Vec<MoveName> {
    let place = |step| rules.route().place(board.side, step);
    let open = |square: Square| {
        board.squares[square.index()].is_none_or(|owner| owner != board.side && !is_protected(square, rules))
    };
    origins(board, board.side, rules)
        .filter_map(|step| MoveName::new(place(step)?, place(step + roll.steps())?).ok())
        .filter(|name| name.to().square().is_none_or(open))
        .collect()
}

/// The classic evaluation for `side`.
pub fn evaluate(board: &Board, side: Side, rules: Rules, weights: Weights) -> i64 {
    let route = rules.route();
    let terms = |side: Side| {
        let (mut progress, mut exposure, mut rosettes) = (i64::from(board.home[side] * route.home_step()), 0, 0);
        for square in board.squares_of(side) {
            let step = i64::from(route.step(side, Place::Square(square)).unwrap_or(0));
            progress += step;
            rosettes += i64::from(route.is_shared(square) && square.is_rosette());
            let reaches = |roll: Roll| {
                let target = |origin| route.place(side.other(), origin + roll.steps());
                origins(board, side.other(), rules).any(|origin| target(origin) == Some(Place::Square(square)))
            };
            if route.is_shared(square) && !is_protected(square, rules) {
                let hits: u8 = rules.chances().filter(|(roll, _)| reaches(*roll)).map(|(_, weight)| weight).sum();
                exposure += step * i64::from(hits) * 16 / i64::from(rules.throws());
            }
        }
        [progress, exposure, rosettes, board.hand[side].into()]
    };
    let (own, enemy) = (terms(side), terms(side.other()));
    let [progress, exposure, rosettes, hand] = std::array::from_fn(|term| own[term] - enemy[term]);
    let [exposed, rosette, entry] = [weights.exposed, weights.rosette, weights.entry].map(i64::from);
    16 * progress - exposed * exposure / 16 + rosette * rosettes - entry * hand
}

/// The value of each move at exactly this depth, and the nodes visited.
pub fn search(board: &Board, roll: Roll, rules: Rules, depth: u8, weights: Weights) -> (Vec<i64>, u64) {
    let mut tree = Tree { root: board.side, rules, weights, nodes: 0 };
    let values = moves(board, roll, rules).into_iter().map(|name| tree.after(*board, Some(name), depth - 1)).collect();
    (values, tree.nodes)
}

struct Tree {
    root: Side,
    rules: Rules,
    weights: Weights,
    nodes: u64,
}

impl Tree {
    fn after(&mut self, mut board: Board, played: Option<MoveName>, left: u8) -> i64 {
        match played {
            Some(name) => assert!(board.apply(name, self.rules)),
            None => board.lose_turn(),
        }
        self.nodes += 1;
        if let Some(outcome) = board.outcome(self.rules) {
            let win = WIN + i64::from(left);
            return outcome.winner.map_or(0, |winner| if winner == self.root { win } else { -win });
        }
        if left == 0 {
            return evaluate(&board, self.root, self.rules, self.weights);
        }
        let mut sum = 0;
        for (roll, weight) in self.rules.chances() {
            let maximising = board.side == self.root;
            let values =
                moves(&board, roll, self.rules).into_iter().map(|name| self.after(board, Some(name), left - 1));
            let best = if maximising { values.max() } else { values.min() };
            sum += i64::from(weight) * best.unwrap_or_else(|| self.after(board, None, left - 1));
        }
        sum / i64::from(self.rules.throws())
    }
}
