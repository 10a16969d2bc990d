//! Messages between searchers that share no memory and must not block, as a browser's workers are.
//!
//! To wait for a message, a search has to give its thread back. So the few functions on the way from a [`Solver`] to
//! its driver are `async`. No executor is needed: whoever delivers a message polls the search. Without a post nothing
//! ever waits, and [`at_once`] gives the result.
//!
//! [`Solver`]: crate::run::Solver

use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::Mutex;
use std::sync::atomic::AtomicU32;
use std::task::{Context, Poll, Waker};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::lock;

/// A helper by its number, or for `None` whoever began this searcher.
pub type Address = Option<usize>;
pub type Outbox = Box<dyn Fn(Address, &[u8]) + Send + Sync>;

pub struct Post {
    /// The number of helpers that can be written to.
    pub helpers: usize,
    /// How many searches have had their help.
    pub(super) searches: AtomicU32,
    outbox: Outbox,
    inbox: Mutex<VecDeque<(Address, Vec<u8>)>>,
}

impl Post {
    pub fn new(helpers: usize, outbox: Outbox) -> Self {
        Self { helpers, searches: 0.into(), outbox, inbox: Mutex::default() }
    }

    pub fn send(&self, to: Address, message: &impl Serialize) {
        (self.outbox)(to, &pack(message));
    }

    /// No bytes at all only wake the search, so that it can report progress.
    pub fn deliver(&self, from: Address, message: Vec<u8>) {
        lock(&self.inbox).push_back((from, message));
    }

    /// `None` if it was only woken.
    pub async fn receive<T: DeserializeOwned>(&self) -> Option<(Address, T)> {
        let (from, message) = poll_fn(|_| lock(&self.inbox).pop_front().map_or(Poll::Pending, Poll::Ready)).await;
        (!message.is_empty()).then(|| (from, unpack(&message)))
    }
}

pub fn pack(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a message is plain data")
}

pub fn unpack<T: DeserializeOwned>(message: &[u8]) -> T {
    postcard::from_bytes(message).expect("messages come from the same build")
}

/// The result of a search that has no post.
pub fn at_once<T>(search: impl Future<Output = T>) -> T {
    match pin!(search).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("only a search with a post waits"),
    }
}
