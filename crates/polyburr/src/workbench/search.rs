//! A search that runs beside the editor, and tells of its progress and its solutions as they come.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

use super::repair::RepairOffer;
use super::{Workbench, json};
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
/// The likeliest come first, and the user can ask for more.
const FIRST_REPAIRS: u64 = 20;
/// A window that is closed says nothing, so the results of the earliest are dropped.
const MOST_WINDOWS: usize = 8;

/// A search of the problem as it was when [`Workbench::search`] made it. It can run on another thread.
pub struct Search {
    results: Arc<SearchResults>,
    request: SearchRequest,
    /// For a problem that was typed assembled: the puzzle with every piece in its place.
    typed: Option<Puzzle>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchRequest {
    goal: SearchGoal,
    disassemble: bool,
    /// Any name for the window that asks. Each has a search of its own.
    #[serde(default)]
    window: String,
    /// Only for repairs: the one piece to suspect, and the most to find.
    #[cfg_attr(test, ts(optional))]
    piece: Option<usize>,
    #[cfg_attr(test, ts(optional))]
    limit: Option<u64>,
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
    id: u64,
    window: String,
    puzzle: Puzzle,
    /// In its stead, if the solution is the assembly that was typed.
    typed: OnceLock<Puzzle>,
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
        /// Null unless it looked for repairs.
        repairs: Option<RepairsFound>,
    },
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum RepairsFound {
    All,
    /// As many as were asked for.
    First,
    /// Those before a stop, or that fitted in memory.
    Partial,
}

/// The last search of each window.
#[derive(Default)]
pub struct Searches {
    results: Vec<Arc<SearchResults>>,
    count: u64,
}

impl Searches {
    pub fn get(&self, search: u64) -> Result<&SearchResults, Diagnostic> {
        let results = self.results.iter().find(|results| results.id == search).map(Arc::as_ref);
        results.ok_or_else(|| Diagnostic::new("those solutions are out of date").with_hint("solve again"))
    }

    pub fn stop(&self, window: &str) {
        self.results.iter().filter(|results| results.window == window).for_each(|results| results.stop());
    }

    pub fn clear(&mut self) {
        self.results.drain(..).for_each(|results| results.stop());
    }

