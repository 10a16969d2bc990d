//! Stands in for the search when the library is built without its feature `sat`.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Effort, Formula, Outcome};

pub struct Search {
    never: Infallible,
    pub literals: usize,
}

impl Search {
    pub fn new(_: &Formula, _: Arc<AtomicBool>) -> Option<Self> {
        None
    }

    pub fn advance(&mut self) -> Outcome {
        match self.never {}
    }

    pub fn rule_out(&mut self, _: &[u32], _: &[u32]) {}

    pub fn effort(&self) -> Effort {
        match self.never {}
    }
}
