//! Moves, and the protocol's way of writing them: "R-H3", "H2-H5x3", "draw".
use std::fmt;
use std::str::FromStr;

/// Where a card comes from or goes to, as the seat to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// From 0 to 7.
    House(u8),
    Foundation,
    TheirReserve,
    TheirWaste,
    Reserve,
    Waste,
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Transfer { source: Place, target: Place, cards: u8 },
    Draw,
    Discard,
    Pass,
    Reveal,
}

impl Move {
    /// Whether it goes from house to house.
    pub fn is_shuffle(self) -> bool {
        matches!(self, Move::Transfer { source: Place::House(_), target: Place::House(_), .. })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Place::House(house) => return write!(out, "H{}", house + 1),
            Place::Foundation => "F",
            Place::TheirReserve => "OR",
            Place::TheirWaste => "OW",
            Place::Reserve => "R",
            Place::Waste => "W",
            Place::Drawn => "D",
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Move::Transfer { source, target, cards: 1 } => write!(out, "{source}-{target}"),
            Move::Transfer { source, target, cards } => write!(out, "{source}-{target}x{cards}"),
            Move::Draw => out.write_str("draw"),
            Move::Discard => out.write_str("discard"),
            Move::Pass => out.write_str("pass"),
            Move::Reveal => out.write_str("reveal"),
        }
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(text: &str) -> Result<Move, String> {
        match text {
            "draw" => Ok(Move::Draw),
            "discard" => Ok(Move::Discard),
            "pass" => Ok(Move::Pass),
            "reveal" => Ok(Move::Reveal),
            _ => parse_transfer(text).ok_or_else(|| format!("{text:?} isn't a move")),
        }
    }
}

fn parse_transfer(text: &str) -> Option<Move> {
    let (places, cards) = text.split_once('x').unwrap_or((text, "1"));
    let (source, target) = places.split_once('-')?;
    let (source, target) = (parse_place(source)?, parse_place(target)?);
    Some(Move::Transfer { source, target, cards: cards.parse().ok()? })
}

fn parse_place(text: &str) -> Option<Place> {
    Some(match text.as_bytes() {
        [b'H', digit @ b'1'..=b'8'] => Place::House(digit - b'1'),
        b"F" => Place::Foundation,
        b"OR" => Place::TheirReserve,
        b"OW" => Place::TheirWaste,
        b"R" => Place::Reserve,
        b"W" => Place::Waste,
        b"D" => Place::Drawn,
        _ => return None,
    })
}
