//! The files that the workbench hands out.

use serde::Deserialize;

use super::source::FileFormat;
use super::{Workbench, order};
use crate::format::Written;
use crate::model::{Diagnostic, Shape};
use crate::render::mesh::{Plate, Printing};
use crate::render::page::Page;
use crate::render::sheet::Sheet;
use crate::render::text::Text;

/// A file for the user to keep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Download {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// Sentences on what it leaves out, and on how to use it.
    pub notes: Vec<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "format", rename_all = "lowercase")]
pub enum DownloadRequest {
    Toml,
    Xmpuzzle,
    Svg(SolutionChoice),
    Html(SolutionChoice),
    Stl {
        unit: f64,
    },
    #[serde(rename = "3mf")]
    ThreeMf {
        unit: f64,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SolutionChoice {
    search: u64,
    solution: usize,
    take_apart: bool,
}

impl Workbench {
    /// Writes the document, its pieces or a solution in the format that a request names. `viewer` is as for
    /// [`Page::html`].
    ///
    /// # Errors
    /// If the request is malformed, or the format's writer refuses.
    pub fn download(&self, request: &[u8], viewer: Option<&str>) -> Result<Download, Diagnostic> {
        let state = self.state()?;
        let bare = |text: String| Download { bytes: text.into_bytes(), notes: Vec::new() };
        Ok(match self.parse(request)? {
            DownloadRequest::Toml => self.work()?.written(FileFormat::Toml)?.into(),
            DownloadRequest::Xmpuzzle => {
                let mut download = Download::from(self.work()?.written(FileFormat::Xmpuzzle)?);
                let twins = state.puzzle().map(|puzzle| Text::default().twins(&puzzle));
                download.notes.extend(twins.into_iter().filter(|note| !note.is_empty()));
                download
            }
            DownloadRequest::Svg(SolutionChoice { search, solution, take_apart }) => {
                let (puzzle, solution) = self.searches.get(search)?.solution(solution)?;
                bare(Sheet::instructions(&puzzle, &solution, order(take_apart))?.svg())
            }
            DownloadRequest::Html(SolutionChoice { search, solution, take_apart }) => {
                let (puzzle, solution) = self.searches.get(search)?.solution(solution)?;
                bare(Page::new(&puzzle, &[solution], order(take_apart))?.html(viewer))
            }
            DownloadRequest::Stl { unit } => self.print(unit, Plate::stl)?,
            #[cfg(feature = "3mf")]
            DownloadRequest::ThreeMf { unit } => self.print(unit, Plate::three_mf)?,
            #[cfg(not(feature = "3mf"))]
            DownloadRequest::ThreeMf { unit: _unit } => {
                return Err(Diagnostic::unsupported("this build cannot write 3MF"));
            }
        })
    }

    fn print(&self, unit: f64, write: fn(&Plate) -> Vec<u8>) -> Result<Download, Diagnostic> {
        let mut state = self.state()?.clone();
        // Only the pieces matter, so any target will do.
        if state.problem().target.is_none() {
            state.document.set_target(state.problem, Shape::cuboid(1, 1, 1)?)?;
        }
        let plate = Plate::new(state.puzzle()?.pieces(), Printing::with_unit(unit))?;
        let [width, depth, height] = plate.size();
        let mut notes = vec![format!("The pieces take up {width:.0} x {depth:.0} mm, and {height:.0} mm in height.")];
        notes.extend(plate.warnings().iter().map(ToString::to_string));
        let overhanging: Vec<&str> = plate.needing_support().collect();
        if !overhanging.is_empty() {
            notes.push(format!("Support is needed under: {}.", overhanging.join(", ")));
        }
        Ok(Download { bytes: write(&plate), notes })
    }
}

impl From<Written> for Download {
    fn from(written: Written) -> Self {
        Self { notes: written.note().into_iter().collect(), bytes: written.bytes }
    }
}
