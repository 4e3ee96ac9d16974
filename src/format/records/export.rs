use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, changed, fields, switch, text};
use crate::format::syntax::tree::Node;
use crate::model::ExportTarget;

/// A preset file that the tuning is exported to.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SavedExport<'a> {
    /// Relative to the tuning file, with forward slashes.
    path: &'a str,
    /// The variant to export in place of the tuning's own values, or a list of variants to combine.
    variant: Option<Names<'a>>,
    /// Whether to write a file for every combination of variants, each named after the path and its variants.
    all_variants: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Names<'a> {
    One(&'a str),
    Several(&'a [String]),
}

impl<'a> From<&'a ExportTarget> for SavedExport<'a> {
    fn from(ExportTarget { path, variants, all_variants }: &'a ExportTarget) -> Self {
        let variant = match variants.as_slice() {
            [] => None,
            [one] => Some(Names::One(one)),
            several => Some(Names::Several(several)),
        };
        Self { path, variant, all_variants: changed(*all_variants, false) }
    }
}

pub fn export(node: &Node) -> Read<ExportTarget> {
    let [path, variant, all_variants] = fields(node, ["path", "variant", "allVariants"])?;
    Ok(ExportTarget {
        path: path.required(text)?,
        variants: variant.one_or_list(text)?,
        all_variants: all_variants.or(false, switch)?,
    })
}
