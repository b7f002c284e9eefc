//! The tutor, which stops a person before a mistake is played.

use ur_core::{Move, coach::ExplainedMove, review::Grade};

pub const USUAL_GRADE: Grade = Grade::Bad;
const CHOICES: &str = "Rethink (r), see why (w), or go on (g)?";

#[derive(Default)]
pub struct Tutor {
    /// It stops at this grade and worse. `None` while it is off.
    pub stops_at: Option<Grade>,
    questioned: Option<ExplainedMove>,
}

/// The grade of a mistake.
pub fn grade_named(text: &str) -> Result<Grade, &'static str> {
    text.parse()
        .ok()
        .filter(|grade| *grade >= Grade::Doubtful)
        .ok_or("the tutor stops at doubtful, bad or very-bad moves")
}

impl Tutor {
    pub fn new(stops_at: Option<Grade>) -> Self {
        Self { stops_at, questioned: None }
    }

    /// The move that waits for the person's answer.
    pub fn questioned(&self) -> Option<Move> {
        self.questioned.as_ref().map(|explained| explained.candidate)
    }

    /// Stops at this move if it is bad enough, and returns the question.
    pub fn question(&mut self, explained: &ExplainedMove) -> Option<String> {
        self.questioned = self.stops_at.filter(|grade| explained.grade() >= *grade).map(|_| explained.clone());
        self.questioned.as_ref().map(|explained| format!("Tutor: {} {CHOICES}", explained.verdict()))
    }

    /// What is wrong with the questioned move.
    pub fn why(&self) -> Option<String> {
        self.questioned.as_ref().map(|explained| format!("{} Rethink (r), or go on (g)?", explained.why))
    }

    /// Ends the question, and returns its move.
    pub fn let_go(&mut self) -> Option<Move> {
        self.questioned.take().map(|explained| explained.candidate)
    }

    pub fn status(&self) -> String {
        match self.stops_at {
            Some(Grade::VeryBad) => "The tutor will stop you at very bad moves.".to_owned(),
            Some(grade) => format!("The tutor will stop you at {grade} moves, and worse."),
            None => "The tutor is off.".to_owned(),
        }
    }
}
