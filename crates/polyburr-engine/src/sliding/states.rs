//! The states that a search has reached, in the order found.
//!
//! A state is how far each piece has slid along each axis, with the part's first piece held still.

use hashbrown::HashTable;

use super::{Offset, Verdict, mix};

#[derive(Default)]
pub struct States {
    /// Numbers in a state.
    width: usize,
    numbers: Vec<i16>,
    parents: Vec<u32>,
    /// For hashing: the sum of each state's numbers, each times its own random weight. A move changes that by the
    /// weights of the numbers that it changes, so the whole state need not be read again.
    sums: Vec<u64>,
    weights: Vec<u64>,
    index: HashTable<u32>,
    most: usize,
}

/// A state that may be new.
#[derive(Default)]
pub struct NewState {
    numbers: Vec<i16>,
    sum: u64,
    parent: u32,
}

impl NewState {
    #[inline(always)]
    pub fn copy(&mut self, states: &States, parent: usize) {
        self.numbers.clear();
        self.numbers.extend_from_slice(states.get(parent));
        (self.sum, self.parent) = (states.sums[parent], parent as u32);
    }

    #[inline(always)]
    pub fn change(&mut self, states: &States, numbers: impl Iterator<Item = usize>, step: i16) -> Result<(), Verdict> {
        for at in numbers {
            self.numbers[at] = self.numbers[at].checked_add(step).ok_or(Verdict::Undecided)?;
            self.sum = self.sum.wrapping_add(states.weights[at].wrapping_mul(step as u64));
        }
        Ok(())
    }
}

impl States {
    pub fn reset(&mut self, pieces: usize, memory: usize, most_states: u64) {
        // Clearing takes time in the capacity, so one large search must not slow all later ones.
        if self.index.capacity() > 4096 + 8 * self.len() {
            *self = Self::default();
        }
        self.width = 3 * pieces;
        // The 18 is for the hash table: 5 bytes a slot, just after it has doubled and while the old one is still there.
        let bytes = size_of::<i16>() * self.width + size_of::<u32>() + size_of::<u64>() + 18;
        self.most = (memory / bytes).min(most_states.min(u32::MAX.into()) as usize);
        self.weights.extend((self.weights.len()..self.width).map(|at| hash(at as u64)));
        self.numbers.clear();
        self.parents.clear();
        self.sums.clear();
        self.index.clear();
    }

    /// The state in which nothing has moved, which must be the first.
    pub fn add_origin(&mut self) {
        self.numbers.resize(self.width, 0);
        self.parents.push(0);
        self.sums.push(0);
        self.index.insert_unique(hash(0), 0, |_| hash(0));
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn parent(&self, state: usize) -> usize {
        self.parents[state] as usize
    }

    #[inline(always)]
    pub fn offsets(&self, state: usize) -> impl Iterator<Item = Offset> {
        self.get(state).as_chunks().0.iter().map(|&[x, y, z]| Offset([x.into(), y.into(), z.into()]))
    }

    #[inline(always)]
    pub fn has(&self, state: &NewState) -> bool {
        self.holds(&state.numbers, state.sum)
    }

    /// Unless it is there already.
    #[inline(always)]
    pub fn add(&mut self, state: &NewState) -> Result<(), Verdict> {
        if self.has(state) { Ok(()) } else { self.push(&state.numbers, state.sum, state.parent) }
    }

    /// As `add`, and gives its number.
    pub fn number(&mut self, state: &NewState) -> Result<usize, Verdict> {
        let known = self.index.find(hash(state.sum), |&known| self.get(known as usize) == state.numbers);
        match known {
            Some(&known) => Ok(known as usize),
            None => self.push(&state.numbers, state.sum, state.parent).map(|()| self.len() - 1),
        }
    }

    pub fn add_all(&mut self, other: &Self) -> Result<(), Verdict> {
        for (state, (&sum, &parent)) in other.sums.iter().zip(&other.parents).enumerate() {
            if !self.holds(other.get(state), sum) {
                self.push(other.get(state), sum, parent)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn holds(&self, numbers: &[i16], sum: u64) -> bool {
        for &known in self.index.iter_hash(hash(sum)) {
            if self.get(known as usize) == numbers {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn get(&self, state: usize) -> &[i16] {
        &self.numbers[state * self.width..][..self.width]
    }

    fn push(&mut self, numbers: &[i16], sum: u64, parent: u32) -> Result<(), Verdict> {
        if self.len() >= self.most {
            return Err(Verdict::Undecided);
        }
        self.index.insert_unique(hash(sum), self.parents.len() as u32, |&known| hash(self.sums[known as usize]));
        self.numbers.extend_from_slice(numbers);
        self.parents.push(parent);
        self.sums.push(sum);
        Ok(())
    }
}

#[inline(always)]
fn hash(value: u64) -> u64 {
    mix(value, 0)
}
