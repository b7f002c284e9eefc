//! Every recorded output of Game::RoyalUr 0.01.

use serde_json::{Value, json};
use ur_core::{
    Board, Decision, Dice, Error, ErrorKind, Game, Job, Place, Player, Position, Record, Roll, Rules, Seed, Side,
    classic::{self, Search, Weights},
};

fn each(file: &str, check: impl Fn(&Value)) {
    ur_testkit::reference::cases(&format!("perl-0.01/{file}.jsonl")).iter().for_each(check);
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn rules(case: &Value) -> Rules {
    let fields = case["rules"].as_object().unwrap().iter();
    fields.fold(Rules::FINKEL, |rules, (field, value)| {
        rules.with_field(field, value.to_string().trim_matches('"')).unwrap()
    })
}

fn board(case: &Value) -> Board {
    Board { ply: case["ply"].as_u64().unwrap_or(0), ..text(&case["position"]).parse().unwrap() }
}

fn position(case: &Value) -> Position {
    Position::from_board(&board(case), rules(case)).unwrap()
}

fn roll(case: &Value) -> Roll {
    Roll::ALL[number(&case["roll"]) as usize]
}

fn weights(case: &Value) -> Weights {
    let weight = |name: &str| case["weights"][name].as_i64().unwrap() as i32;
    Weights { exposed: weight("exposed"), rosette: weight("rosette"), entry: weight("entry") }
}

fn seed(case: &Value) -> Seed {
    let hex = text(&case["seed_hex"]);
    let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
    Seed::new(bytes.collect::<Vec<_>>()).unwrap()
}

fn refusal(error: &Error) -> Value {
    let ErrorKind::Refused(refusal) = error.kind() else { panic!("{error}") };
    let typed = |(name, value): (&str, &str)| match name {
        "roll" | "ply" | "line" => (name.to_owned(), json!(value.parse::<u64>().unwrap())),
        _ => (name.to_owned(), json!(value)),
    };
    json!({"code": refusal.code(), "detail": error.details().map(typed).collect::<serde_json::Map<_, _>>()})
}

#[test]
fn dice() {
    each("dice", |case| {
        let (seed, rules) = (seed(case), Rules::FINKEL.with_field("dice", &case["dice"].to_string()).unwrap());
        let throws: Vec<_> = (0..48).map(|number| seed.throw(number, rules).to_string()).collect();
        assert_eq!(json!(throws), case["throws"]);
        assert_eq!(seed.throw(number(&case["later"]["number"]), rules).to_string(), case["later"]["throw"]);
        let (first, used) = seed.opening(rules);
        assert_eq!(json!({"first": first.name(), "used": used.len()}), case["opening"]);
    });
}

#[test]
fn positions() {
    each("positions", |case| match text(&case["text"]).parse::<Board>() {
        Err(fault) => assert_eq!(fault as u64, case["code"], "{case}"),
        Ok(board) => {
            assert_eq!(case["code"], 0, "{case}");
            assert_eq!(board.to_string(), case["canonical"]);
            assert_eq!(format!("{:012x}", board.key()), case["key_hex"]);
            assert_eq!(u8::from(board.holds(number(&case["pieces"]) as u8)), case["consistent"], "{case}");
        }
    });
}

#[test]
fn moves() {
    each("moves", |case| {
        let (board, rules) = (board(case), rules(case));
        let cell = |place: Place| place.square().map_or(-1, |square| square.index() as i64);
        let described = board.moves(roll(case), rules).map(|m| {
            let mut after = board;
            assert!(after.apply(m.name(), rules));
            let marks =
                format!("{}{}", if m.captures() { "x" } else { "" }, if m.lands_on_rosette() { "*" } else { "" });
            json!({
                "move": m.to_string(), "side": m.side().name(), "roll": m.roll().steps(),
                "from": m.from().name(), "to": m.to().name(), "from_step": m.from_step(), "to_step": m.to_step(),
                "from_cell": cell(m.from()), "to_cell": cell(m.to()), "captures": u8::from(m.captures()),
                "rosette": u8::from(m.lands_on_rosette()), "home": u8::from(m.goes_home()),
                "trace": format!("{}>{}{marks}", m.from_step(), m.to_step()), "after": after.to_string(),
            })
        });
        assert_eq!(described.collect::<Value>(), case["moves"], "{case}");
        assert_eq!(classic::greedy(&board, roll(case), rules).map_or(-1, |index| index as i64), case["greedy"]);
    });
}

#[test]
fn walks_and_counts() {
    each("walk", |case| {
        assert_eq!(board(case).walk(number(&case["depth"]) as u8, rules(case)), case["count"], "{case}")
    });
    each("count", |case| assert_eq!(rules(case).count_positions(), case["count"], "{case}"));
}

#[test]
fn evaluations() {
    each("evaluate", |case| {
        let side = text(&case["side"]).parse().unwrap();
        assert_eq!(classic::evaluate(&board(case), side, rules(case), weights(case)), case["value"], "{case}");
    });
}

#[test]
fn searches() {
    each("search", |case| {
        let depth = Some(number(&case["depth"]) as u8).filter(|depth| *depth > 0).unwrap_or(ur_core::DEPTH_MAX);
        let limits = Search { depth, budget: number(&case["budget"]), weights: weights(case) };
        let thought = classic::search(&board(case), roll(case), rules(case), limits, &Job::new()).unwrap();
        let (best, effort) = (thought.best(), thought.effort);
        let found = json!({
            "index": best.map_or(-1, |best| best.0 as i64), "value": best.map_or(0, |best| best.1),
            "move": best.map(|best| board(case).moves(roll(case), rules(case)).nth(best.0).unwrap().to_string()),
            "depth": effort.depth, "nodes": effort.nodes, "stopped": u8::from(effort.stopped),
        });
        assert_eq!(found, case["result"], "{case}");
    });
}

#[test]
fn bots() {
    each("bot", |case| {
        let name = format!("level:{},budget={}", case["level"].as_u64().unwrap_or(4), case["budget"]);
        let player: Player = name.parse().unwrap();
        let decision = Decision::new(position(case), roll(case));
        let analysis = player.analyse(decision, &Job::new()).unwrap();
        let (best, effort) = (analysis.moves[0], analysis.effort.unwrap());
        let found = json!({
            "level": player.name()[6..7].parse::<u8>().unwrap(),
            "index": decision.moves().position(|other| other == best.candidate),
            "move": best.candidate.to_string(), "value": best.value.map(|value| value.number() as i64),
            "depth": effort.depth, "nodes": effort.nodes, "stopped": u8::from(effort.stopped),
        });
        assert_eq!(found, case["think"], "{case}");
    });
}

#[test]
fn games() {
    each("games", |case| {
        let start = |first: &str| Position::start(rules(case)).with_side(first.parse().unwrap());
        let mut game = match case["first"].as_str() {
            Some(first) => Game::from_position(start(first), Dice::Seeded(seed(case))).unwrap(),
            None => Game::new(rules(case), seed(case)),
        };
        let players: [Player; 2] =
            Side::ALL.map(|side| format!("level:{}", case[format!("{side}_level")]).parse().unwrap());
        while let Some(decision) = game.decision() {
            let chosen = players[decision.position.side() as usize].choose(decision, &Job::new());
            game.play(chosen.unwrap().unwrap()).unwrap();
        }
        assert_eq!(game.to_record().to_string(), case["record"]);
        let (end, outcome) = (game.position(), game.outcome().unwrap());
        let result = json!({
            "winner": outcome.winner.map(Side::name), "how": outcome.how.name(), "final": end.to_string(),
            "home": {"light": end.home(Side::Light), "dark": end.home(Side::Dark)}, "plies": game.ply(),
        });
        assert_eq!(result, case["result"]);
    });
}

#[test]
fn refusals() {
    each("refusals", |case| {
        let mut game = Game::scripted(position(case), vec![roll(case).into()]).unwrap();
        match game.play_text(text(&case["move"])) {
            Ok(played) => assert_eq!(played.to_string(), case["played"], "{case}"),
            Err(error) => {
                assert_eq!(refusal(&error), json!({"code": case["code"], "detail": case["detail"]}), "{case}")
            }
        }
    });
}

#[test]
fn records() {
    each("records", |case| {
        let parsed = text(&case["text"]).parse::<Record>();
        let fault = parsed
            .as_ref()
            .err()
            .map(refusal)
            .map(|e| json!({"error": e["detail"]["why"], "line": e["detail"]["line"]}));
        assert_eq!(json!(fault), case["parse_error"], "{case}");
        match parsed.inspect(|record| assert_eq!(record.to_string(), case["text"])).and_then(|record| record.replay()) {
            Err(error) => assert_eq!(refusal(&error), case["replay_error"], "{case}"),
            Ok(game) => {
                let found = json!({
                    "position": game.position().to_string(), "ply": game.ply(), "rolls": game.throws(),
                    "side": game.side().map(Side::name), "roll": game.roll().map(Roll::steps),
                    "winner": game.outcome().and_then(|outcome| outcome.winner).map(Side::name),
                    "how": game.outcome().map(|outcome| outcome.how.name()),
                    "rewrites_same": u8::from(game.to_record().to_string() == case["text"]),
                });
                assert_eq!(found, case["game"], "{case}");
            }
        }
    });
}
