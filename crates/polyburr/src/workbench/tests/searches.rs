use super::shared_store::*;
use super::*;

#[test]
fn each_window_has_its_own_solutions() {
    let mut workbench = opened(PAIR);
    let mut solve =
        |window: &str| search(&mut workbench, json!({ "goal": "one", "disassemble": true, "window": window }));
    let (left, replaced, right) = (solve("left"), solve("right"), solve("right"));
    assert_eq!(scene(&mut workbench, &left, 0).unwrap(), scene(&mut workbench, &right, 0).unwrap());
    assert!(scene(&mut workbench, &replaced, 0).unwrap_err().message.contains("out of date"));
}

#[test]
fn assemblies_are_not_called_solutions() {
    let mut workbench = built_in("bills-baffling-burr");
    let mut ending = |goal: &str| search(&mut workbench, json!({ "goal": goal, "disassemble": false })).pop().unwrap();
    assert_eq!(ending("all")["text"], "24 assemblies, up to mirror. Whether they come apart was not checked.");
    assert_eq!(ending("one")["text"], "The pieces fit. Whether they come apart was not checked.");
}

#[test]
fn a_puzzle_typed_assembled_is_shown_as_typed_even_after_a_restart() {
    let text = "AAF  CDF  DDD\nAFF  CDE  CCE\nABF  BBB  CEE\n";
    let typed = Document::read(text.as_bytes()).unwrap().solutions(0).unwrap().next().unwrap();
    let typed: Vec<Value> =
        typed.pieces().iter().map(|piece| json!([piece.name(), piece.cells().collect::<Vec<_>>()])).collect();
    let store = SharedStore::default();
    let mut workbench = store.start(None);
    workbench.read(text.as_bytes()).unwrap();
    retitle(&mut workbench, "Typed");
    let mut restarted = store.snapshot().start(None);
    with_draft(&mut restarted, "resume", "Typed").unwrap();
    for mut workbench in [workbench, restarted] {
        let events = search(&mut workbench, json!({ "goal": "one", "disassemble": true }));
        assert_says(events.last().unwrap(), "the assembly as typed");
        let shown = scene(&mut workbench, &events, 0).unwrap()["pieces"].take();
        assert!(shown.as_array().unwrap().iter().all(|piece| typed.contains(&json!([piece["name"], piece["cells"]]))));
    }
}

/// Soma with a cube cut from its last piece.
fn spoilt_soma() -> Workbench {
    let mut workbench = built_in("soma");
    let cube = ask(&mut workbench, "view")["pieces"][6]["cubes"][3].take();
    carve(&mut workbench, 6, json!({ "kind": "remove", "cell": [cube[0], cube[1], cube[2]] }));
    workbench
}

fn repairs(events: &[Value]) -> Vec<&Value> {
    events.iter().filter(|event| event["event"] == "repair").collect()
}

#[test]
fn a_list_of_repairs_says_how_complete_it_is() {
    let mut workbench = spoilt_soma();
    for limit in [20, 25] {
        let events = search(&mut workbench, json!({ "goal": "explain", "disassemble": true, "limit": limit }));
        assert_eq!((repairs(&events).len(), &events.last().unwrap()["repairs"]), (limit, &json!("first")));
        assert_says(events.last().unwrap(), "there may be more");
    }
    let stopped = workbench.search(br#"{ "goal": "explain", "disassemble": true, "limit": 1000 }"#).unwrap();
    let last = Mutex::new(String::new());
    stopped.run(|line| {
        if line.contains(r#""event":"repair""#) {
            stopped.stop();
        }
        *last.lock().unwrap() = line.to_owned();
    });
    let ending: Value = serde_json::from_str(&last.into_inner().unwrap()).unwrap();
    assert_eq!(ending["repairs"], "partial");
    assert_says(&ending, "was stopped, so some may be missing");
}

#[test]
fn repairs_can_be_asked_of_one_piece() {
    let mut workbench = spoilt_soma();
    let events = search(&mut workbench, json!({ "goal": "explain", "disassemble": true, "piece": 6 }));
    assert!(repairs(&events).iter().all(|repair| repair["pieces"] == json!([6])));
    assert_says(events.last().unwrap(), "Each of these changes to piece P gives it a solution. Check them");
    let request = br#"{ "goal": "explain", "disassemble": true, "piece": 7 }"#;
    assert_eq!(workbench.search(request).err().unwrap().message, "there is no piece 8");
}

#[test]
fn a_count_of_none_invites_repairs() {
    let count =
        |workbench: &mut Workbench| search(workbench, json!({ "goal": "count", "disassemble": false })).pop().unwrap();
    let (none, some) = (count(&mut spoilt_soma()), count(&mut built_in("soma")));
    assert_eq!([&none["unsolvable"], &some["unsolvable"]], [true, false]);
    assert_eq!(some["counts"]["assemblies"], json!(["11,520", "480", "240"]));
}

#[test]
fn a_shared_puzzle_has_the_chosen_solution_with_its_steps() {
    for (name, chosen) in [("soma", 137), ("shop-burr", 0), ("bills-baffling-burr", 0)] {
        let mut sender = built_in(name);
        let events = search(&mut sender, json!({ "goal": "all", "disassemble": true }));
        let sent = scene(&mut sender, &events, chosen).unwrap();
        let assembly: Value =
            sent["pieces"].as_array().unwrap().iter().map(|it| json!([it["piece"], it["cells"]])).collect();
        let (mut link, mut receiver) = (ask(&mut sender, "share"), Workbench::default());
        link["call"] = json!("openShared");
        call(&mut receiver, link).unwrap();
        let mut request = json!({ "goal": "one", "disassemble": true, "assembly": assembly });
        let events = search(&mut receiver, request.clone());
        assert_eq!(scene(&mut receiver, &events, 0).unwrap(), sent);
        request["assembly"][0][1][0] = json!([9, 9, 9]);
        assert!(receiver.search(request.to_string().as_bytes()).err().unwrap().message.contains("no assembly"));
    }
}
