// A Russian Bank bot that plans its turn. Try it: crapette match . house:planner
// The rules are in crapette/round.rs. To build it yourself: cargo build --release
mod crapette;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::process::ExitCode;

use crapette::{Move, Request, Round};

const BUDGET: usize = 500; // positions for each plan

/// How good a position is for `seat`, in hundredths of a point. Start improving the bot here.
/// Don't look at a card that has just been turned up: in a sampled round it is only a guess.
fn worth(table: &Round, seat: usize) -> i32 {
    if table.is_over() {
        let lead = table.points(seat) - table.points(1 - seat);
        return 100 * lead + if table.winner() == Some(seat) { 100_000 } else { 0 };
    }
    let mut value = 100 * (table.count(1 - seat) - table.count(seat));
    let mut tempo = 100; // what it is worth to be the one to move
    for house in table.houses() {
        value -= 10 * house.len() as i32; // short houses are easier to work
        if house.is_empty() {
            tempo += 150; // any card fits an empty one
        }
    }
    value + if table.turn == seat { tempo } else { -tempo }
}

/// A best-first search. It is called again whenever its plan has been played.
fn choose(request: &Request) -> Vec<Move> {
    let start = request.sample(&mut request.random());
    let mut seen = HashSet::from([start.key()]);
    let mut nodes = vec![(start, Vec::new())]; // positions, each with the moves that lead to it
    let mut open = BinaryHeap::from([(0, Reverse(0))]); // those still to try, by their worth
    let mut best = (i32::MIN, vec![request.legal[0]]);

    while let Some((_, Reverse(index))) = open.pop().filter(|_| seen.len() < BUDGET) {
        let (parent, earlier) = nodes[index].clone();
        for next in parent.legal_moves() {
            let table = parent.after(next);
            if !seen.insert(table.key()) {
                continue;
            }
            let plan = [&earlier[..], &[next]].concat();
            let value = worth(&table, request.seat) - plan.len() as i32; // shorter is better

            // A plan that ended between houses could just be undone by the next one.
            if value > best.0 && !next.is_shuffle() {
                best = (value, plan.clone());
            }
            // A plan ends with the turn, or at a card that we can't know.
            if table.turn == request.seat && !parent.turns_up_card(next) {
                open.push((value, Reverse(nodes.len())));
                nodes.push((table, plan));
            }
        }
    }
    best.1
}

fn main() -> ExitCode {
    crapette::run(choose)
}
