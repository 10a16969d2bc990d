//! Parts that need not come apart, because their pieces are declared a group or are the start.

use std::collections::HashMap;

use polyburr_engine::sliding::Groups;

use crate::model::Kind;

/// The groups of one assembly.
pub struct KindGroups<'a> {
    pub kinds: &'a [Kind],
    /// For each of its pieces, an index into `kinds`.
    pub of_piece: &'a [usize],
}

impl Groups for KindGroups<'_> {
    /// It is the start, or all its pieces are in one group, without a cap, and in no other. Other parts are first
    /// tried, and excused only if they are locked.
    fn is_finished(&self, part: &mut dyn Iterator<Item = usize>) -> bool {
        let mut part = part.map(|piece| self.kind(piece));
        let Some(first) = part.next() else { return true };
        let (mut is_start, mut is_group) = (first.in_start, matches!(first.groups[..], [group] if group.cap.is_none()));
        part.all(|kind| {
            is_start &= kind.in_start;
            is_group = is_group && kind.groups == first.groups;
            is_start || is_group
        })
    }

    fn is_member(&self, piece: usize) -> bool {
        !self.kind(piece).groups.is_empty()
    }

    fn can_excuse(&self, locked: &[Vec<usize>]) -> bool {
        self.assign(locked, &HashMap::new())
    }
}

impl KindGroups<'_> {
    fn kind(&self, piece: usize) -> &Kind {
        &self.kinds[self.of_piece[piece]]
    }

    /// Whether each locked part can be given to a group within its caps. `used` counts copies by kind and group.
    fn assign(&self, locked: &[Vec<usize>], used: &HashMap<(usize, u32), u32>) -> bool {
        let Some((part, rest)) = locked.split_first() else { return true };
        self.kind(part[0]).groups.iter().any(|group| {
            let mut used = used.clone();
            let admits = |&piece: &usize| {
                let count = used.entry((self.of_piece[piece], group.id)).or_default();
                *count += 1;
                self.kind(piece).groups.iter().any(|own| own.id == group.id && own.cap.is_none_or(|cap| *count <= cap))
            };
            part.iter().all(admits) && self.assign(rest, &used)
        })
    }
}
