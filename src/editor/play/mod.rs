//! Time passing: the playhead, and a person playing the fight.

mod action;
mod clock;
mod take;
mod timing;

pub use action::PlayAction;
pub use clock::Clock;
pub(super) use clock::stop_for;
pub use take::Take;
pub use timing::*;

use super::{Action, Edit, Editor, Item, LiveRound, Subject, Workspace};
use crate::model::PlayerSettings;
use crate::sim::{HitRecord, Setup, Trace};
use crate::units::ticks;

/// A stall longer than this is not caught up on, in seconds.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Playback {
    pub clock: Clock,
    pub playing: bool,
    pub looping: bool,
    pub speed: f64,
}

impl Default for Playback {
    fn default() -> Self {
        Self { clock: Clock::at(0), playing: false, looping: false, speed: 1.0 }
    }
}

impl Playback {
    pub(super) fn rewind(&mut self, playing: bool) {
        (self.clock, self.playing) = (Clock::at(0), playing);
    }

    /// Keeps the playhead's moment when the tick rate changes, and keeps it inside the fight.
    pub(super) fn fit(&mut self, earlier_rate: u32, trace: &Trace) {
        let tick = u64::from(self.clock.tick()) * u64::from(trace.rate) / u64::from(earlier_rate);
        let tick = tick.min(trace.last_tick.into()) as u32;
        if tick != self.clock.tick() {
            self.clock = Clock::at(tick);
        }
    }
}

impl Editor {
    /// The clock that the playhead shows: the take's, while there is one.
    pub fn clock(&self) -> &Clock {
        self.take.as_ref().map_or(&self.playback.clock, |take| &take.clock)
    }

    /// The run's hits; in a take, only those that have landed.
    pub fn hits_so_far(&self) -> &[HitRecord] {
        self.replay.trace.hits_in(0..self.take.as_ref().map_or(u32::MAX, |take| take.clock.next_tick()))
    }

    /// Whether time is passing, so that the window must keep drawing.
    pub fn is_running(&self) -> bool {
        let round = self.sparring.live.as_ref().map(LiveRound::is_running);
        self.prompt.is_none() && round.or(self.take.as_ref().map(Take::is_running)).unwrap_or(self.playback.playing)
    }

    pub(super) fn play(&mut self, action: PlayAction) {
        let takes_before = self.take.as_ref().map(Take::revision);
        let in_round = self.sparring.live.is_some();
        match (action, &mut self.take) {
            (PlayAction::KeepTake, _) if in_round => self.keep_round(),
            (PlayAction::LoseFocus, _) if in_round => self.pause_round(),
            (PlayAction::Button(down), _) if in_round => {
                self.sparring.controls.button(down);
                if down {
                    self.resume_round();
                }
            }
            (PlayAction::Elapse(seconds), _) => self.elapse(seconds.clamp(0.0, LONGEST_FRAME)),
            (PlayAction::StartTake, _) => self.start_take(),
            (PlayAction::EndTake, _) => self.end_take(),
            (PlayAction::KeepTake, _) => self.keep_take(),
            (PlayAction::SaveTiming, _) => self.save_timing(),
            (PlayAction::ForgetTiming, _) => self.timing = Default::default(),
            (PlayAction::SetLooping(looping), _) => self.playback.looping = looping,
            (PlayAction::SetSpeed(speed), _) => self.playback.speed = speed,
            (PlayAction::Button(down), Some(take)) => take.button(down),
            (PlayAction::Turn(direction), Some(take)) => take.turning = direction,
            (PlayAction::LoseFocus, Some(take)) => take.pause(),
            (PlayAction::PlayOrPause, Some(take)) => take.pause_or_resume(),
            (_, Some(_)) | (PlayAction::Button(_) | PlayAction::Turn(_) | PlayAction::LoseFocus, None) => {}
            (PlayAction::PlayOrPause, None) if self.playback.clock.tick() >= self.replay.trace.last_tick => {
                self.playback.rewind(true)
            }
            (PlayAction::PlayOrPause, None) => self.playback.playing ^= true,
            (PlayAction::Seek(tick), None) => self.playback.clock = Clock::at(tick.min(self.replay.trace.last_tick)),
            (PlayAction::PlayFrom(tick), None) => {
                (self.playback.clock, self.playback.playing) = (Clock::at(tick.min(self.replay.trace.last_tick)), true)
            }
            (PlayAction::StepTicks(by), None) => {
                self.stop_at(self.playback.clock.tick().saturating_add_signed(by), None)
            }
            (PlayAction::StepHit { forwards }, None) => {
                let attacks = self.replay.fight().attacks.iter();
                let landings = attacks.map(|attack| ticks::at_moment(attack.at, self.shown.tick_rate));
                self.step_among(landings.collect(), Item::Attack, forwards);
            }
            (PlayAction::StepHold { forwards }, None) => {
                let presses = if self.can_edit_holds() {
                    self.replay.fight().holds.iter().map(|hold| hold.ticks(self.shown.tick_rate).start).collect()
                } else {
                    self.replay.trace.holds.iter().map(|hold| hold.start).collect()
                };
                self.step_among(presses, Item::Hold, forwards);
            }
        }
        if takes_before != self.take.as_ref().map(Take::revision)
            || matches!(action, PlayAction::StartTake | PlayAction::KeepTake | PlayAction::SaveTiming)
        {
            self.refresh();
            self.follow_document();
        }
    }

