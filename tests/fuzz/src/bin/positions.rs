//! Position text after a byte for the rules, and position codes.
#![cfg_attr(feature = "libfuzzer", no_main)]

use std::sync::LazyLock;

use ur_core::{Board, Player, Position, Roll, Rules, draw::Picture};
use ur_fuzz::{checks, seeds};

static PLAYERS: LazyLock<[Player; 2]> = LazyLock::new(|| ["level:2", "expectimax:3"].map(|name| name.parse().unwrap()));

ur_fuzz::target!(samples, feed);

fn feed(bytes: &[u8]) {
    if let Some(position) = bytes.try_into().ok().and_then(|code| Position::from_code(u64::from_le_bytes(code)).ok()) {
        assert_eq!(position.code().to_le_bytes(), bytes);
        is_playable(position);
    }
    let Some((&rules, text)) = bytes.split_first() else { return };
    let rules = Rules::from_code(rules.into()).unwrap_or_default();
    let Ok(board) = Board::parse(&String::from_utf8_lossy(text)) else { return };
    assert_eq!(Board::parse(&board.to_string()).unwrap(), board);
    // A board may hold any number of pieces, and must still move.
    for legal in Roll::ALL.into_iter().flat_map(|roll| board.moves(roll, rules)) {
        assert!(board.clone().apply(legal.name(), rules));
    }
    if let Ok(position) = Position::from_board_with_strays(&board, rules) {
        assert_eq!(position.board(), board);
        is_playable(position);
    }
}

fn is_playable(position: Position) {
    assert_eq!(Position::from_code(position.code()).unwrap(), position);
    assert!(Picture::of(position).to_svg().contains("</svg>"));
    let has_strays = Position::parse(&position.to_string(), position.rules()).is_err();
    for roll in Roll::ALL {
        for legal in position.moves(roll) {
            assert!(position.play(legal).unwrap().board().holds(position.rules().pieces()));
        }
        // Only the classic levels take strays.
        for player in &PLAYERS[..if has_strays { 1 } else { 2 }] {
            checks::ranks_legal_moves(player, position, roll);
        }
    }
}

fn samples() -> impl Iterator<Item = Vec<u8>> {
    seeds::games().into_iter().map(|game| game.position()).flat_map(|position| {
        let text = [&[position.rules().code() as u8], position.to_string().as_bytes()].concat();
        [text, position.code().to_le_bytes().to_vec()]
    })
}
