//! What goes into a game's project besides the preset: a runtime's source, and test vectors.

mod install;
pub mod vectors;

pub use install::{Engine, InstallError, install, install_replacing};
