//! The board as text and as SVG.

use ur_core::{
    Board, BySide, Dice, Game, MoveName, Position, Roll, Route, Rules, Seed, Side, Square,
    draw::{Arrow, ArrowStyle, Picture, Scheme, TextStyle},
};
use ur_testkit::Sampler;

fn name(text: &str) -> MoveName {
    text.parse().unwrap()
}

fn middle_game() -> Picture {
    Picture::of("1d2xx1d/1l1d1l2/2l1xx1l l 2 1 2 2".parse().unwrap())
}

fn without_colour(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let first = parts.next().unwrap().to_owned();
    let plain = parts.fold(first, |plain, part| plain + part.split_once('m').unwrap().1);
    plain.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[test]
fn text_shows_pieces_dice_the_last_move_and_arrows() {
    let picture = middle_game()
        .with_roll(Roll::ALL[2], Some("0110".parse().unwrap()))
        .with_last_move(Side::Dark, name("h2-h3"))
        .with_arrow(Arrow::new(name("c1-a1"), ArrowStyle::Best).with_label("54%"));
    let expected = "   dark  hand  @ @ . . . . .   home  @ @ . . . . .
   +-----+-----+-----+-----+           +-----+-----+
 3 |*   *|  @  |     |     |           |*   *| _@_ |
   +-----+-----+-----+-----+-----+-----+-----+-----+
 2 |     |  O  |     |* @ *|     |  O  |     |  .  |
   +-----+-----+-----+-----+-----+-----+-----+-----+
 1 |*   *|     |  O  |     |           |*   *|  O  |
   +-----+-----+-----+-----+           +-----+-----+
      a     b     c     d     e     f     g     h
   light hand  O O . . . . .   home  O . . . . . .

   Light to move, roll 2   . ^ ^ .
   best   c1-a1    54%
";
    assert_eq!(picture.to_text(TextStyle::ASCII), expected);
}

#[test]
fn a_preview_shows_where_the_piece_leaves_and_lands_and_its_victim() {
    let preview = |text| middle_game().with_preview(name(text)).to_text(TextStyle::ASCII);
    assert!(preview("hand-d1").contains("light hand  O[ ]. ") && preview("hand-d1").contains("|  O  | (O) |"));
    assert!(preview("b2-d2").contains("dark  hand  @ @<@>. ") && preview("b2-d2").contains("| [ ] |     |*(O)*|"));
    assert!(preview("h1-home").contains("home  O(O). "));
}

#[test]
fn a_small_game_has_only_as_many_places_as_pieces() {
    let text = Picture::new(Board::new(2), Route::Short).to_text(TextStyle::ASCII);
    assert!(text.contains("light hand  O O             home  . .\n"), "{text}");
}

#[test]
fn steps_follow_the_route_of_the_side() {
    let text = Picture::new(Board::new(7), Route::Long).with_steps(Side::Dark).to_text(TextStyle::ASCII);
    assert!(text.contains(" 3 |* 4 *|  3  |  2  |  1  |           |*16 *| 15  |"), "{text}");
    assert!(text.contains(" 1 |*   *|     |     |     |           |*12 *| 13  |"), "{text}");
}

#[test]
fn a_finished_game_names_its_winner_unless_there_is_a_caption() {
    let won = Picture::of("4xx2/8/4xx2 l 7 0 0 7".parse().unwrap());
    assert!(won.to_svg().contains(">Dark has won</text>"));
    assert!(won.with_caption("Light resigned").to_text(TextStyle::ASCII).ends_with("   Light resigned\n"));
}

#[test]
fn every_style_shows_every_piece_and_colour_adds_only_codes() {
    let mut sampler = Sampler::new(1);
    for _ in 0..200 {
        let rules = sampler.rules();
        let (position, roll) = sampler.decision(rules);
        let picture = Picture::of(position).with_preview(position.moves(roll).last().unwrap());
        for style in [TextStyle::ASCII, TextStyle::UNICODE] {
            let text = picture.to_text(style);
            for side in Side::ALL {
                assert_eq!(text.matches(style.piece(side)).count(), usize::from(rules.pieces()), "{text}");
            }
            assert_eq!(text.is_ascii(), !style.is_unicode());
            assert_eq!(without_colour(&picture.to_text(style.with_colour(true))), text);
        }
    }
}

#[test]
fn svg_is_small_and_shares_nothing_with_its_page() {
    let mut sampler = Sampler::new(2);
    for _ in 0..200 {
        let rules = sampler.rules();
        let (position, roll) = sampler.decision(rules);
        let arrows = position.moves(roll).zip([ArrowStyle::Best, ArrowStyle::Played]);
        let picture = Picture::of(position).with_roll(roll, Some(rules.throw(5)));
        let svg = arrows.fold(picture, |picture, (shown, style)| picture.with_arrow(Arrow::new(shown, style))).to_svg();
        assert!(svg.len() < 6000, "{} bytes", svg.len());
        for shared in [" id=", "class=", "<style", "href", "url(", "NaN"] {
            assert!(!svg.contains(shared), "{shared} in {svg}");
        }
    }
}

#[test]
fn svg_draws_a_piece_in_the_middle_of_its_square() {
    let svg = |text: &str| Picture::of(text.parse::<Position>().unwrap()).to_svg();
    let (on_c2, on_h3) = (svg("4xx2/2l5/4xx2 l 6 0 7 0"), svg("4xx1d/8/4xx2 l 7 0 6 0"));
    assert!(on_c2.contains("<path d=\"M180 120h.01\" stroke=\"#fffdf7\""), "{on_c2}");
    assert!(on_h3.contains("<path d=\"M480 60h.01\" stroke=\"#26232a\""), "{on_h3}");
}

#[test]
fn labels_and_captions_stay_text() {
    let arrow = Arrow::new(name("hand-d1"), ArrowStyle::Other).with_label("<b>&\x1b\"");
    let picture = middle_game().with_arrow(arrow).with_caption("</svg>\n");
    let svg = picture.to_svg();
    assert!(svg.contains(">&lt;b&gt;&amp; &quot;</text>") && svg.matches("</svg>").count() == 1, "{svg}");
    assert!(!picture.to_text(TextStyle::ASCII).contains('\x1b'));
}

#[test]
fn an_impossible_board_or_move_is_still_drawn() {
    let full = BySide { light: 255, dark: 0 };
    let board = Board { squares: Square::ALL.map(|_| Some(Side::Light)), hand: full, home: full, ..Board::new(0) };
    for text in ["hand-home", "a1-a1", "a3-h1"] {
        let arrow = Arrow::new(name(text), ArrowStyle::Best);
        let picture = Picture::new(board, Route::Short).with_preview(name(text)).with_arrow(arrow);
        let picture = picture.with_choice(name(text)).with_last_move(Side::Dark, name(text)).with_motion().with_names();
        assert_eq!(picture.to_text(TextStyle::UNICODE).lines().count(), 13);
        assert!(!picture.to_svg().contains("NaN"));
    }
}

/// The text of `svg` from `start` up to the end of that group.
fn group<'a>(svg: &'a str, start: &str) -> &'a str {
    svg.split_once(start).and_then(|(_, rest)| rest.split_once("</g>")).unwrap_or_else(|| panic!("{start} in {svg}")).0
}

