//! What a newcomer is asked before the first game.

use std::io::{self, BufRead, Read};

use ur_core::{Player, Rules, coach::primer, draw::TextStyle};

use super::{consent::answer_in, layout::page_lines, terminal::Terminal};
use crate::{
    failure::{Failure, Result},
    options::unreadable_input,
    output, profile,
};

const USUAL_SKILL: u8 = 2;

/// Asks for an opponent, which is remembered, and offers the rules. `None` if the person leaves instead.
pub fn greet(rules: Rules, style: TextStyle) -> Result<Option<Player>> {
    output::print("Welcome to the Royal Game of Ur.\n\nHow strong an opponent do you want? ")?;
    let player = loop {
        let prompt = format!("Type 1 (a child's level) to\n10 (almost perfect), or press Enter for {USUAL_SKILL}: ");
        let Some(answer) = ask(&prompt)? else { return Ok(None) };
        match player_for(&answer, rules) {
            Ok(player) => break player,
            Err(cause) => output::print(format_args!("{cause}. "))?,
        }
    };
    if let Err(Failure::Message(cause)) = profile::update(|profile| profile.opponent = Some(player.name().to_owned())) {
        output::note(format_args!("Your choice is not kept: {cause}."));
    }
    output::print(format_args!("You will play {player}. In a game, type player skill:N to change that.\n\n"))?;
    let Some(answer) = ask("Do you want to read the rules first? [Y/n] ")? else { return Ok(None) };
    if answer_in(&answer) != Some(false) {
        output::print(format_args!("\n{}\n\n", page_lines(&primer(rules, style), Terminal::size().0).join("\n")))?;
        return Ok(ask("Press Enter to play. ")?.map(|_| player));
    }
    Ok(Some(player))
}

fn player_for(answer: &str, rules: Rules) -> std::result::Result<Player, &'static str> {
    let name = match answer {
        "" => format!("skill:{USUAL_SKILL}"),
        number if number.bytes().all(|digit| digit.is_ascii_digit()) => format!("skill:{number}"),
        name => name.to_owned(),
    };
    Player::for_visitor(&name, rules).map_err(|_| "That is not one of the choices")
}

/// `None` at the end of the input, or for a word that leaves.
fn ask(prompt: &str) -> Result<Option<String>> {
    const LINE_MAX: u64 = 4096;
    output::print(prompt)?;
    let mut line = Vec::new();
    io::stdin().lock().take(LINE_MAX).read_until(b'\n', &mut line).map_err(unreadable_input)?;
    let answer = String::from_utf8_lossy(&line).trim().to_lowercase();
    Ok((!line.is_empty() && !["q", "quit", "exit"].contains(&answer.as_str())).then_some(answer))
}