    fn elapse(&mut self, seconds: f64) {
        if !self.is_running() {
            return;
        }
        let hit_stop = (!self.settings.reduce_motion).then_some(self.shown.typical_hit);
        if self.sparring.live.is_some() {
            return self.elapse_round(seconds, hit_stop);
        }
        if let Some(take) = &mut self.take {
            take.elapse(seconds, hit_stop);
            if take.is_over() {
                self.timing.add(take);
            }
            return;
        }
        let (trace, playback) = (&self.replay.trace, &mut self.playback);
        playback.clock.advance(seconds * playback.speed, trace.rate, trace.last_tick, |tick| {
            clock::hit_stop(trace, tick, hit_stop)
        });
        if playback.clock.has_run(trace.last_tick) && playback.looping {
            playback.rewind(true);
        } else if playback.clock.has_run(trace.last_tick) {
            self.stop_at(u32::MAX, None);
        }
    }

    fn stop_at(&mut self, tick: u32, item: Option<Item>) {
        (self.playback.clock, self.playback.playing) = (Clock::at(tick.min(self.replay.trace.last_tick)), false);
        if let Some(item) = item {
            self.perform(Action::Select([item].into()));
        }
    }

    /// Items on one tick, or past the end, are visited one by one, so that the keyboard can reach each.
    fn step_among(&mut self, ticks: Vec<u32>, item: fn(usize) -> Item, forwards: bool) {
        let stop = |(index, tick): (usize, u32)| (tick.min(self.replay.trace.last_tick), item(index));
        let mut stops: Vec<(u32, Item)> = ticks.into_iter().enumerate().map(stop).collect();
        stops.sort_unstable();
        let now = self.playback.clock.tick();
        let index = match stops.iter().position(|(tick, item)| *tick == now && self.focus.selection.contains(item)) {
            Some(here) => here.checked_add_signed(if forwards { 1 } else { -1 }),
            None if forwards => {
                Some(stops.partition_point(|&(tick, _)| tick < now + u32::from(!self.can_select(item(0)))))
            }
            None => stops.partition_point(|&(tick, _)| tick < now).checked_sub(1),
        };
        if let Some(&(tick, item)) = index.and_then(|index| stops.get(index)) {
            self.stop_at(tick, Some(item));
        }
    }

    fn start_take(&mut self) {
        let earlier = self.take.take();
        let Some(fight) = self.shown.fights.get(self.focus.fight) else { return };
        if fight.is_encounter() {
            return self.start_round(true);
        }
        self.focus.workspace = Workspace::Play;
        let mut take = Take::new(fight, self.shown.tick_rate, Setup::new(&self.shown, self.focus.mistake));
        if let Some(mut earlier) = earlier {
            self.timing.add(&mut earlier);
            take.follow(&earlier);
        }
        self.focus.selection.clear();
        (self.take, self.focus.subject, self.playback.playing) = (Some(take), Subject::Fight, false);
    }

    pub(super) fn restart_take_if_outdated(&mut self) {
        let Some(take) = &self.take else { return };
        let setup = Setup::new(&self.shown, self.focus.mistake);
        match self.shown.fights.get(self.focus.fight).filter(|fight| !fight.is_encounter()) {
            Some(fight) if take.is_of(fight, self.shown.tick_rate, &setup) => {}
            Some(_) => self.start_take(),
            None => self.end_take(),
        }
    }

    pub(super) fn end_take(&mut self) {
        if let Some(mut take) = self.take.take() {
            self.timing.add(&mut take);
        }
    }

    fn keep_take(&mut self) {
        let Some(fight) = self.take.as_ref().and_then(Take::as_fight) else { return };
        self.end_take();
        self.show_as_played(fight);
    }

    fn save_timing(&mut self) {
        let Some(me) = self.timing.measured() else { return };
        self.edit(Edit::Players(PlayerSettings { me: Some(me), ..self.shown.players }));
        self.tell("Saved your timing as the player “me”, which goals can now name");
    }
}
