use super::*;
use crate::model::{ErrorKind, Piece, Shape, Solution};
use crate::render::fixtures::{HOSTILE, screw};
use crate::{Order, Page, Solver, catalogue};

fn solved(name: &str) -> (Puzzle, Solution) {
    let puzzle = catalogue::get(name).unwrap().puzzle(0).unwrap();
    let solution = Solver::new(&puzzle).solve().unwrap().solutions.remove(0);
    (puzzle, solution)
}

/// All text of a well-formed picture, in order.
fn text_of(svg: &str) -> String {
    let picture = roxmltree::Document::parse(svg).unwrap();
    let texts = picture.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text()).collect::<Vec<_>>().join(" ")
}

fn card_counts(sheet: &Sheet) -> Vec<usize> {
    sheet.sections.iter().map(|section| section.cards.len()).collect()
}

#[test]
fn every_step_has_its_number_and_caption_in_either_order() {
    let (puzzle, solution) = solved("bills-baffling-burr");
    for (order, section) in [(Order::PutTogether, 1), (Order::TakeApart, 2)] {
        let sheet = Sheet::instructions(&puzzle, &solution, order).unwrap();
        let (steps, text) = (crate::render::steps::steps(&solution, order), text_of(&sheet.svg()));
        assert_eq!((card_counts(&sheet)[0], card_counts(&sheet)[section]), (6, steps.len()));
        for (at, (card, step)) in sheet.sections[section].cards.iter().zip(&steps).enumerate() {
            assert!(card.description.starts_with(&format!("{}: ", at + 1)));
            assert!(card.description.contains(&step.caption) && text.contains(&step.caption));
        }
    }
}

#[test]
fn the_view_moves_to_a_hidden_piece_and_says_so() {
    // A block with a peg in its front and one in its back: no one view shows both.
    let pegs = [[1, 0, 1], [1, 2, 1]].map(|cell| Shape::from_cells([cell]).unwrap());
    let block = Shape::cuboid(3, 3, 3).unwrap();
    let drilled = Shape::from_cells(block.cells().filter(|&cell| pegs.iter().all(|peg| peg.cube_at(cell).is_none())));
    let pieces = pegs.into_iter().chain(drilled).map(|shape| Piece::new("", shape).in_place());
    let puzzle = Puzzle::new(block, pieces.collect()).unwrap();
    let solution = Solver::new(&puzzle).solve().unwrap().solutions.remove(0);
    let sheet = Sheet::instructions(&puzzle, &solution, Order::PutTogether).unwrap();
    let words: Vec<&str> = sheet.sections[1].cards.iter().map(|card| card.description.as_str()).collect();
    assert!(words[1].contains("Now seen from"));
    assert!(words.iter().all(|words| words.contains("in from the back") == words.contains("right looks left")));
}

#[test]
fn an_assembly_without_a_plan_is_shown_piece_by_piece() {
    let puzzle = solved("soma").0;
    let solution = Solver::new(&puzzle).disassemble(false).solve().unwrap().solutions.remove(0);
    let sheet = Sheet::instructions(&puzzle, &solution, Order::PutTogether).unwrap();
    assert_eq!((card_counts(&sheet), text_of(&sheet.svg()).matches("goes here").count()), (vec![7, 7, 2], 7));
}

#[test]
fn galleries_have_the_known_numbers_of_pictures() {
    let soma = solved("soma").0;
    assert_eq!(card_counts(&Sheet::orientations(&soma, None).unwrap()), [12, 24, 12, 12, 12, 12, 8]);
    assert_eq!(card_counts(&Sheet::placements(&soma, None).unwrap()), [144, 144, 72, 72, 96, 96, 64]);
    assert_eq!(card_counts(&Sheet::placements(&soma, Some(6)).unwrap()), [64]);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let (soma, solution) = solved("soma");
    let brick = Piece::new("brick", Shape::cuboid(1, 1, 2).unwrap());
    let roomy = Puzzle::new(Shape::cuboid(20, 20, 20).unwrap(), vec![brick]).unwrap();
    let block = Shape::cuboid(50, 50, 50).unwrap();
    let huge = Puzzle::new(block.clone(), vec![Piece::new("block", block)]).unwrap();
    let refused = [
        (Sheet::instructions(&roomy, &solution, Order::PutTogether), ErrorKind::Mismatch),
        (Sheet::orientations(&soma, Some(7)), ErrorKind::Invalid),
        (Sheet::placements(&roomy, None), ErrorKind::TooLarge),
        (Sheet::pieces(&huge), ErrorKind::TooLarge),
    ];
    for (sheet, kind) in refused {
        assert_eq!(sheet.unwrap_err().kind, kind);
    }
}

#[test]
fn an_outline_is_no_longer_than_its_sheet() {
    let control = polyburr_engine::Control::unlimited();
    for (puzzle, solution) in ["soma", "antique-burr"].map(solved) {
        for order in [Order::PutTogether, Order::TakeApart] {
            let outline = instructions::Outline::new(&puzzle, &solution, order, &control).unwrap();
            let (least, height) = (outline.sheet.height(), outline.finish(&control).unwrap().height());
            assert!(least <= height && height < 1.5 * least, "{least}, {height}");
        }
    }
}

