use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::{Component, Entity, MessageReader, MessageWriter, Query, Res, ResMut};
use bevy_time::{Fixed, Time};
use guardsmith_runtime::{Guard, Preset, Values};

use crate::{GuardPreset, GuardRecorder, GuardTransition, IncomingHit, ResolvedHit};

/// Gives an entity a guard. Clone it to save it, and assign the clone back to roll back.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct Defender {
    /// Where its values come from. It follows a reload, or another handle, in mid-fight.
    pub preset: Handle<GuardPreset>,
    /// Whether the guard button is down. Set it straight from the device, never through an input buffer.
    pub held: bool,
    /// Set it during hit-stop: the guard's clock stands still.
    pub paused: bool,
    /// `None` until the preset has loaded. Until then every hit is unguarded.
    pub guard: Option<Guard>,
    front_arc: Option<f64>,
    parry_stun: Option<f64>,
}

impl Defender {
    /// A defender whose guard starts down and full, on the first tick after `preset` has loaded.
    #[must_use]
    pub fn new(preset: Handle<GuardPreset>) -> Self {
        Self { preset, held: false, paused: false, guard: None, front_arc: None, parry_stun: None }
    }

    /// The width in degrees of the arc that the guard covers, if the loaded preset has one.
    #[must_use]
    pub fn front_arc(&self) -> Option<f64> {
        self.front_arc
    }

    /// Seconds for which a parry stuns the attacker, if the loaded preset has a length. The game applies it.
    #[must_use]
    pub fn parry_stun(&self) -> Option<f64> {
        self.parry_stun
    }
}

// A failed reload leaves the old asset in place, so the last good values stay.
pub(crate) fn follow_presets(presets: Res<Assets<GuardPreset>>, mut defenders: Query<&mut Defender>) {
    for mut defender in &mut defenders {
        let Some(&GuardPreset(Preset { values, front_arc, parry_stun, .. })) = presets.get(&defender.preset) else {
            continue;
        };
        if (defender.front_arc, defender.parry_stun) != (front_arc, parry_stun) {
            (defender.front_arc, defender.parry_stun) = (front_arc, parry_stun);
        }
        if defender.guard.is_none_or(|guard| *guard.values() != values) {
            defender.guard.get_or_insert(Guard::new(values)).set_values(values);
        }
    }
}

pub(crate) fn land_hits(
    mut incoming: MessageReader<IncomingHit>,
    mut resolved: MessageWriter<ResolvedHit>,
    mut recorder: ResMut<GuardRecorder>,
    mut defenders: Query<&mut Defender>,
) {
    for &hit in incoming.read() {
        let mut defender = defenders.get_mut(hit.target).ok();
        // To have no guard is to have one that is down.
        let mut lowered = Guard::new(Values::default());
        let guard = defender.as_mut().and_then(|defender| defender.guard.as_mut()).unwrap_or(&mut lowered);
        let landed = guard.take(hit.blow(), hit.guardable);
        recorder.hit(&hit, landed);
        resolved.write(ResolvedHit { hit, outcome: landed.outcome, through: landed.through });
    }
}

pub(crate) fn step(
    time: Res<Time<Fixed>>,
    presets: Res<Assets<GuardPreset>>,
    mut transitions: MessageWriter<GuardTransition>,
    mut recorder: ResMut<GuardRecorder>,
    mut defenders: Query<(Entity, &mut Defender)>,
) {
    for (entity, mut defender) in &mut defenders {
        if let Defender { preset, held, paused: false, guard: Some(guard), .. } = &mut *defender {
            let delta = time.delta_secs_f64();
            let frame_time = presets.get(&*preset).and_then(|preset| preset.own_tick(delta)).unwrap_or(delta);
            for edge in recorder.step(entity, guard, *held, frame_time) {
                transitions.write(GuardTransition { defender: entity, from: edge.from, to: edge.to });
            }
        }
    }
}
