//! Many short lists of numbers in one allocation.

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
    pub fn transposed(&self, values: usize) -> Self {
        let mut starts = vec![0; values + 1];
        for &value in &self.entries {
            starts[value as usize + 1] += 1;
        }
        for value in 0..values {
            starts[value + 1] += starts[value];
        }
        let mut next = starts.clone();
        let mut entries = vec![0; self.entries.len()];
        for (index, list) in self.iter().enumerate() {
            for &value in list {
                entries[next[value as usize]] = index as u32;
                next[value as usize] += 1;
            }
        }
        Self { starts, entries }
    }
}
