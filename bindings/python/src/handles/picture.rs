//! Pictures.

use pyo3::prelude::*;
use royalur::{dice::UrCast, draw::*, moves::UrMove, position::UrPosition};

use super::{Owned, c_text, check, fetch_text};

pub type Picture = Owned<UrPicture>;

impl Picture {
    pub fn of(position: UrPosition) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe { Self::new(ur_picture_free, |picture| ur_picture_new(position, picture)) }
    }

    pub fn set_cast(&mut self, cast: UrCast) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_picture_set_cast(self.as_mut_ptr(), cast) })
    }

    pub fn set_caption(&mut self, caption: &str) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_picture_set_caption(self.as_mut_ptr(), c_text(caption).as_ptr()) })
    }

    pub fn add_last_move(&mut self, played: UrMove) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_picture_add_last_move(self.as_mut_ptr(), played) })
    }

    pub fn add_arrow(&mut self, shown: UrMove, style: i32, label: &str) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_picture_add_arrow(self.as_mut_ptr(), shown, style, c_text(label).as_ptr()) })
    }

    pub fn text(&self) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe { ur_picture_text(self.as_ptr(), UR_TEXT_ASCII, text, room, length) })
    }

    pub fn svg(&self) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe { ur_picture_svg(self.as_ptr(), text, room, length) })
    }
}
