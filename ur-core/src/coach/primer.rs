//! The rules, for someone who has never played.

use super::Lesson;
use crate::{Rules, Side, draw::TextStyle, review::words::wrapped};

/// How to play under these rules, with the odds of the rolls and a key to the symbols of this style, in lines of at most
/// 80 columns.
pub fn primer(rules: Rules, style: TextStyle) -> String {
    let race = wrapped(&Lesson::Race.text(rules), "");
    let listed = |lesson: Lesson| wrapped(&lesson.text(rules), "    ").replacen("    ", "  - ", 1);
    let list = [Lesson::Dice, Lesson::Moving, Lesson::Capture, Lesson::Rosette].map(listed).concat();
    let (rolls, throws): (String, String) =
        rules.chances().map(|(roll, count)| (format!("{:>4}", roll.steps()), format!("{count:>4}"))).unzip();
    let out_of = format!("Throws in {}", rules.throws());
    let [light, dark] = Side::ALL.map(|side| style.piece(side));
    let [marked, unmarked] = [0b1111, 0].map(|bits| style.dice(rules.throw(bits)).chars().next().expect("a die"));
    let rosette = style.rosette();
    format!(
        "{race}
{list}
  {:<12}{rolls}
  {out_of:<12}{throws}

  {light} light, whose own row is 1    {dark} dark, whose own row is 3    {rosette} a rosette
  {marked} a marked die    {unmarked} an unmarked one    _{light}_ has just moved
",
        "Roll"
    )
}
