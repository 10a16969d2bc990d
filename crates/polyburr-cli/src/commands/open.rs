//! `polyburr open`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use polyburr::{Diagnostic, Workbench};

use crate::failure::Failure;
use crate::input::PuzzleOptions;
use crate::server::{Server, Session};
use crate::{Exit, terminal};

#[derive(Args)]
pub struct Open {
    /// A puzzle file, - for standard input, or a name from `polyburr list` [default: the start page]
    #[arg(value_hint = ValueHint::FilePath, conflicts_with = "burr")]
    input: Option<PathBuf>,
    /// The port to listen on, on this computer only [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and leave it to you to open it
    #[arg(long)]
    no_browser: bool,
    #[command(flatten)]
    options: PuzzleOptions,
}

impl Open {
    pub fn run(self) -> Result<Exit, Failure> {
        let workbench = self.workbench()?;
        let server = Server::bind(self.port.unwrap_or(0))?;
        let file = self.input.as_deref().filter(|path| path.is_file()).and_then(|path| path.canonicalize().ok());
        let subject = self.subject(file.as_ref(), &workbench);
        // What the options have altered is not what the file holds.
        let session = Session::new(workbench, file.filter(|_| !self.options.alters_the_document()), &subject);
        terminal::print(&format!("{}\n", server.address()))?;
        if !self.no_browser {
            terminal::note("The workbench runs until you press Ctrl-C here, or close this window.");
            if open::that_detached(server.address()).is_err() {
                terminal::note("No browser could be started. Open the address above in one.");
            }
        }
        server.serve(session);
        Ok(Exit::Done)
    }

    /// Tells one puzzle's draft from another's.
    fn subject(&self, file: Option<&PathBuf>, workbench: &Workbench) -> String {
        let name = file.or(self.input.as_ref()).map(|path| path.to_string_lossy().into_owned());
        match name.filter(|name| name != "-" && !self.options.alters_the_document()) {
            Some(name) => name,
            None => {
                let contents = workbench.opened_document().and_then(|document| document.to_toml().ok());
                contents.map(|written| String::from_utf8_lossy(&written.bytes).into_owned()).unwrap_or_default()
            }
        }
    }

    fn workbench(&self) -> Result<Workbench, Failure> {
        if self.input.is_some() || self.options.burr.is_some() {
            return Ok(Workbench::open(self.options.document(self.input.as_deref())?, self.options.problem())?);
        }
        if self.options.changes_the_puzzle() {
            return Err(Diagnostic::new("--target, --length, --problem and --mirror need a puzzle to open").into());
        }
        Ok(Workbench::default())
    }
}
