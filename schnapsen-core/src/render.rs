//! A seat's view as text and as HTML, both made from the same rows.

use std::fmt;

use crate::{Card, Seat, Suit, Variant, View};

/// A label, cards (`None` lies face down) and a remark.
struct Row {
    label: String,
    cards: Vec<Option<Card>>,
    note: String,
}

impl Row {
    fn new(label: impl Into<String>, cards: impl IntoIterator<Item = Option<Card>>, note: impl Into<String>) -> Self {
        Self { label: label.into(), cards: cards.into_iter().collect(), note: note.into() }
    }
}

impl View {
    /// A self-contained HTML fragment. Text takes the page's colour and the cards bring their
    /// own, so it reads on light and dark pages.
    pub fn to_html(&self) -> String {
        const CELL: &str = "padding:3px 12px 3px 0;text-align:left;vertical-align:middle;border:0";
        let mut html = format!(
            "<div style=\"font:14px/1.4 system-ui,sans-serif\"><div><b>{}</b></div>\
             <table style=\"border-collapse:collapse;color:inherit;font:inherit;margin:6px 0\">",
            self.title()
        );
        for Row { label, cards, note } in self.rows() {
            let cards: String = cards.into_iter().map(card_html).collect();
            html += &format!(
                "<tr style=\"background:none\"><th scope=\"row\" style=\"{CELL};white-space:nowrap\">{label}</th>\
                 <td style=\"{CELL}\">{cards} <div style=\"display:inline-block\">{note}</div></td></tr>"
            );
        }
        html + &format!("</table><div>{}</div></div>", self.status())
    }

    fn title(&self) -> String {
        let game = match self.table().rules.variant {
            Variant::Schnapsen => "Schnapsen",
            Variant::SixtySix => "Sixty-Six",
        };
        let (ours, theirs) = (self.to_win(self.seat()), self.to_win(self.seat().other()));
        let (number, other) = (self.number(), self.seat().other());
        format!("{game}, deal {number}. Game points to go: you {ours}, {other} {theirs}")
    }

    fn rows(&self) -> Vec<Row> {
        let (table, seat, other) = (self.table(), self.seat(), self.seat().other());
        let theirs = self.opponent_shown().map(Some).chain(std::iter::repeat(None));
        let mut rows = vec![
            Row::new(other.name(), theirs.take(self.opponent_hand_size()), self.standing(other)),
            Row::new("Talon", table.turn_up.map(Some), self.talon_note()),
        ];
        if let Some(trick) = table.tricks.last() {
            let note = format!("taken by {}", self.name_of(trick.winner));
            rows.push(Row::new("Last trick", [Some(trick.lead), Some(trick.follow)], note));
        }
        if table.lead.is_some() {
            rows.push(Row::new("Led", [table.lead], format!("by {}", self.name_of(table.leader))));
        }
        rows.push(Row::new(format!("You ({seat})"), self.hand().sorted().map(Some), self.standing(seat)));
        rows
    }

    fn name_of(&self, seat: Seat) -> &'static str {
        if seat == self.seat() { "you" } else { seat.name() }
    }

    fn standing(&self, seat: Seat) -> String {
        let table = self.table();
        let (points, tricks) = (table.points[seat], table.tricks_won[seat]);
        let mut text = format!("{points} points, {tricks} trick{}", if tricks == 1 { "" } else { "s" });
        for meld in table.melds.iter().filter(|meld| meld.seat == seat) {
            let caveat = if meld.counted { "" } else { " (not yet counted)" };
            text += &format!(", {} in {}{caveat}", meld.value, meld.suit.name());
        }
        text
    }

    fn talon_note(&self) -> String {
        let table = self.table();
        let state = match (table.closed_by(), table.talon_left) {
            (Some(closer), _) => format!("closed by {}", self.name_of(closer)),
            (None, 0) => "used up".to_owned(),
            (None, left) => format!("{left} cards"),
        };
        format!("{state}, {} are trumps", table.trump.name())
    }

    fn status(&self) -> String {
        if let Some(seat) = self.table().resigned {
            return format!("{seat} has resigned the match");
        }
        match (self.table().result, self.legal()) {
            (Some(result), _) => result.to_string(),
            (None, legal) if legal.is_empty() => format!("{} to move", self.seat().other()),
            (None, legal) => {
                let moves: Vec<String> = legal.iter().map(ToString::to_string).collect();
                format!("Your move: {}", moves.join(", "))
            }
        }
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title())?;
        for Row { label, cards, note } in self.rows() {
            let name = |card: Option<Card>| card.map_or("## ".to_owned(), |card| format!("{card} "));
            let cards: String = cards.into_iter().map(name).collect();
            writeln!(f, "  {label:<12}{cards:<19}{note}")?;
        }
        f.write_str(&self.status())
    }
}

fn card_html(card: Option<Card>) -> String {
    const TILE: &str = "display:inline-block;width:44px;margin:1px 4px 1px 0;border:1px solid #888;\
                        border-radius:5px;text-align:center;vertical-align:middle;\
                        font:600 16px/56px system-ui,sans-serif";
    let (name, face, colours) = match card {
        None => ("face down".to_owned(), "&nbsp;".to_owned(), "background:#4668a0"),
        Some(card) => {
            let rank = card.rank().letter().to_string().replace('T', "10");
            let colours = match card.suit() {
                Suit::Hearts | Suit::Diamonds => "background:#fff;color:#c0182b",
                Suit::Spades | Suit::Clubs => "background:#fff;color:#111",
            };
            (card.long_name(), format!("{rank}&#{};", u32::from(card.suit().symbol())), colours)
        }
    };
    format!("<span role=\"img\" aria-label=\"{name}\" style=\"{TILE};{colours}\">{face}</span>")
}
