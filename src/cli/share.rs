use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::against::Against;
use super::input::Input;
use super::page::Page;
use super::{Outcome, Refusal, Status, destination, terminal};
use crate::analysis::Baseline;
use crate::host;
use crate::report::summary_html;
use crate::share::{EditorPage, Shared};
use crate::units::names;

/// Write one page that holds the editor and the tuning, for anyone to open in a browser
#[derive(Args)]
#[command(group = ArgGroup::new("comparison").multiple(true))]
#[command(after_help = "\
Examples:
  guardsmith share boss.tuning.ron review.html --against shipped.tuning.ron
  guardsmith share boss.tuning.ron kit.html --playtest
  guardsmith share boss.tuning.ron kit.html --playtest --against-set parryWindow=12f")]
pub struct Share {
    #[command(flatten)]
    input: Input,
    /// The page to write, ending in .html
    out: PathBuf,
    /// A tuning file or preset to pin as the baseline; in a playtest, attempts alternate between the two unseen
    #[arg(long, value_name = "BASE", group = "comparison")]
    against: Option<PathBuf>,
    #[command(flatten)]
    other: Against,
    /// Open on the fight alone, with no values and no figures, for a tester who sends back a log
    #[arg(long)]
    playtest: bool,
    /// The fight to open on [default: as in the editor; in a playtest, the first encounter]
    #[arg(long, value_name = "NAME")]
    fight: Option<String>,
    /// The editor's page [default: guardsmith.html beside the program, or in ../web from it]
    #[arg(long, value_name = "PAGE")]
    page: Option<PathBuf>,
}

impl Share {
    pub fn run(self) -> Outcome {
        let file = self.input.open()?;
        let baseline = self.other.open(self.against.as_deref(), &file)?.as_ref().map(Baseline::of);
        let document = self.input.overrides.store(&file.loaded.tuning, &file.tuning)?;
        let variants = document.combination(&self.input.overrides.variant)?;
        let fights = || document.fights.iter().map(|fight| fight.name.as_str());
        let fight = self.fight.as_ref().map(|name| names::find("fight", name, fights())).transpose()?;
        let shared = Shared::review(&document, &variants, fight.and_then(|it| fights().nth(it)), baseline.as_ref());
        let (page, out) = (self.editor_page()?, destination::check_output(&self.out, &["html", "htm"])?);
        if host::same_file(&self.out, &file.path) {
            return Err(format!("{} is the file being read, so it was left alone", self.out.display()).into());
        }
        let (shared, summary) = if self.playtest {
            (shared.into_playtest()?, String::new())
        } else {
            let input = shared.summary_input();
            (shared, terminal::with_progress("Reviewing", |progress| summary_html(&input, progress))?)
        };
        let payload = shared.payload().map_err(|error| format!("the page would not open: {error}"))?;
        out.replace(page.holding(&payload, &summary).as_bytes())?;
        Page::default().line(format!("Wrote {}", self.out.display())).print()?;
        Ok(Status::Done)
    }

    fn editor_page(&self) -> Result<EditorPage, Refusal> {
        let (name, bytes) = match &self.page {
            Some(path) => {
                (path.display().to_string(), host::read_file(path).map_err(|it| format!("{}: {it}", path.display()))?)
            }
            None => {
                ("guardsmith.html".into(), host::editor_page().map_err(|it| format!("{it}; --page names another"))?)
            }
        };
        Ok(EditorPage::of(&bytes).map_err(|error| format!("{name}: {error}"))?)
    }
}
