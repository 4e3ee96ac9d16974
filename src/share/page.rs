//! The place that `web/page.html` keeps for what is shared.

use std::path::Path;

use super::ShareError;

const VERSION_START: &str = r#"<meta name="guardsmith" content=""#;
/// Escaped text has no `<`, so no name or note can pass for one of these.
const START: &str = "<!--shared-->";
const END: &str = "<!--/shared-->";
const PAYLOAD_START: &str = r#"<script id="shared" type="text/plain">"#;

/// The editor as one page, without whatever was shared in it.
pub struct EditorPage {
    before: String,
    after: String,
}

impl EditorPage {
    /// Another version's page is refused, as it would give other figures than its summary.
    pub fn of(bytes: &[u8]) -> Result<Self, ShareError> {
        let page = String::from_utf8_lossy(bytes);
        let (before, rest) = page.split_once(START).ok_or(ShareError::NotThePage)?;
        let (_, after) =
            rest.split_once(END).filter(|_| page.trim_end().ends_with("</html>")).ok_or(ShareError::NotThePage)?;
        match between(before, VERSION_START, '"').ok_or(ShareError::NotThePage)? {
            env!("CARGO_PKG_VERSION") => Ok(Self { before: before.into(), after: after.into() }),
            other => Err(ShareError::OtherVersion(other.into())),
        }
    }

    /// `summary` is HTML, shown until the editor is drawn and wherever it cannot be.
    pub fn holding(&self, payload: &str, summary: &str) -> String {
        let Self { before, after } = self;
        format!("{before}{START}<main id=\"summary\">{summary}</main>\n{PAYLOAD_START}{payload}</script>{END}{after}")
    }
}

pub fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["html", "htm"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub fn payload_in(page: &[u8]) -> Result<String, ShareError> {
    between(&String::from_utf8_lossy(page), PAYLOAD_START, '<').map(String::from).ok_or(ShareError::Empty)
}

fn between<'a>(text: &'a str, start: &str, end: char) -> Option<&'a str> {
    text.split_once(start)?.1.split(end).next()
}