    fn start(&mut self, window: &str, puzzle: Puzzle) -> Arc<SearchResults> {
        let own = self.results.iter().position(|results| results.window == window);
        if let Some(replaced) = own.or((self.results.len() == MOST_WINDOWS).then_some(0)) {
            self.results.remove(replaced).stop();
        }
        self.count += 1;
        let results = Arc::new(SearchResults {
            id: self.count,
            window: window.to_owned(),
            puzzle,
            typed: OnceLock::new(),
            solutions: Mutex::default(),
            repairs: Mutex::default(),
            stop: false.into(),
        });
        self.results.push(Arc::clone(&results));
        results
    }
}

impl Workbench {
    /// Prepares a search, and stops the one before from the same window. Any edit stops them all.
    ///
    /// # Errors
    /// If the request is malformed, or the problem is incomplete.
    pub fn search(&mut self, request: &[u8]) -> Result<Search, Diagnostic> {
        let (request, state): (SearchRequest, _) = (self.parse(request)?, self.state()?);
        let puzzle = state.document.puzzle(state.problem)?;
        if let Some(piece) = request.piece.filter(|&piece| piece >= puzzle.pieces().len()) {
            return Err(Diagnostic::new(format!("there is no piece {}", piece.saturating_add(1))));
        }
        let typed = state.document.as_assembled(state.problem).filter(|_| request.goal == SearchGoal::One);
        Ok(Search { results: self.searches.start(&request.window, puzzle), request, typed })
    }
}

impl Search {
    /// Searches to the end or to a stop, and hands each event to `tell` as one line of JSON.
    pub fn run(&self, tell: impl Fn(&str) + Sync) {
        let tell = |event: SearchEvent| json(&event).iter().for_each(|line| tell(line));
        let report = |progress: &Progress| {
            tell(SearchEvent::Progress { text: progress.to_string(), share: progress.share_done });
        };
        let solver_of = |puzzle| {
            Solver::new(puzzle).stop_on(&self.results.stop).on_progress(&report).disassemble(self.request.disassemble)
        };
        let solver = solver_of(&self.results.puzzle);
        tell(SearchEvent::Started { search: self.results.id });
        let ending = match self.request.goal {
            SearchGoal::Count => count(solver),
            SearchGoal::Explain => self.explain(solver, &tell),
            SearchGoal::One | SearchGoal::All => {
                match self.typed.as_ref().map(|typed| (typed, solver_of(typed).solve())) {
                    Some((typed, Ok(answer))) if answer.status == Status::Solved => {
                        self.results.typed.get_or_init(|| typed.clone());
                        answer.solutions.into_iter().for_each(|solution| _ = self.keep(solution, &tell));
                        Ok(SearchEvent::ended(format!("{} This is the assembly as typed.", self.solved())))
                    }
                    Some((_, Ok(answer))) if answer.status == Status::Locked => {
                        self.solve(solver, "The assembly as typed does not come apart, so another was sought. ", &tell)
                    }
                    _ => self.solve(solver, "", &tell),
                }
            }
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
        let text = explanation.reason(puzzle);
        if !matches!(explanation.status, Status::NoAssembly | Status::Locked) {
            return Ok(SearchEvent::Ended { text, table, unsolvable: false, repairs: None });
        }
        let limit = self.request.limit.unwrap_or(FIRST_REPAIRS).max(1);
        let solver = self.request.piece.into_iter().fold(solver.limit(limit), Solver::suspect);
        let is_complete = solver.repair_each(|repair| {
            let offer = RepairOffer::new(puzzle, &repair.change);
            lock(&self.results.repairs).push(repair.change);
            tell(SearchEvent::Repair(offer));
            ControlFlow::Continue(())
        });
        let found = lock(&self.results.repairs).len() as u64;
        let cause = if self.results.stop.load(Relaxed) { "was stopped" } else { "ran short of memory" };
        let subject = self.request.piece.map(|piece| format!(" to piece {}", piece + 1)).unwrap_or_default();
        let (repairs, verdict) = match found {
            _ if found >= limit => {
                (RepairsFound::First, format!("These are the first {found}, and there may be more."))
            }
            _ if !is_complete => {
                (RepairsFound::Partial, format!("The search for repairs {cause}, so some may be missing."))
            }
            0 => (RepairsFound::All, format!("No small change{subject} gives it a solution.")),
            _ => (RepairsFound::All, "Check them against your pieces.".to_owned()),
        };
        let offer =
            if found > 0 { format!(" Each of these changes{subject} gives it a solution.") } else { String::new() };
        Ok(SearchEvent::Ended {
            text: format!("{text}{offer} {verdict}"),
            table,
            unsolvable: false,
            repairs: Some(repairs),
        })
    }

    fn solve(&self, solver: Solver, preface: &str, tell: &dyn Fn(SearchEvent)) -> Result<SearchEvent, Diagnostic> {
        let room = (MOST_CUBES / self.results.puzzle.target().len()).clamp(1, MOST_SOLUTIONS);
        let solver = if self.request.goal == SearchGoal::All { solver.all() } else { solver };
        let is_full = |solution| {
            if self.keep(solution, tell) == room { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let answer = solver.solve_each(is_full)?;
        let found = lock(&self.results.solutions).len();
        let mut text = match (answer.status, self.request.goal) {
            (Status::Solved, SearchGoal::One) => self.solved().to_owned(),
            (Status::Solved, _) if found == room => {
                format!("The list is full at {}. Count gives the total.", words::number(room))
            }
            (Status::Solved, _) if self.request.disassemble => {
                format!("{}, up to mirror.", words::count(found, "solution"))
            }
            (Status::Solved, _) => {
                format!("{}, up to mirror. Whether they come apart was not checked.", words::count(found, "assembly"))
            }
            _ => wide_text().status(&answer),
        };
        for locked in answer.solutions {
            self.keep(locked, tell);
            text += "This is one of the locked assemblies.";
        }
        let unsolvable = matches!(answer.status, Status::NoAssembly | Status::Locked);
        Ok(SearchEvent::Ended { text: format!("{preface}{text}"), table: String::new(), unsolvable, repairs: None })
    }

    fn solved(&self) -> &'static str {
        if self.request.disassemble { "Solved." } else { "The pieces fit. Whether they come apart was not checked." }
    }

    /// Gives the number of solutions so far.
    fn keep(&self, solution: Solution, tell: &dyn Fn(SearchEvent)) -> usize {
        let moves = solution.plan().map(|plan| plan.moves().len());
        let event = SearchEvent::Solution { level: solution.long_level(), moves };
        lock(&self.results.solutions).push(solution);
        tell(event);
        lock(&self.results.solutions).len()
    }
}

fn count(solver: Solver) -> Result<SearchEvent, Diagnostic> {
    let totals = solver.count()?;
    let text = if totals.complete { "Counted." } else { "The count is not complete." }.to_owned();
    Ok(SearchEvent::Ended { text, table: wide_text().totals(&totals), unsolvable: false, repairs: None })
}

/// The page breaks its own lines.
fn wide_text() -> Text {
    Text::default().width(10_000)
}

impl SearchEvent {
    fn ended(text: String) -> Self {
        Self::Ended { text, table: String::new(), unsolvable: false, repairs: None }
    }
}

impl SearchResults {
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// The puzzle that the solutions are of.
    pub fn solved_puzzle(&self) -> &Puzzle {
        self.typed.get().unwrap_or(&self.puzzle)
    }

    pub fn solution(&self, index: usize) -> Result<Solution, Diagnostic> {
        lock(&self.solutions).get(index).cloned().ok_or_else(|| Diagnostic::new("there is no such solution"))
    }

    pub fn scene(&self, index: usize, order: Order) -> Result<String, Diagnostic> {
        let (puzzle, solution) = (self.solved_puzzle(), self.solution(index)?);
        json(&Scene::new(puzzle, &solution, &shown_steps(puzzle, &solution, order)?, ""))
    }

    pub fn repair(&self, index: usize) -> Result<Change, Diagnostic> {
        lock(&self.repairs).get(index).cloned().ok_or_else(|| Diagnostic::new("there is no such repair"))
    }
}

fn lock<T>(list: &Mutex<Vec<T>>) -> MutexGuard<'_, Vec<T>> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}
