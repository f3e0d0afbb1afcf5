//! Laying out a round, playing a move and keeping the score (sections 1, 4 and 6).
use super::cards::{Card, CardSet, Pile, ShortPile, ACES, KINGS};
use super::moves::{Move, Place};
use super::random::mix_bits;
use super::variants::Variant;

const TURN_LIMIT: u32 = 600;
const GOING_OUT_BONUS: i32 = 30;

/// One seat's cards, the face-down ones too.
#[derive(Clone, Debug, Default)]
pub struct Side {
    /// The face-up cards.
    pub reserve: Pile,
    pub hidden_reserve: ShortPile,
    /// The next card to be drawn is on top.
    pub stock: Pile,
    pub waste: Pile,
    /// Whether the stock is a waste that was turned over.
    pub is_stock_known: bool,
}

/// A position. To try a move, play it on a clone, which allocates nothing.
#[derive(Clone, Debug)]
pub struct Round {
    pub variant: &'static Variant,
    pub sides: [Side; 2],
    pub drawn: Option<Card>,
    /// The seat to move.
    pub turn: usize,
    /// Whether this turn has had a reveal (4.5).
    pub revealed: bool,
    /// House-to-house moves in a row (4.6).
    pub shuffles: u32,
    /// The turns that each seat has ended since the last progress (6.2).
    pub idle: [u32; 2],
    pub turns: u32,
    is_over: bool,
    houses: [ShortPile; 8],
    foundations: ShortPile,

    // The rest follows from the piles. It is kept up to date because every move needs it.
    pub(super) wanted: CardSet,   // the cards that fit a foundation
    pub(super) tops: CardSet,     // the cards on top of the houses
    pub(super) spaces: u8,        // the empty houses, with a bit for each
    pub(super) holders: [u8; 52], // for each card, the houses that it is on top of
}

impl Round {
    /// Any position, with seat 0 to move and the counters at 0.
    pub fn arrange(
        variant: &'static Variant,
        houses: [ShortPile; 8],
        foundations: ShortPile,
        sides: [Side; 2],
    ) -> Round {
        let mut table = Round {
            variant,
            sides,
            drawn: None,
            turn: 0,
            revealed: false,
            shuffles: 0,
            idle: [0, 0],
            turns: 0,
            is_over: false,
            houses,
            foundations,
            wanted: 0,
            tops: 0,
            spaces: 0,
            holders: [0; 52],
        };
        (0..8).for_each(|house| table.remember_top(house));
        table.find_wanted();
        table
    }

    /// A new round, from seat 0's 52 cards in dealing order and then seat 1's.
    pub fn lay_out(variant: &'static Variant, deal: &[Card; 104]) -> Round {
        let (packs, size) = ([&deal[..52], &deal[52..]], variant.reserve_size);
        let sides = packs.map(|pack| Side {
            reserve: Pile::from_iter([pack[0]]),
            hidden_reserve: pack[1..size].iter().rev().copied().collect(),
            stock: pack[size + 4..].iter().rev().copied().collect(),
            ..Side::default()
        });
        let houses = std::array::from_fn(|i| Pile::from_iter([packs[i / 4][size + i % 4]]));
        // The seat with the lower reserve card starts. The houses break a tie.
        let ranks =
            packs.map(|pack| [0, size, size + 1, size + 2, size + 3].map(|i| pack[i].rank()));
        let table = Round::arrange(variant, houses, Pile::default(), sides);
        Round { turn: usize::from(ranks[0] > ranks[1]), ..table }
    }

    pub fn houses(&self) -> &[ShortPile; 8] {
        &self.houses
    }

