//! What comes back at the next start. A damaged file counts as none.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Editor;
use crate::host::{IN_BROWSER, store};
use crate::units::{Unit, number, ticks};

const FILE_NAME: &str = "settings.json";
const MOST_RECENT: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub window_size: [f32; 2],
    pub maximized: bool,
    /// Panel sizes, once the user has dragged them.
    pub values_width: Option<f32>,
    pub checks_width: Option<f32>,
    pub stage_height: Option<f32>,
    pub zoom: f32,
    pub light_theme: bool,
    pub reduce_motion: bool,
    /// Whether lengths are shown in frames, and a bare whole number is read as frames.
    pub frames: bool,
    /// Newest first.
    pub recent_files: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            window_size: [1440.0, 900.0],
            maximized: false,
            values_width: None,
            checks_width: None,
            stage_height: None,
            zoom: 1.0,
            light_theme: false,
            reduce_motion: false,
            frames: false,
            recent_files: Vec::new(),
        }
    }
}

impl Settings {
    pub const SMALLEST_WINDOW: [f32; 2] = [940.0, 520.0];
    pub const LEAST_ZOOM: f32 = 0.6;
    pub const MOST_ZOOM: f32 = 2.0;

    pub fn load(data_dir: Option<&Path>) -> Self {
        store::recall::<Self>(data_dir, FILE_NAME).within_reason()
    }

    fn within_reason(mut self) -> Self {
        for (side, least) in self.window_size.iter_mut().zip(Self::SMALLEST_WINDOW) {
            *side = side.clamp(least, 8_000.0);
        }
        for size in [&mut self.values_width, &mut self.checks_width, &mut self.stage_height] {
            size.take_if(|size| !(100.0..=2_000.0).contains(size));
        }
        self.zoom = self.zoom.clamp(Self::LEAST_ZOOM, Self::MOST_ZOOM);
        self.recent_files.truncate(MOST_RECENT);
        self
    }
}

impl Editor {
    /// An amount as the window words it: `0.15 s`, `26 f` rather than `0.4333 s`, or `9 f` for one who counts frames.
    /// A time that falls between two ticks stays in seconds.
    pub fn show_amount(&self, unit: Unit, amount: f64) -> String {
        let (size, rate) = (amount.abs(), self.shown.tick_rate);
        if unit != Unit::Seconds || size > 0.0 && size < 0.001 {
            return unit.show(amount);
        }
        match if self.settings.frames { ticks::exactly(size, rate) } else { ticks::if_awkward(size, rate) } {
            Some(count) => format!("{}{count} f", if amount < 0.0 { "-" } else { "" }),
            None => format!("{} s", number::rounded(amount, 3)),
        }
    }

    /// `from → to`. One length that reads better in frames takes the other with it.
    pub fn show_change(&self, unit: Unit, amounts: [f64; 2]) -> String {
        let rate = self.shown.tick_rate;
        let shown = match unit {
            Unit::Seconds if amounts.iter().any(|&length| ticks::if_awkward(length, rate).is_some()) => {
                amounts.map(|length| format!("{} f", ticks::in_length(length, rate)))
            }
            unit => amounts.map(|amount| self.show_amount(unit, amount)),
        };
        shown.join(" → ")
    }

    pub(super) fn configure(&mut self, settings: Settings) {
        self.store_settings(settings, None);
    }

    pub(super) fn remember_recent(&mut self, path: &Path) {
        self.store_settings(self.settings.clone(), (!IN_BROWSER).then(|| path.into()));
    }

    fn store_settings(&mut self, mut settings: Settings, just_used: Option<PathBuf>) {
        // Another editor may have added to the list since this one read it.
        let stored = Settings::load(self.files.data_dir.as_deref()).recent_files;
        let mut seen = HashSet::new();
        let all = just_used.into_iter().chain(stored).chain(settings.recent_files);
        settings.recent_files = all.filter(|path| seen.insert(path.clone())).collect();
        self.settings = settings.within_reason();
        store::keep(self.files.data_dir.as_deref(), FILE_NAME, &self.settings);
    }
}
