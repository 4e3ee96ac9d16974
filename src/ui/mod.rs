//! The window. Panels draw from a shared reference to the editor, and return actions.

mod app;
mod changes;
mod clicks;
mod commands;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod dialogs;
mod enemies;
mod gamepad;
mod keyboard;
mod kit;
mod layout;
#[cfg(target_arch = "wasm32")]
mod page;
mod panels;
mod play;
mod requests;
mod review;
#[cfg(not(target_arch = "wasm32"))]
mod start_failure;
mod theme;
mod time_axis;
mod timed_keys;
mod view;
mod widgets;

pub use app::App;
#[cfg(not(target_arch = "wasm32"))]
pub use {desktop::run, start_failure::explain_failure_to_start};
