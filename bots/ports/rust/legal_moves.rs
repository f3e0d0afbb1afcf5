//! Finding the legal moves: what fits (sections 3 and 4), less what the duties bar (section 5).
use super::cards::{Card, CardSet, Pile, ACES, KINGS};
use super::moves::{Move, Place};
use super::round::Round;
use super::variants::Duty;

/// A bit for each place that takes cards. The lowest eight are the houses.
type PlaceSet = u16;

const HOUSES: PlaceSet = 0xFF;
const FOUNDATION: PlaceSet = 1 << 8;
const THEIR_RESERVE: PlaceSet = 1 << 9;
const THEIR_WASTE: PlaceSet = 1 << 10;
const OTHER_PLACES: [Place; 3] = [Place::Foundation, Place::TheirReserve, Place::TheirWaste];

const SHUFFLE_LIMIT: u32 = 40; // 4.6

/// The cards that each place outside the houses takes.
struct Takes {
    foundation: CardSet,
    their_reserve: CardSet,
    their_waste: CardSet,
}

impl Takes {
    /// The places that take any of these cards.
    fn places_for(&self, cards: CardSet) -> PlaceSet {
        let place_if = |takes: CardSet, place| if cards & takes != 0 { place } else { 0 };
        place_if(self.foundation, FOUNDATION)
            | place_if(self.their_reserve, THEIR_RESERVE)
            | place_if(self.their_waste, THEIR_WASTE)
    }
}

/// What the seat to move may do. The duties narrow this down before any move is listed.
#[derive(Default)]
struct Options {
    // Where each of these cards may go.
    reserve: PlaceSet,
    waste: PlaceSet,
    drawn: PlaceSet,
    /// Where a card from a house may go, if it fits there.
    houses: PlaceSet,
    reveal: bool,
    draw: bool,
    pass: bool,
    discard: bool,
}

impl Options {
    fn targets(&self) -> PlaceSet {
        self.reserve | self.waste | self.drawn | self.houses
    }

    fn only_to(&self, targets: PlaceSet) -> Options {
        Options {
            reserve: self.reserve & targets,
            waste: self.waste & targets,
            drawn: self.drawn & targets,
            houses: self.houses & targets,
            ..Options::default()
        }
    }

    fn bar_stock_if(&mut self, is_barred: bool) {
        self.draw &= !is_barred;
        self.pass &= !is_barred;
    }
}

