use std::io::{Cursor, Write};

use guardsmith::format::table::Source;
use guardsmith::model::limits;

use super::{moves, names, phases, read, refusal, remarks};
use crate::assert_mentions;

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// With a chart, a hidden sheet, and then "Ogre", which holds `rows`. Style 1 shows milliseconds, and 2 per cent.
fn xlsx(rows: &str, after: &str) -> Vec<u8> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let sheet = |rows, after| format!("<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>");
    let link = |id, kind, target| format!(r#"<Relationship Id="{id}" Type="{KIND}/{kind}" Target="{target}"/>"#);
    let links = |links: &[String]| format!("<Relationships>{}</Relationships>", links.concat());
    let sheets = r#"<sheet name="Plot" sheetId="3" r:id="c"/><sheet name="Old" sheetId="1" state="hidden" r:id="a"/>
        <sheet name="Ogre" sheetId="2" r:id="b"/>"#;
    let parts = [
        ("a", "worksheet", "worksheets/a.xml"),
        ("b", "worksheet", "worksheets/b.xml"),
        ("c", "chartsheet", "chartsheets/c.xml"),
    ];
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0&quot; ms&quot;"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs></styleSheet>"#;
    archive(&[
        ("_rels/.rels", &links(&[link("w", "officeDocument", "xl/workbook.xml")])),
        ("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{KIND}"><sheets>{sheets}</sheets></workbook>"#)),
        ("xl/_rels/workbook.xml.rels", &links(&parts.map(|(id, kind, target)| link(id, kind, target)))),
        ("xl/styles.xml", styles),
        ("xl/worksheets/a.xml", &sheet(&*(row(r#"r="1""#, &["Damage"]) + &row(r#"r="2""#, &["1"])), "")),
        ("xl/worksheets/b.xml", &sheet(rows, after)),
    ])
}

/// A cell is a number, a text, or its own XML.
fn row(attributes: &str, cells: &[&str]) -> String {
    let cell = |&text: &&str| match text.parse::<f64>() {
        _ if text.starts_with('<') => text.into(),
        Ok(_) => format!("<c><v>{text}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    format!("<row {attributes}>{}</row>", String::from_iter(cells.iter().map(cell)))
}

/// With a hidden sheet, and then "Ogre". A row is its attributes and its cells, and a cell its attributes and its text.
fn ods(rows: &[(&str, &[(&str, &str)])]) -> Vec<u8> {
    let cell = |(attributes, text): &(&str, &str)| {
        format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
    };
    let row = |(attributes, cells): &(&str, &[(&str, &str)])| {
        format!("<table:table-row {attributes}>{}</table:table-row>", String::from_iter(cells.iter().map(cell)))
    };
    let content = format!(
        r#"<office:document-content><style:style style:name="h"><style:table-properties table:display="false"/></style:style>
        <table:table table:name="Old" table:style-name="h">{}</table:table>
        <table:table table:name="Ogre">{}</table:table></office:document-content>"#,
        row(&("", &[("", "Damage")])),
        String::from_iter(rows.iter().map(row))
    );
    archive(&[("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", &content)])
}

const HEADER: [&str; 5] = ["Move", "Damage", "Startup", "Weight", "Unblockable"];

#[test]
fn a_workbook_is_read_as_its_designer_sees_it() {
    let rows = [
        row(r#"r="3""#, &HEADER),
        row(
            r#"r="4""#,
            &["Cut &amp; \"run\"", "1.125", r#"<c s="1"><v>150</v></c>"#, r#"<c s="2"><v>0.6</v></c>"#, "yes"],
        ),
        row(r#"r="5" hidden="1""#, &["Grab", "9"]),
    ];
    let excel = xlsx(&rows.concat(), r#"<mergeCells><mergeCell ref="C4:C5"/><mergeCell ref="E4:E5"/></mergeCells>"#);
    let first = [
        ("", "Cut &amp;<text:s/>\"run\""),
        (r#"office:value-type="float" office:value="1.125""#, "1,13"),
        (r#"office:value-type="float" office:value="150" table:number-rows-spanned="2""#, "150 ms"),
        (r#"office:value-type="percentage" office:value="0.6""#, "60%"),
        (r#"table:number-rows-spanned="2""#, "yes"),
    ];
    let open = ods(&[
        (r#"table:number-rows-repeated="2""#, &[]),
        ("", &HEADER.map(|header| ("", header))),
        ("", &first),
        (r#"table:visibility="collapse""#, &[("", "Grab"), ("", "9")]),
        (r#"table:number-rows-repeated="1048000""#, &[(r#"table:number-columns-repeated="1024""#, "")]),
    ]);
    for book in [excel, open] {
        let [cut, grab] = &moves(&book)[..] else { panic!("{:?}", names(&read(&book))) };
        assert_eq!((&*cut.name, cut.swing.damage, cut.weight), ("Cut & \"run\"", 1.125, 60.0));
        assert_eq!([cut, grab].map(|it| (it.swing.startup, it.swing.unblockable)), [(0.15, true); 2]);
        assert_mentions(&remarks(&book), "the sheet \"Ogre\" was read; the others (--sheet) are Old (hidden)");
        assert_mentions(&remarks(&book), "hidden rows were read like the others: row 5");
        assert_eq!(Source::open(&book, Some("old"), limits::FILE_BYTES).unwrap().sheet, 0);
        assert_mentions(
            &Source::open(&book, Some("Imp"), limits::FILE_BYTES).unwrap_err().to_string(),
            "are Old, Ogre",
        );
    }
}

#[test]
fn a_formula_that_was_never_calculated_is_refused() {
    let book = |damage: &str, result: &str| {
        xlsx(
            &(row(r#"r="1""#, &HEADER) + &row(r#"r="2""#, &["Jab", damage, &format!("<c><f>14*2</f>{result}</c>")])),
            "",
        )
    };
    let open = ods(&[("", &[("", "Startup")]), ("", &[(r#"table:formula="of:=14*2""#, "")])]);
    for book in [book("5", "<v>0</v>"), book("5", "<v/>"), book("5", ""), open] {
        assert_mentions(&refusal(book), "recalculate and save");
    }
    assert_eq!(phases(&moves(book("5", "<v>28</v>"))[0].swing)[0], 28);
    assert_eq!(phases(&moves(book("<c><f>2+3</f><v>5</v></c>", "<v>0</v>"))[0].swing)[0], 0, "another has a result");
}

#[test]
fn a_small_workbook_that_unpacks_to_a_large_one_is_refused() {
    let mut swollen = archive(&[("xl/workbook.xml", "small")]);
    let directory = swollen.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    swollen[directory + 24..directory + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let repeated = |times: u32, text: &str| {
        let [rows, columns] = ["rows", "columns"].map(|what| format!(r#"table:number-{what}-repeated="{times}""#));
        ods(&[(&rows, &[(&columns, text)])])
    };
    let far = xlsx(&row(r#"r="1000000""#, &[r#"<c r="XFD1000000"><v>1</v></c>"#]), "");
    for book in [far, repeated(9_000, "1"), repeated(100, &"long".repeat(10_000)), swollen] {
        assert_mentions(&refusal(book), "too large");
    }
}
