// The driver of the Rust port. __init__.py lists its commands.
mod crapette;

use std::process::ExitCode;

use crapette::{Card, Move, Random, Request, Round, Variant};

extern "C" {
    fn clock() -> std::os::raw::c_long; // microseconds of CPU time
}

fn join<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

fn or<T: ToString>(item: Option<T>, otherwise: &str) -> String {
    item.map_or(otherwise.into(), |item| item.to_string())
}

fn print_position(table: &Round) {
    table.houses().iter().for_each(|house| print!("house={};", join(house.iter())));
    print!("foundations={};drawn={};", join(table.foundations()), join(table.drawn));
    for side in &table.sides {
        let stock = |is_known| join(side.stock.iter().filter(|_| side.is_stock_known == is_known));
        print!("reserve={};waste={};", join(side.reserve.iter()), join(side.waste.iter()));
        print!("known_stock={};hidden_stock={};", stock(true), stock(false));
        print!("hidden_reserve={};", join(side.hidden_reserve.iter()));
    }
    print!("turn={};shuffles={};revealed={};", table.turn, table.shuffles, table.revealed as u8);
    print!("idle={};turns={};", join(table.idle), table.turns);
    print!("counts={} {};over={};", table.count(0), table.count(1), table.is_over() as u8);
    print!("winner={};points={} {};", or(table.winner(), "-1"), table.points(0), table.points(1));
    let marked = |next| format!("{next}{}", if table.turns_up_card(next) { "!" } else { "" });
    println!("legal={};key={}", join(table.legal_moves().into_iter().map(marked)), table.key());
}

fn print_request(request: &Request) {
    print!("protocol={};variant={};", request.protocol, request.variant.slug);
    print!("round={};scores={};", request.round, join(request.scores));
    print!("target={};stop_calls={};", or(request.target, "0"), request.stop_calls as u8);
    print!("opponent={};person={};", request.opponent.name, request.opponent.is_person as u8);
    print!("decision={};bot_seed={};", request.decision, request.bot_seed);
    print!("time_left={:.3};increment={:.3};", request.time_left, request.increment);
    let last = request.last_round.as_ref().map(|last| {
        format!("{} {}", if last.is_stalemate { "stalemate" } else { "win" }, join(last.points))
    });
    let history = request.history.iter().map(|entry| {
        format!("{}:{}:{}", entry.seat, or(entry.played, "other"), or(entry.card, "-"))
    });
    print!("last_round={};history={};", or(last, "none 0 0"), join(history));
    println!("legal={}", join(&request.legal));
}

fn deal(words: &str) -> Round {
    let (slug, cards) = words.split_once(' ').unwrap();
    let cards: Vec<Card> = cards.split(' ').map(|card| card.parse().unwrap()).collect();
    Round::lay_out(Variant::named(slug).unwrap(), &cards.try_into().unwrap())
}

fn perft(table: &Round, depth: usize) -> usize {
    match depth {
        0 => 1,
        _ => table.legal_moves().iter().map(|&next| perft(&table.after(next), depth - 1)).sum(),
    }
}

fn time_playouts(start: &Round, count: usize, rng: &mut Random) {
    let (began, mut moves, mut legal) = (unsafe { clock() }, 0, Vec::new());
    for _ in 0..count {
        let mut table = start.clone();
        while !table.is_over() {
            table.list_legal_moves(&mut legal);
            table.play(legal[rng.below(legal.len())]);
            moves += 1;
        }
    }
    println!("{moves} {}", (unsafe { clock() } - began) as f64 / 1e6);
}

fn choose(request: &Request) -> Vec<Move> {
    let (mut table, mut plan) = (request.sample(&mut request.random()), Vec::new());
    for _ in 0..6 {
        let legal = table.legal_moves();
        if legal.is_empty() {
            break;
        }
        let next = legal[request.decision as usize % legal.len()];
        if legal.len() > 1 || request.decision % 2 == 1 {
            plan.push(next);
        }
        if table.turns_up_card(next) {
            break;
        }
        table.play(next);
    }
    [plan, vec![Move::Draw]].concat()
}

fn main() -> ExitCode {
    if std::env::args().len() > 1 {
        return crapette::run(choose);
    }
    let (mut table, mut request, mut rng) = (None, None, Random(1));
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let number = || rest.parse::<usize>().unwrap();
        match command {
            "deal" => print_position(table.insert(deal(rest))),
            "play" => {
                let table = table.as_mut().unwrap();
                let legal = table.legal_moves();
                if !legal.is_empty() {
                    table.play(legal[number() % legal.len()]);
                }
                print_position(table);
            }
            "perft" => println!("{}", perft(table.as_ref().unwrap(), number())),
            "request" => match rest.parse::<Request>() {
                Ok(read) => {
                    rng = read.random();
                    print_request(request.insert(read));
                }
                Err(error) => println!("error: {error}"),
            },
            "sample" => print_position(table.insert(request.as_ref().unwrap().sample(&mut rng))),
            _ => time_playouts(table.as_ref().unwrap(), number(), &mut rng),
        }
    }
    ExitCode::SUCCESS
}
