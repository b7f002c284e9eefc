//! The characters and colours of a board in a terminal.

use crate::board::{Side, Throw};

/// Which characters a text picture uses, and whether it is coloured.
///
/// Colour adds only ANSI codes, and sets its own background, so it suits light and dark terminals alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TextStyle {
    unicode: bool,
    colour: bool,
}

/// A colour of the 256-colour palette.
pub(super) type Colour = u8;

impl TextStyle {
    /// Light is `O`, dark `@` and a rosette `*`. The default.
    pub const ASCII: Self = Self { unicode: false, colour: false };
    /// Light is `●`, dark `◆` and a rosette `✻`, between box-drawing lines.
    pub const UNICODE: Self = Self { unicode: true, colour: false };

    /// The same characters with or without colour.
    #[must_use]
    pub const fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Whether it goes beyond ASCII.
    pub const fn is_unicode(self) -> bool {
        self.unicode
    }

    /// Whether it has ANSI colour codes.
    pub const fn is_coloured(self) -> bool {
        self.colour
    }

    /// The character for a piece of this side.
    pub const fn piece(self, side: Side) -> char {
        match side {
            Side::Light => self.pick('O', '●'),
            Side::Dark => self.pick('@', '◆'),
        }
    }

    /// The dice, a space apart: `^` or `▲` where marked, else `.` or `△`.
    pub fn dice(self, throw: Throw) -> String {
        let die = |marked| if marked { self.pick("^", "▲") } else { self.pick(".", "△") };
        throw.faces().map(die).collect::<Vec<_>>().join(" ")
    }

    pub(crate) const fn rosette(self) -> char {
        self.pick('*', '✻')
    }

    pub(super) const fn pick<T: Copy>(self, ascii: T, unicode: T) -> T {
        if self.unicode { unicode } else { ascii }
    }
}

/// Text that is being written, with an ANSI code only where the colours change.
pub(super) struct Canvas {
    text: String,
    coloured: bool,
    /// The foreground and background in force; `None` for the terminal's own.
    colours: Option<(Colour, Colour)>,
}

impl Canvas {
    pub fn new(style: TextStyle) -> Self {
        Self { text: String::new(), coloured: style.colour, colours: None }
    }

    /// Writes in the terminal's own colours.
    pub fn plain(&mut self, text: &str) {
        if self.colours.take().is_some() {
            self.text.push_str("\x1b[0m");
        }
        self.text.push_str(text);
    }

    pub fn paint(&mut self, character: char, foreground: Colour, background: Colour) {
        let colours = Some((foreground, background));
        if self.coloured && self.colours != colours {
            self.text += &format!("\x1b[38;5;{foreground};48;5;{background}m");
            self.colours = colours;
        }
        self.text.push(character);
    }

    pub fn end_line(&mut self) {
        // Spaces at the end of a line show only if they are coloured.
        if self.colours.is_none() {
            self.text.truncate(self.text.trim_end_matches(' ').len());
        }
        self.plain("\n");
    }

    pub fn finish(self) -> String {
        self.text
    }
}