#[test]
fn every_piece_is_named_and_stands_on_its_named_place_from_either_side() {
    let mut sampler = Sampler::new(3);
    for viewer in Side::ALL.into_iter().cycle().take(100) {
        let rules = sampler.rules();
        let position = sampler.decision(rules).0;
        let svg = Picture::of(position).with_names().seen_by(viewer).to_svg();
        assert_eq!(svg.matches("data-piece=").count(), 2 * usize::from(rules.pieces()));
        assert_eq!(svg.matches("data-place=").count(), 24);
        for square in Square::ALL {
            let from_the_top = if viewer == Side::Light { 2 - square.row() } else { square.row() };
            let [x, y] = [square.file(), from_the_top].map(|index| 60 + 60 * i32::from(index));
            let cover = format!("x=\"{}\" y=\"{}\" width=\"60\" height=\"60\" fill=\"transparent\"", x - 30, y - 30);
            assert!(svg.contains(&format!("{cover} data-place=\"{square}\"")));
            if let Some(side) = position.at(square) {
                assert!(
                    group(&svg, &format!("data-piece=\"{side}\" data-at=\"{square}\"")).contains(&format!("M{x} {y}h"))
                );
            }
        }
    }
    let described = "Light has 2 in hand, 1 home, and the rest on c1, h1, b2, f2. Dark has";
    assert!(middle_game().with_names().to_svg().contains(described));
}

#[test]
fn dark_sees_its_own_row_at_the_bottom_in_text_too() {
    let text = middle_game().seen_by(Side::Dark).to_text(TextStyle::ASCII);
    let at = |part: &str| text.find(part).unwrap();
    assert!(at("light hand") < at(" 1 |") && at(" 1 |") < at(" 3 |") && at(" 3 |") < at("dark  hand"), "{text}");
}

#[test]
fn the_automatic_scheme_holds_the_other_two() {
    let svg = |scheme| middle_game().with_roll(Roll::ALL[2], "0110".parse().ok()).with_scheme(scheme).to_svg();
    let one_of_each_pair = |which: usize| {
        let auto = svg(Scheme::Auto);
        let (first, pairs) = auto.split_once("light-dark(").unwrap();
        pairs.split("light-dark(").fold(first.to_owned(), |svg, part| {
            let (pair, rest) = part.split_once(')').unwrap();
            svg + pair.split(',').nth(which).unwrap() + rest
        })
    };
    assert_eq!([one_of_each_pair(0), one_of_each_pair(1)], [svg(Scheme::Light), svg(Scheme::Dark)]);
    assert_ne!(svg(Scheme::Light), svg(Scheme::Dark));
}

#[test]
fn a_moving_piece_follows_its_route_and_a_captured_one_returns_to_its_hand() {
    let position = "4xx2/1d6/1l2xx2 l 6 0 6 0".parse().unwrap();
    let mut game = Game::from_position(position, Dice::Given(vec![Roll::ALL[3].into()])).unwrap();
    assert!(!Picture::of_game(&game).with_motion().to_svg().contains("animate"));
    game.play_text("b1-b2").unwrap();
    let svg = Picture::of_game(&game).with_motion().with_names().to_svg();
    assert!(svg.contains("begin=\"0ms\" dur=\"330ms\" path=\"M0 60L-60 60L-60 0L0 0\""), "{svg}");
    assert!(svg.contains("begin=\"330ms\" dur=\"320ms\" path=\"M0 0L182 -64\""), "{svg}");
    assert_eq!(svg.matches("data-at=\"b2\"").count(), 1);
}

#[test]
fn a_game_at_a_ply_looks_as_it_did_then() {
    let mut game = Game::new(Rules::BLITZ, Seed::new("then").unwrap());
    let mut seen = Vec::new();
    while let Some(chosen) = game.legal_moves().last() {
        game.play(chosen).unwrap();
        seen.push((game.ply(), Picture::of_game(&game)));
    }
    for (ply, picture) in seen {
        assert_eq!(Picture::of_game_at(&game, ply).unwrap(), picture);
    }
    assert!(Picture::of_game_at(&game, game.ply() + 1).is_err());
}