impl Round {
    /// The legal moves in the referee's order. There are none once the round is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut legal = Vec::with_capacity(16);
        self.list_legal_moves(&mut legal);
        legal
    }

    /// The same, in a list that can be used again and again, which is faster.
    pub fn list_legal_moves(&self, legal: &mut Vec<Move>) {
        legal.clear();
        if self.is_over() {
            return;
        }
        let theirs = &self.sides[1 - self.turn];
        let takes = Takes {
            foundation: self.wanted,
            their_reserve: loads_on(&theirs.reserve),
            their_waste: loads_on(&theirs.waste),
        };
        let mut may = self.find_options(&takes);
        for &duty in self.variant.duties {
            self.apply_duty(duty, &mut may);
        }

        if may.houses & !HOUSES != 0 {
            let leaving = takes.foundation | takes.their_reserve | takes.their_waste;
            self.add_tops(legal, leaving, |card| takes.places_for(card.bit()) & may.houses);
        }
        add_card(legal, Place::Reserve, may.reserve);
        add_card(legal, Place::Waste, may.waste);
        add_card(legal, Place::Drawn, may.drawn);
        legal.extend(may.discard.then_some(Move::Discard));
        legal.extend(may.reveal.then_some(Move::Reveal));
        legal.extend(may.draw.then_some(Move::Draw));
        legal.extend(may.pass.then_some(Move::Pass));
        match (may.houses & HOUSES, self.spaces) {
            (0, _) => {}
            (_, 0) => self.add_tops(legal, builds_on(self.tops), |card| self.houses_taking(card)),
            (allowed, _) => self.add_shuffles_with_spaces(legal, allowed),
        }
    }

    /// The houses on whose top card this one goes.
    fn houses_taking(&self, card: Card) -> PlaceSet {
        let higher = usize::from(card.rank()); // the next rank's place in a suit
        let (first, second) = if card.is_red() { (0, 39) } else { (13, 26) };
        match higher {
            13 => 0,
            _ => (self.holders[first + higher] | self.holders[second + higher]).into(),
        }
    }

    /// Where cards may go from house to house. A whole house may not move to a space (3.5).
    fn shuffle_targets(&self) -> PlaceSet {
        if self.shuffles >= SHUFFLE_LIMIT {
            0
        } else if self.spaces == 0 || self.houses().iter().any(|house| house.len() > 1) {
            HOUSES
        } else {
            (!self.spaces).into()
        }
    }

    fn find_options(&self, takes: &Takes) -> Options {
        let (variant, mine) = (self.variant, &self.sides[self.turn]);
        let spaces = PlaceSet::from(self.spaces);
        let places_for = |card: Option<Card>| {
            card.map_or(0, |card| takes.places_for(card.bit()) | self.houses_taking(card) | spaces)
        };
        let can_draw = mine.stock.len() + mine.waste.len() > 0;
        let mut may = Options {
            reserve: places_for(mine.reserve.top()),
            waste: places_for(mine.waste.top().filter(|_| variant.plays_from_waste)),
            drawn: places_for(self.drawn),
            houses: takes.places_for(self.tops) | self.shuffle_targets(),
            reveal: variant.has_reveal && self.drawn.is_none() && !self.revealed && spaces == 0,
            draw: self.drawn.is_none() && can_draw,
            pass: self.drawn.is_none() && !can_draw,
            discard: self.drawn.is_some(),
        };
        if spaces == 0 && variant.reserve_needs_space {
            may.reserve &= FOUNDATION;
        }
        if spaces == 0 && variant.drawn_needs_space {
            may.drawn &= !THEIR_RESERVE;
        }
        may.reveal &= !mine.hidden_reserve.is_empty() && may.reserve & FOUNDATION == 0; // 4.5
        may
    }

    /// Each duty looks only at what the ones before it have left.
    fn apply_duty(&self, duty: Duty, may: &mut Options) {
        let spaces = PlaceSet::from(self.spaces);
        match duty {
            Duty::FillSpaces if spaces != 0 => {
                let draw = may.draw && self.sides[self.turn].reserve.is_empty();
                if draw || may.targets() & spaces != 0 {
                    *may = Options { draw, ..may.only_to(spaces) };
                }
            }
            Duty::ReserveToFoundation if may.reserve & FOUNDATION != 0 => {
                *may = Options { reserve: FOUNDATION, ..Options::default() };
            }
            Duty::FoundationsFirst if may.targets() & FOUNDATION != 0 => {
                *may = may.only_to(FOUNDATION);
            }
            Duty::HouseBeforeLoading => {
                for targets in [&mut may.reserve, &mut may.drawn] {
                    if *targets & HOUSES != 0 {
                        *targets &= !(THEIR_RESERVE | THEIR_WASTE);
                    }
                }
            }
            Duty::ReserveBeforeStock => may.bar_stock_if(may.reserve != 0),
            Duty::ReserveIntoSpace => may.bar_stock_if(may.reserve & spaces != 0),
            Duty::RevealFirst => may.bar_stock_if(may.reveal),
            Duty::PlayDrawn => may.discard &= may.drawn == 0,
            _ => {}
        }
    }

    /// Moves of the houses' top cards are listed by card, the last in the pack first.
    fn add_tops(&self, legal: &mut Vec<Move>, cards: CardSet, targets: impl Fn(Card) -> PlaceSet) {
        let mut cards = cards & self.tops;
        while cards != 0 {
            let card = Card(63 - cards.leading_zeros() as u8);
            cards ^= card.bit();
            for house in places(self.holders[card.index()].into()) {
                add_transfers(legal, house, targets(card), 1);
            }
        }
    }

    /// Each space doubles the longest run that may move (3.4). These moves are listed by house.
    fn add_shuffles_with_spaces(&self, legal: &mut Vec<Move>, allowed: PlaceSet) {
        let longest = if self.variant.moves_runs { 1 << self.spaces.count_ones() } else { 1 };
        for (source, house) in (0..).zip(self.houses()) {
            for (cards, &card) in (1..).zip(house.iter().rev().take(longest)) {
                let spaces = if usize::from(cards) < house.len() { self.spaces } else { 0 };
                let targets = self.houses_taking(card) | PlaceSet::from(spaces);
                add_transfers(legal, Place::House(source), targets & allowed, cards);
            }
        }
    }
}

/// The cards that may be loaded on a pile: its top card's neighbours in the suit (3.3).
fn loads_on(pile: &Pile) -> CardSet {
    let top = pile.top().map_or(0, Card::bit);
    (top & !KINGS) << 1 | (top & !ACES) >> 1
}

/// The cards that go on any of these in a house: one rank lower, and of the other colour (3.2).
fn builds_on(tops: CardSet) -> CardSet {
    let red_ranks = (tops >> 1 | tops >> 40) & 0xFFF;
    let black_ranks = (tops >> 14 | tops >> 27) & 0xFFF;
    black_ranks | red_ranks << 13 | red_ranks << 26 | black_ranks << 39
}

fn places(mut set: PlaceSet) -> impl Iterator<Item = Place> {
    std::iter::from_fn(move || {
        let bit = set.trailing_zeros() as u8;
        set &= set.checked_sub(1)?;
        Some(if bit < 8 { Place::House(bit) } else { OTHER_PLACES[usize::from(bit) - 8] })
    })
}

fn add_transfers(legal: &mut Vec<Move>, source: Place, targets: PlaceSet, cards: u8) {
    for target in places(targets) {
        legal.push(Move::Transfer { source, target, cards });
    }
}

/// The referee lists a card's moves to the houses after its others.
fn add_card(legal: &mut Vec<Move>, source: Place, targets: PlaceSet) {
    add_transfers(legal, source, targets & !HOUSES, 1);
    add_transfers(legal, source, targets & HOUSES, 1);
}
