//! Many short lists of numbers in one allocation.

use crate::{Control, Stopped};

#[derive(Clone, Debug)]
pub struct Lists {
    starts: Vec<usize>,
    entries: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }
}

impl Lists {
    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.entries.extend(list);
        self.starts.push(self.entries.len());
    }

    /// Leaves no list, and keeps the memory.
    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.entries.clear();
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The total length of all lists.
    pub fn entries(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, index: u32) -> &[u32] {
        &self.entries[self.starts[index as usize]..self.starts[index as usize + 1]]
    }

    /// The entries of all lists before this one.
    pub fn before(&self, index: u32) -> &[u32] {
        &self.entries[..self.starts[index as usize]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|ends| &self.entries[ends[0]..ends[1]])
    }

    /// For each value below `values`, the lists that hold it, in rising order.
    pub fn transposed(&self, values: usize, control: &Control) -> Result<Self, Stopped> {
        let (mut starts, mut pacer) = (vec![0; values + 1], control.pacer());
        for some in self.entries.chunks(1024) {
            pacer.after(some.len())?;
            some.iter().for_each(|&value| starts[value as usize + 1] += 1);
        }
        for value in 0..values {
            starts[value + 1] += starts[value];
        }
        let mut next = starts.clone();
        let mut entries = vec![0; self.entries.len()];
        for (index, list) in self.iter().enumerate() {
            pacer.after(list.len())?;
            for &value in list {
                entries[next[value as usize]] = index as u32;
                next[value as usize] += 1;
            }
        }
        Ok(Self { starts, entries })
    }
}
