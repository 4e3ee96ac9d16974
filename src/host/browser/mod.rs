//! The host in a page. Files come in from the user and leave as downloads, so no write can replace anything.

mod files;
mod follower;
mod keeper;
mod script;
mod workers;

pub use files::*;
pub use follower::LogFollower;
pub use keeper::{Keeper, recovery};
pub use script::{page_address, set_title};
pub use workers::Workers;

/// The keys that have moved since it was last asked, in order.
pub fn take_key_times() -> Vec<super::KeyTime> {
    serde_json::from_str(&script::take_key_times()).unwrap_or_default()
}
