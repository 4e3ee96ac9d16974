//! How a window is asked of the desktop.

use winit::event_loop::EventLoopBuilder;

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub fn has_display() -> bool {
    !cfg!(all(unix, not(target_os = "macos")))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

pub fn wants_typed_paths() -> bool {
    is_set("GUARDSMITH_TYPED_PATHS")
}

/// winit's menu ends the program on Cmd+Q without a word. With no menu the keys reach the editor, which asks first.
#[cfg(target_os = "macos")]
pub fn prepare_events<T>(events: &mut EventLoopBuilder<T>) {
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(events, false);
}

/// winit takes no dropped file on Wayland, and does through the X server that Wayland desktops run.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn prepare_events<T>(events: &mut EventLoopBuilder<T>) {
    if is_set("DISPLAY") {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(events);
    }
}

#[cfg(not(unix))]
pub fn prepare_events<T>(_: &mut EventLoopBuilder<T>) {}
