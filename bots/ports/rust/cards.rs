//! Cards, and piles of them.
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

const RANKS: &[u8] = b"A23456789TJQK";
const SUITS: &[u8] = b"CDHS";

/// A bit for each card.
pub(super) type CardSet = u64;
pub(super) const ACES: CardSet = 1 | 1 << 13 | 1 << 26 | 1 << 39;
pub(super) const KINGS: CardSet = ACES << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

/// A card's place in a new pack: 0 is the ace of clubs, and 51 the king of spades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card(pub u8);

impl Card {
    /// From 1 for an ace to 13 for a king.
    pub fn rank(self) -> u8 {
        self.0 % 13 + 1
    }

    pub fn suit(self) -> Suit {
        [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades][self.index() / 13]
    }

    pub fn is_red(self) -> bool {
        (13..39).contains(&self.0)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn bit(self) -> CardSet {
        1 << self.0
    }
}

impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (rank, suit) = (RANKS[self.index() % 13], SUITS[self.index() / 13]);
        write!(out, "{}{}", rank as char, suit as char)
    }
}

impl FromStr for Card {
    type Err = String;

    fn from_str(text: &str) -> Result<Card, String> {
        let find = |letters: &[u8], letter| letters.iter().position(|each| each == letter);
        match text.as_bytes() {
            [rank, suit] => find(RANKS, rank).zip(find(SUITS, suit)),
            _ => None,
        }
        .map(|(rank, suit)| Card((13 * suit + rank) as u8))
        .ok_or_else(|| format!("{text:?} isn't a card"))
    }
}

/// Up to `ROOM` cards, which read as a slice with the bottom card first.
#[derive(Clone, Copy, Debug)]
pub struct Pile<const ROOM: usize = 104> {
    size: u8,
    cards: [Card; ROOM],
}

pub type ShortPile = Pile<15>;

impl<const ROOM: usize> Pile<ROOM> {
    pub fn top(&self) -> Option<Card> {
        self.last().copied()
    }

    pub fn push(&mut self, card: Card) {
        self.cards[usize::from(self.size)] = card;
        self.size += 1;
    }

    pub fn pop(&mut self) -> Option<Card> {
        let top = self.top()?;
        self.size -= 1;
        Some(top)
    }

    pub(super) fn as_mut_slice(&mut self) -> &mut [Card] {
        &mut self.cards[..self.size.into()]
    }
}

impl<const ROOM: usize> Default for Pile<ROOM> {
    fn default() -> Self {
        Pile { size: 0, cards: [Card(0); ROOM] }
    }
}

impl<const ROOM: usize> Deref for Pile<ROOM> {
    type Target = [Card];

    fn deref(&self) -> &[Card] {
        &self.cards[..self.size.into()]
    }
}

impl<const ROOM: usize> FromIterator<Card> for Pile<ROOM> {
    fn from_iter<Cards: IntoIterator<Item = Card>>(cards: Cards) -> Self {
        let mut pile = Self::default();
        cards.into_iter().for_each(|card| pile.push(card));
        pile
    }
}
