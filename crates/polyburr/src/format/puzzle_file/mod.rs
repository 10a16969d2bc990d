//! The puzzle file, which is TOML. `docs/puzzle-file.md` describes it.

mod comments;
mod named_shape;
mod read;
mod rewrite;
#[cfg(test)]
mod tests;
mod tree;
mod value;
mod write;

pub use read::{read, recognises};
pub use rewrite::rewrite;
#[cfg(test)]
pub use rewrite::same;

/// The newest version of the format.
const VERSION: u32 = 1;

/// The marks of the rule colours in a `paint` drawing, from 0 for none.
const PAINT: &str = ".123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@$";
