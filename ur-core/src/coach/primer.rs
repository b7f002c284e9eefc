//! The rules, for someone who has never played.

use crate::{Route, Rules, Side, draw::TextStyle};

/// How to play under these rules, with the odds of the rolls and a key to the symbols of this style, in lines of at most
/// 80 columns.
pub fn primer(rules: Rules, style: TextStyle) -> String {
    let no_marks = if rules.zero_rolls() == 0 { "none loses the turn" } else { "none counts as four" };
    let again = if rules.captures_grant_rolls() { ", and you roll again" } else { "" };
    let safe = if rules.safe_rosettes() { ", and is safe there" } else { "" };
    let (way, shared) = match rules.route() {
        Route::Short => ("middle row, and back into your own row at h", "the middle row"),
        Route::Long => (
            "middle row to g, and round the far end from the other side's row to your own",
            "all but your first four squares",
        ),
    };
    let (rolls, throws): (String, String) =
        rules.chances().map(|(roll, count)| (format!("{:>4}", roll.steps()), format!("{count:>4}"))).unzip();
    let out_of = format!("Throws in {}", rules.throws());
    let [light, dark] = Side::ALL.map(|side| style.piece(side));
    let [marked, unmarked] = [0b1111, 0].map(|bits| style.dice(rules.throw(bits)).chars().next().expect("a die"));
    let rosette = style.rosette();
    format!(
        "Race your pieces from your hand, along the route, to home. The first side with
all of them home wins. The route runs along your own row from d to a, along the
{way}.

  - The roll is the number of marked dice; {no_marks}.
  - Move one piece exactly that far, but not onto your own or beyond home.
  - Landing on an enemy piece sends it back to its hand{again}.
    That can happen on {shared}.
  - A piece that lands on a rosette earns another roll{safe}.

  {:<12}{rolls}
  {out_of:<12}{throws}

  {light} light, whose own row is 1    {dark} dark, whose own row is 3    {rosette} a rosette
  {marked} a marked die    {unmarked} an unmarked one    _{light}_ has just moved
",
        "Roll"
    )
}
