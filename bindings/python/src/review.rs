//! Reviews.

use pyo3::{prelude::*, types::PyTuple};
use royalur::position::UrPosition;

use crate::{
    game::Game,
    handles::{
        self, Job,
        review::{fortune_name, grade_name},
    },
    moves::Move,
    table::Table,
};

/// The position, roll and move; the candidates and their chances; light's chance before and after, luck and
/// regret; the grade and the fortune.
type Turn<'py> =
    (UrPosition, i8, Option<Bound<'py, Move>>, Bound<'py, PyTuple>, Vec<f64>, [f64; 4], Option<String>, String);
/// Luck, regret, error rate and best share; the decisions; each grade's count; the decisive turns.
type Side = ([f64; 4], u32, Vec<(String, u32)>, Vec<u32>);

/// The engine's side of a `game_royalur.Review`.
#[pyclass(frozen, module = "game_royalur._native")]
struct Review(handles::review::Review);

#[pymethods]
impl Review {
    #[new]
    fn new(py: Python<'_>, game: &Game, table: Option<&Table>, title: Option<&str>, job: Job) -> PyResult<Self> {
        let mut review = handles::review::Review::of(py, &game.0, table.map(|table| &table.0), &job)?;
        title.map_or(Ok(()), |title| review.set_title(title))?;
        Ok(Self(review))
    }

    fn estimated(&self) -> PyResult<bool> {
        Ok(self.0.info()?.estimated != 0)
    }

    fn light_chances(&self) -> PyResult<(f64, f64)> {
        self.0.info().map(|info| (info.light_chance_at_start, info.light_chance_at_end))
    }

    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Vec<Turn<'py>>> {
        let turns = self.0.turns()?.into_iter().map(|turn| {
            let count = usize::from(turn.candidate_count);
            Ok((
                turn.position,
                turn.cast.roll,
                (count > 0).then(|| Move::shared(py, turn.played).cloned()).transpose()?,
                Move::tuple(py, &turn.candidates[..count])?,
                turn.mover_chances[..count].to_vec(),
                [turn.light_chance_before, turn.light_chance_after, turn.luck, turn.regret],
                (turn.grade >= 0).then(|| grade_name(turn.grade.into())).transpose()?,
                fortune_name(turn.fortune.into())?,
            ))
        });
        turns.collect()
    }

    fn side(&self, side: i32) -> PyResult<Side> {
        let totals = self.0.side(side)?;
        let grades = (0..).zip(totals.grades).map(|(grade, count)| Ok((grade_name(grade)?, count)));
        Ok((
            [totals.luck, totals.regret, totals.error_rate, totals.best_share],
            totals.decisions,
            grades.collect::<PyResult<_>>()?,
            totals.decisive_turns.into_iter().filter(|number| *number > 0).collect(),
        ))
    }

    fn format(&self, form: i32) -> PyResult<String> {
        self.0.format(form)
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Review>()
}
