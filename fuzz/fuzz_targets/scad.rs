//! The reader of puzzlecad sources. The first line keeps the input from being taken for another format.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| polyburr_fuzz::check(&[b"include <puzzlecad.scad>\n", bytes].concat()));