    /// The top card of each, in the order that they were started.
    pub fn foundations(&self) -> &[Card] {
        &self.foundations
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// What a seat has left: 2 for each reserve card, and 1 for each of its others.
    pub fn count(&self, seat: usize) -> i32 {
        let side = &self.sides[seat];
        let reserve = side.reserve.len() + side.hidden_reserve.len();
        let drawn = usize::from(seat == self.turn && self.drawn.is_some());
        (2 * reserve + side.stock.len() + side.waste.len() + drawn) as i32
    }

    /// The seat that went out. None in a stalemate, and while the round goes on.
    pub fn winner(&self) -> Option<usize> {
        (self.is_over && self.count(self.turn) == 0).then_some(self.turn)
    }

    /// What a seat scores, which is 0 until the round is over.
    pub fn points(&self, seat: usize) -> i32 {
        let lead = self.count(1 - seat) - self.count(seat);
        match self.winner() {
            Some(winner) if winner == seat => lead + GOING_OUT_BONUS,
            None if self.is_over => lead.max(0),
            _ => 0,
        }
    }

    /// Whether a legal move shows a card that nobody has seen. In a sample, that card is a guess.
    pub fn turns_up_card(&self, next: Move) -> bool {
        let mine = &self.sides[self.turn];
        match next {
            Move::Draw => !mine.stock.is_empty() && !mine.is_stock_known,
            Move::Transfer { source: Place::Reserve, .. } => {
                mine.reserve.len() == 1 && !mine.hidden_reserve.is_empty()
            }
            _ => next == Move::Reveal,
        }
    }

    /// A hash for finding transpositions. It ignores the order of the houses, and the counters.
    pub fn key(&self) -> u64 {
        // One label for all of the houses, so that their order doesn't matter.
        let houses = self.houses.iter().map(|house| hash(1, house)).fold(0, u64::wrapping_add);
        let drawn = self.drawn.map_or(52, |card| card.0.into());
        let mut key =
            mix_bits(houses ^ (drawn << 2 | (self.turn as u64) << 1 | self.revealed as u64));
        key = hash(key, &self.foundations);
        for side in &self.sides {
            key ^= u64::from(side.is_stock_known && !side.stock.is_empty());
            for pile in [&*side.reserve, &*side.hidden_reserve, &*side.stock, &*side.waste] {
                key = hash(key, pile);
            }
        }
        key
    }

    /// The position after a legal move.
    pub fn after(&self, next: Move) -> Round {
        let mut table = self.clone();
        table.play(next);
        table
    }

    /// Play a move, which must be legal: that isn't checked.
    pub fn play(&mut self, next: Move) {
        match next {
            Move::Transfer {
                source: Place::House(source),
                target: Place::House(target),
                cards,
            } => self.move_between_houses(source.into(), target.into(), cards.into()),
            Move::Transfer { source, target, .. } => {
                let card = self.take_card(source).expect("the move isn't legal");
                self.put_card(target, card);
                self.note_progress();
                self.is_over = self.count(self.turn) == 0;
            }
            Move::Draw => self.draw_card(),
            Move::Reveal => {
                self.sides[self.turn].turn_up_reserve();
                self.revealed = true;
                self.note_progress();
            }
            Move::Discard | Move::Pass => self.end_turn(),
        }
    }

    fn note_progress(&mut self) {
        self.shuffles = 0;
        self.idle = [0, 0];
    }

    fn move_between_houses(&mut self, source: usize, target: usize, cards: usize) {
        self.forget_top(source);
        self.forget_top(target);
        let before = self.houses[source];
        for &card in &before[before.len() - cards..] {
            self.houses[source].pop();
            self.houses[target].push(card);
        }
        self.remember_top(source);
        self.remember_top(target);
        self.shuffles += 1;
    }

    fn take_card(&mut self, source: Place) -> Option<Card> {
        let mine = &mut self.sides[self.turn];
        match source {
            Place::House(house) => self.change_house(house.into(), Pile::pop),
            Place::Reserve => {
                let card = mine.reserve.pop();
                if mine.reserve.is_empty() {
                    mine.turn_up_reserve(); // 3.6
                }
                card
            }
            Place::Waste => mine.waste.pop(),
            _ => self.drawn.take(),
        }
    }

    fn put_card(&mut self, target: Place, card: Card) {
        let theirs = &mut self.sides[1 - self.turn];
        match target {
            Place::House(house) => self.change_house(house.into(), |pile| pile.push(card)),
            Place::TheirReserve => theirs.reserve.push(card),
            Place::TheirWaste => theirs.waste.push(card),
            _ => self.put_on_foundation(card),
        }
    }

    /// An ace starts a foundation. Any other card goes on the first that takes it.
    fn put_on_foundation(&mut self, card: Card) {
        let tops = self.foundations.as_mut_slice();
        match tops.iter_mut().find(|top| card.rank() > 1 && top.0 + 1 == card.0) {
            Some(top) => *top = card,
            None => self.foundations.push(card),
        }
        self.find_wanted();
    }

    fn draw_card(&mut self) {
        let mine = &mut self.sides[self.turn];
        if mine.stock.is_empty() {
            mine.stock = std::mem::take(&mut mine.waste);
            mine.stock.as_mut_slice().reverse();
            mine.is_stock_known = true;
        }
        self.drawn = mine.stock.pop();
        self.shuffles = 0;
    }

    fn end_turn(&mut self) {
        if let Some(card) = self.drawn.take() {
            self.sides[self.turn].waste.push(card);
        }
        self.idle[self.turn] += 1;
        self.turns += 1;
        self.turn = 1 - self.turn;
        self.shuffles = 0;
        self.revealed = false;
        self.is_over = self.turns >= TURN_LIMIT || (self.is_stuck(0) && self.is_stuck(1));
    }

    /// Whether a seat has been through all of its cards since the last progress (6.2).
    fn is_stuck(&self, seat: usize) -> bool {
        let side = &self.sides[seat];
        self.idle[seat] as usize >= (side.stock.len() + side.waste.len()).max(1)
    }

    fn find_wanted(&mut self) {
        let tops = self.foundations.iter().fold(0, |set, top| set | top.bit());
        self.wanted = ACES | (tops & !KINGS) << 1;
    }

    fn change_house<T>(&mut self, house: usize, change: impl FnOnce(&mut ShortPile) -> T) -> T {
        self.forget_top(house);
        let result = change(&mut self.houses[house]);
        self.remember_top(house);
        result
    }

    fn forget_top(&mut self, house: usize) {
        match self.houses[house].top() {
            Some(top) => {
                self.holders[top.index()] &= !(1 << house);
                self.tops &= !(top.bit() * u64::from(self.holders[top.index()] == 0));
            }
            None => self.spaces &= !(1 << house),
        }
    }

    fn remember_top(&mut self, house: usize) {
        match self.houses[house].top() {
            Some(top) => {
                self.holders[top.index()] |= 1 << house;
                self.tops |= top.bit();
            }
            None => self.spaces |= 1 << house,
        }
    }
}

impl Side {
    fn turn_up_reserve(&mut self) {
        if let Some(card) = self.hidden_reserve.pop() {
            self.reserve.push(card);
        }
    }
}

fn hash(start: u64, cards: &[Card]) -> u64 {
    let pack = |eight: &[Card]| eight.iter().fold(0, |bits, card| bits << 8 | u64::from(card.0));
    let start = mix_bits(start.wrapping_add((cards.len() as u64) << 8));
    cards.chunks(8).fold(start, |key, eight| mix_bits(key ^ pack(eight)))
}
