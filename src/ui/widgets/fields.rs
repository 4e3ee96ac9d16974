//! Fields for text and amounts. What is typed takes effect on Enter or on leaving the field; Escape drops it.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Align, Context, Key, Layout, RichText, TextEdit, Ui, UiBuilder, vec2};

use crate::editor::{Action, Edit, Editor, FileAction};
use crate::model::{Numbers, Row};
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::units::{Unit, number, quantity};

pub struct Field<'a> {
    name: &'a str,
    width: f32,
    hint: &'a str,
    rows: usize,
    numeric: bool,
}

/// What has been typed so far, and the pass on which it was last on screen.
#[derive(Clone, Default)]
struct Draft(String, u64);

impl<'a> Field<'a> {
    /// `name` is what a screen reader says, and must be unique nearby.
    pub fn new(name: &'a str, width: f32) -> Self {
        Self { name, width, hint: "", rows: 1, numeric: false }
    }

    /// Shown while it is empty.
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn rows(self, rows: usize) -> Self {
        Self { rows, ..self }
    }

    /// Whether the field with the keyboard holds text that it has yet to hand in.
    pub fn has_draft(ctx: &Context) -> bool {
        ctx.memory(|memory| memory.focused().is_some_and(|id| memory.data.get_temp::<Draft>(id).is_some()))
    }

