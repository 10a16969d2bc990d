//! What each address does. None takes the path of a file.

use std::io::{Read, Write};
use std::net::Shutdown;
use std::sync::{Mutex, PoisonError};
use std::thread;

use polyburr::{Diagnostic, Search};
use serde_json::json;

use super::Session;
use super::http::{Connection, Head, Refusal};
use crate::output::VIEWER;

/// Empty if the build could not make it.
pub const SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/workbench.js"));
const PAGE: &str = include_str!(concat!(env!("OUT_DIR"), "/index.html"));
const JSON: &str = "application/json";
const MOST_REQUEST_MIB: usize = 1;
const MOST_FILE_MIB: usize = 64;

pub fn answer(head: &Head, connection: &mut Connection, session: &Mutex<Session>) -> Result<(), Refusal> {
    // A failed edit changes nothing, so the session is sound even after a panic.
    let session = || session.lock().unwrap_or_else(PoisonError::into_inner);
    let body = match (head.method.as_str(), head.path.as_str()) {
        ("POST", "/api/read") => connection.read_body(head, MOST_FILE_MIB)?,
        ("POST", _) if head.path.starts_with("/api/") => connection.read_body(head, MOST_REQUEST_MIB)?,
        _ => Vec::new(),
    };
    match (head.method.as_str(), head.path.as_str()) {
        ("GET", "/") => connection.reply("text/html; charset=utf-8", PAGE.as_bytes()),
        ("GET", "/workbench.js") => connection.reply("text/javascript; charset=utf-8", SCRIPT.as_bytes()),
        ("POST", "/api/call") => {
            let reply = session().change(|workbench| workbench.call(&body))?;
            connection.reply(JSON, reply.as_bytes());
        }
        ("POST", "/api/read") => {
            // Only to show. It is a JSON string, since a header has room for ASCII alone.
            let name: String = serde_json::from_str(head.header("File-Name")?.unwrap_or(r#""""#))
                .map_err(|_| Diagnostic::new("the file's name is malformed"))?;
            let reply = session().change(|workbench| workbench.read_file(&name, &body))?;
            connection.reply(JSON, reply.as_bytes());
        }
        ("POST", "/api/save") => {
            let notes = session().save(&body)?;
            connection.reply(JSON, json!(notes).to_string().as_bytes());
        }
        ("POST", "/api/download") => {
            let download = session().workbench.download(&body, Some(VIEWER))?;
            let notes = format!("{}\n", json!(download.notes));
            connection.reply("application/octet-stream", &[notes.into_bytes(), download.bytes].concat());
        }
        ("POST", "/api/search") => {
            let search = session().workbench.search(&body)?;
            stream(&search, connection);
        }
        _ => return Err(Refusal::new("404 Not Found", "there is nothing at this address")),
    }
    Ok(())
}

/// The search lives only as long as its connection, so it ends with the page that asked for it.
fn stream(search: &Search, connection: &Connection) {
    let Ok(socket) = connection.start_stream() else { return };
    let tell = |line: &str| {
        if { socket }.write_all(format!("{line}\n").as_bytes()).is_err() {
            let _ = socket.shutdown(Shutdown::Both);
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| {
            // The page has nothing more to say, so this returns when either side closes.
            let _ = { socket }.read(&mut [0]);
            search.stop();
        });
        // On a thread of its own, so that even a panic ends the page's wait.
        let _ = scope.spawn(|| search.run(tell)).join();
        let _ = socket.shutdown(Shutdown::Both);
    });
}
