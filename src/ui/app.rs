//! One frame: input, the panels, and what they ask for.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Context, Key, Popup, SurrenderFocusOn, Theme, Ui, ViewportCommand};

use super::clicks::ClicksAfterTyping;
use super::enemies::EnemiesView;
use super::play::PlayView;
use super::requests::Picture;
use super::view::{Pane, View};
use super::{dialogs, keyboard, kit, theme};
use crate::editor::{Action, Editor, FileAction, KitAction, PlayAction, Settings};
use crate::host::{self, KeyTime};

pub struct App {
    pub editor: Editor,
    /// Whether to try the system's file dialogs before asking for a typed path.
    pub system_dialogs: bool,
    /// When the keys of the coming frame moved, where the host can tell.
    pub key_times: Vec<KeyTime>,
    pub(super) view: View,
    pub(super) picture: Option<Picture>,
    pub(super) may_close: bool,
    pub(super) enemies: EnemiesView,
    pub(super) play: PlayView,
    title: String,
    /// The zoom that egui and the settings last agreed on.
    zoom: f32,
    /// The time of the last frame, if the fight's clock was running then.
    pub(super) running_since: Option<f64>,
    fonts_loaded: bool,
    /// Whether a text field had the keyboard as the last frame ended. Escape has taken it away before a frame begins.
    was_typing: bool,
    close_requested: bool,
    dropped: Option<PathBuf>,
}

