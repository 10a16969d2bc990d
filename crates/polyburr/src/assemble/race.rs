//! Races approaches to a search: random probes estimate each one's tree, and the worse drop out.
//!
//! Each candidate has its own seeded probes and work is counted, so every run makes the same choice
//! on any number of threads.

use std::sync::Arc;

use polyburr_engine::cover::{Cover, Walker};
use polyburr_engine::{Control, Stopped, parallel};

use super::cases::Cases;
use crate::model::SharedSort;

/// A probe takes about as long as 15,000 nodes, so this spends up to 5% of the search on a race.
const NODES_PER_PROBE: f64 = 300_000.0;
/// The relative error of a single probe. A candidate stays in the race while it is within that of the leader.
const SCATTER: f64 = 0.6;
/// The weight of a case in a sample. A case that has symmetry left will be divided again, and so shrink: it gets less.
const SHARES: usize = 4;
/// Until this much work is done, threads would take longer to start than to help.
const WORTH_THREADS: u64 = 500_000;

/// How to divide a search, and which item to begin it with.
#[derive(Clone)]
pub struct Approach {
    pub cases: Arc<Cases>,
    pub lead: Option<u32>,
}

pub struct Candidate {
    pub approach: Approach,
    random: fastrand::Rng,
    probes: u32,
    /// Of all probes: their estimates, and their work.
    sum: f64,
    work: u64,
}

impl Candidate {
    pub fn nodes(&self) -> f64 {
        self.sum / f64::from(self.probes.max(1))
    }

    /// In proportion to the time of the search: dearer nodes make dearer probes.
    pub fn cost(&self) -> f64 {
        self.nodes() * self.work_per_probe() as f64
    }

    fn work_per_probe(&self) -> u64 {
        self.work / u64::from(self.probes.max(1)) + 1
    }
}

#[derive(Clone, Copy)]
pub struct StrategyRace<'a> {
    pub cover: &'a Cover,
    /// The size of the group that the cases break.
    pub symmetries: usize,
    /// The most to spend on one race.
    pub work: u64,
    pub control: &'a Control<'a>,
}

impl StrategyRace<'_> {
    /// A candidate with a first estimate.
    pub fn try_out(&self, approach: Approach) -> Result<Candidate, Stopped> {
        let mut candidate = enter(approach, 0);
        self.probe(&mut candidate, &mut self.cover.walker(), 1)?;
        Ok(candidate)
    }

    /// The probes that a search like this one repays.
    pub fn probes_for(&self, candidate: &Candidate) -> u64 {
        ((candidate.nodes() / NODES_PER_PROBE) as u64).min(self.work / candidate.work_per_probe())
    }

    /// The challengers come the likeliest first, and only as many start as there are probes for.
    pub fn run(
        &self,
        first: Candidate,
        challengers: impl Iterator<Item = Result<Approach, Stopped>>,
    ) -> Result<Candidate, Stopped> {
        let (starters, mut spent) = (self.probes_for(&first).min(1000) as usize, 0);
        let threads = if first.work_per_probe() < WORTH_THREADS { 1 } else { self.control.threads() };
        let challengers = challengers.take(starters).zip(1..).map(|(approach, seed)| Ok(enter(approach?, seed)));
        let mut field = [Ok(first)].into_iter().chain(challengers).collect::<Result<Vec<_>, Stopped>>()?;
        let mut walkers: Vec<Option<Walker>> = (0..threads).map(|_| None).collect();
        for probes in (0..16).map(|round| 1 << round) {
            if field.len() == 1 {
                break;
            }
            let behind: Vec<_> = field.iter_mut().filter(|candidate| candidate.probes < probes).collect();
            spent += behind.iter().map(|candidate| u64::from(probes - candidate.probes)).sum::<u64>();
            let probed = parallel::map(&mut walkers, behind, |walker, candidate| {
                self.probe(candidate, walker.get_or_insert_with(|| self.cover.walker()), probes)
            });
            probed.into_iter().collect::<Result<(), _>>()?;

            field.order_by(|a, b| a.nodes().total_cmp(&b.nodes()));
            // The budget follows the size of the search. The leader's estimate is biased low, as it was picked for
            // being low, so one from further down the field is used.
            if spent >= self.probes_for(&field[field.len() / 3]) {
                break;
            }
            let within_reach = field[0].nodes() * (1.0 + SCATTER / f64::from(probes).sqrt());
            field.truncate(field.len().div_ceil(2));
            field.retain(|candidate| candidate.nodes() <= within_reach);
        }
        Ok(field.swap_remove(0))
    }

    /// Goes on until the candidate has had so many probes.
    fn probe(&self, candidate: &mut Candidate, walker: &mut Walker, probes: u32) -> Result<(), Stopped> {
        let Candidate { approach: Approach { cases, lead }, random, .. } = candidate;
        walker.lead_with(*lead);
        let all_at_once = cases.first_orbits().map(|orbits| {
            let shares = |orbit| (SHARES * orbits.get(orbit).len()).div_ceil(self.symmetries);
            walker.probe_lists((orbits, shares), probes - candidate.probes, random, self.control)
        });
        let (sum, work) = match all_at_once.transpose()?.flatten() {
            Some((sum, work)) => (sum / SHARES as f64, work),
            None if cases.len() == 0 => (0.0, 0),
            None => (candidate.probes..probes).try_fold((0.0, 0), |(sum, work), probe| {
                // Steps of the golden ratio spread the probes evenly over the cases, however few they are.
                let case = (f64::from(probe) * 0.618_033_988_749_895).fract() * f64::from(cases.len());
                let (nodes, more) = walker.probe(cases.steps(case as u32), random, self.control)?;
                Ok((sum + nodes * f64::from(cases.len()), work + more))
            })?,
        };
        (candidate.probes, candidate.sum, candidate.work) = (probes, candidate.sum + sum, candidate.work + work);
        Ok(())
    }
}

fn enter(approach: Approach, seed: u64) -> Candidate {
    Candidate { approach, random: fastrand::Rng::with_seed(seed), probes: 0, sum: 0.0, work: 0 }
}
