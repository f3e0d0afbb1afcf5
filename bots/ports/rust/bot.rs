//! A bot's main loop.
use std::collections::VecDeque;
use std::process::ExitCode;

use super::moves::Move;
use super::request::Request;

/// Answer the requests on standard input until it ends. `eprintln!` writes to your log.
///
/// `choose` returns a plan of one or more moves. The first is the answer to this request, and the
/// rest answer the following ones. After the first, forced moves may be listed or left out. It is
/// called again when the plan has run out, its next move isn't legal, or the opponent has moved.
pub fn run(choose: impl FnMut(&Request) -> Vec<Move>) -> ExitCode {
    match answer_all(choose) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("A request can't be answered: {error}.");
            ExitCode::FAILURE
        }
    }
}

fn answer_all(mut choose: impl FnMut(&Request) -> Vec<Move>) -> Result<(), String> {
    let (mut plan, mut expected) = (VecDeque::new(), None);
    for line in std::io::stdin().lines() {
        let line = line.map_err(|error| error.to_string())?;
        if line.trim().is_empty() {
            continue;
        }
        let request: Request = line.parse()?;
        if expected != Some((request.round, request.decision)) || !follow(&mut plan, &request) {
            plan = choose(&request).into();
        }
        expected = Some((request.round, request.decision + 1));
        let answer = plan.front().ok_or("choose returned no moves: return a legal one")?;
        // The first newline ends any line that the bot left open, which would spoil the answer.
        println!("\n{{\"move\": \"{answer}\"}}");
    }
    Ok(())
}

/// Step past the moves that have been played. Returns whether the plan can answer this request.
fn follow(plan: &mut VecDeque<Move>, request: &Request) -> bool {
    for entry in &request.history {
        if entry.seat != request.seat {
            return false;
        }
        if entry.played == plan.front().copied() {
            plan.pop_front();
        }
    }
    matches!(plan.front(), Some(next) if request.legal.contains(next))
}
