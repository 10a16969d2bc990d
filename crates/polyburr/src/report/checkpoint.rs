//! The checkpoint file: a line with the version, a line of JSON, and a line with that line's checksum.
//!
//! Later releases must read what this one writes, so the JSON has types of its own here.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::answer::json;
use crate::assemble::{Placement, SearchPlan};
use crate::model::Diagnostic;
use crate::run::long::fingerprint::checksum;
use crate::run::long::{SearchKind, Subject};
use crate::run::{Checkpoint, Part};
use crate::search::{Frontier, Pending, Subtree, Sums, Tally};
use polyburr_engine::cover::{Step, Unit};

const HEADING: &str = "polyburr checkpoint ";
/// Version 2 differs only in the log of a count by set with solutions, so all else is still written as version 1.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct CheckpointJson {
    #[serde(with = "SearchJson")]
    search: SearchKind,
    disassemble: bool,
    min_level: u32,
    memory: u64,
    part: Option<(u32, u32)>,
    puzzle: String,
    options: String,
    sharing: Option<String>,
    milliseconds: u64,
    given: u64,
    bookmark: String,
    #[serde(with = "TallyJson")]
    totals: Tally,
    holes: Option<u32>,
    cases: Vec<Vec<Placement>>,
    lead: Option<u32>,
    #[serde(default)]
    expected_nodes: u64,
    pending: Vec<PendingJson>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "SearchKind", rename_all = "kebab-case")]
enum SearchJson {
    Count,
    CountBySet,
    SolveAll,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Tally")]
struct TallyJson {
    assemblies: Sums,
    solutions: Sums,
    levels: BTreeMap<u32, u64>,
    undecided: u64,
    highest_passed_over: Option<u32>,
    nodes: u64,
    locked: Option<Vec<(usize, Placement)>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PendingJson {
    /// A step `n` chooses option `n`, and `-1 - n` excludes it.
    Unit {
        case: u32,
        fixed: usize,
        steps: Vec<i32>,
    },
    Solutions(Vec<Vec<Placement>>),
}

impl Checkpoint {
    /// The bytes of a checkpoint file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { subject, options, plan, sharing, memory, frontier, given, elapsed, bookmark } = self.clone();
        let version = if subject.search == SearchKind::CountBySet && subject.disassemble { VERSION } else { 1 };
        let body = json(&CheckpointJson {
            search: subject.search,
            disassemble: subject.disassemble,
            min_level: subject.min_level,
            memory,
            part: subject.part.map(|part| (part.number(), part.of())),
            puzzle: subject.puzzle,
            options,
            sharing,
            milliseconds: elapsed.as_millis() as u64,
            given,
            bookmark,
            totals: frontier.tally,
            holes: plan.holes,
            cases: plan.cases,
            lead: plan.lead,
            expected_nodes: plan.nodes,
            pending: frontier.pending.into_iter().map(PendingJson::from).collect(),
        });
        format!("{HEADING}{version}\n{body}\nsha256 {}\n", checksum(body.as_bytes())).into_bytes()
    }

    /// Reads a checkpoint file.
    ///
    /// # Errors
    /// If it is something else, is damaged, or is of a later version.
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let refusal = |message: &str| {
            Diagnostic::new(message).in_text().with_hint("to start afresh, name a file that does not exist")
        };
        let damaged = |cause: &str| refusal(&format!("the checkpoint is damaged: {cause}"));
        let text = crate::format::text::decode(bytes);
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let heading = lines.next().ok_or_else(|| refusal("the file is empty, and not a checkpoint"))?;
        let version = heading.strip_prefix(HEADING).ok_or_else(|| refusal("the file is not a checkpoint"))?;
        match version.parse::<u32>() {
            Ok(1..=VERSION) => {}
            Ok(later) if later > VERSION => {
                let message = format!("the checkpoint is of version {later}, and this release reads up to {VERSION}");
                return Err(Diagnostic::unsupported(message).with_hint("use a later release"));
            }
            _ => return Err(damaged("it has no version")),
        }
        let (body, sum) = lines.next().zip(lines.next()).ok_or_else(|| damaged("it is cut short"))?;
        if sum.strip_prefix("sha256 ") != Some(&checksum(body.as_bytes())) || lines.next().is_some() {
            return Err(damaged("its checksum does not match"));
        }
        let saved: CheckpointJson = serde_json::from_str(body).map_err(|error| damaged(&error.to_string()))?;
        saved.checked().ok_or_else(|| damaged("it contradicts itself"))
    }
}

impl CheckpointJson {
    fn checked(self) -> Option<Checkpoint> {
        let Self { search, disassemble, min_level, puzzle, .. } = self;
        let part = self.part.map(|(number, of)| Part::new(number, of)).transpose().ok()?;
        let pending = self.pending.into_iter().map(PendingJson::checked).collect::<Option<_>>()?;
        Some(Checkpoint {
            subject: Subject { search, disassemble, min_level, part, puzzle },
            options: self.options,
            plan: SearchPlan { holes: self.holes, cases: self.cases, lead: self.lead, nodes: self.expected_nodes },
            sharing: self.sharing,
            memory: self.memory,
            frontier: Frontier { tally: self.totals, pending },
            given: self.given,
            elapsed: Duration::from_millis(self.milliseconds),
            bookmark: self.bookmark,
        })
    }
}

impl From<Pending> for PendingJson {
    fn from(pending: Pending) -> Self {
        let number = |step| match step {
            Step::Choose(option) => option as i32,
            Step::Exclude(option) => -1 - option as i32,
        };
        match pending {
            Pending::Subtree(Subtree { case, unit }) => {
                Self::Unit { case, fixed: unit.fixed, steps: unit.steps.into_iter().map(number).collect() }
            }
            Pending::Solutions(solutions) => Self::Solutions(solutions),
        }
    }
}

impl PendingJson {
    fn checked(self) -> Option<Pending> {
        let step =
            |number: i32| u32::try_from(number).map_or_else(|_| Step::Exclude((-1 - number) as u32), Step::Choose);
        match self {
            Self::Unit { case, fixed, steps } => (fixed <= steps.len()).then(|| {
                Pending::Subtree(Subtree { case, unit: Unit { steps: steps.into_iter().map(step).collect(), fixed } })
            }),
            Self::Solutions(solutions) => Some(Pending::Solutions(solutions)),
        }
    }
}
