//! Rows as columns, and back.

use ur_core::{
    BySide, Job, Position, Roll, Rules, Seed,
    dataset::{Dataset, Fields, Form, Kind, Row, Schema, Values},
};
use ur_testkit::reference;

fn spelled(schema: Schema, row: Row) -> Vec<(&'static str, String)> {
    let text = |column: &ur_core::dataset::Column| String::from_utf8(column.texts(&[row]).bytes().into()).unwrap();
    schema.columns().iter().map(|column| (column.name(), text(column))).collect()
}

fn line(schema: Schema, row: Row) -> String {
    spelled(schema, row).into_iter().map(|field| field.1).collect::<Vec<_>>().join(",")
}

fn labelled(position: &str, roll: u64, depth: u64) -> Vec<Row> {
    let given = vec![(position.parse().unwrap(), Some(Roll::ALL[roll as usize]))];
    let dataset = Dataset::of_positions(Rules::FINKEL, given).unwrap().with_forced_moves(true);
    let dataset = dataset.labelled_by(format!("expectimax:{depth}").parse().unwrap());
    dataset.rows(&Job::new()).unwrap().next_batch(&Job::new()).unwrap().unwrap()
}

#[test]
fn the_headings_are_the_originals() {
    let heading = |form| Schema::new(form).columns().iter().map(|column| column.name()).collect::<Vec<_>>().join(",");
    let raw = "game,roll,x,y,light_turn,utility,light_score,dark_score,light_left,dark_left,rank";
    assert_eq!(heading(Form::Raw), raw);
    assert_eq!(heading(Form::Kaggle), format!("{raw},A1,B1,C1,A2,B2,C2,A3,B3,C3,A4,B4,C4,B5,B6,A7,B7,C7,A8,B8,C8"));
}

#[test]
fn a_row_is_spelled_in_each_form() {
    let rows = labelled("3dxx1d/ld6/4xxl1 d 4 1 2 2", 2, 1);
    let entry = *rows.iter().find(|row| row.candidate.from_step() == 0).unwrap();
    let (board, rank) = ("-L- -D- --- --D .-. .-. L-- --D", entry.rank);
    assert_eq!(
        line(Schema::new(Form::Raw).with_extra_columns(true), entry),
        format!("{board},2,2,4,false,2.0,1,2,4,2,{rank},3dxx1d/ld6/4xxl1 d 4 1 2 2,hand-c3,hand,c3,false,false,0,0")
    );
    assert_eq!(
        line(Schema::default(), entry),
        format!("{board},2,C,5,0,2.0,1,2,4,2,{rank},E,L,E,E,D,E,E,E,E,E,E,D,E,E,L,E,E,E,E,D")
    );
}

#[test]
fn columns_read_back_as_their_rows_under_any_rules() {
    for (rules, form) in Rules::all().step_by(5).zip([Form::Kaggle, Form::Raw].into_iter().cycle()) {
        let dataset = Dataset::of_games(rules, 1, Seed::new(rules.to_string()).unwrap()).unwrap();
        let dataset = dataset.labelled_by("expectimax:4".parse().unwrap()).with_forced_moves(true);
        let rows = dataset.rows(&Job::new()).unwrap().next_batch(&Job::new()).unwrap().unwrap();
        let columns = Schema::new(form).with_extra_columns(true).columns();
        let texts: Vec<_> = columns.iter().map(|column| column.texts(&rows)).collect();
        let Values::Floats(utilities) = columns[5].values(&rows) else { panic!("utilities are floats") };
        for (index, row) in rows.iter().enumerate() {
            let text = |column: usize| str::from_utf8(texts[column].get(index)).unwrap();
            let number = |column| text(column).parse().unwrap_or_else(|_| text(column).as_bytes()[0].into());
            let [score, left] = [6, 8].map(|first| BySide::from_fn(|side| number(first + side as usize)));
            let fields = Fields { game: texts[0].get(index), roll: number(1), x: number(2), y: number(3), score, left };
            assert_eq!(fields.read(form, rules).unwrap(), (row.position, row.candidate));
            assert_eq!((text(5).parse(), text(5).parse()), (Ok(row.utility), Ok(utilities[index])));
            assert_eq!(Position::parse(text(columns.len() - 8), rules).unwrap(), row.position);
        }
        for column in columns {
            assert!(matches!(
                (column.kind(), column.values(&rows)),
                (Kind::Integer, Values::Integers(_))
                    | (Kind::Float, Values::Floats(_))
                    | (Kind::Boolean | Kind::Category, Values::Codes(_))
                    | (Kind::Text, Values::Texts(_))
            ));
        }
    }
}

#[test]
fn a_bad_row_names_its_column() {
    let good = Fields {
        game: b"'-l- -D- --- --D .-. .-. L-- --D\0",
        roll: 2,
        x: 2,
        y: 4,
        score: BySide { light: 1, dark: 2 },
        left: BySide { light: 4, dark: 2 },
    };
    assert_eq!(good.read(Form::Raw, Rules::FINKEL).unwrap().1.to_string(), "hand-c3");
    for (fields, column, words) in [
        (Fields { game: b"", ..good }, "game", "not a board"),
        (Fields { game: b"-L- -D- --- --D L-. .-. --- --D", ..good }, "game", "not a board"),
        (Fields { game: b"-L- -D- --- --D .-. .-. --L --D", ..good }, "game", "not on its short route"),
        (Fields { roll: 0, ..good }, "roll", "from 1 to 4"),
        (Fields { roll: 1, ..good }, "roll", "in the way"),
        (Fields { roll: 4, y: 7, ..good }, "roll", "exact roll"),
        (Fields { x: 3, ..good }, "x", "not 3"),
        (Fields { y: -1, ..good }, "y", "from 0 to 7"),
        (Fields { y: 5, ..good }, "y", "neither"),
        (Fields { y: 0, ..good }, "y", "no piece"),
        (Fields { score: BySide { light: 1, dark: 4 }, left: BySide { light: 4, dark: 0 }, ..good }, "y", "empty"),
        (Fields { score: BySide { light: 257, dark: 2 }, ..good }, "light_score", "not 257"),
        (Fields { left: BySide { light: 4, dark: 3 }, ..good }, "dark_left", "not 7 pieces"),
    ] {
        let error = fields.read(Form::Raw, Rules::FINKEL).unwrap_err();
        assert_eq!(error.detail("column"), Some(column), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn published_rows_are_reproduced_and_read_back() {
    for case in reference::cases("expectimax/published.jsonl") {
        let (raw, whole) = (&case["raw"], |name: &str| case[name].as_u64().unwrap());
        let rows = labelled(case["position"].as_str().unwrap(), whole("roll"), whole("depth"));
        let row = rows.into_iter().find(|row| case["move"] == row.candidate.to_string()).unwrap();
        for (name, text) in spelled(Schema::new(Form::Raw), row) {
            match name {
                "utility" => assert_eq!(text.parse().ok(), case["utility_f32"].as_f64(), "{case}"),
                "light_turn" => {}
                _ => assert!(raw[name].is_null() || raw[name].to_string().trim_matches('"') == text, "{name}: {case}"),
            }
        }
        let number = |name: &str| raw[name].as_i64().unwrap() as i32;
        let [score, left] = ["score", "left"].map(|what| BySide::from_fn(|side| number(&format!("{side}_{what}"))));
        let game = raw["game"].as_str().unwrap().as_bytes();
        let fields = Fields { game, roll: number("roll"), x: number("x"), y: number("y"), score, left };
        assert_eq!(fields.read(Form::Raw, Rules::FINKEL).unwrap(), (row.position, row.candidate));
    }
}
