//! Where each row of the timeline lies.

use std::ops::Range;

use eframe::egui::{Align2, Color32, Rangef, Rect, Ui, pos2};

use crate::ui::theme::{self, Palette};
use crate::ui::widgets;

const RULER: f32 = 22.0;

/// What there is to lay out.
pub struct Contents {
    /// A fight with no attack still gets a lane to add to.
    pub lanes: Vec<String>,
    pub lanes_are_moves: bool,
    /// How much room the longest name wants.
    pub gutter: f32,
    pub has_deeds: bool,
    /// Of the meter and the damage.
    pub is_flat: [bool; 2],
    /// Of the enemies' health and posture.
    pub has_foe_plots: [bool; 2],
}

/// A row that is not wanted has no height.
pub struct Rows {
    pub whole: Rect,
    /// Everything right of the names and under the ruler.
    pub body: Rect,
    pub ruler: Rect,
    pub lanes: Rect,
    pub deeds: Rect,
    pub button: Rect,
    pub states: Rect,
    pub meter: Rect,
    pub damage: Rect,
    pub health: Rect,
    pub foe_health: Rect,
    pub posture: Rect,
    pub names: Vec<String>,
    pub lane_height: f32,
    first_lane: f32,
}

impl Rows {
    /// Keeps `first_lane` in range, and scrolls it to bring the lane `reveal` on show.
    pub fn new(whole: Rect, contents: Contents, first_lane: &mut f32, reveal: Option<usize>) -> Self {
        let Contents { lanes: mut names, lanes_are_moves, gutter, has_deeds, is_flat, has_foe_plots } = contents;
        if names.is_empty() {
            names.push(String::new());
        }
        let strip = if has_deeds && whole.height() < 480.0 { 18.0 } else { 24.0 };
        let deeds = if has_deeds { strip } else { 0.0 };
        let (count, free) = (names.len() as f32, (whole.height() - RULER - 2.0 * strip - deeds).max(84.0));
        let room = free * if count > 3.0 { 0.5 } else { 0.34 };
        let lane_height =
            if lanes_are_moves { (room * 0.85 / count).clamp(13.0, 26.0) } else { (room / count).clamp(15.0, 48.0) };
        let lane_height = lane_height.floor();
        let on_show = count.min((room / lane_height).floor().max(1.0));
        if let Some(lane) = reveal {
            *first_lane = first_lane.clamp(lane as f32 + 1.0 - on_show, lane as f32);
        }
        *first_lane = first_lane.clamp(0.0, count - on_show);

        // Each plot has a strip, and its weight's share of what is left. Flat ones grow only when all are flat.
        let [meter, damage] = is_flat.map(|is_flat| Some(if is_flat { 0.01 } else { 3.0 }));
        let health = Some(if is_flat[1] { 0.01 } else { 0.6 });
        let weights = [meter, damage, health, has_foe_plots[0].then_some(1.0), has_foe_plots[1].then_some(1.0)];
        let (plots, total) = (weights.iter().flatten().count() as f32, weights.iter().flatten().sum::<f32>());
        let left = free - on_show * lane_height;
        let least = strip.min(left / plots);
        let [meter, damage, health, foe_health, posture] =
            weights.map(|weight| weight.map_or(0.0, |weight| least + (left - plots * least) * weight / total));

        let (mut top, gutter) = (whole.top(), gutter.min(whole.width() * 0.3).max(84.0).ceil());
        let heights = [RULER, on_show * lane_height, deeds, strip, strip, meter, damage, health, foe_health, posture];
        let [ruler, lanes, deeds, button, states, meter, damage, health, foe_health, posture] = heights.map(|height| {
            top += height;
            Rect::from_x_y_ranges(whole.left() + gutter..=whole.right(), (top - height).round()..=top.round())
        });
        let (body, first_lane) = (lanes.union(posture), *first_lane);
        Self {
            whole,
            body,
            ruler,
            lanes,
            deeds,
            button,
            states,
            meter,
            damage,
            health,
            foe_health,
            posture,
            names,
            lane_height,
            first_lane,
        }
    }

    pub fn lanes_overflow(&self) -> bool {
        self.names.len() as f32 * self.lane_height > self.lanes.height() + 0.5
    }

    pub fn lanes_on_show(&self) -> Range<usize> {
        self.first_lane as usize
            ..((self.first_lane + self.lanes.height() / self.lane_height).ceil() as usize).min(self.names.len())
    }

    pub fn lane(&self, index: usize) -> Rangef {
        let top = self.lanes.top() + (index as f32 - self.first_lane) * self.lane_height;
        Rangef::new(top, top + self.lane_height)
    }

    pub fn lane_at(&self, y: f32) -> Option<usize> {
        let index = (self.first_lane + (y - self.lanes.top()) / self.lane_height) as usize;
        self.lanes.y_range().contains(y).then_some(index.min(self.names.len() - 1))
    }

    /// Writes a name in the gutter, centred on `y`.
    pub fn name(&self, ui: &Ui, y: f32, name: &str, colour: Color32) -> Rect {
        self.name_before(ui, (self.body.left(), y), name, colour)
    }

    pub fn name_before(&self, ui: &Ui, (right, y): (f32, f32), name: &str, colour: Color32) -> Rect {
        let left = self.whole.left() + 12.0;
        let place = (pos2(left, y), Align2::LEFT_CENTER);
        widgets::paint_fitted(ui.painter(), place, name, theme::small(), colour, right - left - 4.0)
    }

    pub fn rule(&self, ui: &Ui, y: f32) {
        ui.painter().hline(self.whole.x_range(), y, (1.0, Palette::of(ui).line));
    }
}
