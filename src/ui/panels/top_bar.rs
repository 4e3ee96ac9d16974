//! Menus, the workspaces, and what is on show.

use eframe::egui::containers::menu::MenuButton;
use eframe::egui::{Button, MenuBar, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::editor::{Action, Edit, FileAction, Purpose, VariantEdit};
use crate::model::Variant;
use crate::ui::commands::Command;
use crate::ui::commands::Command::*;
use crate::ui::theme::{Palette, ROW};
use crate::ui::view::{Dialog, Pane};
use crate::ui::widgets;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let roomy = ui.available_width() > 1_200.0;
    let word = |text| if roomy { text } else { "" };
    let left = |ui: &mut Ui, pane: &mut Pane| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            menus(ui, pane);
            ui.add_space(12.0);
            ui.reset_style();
            workspaces(ui, pane);
            ui.add_space(12.0);
            pickers(ui, pane);
        });
    };
    widgets::split_row(ui, ROW, pane, left, |ui, pane| {
        ui.spacing_mut().item_spacing.x = 8.0;
        Export.button(ui, pane, Icon::Upload, word("Export"));
        Pin.button(ui, pane, Icon::Pin, word("Pin"));
    });
}

fn workspaces(ui: &mut Ui, pane: &mut Pane) {
    let (palette, gap) = (Palette::of(ui), std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0));
    for command in [ShowTune, ShowEnemies, ShowPlay, ShowReview] {
        let is_open = command.workspace() == Some(pane.editor.focus.workspace);
        let text = widgets::strong(ui, command.label()).color(if is_open { palette.strong } else { palette.weak });
        let response =
            ui.add(Button::selectable(is_open, text)).on_hover_text(format!("Key {}", command.keys(ui.ctx())));
        if response.accessible_name(format!("{} workspace", command.label())).clicked() {
            command.run(ui.ctx(), pane);
        }
    }
    ui.spacing_mut().item_spacing.x = gap;
}

/// Draws groups of commands with a line between each.
fn items(ui: &mut Ui, pane: &mut Pane, groups: &[&[Command]]) {
    ui.set_min_width(200.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, group) in groups.iter().enumerate() {
        let group = Vec::from_iter(group.iter().filter(|command| command.is_offered()));
        if index > 0 && !group.is_empty() {
            ui.separator();
        }
        group.iter().for_each(|command| command.menu_item(ui, pane));
    }
}

fn menus(ui: &mut Ui, pane: &mut Pane) {
    ui.menu_button("File", |ui| {
        items(ui, pane, &[&[New, Open]]);
        if !crate::host::IN_BROWSER {
            recent_files(ui, pane);
        }
        if ui.button("Bundled tunings…").clicked() {
            pane.view.dialog = Some(Dialog::Gallery);
        }
        items(ui, pane, &[&[], &[Save, SaveAs], &[Import, OpenPlaytest], &[Export, ExportAgain]]);
        items(ui, pane, &[&[], &[Review, Share, PlaytestKit, CopyLink]]);
        ui.menu_button("Save a part", |ui| {
            items(ui, pane, &[&[SaveMoves, SaveMovesAsJson], &[SaveAttacks, SaveTrace, SaveSweeps, SavePicture]])
        });
        items(ui, pane, &[&[], &[Quit]]);
    });
    ui.menu_button("Edit", |ui| {
        let selection = [Cut, Copy, Paste, Duplicate, Repeat, Delete, SelectAll];
        items(
            ui,
            pane,
            &[
                &[Undo, Redo],
                &selection,
                &[AddAttack, AddHold, NudgeEarlier, NudgeLater, MakeMoves],
                &[Solve, Settings],
            ],
        );
    });
    ui.menu_button("Replay", |ui| {
        items(
            ui,
            pane,
            &[
                &[PlayOrPause, ToStart, Loop],
                &[TickBack, TickOn, HitBack, HitOn, HoldBack, HoldOn],
                &[AnotherRun, KeepRun],
                &[PlayIt, Retry, KeepTake],
            ],
        );
    });
    ui.menu_button("Compare", |ui| {
        items(ui, pane, &[&[Pin, LoadBaseline]]);
        baselines(ui, pane);
        items(ui, pane, &[&[], &[Swap, CopySummary, ClearBaseline]]);
    });
    ui.menu_button("View", |ui| {
        items(ui, pane, &[&[ZoomIn, ZoomOut, ZoomToFit], &[Frames, LargeType, LightTheme, ReduceMotion]])
    });
    ui.menu_button("Help", |ui| items(ui, pane, &[&[Help]]));
}

fn recent_files(ui: &mut Ui, pane: &mut Pane) {
    let recent = &pane.editor.settings.recent_files;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let clicked = ui.button(name).on_hover_text(path.display().to_string()).clicked();
                pane.act_if(clicked, FileAction::Chosen { purpose: Purpose::Open, path: path.clone(), asked: true });
            }
        });
    });
}

