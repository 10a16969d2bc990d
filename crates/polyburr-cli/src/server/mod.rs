//! The local server behind `polyburr open`. It carries requests to a [`polyburr::Workbench`], and guards it.

mod drafts;
mod guard;
mod http;
mod routes;
mod session;

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use polyburr::Diagnostic;

use guard::Guard;
use http::{Connection, Refusal};
pub use session::{Session, read_file};

/// A browser opens six.
const MOST_CONNECTIONS: usize = 64;

pub struct Server {
    listener: TcpListener,
    guard: Guard,
}

impl Server {
    /// Port 0 is any free one.
    pub fn bind(port: u16) -> Result<Self, Diagnostic> {
        if routes::SCRIPT.is_empty() {
            return Err(Diagnostic::new("this polyburr was built without the workbench")
                .with_hint("build it again, online and with Node.js installed"));
        }
        let cannot_listen = |error| {
            Diagnostic::new(format!("cannot listen on port {port}: {error}"))
                .with_hint("without --port, a free one is taken")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
        let guard = Guard::new(listener.local_addr().map_err(cannot_listen)?.port())?;
        Ok(Self { listener, guard })
    }

    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Runs until the program is ended. There is nothing to tidy then: every edit is on disk before it is answered.
    pub fn serve(&self, session: Session) {
        let (session, open) = (Mutex::new(session), AtomicUsize::new(0));
        thread::scope(|scope| {
            for stream in self.listener.incoming() {
                match stream {
                    Ok(stream) if open.load(Relaxed) < MOST_CONNECTIONS => {
                        let (counted, session) = (OpenConnection::take(&open), &session);
                        let _ =
                            thread::Builder::new().spawn_scoped(scope, move || self.answer(stream, session, counted));
                    }
                    Ok(_) => {}
                    // Out of file handles, most likely, which passes.
                    Err(_) => thread::sleep(Duration::from_millis(50)),
                }
            }
        });
    }

    fn answer(&self, stream: TcpStream, session: &Mutex<Session>, _counted: OpenConnection) {
        let mut connection = Connection::new(stream);
        let mut exchange = || -> Result<(), Refusal> {
            let head = connection.read_head()?;
            self.guard.check(&head)?;
            routes::answer(&head, &mut connection, session)
        };
        if let Err(refusal) = exchange() {
            connection.refuse(&refusal);
        }
    }
}

/// Counts a connection for as long as it lives.
struct OpenConnection<'a>(&'a AtomicUsize);

impl<'a> OpenConnection<'a> {
    fn take(open: &'a AtomicUsize) -> Self {
        open.fetch_add(1, Relaxed);
        Self(open)
    }
}

impl Drop for OpenConnection<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
