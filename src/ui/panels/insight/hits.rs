//! Every hit of the run, each explained in words.

use eframe::egui::{Align2, FontId, Margin, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::editor::{Action, Item, PlayAction};
use crate::sim::HitRecord;
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets::{self, marks};
use crate::units::number::points;

const ROW: f32 = 21.0;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let hits = pane.editor.hits_so_far();
    if hits.is_empty() {
        return widgets::scrolled(ui, "no hits", |ui| drop(widgets::hint(ui, "No attack has landed.")));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical()
        .id_salt("hits")
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .content_margin(Margin::symmetric(8, 4));
    list.stick_to_bottom(pane.editor.take.is_some())
        .show_rows(ui, ROW, hits.len(), |ui, rows| hits[rows].iter().for_each(|hit| row(ui, pane, hit)));
}

fn row(ui: &mut Ui, pane: &mut Pane, hit: &HitRecord) {
    let (palette, replay, item) = (Palette::of(ui), &pane.editor.replay, Item::Attack(hit.strike.attack));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let name = format!("{} {}", replay.fight().attacks[hit.strike.attack].title(), points(hit.strike.damage));
    let (cause, change) = (replay.cause(hit).to_string(), replay.change(hit.strike.attack));
    let selected = pane.editor.focus.selection.contains(&item);
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, selected, format!("{name} on frame {}: {cause}", hit.strike.tick))
    });
    widgets::highlight(ui, &response, selected);
    if response.clicked() {
        pane.act(Action::Select([item].into()));
        pane.act(PlayAction::Seek(hit.strike.tick));
    }
    let (painter, font) = (ui.painter(), FontId::proportional(12.0));
    let at = |x: f32| pos2(rect.left() + x, rect.center().y);
    let name_width = (rect.width() * 0.22).min(130.0);
    painter.text(
        at(48.0),
        Align2::RIGHT_CENTER,
        format!("{:.2}", replay.trace.seconds(hit.strike.tick)),
        theme::digits(),
        palette.weak,
    );
    widgets::paint_fitted(painter, (at(58.0), Align2::LEFT_CENTER), &name, font.clone(), palette.text, name_width);
    marks::outcome(painter, at(name_width + 68.0), 4.5, hit.outcome, palette.outcome(hit.outcome));
    let loss = if hit.through > 0.0 { format!("−{}", points(hit.through)) } else { String::new() };
    let loss = painter.text(at(rect.width() - 6.0), Align2::RIGHT_CENTER, loss, theme::digits(), palette.fail);
    let words = widgets::paint_fitted(
        painter,
        (at(name_width + 80.0), Align2::LEFT_CENTER),
        &cause,
        font,
        palette.strong,
        loss.left() - rect.left() - name_width - 86.0,
    );
    if let Some(change) = change.filter(|_| loss.left() - words.right() > 50.0) {
        widgets::paint_fitted(
            painter,
            (words.right_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER),
            change,
            theme::small(),
            palette.baseline,
            loss.left() - words.right() - 14.0,
        );
    }
    response.on_hover_text(format!("{name}: {cause}"));
}
