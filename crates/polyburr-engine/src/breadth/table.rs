//! A hash table from states to counts, in one array of words.
//!
//! An *entry* is a state of `N` words and then its count, the lowest limb first. The number of limbs
//! is known only at run time, and keeping them beside the state makes an addition one cache miss.

pub struct Table<const N: usize> {
    words: Vec<u64>,
    format: Format,
    places: usize,
    pub len: usize,
}

/// What the tables of one layer share.
#[derive(Clone, Copy)]
pub struct Format {
    /// The words of an entry.
    pub stride: usize,
    /// It differs from layer to layer. States are read in the order of their old hash, and under the same hash they
    /// would crowd into one end of a table that is still small, which makes linear probing slow.
    pub seed: u64,
}

impl Format {
    /// Tables use the upper half, so the lower is free for choosing among them.
    #[inline]
    pub fn hash(self, state: &[u64]) -> u64 {
        let mix = |value: u64| {
            let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        mix(state.iter().fold(self.seed, |hash, &word| mix(hash ^ word)))
    }

    pub fn bytes(self, places: usize) -> usize {
        8 * self.stride * places
    }
}

impl<const N: usize> Table<N> {
    pub fn new(format: Format, places: usize) -> Self {
        Self { words: vec![0; format.stride * places], format, places, len: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.format.bytes(self.places)
    }

    /// Runs of so many places. A place is empty if its first word is zero.
    pub fn runs(&self, places: usize) -> impl Iterator<Item = &[u64]> {
        self.words.chunks(places * self.format.stride)
    }

    /// Adds the entries' counts to those of their states. It gives up if `may_grow` refuses it so many more bytes.
    pub fn add_all(&mut self, entries: &[u64], may_grow: impl Fn(usize) -> bool) {
        for entry in entries.chunks_exact(self.format.stride) {
            if self.is_crowded() {
                return;
            }
            self.add(entry);
            if self.is_crowded() && may_grow(self.bytes()) {
                let old = std::mem::replace(self, Self::new(self.format, 2 * self.places));
                old.runs(1).filter(|entry| entry[0] != 0).for_each(|entry| self.add(entry));
            }
        }
    }

    fn is_crowded(&self) -> bool {
        4 * self.len > 3 * self.places
    }

    #[inline]
    fn add(&mut self, entry: &[u64]) {
        let mut at = ((u128::from(self.format.hash(&entry[..N])) * self.places as u128) >> 64) as usize;
        loop {
            let place = &mut self.words[at * entry.len()..][..entry.len()];
            if place[0] == 0 {
                place[..N].copy_from_slice(&entry[..N]);
                self.len += 1;
            } else if place[..N] != entry[..N] {
                at = if at + 1 == self.places { 0 } else { at + 1 };
                continue;
            }
            let mut carry = 0;
            for (limb, &more) in place[N..].iter_mut().zip(&entry[N..]) {
                let sum = u128::from(*limb) + u128::from(more) + carry;
                (*limb, carry) = (sum as u64, sum >> 64);
            }
            return assert!(carry == 0, "a layer has limbs enough for the sum of all its counts");
        }
    }
}
