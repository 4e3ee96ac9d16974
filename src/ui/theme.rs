//! Colours, type and spacing, named by role.

use std::sync::Arc;

use eframe::egui::epaint::text::VariationCoords;
use eframe::egui::{
    self, Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Margin, Stroke, TextStyle, Theme, Ui, vec2,
};

use crate::sim::{HitOutcome, Reply, State};

pub const RADIUS: u8 = 4;
pub const ROW: f32 = 24.0;
pub const PADDING: i8 = 12;

pub struct Palette {
    /// Behind plots, the stage and text fields.
    pub canvas: Color32,
    pub panel: Color32,
    pub control: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub strong: Color32,
    pub text: Color32,
    pub weak: Color32,
    /// For focus and selection only.
    pub accent: Color32,
    pub pass: Color32,
    pub fail: Color32,
    pub caution: Color32,
    pub unblockable: Color32,
    pub baseline: Color32,
    /// In the order of `sim::STATES`. They stay apart under colour blindness, and each also has a label or a shape.
    states: [Color32; 5],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    canvas: rgb(0x0F1116),
    panel: rgb(0x171A21),
    control: rgb(0x222631),
    hover: rgb(0x2E3442),
    line: rgb(0x2A2F3B),
    strong: rgb(0xF2F4F8),
    text: rgb(0xC9CED8),
    weak: rgb(0x939BAA),
    accent: rgb(0x7C8CFF),
    pass: rgb(0x4CC38A),
    fail: rgb(0xFF6673),
    caution: rgb(0xF5B454),
    unblockable: rgb(0xD787FF),
    baseline: rgb(0x5FD4D0),
    states: [rgb(0x646C7A), rgb(0xF0E442), rgb(0x3D9BE9), rgb(0xB8BCC6), rgb(0xE8650F)],
};

const LIGHT: Palette = Palette {
    canvas: rgb(0xFFFFFF),
    panel: rgb(0xF4F5F8),
    control: rgb(0xE4E7ED),
    hover: rgb(0xD6DAE3),
    line: rgb(0xD5D9E1),
    strong: rgb(0x11141A),
    text: rgb(0x2B303B),
    weak: rgb(0x5A6272),
    accent: rgb(0x4655D8),
    pass: rgb(0x137A48),
    fail: rgb(0xC62839),
    caution: rgb(0x94590A),
    unblockable: rgb(0x8E35C4),
    baseline: rgb(0x0B7C79),
    states: [rgb(0x646C7A), rgb(0xB89B00), rgb(0x1673C4), rgb(0x9CA2AF), rgb(0xD25405)],
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    pub fn state(&self, state: State) -> Color32 {
        self.states[state as usize]
    }

    pub fn outcome(&self, outcome: HitOutcome) -> Color32 {
        match outcome {
            HitOutcome::Parried => self.state(State::Parry),
            HitOutcome::Blocked => self.state(State::Guard),
            HitOutcome::Broke => self.state(State::Broken),
            HitOutcome::Dodged => self.baseline,
            HitOutcome::Unguarded => self.fail,
            HitOutcome::Ignored | HitOutcome::Cancelled => self.weak,
        }
    }

    /// That of the outcome which it aims for.
    pub fn answer(&self, reply: Reply) -> Color32 {
        match reply {
            Reply::Parry => self.outcome(HitOutcome::Parried),
            Reply::Block => self.outcome(HitOutcome::Blocked),
            Reply::Dodge => self.outcome(HitOutcome::Dodged),
            Reply::Mixed => self.text,
            Reply::None => self.fail,
        }
    }

    pub fn verdict(&self, passed: bool) -> Color32 {
        if passed { self.pass } else { self.fail }
    }

    /// A wash of `colour` that text can be read on.
    pub fn tint(&self, colour: Color32) -> Color32 {
        self.panel.lerp_to_gamma(colour, 0.16)
    }

    /// Dark or light ink, whichever reads on `fill`.
    pub fn ink_on(fill: Color32) -> Color32 {
        if fill.intensity() > 0.48 { DARK.canvas } else { DARK.strong }
    }
}

pub fn body() -> FontId {
    FontId::proportional(13.0)
}

pub fn small() -> FontId {
    FontId::proportional(11.5)
}

pub fn tiny() -> FontId {
    FontId::proportional(10.5)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// Fixed-width, for numbers that change under the eye.
pub fn digits() -> FontId {
    FontId::monospace(12.0)
}

pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let inter = |weight: f32| {
        let mut font = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
        font.tweak.coords = VariationCoords::new([(b"wght", weight)]);
        font
    };
    let faces = [
        (FontFamily::Proportional, "Inter", inter(400.0)),
        (bold(0.0).family, "Inter Semibold", inter(600.0)),
        (icons(0.0).family, "Lucide", FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES)),
    ];
    for (family, name, font) in faces {
        fonts.font_data.insert(name.into(), Arc::new(font));
        fonts.families.insert(family, std::iter::once(name.into()).chain(fallbacks.clone()).collect());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("Inter".into());
    fonts
}

fn restyle(style: &mut egui::Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Small, small()),
        (TextStyle::Body, body()),
        (TextStyle::Button, body()),
        (TextStyle::Heading, bold(16.0)),
        (TextStyle::Monospace, digits()),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
        (vec2(8.0, 4.0), vec2(8.0, 4.0), vec2(ROW, ROW));
    (spacing.menu_margin, spacing.window_margin) = (Margin::same(6), Margin::same(20));
    (spacing.tooltip_width, spacing.combo_height) = (320.0, 400.0);
    (spacing.scroll.dormant_handle_opacity, spacing.scroll.bar_width, spacing.scroll.floating_width) = (0.35, 6.0, 3.0);

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (palette.panel, palette.panel, palette.canvas);
    (visuals.faint_bg_color, visuals.weak_text_color) = (palette.control, Some(palette.weak));
    (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) =
        (palette.caution, palette.fail, palette.accent);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (10.into(), 6.into());
    visuals.window_stroke = Stroke::new(1.0, palette.hover);
    visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.accent, 0.3);
    visuals.selection.stroke = Stroke::new(1.0, palette.strong.lerp_to_gamma(palette.accent, 0.4));
    // A blinking cursor would repaint an idle window.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let looks = [
        (&mut widgets.noninteractive, palette.panel, palette.line, palette.text),
        (&mut widgets.inactive, palette.control, palette.line, palette.text),
        (&mut widgets.hovered, palette.hover, palette.hover, palette.strong),
        (&mut widgets.active, palette.hover, palette.accent, palette.strong),
        (&mut widgets.open, palette.hover, palette.hover, palette.strong),
    ];
    for (look, fill, edge, ink) in looks {
        (look.bg_fill, look.weak_bg_fill) = (fill, fill);
        (look.bg_stroke, look.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.2, ink));
        (look.corner_radius, look.expansion) = (RADIUS.into(), 0.0);
    }
    // Check boxes take this fill, and must show on a selected row too.
    (widgets.inactive.bg_fill, widgets.inactive.bg_stroke.color) = (palette.canvas, palette.hover);
}
