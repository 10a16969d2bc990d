//! A search that runs beside the editor, and tells of its progress and its solutions as they come.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::repair::RepairOffer;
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
    results: Arc<SearchResults>,
    request: SearchRequest,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchRequest {
    goal: SearchGoal,
    disassemble: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum SearchGoal {
    One,
    All,
    Count,
    Explain,
}

/// What the search and the workbench share.
pub struct SearchResults {
    pub id: u64,
    pub puzzle: Puzzle,
    solutions: Mutex<Vec<Solution>>,
    repairs: Mutex<Vec<Change>>,
    stop: AtomicBool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "camelCase")]
pub enum SearchEvent {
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
    Repair(RepairOffer),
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
        let results = Arc::new(SearchResults {
            id: self.searches,
            puzzle,
            solutions: Mutex::default(),
            repairs: Mutex::default(),
            stop: false.into(),
        });
        self.results.replace(Arc::clone(&results)).into_iter().for_each(|before| before.stop());
        Ok(Search { results, request })
    }
}

impl Search {
    /// Searches to the end or to a stop, and hands each event to `tell` as one line of JSON.
    pub fn run(&self, tell: impl Fn(&str) + Sync) {
        let tell = |event: SearchEvent| json(&event).iter().for_each(|line| tell(line));
        let report = |progress: &Progress| {
            tell(SearchEvent::Progress { text: progress.to_string(), share: progress.share_done })
        };
        let solver = Solver::new(&self.results.puzzle).stop_on(&self.results.stop).on_progress(&report);
        let solver = solver.disassemble(self.request.disassemble);
        tell(SearchEvent::Started { search: self.results.id });
        let ending = match self.request.goal {
            SearchGoal::Count => count(solver),
            SearchGoal::Explain => self.explain(solver, &tell),
            SearchGoal::One | SearchGoal::All => self.solve(solver, &tell),
        };
        tell(ending.unwrap_or_else(|error| SearchEvent::ended(error.to_string())));
    }

    /// Makes [`run`](Self::run) end soon, with what it has.
    pub fn stop(&self) {
        self.results.stop();
    }

    fn explain(&self, solver: Solver, tell: &dyn Fn(SearchEvent)) -> Result<SearchEvent, Diagnostic> {
        let (puzzle, explanation) = (&self.results.puzzle, solver.diagnose()?);
        let table = explanation.obstacle.iter().map(|obstacle| wide_text().proof(puzzle, obstacle)).collect();
        let mut text = explanation.reason(puzzle);
        if matches!(explanation.status, Status::NoAssembly | Status::Locked) {
            let is_complete = solver.limit(MOST_REPAIRS).repair_each(|repair| {
                let offer = RepairOffer::new(puzzle, &repair.change);
                lock(&self.results.repairs).push(repair.change);
                tell(SearchEvent::Repair(offer));
                ControlFlow::Continue(())
            });
            text += match (lock(&self.results.repairs).is_empty(), is_complete) {
                (true, true) => " No small change gives it a solution.",
                (true, false) => " The search for repairs was stopped.",
                (false, _) => " Each of these changes gives it a solution. Check them against your pieces.",
            };
        }
        Ok(SearchEvent::Ended { text, table, unsolvable: false })
    }

    fn solve(&self, solver: Solver, tell: &dyn Fn(SearchEvent)) -> Result<SearchEvent, Diagnostic> {
        let room = (MOST_CUBES / self.results.puzzle.target().len()).clamp(1, MOST_SOLUTIONS);
        let keep = |solution: Solution| {
            let event = SearchEvent::Solution {
                level: solution.long_level(),
                moves: solution.plan().map(|plan| plan.moves().len()),
            };
            lock(&self.results.solutions).push(solution);
            tell(event);
            lock(&self.results.solutions).len()
        };
        let solver = if self.request.goal == SearchGoal::All { solver.all() } else { solver };
        let is_full =
            |solution| if keep(solution) == room { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let answer = solver.solve_each(is_full)?;
        let found = lock(&self.results.solutions).len();
        let mut text = match (answer.status, self.request.goal) {
            (Status::Solved, SearchGoal::One) => "Solved.".to_owned(),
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
        Ok(SearchEvent::Ended { text, table: String::new(), unsolvable })
    }
}

fn count(solver: Solver) -> Result<SearchEvent, Diagnostic> {
    let totals = solver.count()?;
    let text = if totals.complete { "Counted." } else { "The count is not complete." }.to_owned();
    Ok(SearchEvent::Ended { text, table: wide_text().totals(&totals), unsolvable: false })
}

/// The page breaks its own lines.
fn wide_text() -> Text {
    Text::default().width(10_000)
}

impl SearchEvent {
    fn ended(text: String) -> Self {
        Self::Ended { text, table: String::new(), unsolvable: false }
    }
}

impl SearchResults {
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
