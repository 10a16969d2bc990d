//! 3MF: each piece as an object with its name and colour. Only the core specification is used.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::Plate;
use super::surface::Mesh;
use crate::render::markup::{Escaped, put};
use crate::render::palette;

const CONTENT_TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>"#;

const RELATIONSHIPS: &str = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>"#;

/// The id of the list of colours. The objects are numbered on from it.
const COLOURS: usize = 1;
/// 1 January 1980, the first date that a zip file can hold. With a fixed date, one plate always gives the same bytes.
const UNIX_TIME: i64 = 315_532_800;

impl Plate {
    /// The plate as a 3MF file: a named, coloured object for each piece. Needs the feature `3mf`.
    pub fn three_mf(&self) -> Vec<u8> {
        let model = self.model_xml();
        let parts =
            [("[Content_Types].xml", CONTENT_TYPES), ("_rels/.rels", RELATIONSHIPS), ("3D/3dmodel.model", &model)];
        archive(&parts).expect("writing to memory cannot fail")
    }

    fn model_xml(&self) -> String {
        let mut xml = String::from(
            "<model unit=\"millimeter\" xmlns=\"http://schemas.microsoft.com/3dmanufacturing/core/2015/02\">\n",
        );
        put!(
            xml,
            "<metadata name=\"Application\">polyburr</metadata>\n<resources>\n<basematerials id=\"{COLOURS}\">\n"
        );
        for item in &self.items {
            let (name, colour) = (Escaped(&self.models[item.model].name), palette::hex(item.colour));
            put!(xml, "<base name=\"{name}\" displaycolor=\"{colour}\"/>\n");
        }
        xml += "</basematerials>\n";
        for (at, model) in self.items.iter().map(|item| &self.models[item.model]).enumerate() {
            let (id, name) = (COLOURS + 1 + at, Escaped(&model.name));
            put!(xml, "<object id=\"{id}\" type=\"model\" name=\"{name}\" pid=\"{COLOURS}\" pindex=\"{at}\">\n");
            put_mesh(&mut xml, &model.mesh);
            xml += "</object>\n";
        }
        xml += "</resources>\n<build>\n";
        for (at, item) in self.items.iter().enumerate() {
            let (id, [x, y, z]) = (COLOURS + 1 + at, item.shift);
            put!(xml, "<item objectid=\"{id}\" transform=\"1 0 0 0 1 0 0 0 1 {x:.5} {y:.5} {z:.5}\"/>\n");
        }
        xml + "</build>\n</model>"
    }
}

fn put_mesh(xml: &mut String, mesh: &Mesh) {
    *xml += "<mesh>\n<vertices>\n";
    for [x, y, z] in &mesh.vertices {
        put!(xml, "<vertex x=\"{x:.5}\" y=\"{y:.5}\" z=\"{z:.5}\"/>\n");
    }
    *xml += "</vertices>\n<triangles>\n";
    for [a, b, c] in &mesh.triangles {
        put!(xml, "<triangle v1=\"{a}\" v2=\"{b}\" v3=\"{c}\"/>\n");
    }
    *xml += "</triangles>\n</mesh>\n";
}

fn archive(parts: &[(&str, &str)]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for &(name, xml) in parts {
        let header = archive.new_file(name).last_modified(UtcDateTime::from_unix(UNIX_TIME));
        let (mut entry, checks) = header.compression_method(CompressionMethod::DEFLATE).start()?;
        let mut file = checks.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writeln!(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{xml}")?;
        let (packer, sizes) = file.finish()?;
        packer.finish()?;
        entry.finish(sizes)?;
    }
    archive.finish()
}
