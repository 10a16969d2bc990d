//! Generates the page's TypeScript types from the Rust ones, and fails if the committed files are stale.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::download::DownloadRequest;
use super::draft_list::DraftView;
use super::explore::{MapView, PositionView};
use super::file::StorageView;
use super::likeness::LikenessView;
use super::preview::Preview;
use super::search::SearchRequest;
use super::search::event::SearchEvent;
use super::share::SharedView;
use super::view::{FaultView, ShapeView, View};
use super::{Call, Seen};
use crate::render::page::Scene;

const COMMAND: &str = "UPDATE_TYPES=1 cargo test -p polyburr --lib typescript";

/// The declaration of each type visited and of all that it is made of, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        // Only derived types have a path. The others are TypeScript's own.
        if T::output_path().is_some() {
            let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config));
            let lines = declaration.lines().map(|line| format!("{}\n", line.trim_end()));
            let text = lines.collect::<String>().replace("} | {", "}\n  | {");
            let other = self.0.insert(T::ident(&config), text.clone());
            assert!(other.as_ref().is_none_or(|other| *other == text), "two types are called {}", T::ident(&config));
            // A type may contain itself.
            if other.is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

impl Declarations {
    fn check(&self, file: &str, imports: &str) {
        let declarations: String = self.0.values().map(|declaration| format!("\n{declaration}")).collect();
        let text =
            format!("// Generated from the library's types. Do not edit: run `{COMMAND}`.\n{imports}{declarations}");
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/src").join(file);
        if env::var_os("UPDATE_TYPES").is_some() {
            fs::write(&path, &text).unwrap();
        }
        // Git may have changed the line ends.
        assert!(fs::read_to_string(path).unwrap().lines().eq(text.lines()), "{file} is stale: run `{COMMAND}`");
    }
}

#[test]
fn the_generated_types_are_up_to_date() {
    let mut scene = Declarations::default();
    scene.visit::<Scene>();
    scene.check("viewer/scene.ts", "");

    let mut api = Declarations::default();
    api.visit::<Call>();
    api.visit::<View>();
    api.visit::<ShapeView>();
    api.visit::<Seen>();
    api.visit::<LikenessView>();
    api.visit::<SharedView>();
    api.visit::<PositionView>();
    api.visit::<MapView>();
    api.visit::<Preview>();
    api.visit::<DraftView>();
    api.visit::<StorageView>();
    api.visit::<FaultView>();
    api.visit::<SearchRequest>();
    api.visit::<SearchEvent>();
    api.visit::<DownloadRequest>();
    api.0.remove("Cell");
    api.check("workbench/api.ts", "import type { Cell } from \"../viewer/scene\";\n");
}
