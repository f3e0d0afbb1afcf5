// A Russian Bank bot. Try it: crapette match . house:random

/// House-to-house moves to try in a row, in the hope of freeing a card.
const PATIENCE: usize = 4;

/// How much we like a move. "R-H3" takes the top of our reserve to house 3.
fn worth(notation: &str, shuffles: usize) -> u8 {
    match notation.split_once('-') {
        Some(("R", _)) => 5, // reserve cards count double, so be rid of them first
        Some((_, "F" | "OR" | "OW")) => 4, // to a foundation, or onto the opponent's piles
        Some(("D" | "W", _)) => 3, // the drawn card, or the top of our waste
        Some(_) if shuffles < PATIENCE => 2, // house to house
        Some(_) => 0,
        None => 1, // draw, discard, pass or reveal
    }
}

/// The request is JSON with the whole table, of which this bot reads three fields.
/// There are no crates here, but `mod json;` brings in a json.rs beside this file.
fn field<'a>(request: &'a str, key: &str, end: char) -> Option<&'a str> {
    let (_, rest) = request.split_once(&format!("\"{key}\":"))?;
    rest.split(end).next()
}

fn choose(request: &str) -> Option<&str> {
    let shuffles = field(request, "shuffles", ',')?.parse().ok()?;
    let decision: usize = field(request, "decision", ',')?.parse().ok()?;
    let legal = field(request, "legal", ']')?.split('"').skip(1).step_by(2);

    let most = legal.clone().map(|it| worth(it, shuffles)).max()?;
    let best: Vec<&str> = legal.filter(|it| worth(it, shuffles) == most).collect();
    Some(best[decision % best.len()]) // vary the choice among equals
}

/// One line in and one line out for each decision. `eprintln!` writes to your log.
fn main() {
    for request in std::io::stdin().lines().map_while(Result::ok) {
        let best = choose(&request).expect("a request has legal moves");
        println!("{{\"move\": \"{best}\"}}");
    }
}