impl App {
    /// Settings and recovery copies live in `data_dir`, if there is one.
    pub fn new(ctx: &Context, data_dir: Option<PathBuf>) -> Self {
        theme::install(ctx);
        ctx.options_mut(|options| {
            // A field must hand in what was typed before a press elsewhere changes what it stands for.
            options.input_options.surrender_focus_on = SurrenderFocusOn::Presses;
            options.quit_shortcuts.clear();
        });
        ctx.add_plugin(ClicksAfterTyping::default());
        let waker = ctx.clone();
        Self {
            editor: Editor::new(data_dir, Arc::new(move || waker.request_repaint())),
            system_dialogs: false,
            key_times: Vec::new(),
            view: View::default(),
            picture: None,
            may_close: false,
            enemies: EnemiesView::default(),
            play: PlayView::default(),
            title: String::new(),
            zoom: ctx.zoom_factor(),
            running_since: None,
            fonts_loaded: false,
            was_typing: false,
            close_requested: false,
            dropped: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.apply_settings(&ctx);
        // Fonts set during a pass only arrive with the next one.
        if !std::mem::replace(&mut self.fonts_loaded, true)
            && !ctx.fonts(|fonts| fonts.families().contains(&theme::bold(0.0).family))
        {
            return ctx.request_repaint();
        }
        self.attend(&ctx);
        self.key_times.extend(host::take_key_times());
        if self.editor.sparring.kit.is_some() {
            return self.show_kit(ui);
        }
        self.finish_typing_if_interrupted(&ctx);
        self.cancel_drag_on_escape(&ctx);
        self.take_play_input(&ctx);
        let typing = self.was_typing || ctx.text_edit_focused();
        let commands = self.pane(&ctx, |pane| keyboard::commands(&ctx, pane, typing));
        self.pane(&ctx, |pane| keyboard::resume_tabbing(&ctx, pane));
        self.pass_time_until(ctx.time());
        let problem_before = self.editor.problem().map(str::to_owned);

        self.lay_out(ui);
        self.pane(&ctx, |pane| dialogs::show(&ctx, pane));
        // After the panels, so that Save takes in what was being typed. If that was refused, the refusal stays on show.
        let refused = typing && self.editor.problem().is_some_and(|problem| Some(problem) != problem_before.as_deref());
        for command in commands.into_iter().filter(|_| !refused) {
            self.pane(&ctx, |pane| command.run(&ctx, pane));
        }
        self.end_frame(&ctx);
    }

    /// A kit has no commands, and takes no file.
    fn show_kit(&mut self, ui: &mut Ui) {
        let (ctx, last_frame) = (ui.ctx().clone(), self.running_since);
        self.take_play_input(&ctx);
        if let Some(time) = last_frame.filter(|_| self.editor.is_running()) {
            self.editor.perform(KitAction::FrameTook(ctx.time() - time).into());
        }
        self.pass_time_until(ctx.time());
        self.pane(&ctx, |pane| pane.editor.sparring.kit.iter().for_each(|it| kit::show(ui, pane, it)));
        self.dropped = None;
        self.end_frame(&ctx);
    }

    /// Lets `draw` read the editor, then performs its actions at once, so that later panels show them on this frame.
    pub(super) fn pane<R>(&mut self, ctx: &Context, draw: impl FnOnce(&mut Pane) -> R) -> R {
        let had_dialog = self.view.dialog.is_some();
        let mut pane = Pane { editor: &self.editor, view: &mut self.view, actions: Vec::new() };
        let result = draw(&mut pane);
        // egui closes a menu for a click, but not for an item that is chosen by key.
        let has_chosen = !pane.actions.is_empty() || !had_dialog && pane.view.dialog.is_some();
        if has_chosen && ctx.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space)) {
            Popup::close_all(ctx);
        }
        for action in pane.actions {
            if !(self.view.drag_cancelled && matches!(action, Action::Adjust(_))) {
                self.editor.perform(action);
                ctx.request_repaint();
            }
        }
        result
    }

    /// As [`Self::pane`], for a workspace that keeps something of its own between frames.
    pub(super) fn pane_with<S: Default>(
        &mut self,
        ctx: &Context,
        own: fn(&mut Self) -> &mut S,
        draw: impl FnOnce(&mut Pane, &mut S),
    ) {
        let mut state = std::mem::take(own(self));
        self.pane(ctx, |pane| draw(pane, &mut state));
        *own(self) = state;
    }

    /// What must go on even while the window is hidden.
    fn attend(&mut self, ctx: &Context) {
        self.editor.poll();
        self.dropped = dropped_file(ctx).or(self.dropped.take());
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.close_requested = true;
        }
        self.serve_requests(ctx);
    }

    /// Some things change what a field stands for without a press or a key, so the field hands in its text first.
    fn finish_typing_if_interrupted(&self, ctx: &Context) {
        let dropping = self.dropped.is_some();
        if ctx.text_edit_focused() && (dropping || self.close_requested || self.editor.file_has_changed()) {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
    }

    /// What would close or replace the document. In a visible window it waits for the panels.
    fn take_interruptions(&mut self, ctx: &Context) {
        let closing = std::mem::take(&mut self.close_requested);
        // A change that came in during this frame has yet to end the typing.
        let changed = self.editor.file_has_changed() && !ctx.text_edit_focused();
        let dropped = self.dropped.take();
        self.pane(ctx, |pane| {
            pane.act_if(changed, Action::FollowDisk);
            pane.act_if(closing, FileAction::Quit);
            if let Some(path) = dropped.filter(|_| !keyboard::is_blocked(pane)) {
                pane.act(FileAction::Dropped(path));
            }
        });
    }

    fn cancel_drag_on_escape(&mut self, ctx: &Context) {
        if self.editor.document.in_gesture()
            && ctx.input_mut(|input| input.consume_key(Default::default(), Key::Escape))
        {
            self.view.drag_cancelled = true;
            self.editor.perform(Action::CancelGesture);
        }
    }

    fn end_frame(&mut self, ctx: &Context) {
        if !ctx.input(|input| input.pointer.any_down()) {
            self.view.drag_cancelled = false;
            let dragging = self.editor.document.in_gesture();
            self.pane(ctx, |pane| pane.act_if(dragging, Action::FinishGesture));
        }
        self.was_typing = ctx.text_edit_focused();
        self.take_interruptions(ctx);
        self.serve_requests(ctx);

        self.running_since = (self.editor.is_running() && self.view.dialog.is_none()).then(|| ctx.time());
        if self.running_since.is_some() {
            ctx.request_repaint();
        }
        // The place where a drag comes to rest has yet to reach the game.
        if self.editor.document.in_gesture() && self.editor.files.export_on_change {
            ctx.request_repaint_after(Duration::from_millis(100));
        }
        let title = self.editor.title();
        if title != self.title {
            set_title(ctx, &title);
            self.title = title;
        }
    }

    /// Zoom can change on either side: by egui's own shortcuts, or by a command.
    fn apply_settings(&mut self, ctx: &Context) {
        let settings = &mut self.editor.settings;
        if settings.zoom != self.zoom {
            self.zoom = settings.zoom;
        } else {
            self.zoom = ctx.zoom_factor().clamp(Settings::LEAST_ZOOM, Settings::MOST_ZOOM);
            settings.zoom = self.zoom;
        }
        if self.zoom != ctx.zoom_factor() {
            ctx.set_zoom_factor(self.zoom);
        }
        let theme = if settings.light_theme { Theme::Light } else { Theme::Dark };
        if ctx.options(|options| options.theme_preference) != theme.into() {
            ctx.set_theme(theme);
            ctx.request_repaint();
        }
        settings.maximized = ctx.input(|input| input.viewport().maximized.unwrap_or(false));
        if !settings.maximized {
            settings.window_size = (ctx.viewport_rect().size() * ctx.zoom_factor()).round().into();
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn dropped_file(ctx: &Context) -> Option<PathBuf> {
    ctx.input_mut(|input| std::mem::take(&mut input.raw.dropped_files).pop()).map(|file| file.path().to_owned())
}

#[cfg(target_arch = "wasm32")]
fn dropped_file(_: &Context) -> Option<PathBuf> {
    host::take_dropped()
}

#[cfg(not(target_arch = "wasm32"))]
fn set_title(ctx: &Context, title: &str) {
    ctx.send_viewport_cmd(ViewportCommand::Title(title.into()));
}

#[cfg(target_arch = "wasm32")]
fn set_title(_: &Context, title: &str) {
    host::set_title(title);
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.attend(ctx);
        if ctx.input(|input| input.viewport().visible() == Some(false)) {
            if self.running_since.take().is_some() {
                self.editor.perform(PlayAction::LoseFocus.into());
            }
            self.take_interruptions(ctx);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.editor.perform(Action::Configure(self.editor.settings.clone()));
    }
}
