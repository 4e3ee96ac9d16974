//! What goes into a game's project besides a RON or JSON preset: a runtime's source, a C preset, and test vectors.

pub mod c_preset;
mod sources;
pub mod vectors;

pub use sources::{Engine, Role};

/// FNV-1a. Files in users' projects hold it, so it is fixed.
fn checksum(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01b3))
}
