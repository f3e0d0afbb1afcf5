//! Russian Bank, Crapette and Crapô for a bot to look ahead with, without Stop calls or house
//! rules. Numbers such as 4.6 refer to the rules in the manual.
#![allow(dead_code, unused_imports)] // a bot needn't use all of it

mod bot;
mod cards;
mod json;
mod legal_moves;
mod moves;
mod random;
mod request;
mod round;
mod variants;

pub use bot::run;
pub use cards::{Card, Pile, ShortPile, Suit};
pub use moves::{Move, Place};
pub use random::Random;
pub use request::{Entry, LastRound, Opponent, Player, Request};
pub use round::{Round, Side};
pub use variants::{Duty, Variant};
