//! Elements as SVG.

use std::fmt::{self, Display, Formatter};

use super::{Element, Paint, Polyline, Rect, TextStyle, Transform};
use crate::render::markup::Escaped;
use crate::render::palette::hex;

/// The attributes that the `<svg>` around any elements must have.
pub const ROOT: &str = r#"fill="none" stroke-linejoin="round" stroke-linecap="round""#;

/// Shows elements as SVG.
pub struct Svg<'a>(pub &'a [Element]);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|element| write_element(f, element))
    }
}

fn write_element(f: &mut Formatter, element: &Element) -> fmt::Result {
    match element {
        Element::Lines(polylines, paint) => {
            f.write_str("<path d=\"")?;
            polylines.iter().try_for_each(|polyline| write_polyline(f, polyline))?;
            f.write_str("\"")?;
            write_paint(f, paint)?;
            f.write_str("/>")
        }
        Element::Rounded(Rect { corner, size }, radius, paint) => {
            let ([x, y], [width, height]) = (corner.map(rounded), size.map(rounded));
            write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}""#)?;
            write_paint(f, paint)?;
            f.write_str("/>")
        }
        Element::Text(text, spot, TextStyle { size, colour, is_bold, is_centred }) => {
            let ([x, y], fill) = (spot.map(rounded), hex(*colour));
            let weight = if *is_bold { r#" font-weight="bold""# } else { "" };
            let anchor = if *is_centred { r#" text-anchor="middle""# } else { "" };
            write!(f, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}"{weight}{anchor}>"#)?;
            write!(f, "{}</text>", Escaped(text))
        }
        Element::Group(Transform { shift, scale, degrees }, elements) => {
            let [x, y] = shift.map(rounded);
            write!(f, "<g transform=\"translate({x} {y})")?;
            if *scale != 1.0 {
                write!(f, "scale({scale:.4})")?;
            }
            if *degrees != 0.0 {
                write!(f, "rotate({})", rounded(*degrees))?;
            }
            write!(f, "\">{}</g>", Svg(elements))
        }
    }
}

/// Each corner is given from the one before, which takes fewer digits.
fn write_polyline(f: &mut Formatter, corners: &Polyline) -> fmt::Result {
    corners.first().map_or(Ok(()), |[x, y]| write!(f, "M{x} {y}"))?;
    corners.windows(2).try_for_each(|ends| match [ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]] {
        [0, down] => write!(f, "v{down}"),
        [across, down] if down < 0 => write!(f, "l{across}{down}"),
        [across, down] => write!(f, "l{across} {down}"),
    })
}

fn write_paint(f: &mut Formatter, Paint { fill, stroke }: &Paint) -> fmt::Result {
    fill.map_or(Ok(()), |colour| write!(f, r#" fill="{}""#, hex(colour)))?;
    stroke.map_or(Ok(()), |(colour, width)| write!(f, r#" stroke="{}" stroke-width="{width}""#, hex(colour)))
}

fn rounded(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::palette::{INK, WHITE};

    #[test]
    fn each_kind_of_element_is_written_as_the_standard_has_it() {
        let elements = vec![
            Element::Lines(vec![vec![[1, 2], [1, 5], [4, 3], [6, 4]]], Paint::fill(WHITE)),
            Element::Rounded(Rect { corner: [0.0, 1.04], size: [8.0, 9.0] }, 2.0, Paint::stroke(INK, 0.5)),
            Element::label("<A>", [3.0, 4.0], 10.0, INK),
        ];
        let group = Element::Group(Transform { shift: [5.0, 6.0], scale: 0.5, degrees: 90.0 }, elements);
        let expected = [
            r#"<g transform="translate(5 6)scale(0.5000)rotate(90)">"#,
            r##"<path d="M1 2v3l3-2l2 1" fill="#ffffff"/>"##,
            r##"<rect x="0" y="1" width="8" height="9" rx="2" stroke="#14181d" stroke-width="0.5"/>"##,
            r##"<text x="3" y="7.6" font-size="10" fill="#14181d" font-weight="bold" text-anchor="middle">"##,
            "&lt;A&gt;</text></g>",
        ];
        assert_eq!(Svg(&[group]).to_string(), expected.concat());
    }
}
