use std::ops::Deref;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetEvent, AssetLoader, Assets, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_ecs::prelude::{MessageReader, Res};
use bevy_reflect::TypePath;
use bevy_time::{Fixed, Time};
use guardsmith_runtime::Preset;

/// A `.guard.ron` or `.guard.json` file, loaded and validated.
#[derive(Asset, TypePath, Clone, Debug, PartialEq)]
pub struct GuardPreset(pub Preset);

impl GuardPreset {
    /// The preset's tick in seconds, if `timestep` is that but for rounding: a step of 0.01666 would make 9 ticks 10.
    pub(crate) fn own_tick(&self, timestep: f64) -> Option<f64> {
        let rate = f64::from(self.tick_rate);
        ((timestep * rate - 1.0).abs() <= 0.005).then(|| rate.recip())
    }
}

impl Deref for GuardPreset {
    type Target = Preset;

    fn deref(&self) -> &Preset {
        &self.0
    }
}

#[derive(TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = GuardPreset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        file: &mut LoadContext<'_>,
    ) -> Result<GuardPreset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let is_json = file.path().get_extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let read = if is_json { Preset::from_json } else { Preset::from_ron };
        Ok(GuardPreset(read(str::from_utf8(&bytes)?)?))
    }

    fn extensions(&self) -> &[&str] {
        &["guard.ron", "guard.json"]
    }
}

// Bevy's default of 64 Hz turns a window of 9 ticks at 60 Hz into 10.
pub(crate) fn warn_of_other_rates(
    mut events: MessageReader<AssetEvent<GuardPreset>>,
    presets: Res<Assets<GuardPreset>>,
    time: Res<Time<Fixed>>,
) {
    for event in events.read() {
        let (AssetEvent::Added { id } | AssetEvent::Modified { id }) = event else { continue };
        let Some(preset @ GuardPreset(Preset { name, tick_rate, .. })) = presets.get(*id) else { continue };
        let timestep = time.timestep().as_secs_f64();
        if preset.own_tick(timestep).is_none() {
            let game_rate = (10.0 / timestep).round() / 10.0;
            tracing::warn!(
                "the guard preset {name:?} was tuned at {tick_rate} Hz, but FixedUpdate runs at {game_rate} Hz: \
                 insert Time::<Fixed>::from_hz({tick_rate}.0), or export at this rate"
            );
        }
    }
}
