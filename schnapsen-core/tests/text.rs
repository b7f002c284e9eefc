//! Names, records and pictures.

mod common;

use common::random_match;
use schnapsen_core::*;

const RECORD: &str = include_str!("data/record-1.txt");

#[test]
fn cards_read_as_people_write_them() {
    for card in Card::all() {
        assert_eq!(Card::from_name(&card.to_string().to_lowercase()), Some(card));
        assert_eq!(Card::from_id(card.id().into()), Some(card));
    }
    for text in ["TH", "th", "10h", "10♥"] {
        assert_eq!(text.parse::<Card>().unwrap().long_name(), "ten of hearts");
    }
    for text in ["", "T", "♥T", "8H", "THH", "10"] {
        assert!(text.parse::<Card>().is_err(), "{text}");
    }
    assert_eq!([0, 25].map(Card::from_id), [None, None]);
}

#[test]
fn a_bare_card_is_a_lead_or_a_follow() {
    random_match(Variant::SixtySix, 1, |game, seat| {
        for mv in game.legal(seat) {
            let typed = mv.card().map_or(mv.to_string().to_uppercase(), |card| format!(" {card}\n"));
            assert_eq!(game.view(seat).parse_move(&typed), Ok(mv));
        }
    });
    for text in ["", "lead", "claim AS", "marriage X", "lead AS AS"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn a_record_restores_any_state() {
    for (variant, final_claim) in Variant::ALL.into_iter().zip([true, false]) {
        let restores = |game: &Game| assert_eq!(&Game::from_record(&game.to_record()).unwrap(), game);
        restores(&random_match(Rules::new(variant).with_final_claim(final_claim), 2, |game, _| restores(game)));
    }
}

#[test]
fn the_stored_record_reads_however_it_was_saved() {
    let game = Game::from_record(RECORD).unwrap();
    assert_eq!((game.to_record().as_str(), game.deal().table().points()), (RECORD, BySeat([0, 5])));
    for text in [
        format!("\u{feff}{}", RECORD.replace('\n', "\r\n")),
        RECORD.replace('\n', "\r"),
        RECORD.replace('\n', " # note\n\n").replace(' ', " \t"),
        RECORD.trim_end().to_uppercase(),
        format!("```text\n// Saturday\n{RECORD}```\n\u{1a}"),
    ] {
        assert_eq!(Game::from_record(&text).as_ref(), Ok(&game));
    }
}

#[test]
fn a_bad_record_names_the_line_and_the_cause() {
    for (from, to, message) in [
        ("record 1", "record 2", "line 1: bad record version"),
        ("variant schnapsen", "variant skat", "line 2: the variant"),
        ("seed 0", "seed ", "line 4: bad seed"),
        ("dealer p2\n", "", "line 5: bad header"),
        ("lead JC", "lead AC", "line 6: that card is not in the hand"),
    ] {
        let error = Game::from_record(&RECORD.replace(from, to)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(Game::from_record("").is_err());
    for (text, line, cause) in [
        (format!("{RECORD}\u{feff}{RECORD}"), "line 8", "a second match begins"),
        ("[rules finkel]\n".to_owned(), "line 1", "a game of Ur"),
    ] {
        let error = Game::from_record(&text).unwrap_err().to_string();
        assert!(error.starts_with(line) && error.contains(cause), "{error}");
    }
}

#[test]
fn pictures_show_the_own_hand_and_no_unseen_card() {
    for variant in Variant::ALL {
        random_match(variant, 3, |game, _| {
            for view in Seat::ALL.map(|seat| game.view(seat)) {
                let (text, html) = (view.to_string(), view.to_html());
                let shown = |card: Card| [text.contains(&card.to_string()), html.contains(&card.long_name())];
                assert!(view.hand().sorted().all(|card| shown(card) == [true; 2]));
                assert!(view.unseen().all(|card| shown(card) == [false; 2]));
            }
        });
    }
}
