// A Russian Bank bot. Try it: crapette match . house:random
use std::cmp::Reverse;

/// How much we like a move. "R-H3" takes the top of our reserve to house 3.
fn worth(notation: &str) -> u8 {
    match notation.split_once('-') {
        Some(("R", _)) => 4, // reserve cards count double, so be rid of them first
        Some((_, "F" | "OR" | "OW")) => 3, // to a foundation, or onto the opponent's piles
        Some(("D" | "W", _)) => 2, // the drawn card, or the top of our waste
        None => 1,           // draw, discard, pass or reveal
        Some(_) => 0,        // house to house: only a search can tell when it helps
    }
}

/// The request is JSON with the whole table. This reads only "legal", a list of plain strings.
/// There are no crates here, but `mod json;` brings in a json.rs beside this file.
fn choose(request: &str) -> Option<&str> {
    let (_, rest) = request.split_once("\"legal\":")?;
    let (list, _) = rest.split_once(']')?;
    let legal = list.split('"').skip(1).step_by(2);
    legal.min_by_key(|notation| Reverse(worth(notation)))
}

/// One line in and one line out for each decision. `eprintln!` writes to your log.
fn main() {
    for request in std::io::stdin().lines().map_while(Result::ok) {
        let best = choose(&request).expect("a request has legal moves");
        println!("{{\"move\": \"{best}\"}}");
    }
}
