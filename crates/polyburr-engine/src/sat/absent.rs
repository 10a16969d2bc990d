//! Stands in for the search when the library is built without its feature `sat`.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::{Counters, Formula, Outcome};
use crate::Control;

pub struct SatSolver<'a> {
    never: Infallible,
    control: PhantomData<&'a ()>,
    pub literals: usize,
}

impl<'a> SatSolver<'a> {
    pub fn new(_: &Formula, _: &'a Control) -> Option<Self> {
        None
    }

    pub fn advance(&mut self) -> Outcome {
        match self.never {}
    }

    pub fn rule_out(&mut self, _: &[u32], _: &[u32]) {}

    pub fn counters(&self) -> Counters {
        match self.never {}
    }
}
