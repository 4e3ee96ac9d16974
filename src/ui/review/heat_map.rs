//! Two values together: how much fails in each cell. A click sets both.

use eframe::egui::{
    Align2, Color32, EventFilter, FontId, Frame, Key as KeyCode, Margin, Mesh, Rect, Response, Role, Sense, StrokeKind,
    Ui, WidgetInfo, pos2, vec2,
};

use crate::analysis::{HeatMap, Slider, coarse_heat_map, heat_map};
use crate::editor::{Asked, Edit, Question};
use crate::model::Param;
use crate::sim::{Cancelled, Progress};
use crate::ui::theme::{PADDING, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets;

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Coarse([Param; 2]);

impl Question for Coarse {
    type Answer = HeatMap;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<HeatMap, Cancelled> {
        coarse_heat_map(asked.tuning, asked.mistake, self.0, progress)
    }
}

/// Asked without values while the coarse map is awaited, which stops work on an outdated one.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Refined(Option<[Param; 2]>);

impl Question for Refined {
    type Answer = Option<HeatMap>;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Option<HeatMap>, Cancelled> {
        self.0.map(|keys| heat_map(asked.tuning, asked.mistake, keys, progress)).transpose()
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    Frame::NONE.inner_margin(Margin::symmetric(PADDING, 8)).show(ui, |ui| {
        let [across, up] = pane.view.heat_map_keys;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let picked_up = super::pick_value(ui, pane, "Value up the heat map", up);
            widgets::hint(ui, "by");
            let picked_across = super::pick_value(ui, pane, "Value across the heat map", across);
            // Picking the other axis's value swaps the two.
            pane.view.heat_map_keys =
                if picked_up == picked_across { [up, across] } else { [picked_across, picked_up] };
        });
        let keys = pane.view.heat_map_keys;
        let coarse = pane.editor.answer_sweeping(&keys, Coarse(keys));
        let refined = pane.editor.answer_sweeping(&keys, Refined((!coarse.is_stale).then_some(keys)));
        ui.multiply_opacity(widgets::freshness(ui, "heat map", coarse.is_stale));
        let whole = refined.latest.as_deref().and_then(Option::as_ref).filter(|_| !refined.is_stale);
        match whole.or(coarse.latest.as_deref()) {
            Some(map) => grid(ui, pane, map, whole.is_some()),
            None => drop(widgets::hint(ui, "Simulating…")),
        }
    });
}

fn colour(palette: &Palette, failing: usize) -> Color32 {
    if failing == 0 {
        palette.pass
    } else {
        palette.canvas.lerp_to_gamma(palette.fail, (0.14 * failing as f32).min(0.7))
    }
}

fn grid(ui: &mut Ui, pane: &mut Pane, map: &HeatMap, is_whole: bool) {
    let (palette, editor) = (Palette::of(ui), pane.editor);
    let tuning = &editor.shown;
    let (_, rect) = ui.allocate_space(ui.available_size());
    let area = Rect::from_min_max(rect.min + vec2(48.0, 2.0), rect.max - vec2(0.0, 14.0));
    let counts = [&map.across, &map.up].map(|slider| slider.steps.len());
    let size = area.size() / vec2(counts[0] as f32, counts[1] as f32);
    let cell = |[column, row]: [usize; 2]| {
        Rect::from_min_size(area.left_bottom() + vec2(column as f32, -(row as f32 + 1.0)) * size, size)
    };
    let mut mesh = Mesh::default();
    for ([columns, rows], failing) in map.patches() {
        let patch = cell([columns.start, rows.start]).union(cell([columns.end - 1, rows.end - 1]));
        mesh.add_colored_rect(patch, colour(palette, failing.len()));
    }
    let (painter, font) = (ui.painter(), FontId::proportional(10.5));
    painter.add(mesh);
    let show = |slider: &Slider, amount| editor.show_amount(slider.key.row().unit, amount);
    painter.text(
        area.left_top() - vec2(4.0, 0.0),
        Align2::RIGHT_TOP,
        show(&map.up, map.up.last()),
        font.clone(),
        palette.weak,
    );
    painter.text(
        area.left_bottom() - vec2(4.0, 0.0),
        Align2::RIGHT_BOTTOM,
        show(&map.up, map.up.first()),
        font.clone(),
        palette.weak,
    );
    let under = |x: f32| pos2(x, area.bottom() + 2.0);
    painter.text(
        under(area.left()),
        Align2::LEFT_TOP,
        show(&map.across, map.across.first()),
        font.clone(),
        palette.weak,
    );
    painter.text(
        under(area.right()),
        Align2::RIGHT_TOP,
        show(&map.across, map.across.last()),
        font.clone(),
        palette.weak,
    );
    widgets::paint_fitted(
        painter,
        (under(area.center().x), Align2::CENTER_TOP),
        if is_whole { "green passes; the redder, the more fail" } else { "a coarse map; filling in every step…" },
        font,
        palette.weak,
        area.width() - 76.0,
    );
    let current = [&map.across, &map.up].map(|slider| slider.position(tuning, tuning.values.get(slider.key)));
    painter.circle(cell(current).center(), 4.0, palette.strong, (1.5, palette.canvas));

    let response = ui.interact(area, ui.scope_id().with("cells"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Grid, true, "Heat map"));
    let values =
        |[column, row]: [usize; 2]| [(map.across.key, map.across.steps[column]), (map.up.key, map.up.steps[row])];
    if response.has_focus() {
        painter.rect_stroke(area, 0, (1.0, palette.accent), StrokeKind::Outside);
        let next = stepped(&response, current, counts);
        pane.act_if(next != current, Edit::Values(values(next).into()));
    }
    let Some(pointer) = response.hover_pos() else { return };
    let along = (pointer - area.left_bottom()) / size;
    let pointed = [(along.x as usize).min(counts[0] - 1), (-along.y as usize).min(counts[1] - 1)];
    painter.rect_stroke(cell(pointed), 0, (1.0, palette.strong), StrokeKind::Outside);
    pane.act_if(response.clicked(), Edit::Values(values(pointed).into()));
    response.on_hover_ui_at_pointer(|ui| {
        for (key, amount) in values(pointed) {
            ui.label(format!("{} {}", key.row().title, editor.show_amount(key.row().unit, amount)));
        }
        let failing: Vec<&str> =
            map.failing(pointed[0], pointed[1]).iter().map(|criterion| criterion.name(&map.goals)).collect();
        let words =
            if failing.is_empty() { "Everything passes".into() } else { format!("Failing: {}", failing.join("; ")) };
        widgets::note(ui, words, palette.verdict(failing.is_empty()));
    });
}

/// The cell that the arrow keys lead to.
fn stepped(response: &Response, from: [usize; 2], counts: [usize; 2]) -> [usize; 2] {
    let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
    let presses = |key| response.ctx.input(|input| input.num_presses(key));
    let keys = [(KeyCode::ArrowLeft, KeyCode::ArrowRight), (KeyCode::ArrowDown, KeyCode::ArrowUp)];
    std::array::from_fn(|axis| {
        (from[axis] + presses(keys[axis].1)).saturating_sub(presses(keys[axis].0)).min(counts[axis] - 1)
    })
}
