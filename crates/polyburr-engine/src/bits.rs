//! Sets of small numbers, as the bits of words.

/// The positions of the set bits of a word, rising.
#[inline(always)]
pub fn bits(word: u64) -> impl Iterator<Item = usize> {
    Bits(word)
}

/// The positions of the set bits of a run of words, rising.
#[inline(always)]
pub fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(at, word)| bits(word).map(move |bit| at * 64 + bit))
}

/// Clears the lowest set bit, and returns its position.
#[inline(always)]
pub fn take_lowest(word: &mut u64) -> usize {
    let position = word.trailing_zeros() as usize % 64;
    *word &= word.wrapping_sub(1);
    position
}

struct Bits(u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 { None } else { Some(take_lowest(&mut self.0)) }
    }
}
