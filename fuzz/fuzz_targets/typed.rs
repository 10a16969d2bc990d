//! The readers of plain text, as a puzzle and as a target, and the decoding and unpacking that every file goes through.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    polyburr_fuzz::check(bytes);
    polyburr_fuzz::check_target(bytes);
});