    pub fn text(self, ui: &mut Ui, current: &str) -> Option<String> {
        let (id, pass) = (ui.scope_id().with(self.name), ui.ctx().cumulative_pass_nr());
        let draft = ui.data_mut(|data| data.remove_temp::<Draft>(id)).filter(|draft| draft.1 + 1 >= pass);
        let was_typing = draft.is_some();
        let mut text = draft.map_or_else(|| current.to_owned(), |draft| draft.0);
        let edit = if self.rows > 1 {
            TextEdit::multiline(&mut text).desired_rows(self.rows)
        } else {
            TextEdit::singleline(&mut text)
        };
        let edit = match self.numeric {
            true => edit.font(theme::digits()).align(eframe::egui::Align2::RIGHT_CENTER),
            false if self.rows > 1 => edit.font(eframe::egui::FontId::proportional(12.0)),
            false => edit,
        };
        let edit = edit
            .id(id)
            .hint_text(self.hint)
            .margin(vec2(6.0, 3.0))
            .desired_width(self.width)
            .text_color(Palette::of(ui).strong);
        let mut output = edit.show(ui);
        let response = output.response.response.clone().accessible_name(self.name);
        if response.gained_focus() {
            response.scroll_to_me(None);
            // What it held on an earlier visit may have belonged to something else.
            output.state.clear_undoer();
            output.state.clone().store(ui.ctx(), id);
        }
        // Typing replaces a number, as in a spreadsheet.
        let fresh = !was_typing && (response.gained_focus() || response.clicked() && !response.double_clicked());
        if self.numeric && fresh {
            output
                .state
                .cursor
                .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
            output.state.store(ui.ctx(), id);
        }
        // Text that equals `current` counts too: the field may show only the first of several things.
        let typed = was_typing || response.changed();
        if ui.memory(|memory| memory.has_focus(id)) {
            // An untouched field goes on following its value.
            if typed {
                ui.data_mut(|data| data.insert_temp(id, Draft(text, pass)));
            }
            return None;
        }
        (typed && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
    }

    /// Text that belongs to the document. While it is being typed it is unsaved work, and in the recovery copy.
    pub fn edits(self, ui: &mut Ui, pane: &mut Pane, current: &str, edit: impl FnOnce(String) -> Edit) {
        let id = ui.scope_id().with(self.name);
        let draft = |ui: &Ui| ui.data(|data| data.get_temp::<Draft>(id)).map(|draft| draft.0);
        let before = draft(ui);
        if let Some(text) = self.text(ui, current) {
            pane.act(edit(text));
        } else if let Some(text) = draft(ui).filter(|text| Some(text) != before.as_ref()) {
            pane.act(FileAction::Draft(Some(Box::new(edit(text)))));
        }
    }

    /// Shows `current`, and reads what is typed with `parse`. A refusal goes to the status bar.
    pub fn parsed<T, E: ToString>(
        self,
        ui: &mut Ui,
        pane: &mut Pane,
        current: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Option<T> {
        let name = self.name;
        let typed = Self { numeric: true, ..self }.text(ui, current)?;
        parse(typed.trim()).map_err(|error| pane.act(Action::Tell(Err(format!("{name}: {}", error.to_string()))))).ok()
    }

    /// An amount in any form that fits its unit: `0.15`, `150ms`, `9f`, `80%`.
    pub fn amount(self, ui: &mut Ui, pane: &mut Pane, current: f64, unit: Unit) -> Option<f64> {
        let (editor, shown) = (pane.editor, pane.editor.show_amount(unit, current));
        // What is shown may be rounded, and must not take the value's place.
        self.parsed(ui, pane, &shown, |text| if text == shown { Ok(current) } else { parse_amount(text, unit, editor) })
    }

    /// As [`Field::amount`]; an empty field means none.
    pub fn optional(self, ui: &mut Ui, pane: &mut Pane, current: Option<f64>, unit: Unit) -> Option<Option<f64>> {
        let editor = pane.editor;
        let shown = current.map(|amount| editor.show_amount(unit, amount)).unwrap_or_default();
        self.parsed(ui, pane, &shown, |text| match text {
            "" => Ok(None),
            _ if text == shown => Ok(current),
            _ => parse_amount(text, unit, editor).map(Some),
        })
    }

    /// A length that is in seconds even while the others are in frames.
    fn seconds(self, ui: &mut Ui, pane: &mut Pane, current: f64) -> Option<f64> {
        let (rate, shown) = (pane.editor.shown.tick_rate, Unit::Seconds.show(current));
        let parse = |text: &str| if text == shown { Ok(current) } else { quantity::parse(text, Unit::Seconds, rate) };
        self.parsed(ui, pane, &shown, parse)
    }

    pub fn whole<T: std::str::FromStr + ToString>(self, ui: &mut Ui, pane: &mut Pane, current: T) -> Option<T> {
        self.parsed(ui, pane, &current.to_string(), |text| {
            text.parse().map_err(|_| format!("“{text}” is not a whole number in range"))
        })
    }
}

/// A share is shown as a percentage, so a bare number too large to be a share is taken as one.
fn parse_amount(text: &str, unit: Unit, editor: &Editor) -> Result<f64, quantity::QuantityError> {
    let rate = editor.shown.tick_rate;
    if unit == Unit::Seconds && editor.settings.frames && text.parse::<i64>().is_ok() {
        return quantity::parse(&format!("{text} f"), unit, rate);
    }
    let amount = quantity::parse(text, unit, rate)?;
    Ok(if unit == Unit::Share && amount.abs() > 1.0 && !text.contains('%') {
        number::tidy(amount / 100.0)
    } else {
        amount
    })
}

/// Labelled controls in rows of equal columns.
pub struct Form {
    columns: usize,
    label_width: f32,
    filled: usize,
    row: eframe::egui::Rect,
    /// Starts its controls' names, where several forms have the same labels.
    prefix: String,
}

impl Form {
    pub fn new(columns: usize, label_width: f32) -> Self {
        Self { columns, label_width, filled: 0, row: eframe::egui::Rect::NOTHING, prefix: String::new() }
    }

    pub fn about(self, owner: &str) -> Self {
        Self { prefix: format!("{owner}: "), ..self }
    }

    /// Draws `label`, then `control` in the width that is left.
    pub fn cell<R>(&mut self, ui: &mut Ui, label: &str, help: &str, control: impl FnOnce(&mut Ui, f32) -> R) -> R {
        const GAP: f32 = 12.0;
        let column = self.filled % self.columns;
        if column == 0 {
            self.row = ui.allocate_space(vec2(ui.available_width(), theme::ROW)).1;
        }
        self.filled += 1;
        let width = (self.row.width() + GAP) / self.columns as f32 - GAP;
        let left = self.row.left() + column as f32 * (width + GAP);
        let part = |from: f32, to: f32| {
            UiBuilder::new()
                .id_salt((&self.prefix, label))
                .max_rect(self.row.with_min_x(from).with_max_x(to))
                .layout(Layout::left_to_right(Align::Center))
        };
        let text = RichText::new(label).font(theme::small()).color(Palette::of(ui).weak);
        let caption =
            ui.new_child(part(left, left + self.label_width).id_salt((&self.prefix, label, "label"))).label(text);
        if !help.is_empty() {
            caption.on_hover_text(help);
        }
        control(&mut ui.new_child(part(left + self.label_width, left + width)), width - self.label_width)
    }

    /// The control for a row. It returns a new amount, which is `None` for one that is no longer set.
    pub fn number(&mut self, ui: &mut Ui, pane: &mut Pane, row: &Row, amount: Option<f64>) -> Option<Option<f64>> {
        self.number_or(ui, pane, row, amount, None)
    }

    /// As [`Self::number`]. While it is not set, it shows the amount that it `inherits`.
    pub fn number_or(
        &mut self,
        ui: &mut Ui,
        pane: &mut Pane,
        row: &Row,
        amount: Option<f64>,
        inherits: Option<f64>,
    ) -> Option<Option<f64>> {
        let inherited = inherits.map(|amount| pane.editor.show_amount(row.unit, amount));
        let name = format!("{}{}", self.prefix, row.title);
        self.cell(ui, row.title, row.meaning, |ui, width| {
            let field = Field::new(&name, width);
            match (row.unset, amount) {
                (_, Some(amount)) if row.unit == Unit::Switch => {
                    let mut is_on = row.is_on(amount);
                    let response = ui.checkbox(&mut is_on, "").accessible_name(&name).on_hover_text(row.meaning);
                    response.changed().then(|| Some(row.switched(is_on)))
                }
                (None, Some(seconds)) if row.is_in_seconds => field.seconds(ui, pane, seconds).map(Some),
                (None, Some(amount)) => field.amount(ui, pane, amount, row.unit).map(Some),
                (unset, _) => {
                    field.hint(inherited.as_deref().or(unset).unwrap_or_default()).optional(ui, pane, amount, row.unit)
                }
            }
        })
    }

    /// The controls for the chosen rows of `owner`, which takes what is typed.
    /// Returns the key of the row that is being pressed.
    pub fn numbers<T: Numbers>(
        &mut self,
        ui: &mut Ui,
        pane: &mut Pane,
        owner: &mut T,
        chosen: impl Fn(&Row) -> bool,
    ) -> Option<&'static str> {
        let mut pressed = None;
        for slot in T::SLOTS.iter().filter(|slot| chosen(slot)) {
            if let Some(amount) = self.number(ui, pane, slot, (slot.get)(owner)) {
                match amount.map_or(Ok(()), |amount| slot.check(amount)) {
                    Ok(()) => (slot.set)(owner, amount),
                    Err(problem) => pane.act(Action::Tell(Err(format!("{}: {problem}", slot.title)))),
                }
            }
            if ui.rect_contains_pointer(self.row) && ui.input(|input| input.pointer.any_pressed()) {
                pressed = Some(slot.key);
            }
        }
        pressed
    }

    /// A cell that holds a [`Field`] named after its label.
    pub fn field<R>(&mut self, ui: &mut Ui, label: &str, help: &str, read: impl FnOnce(Field, &mut Ui) -> R) -> R {
        self.cell(ui, label, help, |ui, width| read(Field::new(label, width), ui))
    }
}
