//! Chooses the glyphs for a line of text, and their places.
//!
//! A general text shaper takes as long to compile as the whole solver. The built-in font needs little of one, and
//! that is done here from the font's own tables: right-to-left runs, the joined forms of Arabic letters, ligatures,
//! kerning, and accents on their letters.

use ttf_parser::gpos::PositioningSubtable;
use ttf_parser::gsub::{SingleSubstitution, SubstitutionSubtable};
use ttf_parser::opentype_layout::{LayoutTable, LookupSubtable};
use ttf_parser::{Face, GlyphId, Tag};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The stroke that stretches an Arabic word, and the zero-width joiner. They join on both sides, in one form.
const JOINERS: [char; 2] = ['\u{640}', '\u{200d}'];

type Substitutions = Vec<SubstitutionSubtable<'static>>;

pub struct Font {
    pub face: Face<'static>,
    /// The forms of a letter that is joined to the next one, to both neighbours, and to the one before.
    initial: Substitutions,
    medial: Substitutions,
    last: Substitutions,
    ligatures: Substitutions,
    anchors: Vec<PositioningSubtable<'static>>,
}

/// A letter with the accents or vowel signs that follow it.
struct Cluster {
    letter: GlyphId,
    is_joiner: bool,
    marks: Vec<GlyphId>,
}

impl Font {
    pub fn new(file: &'static [u8]) -> Self {
        let face = Face::parse(file, 0).expect("the built-in font is sound");
        let [initial, medial, last, ligatures] = [&[b"init"][..], &[b"medi"], &[b"fina"], &[b"rlig", b"liga"]]
            .map(|features| subtables(face.tables().gsub, features));
        Self { initial, medial, last, ligatures, anchors: subtables(face.tables().gpos, &[b"mark"]), face }
    }

    /// Each glyph with its origin, from left to right, and the width of the line; in the font's units.
    pub fn set(&self, text: &str) -> (Vec<(GlyphId, [i32; 2])>, i32) {
        let (mut glyphs, mut x, mut before) = (Vec::new(), 0, None);
        for Cluster { letter, marks, .. } in self.left_to_right(text) {
            x += before.replace(letter).map_or(0, |before| self.kerning(before, letter));
            let end = x + i32::from(self.face.glyph_hor_advance(letter).unwrap_or(0));
            glyphs.push((letter, [x, 0]));
            for mark in marks {
                glyphs.push((mark, self.offset(letter, mark).map_or([end, 0], |[across, up]| [x + across, up])));
            }
            x = end;
        }
        (glyphs, x)
    }

    /// As a browser would order them, in a sentence that runs from left to right.
    fn left_to_right(&self, text: &str) -> Vec<Cluster> {
        let words = text.split(|c: char| c == ' ' || c.is_control()).filter(|word| !word.is_empty());
        let text: String = words.collect::<Vec<_>>().join(" ").nfc().collect();
        if text.is_empty() {
            return Vec::new();
        }
        let (levels, runs) = ParagraphBidiInfo::new(&text, Some(Level::ltr())).visual_runs(0..text.len());
        let mut line = Vec::new();
        for run in runs {
            let is_reversed = levels[run.start].is_rtl();
            let mut clusters = self.clusters(&text[run], is_reversed);
            self.join(&mut clusters);
            clusters.dedup_by(|next, first| self.merge(first, next));
            if is_reversed {
                clusters.reverse();
            }
            line.append(&mut clusters);
        }
        line
    }

    /// A character that the font lacks shows as an empty box.
    fn clusters(&self, run: &str, is_reversed: bool) -> Vec<Cluster> {
        let mut clusters: Vec<Cluster> = Vec::new();
        for c in run.chars().filter(|&c| !is_invisible(c)) {
            // From right to left, an opening bracket faces the other way.
            let shown = unicode_bidi_mirroring::get_mirrored(c).filter(|_| is_reversed).unwrap_or(c);
            match (self.face.glyph_index(shown), clusters.last_mut()) {
                (Some(mark), Some(cluster)) if is_combining_mark(c) => cluster.marks.push(mark),
                (glyph, _) => clusters.push(Cluster {
                    letter: glyph.unwrap_or_default(),
                    is_joiner: JOINERS.contains(&c),
                    marks: Vec::new(),
                }),
            }
        }
        clusters
    }

    /// Two letters join if the font has a form of each for that.
    fn join(&self, clusters: &mut [Cluster]) {
        let has = |forms, cluster: &Cluster| cluster.is_joiner || substitute(forms, cluster.letter).is_some();
        let mut joins_before = false;
        for at in 0..clusters.len() {
            let joins_next =
                has(&self.initial, &clusters[at]) && clusters.get(at + 1).is_some_and(|next| has(&self.last, next));
            let forms: &[_] = match (std::mem::replace(&mut joins_before, joins_next), joins_next) {
                (false, false) => &[],
                (false, true) => &self.initial,
                (true, true) => &self.medial,
                (true, false) => &self.last,
            };
            clusters[at].letter = substitute(forms, clusters[at].letter).unwrap_or(clusters[at].letter);
        }
    }