#[test]
fn names_stay_text() {
    let pieces = vec![Piece::new(HOSTILE, screw()), Piece::new("bell\u{7}\u{ffff}", screw())];
    let mut puzzle = Puzzle::new(Shape::cuboid(2, 2, 2).unwrap(), pieces).unwrap();
    puzzle.name = HOSTILE.to_owned();
    let solutions = Solver::new(&puzzle).solve().unwrap().solutions;
    let steps = Sheet::instructions(&puzzle, &solutions[0], Order::PutTogether);
    for sheet in [steps, Sheet::pieces(&puzzle), Sheet::orientations(&puzzle, None), Sheet::placements(&puzzle, None)] {
        let svg = sheet.unwrap().svg();
        assert!(text_of(&svg).contains(HOSTILE) && !svg.contains("<img"));
    }
    let html = Page::new(&puzzle, &solutions, Order::PutTogether).unwrap().html(Some("play()"));
    assert_eq!((html.matches("<img").count(), html.matches("</script>").count()), (0, 2));
}

#[test]
fn a_page_without_the_viewer_shows_every_sheet_and_says_what_it_lacks() {
    let puzzle = solved("soma").0;
    let solutions = Solver::new(&puzzle).limit(3).solve().unwrap().solutions;
    let html = Page::new(&puzzle, &solutions, Order::PutTogether).unwrap().html(None);
    assert_eq!(html.matches("<article class=\"sheet\">").count(), 3);
    assert!(html.contains("no 3D view") && !html.contains("<script"));
}

#[cfg(feature = "png")]
mod handedness {
    use super::*;
    use crate::model::{Isometry, Rgb};

    /// Samples along each side of a picture.
    const GRID: usize = 48;

    /// The axis of the face that a ray meets first, for a camera at the front right and above.
    /// This shares nothing with the drawing.
    fn cast(shape: &Shape, across: f64, up: f64) -> Option<usize> {
        let (right, top, back) = ([0.832, 0.555, 0.0], [-0.269, 0.404, 0.874], [0.485, -0.728, 0.485]);
        let cell_at = |depth: i32| {
            crate::Cell::from_fn(|k| {
                (right[k] * across + top[k] * up + back[k] * f64::from(depth) / 50.0).floor() as i32
            })
        };
        let depth = (-200..200).rev().find(|&depth| shape.cube_at(cell_at(depth)).is_some())?;
        (0..3).find(|&axis| cell_at(depth)[axis] != cell_at(depth + 1)[axis])
    }

    /// What lies at evenly spaced points of the tight box around all that a picture shows.
    fn sampled([width, height]: [u32; 2], at: impl Fn(u32, u32) -> Option<usize>) -> Vec<Option<usize>> {
        let shown: Vec<[u32; 2]> =
            (0..width).flat_map(|x| (0..height).map(move |y| [x, y])).filter(|&[x, y]| at(x, y).is_some()).collect();
        let along = |k: usize| {
            let (low, high) =
                shown.iter().fold((u32::MAX, 0), |(low, high), spot| (spot[k].min(low), spot[k].max(high)));
            (0..GRID as u32).map(move |step| low + (high - low) * (2 * step + 1) / (2 * GRID as u32))
        };
        along(0).flat_map(|x| along(1).map(move |y| (x, y))).map(|(x, y)| at(x, y)).collect()
    }

    /// The card on its own, with each red pixel told by its shade: the side dark, the top light.
    fn seen_on(card: &Card) -> Vec<Option<usize>> {
        let sections = vec![Section::new("", "", vec![card.clone()])];
        let file = Sheet { title: String::new(), summary: String::new(), sections }.png().unwrap();
        let mut reader = ::png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let ::png::OutputInfo { width, height, .. } = reader.next_frame(&mut bytes).unwrap();
        // The chip with the label is red too.
        let top = if card.description.contains("cubes") { 220 } else { 0 };
        sampled([(card.width * 2.0) as u32 + 48, height - top], |x, y| {
            let at = 3 * (x + (y + top) * width) as usize;
            let (red, green) = (bytes[at], bytes[at + 1]);
            let is_red = red > 150 && red.saturating_sub(green) > 100;
            is_red.then(|| if green > 60 { 2 } else { usize::from(red > 230) })
        })
    }

    #[test]
    fn every_picture_of_a_screw_shows_that_screw_and_not_its_mirror_image() {
        let both = [screw(), screw().turned(Isometry::MIRROR)];
        let photograph = |shape: &Shape| {
            sampled([130, 130], |x, y| cast(shape, f64::from(x) / 30.0 - 0.5, 3.0 - f64::from(y) / 30.0))
        };
        let photographs = both.each_ref().map(|shape| shape.orientations().iter().map(photograph).collect::<Vec<_>>());
        for (hand, shape) in both.iter().enumerate() {
            let piece = Piece { display: Some(Rgb([255, 0, 0])), ..Piece::new("screw", shape.clone()) };
            let puzzle = Puzzle::new(shape.clone(), vec![piece]).unwrap();
            let solution = Solver::new(&puzzle).solve().unwrap().solutions.remove(0);
            let sheets =
                [Sheet::instructions(&puzzle, &solution, Order::PutTogether), Sheet::orientations(&puzzle, None)];
            for section in sheets.into_iter().flat_map(|sheet| sheet.unwrap().sections) {
                for card in section.cards.iter().take(3) {
                    let seen = seen_on(card);
                    let likeness = |photograph: &Vec<_>| seen.iter().zip(photograph).filter(|(a, b)| a == b).count();
                    let best = |hand: usize| photographs[hand].iter().map(likeness).max().unwrap();
                    let (own, other) = (best(hand), best(1 - hand));
                    assert!(own > GRID * GRID * 85 / 100 && own > other, "{}: {own}, {other}", card.description);
                }
            }
        }
    }
}
