//! Fork and join, with the results in the order of the items.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// Applies `work` to each item. There is a thread for each of `scratch`, which is that thread's own to work with.
///
/// The calling thread is the first of them, so with one element of `scratch` nothing is spawned. If the system has no
/// threads to give, fewer do the same work. Which thread takes which item is left to chance, so a result must not
/// depend on what earlier items have left in the scratch space.
pub fn map<S: Send, I, R: Send>(
    scratch: &mut [S],
    items: impl IntoIterator<Item = I, IntoIter: ExactSizeIterator + Send>,
    work: impl Fn(&mut S, I) -> R + Sync,
) -> Vec<R> {
    let items = items.into_iter();
    let (own, others) = scratch.split_first_mut().expect("there is at least one thread");
    let helpers = others.len().min(items.len().saturating_sub(1));
    if helpers == 0 {
        return items.map(|item| work(own, item)).collect();
    }
    let results: Vec<Mutex<Option<R>>> = (0..items.len()).map(|_| Mutex::new(None)).collect();
    let queue = Mutex::new(items.zip(&results));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let take_part = |scratch: &mut S| {
        while let Some((item, result)) = next() {
            let value = work(scratch, item);
            *result.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
        }
    };
    thread::scope(|scope| {
        for scratch in &mut others[..helpers] {
            let _ = thread::Builder::new().spawn_scoped(scope, || take_part(scratch));
        }
        take_part(own);
    });
    drop(queue);
    let value = |result: Mutex<Option<R>>| result.into_inner().ok().flatten().expect("every item was taken");
    results.into_iter().map(value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_one_thread_is_the_callers() {
        for threads in [1, 2, 7] {
            let mut taken = vec![0; threads];
            let results = map(&mut taken, 0..100_u32, |taken, item| {
                *taken += 1;
                (item, thread::current().id())
            });
            assert!(results.iter().map(|result| result.0).eq(0..100));
            assert_eq!(taken.iter().sum::<u32>(), 100);
            assert!(threads > 1 || results.iter().all(|result| result.1 == thread::current().id()));
        }
    }
}
