//! Searches that are shared among searchers, whose messages are delivered in a random order.

use std::collections::VecDeque;
use std::sync::Arc;

use super::*;
use crate::run::post::{Address, Outbox};
use crate::workbench::Searcher;

/// For the lead and then each helper, the messages that it has sent and that have not yet arrived.
type Sent = Arc<Mutex<Vec<VecDeque<(Address, Vec<u8>)>>>>;

/// The events, and how many messages the helpers got.
fn search_by_post(workbench: &mut Workbench, request: &Value, seed: u64) -> (Vec<Value>, usize) {
    let (mut random, search) =
        (fastrand::Rng::with_seed(seed), workbench.search(request.to_string().as_bytes()).unwrap());
    let helpers = random.usize(1..5);
    let sent: Sent = Arc::new(Mutex::new(vec![VecDeque::new(); helpers + 1]));
    let outbox = |of: usize| -> Outbox {
        let sent = Arc::clone(&sent);
        Box::new(move |to, message| sent.lock().unwrap()[of].push_back((to, message.to_vec())))
    };
    let mut lead = Searcher::lead_with(&search.order(), helpers, outbox(0), Some(random.u64(2_000..200_000)));
    let mut crew: Vec<Searcher> = (1..=helpers).map(|of| Searcher::helper(outbox(of))).collect();
    let (mut events, mut helped) = (vec![search.first_event()], 0);
    while !events.last().unwrap().contains(r#""event":"ended""#) {
        let sender = random.usize(..=helpers);
        let message = sent.lock().unwrap()[sender].pop_front();
        match (sender, message) {
            (0, Some((None, finding))) => events.push(search.record(&finding)),
            (0, Some((Some(helper), message))) => helped += usize::from(crew[helper].receive(None, message)),
            (_, Some((_, message))) => _ = lead.receive(Some(sender - 1), message),
            (_, None) => _ = lead.receive(None, Vec::new()),
        }
    }
    (events.iter().map(|event| serde_json::from_str(event).unwrap()).collect(), helped)
}

/// All that does not depend on the clock, with the steps of the first and the last solution.
fn outcome(workbench: &mut Workbench, events: &[Value]) -> Vec<Value> {
    let solutions = events.iter().filter(|event| event["event"] == "solution").count();
    let ends = [0, solutions.saturating_sub(1)].map(|solution| scene(workbench, events, solution).unwrap_or_default());
    events[1..].iter().filter(|event| event["event"] != "progress").cloned().chain(ends).collect()
}

/// With a chiral piece, ranges, holes and a group, all of which a helper has to be told.
const RANGED: &str = "target = \"xx+  xxx\\nxxx  xx+\"\nmax_holes = 1\n[[piece]]\ncells = [[0,0,0], [1,0,0], [1,1,0], [1,1,1]]\n\
                       count = [0, 2]\n[[piece]]\nshape = 'xx'\ncount = [1, 3]\ngroups = [1]\n[[piece]]\nshape = 'x'\ncount = [0, 1]";

#[test]
fn helpers_find_what_threads_find() {
    let mut helped = 0;
    for (seed, mut workbench) in
        (0..).zip([built_in("soma"), built_in("bills-baffling-burr"), built_in("shop-burr"), opened(RANGED)])
    {
        let count = json!({ "goal": "count", "disassemble": true });
        let events = search(&mut workbench, count.clone());
        let (by_post, messages) = search_by_post(&mut workbench, &count, seed);
        assert_eq!(by_post.last(), events.last());
        helped += usize::from(messages > 1);

        // Where the slices end decides which solution is first, so only their number is compared.
        for goal in ["one", "all"] {
            let request = json!({ "goal": goal, "disassemble": true });
            let events = search(&mut workbench, request.clone());
            let (by_post, _) = search_by_post(&mut workbench, &request, seed + 10);
            assert_eq!(by_post.last(), events.last());
            assert_eq!(outcome(&mut workbench, &by_post).len(), outcome(&mut workbench, &events).len());
        }
    }
    assert_eq!(helped, 4);
}

#[test]
fn repairs_come_by_post_and_can_be_made() {
    let mut workbench = built_in("soma");
    edit(&mut workbench, json!({ "kind": "removePiece", "piece": 4 })).unwrap();
    let request = json!({ "goal": "explain", "disassemble": true, "limit": 3 });
    let events = search(&mut workbench, request.clone());
    let (by_post, _) = search_by_post(&mut workbench, &request, 0);
    assert_eq!(outcome(&mut workbench, &by_post), outcome(&mut workbench, &events));
    call(&mut workbench, json!({ "call": "repair", "search": by_post[0]["search"], "repair": 2 })).unwrap();
    assert_says(search(&mut workbench, json!({ "goal": "one", "disassemble": true })).last().unwrap(), "Solved.");
}

#[test]
fn a_search_that_is_abandoned_says_what_it_had() {
    let search = built_in("soma").search(br#"{ "goal": "all", "disassemble": false }"#).unwrap();
    let sent = Arc::new(Mutex::new(Vec::new()));
    let own = Arc::clone(&sent);
    let outbox = Box::new(move |_, message: &[u8]| own.lock().unwrap().push(message.to_vec()));
    assert!(!Searcher::lead(&search.order(), 0, outbox).receive(None, Vec::new()));
    let sent = sent.lock().unwrap();
    sent.iter().filter(|finding| search.record(finding).contains(r#""event":"solution""#)).nth(6).unwrap();
    let ending = search.abandon("ran out of memory");
    assert!(ending.contains("ran out of memory before its end. It had found 7 assemblies, and there may be more."));
}
