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
        let Some(GuardPreset(Preset { name, tick_rate, .. })) = presets.get(*id) else { continue };
        let game_rate = time.timestep().as_secs_f64().recip();
        if (game_rate - f64::from(*tick_rate)).abs() > 0.01 {
            tracing::warn!(
                "the guard preset {name:?} was tuned at {tick_rate} Hz, but FixedUpdate runs at {game_rate:.0} Hz: \
                 insert Time::<Fixed>::from_hz({tick_rate}.0), or export at this rate"
            );
        }
    }
}
