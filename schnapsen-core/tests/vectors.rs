//! Replays the matches and calls recorded from Game::Schnapsen 0.01.

use std::io::Write;
use std::path::Path;

use schnapsen_core::*;
use serde_json::{Value, json};

fn vectors(name: &str) -> Vec<Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/reference/schnapsen-0.01");
    if !folder.is_dir() {
        // `tests/run` counts the named test as skipped. The harness would hide what `eprintln!` prints.
        let test = std::thread::current();
        let notice = format!("SKIPPED {}: there is no ../shared/reference folder\n", test.name().unwrap());
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
        return Vec::new();
    }
    let text = std::fs::read_to_string(folder.join(name)).unwrap();
    assert!(!text.is_empty());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn start(vector: &Value) -> Game {
    let seed: Seed = text(&vector["seed"]).parse().unwrap();
    Game::build(text(&vector["variant"]), &seed.0, text(&vector["dealer"]), false).unwrap()
}

fn pair<T: Into<Value> + Copy>(values: BySeat<T>) -> Value {
    json!({"p1": values[Seat::P1].into(), "p2": values[Seat::P2].into()})
}

fn deal_json(result: &DealResult) -> Value {
    json!({
        "how": result.how.name(), "game_points": result.game_points,
        "winner": result.winner.map(Seat::name), "loser": result.loser().map(Seat::name),
        "drawn": u8::from(result.winner.is_none()),
        "points": pair(result.points), "tricks": pair(result.tricks),
        "closed_by": result.closed_by.map(Seat::name), "last_trick": result.last_trick.map(Seat::name),
    })
}

fn match_json(result: GameResult) -> Value {
    json!({
        "winner": result.winner.name(), "loser": result.winner.other().name(),
        "scores": pair(result.scores), "deals": result.deals,
    })
}

fn event_json(event: &Event) -> Value {
    let mut fields = match *event {
        Event::Lead { seat, card } | Event::Follow { seat, card } => json!({"seat": seat.name(), "card": card.id()}),
        Event::Trick { winner } => json!({"winner": winner.name()}),
        Event::Draw { seat } | Event::Exchange { seat } | Event::Close { seat } | Event::Claim { seat } => {
            json!({"seat": seat.name()})
        }
        Event::Marriage { seat, suit, value } => json!({"seat": seat.name(), "suit": suit.letter(), "value": value}),
        Event::DealEnd(result) => deal_json(&result),
        Event::GameEnd(result) => match_json(result),
        Event::Deal { number, dealer, trump, turn_up } => {
            json!({"number": number, "dealer": dealer.name(), "trump": trump.letter(), "turn_up": turn_up.id()})
        }
    };
    fields["kind"] = event.kind().into();
    fields
}

fn shorthand(mv: Move, trump: Suit) -> String {
    match mv {
        Move::Lead(card) => format!("l{}", card.id()),
        Move::Follow(card) => format!("f{}", card.id()),
        Move::Marriage(suit) => format!("m{suit}{}", Marriage::new(suit, trump).value),
        _ => mv.to_string(),
    }
}

fn check_deal(game: &mut Game, expected: &Value) {
    let deal = game.deal().clone();
    let (table, dealer) = (deal.table(), deal.table().dealer());
    let hands = [dealer.other(), dealer].into_iter().flat_map(|seat| deal.hand(seat).cards().to_vec());
    let order: Vec<u8> = hands.chain(deal.talon()).chain(table.turn_up()).map(Card::id).collect();
    assert_eq!(json!(order), expected["order"]);
    assert_eq!(json!([deal.number(), dealer.name()]), json!([expected["number"], expected["dealer"]]));
    for step in list(&expected["steps"]) {
        let seat: Seat = text(&step[0]).parse().unwrap();
        let legal = game.legal(seat);
        let names: Vec<String> = legal.iter().map(|&mv| shorthand(mv, table.trump())).collect();
        assert_eq!(names.join(" "), text(&step[1]));
        let at = |column: usize| legal[step[column].as_u64().unwrap() as usize];
        assert_eq!(Player::level(1).choose(&game.view(seat)), Some(at(3)));
        assert_eq!(Player::level(2).choose(&game.view(seat)), Some(at(4)));
        game.play(seat, at(2)).unwrap();
    }
    assert_eq!(deal_json(game.deals().last().unwrap()), expected["result"]);
    assert_eq!(pair(game.scores()), expected["scores"]);
}

#[test]
fn matches_have_the_same_deals_moves_choices_and_scores() {
    for vector in vectors("matches.jsonl") {
        let mut game = start(&vector);
        list(&vector["deals"]).iter().for_each(|deal| check_deal(&mut game, deal));
        assert_eq!(match_json(game.result().unwrap()), vector["result"]);
    }
}

#[test]
fn calls_give_the_same_events_and_errors() {
    for vector in vectors("calls.jsonl") {
        let mut game = start(&vector);
        for call in list(&vector["calls"]) {
            let (mv, before) = (&call["move"], game.clone());
            let attempt = Attempt {
                seat: text(&call["seat"]).parse().ok(),
                kind: mv["kind"].as_str().and_then(MoveKind::from_name),
                card: mv["card"].as_i64().and_then(Card::from_id),
                suit: mv["suit"].as_str().and_then(|suit| Suit::from_letter(suit.parse().ok()?)),
            };
            match game.attempt(attempt) {
                Ok(events) => assert_eq!(events.iter().map(event_json).collect::<Value>(), call["events"]),
                Err(refusal) => {
                    assert_eq!(refusal.code(), call["error"], "{call}");
                    assert_eq!(game, before);
                }
            }
        }
    }
}
