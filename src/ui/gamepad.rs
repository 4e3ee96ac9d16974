//! A gamepad while someone plays. Without the `gamepad` feature there is none.

use crate::model::Point;
use crate::sim::Act;

#[derive(Default)]
pub struct Gamepad {
    /// Opened at the first use, since looking for devices takes a moment.
    #[cfg(feature = "gamepad")]
    library: Option<Option<gilrs::Gilrs>>,
}

#[derive(Default)]
pub struct Reading {
    /// Each press (true) and release since the last reading, with what its button does. `None` is the guard.
    pub buttons: Vec<(Option<Act>, bool)>,
    pub start: bool,
    pub walk: Point,
    pub aim: Point,
}

impl Gamepad {
    /// `None` while there is no gamepad.
    #[cfg(feature = "gamepad")]
    pub fn read(&mut self) -> Option<Reading> {
        use gilrs::{Axis, Button, EventType};

        let library = self.library.get_or_insert_with(|| gilrs::Gilrs::new().ok()).as_mut()?;
        let mut reading = Reading::default();
        while let Some(event) = library.next_event() {
            let (button, down) = match event.event {
                EventType::ButtonPressed(button, _) => (button, true),
                EventType::ButtonReleased(button, _) => (button, false),
                EventType::Disconnected => (Button::LeftTrigger, false),
                _ => continue,
            };
            reading.start |= down && button == Button::Start;
            let act = match button {
                Button::LeftTrigger | Button::LeftTrigger2 => None,
                Button::West | Button::RightTrigger => Some(Act::Light),
                Button::North | Button::RightTrigger2 => Some(Act::Heavy),
                Button::South | Button::East => Some(Act::Dodge),
                Button::DPadUp => Some(Act::Heal),
                _ => continue,
            };
            reading.buttons.push((act, down));
        }
        let Some((_, pad)) = library.gamepads().next() else {
            return (!reading.buttons.is_empty()).then_some(reading);
        };
        let stick = |x, y| Point { x: pad.value(x).into(), y: pad.value(y).into() };
        (reading.walk, reading.aim) =
            (stick(Axis::LeftStickX, Axis::LeftStickY), stick(Axis::RightStickX, Axis::RightStickY));
        Some(reading)
    }

    #[cfg(not(feature = "gamepad"))]
    pub fn read(&mut self) -> Option<Reading> {
        None
    }
}
