//! Where each row of the timeline lies.

use std::ops::Range;

use eframe::egui::{Align2, Color32, Rangef, Rect, Ui, pos2};

use crate::ui::theme::{self, Palette};
use crate::ui::widgets;

const RULER: f32 = 22.0;
const STRIP: f32 = 24.0;

pub struct Rows {
    pub whole: Rect,
    /// Everything right of the names and under the ruler.
    pub body: Rect,
    pub ruler: Rect,
    pub lanes: Rect,
    pub button: Rect,
    pub states: Rect,
    pub meter: Rect,
    pub damage: Rect,
    pub health: Rect,
    /// One lane for each; a fight with no attack still has one to add to.
    pub attackers: Vec<String>,
    pub lane_height: f32,
    first_lane: f32,
}

impl Rows {
    /// Keeps `first_lane` in range, and scrolls it to bring the lane `reveal` on show.
    pub fn new(whole: Rect, mut attackers: Vec<String>, first_lane: &mut f32, reveal: Option<usize>) -> Self {
        if attackers.is_empty() {
            attackers.push(String::new());
        }
        let (count, free) = (attackers.len() as f32, (whole.height() - RULER - 3.0 * STRIP).max(60.0));
        let room = free * if count > 3.0 { 0.54 } else { 0.36 };
        let lane_height = (room / count).floor().clamp(15.0, 48.0);
        let on_show = count.min((room / lane_height).floor().max(1.0));
        if let Some(lane) = reveal {
            *first_lane = first_lane.clamp(lane as f32 + 1.0 - on_show, lane as f32);
        }
        *first_lane = first_lane.clamp(0.0, count - on_show);
        let plots = free - on_show * lane_height;
        let (mut top, gutter) = (whole.top(), if whole.width() > 600.0 { 100.0 } else { 84.0 });
        let [ruler, lanes, button, states, meter, damage, health] =
            [RULER, on_show * lane_height, STRIP, STRIP, (plots * 0.52).floor(), (plots * 0.48).ceil(), STRIP].map(
                |height| {
                    top += height;
                    Rect::from_x_y_ranges(whole.left() + gutter..=whole.right(), top - height..=top)
                },
            );
        Self {
            whole,
            body: lanes.union(health),
            ruler,
            lanes,
            button,
            states,
            meter,
            damage,
            health,
            attackers,
            lane_height,
            first_lane: *first_lane,
        }
    }

    pub fn lanes_overflow(&self) -> bool {
        self.attackers.len() as f32 * self.lane_height > self.lanes.height() + 0.5
    }

    pub fn lanes_on_show(&self) -> Range<usize> {
        self.first_lane as usize
            ..((self.first_lane + self.lanes.height() / self.lane_height).ceil() as usize).min(self.attackers.len())
    }

    pub fn lane(&self, index: usize) -> Rangef {
        let top = self.lanes.top() + (index as f32 - self.first_lane) * self.lane_height;
        Rangef::new(top, top + self.lane_height)
    }

    pub fn lane_at(&self, y: f32) -> Option<usize> {
        let index = (self.first_lane + (y - self.lanes.top()) / self.lane_height) as usize;
        self.lanes.y_range().contains(y).then_some(index.min(self.attackers.len() - 1))
    }

    /// Writes a name in the gutter, centred on `y`.
    pub fn name(&self, ui: &Ui, y: f32, name: &str, colour: Color32) {
        widgets::paint_fitted(
            ui.painter(),
            (pos2(self.whole.left() + 12.0, y), Align2::LEFT_CENTER),
            name,
            theme::small(),
            colour,
            self.body.left() - self.whole.left() - 16.0,
        );
    }

    pub fn rule(&self, ui: &Ui, y: f32) {
        ui.painter().hline(self.whole.x_range(), y, (1.0, Palette::of(ui).line));
    }
}
