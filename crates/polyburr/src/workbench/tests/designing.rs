use super::*;

fn proposals(events: &[Value]) -> Vec<&Value> {
    events.iter().filter(|event| event["event"] == "proposal").collect()
}

#[test]
fn each_design_has_its_scene_and_opens_as_a_puzzle() {
    let mut workbench = built_in("soma");
    let brief = json!({ "target": "4x4x4", "pieces": 4, "holes": 1, "level": 3, "solutions": 1, "sizes": [4, null],
        "kept": [4], "boards": false, "notchable": false, "millable": false, "printable": false, "seed": 1 });
    let events = search(&mut workbench, json!({ "goal": "design", "disassemble": true, "brief": brief }));
    assert_says(events.last().unwrap(), "Level 3 is reached");
    let designs = proposals(&events);
    assert_eq!(of_pieces(&scene(&mut workbench, &events, designs.len() - 1).unwrap(), "name")[0], "A");
    assert!(call(&mut workbench, json!({ "call": "repair", "search": events[0]["search"], "repair": 0 })).is_err());

    call(
        &mut workbench,
        json!({ "call": "openShared", "document": designs.last().unwrap()["document"], "problem": 0 }),
    )
    .unwrap();
    let counted = search(&mut workbench, json!({ "goal": "count", "disassemble": true })).pop().unwrap();
    assert_eq!(counted["counts"]["levels"], json!([[3, "1"]]));
    assert_says(search(&mut workbench, json!({ "goal": "design", "disassemble": true })).last().unwrap(), "no brief");
}

#[test]
fn an_improvement_is_one_edit() {
    let mut workbench = built_in("soma");
    let solutions = |workbench: &mut Workbench| {
        search(workbench, json!({ "goal": "count", "disassemble": true })).pop().unwrap()["counts"]["solutions"][2]
            .take()
    };
    let events = search(
        &mut workbench,
        json!({ "goal": "improve", "disassemble": true, "wish": { "aim": "unique", "seams": false } }),
    );
    assert_says(proposals(&events)[0], "a colour of its own");
    call(&mut workbench, json!({ "call": "repair", "search": events[0]["search"], "repair": 0 })).unwrap();
    assert_eq!(solutions(&mut workbench), "1");
    ask(&mut workbench, "undo");
    assert_eq!(solutions(&mut workbench), "240");
}

#[test]
fn the_best_moves_lead_across_the_map_and_no_false_position_is_taken() {
    let mut workbench = built_in("piston");
    let search = search(&mut workbench, json!({ "goal": "one", "disassemble": true }))[0]["search"].take();
    let mut ask = |name: &str, offsets: &[[i64; 3]]| {
        let part = Vec::from_iter(offsets.iter().enumerate());
        call(
            &mut workbench,
            json!({ "call": name, "at": { "search": search, "solution": 0, "part": part }, "held": [] }),
        )
    };
    let mut offsets = [[0; 3]; 6];
    let (map, mut last) = (ask("map", &offsets).unwrap(), None);
    for left in (1..=9).rev() {
        let relative = json!(offsets.map(|offset| [0, 1, 2].map(|axis| offset[axis] - offsets[0][axis])));
        let here = map["offsets"].as_array().unwrap().iter().position(|known| *known == relative).unwrap();
        assert_eq!(
            (&map["depths"][here], map["exits"].as_array().unwrap().contains(&json!(here))),
            (&json!(9 - left), left == 1)
        );
        assert!(last.replace(here).is_none_or(|last| map["links"].as_array().unwrap().contains(&json!([last, here]))));

        let position = ask("position", &offsets).unwrap();
        let best = &position["way"][0];
        assert_eq!((position["way"].as_array().unwrap().len(), best["distance"].is_null()), (left, left == 1));
        for piece in best["pieces"].as_array().unwrap().iter().map(|piece| piece.as_u64().unwrap() as usize) {
            assert!(
                position["pushes"][piece].as_array().unwrap().iter().any(|push| push["direction"] == best["direction"])
            );
            (0..3).for_each(|axis| {
                offsets[piece][axis] +=
                    best["direction"][axis].as_i64().unwrap() * best["distance"].as_i64().unwrap_or(0);
            });
        }
    }
    let overlapping = [[0; 3], [1, 1, 1], [0; 3], [0; 3], [0; 3], [0; 3]];
    for offsets in [&overlapping[..], &[[0; 3]; 7], &[[0; 3]], &[[0; 3], [i32::MAX.into(); 3]]] {
        assert_says(&json!(ask("position", offsets).unwrap_err().message), "no position");
    }
}
