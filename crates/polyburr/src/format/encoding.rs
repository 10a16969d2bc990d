//! Turns text into bytes in the way that another file was saved.

use std::io::Write;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::{text, unpacked};
use crate::model::Diagnostic;

pub const GZIP_MARK: &[u8] = &[0x1f, 0x8b];

/// The text with the line endings, the encoding and the packing of `original`. Where that encoding lacks one of its
/// characters, it is UTF-8.
pub fn saved_like(original: &[u8], text: &str) -> Result<Vec<u8>, Diagnostic> {
    let old = unpacked(original)?;
    let encoding = text::encoding(&old);
    let (old_text, _) = encoding.decode_with_bom_removal(&old);
    let is_windows = 2 * old_text.matches("\r\n").count() > old_text.matches('\n').count();
    let mark = if Encoding::for_bom(&old).is_some() { "\u{feff}" } else { "" };
    let new = mark.to_owned() + &text.replace('\n', if is_windows { "\r\n" } else { "\n" });
    let bytes = Some(encode(&new, encoding)).filter(|bytes| text::decode(bytes) == text).unwrap_or(new.into_bytes());
    if original.starts_with(GZIP_MARK) { gzip(&bytes) } else { Ok(bytes) }
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    // `encoding_rs` only reads UTF-16.
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}

pub fn gzip(bytes: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes).and_then(|()| packer.finish()).map_err(|error| Diagnostic::new(error.to_string()))
}
