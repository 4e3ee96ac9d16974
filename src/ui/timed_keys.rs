//! Gives each press the tick on which it happened, and not that of the frame which saw it.

use eframe::egui::{Context, Event, Key};

use super::{App, play};
use crate::editor::PlayAction;
use crate::host::KeyTime;

impl App {
    /// Lets the fight run up to each key in turn. One whose time is not known counts from the start of the frame.
    pub(super) fn take_play_input(&mut self, ctx: &Context) {
        let mut times = std::mem::take(&mut self.key_times);
        if self.running_since.is_some() && !times.is_empty() {
            let mut unused = Vec::new();
            for event in ctx.input_mut(|input| std::mem::take(&mut input.events)) {
                if let Some(index) = times.iter().position(|time| is_of(time, &event)) {
                    self.pass_time_until(times.remove(index).seconds.min(ctx.time()));
                }
                ctx.input_mut(|input| input.events = vec![event]);
                self.give_input_to_play(ctx);
                ctx.input_mut(|input| unused.append(&mut input.events));
            }
            ctx.input_mut(|input| input.events = unused);
        } else {
            self.give_input_to_play(ctx);
        }
    }

    fn give_input_to_play(&mut self, ctx: &Context) {
        self.pane_with(ctx, |app| &mut app.play, |pane, view| play::input(ctx, pane, view));
    }

    pub(super) fn pass_time_until(&mut self, time: f64) {
        if let Some(since) = self.running_since.filter(|&since| since < time) {
            self.editor.perform(PlayAction::Elapse(time - since).into());
            self.running_since = Some(time);
        }
    }
}

fn is_of(time: &KeyTime, event: &Event) -> bool {
    matches!(*event, Event::Key { physical_key: Some(key), pressed, .. }
        if pressed == time.pressed && Key::from_name(&time.code) == Some(key))
}
