use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader, Write},
};

use serde_json::{Value, json};
use ur_core::{Decision, Job, Player, Rules};
use ur_testkit::{Sampler, reference};

use crate::support::{Home, START, assert_has};

/// Each case with the program's answer. Cases that need the same `options` share a run.
fn answers(cases: Vec<Value>, options: impl Fn(&Value) -> String) -> Vec<(Value, Value)> {
    let mut groups = BTreeMap::<String, Vec<Value>>::new();
    cases.into_iter().for_each(|case| groups.entry(options(&case)).or_default().push(case));
    let home = Home::new();
    let answer = |(options, cases): (String, Vec<Value>)| {
        let line = |case: &Value| format!("{} {}\n", case["position"].as_str().unwrap(), case["roll"]);
        let found = home.feed(&format!("analyse - --json {options}"), cases.iter().map(line).collect::<String>());
        let found = found.objects();
        assert_eq!(found.len(), cases.len());
        cases.into_iter().zip(found)
    };
    groups.into_iter().flat_map(answer).collect()
}

fn by_depth(case: &Value) -> String {
    format!("--player expectimax:{}", case["depth"])
}

fn values(found: &Value) -> Value {
    let moves = found["moves"].as_array().unwrap().iter();
    moves.map(|ranked| (ranked["move"].as_str().unwrap(), ranked["value"].clone())).collect()
}

fn as_f32(number: &Value) -> f32 {
    number.to_string().parse().unwrap()
}

#[test]
fn the_published_rows_are_reproduced() {
    for (case, found) in answers(reference::cases("expectimax/published.jsonl"), by_depth) {
        assert_eq!(as_f32(&values(&found)[case["move"].as_str().unwrap()]), as_f32(&case["utility_f32"]), "{case}");
    }
}

#[test]
fn the_generated_rows_are_reproduced() {
    for (case, found) in answers(reference::cases("expectimax/generated.jsonl"), by_depth) {
        let exact = |moves: &Value| -> Vec<_> {
            moves.as_object().unwrap().iter().map(|(name, value)| (name.clone(), as_f32(value))).collect()
        };
        assert_eq!(exact(&values(&found)), exact(&case["moves"]), "{case}");
    }
}

#[test]
fn the_classic_bot_is_reproduced() {
    let options = |case: &Value| {
        let fields = case["rules"].as_object().unwrap().iter().map(|(field, value)| format!("{field}={value}"));
        let (rules, level) = (fields.collect::<Vec<_>>().join(","), case["level"].as_u64().unwrap_or(4));
        format!("--rules {rules} --player level:{level} --budget {}", case["budget"])
    };
    for (case, found) in answers(reference::cases("perl-0.01/bot.jsonl"), options) {
        assert_eq!(found["best"], case["think"]["move"], "{case}");
        for key in ["value", "depth", "nodes", "stopped"] {
            assert_eq!(found[key], case["think"][key], "{key} of {case}");
        }
    }
}

#[test]
fn a_stream_gives_the_library_s_values_in_order_on_any_threads() {
    let mut sampler = Sampler::new(3);
    let asked: Vec<_> = (0..300).map(|_| sampler.decision(Rules::MASTERS)).collect();
    let input: String = asked.iter().map(|(position, roll)| format!("{position} {roll}\n")).collect();
    let player: Player = "expectimax:3".parse().unwrap();
    for threads in [1, 3] {
        let arguments = format!("analyse - --json --rules masters --player {player} --threads {threads}");
        let text = Home::new().feed(&arguments, &input).text();
        assert_eq!(text.lines().count(), asked.len());
        for (line, &(position, roll)) in text.lines().zip(&asked) {
            let best = player.analyse(Decision::new(position, roll), &Job::new()).unwrap().moves[0];
            let shortest = best.value.unwrap().number() as f32;
            assert_has(line, &[&format!(r#""moves":[{{"move":"{}","value":{shortest:?}}}"#, best.candidate)]);
        }
    }
}

#[test]
fn without_a_roll_each_possible_one_is_analysed() {
    let home = Home::new();
    let found = home.run(&format!("analyse '{START}' --json --player level:1")).objects();
    let nothing = json!({
        "position": START, "roll": 0, "best": null, "value": null, "scale": null, "moves": [],
        "depth": 0, "nodes": 0, "stopped": 0,
    });
    assert_eq!((found.len(), &found[0], &found[4]["best"]), (5, &nothing, &json!("hand-a1")));
    let masters = home.run("analyse --json --player random --rules masters").objects();
    assert_eq!(masters.iter().map(|found| found["roll"].as_u64().unwrap()).collect::<Vec<_>>(), [1, 2, 3, 4]);
}

#[test]
fn lines_read_alike_however_they_were_saved() {
    let (home, arguments) = (Home::new(), "analyse - --player expectimax:2");
    let other = "2d1xx2/8/2l1xx2 l 6 0 6 0";
    let clean = home.feed(arguments, format!("{START} 1\n{other} 3\n")).text();
    assert_eq!(clean.lines().count(), 2);
    let untidy = format!("\u{feff}\r\n  {}\t1 \r\n\r\n\"{other}\",3", START.to_uppercase());
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let (little, big) = (utf16(&untidy, u16::to_le_bytes), utf16(&untidy[3..], u16::to_be_bytes));
    let table = format!("# mine\nnote;Roll;Position\nfirst;1,0;{START}\n;;\n\"a;b\";3;{other}\n").into_bytes();
    for input in [untidy.replace("\r\n", "\r").into_bytes(), untidy.into_bytes(), little, big, table] {
        assert_eq!(home.feed(arguments, input).text(), clean);
    }
}

#[test]
fn a_bad_line_is_named_after_the_good_ones_are_answered() {
    let long = "8".repeat(2 << 20);
    for (bad, cause) in [("rubbish", "position"), (&format!("{START} 7"), "0 to 4"), (&long, "1 MB")] {
        let run = Home::new().feed("analyse - --player level:1", format!("{START} 1\r\n\r\n{bad}\r\n{START} 2\r\n"));
        run.assert_refused("line 3: ");
        run.assert_refused(cause);
        assert_eq!(run.stdout, format!("{START} 1: hand-d1\n"));
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let home = Home::new();
    let mut child = home.ur("analyse - --player level:1").spawn().unwrap();
    let (mut stdin, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (roll, best) in [(1, "hand-d1"), (4, "hand-a1"), (0, "-")] {
        writeln!(stdin, "{START} {roll}").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), format!("{START} {roll}: {best}"));
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_alias_takes_the_positions_that_its_level_takes() {
    let home = Home::new();
    let analyse = |player| home.run(&format!("analyse '4xx2/8/1d2xx2 l 7 0 6 0' --roll 3 --json --player {player}"));
    assert_eq!(analyse("medium").object(), analyse("level:2").object());
}
