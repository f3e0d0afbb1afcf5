//! What a bot is asked, as typed values. The manual's page on the protocol explains each field.
use std::str::FromStr;

use super::cards::{Card, Pile, ShortPile};
use super::json::{Json, Result};
use super::moves::Move;
use super::random::Random;
use super::round::{Round, Side};
use super::variants::Variant;

#[derive(Clone, Debug)]
pub struct Opponent {
    pub name: String,
    pub is_person: bool,
}

/// One step of the round's history.
#[derive(Clone, Debug)]
pub struct Entry {
    pub seat: usize,
    /// None for a Stop call or a misplay.
    pub played: Option<Move>,
    pub card: Option<Card>,
}

#[derive(Clone, Debug)]
pub struct LastRound {
    pub is_stalemate: bool,
    pub points: [u32; 2],
}

/// What can be seen of one seat's cards.
#[derive(Clone, Debug)]
pub struct Player {
    pub reserve: Pile,
    pub reserve_hidden: usize,
    pub stock: usize,
    pub stock_known: Pile,
    pub waste: Pile,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub protocol: u32,
    pub variant: &'static Variant,
    pub seat: usize,
    pub round: u32,
    pub scores: [u32; 2],
    pub target: Option<u32>,
    pub stop_calls: bool,
    pub opponent: Opponent,
    pub decision: u32,
    pub time_left: f64,
    pub increment: f64,
    pub bot_seed: u32,
    pub history: Vec<Entry>,
    pub last_round: Option<LastRound>,
    pub houses: [ShortPile; 8],
    pub foundations: ShortPile,
    pub drawn: Option<Card>,
    pub players: [Player; 2],
    /// A pile for each seat's pack, or one for both where the packs are swapped.
    pub unseen: Vec<Pile>,
    pub shuffles: u32,
    pub revealed: bool,
    pub idle: [u32; 2],
    pub turns: u32,
    pub legal: Vec<Move>,
}

impl Request {
    /// Random numbers that depend only on the match and the decision, so that a bot plays the same
    /// on your machine as on the site.
    pub fn random(&self) -> Random {
        Random(u64::from(self.bot_seed) << 32 | u64::from(self.decision))
    }

    /// The position, with the unseen cards dealt at random. Call it again for another deal.
    pub fn sample(&self, rng: &mut Random) -> Round {
        let mut unseen = self.unseen.clone();
        unseen.iter_mut().for_each(|pack| rng.shuffle(pack.as_mut_slice()));
        let sides = [0, 1].map(|seat| {
            let (seen, pack) = (&self.players[seat], &mut unseen[seat % self.unseen.len()]);
            let is_stock_known = !seen.stock_known.is_empty();
            Side {
                reserve: seen.reserve,
                hidden_reserve: deal(pack, seen.reserve_hidden),
                stock: if is_stock_known { seen.stock_known } else { deal(pack, seen.stock) },
                waste: seen.waste,
                is_stock_known,
            }
        });
        let mut table = Round::arrange(self.variant, self.houses, self.foundations, sides);
        table.drawn = self.drawn;
        table.turn = self.seat;
        table.revealed = self.revealed;
        table.shuffles = self.shuffles;
        table.idle = self.idle;
        table.turns = self.turns;
        table
    }
}

impl FromStr for Request {
    type Err = String;

    /// Read one line of JSON. Its keys may come in any order, and unknown ones are skipped.
    fn from_str(line: &str) -> Result<Request> {
        let json = Json::parse(line)?;
        if json.get("rules").non_null().is_some() {
            return Err("this port doesn't play house rules".into());
        }
        Ok(Request {
            protocol: whole(json.get("protocol"))?,
            variant: Variant::named(json.get("variant").text()?)
                .ok_or("this port plays only russian-bank, crapette and crapo")?,
            seat: json.get("seat").up_to(1)? as usize,
            round: whole(json.get("round"))?,
            scores: json.get("scores").array(whole)?,
            target: optional(json.get("target"), whole)?,
            stop_calls: json.get("stop_calls").is_true(),
            opponent: Opponent {
                name: json.get("opponent").get("name").text()?.into(),
                is_person: json.get("opponent").get("kind").text() == Ok("person"),
            },
            decision: whole(json.get("decision"))?,
            time_left: json.get("time_left").number()?,
            increment: json.get("increment").number()?,
            bot_seed: whole(json.get("bot_seed"))?,
            history: json.get("history").list(entry)?,
            last_round: optional(json.get("last_round"), last_round)?,
            houses: json.get("houses").array(pile)?,
            foundations: pile(json.get("foundations"))?,
            drawn: optional(json.get("drawn"), card)?,
            players: json.get("players").array(player)?,
            unseen: json.get("unseen").list(pile)?,
            shuffles: whole(json.get("shuffles"))?,
            revealed: json.get("revealed").is_true(),
            idle: json.get("idle").array(whole)?,
            turns: whole(json.get("turns"))?,
            legal: json.get("legal").list(|each| each.text()?.parse())?,
        })
    }
}

fn deal<const ROOM: usize>(pack: &mut Pile, count: usize) -> Pile<ROOM> {
    (0..count).filter_map(|_| pack.pop()).collect()
}

fn whole(json: &Json) -> Result<u32> {
    json.up_to(u32::MAX)
}

fn optional<T>(json: &Json, read: fn(&Json) -> Result<T>) -> Result<Option<T>> {
    json.non_null().map(read).transpose()
}

fn card(json: &Json) -> Result<Card> {
    json.text()?.parse()
}

fn pile<const ROOM: usize>(json: &Json) -> Result<Pile<ROOM>> {
    match json.list(card)? {
        cards if cards.len() <= ROOM => Ok(cards.into_iter().collect()),
        _ => Err("a pile is too long".into()),
    }
}

fn entry(json: &Json) -> Result<Entry> {
    Ok(Entry {
        seat: json.get("seat").up_to(1)? as usize,
        played: json.get("move").text()?.parse().ok(),
        card: optional(json.get("card"), card)?,
    })
}

fn last_round(json: &Json) -> Result<LastRound> {
    let is_stalemate = json.get("end").text()? == "stalemate";
    Ok(LastRound { is_stalemate, points: json.get("points").array(whole)? })
}

fn player(json: &Json) -> Result<Player> {
    Ok(Player {
        reserve: pile(json.get("reserve"))?,
        reserve_hidden: json.get("reserve_hidden").up_to(15)? as usize,
        stock: json.get("stock").up_to(104)? as usize,
        stock_known: pile(json.get("stock_known"))?,
        waste: pile(json.get("waste"))?,
    })
}
