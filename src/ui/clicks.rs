//! Makes sure that a field hands in its text before a click takes the field away, or changes what it stands for.

use eframe::egui::{Context, Event, Plugin, RawInput, accesskit};

/// An ordinary press ends the typing a frame before its release is a click. A touchpad's tap and a screen reader's
/// click come whole, so while someone is typing they wait a frame.
#[derive(Default)]
pub struct ClicksAfterTyping {
    postponed: Vec<Event>,
}

impl Plugin for ClicksAfterTyping {
    fn debug_name(&self) -> &'static str {
        "clicks after typing"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        input.events.splice(0..0, self.postponed.drain(..));
        let Some(click) = whole_click(&input.events).filter(|_| ctx.text_edit_focused()) else { return };
        if matches!(input.events[click], Event::AccessKitActionRequest(_)) {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        self.postponed = input.events.split_off(click);
    }

    fn on_end_pass(&mut self, ui: &mut eframe::egui::Ui) {
        if !self.postponed.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}

/// The event that completes a click which also began among these.
fn whole_click(events: &[Event]) -> Option<usize> {
    let mut began = false;
    events.iter().position(|event| match event {
        Event::PointerButton { pressed, .. } => std::mem::replace(&mut began, *pressed) && !pressed,
        Event::AccessKitActionRequest(request) => request.action == accesskit::Action::Click,
        _ => false,
    })
}
