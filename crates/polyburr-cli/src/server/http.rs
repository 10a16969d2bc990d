//! One request and its answer on a socket, with a limit on every size and every wait.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use polyburr::{Diagnostic, Workbench};

/// Other programs on this computer share their cookies with us, so there must be room for those.
const MOST_HEAD_BYTES: usize = 64 << 10;
const MOST_HEADERS: usize = 64;
/// For a whole request to come in, and for each part of an answer to go out.
const PATIENCE: Duration = Duration::from_secs(20);
const HEADERS: &str = "Connection: close\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
    Referrer-Policy: no-referrer\r\nCross-Origin-Resource-Policy: same-origin\r\n\
    Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n";

pub struct Head {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
}

/// Why a request is not met.
pub struct Refusal {
    status: &'static str,
    diagnostic: Box<Diagnostic>,
}

pub struct Connection {
    stream: TcpStream,
    /// Read, and not yet used.
    buffer: Vec<u8>,
    deadline: Instant,
}

impl Head {
    /// A header that is given twice could be read in two ways, and is refused.
    pub fn header(&self, name: &str) -> Result<Option<&str>, Refusal> {
        let mut values = self.headers.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name));
        match (values.next(), values.next()) {
            (first, None) => Ok(first.map(|(_, value)| value.as_str())),
            _ => Err(Diagnostic::new(format!("the header {name} is given twice")).into()),
        }
    }
}

impl Refusal {
    pub fn new(status: &'static str, message: impl Into<String>) -> Self {
        Self { status, diagnostic: Box::new(Diagnostic::new(message)) }
    }
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { status: "400 Bad Request", diagnostic: Box::new(diagnostic) }
    }
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        let _ = stream.set_nodelay(true).and(stream.set_write_timeout(Some(PATIENCE)));
        Self { stream, buffer: Vec::new(), deadline: Instant::now() + PATIENCE }
    }

    pub fn read_head(&mut self) -> Result<Head, Refusal> {
        let too_large = || Refusal::new("431 Request Header Fields Too Large", "the request's head is too large");
        loop {
            self.read_more()?;
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&self.buffer[..self.buffer.len().min(MOST_HEAD_BYTES)]) {
                Ok(httparse::Status::Complete(length)) => {
                    let own =
                        |header: &httparse::Header| (header.name.into(), String::from_utf8_lossy(header.value).into());
                    let head = Head {
                        method: request.method.unwrap_or_default().to_owned(),
                        path: request.path.unwrap_or_default().to_owned(),
                        headers: request.headers.iter().map(own).collect(),
                    };
                    self.buffer.drain(..length);
                    return Ok(head);
                }
                Ok(httparse::Status::Partial) if self.buffer.len() < MOST_HEAD_BYTES => {}
                Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => return Err(too_large()),
                Err(error) => return Err(Diagnostic::new(format!("the request is malformed: {error}")).into()),
            }
        }
    }

    pub fn read_body(&mut self, head: &Head, most_mib: usize) -> Result<Vec<u8>, Refusal> {
        let (Some(length), None) = (head.header("Content-Length")?, head.header("Transfer-Encoding")?) else {
            return Err(Refusal::new("411 Length Required", "the request has to give its length"));
        };
        let length: usize = length.parse().map_err(|_| Diagnostic::new("the request's length is no number"))?;
        if length > most_mib << 20 {
            return Err(Refusal::new(
                "413 Content Too Large",
                format!("that is too large: the limit is {most_mib} MiB"),
            ));
        }
        while self.buffer.len() < length {
            self.read_more()?;
        }
        self.buffer.truncate(length);
        Ok(std::mem::take(&mut self.buffer))
    }

    /// If this fails the page has gone, and there is nobody to tell.
    pub fn reply(&self, kind: &str, body: &[u8]) {
        let _ = self.send("200 OK", kind, body);
    }

    /// Starts an answer of unknown length, to be written to the socket.
    pub fn start_stream(&self) -> io::Result<&TcpStream> {
        (&self.stream)
            .write_all(format!("HTTP/1.1 200 OK\r\n{HEADERS}Content-Type: application/x-ndjson\r\n\r\n").as_bytes())?;
        self.stream.set_read_timeout(None)?;
        Ok(&self.stream)
    }

    pub fn refuse(mut self, Refusal { status, diagnostic }: &Refusal) {
        let _ = self.send(status, "application/json", Workbench::refusal(diagnostic).as_bytes());
        // Closing with data unread would reset the connection, and the answer could be lost.
        let _ = self.stream.shutdown(Shutdown::Write);
        self.deadline = Instant::now() + Duration::from_secs(2);
        while self.read_more().is_ok() {
            self.buffer.clear();
        }
    }

    fn send(&self, status: &str, kind: &str, body: &[u8]) -> io::Result<()> {
        let head =
            format!("HTTP/1.1 {status}\r\n{HEADERS}Content-Type: {kind}\r\nContent-Length: {}\r\n\r\n", body.len());
        (&self.stream).write_all(&[head.as_bytes(), body].concat())
    }

    fn read_more(&mut self) -> Result<(), Refusal> {
        let mut chunk = [0; 16 << 10];
        // No time left is an error too.
        let left = self.deadline.saturating_duration_since(Instant::now());
        match self.stream.set_read_timeout(Some(left)).and_then(|()| self.stream.read(&mut chunk)) {
            Ok(0) => return Err(Diagnostic::new("the request is cut short").into()),
            Ok(length) => self.buffer.extend(&chunk[..length]),
            Err(_) => return Err(Refusal::new("408 Request Timeout", "the request took too long to arrive")),
        }
        Ok(())
    }
}
