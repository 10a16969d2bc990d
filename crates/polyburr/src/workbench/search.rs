//! A search that runs beside the editor, and tells of its progress and its solutions as they come.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::repair::Offer;
use super::{Workbench, json, parse};
use crate::explain::Change;
use crate::model::{Diagnostic, Puzzle, Solution};
use crate::render::page::Scene;
use crate::render::sheet::shown_steps;
use crate::render::steps::Order;
use crate::render::text::Text;
use crate::render::words;
use crate::run::{Progress, Solver, Status};

/// Solutions are kept to be played, so a list has to end somewhere.
const MOST_SOLUTIONS: usize = 100_000;
const MOST_CUBES: usize = 20_000_000;
/// The likeliest come first, and nobody checks more than these against their pieces.
const MOST_REPAIRS: u64 = 20;

/// A search of the problem as it was when [`Workbench::search`] made it. It can run on another thread.
pub struct Search {
    findings: Arc<Findings>,
    request: Request,
}

#[derive(Clone, Copy, Deserialize)]
struct Request {
    goal: Goal,
    disassemble: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Goal {
    One,
    All,
    Count,
    Explain,
}

/// What the search and the workbench share.
pub struct Findings {
    pub id: u64,
    pub puzzle: Puzzle,
    solutions: Mutex<Vec<Solution>>,
    repairs: Mutex<Vec<Change>>,
    stop: AtomicBool,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "camelCase")]
enum Event {
    Started {
        search: u64,
    },
    Progress {
        text: String,
        share: Option<f64>,
    },
    /// Solutions are numbered from 0 in the order of these events.
    Solution {
        level: Option<String>,
        moves: Option<usize>,
    },
    /// So are repairs.
    Repair(Offer),
    /// `table` is set in columns.
    Ended {
        text: String,
        table: String,
        unsolvable: bool,
    },
}

impl Workbench {
    /// Prepares a search, and stops the one before. So does any edit.
    ///
    /// # Errors
    /// If the request is malformed, or the problem is incomplete.
    pub fn search(&mut self, request: &[u8]) -> Result<Search, Diagnostic> {
        let (request, state) = (parse(request)?, self.state()?);
        let puzzle = state.document.puzzle(state.problem)?;
        self.searches += 1;
        let findings = Arc::new(Findings {
            id: self.searches,
            puzzle,
            solutions: Mutex::default(),
            repairs: Mutex::default(),
            stop: false.into(),
        });
        self.findings.replace(Arc::clone(&findings)).into_iter().for_each(|before| before.stop());
        Ok(Search { findings, request })
    }
}

impl Search {
    /// Searches to the end or to a stop, and hands each event to `tell` as one line of JSON.
    pub fn run(&self, tell: impl Fn(&str) + Sync) {
        let tell = |event: Event| json(&event).iter().for_each(|line| tell(line));
        let report =
            |progress: &Progress| tell(Event::Progress { text: progress.to_string(), share: progress.share_done });
        let solver = Solver::new(&self.findings.puzzle).stop_on(&self.findings.stop).on_progress(&report);
        let solver = solver.disassemble(self.request.disassemble);
        tell(Event::Started { search: self.findings.id });
        let ending = match self.request.goal {
            Goal::Count => count(solver),
            Goal::Explain => self.explain(solver, &tell),
            Goal::One | Goal::All => self.solve(solver, &tell),
        };
        tell(ending.unwrap_or_else(|error| Event::ended(error.to_string())));
    }

    /// Makes [`run`](Self::run) end soon, with what it has.
    pub fn stop(&self) {
        self.findings.stop();
    }

    fn explain(&self, solver: Solver, tell: &dyn Fn(Event)) -> Result<Event, Diagnostic> {
        let (puzzle, explanation) = (&self.findings.puzzle, solver.diagnose()?);
        let table = explanation.obstacle.iter().map(|obstacle| wide_text().proof(puzzle, obstacle)).collect();
        let mut text = explanation.reason(puzzle);
        if matches!(explanation.status, Status::NoAssembly | Status::Locked) {
            let is_complete = solver.limit(MOST_REPAIRS).repair_each(|repair| {
                let offer = Offer::new(puzzle, &repair.change);
                lock(&self.findings.repairs).push(repair.change);
                tell(Event::Repair(offer));
                ControlFlow::Continue(())
            });
            text += match (lock(&self.findings.repairs).is_empty(), is_complete) {
                (true, true) => " No small change gives it a solution.",
                (true, false) => " The search for repairs was stopped.",
                (false, _) => " Each of these changes gives it a solution. Check them against your pieces.",
            };
        }
        Ok(Event::Ended { text, table, unsolvable: false })
    }

    fn solve(&self, solver: Solver, tell: &dyn Fn(Event)) -> Result<Event, Diagnostic> {
        let room = (MOST_CUBES / self.findings.puzzle.target().len()).clamp(1, MOST_SOLUTIONS);
        let keep = |solution: Solution| {
            let event =
                Event::Solution { level: solution.long_level(), moves: solution.plan().map(|plan| plan.moves().len()) };
            lock(&self.findings.solutions).push(solution);
            tell(event);
            lock(&self.findings.solutions).len()
        };
        let solver = if self.request.goal == Goal::All { solver.all() } else { solver };
        let is_full =
            |solution| if keep(solution) == room { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let answer = solver.solve_each(is_full)?;
        let found = lock(&self.findings.solutions).len();
        let mut text = match (answer.status, self.request.goal) {
            (Status::Solved, Goal::One) => "Solved.".to_owned(),
            (Status::Solved, _) if found == room => {
                format!("The list is full at {}. Count gives the total.", words::number(room))
            }
            (Status::Solved, _) => format!("{}, up to mirror.", words::count(found, "solution")),
            _ => wide_text().status(&answer),
        };
        for locked in answer.solutions {
            keep(locked);
            text += "This is one of the locked assemblies.";
        }
        let unsolvable = matches!(answer.status, Status::NoAssembly | Status::Locked);
        Ok(Event::Ended { text, table: String::new(), unsolvable })
    }
}

fn count(solver: Solver) -> Result<Event, Diagnostic> {
    let totals = solver.count()?;
    let text = if totals.complete { "Counted." } else { "The count is not complete." }.to_owned();
    Ok(Event::Ended { text, table: wide_text().totals(&totals), unsolvable: false })
}

/// The page breaks its own lines.
fn wide_text() -> Text {
    Text::default().width(10_000)
}

impl Event {
    fn ended(text: String) -> Self {
        Self::Ended { text, table: String::new(), unsolvable: false }
    }
}

impl Findings {
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    pub fn solution(&self, index: usize) -> Result<Solution, Diagnostic> {
        lock(&self.solutions).get(index).cloned().ok_or_else(|| Diagnostic::new("there is no such solution"))
    }

    pub fn scene(&self, index: usize, order: Order) -> Result<String, Diagnostic> {
        let solution = self.solution(index)?;
        json(&Scene::new(&self.puzzle, &solution, &shown_steps(&self.puzzle, &solution, order)?, ""))
    }

    pub fn repair(&self, index: usize) -> Result<Change, Diagnostic> {
        lock(&self.repairs).get(index).cloned().ok_or_else(|| Diagnostic::new("there is no such repair"))
    }
}

fn lock<T>(list: &Mutex<Vec<T>>) -> MutexGuard<'_, Vec<T>> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}
