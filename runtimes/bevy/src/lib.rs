#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod defender;
mod messages;
mod preset;
mod recorder;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_asset::AssetApp;
use bevy_ecs::schedule::{IntoScheduleConfigs, SystemSet};

pub use defender::Defender;
pub use guardsmith_runtime::{Blow, Guard, Outcome, Preset, State as GuardState, Values, inside_arc, ticks_in};
pub use messages::{GuardTransition, IncomingHit, ResolvedHit};
pub use preset::GuardPreset;
pub use recorder::GuardRecorder;

/// Loads presets and runs every [`Defender`]. Add it after Bevy's `AssetPlugin` and `TimePlugin`.
#[derive(Debug, Default)]
pub struct GuardPlugin;

/// The guards' part of `FixedUpdate`. Write [`IncomingHit`]s and set [`Defender::held`] before it, and read
/// [`ResolvedHit`]s and [`GuardTransition`]s after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GuardSystems;

impl Plugin for GuardPlugin {
    fn build(&self, app: &mut App) {
        let tick = (preset::warn_of_other_rates, defender::follow_presets, defender::land_hits, defender::step);
        app.init_asset::<GuardPreset>()
            .register_asset_loader(preset::Loader)
            .init_resource::<GuardRecorder>()
            .add_message::<IncomingHit>()
            .add_message::<ResolvedHit>()
            .add_message::<GuardTransition>()
            .add_systems(FixedUpdate, tick.chain().in_set(GuardSystems));
    }
}
