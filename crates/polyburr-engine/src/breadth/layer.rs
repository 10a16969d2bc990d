//! All states between two steps, and the making of the next layer on many threads.
//!
//! The states are spread over several [`Table`]s by their hash. Each thread reads a run of the old
//! layer, and collects what follows from it in a batch for each new table. A layer's work and size
//! only grow while it is made, to totals that no order of events changes, so whether it keeps within
//! its room is the same on any number of threads.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use num_bigint::BigUint;

use super::Halt;
use super::step::{PRESENT, Step};
use super::table::{Format, Table};

const MOST_TABLES: u64 = 64;
/// A layer gets a table, and at most a thread, for each so many successors that it may have.
const SUCCESSORS_PER_TABLE: u64 = 16_384;
/// The limits are checked after about so many successors, at most.
const SUCCESSORS_PER_RUN: u64 = 8_192;
const WORDS_PER_BATCH: usize = 512;

/// What one step may use.
pub struct Room<'a> {
    pub work: u64,
    /// For the old layer and the new one together.
    pub bytes: usize,
    pub threads: usize,
    pub interrupted: &'a dyn Fn() -> bool,
}

pub struct Layer<const N: usize> {
    tables: Vec<Table<N>>,
    format: Format,
    pub states: u64,
    /// The sum of the counts.
    pub paths: BigUint,
    /// What it took to make this from the layer before.
    pub work: u64,
}

/// The next layer, while it is made.
struct Making<'a, const N: usize> {
    old: Format,
    runs: Vec<&'a [u64]>,
    next_run: AtomicUsize,
    step: &'a Step<N>,
    new: Format,
    tables: Vec<Mutex<Table<N>>>,
    work: AtomicU64,
    most_work: u64,
    bytes: AtomicUsize,
    most_bytes: usize,
    stopped: AtomicBool,
}

impl<const N: usize> Layer<N> {
    /// Nothing is used yet, in one way.
    pub fn first() -> Self {
        let format = Format { stride: N + 1, seed: 1 };
        let (mut table, mut entry) = (Table::new(format, 4), vec![0; N + 1]);
        (entry[0], entry[N]) = (PRESENT, 1);
        table.add_all(&entry, |_| true);
        Self { tables: vec![table], format, states: 1, paths: 1_u8.into(), work: 0 }
    }

    pub fn advance(&self, step: &Step<N>, room: Room) -> Result<Self, Halt> {
        let making = self.begin(step, &room)?;
        let paths = std::thread::scope(|scope| {
            let help = |_| std::thread::Builder::new().spawn_scoped(scope, || making.take_part(&|| false)).ok();
            let helpers: Vec<_> = (1..room.threads.min(making.tables.len())).filter_map(help).collect();
            let own = making.take_part(room.interrupted);
            let theirs = helpers.into_iter().map(|helper| helper.join());
            theirs.fold(own, |sum, paths| sum + paths.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        if let Some(halt) = making.halt() {
            return Err(halt);
        }
        let tables = making.tables.into_iter().map(|table| table.into_inner().unwrap_or_else(PoisonError::into_inner));
        let tables: Vec<_> = tables.collect();
        let states = tables.iter().map(|table| table.len as u64).sum();
        Ok(Self { tables, format: making.new, states, paths, work: making.work.into_inner() })
    }

    fn begin<'a>(&'a self, step: &'a Step<N>, room: &Room) -> Result<Making<'a, N>, Halt> {
        // No count can pass the sum of them all.
        let limbs = (&self.paths * step.most_successors()).bits().div_ceil(64) as usize;
        let new = Format { stride: N + limbs, seed: self.format.hash(&[0]) };
        let tables = (self.states * step.most_successors() / SUCCESSORS_PER_TABLE).clamp(1, MOST_TABLES) as usize;
        let places = 2 * self.states as usize / tables + 8;
        let bytes = self.tables.iter().map(Table::bytes).sum::<usize>() + tables * new.bytes(places);
        if bytes > room.bytes {
            return Err(Halt::OutOfReach);
        }
        let run = (SUCCESSORS_PER_RUN / step.most_successors()).max(16) as usize;
        Ok(Making {
            old: self.format,
            runs: self.tables.iter().flat_map(|table| table.runs(run)).collect(),
            next_run: 0.into(),
            step,
            new,
            tables: (0..tables).map(|_| Mutex::new(Table::new(new, places))).collect(),
            work: 0.into(),
            most_work: room.work,
            bytes: bytes.into(),
            most_bytes: room.bytes,
            stopped: false.into(),
        })
    }
}

impl<const N: usize> Making<'_, N> {
    fn halt(&self) -> Option<Halt> {
        let is_over = self.work.load(Relaxed) > self.most_work || self.bytes.load(Relaxed) > self.most_bytes;
        if self.stopped.load(Relaxed) { Some(Halt::Stopped) } else { is_over.then_some(Halt::OutOfReach) }
    }

    /// One thread's share. Returns the sum of the counts that it added.
    fn take_part(&self, interrupted: &dyn Fn() -> bool) -> BigUint {
        let mut batches = vec![Vec::new(); self.tables.len()];
        let mut sums = vec![0; self.old.stride - N];
        while let Some(run) = self.runs.get(self.next_run.fetch_add(1, Relaxed)).filter(|_| self.halt().is_none()) {
            self.work.fetch_add(self.expand(run, &mut batches, &mut sums), Relaxed);
            if interrupted() {
                self.stopped.store(true, Relaxed);
            }
        }
        batches.iter_mut().enumerate().for_each(|(table, batch)| self.flush(table, batch));
        sums.into_iter().rev().fold(BigUint::ZERO, |higher, sum| (higher << 64) + sum)
    }

    /// Adds to `sums` limb by limb, without carrying. Returns the work.
    fn expand(&self, run: &[u64], batches: &mut [Vec<u64>], sums: &mut [u128]) -> u64 {
        let mut work = 0;
        for entry in run.chunks_exact(self.old.stride).filter(|entry| entry[0] != 0) {
            let (count, mut successors) = (&entry[N..], 0_u64);
            self.step.successors(std::array::from_fn(|word| entry[word]), |state| {
                let table = ((self.new.hash(&state) as u32 as u64 * batches.len() as u64) >> 32) as usize;
                let batch = &mut batches[table];
                batch.extend_from_slice(&state);
                batch.extend((0..self.new.stride - N).map(|limb| count.get(limb).copied().unwrap_or(0)));
                if batch.len() >= WORDS_PER_BATCH {
                    self.flush(table, batch);
                }
                successors += 1;
            });
            sums.iter_mut().zip(count).for_each(|(sum, &limb)| *sum += u128::from(limb) * u128::from(successors));
            work += 1 + successors;
        }
        work
    }

    fn flush(&self, table: usize, batch: &mut Vec<u64>) {
        let may_grow = |more| self.bytes.fetch_add(more, Relaxed) + more <= self.most_bytes;
        self.tables[table].lock().unwrap_or_else(PoisonError::into_inner).add_all(batch, may_grow);
        batch.clear();
    }
}
