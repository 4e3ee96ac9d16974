//! Gamepad buttons during a take. Without the `gamepad` feature there are none.

#[derive(Default)]
pub struct Gamepad {
    /// Opened at the first take, since looking for devices takes a moment.
    #[cfg(feature = "gamepad")]
    library: Option<Option<gilrs::Gilrs>>,
}

impl Gamepad {
    /// Each press (true) and release of a face or shoulder button since the last call.
    #[cfg(feature = "gamepad")]
    pub fn read(&mut self) -> Option<Vec<bool>> {
        use gilrs::EventType;

        let library = self.library.get_or_insert_with(|| gilrs::Gilrs::new().ok()).as_mut()?;
        let change = |event: gilrs::Event| match event.event {
            EventType::ButtonPressed(button, _) if button.is_action() || button.is_trigger() => Some(true),
            EventType::ButtonReleased(button, _) if button.is_action() || button.is_trigger() => Some(false),
            EventType::Disconnected => Some(false),
            _ => None,
        };
        Some(std::iter::from_fn(|| library.next_event()).filter_map(change).collect())
    }

    #[cfg(not(feature = "gamepad"))]
    pub fn read(&mut self) -> Option<Vec<bool>> {
        None
    }
}
