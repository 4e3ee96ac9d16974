//! What is shared, as text that is safe in HTML and in a link: JSON that holds tuning files, in gzip, in base64url.

use std::io::{Read, Write};
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::ShareError;
use crate::analysis::Baseline;
use crate::format::{Format, read, write};
use crate::model::{Fight, Tuning, limits};
use crate::report::SheetInput;
use crate::units::wording::quoted;

const VERSION: u64 = 1;
/// Browsers take more, but few places that a link is pasted into do.
const LONGEST_LINK: usize = 64_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    pub document: Tuning,
    /// The combination and the fight that it opens on.
    pub variants: Vec<String>,
    pub fight: Option<String>,
    pub baseline: Option<Tuning>,
    pub is_playtest: bool,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u64,
    tuning: String,
    variants: Vec<String>,
    fight: Option<String>,
    baseline: Option<String>,
    playtest: bool,
}

impl Shared {
    /// Export targets are left out: they are places on the author's machine.
    pub fn review(document: &Tuning, variants: &[String], fight: Option<&str>, baseline: Option<&Baseline>) -> Self {
        let portable = |tuning: &Tuning| Tuning { exports: Vec::new(), ..tuning.clone() };
        let whole = |it: &Baseline| Tuning {
            name: it.name.clone(),
            values: it.values,
            tick_rate: it.tick_rate,
            ..portable(&it.rest)
        };
        let (fight, baseline) = (fight.map(String::from), baseline.map(whole));
        Self { document: portable(document), variants: variants.into(), fight, baseline, is_playtest: false }
    }

    /// Testers may be strangers, so they get only what a fight needs. With no fight named, it is the first encounter.
    pub fn into_playtest(self) -> Result<Self, ShareError> {
        let bare = |tuning: Tuning| {
            let Tuning { name, tick_rate, typical_hit, seed, values, hero, enemies, fights, .. } = tuning;
            Tuning { name, tick_rate, typical_hit, seed, values, hero, enemies, fights, ..Tuning::default() }
        };
        let document = bare(self.document.with_variants(&self.variants));
        let is_wanted = |it: &&Fight| it.is_encounter() && self.fight.as_ref().is_none_or(|name| it.name == *name);
        let fight = document.fights.iter().find(is_wanted).map(|fight| fight.name.clone()).ok_or_else(|| {
            let script = |name: &String| format!("{} is a script", quoted(name));
            ShareError::NoEncounter(self.fight.as_ref().map_or("the tuning has none".into(), script))
        })?;
        let baseline = self.baseline.map(bare);
        Ok(Self { document, variants: Vec::new(), fight: Some(fight), baseline, is_playtest: true })
    }

    /// What the page's summary is of, which is no more than the page holds.
    pub fn summary_input(&self) -> SheetInput {
        let baseline = self.baseline.as_ref().map(Baseline::of);
        SheetInput { command: None, ..SheetInput::of(&self.document, &self.variants, baseline, Path::new(""), true) }
    }

    /// Fails here, and not in the reader's browser, if it would not open.
    pub fn payload(&self) -> Result<String, ShareError> {
        let text = |tuning| write::tuning(tuning, Format::Ron);
        let saved = Saved {
            version: VERSION,
            tuning: text(&self.document),
            variants: self.variants.clone(),
            fight: self.fight.clone(),
            baseline: self.baseline.as_ref().map(text),
            playtest: self.is_playtest,
        };
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer.write_all(&serde_json::to_vec(&saved).expect("it is all text")).expect("a Vec grows");
        let payload = BASE64.encode(packer.finish().expect("a Vec grows"));
        Self::read(&payload).map(|_| payload)
    }

    pub fn link(&self, address: &str) -> Result<String, ShareError> {
        Some(format!("{address}#{}", self.payload()?))
            .filter(|link| link.len() <= LONGEST_LINK)
            .ok_or(ShareError::TooLargeToLink)
    }

    pub fn read(payload: &str) -> Result<Self, ShareError> {
        let Saved { tuning, variants, fight, baseline, playtest, .. } = unpack(payload)?;
        let parse = |text: String| match read::parse(text.as_bytes(), Some(Format::Ron)) {
            Ok(loaded) => Ok(Tuning { exports: Vec::new(), ..loaded.tuning }),
            Err(error) => Err(ShareError::Unreadable(error.problem.to_string())),
        };
        let (document, baseline) = (parse(tuning)?, baseline.map(parse).transpose()?);
        let shared = Self { document, variants, fight, baseline, is_playtest: false };
        if playtest { shared.into_playtest() } else { Ok(shared) }
    }
}

/// The document alone, as a tuning file in RON.
pub fn tuning_text(payload: &str) -> Result<String, ShareError> {
    Ok(unpack(payload)?.tuning)
}

fn unpack(payload: &str) -> Result<Saved, ShareError> {
    #[derive(Deserialize)]
    struct Heading {
        version: u64,
    }

    if payload.len() > limits::FILE_BYTES {
        return Err(ShareError::TooLarge);
    }
    // Mail programs and formatters break long lines.
    let packed = BASE64.decode(String::from_iter(payload.split_whitespace())).map_err(|_| ShareError::Damaged)?;
    let mut json = Vec::new();
    GzDecoder::new(&*packed)
        .take(limits::FILE_BYTES as u64 + 1)
        .read_to_end(&mut json)
        .map_err(|_| ShareError::Damaged)?;
    if json.len() > limits::FILE_BYTES {
        return Err(ShareError::TooLarge);
    }
    if serde_json::from_slice::<Heading>(&json).is_ok_and(|heading| heading.version > VERSION) {
        return Err(ShareError::Newer);
    }
    serde_json::from_slice(&json).map_err(|_| ShareError::Damaged)
}