    /// Makes one cluster of two, if the font has a ligature for their letters.
    fn merge(&self, first: &mut Cluster, next: &mut Cluster) -> bool {
        let ligature = self.ligatures.iter().find_map(|subtable| {
            let SubstitutionSubtable::Ligature(table) = subtable else { return None };
            let set = table.ligature_sets.get(table.coverage.get(first.letter)?)?;
            set.into_iter().find(|ligature| ligature.components.into_iter().eq([next.letter]))
        });
        if let Some(ligature) = ligature {
            first.letter = ligature.glyph;
            first.marks.append(&mut next.marks);
        }
        ligature.is_some()
    }

    fn kerning(&self, left: GlyphId, right: GlyphId) -> i32 {
        let pairs = self.face.tables().kern.and_then(|table| table.subtables.into_iter().next());
        pairs.and_then(|pairs| pairs.glyphs_kerning(left, right)).map_or(0, i32::from)
    }

    /// From a letter's origin to that of a mark on it.
    fn offset(&self, letter: GlyphId, mark: GlyphId) -> Option<[i32; 2]> {
        self.anchors.iter().find_map(|subtable| {
            let PositioningSubtable::MarkToBase(table) = subtable else { return None };
            let (class, on_mark) = table.marks.get(table.mark_coverage.get(mark)?)?;
            let on_letter = table.anchors.get(table.base_coverage.get(letter)?, class)?;
            Some([(on_letter.x, on_mark.x), (on_letter.y, on_mark.y)].map(|(a, b)| i32::from(a) - i32::from(b)))
        })
    }
}

/// The rules of these features, for all scripts: no two scripts share a glyph.
fn subtables<T: LookupSubtable<'static>>(table: Option<LayoutTable<'static>>, features: &[&[u8; 4]]) -> Vec<T> {
    let mut subtables = Vec::new();
    let Some(table) = table else { return subtables };
    for feature in table.features {
        if features.iter().any(|tag| feature.tag == Tag::from_bytes(tag)) {
            for lookup in feature.lookup_indices.into_iter().filter_map(|index| table.lookups.get(index)) {
                subtables.extend(lookup.subtables.into_iter::<T>());
            }
        }
    }
    subtables
}

fn substitute(forms: &[SubstitutionSubtable], glyph: GlyphId) -> Option<GlyphId> {
    forms.iter().find_map(|subtable| {
        let SubstitutionSubtable::Single(table) = subtable else { return None };
        let index = table.coverage().get(glyph)?;
        match table {
            SingleSubstitution::Format1 { delta, .. } => Some(GlyphId(glyph.0.wrapping_add_signed(*delta))),
            SingleSubstitution::Format2 { substitutes, .. } => substitutes.get(index),
        }
    })
}

/// The soft hyphen and the marks that isolate a direction, which the font would show.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn font() -> Font {
        Font::new(dejavu::sans_condensed::regular())
    }

    #[test]
    fn names_in_any_script_of_the_font_get_the_right_glyphs_in_the_right_order() {
        let font = font();
        // The expected glyphs are named by their characters, from left to right.
        let cases = [
            ("Würfel  Κύβος\tКуб", "Würfel Κύβος Куб"),
            ("pie\u{300}ce", "pièce"),
            ("fit", "\u{fb01}t"),
            ("a \u{5d0}(\u{5d1})\u{5d2} 12 b", "a 12 \u{5d2}(\u{5d1})\u{5d0} b"),
            // "Cube": meem, kaf, ain and beh, all joined.
            ("\u{645}\u{643}\u{639}\u{628}", "\u{fe90}\u{fecc}\u{fedc}\u{fee3}"),
            // "Peace": lam and alef make one glyph, and alef never joins the next letter.
            ("\u{633}\u{644}\u{627}\u{645}", "\u{645}\u{fefc}\u{feb3}"),
        ];
        for (text, expected) in cases {
            let expected: Vec<GlyphId> = expected.chars().map(|c| font.face.glyph_index(c).unwrap()).collect();
            assert_eq!(font.set(text).0.iter().map(|(glyph, _)| *glyph).collect::<Vec<_>>(), expected, "{text}");
        }
    }

    #[test]
    fn pairs_are_kerned_and_an_accent_rides_on_its_letter() {
        let font = font();
        let width = |text| font.set(text).1;
        assert!(width("AV") < width("A") + width("V"));
        let [small, capital] = ["x\u{301}", "X\u{301}"].map(|text| font.set(text).0[1].1);
        assert!(width("x\u{301}") == width("x") && capital[1] > small[1]);
        assert_eq!(font.set(" \t"), (Vec::new(), 0));
    }
}
