//! Among at most eight pieces, finds all the sets that can move at once, with a bit for each of the 256.

use crate::bits::take_lowest;

pub const FEW: usize = 8;

/// A set of pieces, one bit each.
pub type Subset = u8;
/// A bit for each subset.
type Family = [u64; 4];

/// For each subset, those that hold all of it.
static SUPERSETS: [Family; 256] = {
    let (mut supersets, mut at) = ([[0; _]; _], 0);
    while at < 256 * 256 {
        let (inner, outer) = (at / 256, at % 256);
        supersets[inner][outer / 64] |= ((outer & inner == inner) as u64) << (outer % 64);
        at += 1;
    }
    supersets
};

/// Those within the part that hold each piece's `blockers` if they hold the piece, other than none and all.
#[inline(always)]
pub fn movable(part: Subset, blockers: [Subset; FEW]) -> impl Iterator<Item = Subset> {
    let mut free = [u64::MAX; 4];
    for (piece, blockers) in blockers.into_iter().enumerate() {
        let is_in_part = 0_u64.wrapping_sub((part >> piece & 1).into());
        for (word, free) in free.iter_mut().enumerate() {
            *free &= !SUPERSETS[1 << piece][word] | SUPERSETS[usize::from(blockers)][word] & is_in_part;
        }
    }
    // Of those within the part, it alone holds all of it.
    free.iter_mut().zip(SUPERSETS[usize::from(part)]).for_each(|(free, all)| *free &= !all);
    let (mut word, mut left) = (0, free[0] & !1);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while left == 0 {
                word += 1;
                left = *free.get(usize::from(word)).filter(|_| word <= part / 64)?;
            }
            Some(64 * word + take_lowest(&mut left) as Subset)
        },
    )
}
