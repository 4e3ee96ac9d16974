//! `.ci/engines` compiles and runs these headers.

use guardsmith::engines::c_preset::{header, is_ours};
use guardsmith::model::{Param, Tuning};

fn named(name: &str) -> Tuning {
    Tuning { name: name.into(), ..Tuning::default() }
}

#[test]
fn a_header_holds_every_value_exactly_and_says_which_runtime_it_needs() {
    let mut tuning = named("Hero");
    let plain = header(&tuning, "hero");
    tuning.values = tuning.values.with(Param::ParryCost, -0.1 - 0.2).with(Param::FrontArc, 120.0);
    let extra = header(&tuning, "hero");
    for line in ["VERSION < 1", "0.15, // parryWindow", "180.0, // frontArc", "false, // whether frontArc"] {
        assert!(plain.contains(line), "{line} in {plain}");
    }
    for line in ["VERSION < 2", "-0.30000000000000004, // parryCost", "true, // whether frontArc"] {
        assert!(extra.contains(line), "{line} in {extra}");
    }
}

#[test]
fn a_parry_rule_needs_version_3_even_at_0() {
    let mut tuning = named("Hero");
    tuning.values = tuning.values.with(Param::LowerAfterParry, 0.0);
    let written = header(&tuning, "hero");
    for line in ["VERSION < 3", "0.0, // lowerAfterParry", "true, // whether lowerAfterParry", "0.5, // mashReset"] {
        assert!(written.contains(line), "{line} in {written}");
    }
}

#[test]
fn any_file_name_gives_an_identifier() {
    let stems = [("hero-tower easy", "hero_tower_easy"), ("épée", "u00e9pu00e9e"), ("_2*/\n__x.", "2_x"), ("", "")];
    for (stem, name) in stems {
        assert!(header(&named(""), stem).contains(&format!(" guardsmith_preset_{name} = {{")), "{stem}");
    }
}

#[test]
fn a_name_stays_inside_its_string() {
    let written = header(&named("a\"\\??/\n\u{202e}1"), "hero");
    assert!(written.contains(r#"    "a\042\134\077\077/\012\342\200\2561","#), "{written}");
    assert_eq!(header(&named(&"é".repeat(5000)), "hero").matches(r"\303\251").count(), 1000);
}

#[test]
fn only_an_export_is_ours() {
    let written = header(&named("Hero"), "hero");
    assert!(is_ours(written.as_bytes()) && is_ours(format!("\u{feff}{}", written.replace('\n', "\r\n")).as_bytes()));
    assert!(!is_ours(b"") && !is_ours(b"#pragma once") && !is_ours(include_bytes!("../../runtimes/c/guardsmith.h")));
}