fn baselines(ui: &mut Ui, pane: &mut Pane) {
    let tuning = pane.editor.document.tuning();
    ui.menu_button("Compare with a bundled tuning", |ui| {
        for (index, name) in crate::ui::dialogs::bundled().iter().map(|tuning| &tuning.name).enumerate() {
            pane.act_if(ui.button(name).clicked(), Action::CompareWithBundled(index));
        }
    });
    ui.add_enabled_ui(!tuning.variants.is_empty(), |ui| {
        ui.menu_button("Compare with a variant", |ui| {
            pane.act_if(ui.button("Base values").clicked(), Action::CompareWithVariants(Vec::new()));
            for names in tuning.combinations() {
                pane.act_if(ui.button(names.join(", ")).clicked(), Action::CompareWithVariants(names));
            }
        });
    });
}

fn shortened(text: &str, most_letters: usize) -> String {
    let short: String = text.chars().take(most_letters).collect();
    if short.len() < text.len() { short + "…" } else { short }
}

fn picker(ui: &mut Ui, name: &str, symbol: Option<Icon>, text: &str, content: impl FnOnce(&mut Ui)) {
    let palette = Palette::of(ui);
    let short = shortened(
        text,
        if ui.ctx().content_rect().width() > 1_400.0 {
            26
        } else if ui.ctx().content_rect().width() > 1_100.0 {
            17
        } else {
            9
        },
    );
    let (text, chevron) =
        (RichText::new(short).color(palette.strong), widgets::icon(Icon::ChevronDown).color(palette.weak));
    let button = match symbol {
        Some(symbol) => Button::new((widgets::icon(symbol).color(palette.weak), text, chevron)),
        None => Button::new((text, chevron)),
    };
    MenuButton::from_button(button).ui(ui, content).0.on_hover_text(name).accessible_name(name);
}

/// A variant takes the place of the one on show from its group.
fn variants(ui: &mut Ui, pane: &mut Pane) {
    let (tuning, shown) = (pane.editor.document.tuning(), &pane.editor.focus.variants);
    pane.act_if(ui.selectable_label(shown.is_empty(), "Base values").clicked(), Action::ShowVariants(Vec::new()));
    for group in std::iter::once("").chain(tuning.groups()) {
        if !group.is_empty() {
            widgets::hint(ui, group);
        }
        for variant in tuning.variants.iter().filter(|variant| variant.group == group) {
            let combines = |other: &Variant| !group.is_empty() && !other.group.is_empty() && other.group != group;
            let kept = shown.iter().filter(|name| tuning.variant(name).is_some_and(combines));
            let clicked = ui.selectable_label(shown.contains(&variant.name), &variant.name).clicked();
            pane.act_if(clicked, Action::ShowVariants(kept.chain([&variant.name]).cloned().collect()));
        }
    }
}

fn pickers(ui: &mut Ui, pane: &mut Pane) {
    let (editor, tuning) = (pane.editor, pane.editor.document.tuning());
    let title = if editor.focus.variants.is_empty() { tuning.name.clone() } else { editor.focus.variants.join(" · ") };
    picker(ui, "Variants", Some(Icon::Shield), &title, |ui| {
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| variants(ui, pane));
        ui.separator();
        pane.act_if(ui.button("New variant").clicked(), Edit::Variant(VariantEdit::Add));
        if let Some(variant) = editor.focus.variants.last() {
            if ui.button(format!("Edit {}…", shortened(variant, 24))).accessible_name("Edit variant…").clicked() {
                pane.view.dialog = Some(Dialog::Variant);
            }
            pane.act_if(ui.button("Remove variant").clicked(), Edit::Variant(VariantEdit::Remove));
        }
        ui.separator();
        ui.menu_button(format!("Tick rate: {} Hz", editor.shown.tick_rate), |ui| tick_rates(ui, pane))
            .response
            .accessible_name("Tick rate");
        items(ui, pane, &[&[Settings]]);
    });
    let fight = tuning.fights.get(editor.focus.fight).map_or("No fight", |fight| &fight.name);
    picker(ui, "Fights", Some(Icon::Swords), fight, |ui| {
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for (index, fight) in tuning.fights.iter().enumerate() {
                let row = Button::selectable(index == editor.focus.fight, fight.name.as_str());
                let kind = if fight.is_encounter() { "encounter" } else { "" };
                pane.act_if(
                    ui.add(row.right_text(RichText::new(kind).small().weak())).accessible_name(&fight.name).clicked(),
                    Action::ShowFight(index),
                );
            }
        });
        items(ui, pane, &[&[], &[NextFight, NewFight, DuplicateFight, RenameFight, RemoveFight]]);
    });
}

fn tick_rates(ui: &mut Ui, pane: &mut Pane) {
    for rate in [30, 50, 60, 64, 120, 144] {
        pane.act_if(
            ui.selectable_label(rate == pane.editor.shown.tick_rate, format!("{rate} Hz")).clicked(),
            Edit::TickRate(rate),
        );
    }
    if ui.button("Another rate…").clicked() {
        Settings.run(ui.ctx(), pane);
    }
}
