//! The one mapping between fight time and the screen, shared by the timeline, the plots and the playhead.

use std::ops::RangeInclusive;

use eframe::egui::Rangef;

#[derive(Clone, Debug)]
pub struct TimeAxis {
    /// The seconds on show once zoomed in; otherwise the whole fight is.
    window: Option<RangeInclusive<f64>>,
    whole: RangeInclusive<f64>,
    pixels: Rangef,
    rate: f64,
}

impl Default for TimeAxis {
    fn default() -> Self {
        Self { window: None, whole: 0.0..=1.0, pixels: Rangef::new(0.0, 1.0), rate: 60.0 }
    }
}

impl TimeAxis {
    const FEWEST_TICKS: f64 = 12.0;

    /// Lays a fight that runs to `end_seconds` across `pixels`.
    pub fn place(&mut self, pixels: Rangef, end_seconds: f64, rate: u32) {
        let end = end_seconds.max(0.1);
        (self.pixels, self.whole, self.rate) = (pixels, -0.012 * end..=1.012 * end, rate.into());
        self.show(*self.visible().start(), self.span());
    }

    pub fn visible(&self) -> RangeInclusive<f64> {
        self.window.clone().unwrap_or_else(|| self.whole.clone())
    }

    pub fn pixels(&self) -> Rangef {
        self.pixels
    }

    pub fn pixels_per_second(&self) -> f64 {
        f64::from(self.pixels.span().max(1.0)) / self.span()
    }

    pub fn pixels_per_tick(&self) -> f64 {
        self.pixels_per_second() / self.rate
    }

    /// Kept near the screen, since far-off coordinates lose their precision.
    pub fn x(&self, seconds: f64) -> f32 {
        self.pixels.min + ((seconds - self.visible().start()) * self.pixels_per_second()).clamp(-1e5, 1e5) as f32
    }

    pub fn x_of_tick(&self, tick: impl Into<f64>) -> f32 {
        self.x(tick.into() / self.rate)
    }

    pub fn seconds_at(&self, x: f32) -> f64 {
        self.visible().start() + f64::from(x - self.pixels.min) / self.pixels_per_second()
    }

    /// The nearest tick.
    pub fn tick_at(&self, x: f32) -> u32 {
        (self.seconds_at(x) * self.rate).round() as u32
    }

    /// Whole ticks from a moment to a place on the screen.
    pub fn ticks_from(&self, seconds: f64, x: f32) -> i64 {
        ((self.seconds_at(x) - seconds) * self.rate).round() as i64
    }

    pub fn show_all(&mut self) {
        self.window = None;
    }

    /// Zooms in by `factor`, keeping the moment `around` where it is.
    pub fn zoom(&mut self, factor: f64, around: f64) {
        let span = (self.span() / factor).max(Self::FEWEST_TICKS / self.rate);
        let start = around - (around - self.visible().start()) * span / self.span();
        self.window = Some(start..=start + span);
        self.show(start, span);
    }

    pub fn pan(&mut self, pixels: f32) {
        self.show(self.visible().start() - f64::from(pixels) / self.pixels_per_second(), self.span());
    }

    /// Turns the page if `seconds` is off the screen.
    pub fn reveal(&mut self, seconds: f64) {
        if !self.visible().contains(&seconds) {
            self.show(seconds - 0.1 * self.span(), self.span());
        }
    }

    /// In seconds, the round numbers of seconds or of frames on show, at least `spacing` pixels apart.
    pub fn marks(&self, spacing: f64, in_frames: bool) -> impl Iterator<Item = f64> + use<> {
        let least =
            if in_frames { (spacing / self.pixels_per_tick()).max(1.0) } else { spacing / self.pixels_per_second() };
        let decade = 10_f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|digit| digit * decade)
            .into_iter()
            .find(|&step| step >= least)
            .unwrap_or(10.0 * decade)
            / if in_frames { self.rate } else { 1.0 };
        let visible = self.visible();
        ((visible.start().max(0.0) / step).ceil() as u64..=(visible.end() / step) as u64)
            .map(move |index| index as f64 * step)
    }

    fn span(&self) -> f64 {
        self.visible().end() - self.visible().start()
    }

    fn show(&mut self, start: f64, span: f64) {
        let (first, last) = (*self.whole.start(), *self.whole.end());
        let start = start.min(last - span).max(first);
        self.window = self.window.take().filter(|_| span < last - first).map(|_| start..=start + span);
    }
}
