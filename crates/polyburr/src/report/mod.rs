//! What a search gives or takes, for other programs: results as JSON and CSV, checkpoints, and a puzzle as input for
//! other solvers.

pub mod answer;
mod checkpoint;
mod design;
mod dlx;
mod estimate;
mod explanation;
mod logic;
pub mod merge;
mod mobility;
mod ranking;
pub mod sets;
