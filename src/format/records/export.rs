use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, fields, text};
use crate::format::syntax::tree::Node;
use crate::model::ExportTarget;

/// A preset file that the tuning is exported to.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedExport<'a> {
    /// Relative to the tuning file, with forward slashes.
    path: &'a str,
    /// The variant to export, in place of the tuning's own values.
    variant: Option<&'a str>,
}

pub fn export(node: &Node) -> Read<ExportTarget> {
    let [path, variant] = fields(node, ["path", "variant"])?;
    Ok(ExportTarget { path: path.required(text)?, variant: variant.optional(text)? })
}

impl<'a> From<&'a ExportTarget> for SavedExport<'a> {
    fn from(target: &'a ExportTarget) -> Self {
        Self { path: &target.path, variant: target.variant.as_deref() }
    }
}
