//! The built-in puzzle that the user's pieces are.

use serde::Serialize;

use super::naming;
use super::state::EditorState;
use crate::catalogue::{Likeness, recognise};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LikenessView {
    /// By which to open it.
    name: &'static str,
    text: String,
}

impl LikenessView {
    /// `None` if they are like none, or the document says so already.
    pub fn new(state: &EditorState) -> Option<Self> {
        let puzzle = state.puzzle().ok()?;
        let Likeness { name, title, mirrored, stranger, lacks_one } = recognise(&puzzle)?;
        let difference = match (stranger.map(|(piece, _)| naming::phrase(&puzzle, piece)), lacks_one) {
            (Some(piece), true) => format!(", except for {piece}"),
            (Some(piece), false) => format!(", with {piece} as well"),
            (None, true) => ", with one missing".to_owned(),
            (None, false) => String::new(),
        };
        let text = match mirrored {
            true => format!("These are mirror images of the pieces of “{title}”{difference}. Some are made that way."),
            false => format!("These are the pieces of “{title}”{difference}."),
        };
        (title != state.document.name).then_some(Self { name, text })
    }
}
