//! A share of a search, in a browser's worker.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Waker};

use polyburr_engine::Control;

use super::event::Ending;
use super::inquiry::{Finding, Inquiry};
use crate::model::packed::PackedPuzzle;
use crate::run::post::{Address, Outbox, Post, unpack};
use crate::run::{Solver, help};

/// Searches where there are neither threads nor shared memory. This is for polyburr's own site, and no promise.
///
/// The lead takes the order of a [`Search`](super::Search), and sends messages to that and to its helpers. A helper
/// sends only to its lead. Each works while it is being given a message, and is stopped by being thrown away.
pub struct Searcher {
    post: Arc<Post>,
    /// `None` once it has ended.
    work: Option<Pin<Box<dyn Future<Output = ()>>>>,
}

impl Searcher {
    /// It begins with the first call of [`receive`](Self::receive), and writes to helpers only if the search is long.
    pub fn lead(order: &[u8], helpers: usize, outbox: Outbox) -> Self {
        Self::lead_with(order, helpers, outbox, None)
    }

    /// Tests set the work of a slice, so that the shortest search is shared out.
    pub(crate) fn lead_with(order: &[u8], helpers: usize, outbox: Outbox, slice_work: Option<u64>) -> Self {
        let (puzzle, inquiry): (PackedPuzzle, Inquiry) = unpack(order);
        Self::new(Post::new(helpers, outbox), async move |post| {
            let tell = |finding: Finding| post.send(None, &finding);
            let puzzle = match puzzle.unpack() {
                Ok(puzzle) => puzzle,
                Err(error) => return tell(Finding::Ended(Ending::saying(error.to_string()))),
            };
            let solver = Solver::new(&puzzle).threads(1).with_post(Some(post));
            let solver = slice_work.into_iter().fold(solver, Solver::slice_work);
            inquiry.run(solver, &Control::new(1), &tell).await;
        })
    }

    /// One that waits for a lead's messages.
    pub fn helper(outbox: Outbox) -> Self {
        Self::new(Post::new(0, outbox), async |post| help(post).await)
    }

    fn new(post: Post, work: impl AsyncFnOnce(&Post) + 'static) -> Self {
        let post = Arc::new(post);
        let own = Arc::clone(&post);
        Self { post, work: Some(Box::pin(async move { work(&own).await })) }
    }

    /// Works until it needs another message, and tells whether it will. An empty message lets it report progress.
    pub fn receive(&mut self, from: Address, message: Vec<u8>) -> bool {
        self.post.deliver(from, message);
        self.work.take_if(|work| work.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready());
        self.work.is_some()
    }
}
