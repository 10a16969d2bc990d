//! Builds a puzzle from shapes, counts it on another thread, and prints it as a puzzle file.
//!
//! `cargo run --release -p polyburr --example build_and_save`

use std::error::Error;

use polyburr::{Document, ErrorKind, Piece, Puzzle, Rotation, Settings, Shape};

fn main() -> Result<(), Box<dyn Error>> {
    let screw = Shape::from_cells([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 1]])?;
    let (turned, other_hand) = (screw.rotated(Rotation::about_z(1)), screw.mirrored());
    eprintln!("Turned, it is the same piece: {}.", screw.rotation_to(&turned).is_some());
    eprintln!("Mirrored, it is the same piece: {}.", screw.rotation_to(&other_hand).is_some());

    let pieces =
        [("screw", screw), ("other hand", other_hand)].map(|(name, shape)| Piece::new(name, shape).with_copies(3..=3));
    let puzzle = Puzzle::new(Shape::cuboid(4, 3, 2)?, pieces.into())?.with_name("Six screws");
    print!("{}", String::from_utf8(Document::from_puzzle(&puzzle)?.to_toml()?.bytes)?);

    // Settings own all that they hold, so they can go to another thread. A limit on work, unlike one on time, ends
    // the count at the same place on every machine.
    let mut settings = Settings::default();
    settings.work_limit = Some(1_000_000_000);
    match std::thread::spawn(move || settings.solver(&puzzle).count()).join().expect("the count does not panic") {
        Ok(totals) if totals.complete => {
            eprintln!("It has {} assemblies, with the box held still.", totals.assemblies.fixed);
        }
        Ok(totals) => eprintln!("It has at least {} assemblies.", totals.assemblies.fixed),
        Err(error) if error.kind == ErrorKind::TooLarge => eprintln!("It is too large to count: {error}"),
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
